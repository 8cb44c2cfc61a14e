//! Numerals that do not fit in 16.16 bits.

use super::Checker;
use crate::analysis::diagnostic::{Diagnostic, Rule};
use crate::dialect::token::{Binary, Kind, TokenIndex};
use crate::hardware::fix::{Fix, Operator};

impl Checker<'_> {
    pub(super) fn numerals(&mut self) {
        for (index, token) in (0..).zip(&self.code.syntax.tokens) {
            let Kind::Number(number) = token.kind else { continue };
            let spelling = token.spelling(&self.code.text);
            let (outcome, advice) = if self.wraps(spelling, index) {
                (format!("wraps round to {number}"), "numbers run from -32768 to 32767.99998")
            } else if number == Fix::ZERO && is_tiny_fraction(spelling) {
                ("is cut to 0".to_owned(), "the smallest number above 0 is 0x.0001, about 0.0000153")
            } else {
                continue;
            };
            let message = format!("`{}` {outcome}", self.analysis.typed(index));
            self.found
                .push(Diagnostic::warning(Rule::NumberRange, self.analysis.span_of(index), message).advising(advice));
        }
    }

    /// From 32768 to 65535 no bit is lost, and addresses and patterns are often written so. Such a numeral counts only
    /// where it is plainly an amount.
    fn wraps(&self, spelling: &[u8], token: TokenIndex) -> bool {
        let (radix, digits) = match spelling {
            [b'0', b'x' | b'X', digits @ ..] => (16, digits),
            [b'0', b'b' | b'B', digits @ ..] => (2, digits),
            digits => (10, digits),
        };
        let digits = digits.iter().map_while(|&digit| char::from(digit).to_digit(radix));
        let whole = digits.fold(0_u32, |whole, digit| whole.saturating_mul(radix).saturating_add(digit));
        if !(0x8000..=0xffff).contains(&whole) || radix != 10 {
            return whole > 0xffff;
        }
        let before = self.code.kind_near(token, -1);
        let is_compared = [before, self.code.kind_near(token, 1)].iter().any(|kind| {
            matches!(kind, Kind::Binary(Binary::Less | Binary::Greater | Binary::LessEqual | Binary::GreaterEqual))
        });
        let is_smallest = whole == 0x8000 && before == Kind::Binary(Binary::Numeric(Operator::Subtract));
        let is_loop_limit = before == Kind::Comma
            && self.code.kind_near(token, 1) == Kind::Do
            && matches!(self.code.kind_near(token, -2), Kind::Number(start) if start >= Fix::ZERO);
        !is_smallest && (is_compared || is_loop_limit || whole % 100 == 0)
    }
}

fn is_tiny_fraction(spelling: &[u8]) -> bool {
    let mut fraction = spelling.iter().skip_while(|&&byte| byte != b'.').skip(1);
    fraction.any(|&digit| digit != b'0')
}
