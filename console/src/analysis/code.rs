//! The P8SCII of a cart and its scripts, parsed and resolved.

use std::collections::HashSet;
use std::ops::Range;

use super::index::{self, FunctionId, Index, OccurrenceId, SymbolId};
use crate::dialect::lexer;
use crate::dialect::syntax::Syntax;
use crate::dialect::token::{Kind, Token, TokenIndex};

pub struct Code {
    pub text: Vec<u8>,
    /// Where the cart lies in the text, and then each script.
    pub units: Vec<Range<usize>>,
    /// The names that scripts have as locals.
    pub provided: Vec<String>,
    pub syntax: Syntax,
    pub index: Index,
}

impl Code {
    pub fn read(text: Vec<u8>, units: Vec<Range<usize>>, provided: Vec<String>) -> Self {
        let mut syntax = Syntax::default();
        let blocks: Vec<_> = units.iter().map(|unit| (syntax.read(&text[..unit.end], unit.start), unit.end)).collect();
        let index = index::resolve(&text, &syntax.tokens, &blocks, &provided);
        Self { text, units, provided, syntax, index }
    }

    pub fn token(&self, index: TokenIndex) -> &Token {
        &self.syntax.tokens[index as usize]
    }

    /// The kind of the token that lies `distance` after this one. Beyond either end the code has ended.
    pub fn kind_near(&self, index: TokenIndex, distance: isize) -> Kind {
        let near = (index as usize).checked_add_signed(distance).and_then(|near| self.syntax.tokens.get(near));
        near.map_or(Kind::EndOfCode, |token| token.kind)
    }

    pub fn spelling(&self, index: TokenIndex) -> &[u8] {
        self.token(index).spelling(&self.text)
    }

    /// The bytes from the first of `tokens` to the last.
    pub fn extent(&self, tokens: Range<TokenIndex>) -> Range<usize> {
        self.token(tokens.start).start as usize..self.token(tokens.end.max(tokens.start + 1) - 1).end as usize
    }

    /// How many tokens start before `offset`.
    pub fn tokens_before(&self, offset: usize) -> TokenIndex {
        self.syntax.tokens.partition_point(|token| (token.start as usize) < offset) as TokenIndex
    }

    /// The last token that starts before `offset`.
    pub fn token_before(&self, offset: usize) -> Option<TokenIndex> {
        (0..self.tokens_before(offset)).rfind(|&index| self.token(index).kind != Kind::EndOfCode)
    }

    /// The name, numeral or `?` that a cursor at `offset` is in, or else touches.
    pub fn word_at(&self, offset: usize) -> Option<TokenIndex> {
        (0..self.tokens_before(offset + 1)).rev().take(3).find(|&index| {
            let token = self.token(index);
            matches!(token.kind, Kind::Name | Kind::Number(_) | Kind::Question) && offset <= token.end as usize
        })
    }

    pub fn occurrence_at(&self, offset: usize) -> Option<OccurrenceId> {
        self.index.occurrence_of(self.word_at(offset)?)
    }

    /// The innermost function around `offset`.
    pub fn function_at(&self, offset: usize) -> Option<FunctionId> {
        let (functions, token) = (&self.index.functions, self.tokens_before(offset));
        let latest = functions.partition_point(|function| function.tokens.start < token).checked_sub(1);
        std::iter::successors(latest, |&inner| functions[inner].parent).find(|&id| token < functions[id].tokens.end)
    }

    pub fn name(&self, symbol: SymbolId) -> &[u8] {
        &self.index.symbols[symbol].name
    }

    /// Every string literal, with the bytes that it stands for.
    pub fn strings(&self) -> impl Iterator<Item = (TokenIndex, Vec<u8>)> {
        let literals = (0..).zip(&self.syntax.tokens).filter(|(_, token)| token.kind == Kind::Text);
        literals.map(|(index, token)| (index, lexer::text_value(token.spelling(&self.text))))
    }

    /// The names that the parser stepped over after a mistake, each of which may be a read or a write.
    pub fn skipped_names(&self) -> HashSet<&[u8]> {
        if self.syntax.errors.is_empty() {
            return HashSet::new();
        }
        let names = (0..).zip(&self.syntax.tokens).filter(|(_, token)| token.kind == Kind::Name);
        let skipped = names.filter(|&(index, _)| self.index.occurrence_of(index).is_none());
        skipped.map(|(index, _)| self.spelling(index)).collect()
    }
}

/// The runs of bytes in `text` that could be names.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| !lexer::is_in_name(byte)).filter(|word| !word.is_empty())
}
