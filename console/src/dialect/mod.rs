//! The compiler from PICO-8's dialect to Lua 5.2 text, and what else can be told from a cart's code.

mod assignments;
mod calls;
mod emitter;
pub(crate) mod lexer;
pub(crate) mod mistake;
mod parser;
mod symbol_table;
pub(crate) mod syntax;
pub(crate) mod token;
pub(crate) mod token_count;
pub(crate) mod tree;

use std::ops::Range;

pub(crate) use assignments::{Assignment, Assignments, Place, Word};
pub use calls::ApiCall;
pub(crate) use emitter::{Emitted, Role, StatementStart};
pub(crate) use symbol_table::SymbolTable;
pub use token_count::{CHARACTER_LIMIT, TOKEN_LIMIT, counted_tokens};

use crate::cart::{Source, p8scii};
use crate::{CartError, Location};
use lexer::Names;
use mistake::SyntaxError;
use parser::Grammar;
use syntax::Syntax;
use token::{Token, TokenIndex};
use tree::{Block, Expression, Statement, StatementKind, Suffix};

/// How deeply blocks and expressions may nest. PICO-8's own parser stops near 200.
pub const NESTING_LIMIT: usize = 220;

/// How many `and`s, `or`s and `elseif`s one statement may have, and how many `goto`s, `break`s and labels one function.
/// Lua's compiler takes time that grows with their square. No cart within PICO-8's token limit comes near.
pub const JUMP_LIMIT: usize = 4096;

/// Begins the names that the compiler adds. No name in a cart can hold it.
pub(crate) const HIDDEN_PREFIX: u8 = 0x1d;

/// The variable that holds the globals.
pub(crate) const ENVIRONMENT: &[u8] = b"_ENV";

/// The variables that code uses without naming them: in any global, and in `?`.
pub(crate) const IMPLIED_NAMES: [&[u8]; 2] = [ENVIRONMENT, b"print"];

/// Follows a cart's code, so that the main loop finds callbacks that are top-level locals too.
const EPILOGUE: &[u8] = b"\x1drun(function() return _init,_update60,_update,_draw,_mainloop end)";

/// Parsed code.
pub struct Program {
    source: Source,
    /// The source's text, and then any epilogue.
    text: Vec<u8>,
    tokens: Vec<Token>,
    statements: Block,
}

/// A place where code reads or assigns a global.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlobalUse {
    pub name: String,
    /// In the source's text.
    pub offset: usize,
    pub is_assignment: bool,
    /// Under a local `_ENV`, the name may be a field of any table.
    pub has_own_environment: bool,
}

impl Program {
    /// Parses a list of statements.
    pub fn parse(source: Source) -> Result<Self, CartError> {
        Self::parse_with(source, b"", Grammar::Statements)
    }

    /// Parses a cart, which ends by starting the main loop.
    pub(crate) fn parse_cart(source: Source) -> Result<Self, CartError> {
        Self::parse_with(source, EPILOGUE, Grammar::Statements)
    }

    /// Parses a line of a REPL: expressions, whose values it returns, or else statements.
    pub(crate) fn parse_entry(source: Source) -> Result<Self, CartError> {
        Self::parse_expressions(source.clone()).or_else(|_| Self::parse(source))
    }

    pub(crate) fn parse_expressions(source: Source) -> Result<Self, CartError> {
        Self::parse_with(source, b"", Grammar::Expressions)
    }

    /// Whether a line of a REPL is wrong only in that it stops short.
    pub(crate) fn is_unfinished_entry(text: &[u8]) -> bool {
        let stops_short = |grammar| {
            let mut syntax = Syntax::default();
            syntax.read_as(grammar, Names::Authors, text, 0);
            syntax.errors.first().map(|error| error.stops_short)
        };
        match (stops_short(Grammar::Expressions), stops_short(Grammar::Statements)) {
            (Some(as_values), Some(as_statements)) => as_values || as_statements,
            _ => false,
        }
    }

    fn parse_with(source: Source, epilogue: &[u8], grammar: Grammar) -> Result<Self, CartError> {
        let text = [source.text(), epilogue].concat();
        let mut syntax = Syntax::default();
        let mut statements = syntax.read_as(grammar, Names::Authors, source.text(), 0);
        if !epilogue.is_empty() {
            statements.extend(syntax.read_as(Grammar::Statements, Names::Compilers, &text, source.text().len()));
        }
        match syntax.errors.into_iter().next() {
            Some(error) => Err(error.locate(&source)),
            None => Ok(Self { source, text, tokens: syntax.tokens, statements }),
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Every use of a global, in the order of the code.
    pub fn global_uses(&self) -> Vec<GlobalUse> {
        SymbolTable::of(self).globals
    }

    /// Every name in the code, whatever its role, as P8SCII.
    pub fn names(&self) -> impl Iterator<Item = &[u8]> {
        self.names_in(0..self.tokens.len() as TokenIndex)
    }

    pub(crate) fn names_in(&self, tokens: Range<TokenIndex>) -> impl Iterator<Item = &[u8]> {
        tokens.filter(|&index| self.tokens[index as usize].kind == token::Kind::Name).map(|index| self.spelling(index))
    }

    pub(crate) fn spelling(&self, token: TokenIndex) -> &[u8] {
        self.tokens[token as usize].spelling(&self.text)
    }

    /// `None` in the epilogue, which no author wrote.
    pub(crate) fn locate(&self, token: TokenIndex) -> Option<Location> {
        let offset = self.tokens[token as usize].start as usize;
        (offset < self.source.text().len()).then(|| self.source.locate(offset))
    }

    pub(crate) fn is_authored(&self, token: TokenIndex) -> bool {
        (self.tokens[token as usize].start as usize) < self.source.text().len()
    }

    /// The expression of a REPL's line that has just one.
    pub(crate) fn sole_value(&self) -> Option<&Expression> {
        match &self.statements[..] {
            [Statement { kind: StatementKind::Return(values), .. }] if values.len() == 1 => values.first(),
            _ => None,
        }
    }

    /// Of a line such as `a.b[c]`: code for the table, and for the key.
    pub(crate) fn split_last_index(&self) -> Option<(String, String)> {
        let Expression::Suffixed(_, suffixes) = self.sole_value()? else { return None };
        let last = self.statements[0].tokens.end - 1;
        let start = |token: TokenIndex| self.tokens[token as usize].start as usize;
        let (split, key) = match suffixes.last()? {
            Suffix::Field(name) => (last - 1, [b"'", self.spelling(*name), b"'"].concat()),
            Suffix::Index(_) => {
                let mut depth = 0;
                let opener = (0..=last).rev().find(|&token| {
                    depth += i32::from(self.spelling(token) == b"]") - i32::from(self.spelling(token) == b"[");
                    depth == 0
                })?;
                (opener, self.text[start(opener + 1)..start(last)].to_vec())
            }
            Suffix::Call(_) | Suffix::Method(..) => return None,
        };
        Some((p8scii::encode(&self.text[..start(split)]), p8scii::encode(&key)))
    }

    pub(crate) fn statement_count(&self) -> usize {
        self.statements.len()
    }

    pub(crate) fn statement_tokens(&self, index: usize) -> Range<TokenIndex> {
        self.statements[index].tokens.clone()
    }

    /// The locals that a top-level statement declares, and whether they are in scope within it.
    pub(crate) fn declared_by(&self, index: usize) -> (Vec<&[u8]>, bool) {
        match &self.statements[index] {
            Statement { kind: StatementKind::Local { names, .. }, .. } => {
                (names.iter().map(|&name| self.spelling(name)).collect(), false)
            }
            Statement { kind: StatementKind::LocalFunction { name, .. }, .. } => (vec![self.spelling(*name)], true),
            _ => (Vec::new(), false),
        }
    }

    /// Lua text for the whole program, as a function that captures `variables`.
    pub(crate) fn emit(&self, variables: &[&[u8]]) -> Emitted {
        emitter::program(self, variables)
    }

    /// A top-level statement without its layout, its comments or the insides of its functions.
    pub(crate) fn skeleton(&self, index: usize) -> Vec<u8> {
        emitter::skeleton(self, &self.statements[index])
    }

    /// Puts an error from Lua's own compiler, such as a stray `goto`, in the author's terms.
    pub(crate) fn explain(&self, emitted: &Emitted, line: u32, message: &[u8]) -> CartError {
        self.mistake_on(emitted, line, message).locate(&self.source)
    }

    /// The same, at an offset in the source's text.
    pub(crate) fn mistake_on(&self, emitted: &Emitted, mut line: u32, message: &[u8]) -> SyntaxError {
        let mut message = p8scii::encode(message);
        message.truncate(message.find(" near ").unwrap_or(message.len()));
        if let Some(start) = message.find(" at line ").or_else(|| message.find(" on line ")) {
            let digits = message[start + 9..].bytes().take_while(u8::is_ascii_digit).count();
            line = message[start + 9..][..digits].parse().unwrap_or(line);
            message.replace_range(start..start + 9 + digits, "");
        }
        let offset = self.tokens[emitted.token_on(line) as usize].start as usize;
        SyntaxError::new(offset, message)
    }
}
