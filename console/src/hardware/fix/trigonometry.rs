//! Angles in turns, through tables that equal PICO-8's entry for entry.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::Fix;

static QUARTER_SINE: LazyLock<[i32; 4097]> =
    LazyLock::new(|| std::array::from_fn(|k| (65536.0 * (TAU * k as f64 / 16384.0).sin()).round() as i32));

static EIGHTH_ARCTANGENT: LazyLock<[i32; 2049]> =
    LazyLock::new(|| std::array::from_fn(|k| (65536.0 * (k as f64 / 2048.0).atan() / TAU).round() as i32));

impl Fix {
    /// Inverted, because y points down the screen.
    pub fn sin(self) -> Self {
        let within_quarter = if self.0 & 0x4000 == 0 { self.0 } else { !self.0 } & 0x3fff;
        let height = QUARTER_SINE[(within_quarter as usize + 2) >> 2];
        Self(if self.0 & 0x8000 == 0 { -height } else { height })
    }

    pub fn cos(self) -> Self {
        (self - Self(0x4000)).sin()
    }

    /// The angle of the direction (x, y), from 0 up to 1.
    pub fn atan2(x: Self, y: Self) -> Self {
        let arctangent = |slope: u64| EIGHTH_ARCTANGENT[slope as usize >> 5];
        let slope = (u64::from(y.0.unsigned_abs()) << 16).checked_div(x.0.unsigned_abs().into());
        let in_quadrant = match slope {
            None => 0x4000,
            Some(slope @ ..=0x1_0000) => arctangent(slope),
            Some(slope) => 0x4000 - arctangent((1 << 32) / slope),
        };
        let in_half = if x.0 < 0 { 0x8000 - in_quadrant } else { in_quadrant };
        Self(if y.0 > 0 { -in_half & 0xffff } else { in_half })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sums of the real console's tables. They also guard against a platform whose maths library rounds otherwise.
    #[test]
    fn the_tables_have_their_recorded_sums() {
        assert_eq!(QUARTER_SINE.iter().sum::<i32>(), 170_924_102);
        assert_eq!(EIGHTH_ARCTANGENT.iter().sum::<i32>(), 9_378_000);
    }

    #[test]
    fn angles_run_anticlockwise_on_the_screen() {
        assert_eq!(Fix(0x4000).sin(), -Fix::ONE);
        assert_eq!(Fix::ZERO.cos(), Fix::ONE);
        assert_eq!(Fix::atan2(Fix::ZERO, -Fix::ONE), Fix(0x4000));
        assert_eq!(Fix::atan2(-Fix::ONE, Fix::ONE), Fix(0xa000));
    }
}
