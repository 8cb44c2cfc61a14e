//! Starting points for the usual sound effects, and variations on any.

use fastrand::Rng;
use kart8_console::hardware::sound::score::{Effect, Filters, MAX_PITCH, ROWS, SfxBytes};

use super::note::Note;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Jump,
    Coin,
    Hit,
    Shot,
    Explosion,
}

impl Preset {
    pub const ALL: [Self; 5] = [Self::Jump, Self::Coin, Self::Hit, Self::Shot, Self::Explosion];

    pub fn name(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::Coin => "coin",
            Self::Hit => "hit",
            Self::Shot => "shot",
            Self::Explosion => "explosion",
        }
    }
}

pub struct Generator(Rng);

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    /// Mixes in something that differs from run to run, so that not every author gets the same first coin.
    pub fn stir(&mut self, noise: u64) {
        self.0 = Rng::with_seed(self.0.get_seed() ^ noise);
    }

    /// A different one each time.
    pub fn invent(&mut self, preset: Preset) -> SfxBytes {
        match preset {
            Preset::Jump => self.jump(),
            Preset::Coin => self.coin(),
            Preset::Hit => self.hit(),
            Preset::Shot => self.shot(),
            Preset::Explosion => self.explosion(),
        }
    }

    /// The same sound, a little higher or lower and with another slope, and sometimes faster or slower.
    pub fn vary(&mut self, sfx: &mut SfxBytes) {
        let notes: Vec<Note> = (0..ROWS).map(|row| sfx.view().row(row).into()).collect();
        let Some(last) = notes.iter().rposition(|note| note.is_audible()) else { return };
        let mut shift = self.pick(&[-3, -2, -1, 1, 2, 3]);
        if notes.iter().any(|note| note.is_audible() && note.transposed(shift).is_none()) {
            shift = -shift;
        }
        let slope = self.0.i32(-4..=4);
        // A held note stays one note, so the slope counts only where the pitch moves.
        let mut bend = 0;
        for (row, note) in notes.iter().enumerate().filter(|(_, note)| note.is_audible()) {
            if row > 0 && notes[row - 1].pitch != note.pitch {
                bend = slope * row as i32 / last as i32;
            }
            let pitch = within_range(i32::from(note.pitch) + i32::from(shift) + bend);
            sfx.set_row(row as u8, Note { pitch, ..*note }.into());
        }
        let speed = sfx.view().speed().saturating_add_signed(self.pick(&[-1, 0, 0, 0, 1]));
        sfx.set_speed(speed.max(1));
    }

    fn jump(&mut self) -> SfxBytes {
        let from = self.0.i32(16..=28);
        let sweep = Sweep {
            rows: self.0.u8(9..=15),
            pitch: (from, from + self.0.i32(12..=24)),
            volume: (5, 2),
            instrument: self.pick(&[Note::TRIANGLE, Note::TILTED_SAW, Note::SQUARE, Note::PULSE]),
            curve: Curve::SlowThenFast,
        };
        sweep.to_sfx(self.0.u8(1..=2))
    }

    fn coin(&mut self) -> SfxBytes {
        let low = self.0.i32(40..=50);
        let high = low + self.pick(&[4, 5, 7, 12]);
        let instrument = self.pick(&[Note::TRIANGLE, Note::SQUARE, Note::PULSE, Note::ORGAN]);
        let ring =
            Sweep { rows: self.0.u8(9..=14), pitch: (high, high), volume: (6, 1), instrument, curve: Curve::Even };
        let mut sfx = ring.to_sfx(self.0.u8(3..=4));
        for row in 0..self.0.u8(2..=3) {
            sfx.set_row(row, Note { pitch: within_range(low), instrument, volume: 5, effect: 0 }.into());
        }
        sfx
    }

    fn hit(&mut self) -> SfxBytes {
        let from = self.0.i32(22..=34);
        let sweep = Sweep {
            rows: self.0.u8(6..=10),
            pitch: (from, from - self.0.i32(14..=22)),
            volume: (7, 2),
            instrument: self.pick(&[Note::TILTED_SAW, Note::SAW, Note::SQUARE]),
            curve: Curve::FastThenSlow,
        };
        let mut sfx = sweep.to_sfx(2);
        for row in 0..self.0.u8(1..=3) {
            sfx.set_row(row, Note { pitch: self.0.u8(30..=48), instrument: Note::NOISE, volume: 6, effect: 0 }.into());
        }
        sfx
    }

    fn shot(&mut self) -> SfxBytes {
        let from = self.0.i32(46..=62);
        let sweep = Sweep {
            rows: self.0.u8(10..=18),
            pitch: (from, from - self.0.i32(22..=38)),
            volume: (5, 1),
            instrument: self.pick(&[Note::TILTED_SAW, Note::SAW, Note::SQUARE, Note::PULSE]),
            curve: Curve::FastThenSlow,
        };
        let mut sfx = sweep.to_sfx(self.0.u8(1..=2));
        sfx.set_filters(Filters { detune: self.pick(&[0, 0, 1]), ..Filters::default() });
        sfx
    }

    fn explosion(&mut self) -> SfxBytes {
        let sweep = Sweep {
            rows: self.0.u8(20..=30),
            pitch: (self.0.i32(24..=40), self.0.i32(2..=8)),
            volume: (7, 1),
            instrument: Note::NOISE,
            curve: Curve::FastThenSlow,
        };
        let mut sfx = sweep.to_sfx(self.0.u8(3..=5));
        for row in 0..sweep.rows {
            let note = Note::from(sfx.view().row(row));
            let pitch = within_range(i32::from(note.pitch) + self.0.i32(-3..=3));
            sfx.set_row(row, Note { pitch, ..note }.into());
        }
        sfx.set_filters(Filters { reverb: self.0.u8(0..=1), dampen: self.0.u8(0..=1), ..Filters::default() });
        sfx
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.u32(..choices.len() as u32) as usize]
    }
}

/// Notes that go from a first pitch and volume to a last.
struct Sweep {
    rows: u8,
    pitch: (i32, i32),
    volume: (i32, i32),
    instrument: u8,
    curve: Curve,
}

/// How the pitch moves.
enum Curve {
    Even,
    SlowThenFast,
    FastThenSlow,
}

impl Sweep {
    fn to_sfx(&self, speed: u8) -> SfxBytes {
        let between = |(from, to): (i32, i32), share: f32| from + ((to - from) as f32 * share).round() as i32;
        let mut sfx = SfxBytes::silent(speed);
        for row in 0..self.rows {
            let time = f32::from(row) / f32::from(self.rows - 1);
            let way = match self.curve {
                Curve::Even => time,
                Curve::SlowThenFast => time * (1.0 + time) / 2.0,
                Curve::FastThenSlow => time * (2.0 - time),
            };
            let effect = if row + 1 == self.rows { Effect::FadeOut } else { Effect::Plain };
            let note = Note {
                pitch: within_range(between(self.pitch, way)),
                instrument: self.instrument,
                volume: between(self.volume, time) as u8,
                effect: effect as u8,
            };
            sfx.set_row(row, note.into());
        }
        sfx
    }
}

fn within_range(pitch: i32) -> u8 {
    pitch.clamp(0, MAX_PITCH.into()) as u8
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn heard(sfx: &SfxBytes) -> Vec<Note> {
        (0..ROWS).map(|row| Note::from(sfx.view().row(row))).filter(|note| note.is_audible()).collect()
    }

    #[test]
    fn each_preset_keeps_its_character_and_rarely_repeats() {
        let mut generator = Generator::new(1);
        for preset in Preset::ALL {
            let sounds: HashSet<_> = (0..50).map(|_| generator.invent(preset)).collect();
            assert!(sounds.len() > 45, "{preset:?}");
            for notes in sounds.iter().map(heard) {
                let (first, last) = (notes[0], notes[notes.len() - 1]);
                assert_eq!(last.pitch > first.pitch, matches!(preset, Preset::Jump | Preset::Coin), "{preset:?}");
                assert_eq!(first.instrument == Note::NOISE, matches!(preset, Preset::Hit | Preset::Explosion));
                assert!(last.volume < first.volume);
            }
        }
    }

    #[test]
    fn a_variation_differs_by_a_few_semitones() {
        let mut generator = Generator::new(2);
        for preset in Preset::ALL.into_iter().cycle().take(100) {
            let original = generator.invent(preset);
            let mut varied = original;
            generator.vary(&mut varied);
            assert_ne!(heard(&varied), heard(&original));
            for (old, new) in heard(&original).into_iter().zip(heard(&varied)) {
                assert!(old.pitch.abs_diff(new.pitch) <= 7 && Note { pitch: old.pitch, ..new } == old);
            }
        }
    }
}
