//! The dialect's words and signs.

use std::ops::Range;

use crate::hardware::fix::{Fix, Operator};

pub type TokenIndex = u32;

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Byte offsets.
    pub start: u32,
    pub end: u32,
    /// The line on which it starts. Only differences matter, and a break inside a long comment is not counted.
    pub line: u32,
    /// A line break that counts lies between it and the token before.
    pub begins_line: bool,
}

impl Token {
    pub fn spelling<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.range()]
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Kind {
    Name, Number(Fix), Text,
    Break, Do, Else, Elseif, End, False, For, Function, Goto, If, In, Local, Nil, Not, Repeat, Return, Then, True,
    Until, While,
    /// `-` and `%` are also prefix operators.
    Binary(Binary),
    /// A compound assignment, such as `+=`.
    Update(Binary),
    Tilde, Hash, At, Dollar, Question, Assign,
    OpenParen, CloseParen, OpenBrace, CloseBrace, OpenBracket, CloseBracket,
    DoubleColon, Colon, Semicolon, Comma, Dot, Ellipsis,
    EndOfCode,
}

impl Kind {
    pub fn begins_expression(self) -> bool {
        use Kind::*;
        let is_prefix = matches!(self, Not | Hash | Tilde | At | Dollar | Question)
            || matches!(self, Binary(self::Binary::Numeric(Operator::Subtract | Operator::Modulo)));
        is_prefix
            || matches!(
                self,
                Name | Number(_) | Text | Nil | True | False | Ellipsis | Function | OpenParen | OpenBrace
            )
    }

    /// Whether it is a word that no expression holds, outside the functions in it.
    pub fn is_statement_word(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Break | Do | Else | Elseif | End | For | Goto | If | Local | Repeat | Return | Then | Until | While
        )
    }

    /// What closes it, if it is an opening bracket.
    pub fn closer(self) -> Option<Self> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBrace => Some(Self::CloseBrace),
            Self::OpenBracket => Some(Self::CloseBracket),
            _ => None,
        }
    }

    pub fn is_closing_bracket(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBrace | Self::CloseBracket)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Binary {
    Or, And, Less, Greater, LessEqual, GreaterEqual, Equal, NotEqual, Concat,
    Numeric(Operator),
}

/// How tightly the prefix operators bind, on the scale of [`Binary::precedence`].
pub const PREFIX_PRECEDENCE: u8 = 11;

impl Binary {
    pub fn precedence(self) -> u8 {
        use Operator::*;
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Less | Self::Greater | Self::LessEqual | Self::GreaterEqual | Self::Equal | Self::NotEqual => 3,
            Self::Numeric(Or) => 4,
            Self::Numeric(Xor) => 5,
            Self::Numeric(And) => 6,
            Self::Concat => 8,
            Self::Numeric(Add | Subtract) => 9,
            Self::Numeric(Multiply | Divide | FloorDivide | Modulo) => 10,
            Self::Numeric(Power) => 12,
            Self::Numeric(_) => 7,
        }
    }

    /// Operators that bind more tightly than this belong to the right operand.
    pub fn right_precedence(self) -> u8 {
        self.precedence() - u8::from(matches!(self, Self::Concat | Self::Numeric(Operator::Power)))
    }
}
