//! The compiler from PICO-8's dialect to Lua 5.2 text, and what else can be told from a cart's code.

mod calls;
mod emitter;
mod lexer;
mod outline;
mod parser;
mod token;
mod token_count;
mod tree;

use std::ops::Range;

pub use calls::ApiCall;
pub(crate) use emitter::Emitted;
pub(crate) use outline::Outline;
pub use token_count::{CHARACTER_LIMIT, TOKEN_LIMIT, counted_tokens};

use crate::cart::{Source, p8scii};
use crate::{CartError, ErrorKind, Location};
use token::{Token, TokenIndex};
use tree::{Block, Statement, StatementKind};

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

/// A mistake at a byte offset.
#[derive(Debug)]
struct SyntaxError {
    offset: usize,
    message: String,
    /// The code ends where more of it could mend the mistake.
    stops_short: bool,
}

impl SyntaxError {
    fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into(), stops_short: false }
    }

    fn stopping_short(offset: usize, message: String) -> Self {
        Self { offset, message, stops_short: true }
    }

    fn locate(self, source: &Source) -> CartError {
        let location = Some(source.locate(self.offset));
        CartError { kind: ErrorKind::Syntax, message: self.message, location, stack: Vec::new() }
    }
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
        Self::parse_with(source, b"", parser::statements)
    }

    /// Parses a cart, which ends by starting the main loop.
    pub(crate) fn parse_cart(source: Source) -> Result<Self, CartError> {
        Self::parse_with(source, EPILOGUE, parser::statements)
    }

    /// Parses a line of a REPL: expressions, whose values it returns, or else statements.
    pub(crate) fn parse_entry(source: Source) -> Result<Self, CartError> {
        Self::parse_with(source.clone(), b"", parser::expressions).or_else(|_| Self::parse(source))
    }

    /// Whether a line of a REPL is wrong only in that it stops short.
    pub(crate) fn is_unfinished_entry(text: &[u8]) -> bool {
        let mistake = |grammar: parser::Grammar| lexer::lex(text).and_then(|tokens| grammar(text, &tokens, 0)).err();
        let mistakes = mistake(parser::expressions).zip(mistake(parser::statements));
        mistakes.is_some_and(|(as_values, as_statements)| as_values.stops_short || as_statements.stops_short)
    }

    fn parse_with(source: Source, epilogue: &[u8], grammar: parser::Grammar) -> Result<Self, CartError> {
        let text = [source.text(), epilogue].concat();
        let parse = || {
            let mut tokens = lexer::lex(source.text())?;
            let mut statements = grammar(&text, &tokens, 0)?;
            if !epilogue.is_empty() {
                let first = tokens.len();
                tokens.extend(lexer::lex_hidden(&text, source.text().len())?);
                statements.extend(parser::statements(&text, &tokens, first)?);
            }
            Ok((tokens, statements))
        };
        let (tokens, statements) = parse().map_err(|error: SyntaxError| error.locate(&source))?;
        Ok(Self { source, text, tokens, statements })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Every use of a global, in the order of the code.
    pub fn global_uses(&self) -> Vec<GlobalUse> {
        Outline::of(self).globals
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

    /// Lua text for one top-level statement. The n-th local that it declares is stored in the variable `\x1d<n>`.
    pub(crate) fn emit_statement(&self, index: usize, variables: &[&[u8]]) -> Emitted {
        emitter::lone_statement(self, &self.statements[index], variables)
    }

    /// A top-level statement without its layout, its comments or the insides of its functions.
    pub(crate) fn skeleton(&self, index: usize) -> Vec<u8> {
        emitter::skeleton(self, &self.statements[index])
    }

    /// Puts an error from Lua's own compiler, such as a stray `goto`, in the author's terms.
    pub(crate) fn explain(&self, emitted: &Emitted, mut line: u32, message: &[u8]) -> CartError {
        let mut message = p8scii::encode(message);
        message.truncate(message.find(" near ").unwrap_or(message.len()));
        if let Some(start) = message.find(" at line ").or_else(|| message.find(" on line ")) {
            let digits = message[start + 9..].bytes().take_while(u8::is_ascii_digit).count();
            line = message[start + 9..][..digits].parse().unwrap_or(line);
            message.replace_range(start..start + 9 + digits, "");
        }
        let offset = self.tokens[emitted.token_on(line) as usize].start as usize;
        SyntaxError::new(offset, message).locate(&self.source)
    }
}
