//! P8SCII source to tokens.

use std::ops::Range;

use super::HIDDEN_PREFIX;
use super::mistake::{MOST_ERRORS, SyntaxError};
use super::token::{Binary, Kind, Token};
use crate::cart::p8scii;
use crate::hardware::fix::{Fix, Operator};

#[derive(Default)]
pub struct Lexed {
    /// The last is [`Kind::EndOfCode`]. A malformed string or number is a token all the same.
    pub tokens: Vec<Token>,
    pub comments: Vec<Range<usize>>,
    /// The first of each line.
    pub errors: Vec<SyntaxError>,
    /// The [`Token::line`]s that the errors spoil.
    pub damaged_lines: Vec<u32>,
}

/// Which names the code may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Names {
    Authors,
    /// Also those that begin with [`HIDDEN_PREFIX`].
    Compilers,
}

/// Splits `text` from `start` on.
pub fn lex(text: &[u8], start: usize, names: Names) -> Lexed {
    Lexer::new(text, start, names).all()
}

/// The bytes that a string token stands for.
pub fn text_value(spelling: &[u8]) -> Vec<u8> {
    let mut value = Vec::with_capacity(spelling.len());
    Lexer::new(spelling, 0, Names::Authors).string(&mut |bytes| value.extend(bytes));
    value
}

/// Whether a byte may stand in a name, after its first.
pub fn is_in_name(byte: u8) -> bool {
    is_letter(byte) || byte.is_ascii_digit()
}

fn is_letter(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x1e | 0x1f | 0x80..)
}

struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
    line: u32,
    names: Names,
    lexed: Lexed,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a [u8], at: usize, names: Names) -> Self {
        Self { text, at, line: 1, names, lexed: Lexed::default() }
    }

    fn all(mut self) -> Lexed {
        self.lexed.tokens.reserve(self.rest().len() / 3);
        loop {
            let line_before = self.line;
            self.skip_blanks_and_comments();
            let (start, line) = (self.at as u32, self.line);
            if self.rest().is_empty() {
                // Placed after the last token, where what is missing should have been.
                let end = self.lexed.tokens.last().map_or(start, |last| last.end);
                let last = Token { kind: Kind::EndOfCode, start: end, end, line: line + 1, begins_line: true };
                self.lexed.tokens.push(last);
                return self.lexed;
            }
            if let Some(kind) = self.token() {
                let token = Token { kind, start, end: self.at as u32, line, begins_line: line > line_before };
                self.lexed.tokens.push(token);
            }
        }
    }

    #[cold]
    fn report(&mut self, error: SyntaxError) {
        if self.lexed.damaged_lines.last() != Some(&self.line) && self.lexed.errors.len() < MOST_ERRORS {
            self.lexed.damaged_lines.push(self.line);
            self.lexed.errors.push(error);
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

    fn skip_blanks_and_comments(&mut self) {
        loop {
            self.skip_blanks();
            let (start, rest) = (self.at, self.rest());
            if !rest.starts_with(b"--") && !rest.starts_with(b"//") {
                return;
            }
            self.at += 2;
            if rest.starts_with(b"//") || self.long_bracket("comment").is_none() {
                self.take_while(|byte| byte != b'\n');
            }
            self.lexed.comments.push(start..self.at);
        }
    }

    /// The inside of a `[[ ]]` or `[=[ ]=]`, if one opens here.
    fn long_bracket(&mut self, what: &str) -> Option<&'a [u8]> {
        let after_bracket = self.rest().strip_prefix(b"[")?;
        let equals_signs = |bytes: &[u8]| bytes.iter().take_while(|&&byte| byte == b'=').count();
        let level = equals_signs(after_bracket);
        let inside = after_bracket[level..].strip_prefix(b"[")?;
        let closes = |&at: &usize| {
            inside[at] == b']' && equals_signs(&inside[at + 1..]) == level && inside.get(at + level + 1) == Some(&b']')
        };
        let Some(length) = (0..inside.len()).find(closes) else {
            self.report(SyntaxError::stopping_short(self.at, format!("this long {what} is never closed")));
            // It swallows whatever would have closed the blocks around it, so the end of the code is spoilt too.
            self.lexed.damaged_lines.push(self.line + 1);
            self.at = self.text.len();
            return Some(&[]);
        };
        self.at += length + 2 * (level + 2);
        Some(&inside[..length])
    }

    /// `None` for a character that can begin no token.
    fn token(&mut self) -> Option<Kind> {
        match *self.rest() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => Some(self.numeral()),
            [first, ..] if is_letter(first) || (first == HIDDEN_PREFIX && self.names == Names::Compilers) => {
                let start = self.at;
                self.at += 1;
                self.take_while(is_in_name);
                Some(word(&self.text[start..self.at]))
            }
            _ if self.string(&mut |_| ()) => Some(Kind::Text),
            _ => {
                let Some((kind, length)) = sign(self.rest()) else {
                    let shown = p8scii::encode(&self.rest()[..1]);
                    self.report(SyntaxError::new(self.at, format!("unexpected character '{}'", shown.escape_debug())));
                    self.at += 1;
                    return None;
                };
                self.at += length;
                Some(kind)
            }
        }
    }

    /// A numeral ends at the first byte that cannot continue it, so that a name or keyword may follow at once.
    fn numeral(&mut self) -> Kind {
        let start = self.at;
        let radix = match *self.rest() {
            [b'0', b'x' | b'X', next, ..] if next.is_ascii_hexdigit() || next == b'.' => 16,
            [b'0', b'b' | b'B', b'0' | b'1' | b'.', ..] => 2,
            _ => 10,
        };
        self.at += if radix == 10 { 0 } else { 2 };
        self.take_while(|byte| byte == b'.' || char::from(byte).is_digit(radix));
        let spelling = &self.text[start..self.at];
        let number = Fix::parse_numeral(spelling);
        if number.is_none() {
            self.report(SyntaxError::new(start, format!("malformed number '{}'", p8scii::encode(spelling))));
        }
        Kind::Number(number.unwrap_or_default())
    }

    /// Reads a string if one starts here, handing its bytes to `value`. One that is never closed ends with its line.
    fn string(&mut self, value: &mut impl FnMut(&[u8])) -> bool {
        if let Some(inside) = self.long_bracket("string") {
            self.count_lines(inside);
            value(inside.strip_prefix(b"\n").unwrap_or(inside));
            return true;
        }
        let (start, &[quote @ (b'"' | b'\''), ..]) = (self.at, self.rest()) else { return false };
        self.at += 1;
        loop {
            value(self.take_while(|byte| byte != quote && byte != b'\\' && byte != b'\n'));
            match *self.rest() {
                [b'\\', _, ..] => value(self.escape().as_slice()),
                [end, ..] if end == quote => {
                    self.at += 1;
                    return true;
                }
                _ => {
                    self.report(SyntaxError::new(start, "this string is never closed"));
                    return true;
                }
            }
        }
    }

    /// The byte that an escape stands for, if any.
    fn escape(&mut self) -> Option<u8> {
        let (start, letter) = (self.at, self.rest()[1]);
        self.at += 2;
        if let Some(code) = b"*#-|+^abtnvfr".iter().position(|&known| known == letter) {
            return Some(code as u8 + 1);
        }
        let parse = |digits: &[u8], radix| u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok();
        let byte = match (letter, self.rest()) {
            (b'\\' | b'"' | b'\'' | b'\n', _) => {
                self.count_lines(&[letter]);
                Some(letter)
            }
            (b'z', _) => {
                self.skip_blanks();
                return None;
            }
            (b'x', &[high, low, ..]) if high.is_ascii_hexdigit() => {
                self.at += if low.is_ascii_alphanumeric() { 2 } else { 1 };
                parse(&[high, low], 16)
            }
            (b'0'..=b'9', rest) => {
                self.at += rest.iter().take(2).take_while(|byte| byte.is_ascii_digit()).count();
                parse(&self.text[start + 1..self.at], 10)
            }
            _ => None,
        };
        if byte.is_none() {
            let shown = p8scii::encode(&self.text[start..self.at]);
            self.report(SyntaxError::new(start, format!("invalid escape sequence '{shown}'")));
        }
        byte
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
