//! Plays a bank on synthesisers of its own, so that no running game can tell.

use kart8_console::hardware::ram::Ram;
use kart8_console::hardware::sound::score::{CHANNELS, Effect, ROWS, SFX_COUNT, Sfx, SfxBytes};
use kart8_console::hardware::sound::{MusicPosition, SAMPLE_RATE, Sound};

use super::bank::Bank;
use super::note::Note;

const FRAMES_A_SECOND: usize = 60;
/// In the auditions' own RAM. It is no instrument, so no note can miss what it replaces.
const AUDITION_SFX: u8 = SFX_COUNT - 1;
/// Ticks for which a note is heard, however fast its sfx is.
const AUDITION_SPEED: u8 = 24;

/// What [`Preview`] is playing, apart from single notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playing {
    Sfx { number: u8, row: u8 },
    Music(MusicPosition),
}

#[derive(Default)]
pub struct Preview {
    pub muted: [bool; CHANNELS],
    transport: Synthesiser,
    /// Apart, so that a note can be heard over four channels of music.
    audition: Synthesiser,
    /// Counts within a second, since 1/60 s is no whole number of samples.
    frame: usize,
}

#[derive(Default)]
struct Synthesiser {
    ram: Box<Ram>,
    sound: Sound,
    /// Made, and not yet taken.
    samples: Vec<i16>,
}

impl Preview {
    pub fn play_sfx(&mut self, bank: &Bank, number: u8, row: u8) {
        self.stop();
        bank.write(&mut self.transport.ram[..]);
        self.transport.sound.sfx(&self.transport.ram, number.into(), 0, row.into(), 0);
    }

    /// Starts `ticks` into the pattern.
    pub fn play_music(&mut self, bank: &Bank, pattern: u8, ticks: u32) {
        self.stop();
        let Synthesiser { ram, sound, .. } = &mut self.transport;
        bank.write(&mut ram[..]);
        sound.music(ram, pattern.into(), 0, 0);
        for _ in 0..ticks.min(bank.pattern_ticks(pattern).saturating_sub(1)) {
            sound.render_tick_without(ram, [true; CHANNELS], &mut Vec::new());
        }
    }

    /// Plays one note, with the filters of `sfx`.
    pub fn audition(&mut self, bank: &Bank, sfx: u8, note: Note) {
        // A slide or an arpeggio would bring in the pitches of other rows.
        let is_own_pitch = [Effect::Vibrato, Effect::Drop, Effect::FadeOut].map(|effect| effect as u8);
        let effect = if is_own_pitch.contains(&note.effect) { note.effect } else { Effect::Plain as u8 };
        let mut single = SfxBytes::silent(AUDITION_SPEED);
        single.set_filters(bank.sfx(sfx).filters());
        single.set_row(0, Note { effect, ..note }.into());
        self.audition_sfx(bank, single);
    }

    /// Plays a few notes in quick succession.
    pub fn audition_phrase(&mut self, bank: &Bank, sfx: u8, notes: &[Note]) {
        if let [note] = *notes {
            return self.audition(bank, sfx, note);
        }
        let mut phrase = SfxBytes::silent(bank.sfx(sfx).speed().min(AUDITION_SPEED / 2));
        phrase.set_filters(bank.sfx(sfx).filters());
        for (row, &note) in (0..ROWS).zip(notes) {
            phrase.set_row(row, note.into());
        }
        self.audition_sfx(bank, phrase);
    }

    fn audition_sfx(&mut self, bank: &Bank, sfx: SfxBytes) {
        let Synthesiser { ram, sound, .. } = &mut self.audition;
        bank.write(&mut ram[..]);
        sfx.write(ram, AUDITION_SFX);
        sound.sfx(ram, AUDITION_SFX.into(), 0, 0, 0);
    }

    /// Lets an sfx run out of its loop.
    pub fn release(&mut self) {
        self.transport.sound.sfx(&self.transport.ram, -2, -1, 0, 0);
    }

    pub fn stop(&mut self) {
        self.transport.sound.stop_all();
    }

    pub fn playing(&self) -> Option<Playing> {
        let sound = &self.transport.sound;
        match sound.music_position() {
            Some(position) => Some(Playing::Music(position)),
            None => Some(Playing::Sfx { number: sound.channel_sfx(0)?, row: sound.channel_row(0)? }),
        }
    }

    /// For asking where each channel is.
    pub fn sound(&self) -> &Sound {
        &self.transport.sound
    }

    /// The single note that is sounding.
    pub fn auditioned(&self) -> Option<Note> {
        let row = self.audition.sound.channel_row(0)?;
        Some(Sfx::new(&self.audition.ram, AUDITION_SFX).row(row).into())
    }

    /// Adds the next 1/60 s, with any edits to `bank` in it, to the game's `samples`. A paused game has none.
    /// Music takes their place, since two tunes at once would be of no use.
    pub fn mix(&mut self, bank: &Bank, samples: &mut Vec<i16>) {
        if samples.is_empty() {
            let samples_before = |frame: usize| frame * SAMPLE_RATE as usize / FRAMES_A_SECOND;
            samples.resize(samples_before(self.frame + 1) - samples_before(self.frame), 0);
            self.frame = (self.frame + 1) % FRAMES_A_SECOND;
        }
        let mut muted = [false; CHANNELS];
        if self.transport.sound.music_position().is_some() {
            muted = self.muted;
            samples.fill(0);
        }
        bank.write(&mut self.transport.ram[..]);
        self.transport.add_to(samples, muted);
        self.audition.add_to(samples, [false; CHANNELS]);
    }
}

impl Synthesiser {
    fn add_to(&mut self, mix: &mut [i16], muted: [bool; CHANNELS]) {
        while self.samples.len() < mix.len() {
            self.sound.render_tick_without(&self.ram, muted, &mut self.samples);
        }
        let own = self.samples.drain(..mix.len());
        for (sum, sample) in mix.iter_mut().zip(own) {
            *sum = sum.saturating_add(sample);
        }
    }
}
