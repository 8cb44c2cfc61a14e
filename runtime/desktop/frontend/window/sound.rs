//! The speakers, and muting them.

use kart8_player::Events;

use crate::platform::speakers::Speakers;

pub struct Sound {
    /// Opened when first needed, so that `--mute` leaves the sound device alone.
    speakers: Option<Speakers>,
    is_muted: bool,
}

impl Sound {
    pub fn new(is_muted: bool) -> Self {
        Self { speakers: (!is_muted).then(Speakers::open), is_muted }
    }

    pub fn play(&mut self, samples: &[i16], gain: f32) {
        let Some(speakers) = &mut self.speakers else { return };
        speakers.set_volume(if self.is_muted { 0.0 } else { gain });
        if !samples.is_empty() {
            speakers.play(samples);
        }
    }

    pub fn toggle_mute(&mut self, events: &mut Events) {
        self.is_muted = !self.is_muted;
        events.flash(if self.is_muted { "sound off" } else { "sound on" });
        self.speakers.get_or_insert_with(Speakers::open);
    }
}
