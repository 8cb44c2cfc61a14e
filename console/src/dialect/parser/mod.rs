//! Tokens to a tree, by recursive descent.

mod expression;
mod statement;

use super::token::{Kind, Token, TokenIndex};
use super::tree::{Block, Statement, StatementKind};
use super::{JUMP_LIMIT, NESTING_LIMIT, SyntaxError};
use crate::cart::p8scii;

type Parsed<T> = Result<T, SyntaxError>;

/// Parses the tokens of a text from an index up to the next [`Kind::EndOfCode`].
pub type Grammar = fn(&[u8], &[Token], usize) -> Parsed<Block>;

pub fn statements(text: &[u8], tokens: &[Token], first: usize) -> Parsed<Block> {
    let mut parser = Parser::new(text, tokens, first);
    let block = parser.block()?;
    match parser.peek() {
        Kind::EndOfCode => Ok(block),
        Kind::End if parser.last_short_form == Some(parser.token().line) => {
            parser.error("this 'end' closes nothing: a one-line 'if' or 'while' takes no 'end'")
        }
        Kind::End => parser.error("this 'end' closes nothing"),
        _ => parser.expected("the end of the code"),
    }
}

/// A list of expressions, as a statement that returns them.
pub fn expressions(text: &[u8], tokens: &[Token], first: usize) -> Parsed<Block> {
    let mut parser = Parser::new(text, tokens, first);
    let kind = StatementKind::Return(parser.expression_list()?);
    match parser.peek() {
        Kind::EndOfCode => Ok(vec![Statement { kind, tokens: first as TokenIndex..parser.at }]),
        _ => parser.expected("the end of the code"),
    }
}

/// What a line's end means to the code being read. Inside a bracket or a block it means nothing again.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    Unbounded,
    /// A one-line statement: nothing begins after this line, though what has begun may finish.
    Line(u32),
    /// The arguments of a `?` that is used as a value: what follows the line's end belongs to the code around it.
    PrintValue,
}

struct Parser<'a> {
    text: &'a [u8],
    tokens: &'a [Token],
    at: TokenIndex,
    depth: usize,
    reach: Reach,
    last_short_form: Option<u32>,
    /// Counted against [`JUMP_LIMIT`]: in the statement, and in the function.
    branches: usize,
    jumps: usize,
}

impl<'a> Parser<'a> {
    fn new(text: &'a [u8], tokens: &'a [Token], first: usize) -> Self {
        Self {
            text,
            tokens,
            at: first as TokenIndex,
            depth: 0,
            reach: Reach::Unbounded,
            last_short_form: None,
            branches: 0,
            jumps: 0,
        }
    }

    fn token(&self) -> &Token {
        &self.tokens[self.at as usize]
    }

    fn previous(&self) -> &Token {
        &self.tokens[self.at as usize - 1]
    }

    fn peek(&self) -> Kind {
        self.token().kind
    }

    /// Steps over a token that has been looked at, and so is not the last.
    fn advance(&mut self) -> TokenIndex {
        self.at += 1;
        self.at - 1
    }

    fn accept(&mut self, kind: Kind) -> bool {
        let is_there = self.peek() == kind;
        self.at += TokenIndex::from(is_there);
        is_there
    }

    fn expect(&mut self, kind: Kind, description: &str) -> Parsed<TokenIndex> {
        if self.peek() == kind { Ok(self.advance()) } else { self.expected(description) }
    }

    fn name(&mut self) -> Parsed<TokenIndex> {
        self.expect(Kind::Name, "a name")
    }

    /// Expects what closes `opener`. At the end of the code, the opener is the more useful place to show.
    fn close(&mut self, kind: Kind, spelling: &str, opener: TokenIndex) -> Parsed<()> {
        if self.accept(kind) {
            return Ok(());
        }
        let opener = &self.tokens[opener as usize];
        let name = p8scii::encode(opener.spelling(self.text));
        if self.peek() == Kind::EndOfCode {
            return Err(SyntaxError::stopping_short(
                opener.start as usize,
                format!("this '{name}' has no '{spelling}'"),
            ));
        }
        self.expected(&format!("'{spelling}' to close '{name}'"))
    }

    fn count_branch(&mut self) -> Parsed<()> {
        self.branches += 1;
        if self.branches > JUMP_LIMIT {
            return self.error(format!("one statement may have at most {JUMP_LIMIT} of 'and', 'or' and 'elseif'"));
        }
        Ok(())
    }

    fn is_out_of_reach(&self) -> bool {
        match self.reach {
            Reach::Unbounded => false,
            Reach::Line(line) => self.token().line > line,
            Reach::PrintValue => self.token().begins_line,
        }
    }

    /// Whether the next token may go on with the expression or the list before it.
    fn may_continue(&self) -> bool {
        self.reach != Reach::PrintValue || !self.token().begins_line
    }

    /// Parses something one level deeper, with the given reach.
    fn nested<T>(&mut self, reach: Reach, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == NESTING_LIMIT {
            return self.error(format!("the code is nested more than {NESTING_LIMIT} levels deep"));
        }
        let outer = std::mem::replace(&mut self.reach, reach);
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        self.reach = outer;
        parsed
    }

    /// Parses the inside of brackets, where line ends mean nothing.
    fn bracketed<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.reach, Reach::Unbounded);
        let parsed = parse(self);
        self.reach = outer;
        parsed
    }

    fn separated<T>(&mut self, mut parse: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![parse(self)?];
        while self.may_continue() && self.accept(Kind::Comma) {
            items.push(parse(self)?);
        }
        Ok(items)
    }

    #[cold]
    fn expected<T>(&self, description: &str) -> Parsed<T> {
        let found = match self.peek() {
            Kind::EndOfCode => "the end of the code".to_owned(),
            Kind::Text => "a string".to_owned(),
            _ => format!("'{}'", p8scii::encode(self.token().spelling(self.text))),
        };
        let error = SyntaxError::new(self.token().start as usize, format!("expected {description}, found {found}"));
        Err(SyntaxError { stops_short: self.peek() == Kind::EndOfCode, ..error })
    }

    #[cold]
    fn error<T>(&self, message: impl Into<String>) -> Parsed<T> {
        Err(SyntaxError::new(self.token().start as usize, message))
    }
}
