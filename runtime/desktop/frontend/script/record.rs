//! Writing an input file as a run goes.

use std::io::{self, Write};

use kart8_console::{Button, Clock, Input};
use serde_json::Value;

use super::{Cue, MOUSE_BUTTON_NAMES};
use crate::frontend::controls::{BUTTON_NAMES, NamedKey};
use crate::frontend::session::Start;

pub struct Recorder<W> {
    file: W,
    /// What a playback would do on the next frame if no line were written.
    implied: Cue,
}

impl<W: Write> Recorder<W> {
    pub fn new(mut file: W, start: &Start) -> io::Result<Self> {
        writeln!(file, "# kart8 input: how the run began, then each frame on which something changed")?;
        writeln!(file, "seed {}\nclock {}\nvolume {}\nisolated", start.seed, moment(start.clock), start.volume)?;
        if !start.parameter.is_empty() {
            writeln!(file, "param {}", Value::from(start.parameter.as_str()))?;
        }
        Ok(Self { file, implied: Cue::default() })
    }

    pub fn frame(&mut self, frame: u64, input: &Input, restart: bool) -> io::Result<()> {
        if *input == self.implied.input && !restart {
            return Ok(());
        }
        write!(self.file, "{frame}{}", if restart { " restart" } else { "" })?;
        self.write_words(input)?;
        self.implied.input.clone_from(input);
        self.implied.keep_only_held();
        writeln!(self.file)
    }

    /// Keeps a save as the run first read it.
    pub fn save(&mut self, path: &str, contents: &[u8]) -> io::Result<()> {
        write!(self.file, "save {} ", Value::from(path))?;
        contents.iter().try_for_each(|byte| write!(self.file, "{byte:02x}"))?;
        writeln!(self.file)
    }

    pub fn finish(mut self, frames: u64) -> io::Result<()> {
        writeln!(self.file, "{frames} end")?;
        self.file.flush()
    }

    fn write_words(&mut self, Input { buttons, mouse, keys, typed, pasted, clock }: &Input) -> io::Result<()> {
        let file = &mut self.file;
        for (player, held) in buttons.iter().enumerate() {
            for (_, name) in Button::ALL.into_iter().zip(BUTTON_NAMES).filter(|(button, _)| held.contains(*button)) {
                if player == 0 { write!(file, " {name}") } else { write!(file, " {name}:{player}") }?;
            }
        }
        if (mouse.x, mouse.y) != (self.implied.input.mouse.x, self.implied.input.mouse.y) {
            write!(file, " mouse={},{}", mouse.x, mouse.y)?;
        }
        for (_, name) in (0..).zip(MOUSE_BUTTON_NAMES).filter(|(bit, _)| mouse.buttons >> bit & 1 != 0) {
            write!(file, " click={name}")?;
        }
        if mouse.wheel != 0 {
            write!(file, " wheel={}", if mouse.wheel > 0 { "up" } else { "down" })?;
        }
        for &scancode in keys {
            match NamedKey::with_scancode(scancode) {
                Some(key) => write!(file, " key={}", key.name),
                None => write!(file, " scancode={scancode}"),
            }?;
        }
        if !typed.is_empty() {
            write!(file, " type={}", Value::from(typed.as_str()))?;
        }
        if let Some(text) = pasted {
            write!(file, " paste={}", Value::from(text.as_str()))?;
        }
        clock.map_or(Ok(()), |clock| write!(file, " clock={}", moment(clock)))
    }
}

fn moment(clock: Clock) -> String {
    format!("{},{}", clock.unix_seconds, clock.utc_offset)
}
