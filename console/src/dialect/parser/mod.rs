//! Tokens to a tree, by recursive descent. There is always a tree: a mistake is noted, and reading goes on.

mod expression;
mod recovery;
mod statement;

use super::mistake::{Liberty, SyntaxError};
use super::token::{Kind, Token, TokenIndex};
use super::tree::{Block, Statement, StatementKind};
use super::{JUMP_LIMIT, NESTING_LIMIT};
use recovery::Recovery;

#[derive(Clone, Copy)]
pub enum Grammar {
    Statements,
    /// A list of expressions, as a statement that returns them.
    Expressions,
}

pub struct Parsed {
    pub statements: Block,
    pub errors: Vec<SyntaxError>,
    pub liberties: Vec<Liberty>,
}

/// Parses the tokens from `first` on. Nothing is reported on `damaged_lines`, which have their error already.
pub fn parse(grammar: Grammar, text: &[u8], tokens: &[Token], first: usize, damaged_lines: Vec<u32>) -> Parsed {
    let mut parser = Parser {
        text,
        tokens,
        first: first as TokenIndex,
        at: first as TokenIndex,
        depth: 0,
        reach: Reach::Unbounded,
        last_short_form: None,
        branches: 0,
        jumps: 0,
        liberties: Vec::new(),
        recovery: Recovery::new(damaged_lines),
    };
    let statements = match grammar {
        Grammar::Statements => parser.all_statements(),
        Grammar::Expressions => parser.all_expressions(),
    };
    Parsed { statements, errors: parser.recovery.errors, liberties: parser.liberties }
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
    /// The last is the only [`Kind::EndOfCode`] from `first` on.
    tokens: &'a [Token],
    first: TokenIndex,
    at: TokenIndex,
    depth: usize,
    reach: Reach,
    last_short_form: Option<u32>,
    /// Counted against [`JUMP_LIMIT`]: in the statement, and in the function.
    branches: usize,
    jumps: usize,
    liberties: Vec<Liberty>,
    recovery: Recovery,
}

impl Parser<'_> {
    fn all_statements(&mut self) -> Block {
        let mut block = self.block();
        while self.peek() != Kind::EndOfCode {
            self.skip_stray_closer();
            block.extend(self.block());
        }
        block
    }

    fn all_expressions(&mut self) -> Block {
        let kind = StatementKind::Return(self.expression_list());
        if self.peek() != Kind::EndOfCode {
            self.expected("the end of the code");
        }
        vec![Statement { kind, tokens: self.first..self.at }]
    }

    fn token(&self) -> &Token {
        &self.tokens[self.at as usize]
    }

    /// At the very start, the first token.
    fn previous(&self) -> &Token {
        &self.tokens[self.at.saturating_sub(1).max(self.first) as usize]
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

    fn expect(&mut self, kind: Kind, description: &str) -> Option<TokenIndex> {
        if self.peek() == kind {
            return Some(self.advance());
        }
        self.expected(description);
        None
    }

    fn name(&mut self) -> Option<TokenIndex> {
        self.expect(Kind::Name, "a name")
    }

    fn names(&mut self) -> Vec<TokenIndex> {
        self.separated(Self::name).into_iter().flatten().collect()
    }

    fn count_branch(&mut self) {
        self.branches += 1;
        if self.branches == JUMP_LIMIT + 1 {
            self.error(format!("one statement may have at most {JUMP_LIMIT} of 'and', 'or' and 'elseif'"));
        }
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
    fn nested<T>(&mut self, reach: Reach, parse: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth == NESTING_LIMIT {
            self.give_up(format!("the code is nested more than {NESTING_LIMIT} levels deep"));
        }
        let outer = std::mem::replace(&mut self.reach, reach);
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        self.reach = outer;
        parsed
    }

    /// Parses the inside of brackets, where line ends mean nothing.
    fn bracketed<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.reach, Reach::Unbounded);
        let parsed = parse(self);
        self.reach = outer;
        parsed
    }

    fn separated<T>(&mut self, mut parse: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![parse(self)];
        while self.may_continue() && self.accept(Kind::Comma) {
            items.push(parse(self));
        }
        items
    }
}
