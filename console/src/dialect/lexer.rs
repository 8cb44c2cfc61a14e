//! P8SCII source to tokens.

use super::token::{Binary, Kind, Token};
use super::{HIDDEN_PREFIX, SyntaxError};
use crate::cart::p8scii;
use crate::hardware::fix::{Fix, Operator};

/// The tokens of a text, ending with [`Kind::EndOfCode`].
pub fn lex(text: &[u8]) -> Result<Vec<Token>, SyntaxError> {
    Lexer { text, at: 0, line: 1, allows_hidden_names: false }.all()
}

/// The same for the compiler's own code, from `start` on.
pub fn lex_hidden(text: &[u8], start: usize) -> Result<Vec<Token>, SyntaxError> {
    Lexer { text, at: start, line: 1, allows_hidden_names: true }.all()
}

/// The bytes that a string token, which [`lex`] has accepted, stands for.
pub fn text_value(spelling: &[u8]) -> Vec<u8> {
    let mut value = Vec::with_capacity(spelling.len());
    let lexed =
        Lexer { text: spelling, at: 0, line: 1, allows_hidden_names: false }.string(&mut |bytes| value.extend(bytes));
    debug_assert!(lexed.is_ok());
    value
}

struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
    line: u32,
    allows_hidden_names: bool,
}

fn is_letter(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x1e | 0x1f | 0x80..)
}

fn error<T>(offset: usize, message: impl Into<String>) -> Result<T, SyntaxError> {
    Err(SyntaxError::new(offset, message))
}

impl<'a> Lexer<'a> {
    fn all(mut self) -> Result<Vec<Token>, SyntaxError> {
        let mut tokens: Vec<Token> = Vec::with_capacity(self.rest().len() / 3);
        loop {
            let line_before = self.line;
            self.skip_blanks_and_comments()?;
            let (start, line) = (self.at as u32, self.line);
            if self.rest().is_empty() {
                // Placed after the last token, where what is missing should have been.
                let end = tokens.last().map_or(start, |last| last.end);
                tokens.push(Token { kind: Kind::EndOfCode, start: end, end, line: line + 1, begins_line: true });
                return Ok(tokens);
            }
            let kind = self.token()?;
            tokens.push(Token { kind, start, end: self.at as u32, line, begins_line: line > line_before });
        }
    }

    fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = self.rest();
        let length = rest.iter().position(|&byte| !wanted(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn count_lines(&mut self, bytes: &[u8]) {
        self.line += bytes.iter().filter(|&&byte| byte == b'\n').count() as u32;
    }

    fn skip_blanks(&mut self) {
        let blanks = self.take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r'));
        self.count_lines(blanks);
    }

    fn skip_blanks_and_comments(&mut self) -> Result<(), SyntaxError> {
        loop {
            self.skip_blanks();
            let [first @ (b'-' | b'/'), second, ..] = self.rest() else { return Ok(()) };
            if first != second {
                return Ok(());
            }
            self.at += 2;
            if *first == b'/' || self.long_bracket("comment")?.is_none() {
                self.take_while(|byte| byte != b'\n');
            }
        }
    }

    /// The inside of a `[[ ]]` or `[=[ ]=]`, if one opens here.
    fn long_bracket(&mut self, what: &str) -> Result<Option<&'a [u8]>, SyntaxError> {
        let Some(after_bracket) = self.rest().strip_prefix(b"[") else { return Ok(None) };
        let equals_signs = |bytes: &[u8]| bytes.iter().take_while(|&&byte| byte == b'=').count();
        let level = equals_signs(after_bracket);
        let Some(inside) = after_bracket[level..].strip_prefix(b"[") else { return Ok(None) };
        let closes = |&at: &usize| {
            inside[at] == b']' && equals_signs(&inside[at + 1..]) == level && inside.get(at + level + 1) == Some(&b']')
        };
        let Some(length) = (0..inside.len()).find(closes) else {
            return Err(SyntaxError::stopping_short(self.at, format!("this long {what} is never closed")));
        };
        self.at += length + 2 * (level + 2);
        Ok(Some(&inside[..length]))
    }

    fn token(&mut self) -> Result<Kind, SyntaxError> {
        match *self.rest() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.numeral(),
            [first, ..] if is_letter(first) || (first == HIDDEN_PREFIX && self.allows_hidden_names) => {
                let start = self.at;
                self.at += 1;
                self.take_while(|byte| is_letter(byte) || byte.is_ascii_digit());
                Ok(word(&self.text[start..self.at]))
            }
            _ if self.string(&mut |_| ())? => Ok(Kind::Text),
            _ => {
                let Some((kind, length)) = sign(self.rest()) else {
                    let shown = p8scii::encode(&self.rest()[..1]);
                    return error(self.at, format!("unexpected character '{}'", shown.escape_debug()));
                };
                self.at += length;
                Ok(kind)
            }
        }
    }

    /// A numeral ends at the first byte that cannot continue it, so that a name or keyword may follow at once.
    fn numeral(&mut self) -> Result<Kind, SyntaxError> {
        let start = self.at;
        let radix = match *self.rest() {
            [b'0', b'x' | b'X', next, ..] if next.is_ascii_hexdigit() || next == b'.' => 16,
            [b'0', b'b' | b'B', b'0' | b'1' | b'.', ..] => 2,
            _ => 10,
        };
        self.at += if radix == 10 { 0 } else { 2 };
        self.take_while(|byte| byte == b'.' || char::from(byte).is_digit(radix));
        let spelling = &self.text[start..self.at];
        match Fix::parse_numeral(spelling) {
            Some(number) => Ok(Kind::Number(number)),
            None => error(start, format!("malformed number '{}'", p8scii::encode(spelling))),
        }
    }

    /// Reads a string if one starts here, handing its bytes to `value`.
    fn string(&mut self, value: &mut impl FnMut(&[u8])) -> Result<bool, SyntaxError> {
        if let Some(inside) = self.long_bracket("string")? {
            self.count_lines(inside);
            value(inside.strip_prefix(b"\n").unwrap_or(inside));
            return Ok(true);
        }
        let (start, &[quote @ (b'"' | b'\''), ..]) = (self.at, self.rest()) else { return Ok(false) };
        self.at += 1;
        loop {
            value(self.take_while(|byte| byte != quote && byte != b'\\' && byte != b'\n'));
            match *self.rest() {
                [b'\\', _, ..] => value(self.escape()?.as_slice()),
                [end, ..] if end == quote => break,
                _ => return error(start, "this string is never closed"),
            }
        }
        self.at += 1;
        Ok(true)
    }

    fn escape(&mut self) -> Result<Option<u8>, SyntaxError> {
        let (start, letter) = (self.at, self.rest()[1]);
        self.at += 2;
        if let Some(code) = b"*#-|+^abtnvfr".iter().position(|&known| known == letter) {
            return Ok(Some(code as u8 + 1));
        }
        let parse = |digits: &[u8], radix| u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok();
        let byte = match (letter, self.rest()) {
            (b'\\' | b'"' | b'\'' | b'\n', _) => {
                self.count_lines(&[letter]);
                Some(letter)
            }
            (b'z', _) => {
                self.skip_blanks();
                return Ok(None);
            }
            (b'x', &[high, low, ..]) if high.is_ascii_hexdigit() => {
                self.at += 2;
                parse(&[high, low], 16)
            }
            (b'0'..=b'9', rest) => {
                self.at += rest.iter().take(2).take_while(|byte| byte.is_ascii_digit()).count();
                parse(&self.text[start + 1..self.at], 10)
            }
            _ => None,
        };
        let invalid =
            || error(start, format!("invalid escape sequence '{}'", p8scii::encode(&self.text[start..self.at])));
        byte.map_or_else(invalid, |byte| Ok(Some(byte)))
    }
}

fn word(spelling: &[u8]) -> Kind {
    match spelling {
        b"and" => Kind::Binary(Binary::And),
        b"or" => Kind::Binary(Binary::Or),
        b"break" => Kind::Break,
        b"do" => Kind::Do,
        b"else" => Kind::Else,
        b"elseif" => Kind::Elseif,
        b"end" => Kind::End,
        b"false" => Kind::False,
        b"for" => Kind::For,
        b"function" => Kind::Function,
        b"goto" => Kind::Goto,
        b"if" => Kind::If,
        b"in" => Kind::In,
        b"local" => Kind::Local,
        b"nil" => Kind::Nil,
        b"not" => Kind::Not,
        b"repeat" => Kind::Repeat,
        b"return" => Kind::Return,
        b"then" => Kind::Then,
        b"true" => Kind::True,
        b"until" => Kind::Until,
        b"while" => Kind::While,
        _ => Kind::Name,
    }
}

/// The longest operator or punctuation mark that `text` starts with, and its length.
fn sign(text: &[u8]) -> Option<(Kind, usize)> {
    let comparison = |operator, length| Some((Kind::Binary(operator), length));
    let compound = |operator, length: usize| match text.get(length) {
        Some(b'=') => Some((Kind::Update(operator), length + 1)),
        _ => Some((Kind::Binary(operator), length)),
    };
    let numeric = |operator, length| compound(Binary::Numeric(operator), length);
    let single = |kind| Some((kind, 1));
    match text {
        [b'.', b'.', b'.', ..] => Some((Kind::Ellipsis, 3)),
        [b'.', b'.', ..] => compound(Binary::Concat, 2),
        [b'>', b'>', b'>', ..] => numeric(Operator::ShiftRightLogical, 3),
        [b'>', b'>', b'<', ..] => numeric(Operator::RotateRight, 3),
        [b'<', b'<', b'>', ..] => numeric(Operator::RotateLeft, 3),
        [b'>', b'>', ..] => numeric(Operator::ShiftRight, 2),
        [b'<', b'<', ..] => numeric(Operator::ShiftLeft, 2),
        [b'^', b'^', ..] => numeric(Operator::Xor, 2),
        [b'+', ..] => numeric(Operator::Add, 1),
        [b'-', ..] => numeric(Operator::Subtract, 1),
        [b'*', ..] => numeric(Operator::Multiply, 1),
        [b'/', ..] => numeric(Operator::Divide, 1),
        [b'\\', ..] => numeric(Operator::FloorDivide, 1),
        [b'%', ..] => numeric(Operator::Modulo, 1),
        [b'^', ..] => numeric(Operator::Power, 1),
        [b'&', ..] => numeric(Operator::And, 1),
        [b'|', ..] => numeric(Operator::Or, 1),
        [b'=', b'=', ..] => comparison(Binary::Equal, 2),
        [b'~' | b'!', b'=', ..] => comparison(Binary::NotEqual, 2),
        [b'<', b'=', ..] => comparison(Binary::LessEqual, 2),
        [b'>', b'=', ..] => comparison(Binary::GreaterEqual, 2),
        [b'<', ..] => comparison(Binary::Less, 1),
        [b'>', ..] => comparison(Binary::Greater, 1),
        [b':', b':', ..] => Some((Kind::DoubleColon, 2)),
        [b'~', ..] => single(Kind::Tilde),
        [b'#', ..] => single(Kind::Hash),
        [b'@', ..] => single(Kind::At),
        [b'$', ..] => single(Kind::Dollar),
        [b'?', ..] => single(Kind::Question),
        [b'=', ..] => single(Kind::Assign),
        [b'(', ..] => single(Kind::OpenParen),
        [b')', ..] => single(Kind::CloseParen),
        [b'{', ..] => single(Kind::OpenBrace),
        [b'}', ..] => single(Kind::CloseBrace),
        [b'[', ..] => single(Kind::OpenBracket),
        [b']', ..] => single(Kind::CloseBracket),
        [b':', ..] => single(Kind::Colon),
        [b';', ..] => single(Kind::Semicolon),
        [b',', ..] => single(Kind::Comma),
        [b'.', ..] => single(Kind::Dot),
        _ => None,
    }
}
