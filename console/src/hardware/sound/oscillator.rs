//! Turns a tone into samples, with two voices and a crossfade from the tone before.

use super::{
    Block,
    noise::Noise,
    score::Sfx,
    tone::Tone,
    waveform::{self, Waveform},
};
use crate::archive::{Archive, Stored};
use crate::hardware::ram::Ram;

/// Each tick opens by fading from the last tick's tone, over this many samples.
const CROSSFADE: usize = 64;

#[derive(Clone, Default)]
pub struct Oscillator {
    voices: Voices,
    last_tone: Tone,
}

impl Oscillator {
    /// Whether `tone` would give nothing but zeros and move no phase, so that there is no need to render it.
    pub fn can_skip(&self, tone: Option<Tone>) -> bool {
        self.last_tone.amplitude == 0 && tone.is_none_or(|tone| tone.amplitude == 0 && self.voices.first == 0)
    }

    /// `block` must start as silence. With no tone the channel is idle: the last one fades out, and, as recordings show,
    /// the phases stay where that leaves them for the next sfx.
    pub fn render(&mut self, ram: &Ram, tone: Option<Tone>, block: &mut Block) {
        let (is_idle, tone) = (tone.is_none(), tone.unwrap_or_default());
        let mut old_voices = self.voices;
        self.voices.render(ram, &tone, block);
        if tone.amplitude == 0 {
            self.voices.first = 0;
        }
        if tone != self.last_tone {
            let mut old = [0; CROSSFADE];
            old_voices.render(ram, &self.last_tone, &mut old);
            for ((new, old), i) in block.iter_mut().zip(old).zip(0i16..) {
                let sum = i32::from(*new) * i32::from(i) + i32::from(old) * i32::from(CROSSFADE as i16 - i);
                *new = (sum >> CROSSFADE.ilog2()) as i16;
            }
            self.last_tone = tone;
        }
        if is_idle {
            self.voices = old_voices;
        }
    }
}

/// The phases count 65536 to a cycle, and run on beyond it for the sake of the buzzing saw.
#[derive(Clone, Copy, Default)]
struct Voices {
    first: u32,
    second: u32,
    noise: Noise,
}

impl Voices {
    fn render(&mut self, ram: &Ram, tone: &Tone, out: &mut [i16]) {
        use waveform::*;
        if tone.amplitude == 0 {
            return;
        }
        match (tone.waveform, tone.filters.buzz) {
            (Waveform::Triangle | Waveform::Phaser, false) => self.play(tone, out, triangle),
            (Waveform::Triangle | Waveform::Phaser, true) => self.play(tone, out, buzzing_triangle),
            (Waveform::TiltedSaw, false) => self.play(tone, out, ramp::<8>),
            (Waveform::TiltedSaw, true) => self.play(tone, out, ramp::<16>),
            (Waveform::Saw, false) => self.play(tone, out, saw),
            (Waveform::Saw, true) => self.play_buzzing_saw(tone, out),
            (Waveform::Square, false) => self.play(tone, out, |phase| pulse(phase, SQUARE_EDGE)),
            (Waveform::Square, true) => self.play(tone, out, |phase| pulse(phase, BUZZING_SQUARE_EDGE)),
            (Waveform::Pulse, false) => self.play(tone, out, |phase| pulse(phase, PULSE_EDGE)),
            (Waveform::Pulse, true) => self.play(tone, out, |phase| pulse(phase, BUZZING_PULSE_EDGE)),
            (Waveform::Organ, false) => self.play(tone, out, organ),
            (Waveform::Organ, true) => self.play(tone, out, buzzing_organ),
            (Waveform::Noise, _) => {
                self.noise.render(tone, out);
                self.advance(tone, out.len());
            }
            (Waveform::Drawn(number), _) => {
                let samples = Sfx::new(ram, number).drawn_samples();
                self.play(tone, out, |phase| drawn(&samples, phase));
            }
        }
    }

    fn play(&mut self, tone: &Tone, out: &mut [i16], shape: impl Fn(u16) -> i16) {
        match self.advance(tone, out.len()) {
            [first, second] if first.is_in_step_with(second) => first.add_to(out, tone.amplitude, &shape),
            [first, second] => {
                first.add_to(out, 2 * third_of(tone), &shape);
                second.add_to(out, third_of(tone), &shape);
            }
        }
    }

    /// The slower saw is cut off halfway in the first voice, and runs its whole course in the second.
    fn play_buzzing_saw(&mut self, tone: &Tone, out: &mut [i16]) {
        let [first, second] = self.advance(tone, out.len());
        first.add_to(out, 2 * third_of(tone), |phase| waveform::buzzing_saw(phase, phase >> 1));
        let (mut phase, gain) = (second.phase, (2 * third_of(tone)) as i16);
        for sample in out {
            *sample += waveform::scale(waveform::buzzing_saw(phase as u16, (phase >> 1) as u16), gain);
            phase = phase.wrapping_add(second.step);
        }
    }

    /// Moves both voices on, and returns them as they were.
    fn advance(&mut self, tone: &Tone, samples: usize) -> [Voice; 2] {
        let first = Voice { phase: self.first, step: tone.step };
        let ratio = tone.waveform.second_voice_ratio(tone.filters.detune);
        let second = ratio.map_or(first, |ratio| Voice { phase: self.second, step: tone.step * ratio / 256 });
        [self.first, self.second] = [first, second].map(|voice| voice.phase.wrapping_add(voice.step * samples as u32));
        [first, second]
    }
}

/// The second voice's share of the amplitude; the first has twice as much. Detuning adds a quarter, but not to the phaser.
fn third_of(tone: &Tone) -> i32 {
    let is_boosted = tone.filters.detune > 0 && tone.waveform != Waveform::Phaser;
    if is_boosted { tone.amplitude * 5 / 12 } else { tone.amplitude / 3 }
}

#[derive(Clone, Copy)]
struct Voice {
    phase: u32,
    step: u32,
}

impl Voice {
    fn is_in_step_with(self, other: Self) -> bool {
        (self.phase, self.step) == (other.phase, other.step)
    }

    fn add_to(self, out: &mut [i16], amplitude: i32, shape: impl Fn(u16) -> i16) {
        let (mut phase, gain) = (self.phase as u16, (2 * amplitude) as i16);
        for sample in out {
            *sample += waveform::scale(shape(phase), gain);
            phase = phase.wrapping_add(self.step as u16);
        }
    }
}

impl Stored for Oscillator {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { voices: Voices { first, second, noise }, last_tone } = self;
        archive.each(&mut [first, second, noise, last_tone]);
    }
}
