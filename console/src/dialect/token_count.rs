//! Code size, by PICO-8's rules.

use super::lexer::{self, Lexed, Names};
use super::token::{Binary, Kind, Token};
use crate::CartError;
use crate::cart::Source;
use crate::hardware::fix::Operator;

/// PICO-8's limits. Carts beyond them still run here.
pub const TOKEN_LIMIT: usize = 8192;
pub const CHARACTER_LIMIT: usize = 65_535;

/// The offset, in the source's text, of each token that counts against [`TOKEN_LIMIT`].
pub fn counted_tokens(source: &Source) -> Result<Vec<usize>, CartError> {
    let Lexed { tokens, errors, .. } = lexer::lex(source.text(), 0, Names::Authors);
    if let Some(error) = errors.into_iter().next() {
        return Err(error.locate(source));
    }
    Ok((0..tokens.len()).filter(|&index| counts(&tokens, index)).map(|index| tokens[index].start as usize).collect())
}

/// Whether the token at `index` counts against the limit.
pub(crate) fn counts(tokens: &[Token], index: usize) -> bool {
    use Kind::*;
    match tokens[index].kind {
        Comma | Dot | Colon | Semicolon | DoubleColon | CloseParen | CloseBracket | CloseBrace | End | Local
        | EndOfCode => false,
        Tilde | Kind::Binary(self::Binary::Numeric(Operator::Subtract)) => {
            let next = tokens[index + 1];
            let is_sign_of_numeral = matches!(next.kind, Number(_)) && next.start == tokens[index].end;
            let follows_operand = index > 0
                && matches!(
                    tokens[index - 1].kind,
                    Number(_) | Text | Name | CloseParen | CloseBracket | CloseBrace | Semicolon | End
                );
            !is_sign_of_numeral || follows_operand
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closers_separators_and_signs_of_numerals_are_free() {
        let cases = [
            ("a=-1", 3),
            ("a=- 1", 4),
            ("a=-b", 4),
            ("a=b-1", 5),
            ("local t={1,2} -- note", 5),
            ("a.b:c(d[1])", 7),
            ("?a..b", 4),
        ];
        for (code, count) in cases {
            assert_eq!(counted_tokens(&Source::plain("test", code.into())).unwrap().len(), count, "{code}");
        }
    }
}
