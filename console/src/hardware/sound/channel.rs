//! One of the four channels, and the hardware registers that act on it.

use super::{
    Block, TICK_SAMPLES,
    filters::{Feedback, Filters},
    mixer::{Mixer, saturate},
    music::FULL_GAIN,
    oscillator::Oscillator,
    playback::Playback,
};
use crate::archive::{Archive, Stored};
use crate::hardware::{
    address::{AUDIO_CLOCK, AUDIO_DAMPEN, AUDIO_DISTORT, AUDIO_REVERB},
    ram::Ram,
};

#[derive(Clone, Default)]
pub struct Channel {
    pub sfx: Option<Playback>,
    /// Runs on unheard beneath an sfx, and so comes back in the right place.
    pub music: Option<Playback>,
    oscillator: Oscillator,
    feedback: Feedback,
    /// Those of the last sound, whose echo outlasts it.
    filters: Filters,
}

impl Channel {
    pub fn heard(&self) -> Option<&Playback> {
        self.sfx.as_ref().or(self.music.as_ref())
    }

    /// Whether `sfx()`, rather than the music, has this channel playing the given sfx.
    pub fn plays_sfx(&self, number: u8) -> bool {
        self.sfx.as_ref().is_some_and(|playback| playback.number() == number)
    }

    /// PICO-8 reports the channel as idle afterwards, so music that the sfx displaced waits for the next pattern.
    pub fn stop_sfx(&mut self) {
        if self.sfx.take().is_some() {
            self.music = None;
        }
    }

    pub fn render(&mut self, ram: &Ram, switches: Switches, music_gain: i32, mixer: &mut Mixer) {
        let mut tone = self.heard().map(|playback| playback.tone(ram));
        if let Some(tone) = &mut tone {
            tone.step >>= switches.octaves_down;
            if self.sfx.is_none() {
                tone.amplitude = tone.amplitude * music_gain / FULL_GAIN;
            }
            self.filters = tone.filters;
        }
        if self.oscillator.can_skip(tone) && !self.feedback.is_ringing() {
            return;
        }
        let mut block = [0; TICK_SAMPLES];
        self.oscillator.render(ram, tone, &mut block);
        self.feedback.apply(self.filters.strongest(switches.forced), &mut block);
        switches.distort(&mut block);
        mixer.add(&block);
    }

    pub fn advance(&mut self, ram: &Ram) {
        for slot in [&mut self.sfx, &mut self.music] {
            slot.take_if(|playback| !playback.advance(ram));
        }
    }
}

/// What the registers at 0x5f40 to 0x5f43 ask of one channel. This is community knowledge; no recording confirms it.
#[derive(Clone, Copy)]
pub struct Switches {
    pub half_clock: bool,
    octaves_down: u8,
    forced: Filters,
    distortion: Bits,
}

/// A channel's two bits in a register, one in each nibble.
#[derive(Clone, Copy)]
struct Bits {
    low: bool,
    high: bool,
}

impl Switches {
    pub fn read(ram: &Ram, channel: usize) -> Self {
        let bits =
            |address: usize| Bits { low: ram[address] >> channel & 1 != 0, high: ram[address] >> channel & 16 != 0 };
        let level = |bits: Bits| if bits.low { 2 } else { u8::from(bits.high) };
        let clock = bits(AUDIO_CLOCK);
        Self {
            half_clock: clock.low,
            octaves_down: u8::from(clock.low) + u8::from(clock.high),
            forced: Filters {
                reverb: level(bits(AUDIO_REVERB)),
                dampen: level(bits(AUDIO_DAMPEN)),
                ..Filters::default()
            },
            distortion: bits(AUDIO_DISTORT),
        }
    }

    fn distort(self, block: &mut Block) {
        const GRAIN: i16 = 4096;
        let boost = |grains: i16| saturate(i32::from(grains) * (i32::from(GRAIN) * 8 / 7));
        if self.distortion.low {
            for sample in block {
                *sample = boost(*sample / GRAIN);
            }
        } else if self.distortion.high {
            for sample in block {
                *sample = boost(sample.div_euclid(GRAIN));
            }
        }
    }
}

impl Stored for Channel {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { sfx, music, oscillator, feedback, filters } = self;
        archive.each(&mut [sfx, music, oscillator, feedback, filters]);
    }
}
