//! The speakers, their volume, and keeping that in the settings.

use std::path::PathBuf;

use kart8_console::Machine;
use kart8_player::Events;

use crate::platform::speakers::Speakers;
use crate::project::settings;

pub struct Sound {
    /// Opened when first needed, so that `--mute` leaves the sound device alone.
    speakers: Option<Speakers>,
    volume: u8,
    is_muted: bool,
    settings_file: Option<PathBuf>,
}

impl Sound {
    pub fn new(volume: u8, is_muted: bool, settings_file: Option<PathBuf>) -> Self {
        let mut sound = Self { speakers: None, volume, is_muted, settings_file };
        sound.apply_volume();
        sound
    }

    pub fn play(&mut self, samples: &[i16]) {
        if let Some(speakers) = &mut self.speakers
            && !samples.is_empty()
        {
            speakers.play(samples);
        }
    }

    pub fn toggle_mute(&mut self, events: &mut Events) {
        self.is_muted = !self.is_muted;
        events.flash(if self.is_muted { "sound off" } else { "sound on" });
        self.apply_volume();
    }

    /// Tells whether the volume has changed.
    pub fn follow_volume(&mut self, volume: u8) -> bool {
        if volume == self.volume {
            return false;
        }
        self.volume = volume;
        self.apply_volume();
        true
    }

    pub fn store_volume(&self, events: &mut Events) {
        if let Some(file) = &self.settings_file
            && let Err(error) = settings::store_volume(file, self.volume)
        {
            events.warn_once("settings", format!("cannot keep the volume in {}: {error:#}", file.display()));
        }
    }

    fn apply_volume(&mut self) {
        if !self.is_muted && self.speakers.is_none() {
            self.speakers = Some(Speakers::open());
        }
        if let Some(speakers) = &mut self.speakers {
            let level = f32::from(self.volume) / f32::from(Machine::FULL_VOLUME);
            speakers.set_volume(if self.is_muted { 0.0 } else { level });
        }
    }
}
