//! The syntax tree. Runs of operators and of suffixes are lists, so that its depth is only that of the nesting.

use std::ops::Range;

use super::token::{Binary, TokenIndex};
use crate::hardware::fix::{Fix, Operator};

pub type Block = Vec<Statement>;

pub struct Statement {
    pub kind: StatementKind,
    pub tokens: Range<TokenIndex>,
}

pub enum StatementKind {
    Call(Expression),
    Assign {
        targets: Vec<Expression>,
        values: Vec<Expression>,
    },
    Update {
        target: Expression,
        operation: Operation,
    },
    Local {
        names: Vec<TokenIndex>,
        values: Vec<Expression>,
    },
    LocalFunction {
        name: TokenIndex,
        function: Function,
    },
    /// `path` spans `a.b:c`.
    Function {
        path: Range<TokenIndex>,
        function: Function,
    },
    If {
        branches: Vec<(Expression, Block)>,
        otherwise: Option<Block>,
    },
    While {
        condition: Expression,
        body: Block,
    },
    Repeat {
        body: Block,
        condition: Expression,
    },
    /// `range` is the start, the limit and perhaps the step.
    For {
        name: TokenIndex,
        range: Vec<Expression>,
        body: Block,
    },
    ForIn {
        names: Vec<TokenIndex>,
        values: Vec<Expression>,
        body: Block,
    },
    Do(Block),
    Return(Vec<Expression>),
    /// `break`, `goto` or a label, which Lua spells the same.
    Jump,
    /// What could be made of a statement with a syntax error. No `Program` has one.
    Broken(Vec<Expression>),
}

pub enum Expression {
    /// `nil`, `true`, `false` or `...`.
    Word(TokenIndex),
    Number(Fix, TokenIndex),
    Text(TokenIndex),
    Name(TokenIndex),
    /// The `?` that stands for the name `print`.
    Print(TokenIndex),
    Function(Box<Function>),
    Table(TokenIndex, Vec<Field>),
    Parenthesised(Box<Expression>),
    Prefix(Prefix, TokenIndex, Box<Expression>),
    /// Each operation applies to the result so far.
    Chain(Box<Expression>, Vec<Operation>),
    Suffixed(Box<Expression>, Vec<Suffix>),
    /// Where a syntax error left a gap. No `Program` has one.
    Missing,
}

impl Expression {
    /// The value of arithmetic on numerals alone.
    pub fn constant(&self) -> Option<Fix> {
        match self {
            Self::Number(number, _) => Some(*number),
            Self::Parenthesised(inner) => inner.constant(),
            Self::Prefix(Prefix::Numeric(operator), _, operand) => {
                let number = operand.constant()?;
                operator.apply(number, number)
            }
            Self::Chain(first, operations) => {
                operations.iter().try_fold(first.constant()?, |left, operation| operation.apply_to(left))
            }
            _ => None,
        }
    }

    /// Its first token that is not a `(`.
    pub fn leading_token(&self) -> Option<TokenIndex> {
        match self {
            Self::Word(token)
            | Self::Number(_, token)
            | Self::Text(token)
            | Self::Name(token)
            | Self::Print(token)
            | Self::Table(token, _)
            | Self::Prefix(_, token, _) => Some(*token),
            Self::Function(function) => Some(function.tokens.start),
            Self::Parenthesised(first) | Self::Chain(first, _) | Self::Suffixed(first, _) => first.leading_token(),
            Self::Missing => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Prefix {
    Not,
    Length,
    Numeric(Operator),
}

pub struct Operation {
    pub operator: Binary,
    pub token: TokenIndex,
    pub operand: Expression,
}

impl Operation {
    /// The result, if this is arithmetic with a constant.
    pub fn apply_to(&self, left: Fix) -> Option<Fix> {
        let Binary::Numeric(operator) = self.operator else { return None };
        operator.apply(left, self.operand.constant()?)
    }
}

pub enum Suffix {
    Field(TokenIndex),
    Index(Expression),
    Call(Vec<Expression>),
    Method(TokenIndex, Vec<Expression>),
}

pub enum Field {
    Item(Expression),
    Named(TokenIndex, Expression),
    Keyed(Expression, Expression),
}

pub struct Function {
    /// From `function` to `end`.
    pub tokens: Range<TokenIndex>,
    /// Names, and perhaps `...`.
    pub parameters: Vec<TokenIndex>,
    pub body: Block,
}
