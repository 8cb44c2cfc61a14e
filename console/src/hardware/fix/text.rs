//! Numbers as text, and text as numbers.

use std::fmt;
use std::ops::Deref;

use super::Fix;

/// A number in decimal, held without allocating.
#[derive(Clone, Copy)]
pub struct NumberText {
    bytes: [u8; 11],
    length: u8,
}

impl NumberText {
    fn push(&mut self, byte: u8) {
        self.bytes[usize::from(self.length)] = byte;
        self.length += 1;
    }
}

impl Deref for NumberText {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

impl Fix {
    /// Rounded to four decimals, as `tostr` and `..` write it. Both `-0` and `32768` can come out.
    pub fn to_text(self) -> NumberText {
        let magnitude = self.0.unsigned_abs();
        let fraction = magnitude & 0xffff;
        let rounded = match fraction {
            ..7 => 0,
            0xfffa.. => 10_000,
            _ => (fraction * 10_000 + 0x8000) >> 16,
        };
        let (whole, mut decimals) = ((magnitude >> 16) + rounded / 10_000, rounded % 10_000);

        let mut text = NumberText { bytes: [0; 11], length: 0 };
        if self.0 < 0 {
            text.push(b'-');
        }
        for place in [10_000, 1000, 100, 10, 1] {
            if whole >= place || place == 1 {
                text.push(b'0' + (whole / place % 10) as u8);
            }
        }
        if decimals != 0 {
            text.push(b'.');
        }
        while decimals != 0 {
            text.push(b'0' + (decimals / 1000) as u8);
            decimals = decimals % 1000 * 10;
        }
        text
    }

    /// Reads a whole string as `tonum` does: spaces, a sign, and a numeral that may have an exponent.
    pub fn parse(text: &[u8]) -> Option<Self> {
        match text.trim_ascii() {
            [b'-', numeral @ ..] => Self::parse_numeral(numeral).map(|magnitude| -magnitude),
            [b'+', numeral @ ..] | numeral => Self::parse_numeral(numeral),
        }
    }

    /// Reads an unsigned decimal, `0x` or `0b` numeral. What does not fit in 16.16 bits is dropped at both ends.
    pub fn parse_numeral(numeral: &[u8]) -> Option<Self> {
        match numeral {
            [b'0', b'x' | b'X', digits @ ..] => parse_bits(digits, 4),
            [b'0', b'b' | b'B', digits @ ..] => parse_bits(digits, 1),
            [b'0'..=b'9' | b'.', ..] => {
                let scaled = str::from_utf8(numeral).ok()?.parse::<f64>().ok()? * 65536.0;
                // Saturating at 64 bits leaves all ones, as recorded from the real console.
                Some(Self(scaled as i64 as i32))
            }
            _ => None,
        }
    }
}

fn parse_bits(digits: &[u8], bits_per_digit: u32) -> Option<Fix> {
    let mut parts = digits.splitn(2, |&byte| byte == b'.');
    let (whole, fraction) = (parts.next()?, parts.next().unwrap_or_default());
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let value = |digit: u8| char::from(digit).to_digit(1 << bits_per_digit);
    let mut raw = whole.iter().try_fold(0u32, |raw, &digit| Some(raw << bits_per_digit | value(digit)?))? << 16;
    let mut place = 0x1_0000;
    for &digit in fraction {
        place >>= bits_per_digit;
        raw |= value(digit)? * place;
    }
    Some(Fix(raw as i32))
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_text()))
    }
}

/// The exact bits, as `tostr(n, 1)` writes them.
impl fmt::Debug for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:04x}.{:04x}", self.to_int() as u16, self.fraction())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_has_four_rounded_decimals() {
        let cases =
            [(0x1_8000, "1.5"), (0x1999, "0.1"), (-1, "-0"), (i32::MAX, "32768"), (i32::MIN, "-32768"), (7, "0.0001")];
        for (raw, text) in cases {
            assert_eq!(Fix(raw).to_string(), text);
        }
    }

    #[test]
    fn numerals_truncate_and_wrap() {
        let cases =
            [("0.1", 0x1999), (" -0x.8 ", -0x8000), ("0b1.01", 0x1_4000), ("32768", i32::MIN), ("25e-2", 0x4000)];
        for (text, raw) in cases {
            assert_eq!(Fix::parse(text.as_bytes()), Some(Fix(raw)), "{text}");
        }
    }

    #[test]
    fn anything_else_is_not_a_number() {
        for text in ["", ".", "- 1", "--1", "1x", "0x", "0b2", "1.2.3", "inf", "nan"] {
            assert_eq!(Fix::parse(text.as_bytes()), None, "{text}");
        }
    }
}
