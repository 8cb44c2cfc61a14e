//! PICO-8's only kind of number.

mod operator;
mod text;
mod trigonometry;

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Sub};

pub use operator::Operator;
pub use text::NumberText;

/// A signed 16.16 fixed-point number. Sums and products wrap; quotients saturate.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fix(i32);

impl Fix {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(0x1_0000);
    /// Just under 32768.
    pub const MAX: Self = Self(i32::MAX);
    /// -32768.
    pub const MIN: Self = Self(i32::MIN);

    /// The number with these 32 bits, of which the low 16 are its fraction.
    #[inline]
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    /// The value times 65536.
    #[inline]
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// Keeps the low 16 bits, so 32768 is -32768.
    #[inline]
    pub const fn from_int(whole: i32) -> Self {
        Self(whole << 16)
    }

    /// Rounds down, as every integer parameter of the API does.
    #[inline]
    pub const fn to_int(self) -> i32 {
        self.0 >> 16
    }

    /// The 16 bits after the point.
    #[inline]
    pub const fn fraction(self) -> u16 {
        self.0 as u16
    }

    /// Exact: a double holds every 16.16 value.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / 65536.0
    }

    /// `numerator / denominator`, truncated and held within range.
    pub fn ratio(numerator: i64, denominator: i64) -> Self {
        Self((numerator.saturating_mul(0x1_0000) / denominator).clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    #[inline]
    pub const fn floor(self) -> Self {
        Self(self.0 & !0xffff)
    }

    #[inline]
    pub fn ceil(self) -> Self {
        -(-self).floor()
    }

    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// The `\` operator.
    #[inline]
    pub fn floor_div(self, divisor: Self) -> Self {
        (self / divisor).floor()
    }

    /// The exact integer root of the raw value; 0 for anything negative.
    pub fn sqrt(self) -> Self {
        // Below 2^47 a double's correctly rounded root never crosses a whole number.
        Self((f64::from(self.0.max(0)) * 65536.0).sqrt() as i32)
    }

    /// Repeated squaring for the whole part of the exponent and repeated roots for its fraction,
    /// in the order that gives PICO-8's rounding.
    pub fn pow(self, exponent: Self) -> Self {
        let base = if exponent.0 < 0 { Self::ONE / self } else { self };
        let magnitude = exponent.0.unsigned_abs();
        let (mut whole, mut fraction) = (magnitude >> 16, magnitude as u16);
        if fraction != 0 && base.0 <= 0 {
            return Self::ZERO;
        }
        let (mut result, mut square, mut root) = (Self::ONE, base, base);
        while whole != 0 {
            if whole & 1 != 0 {
                result = result * square;
            }
            square = square * square;
            whole >>= 1;
        }
        while fraction != 0 {
            root = root.sqrt();
            if fraction & 0x8000 != 0 {
                result = result * root;
            }
            fraction <<= 1;
        }
        result
    }

    /// `<<`. A negative count shifts right, bringing in zeros.
    #[inline]
    pub fn shift_left(self, count: Self) -> Self {
        let (bits, count) = (self.0 as u32, count.to_int());
        Self(if count >= 0 { bits.unbounded_shl(count as u32) } else { bits.unbounded_shr(-count as u32) } as i32)
    }

    /// `>>`, which copies the sign.
    #[inline]
    pub fn shift_right(self, count: Self) -> Self {
        let count = count.to_int();
        Self(if count >= 0 { self.0 >> count.min(31) } else { self.0.unbounded_shl(-count as u32) })
    }

    /// `>>>`, which brings in zeros.
    #[inline]
    pub fn shift_right_logical(self, count: Self) -> Self {
        let (bits, count) = (self.0 as u32, count.to_int());
        Self(if count >= 0 { bits.unbounded_shr(count as u32) } else { bits.unbounded_shl(-count as u32) } as i32)
    }

    #[inline]
    pub fn rotate_left(self, count: Self) -> Self {
        Self(self.0.rotate_left(count.to_int() as u32))
    }

    #[inline]
    pub fn rotate_right(self, count: Self) -> Self {
        Self(self.0.rotate_right(count.to_int() as u32))
    }
}

macro_rules! raw_operators {
    ($($name:ident::$method:ident = $raw:expr;)*) => {$(
        impl $name for Fix {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self($raw(self.0, other.0))
            }
        }
    )*};
}

raw_operators! {
    Add::add = i32::wrapping_add;
    Sub::sub = i32::wrapping_sub;
    Mul::mul = multiply;
    Div::div = divide;
    Rem::rem = residue;
    BitAnd::bitand = i32::bitand;
    BitOr::bitor = i32::bitor;
    BitXor::bitxor = i32::bitxor;
}

#[inline]
fn multiply(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 16) as i32
}

#[inline]
fn divide(a: i32, b: i32) -> i32 {
    if b == 0 {
        return if a >= 0 { i32::MAX } else { -i32::MAX };
    }
    let quotient = (i64::from(a) << 16) / i64::from(b);
    match i32::try_from(quotient) {
        Ok(fits) if fits != i32::MIN || b == Fix::ONE.0 => fits,
        _ if quotient > 0 => i32::MAX,
        _ => -i32::MAX,
    }
}

/// Never negative, whatever the signs.
#[inline]
fn residue(a: i32, b: i32) -> i32 {
    a.checked_rem_euclid(b).unwrap_or(0)
}

impl Neg for Fix {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Not for Fix {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn int(whole: i32) -> Fix {
        Fix::from_int(whole)
    }

    #[test]
    fn products_floor_and_quotients_truncate() {
        assert_eq!(Fix(-1) * Fix(1), Fix(-1));
        assert_eq!(Fix(-1) / int(2), Fix::ZERO);
        assert_eq!(int(-7).floor_div(int(2)), int(-4));
    }

    #[test]
    fn quotients_saturate_short_of_the_minimum() {
        assert_eq!(int(-1) / Fix::ZERO, -Fix::MAX);
        assert_eq!(int(-16384) / Fix(0x8000), -Fix::MAX);
        assert_eq!(Fix::MIN / int(-1), Fix::MAX);
        assert_eq!(Fix::MIN / Fix::ONE, Fix::MIN);
    }

    #[test]
    fn residues_are_never_negative() {
        assert_eq!([int(-1) % int(3), int(4) % int(-3), int(4) % int(0)], [int(2), int(1), int(0)]);
        assert_eq!([Fix::MIN % Fix(-1), Fix(-1) % Fix::MIN], [Fix::ZERO, Fix::MAX]);
    }

    #[test]
    fn shifts_reverse_for_negative_counts_and_empty_for_large_ones() {
        assert_eq!(int(-1).shift_left(int(-16)), Fix(0xffff));
        assert_eq!(int(-1).shift_right(int(40)), Fix(-1));
        assert_eq!(int(-1).shift_right_logical(int(32)), Fix::ZERO);
    }

    #[test]
    fn roots_are_the_exact_integer_roots() {
        for raw in (0..=i32::MAX).step_by(65_521).chain([i32::MAX]) {
            assert_eq!(i64::from(Fix(raw).sqrt().0), (i64::from(raw) << 16).isqrt());
        }
    }

    #[test]
    fn powers_take_fractions_and_negative_exponents() {
        assert_eq!(
            [int(9).pow(Fix(0x1_8000)), int(2).pow(int(-2)), int(0).pow(int(0))],
            [int(27), Fix(0x4000), int(1)]
        );
    }
}
