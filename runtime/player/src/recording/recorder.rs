//! Writing an input file as a run goes.

use std::collections::BTreeMap;

use kart8_console::{Button, Clock, Input};
use serde_json::Value;

use super::line::{VERSION, VERSION_WITHOUT_LIBRARY};
use super::start::Start;
use crate::input::{BUTTON_NAMES, Key, MouseButton};

/// More of the input file. It is complete once [`last_line`] follows.
#[derive(Debug, PartialEq, Eq)]
pub enum RecordedText {
    /// To add to what there is.
    More(String),
    /// To put in its place, at the start and after the run has gone back in time.
    Whole(String),
}

/// The line that ends a recording of so many frames.
pub fn last_line(frames: u64) -> String {
    format!("{frames} end\n")
}

pub struct Recorder {
    /// The lines that hold whichever way the run goes.
    header: String,
    /// What the host has yet to take.
    text: String,
    text_is_whole: bool,
    /// What a playback would do on the next frame if no line were written.
    implied: Input,
    /// The frames that started a cart of the library, and their paths. No rewinding goes back past one.
    choices: BTreeMap<u64, String>,
}

impl Recorder {
    pub fn new(start: &Start) -> Self {
        let mut header = "# kart8 input: how the run began, then each frame on which something changed\n".to_owned();
        let version = if start.has_library { VERSION } else { VERSION_WITHOUT_LIBRARY };
        header += &format!("version {version}\nseed {}\nclock {}\n", start.seed, moment(start.clock));
        header += &format!("volume {}\nisolated\n", start.volume);
        if start.has_library {
            header += "library\n";
        }
        if !start.parameter.is_empty() {
            header += &format!("param {}\n", Value::from(start.parameter.as_str()));
        }
        Self { text: header.clone(), header, text_is_whole: true, implied: Input::default(), choices: BTreeMap::new() }
    }

    /// Forgets every frame.
    pub fn start_over(&mut self) {
        self.text.clone_from(&self.header);
        self.text_is_whole = true;
        self.implied = Input::default();
    }

    /// Must come before that frame.
    pub fn choose(&mut self, frame: u64, path: &str) {
        self.choices.insert(frame, path.to_owned());
    }

    pub fn frame(&mut self, frame: u64, input: &Input, restart: bool) {
        let choice = self.choices.get(&frame);
        if *input == self.implied && !restart && choice.is_none() {
            return;
        }
        let mut words = vec![frame.to_string()];
        if restart {
            words.push("restart".to_owned());
        }
        if let Some(path) = choice {
            words.push(format!("cart={}", Value::from(path.as_str())));
        }
        words.extend(self.words_for(input));
        self.text += &words.join(" ");
        self.text.push('\n');
        self.implied.clone_from(input);
        self.implied.keep_only_held();
    }

    /// Keeps a save as the run first read it.
    pub fn save(&mut self, path: &str, contents: &[u8]) {
        let line = format!("save {} {}\n", Value::from(path), hex::encode(contents));
        self.header += &line;
        self.text += &line;
    }

    pub fn take_text(&mut self) -> Option<RecordedText> {
        let text = std::mem::take(&mut self.text);
        if std::mem::take(&mut self.text_is_whole) {
            Some(RecordedText::Whole(text))
        } else if text.is_empty() {
            None
        } else {
            Some(RecordedText::More(text))
        }
    }

    fn words_for(&self, Input { buttons, mouse, keys, typed, pasted, clock }: &Input) -> Vec<String> {
        let mut words = Vec::new();
        for (player, held) in buttons.iter().enumerate() {
            for (button, name) in Button::ALL.into_iter().zip(BUTTON_NAMES) {
                if held.contains(button) {
                    words.push(if player == 0 { name.to_owned() } else { format!("{name}:{player}") });
                }
            }
        }
        if (mouse.x, mouse.y) != (self.implied.mouse.x, self.implied.mouse.y) {
            words.push(format!("mouse={},{}", mouse.x, mouse.y));
        }
        for button in MouseButton::ALL {
            if mouse.buttons & button.bit() != 0 {
                words.push(format!("click={}", button.name()));
            }
        }
        if mouse.wheel != 0 {
            words.push(format!("wheel={}", if mouse.wheel > 0 { "up" } else { "down" }));
        }
        for &scancode in keys {
            words.push(match Key::with_scancode(scancode) {
                Some(key) => format!("key={}", key.name()),
                None => format!("scancode={scancode}"),
            });
        }
        if !typed.is_empty() {
            words.push(format!("type={}", Value::from(typed.as_str())));
        }
        if let Some(text) = pasted {
            words.push(format!("paste={}", Value::from(text.as_str())));
        }
        if let Some(clock) = clock {
            words.push(format!("clock={}", moment(*clock)));
        }
        words
    }
}

fn moment(clock: Clock) -> String {
    format!("{},{}", clock.unix_seconds, clock.utc_offset)
}
