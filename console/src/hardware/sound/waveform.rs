//! The shapes of one cycle. Each maps a 16-bit phase to a level, where ±32768 is ±1. None is band-limited.
//!
//! They keep to 16-bit arithmetic so that the compiler can work out eight samples at once.

use crate::archive::{Archive, Stored};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Waveform {
    #[default]
    Triangle,
    TiltedSaw,
    Saw,
    Square,
    Pulse,
    Organ,
    Noise,
    Phaser,
    /// The 64 samples held in the given sfx.
    Drawn(u8),
}

impl Waveform {
    pub fn built_in(number: u8) -> Self {
        use Waveform::*;
        [Triangle, TiltedSaw, Saw, Square, Pulse, Organ, Noise, Phaser][usize::from(number % 8)]
    }

    /// The step of the second voice in 256ths of the first's, unless it simply follows the first.
    pub fn second_voice_ratio(self, detune: u8) -> Option<u32> {
        match (self, detune) {
            (Self::Phaser, 0) => Some(254),
            (Self::Phaser, 1) => Some(250),
            (Self::Phaser, _) => Some(508),
            (_, 0) => None,
            (Self::Triangle, 1) => Some(193),
            (Self::Triangle, _) => Some(384),
            (_, 1) => Some(255),
            (_, _) => Some(510),
        }
    }
}

/// Where a square or a pulse rises. The buzzing square's is from one recording, the buzzing pulse's is a guess.
pub const SQUARE_EDGE: u16 = 0x8000;
pub const BUZZING_SQUARE_EDGE: u16 = 0x9800;
pub const PULSE_EDGE: u16 = 0xb000;
pub const BUZZING_PULSE_EDGE: u16 = 0xc000;

/// `level` times `factor`/65536.
#[inline]
pub fn scale(level: i16, factor: i16) -> i16 {
    ((i32::from(level) * i32::from(factor)) >> 16) as i16
}

/// A fraction below a half, as a factor for [`scale`].
const fn fraction(numerator: i32, denominator: i32) -> i16 {
    (numerator * 0x1_0000 / denominator) as i16
}

/// Moves 0..65536 to -1..1.
#[inline]
fn centre(height: u16) -> i16 {
    (height ^ 0x8000) as i16
}

#[inline]
pub fn triangle(phase: u16) -> i16 {
    centre(if phase < 0x8000 { phase } else { !phase } << 1)
}

#[inline]
pub fn buzzing_triangle(phase: u16) -> i16 {
    (triangle(phase) >> 2) * 3 + (ramp::<8>(phase) >> 2)
}

/// Rises for all but the last of `PARTS` parts of the cycle, and falls in that one.
#[inline]
pub fn ramp<const PARTS: u16>(phase: u16) -> i16 {
    let rise = phase.wrapping_add(((u32::from(phase) * (0xffff / u32::from(PARTS - 1))) >> 16) as u16);
    centre(if !phase > 0xffff / PARTS { rise } else { !phase * PARTS })
}

#[inline]
pub fn saw(phase: u16) -> i16 {
    scale(centre(phase), fraction(1, 3)) * 2
}

/// A saw mixed with another at half the rate; `half_phase` is the place in that one.
#[inline]
pub fn buzzing_saw(phase: u16, half_phase: u16) -> i16 {
    scale(centre(phase), fraction(1, 3)) + scale(centre(half_phase), fraction(1, 3))
}

#[inline]
pub fn pulse(phase: u16, edge: u16) -> i16 {
    if phase < edge { -0x4000 } else { 0x4000 }
}

/// Two humps from -2/3: the first up to 2/3, the second up to 2/9.
#[inline]
pub fn organ(phase: u16) -> i16 {
    let hump = triangle(phase << 1);
    if phase < 0x8000 { scale(hump, fraction(1, 3)) * 2 } else { scale(hump, fraction(4, 9)) - fraction(1, 9) }
}

/// Two humps from -5/9: the first up to 0.18, the second up to 1/3. No recording confirms this.
#[inline]
pub fn buzzing_organ(phase: u16) -> i16 {
    let (height, middle) =
        if phase < 0x8000 { (fraction(10, 27), fraction(-5, 54)) } else { (fraction(4, 9), fraction(-1, 18)) };
    scale(triangle(phase << 1), height) + middle
}

/// Interpolates between 64 samples. No recording confirms this.
#[inline]
pub fn drawn(samples: &[i8; 64], phase: u16) -> i16 {
    let (index, between) = (usize::from(phase >> 10), (phase >> 2 & 0xff) as i16);
    i16::from(samples[index]) * (256 - between) + i16::from(samples[(index + 1) % 64]) * between
}

impl Stored for Waveform {
    fn transfer(&mut self, archive: &mut Archive) {
        // As a row names its instrument.
        let mut number = match *self {
            Self::Drawn(sfx) => 8 + sfx,
            built_in => (0..8).find(|&number| Self::built_in(number) == built_in).unwrap_or(0),
        };
        archive.within(&mut number, 0..=15);
        *self = number.checked_sub(8).map_or(Self::built_in(number), Self::Drawn);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_follows(shape: impl Fn(u16) -> i16, formula: impl Fn(f64) -> f64) {
        for phase in 0..=u16::MAX {
            let (level, wanted) = (f64::from(shape(phase)) / 32768.0, formula(f64::from(phase) / 65536.0));
            assert!((level - wanted).abs() < 0.0005, "{level} is not {wanted} at phase {phase}");
        }
    }

    #[test]
    fn shapes_follow_their_formulas() {
        let tri = |t: f64| 1.0 - (4.0 * t - 2.0).abs();
        let slope = |t: f64, top: f64| 2.0 * (t / top).min((1.0 - t) / (1.0 - top)) - 1.0;
        assert_follows(triangle, tri);
        assert_follows(ramp::<8>, |t| slope(t, 7.0 / 8.0));
        assert_follows(ramp::<16>, |t| slope(t, 15.0 / 16.0));
        assert_follows(buzzing_triangle, |t| 0.75 * tri(t) + 0.25 * slope(t, 7.0 / 8.0));
        assert_follows(saw, |t| (2.0 * t - 1.0) * 2.0 / 3.0);
        assert_follows(
            organ,
            |t| if t < 0.5 { tri(2.0 * t) * 2.0 / 3.0 } else { (1.0 - (16.0 * t - 12.0).abs()) / 4.5 },
        );
    }

    #[test]
    fn a_drawn_waveform_wraps_from_its_last_sample_to_its_first() {
        let mut samples = [0; 64];
        samples[0] = -128;
        samples[63] = 64;
        assert_eq!([0, 0xfc00, 0xfe00].map(|phase| drawn(&samples, phase)), [-32768, 16384, -8192]);
    }
}
