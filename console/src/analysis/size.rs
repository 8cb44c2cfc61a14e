//! How much of PICO-8's room for code a cart takes.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Analysis;
use super::diagnostic::{Diagnostic, Rule, Severity};
use super::file::Span;
use crate::cart::{CODE_BLOCK_SIZE, compressed_size};
use crate::dialect::token::TokenIndex;
use crate::dialect::{CHARACTER_LIMIT, TOKEN_LIMIT, token_count};

/// PICO-8's compressor did 2.7 to 4.3% worse than ours on 27 large carts. This is the worst, in thousandths.
const COMPRESSION_MARGIN: usize = 43;

/// Code by the three measures that PICO-8 limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// By PICO-8's rules.
    pub tokens: usize,
    /// Of P8SCII.
    pub characters: usize,
    /// Bytes, as in a `.p8.png`.
    pub compressed: usize,
}

impl Size {
    /// The most that PICO-8 takes.
    pub const LIMITS: Self = Self { tokens: TOKEN_LIMIT, characters: CHARACTER_LIMIT, compressed: CODE_BLOCK_SIZE };

    fn of(tokens: usize, code: &[u8]) -> Self {
        Self { tokens, characters: code.len(), compressed: compressed_size(code) }
    }
}

impl Analysis {
    /// The cart's tokens, includes and all. In broken code, those that can be made out.
    pub fn tokens(&self) -> usize {
        self.count_tokens_in(self.code.units[0].clone())
    }

    /// The cart's whole size, as far as its code could be read.
    pub fn size(&self) -> Size {
        *self.size.get_or_init(|| Size::of(self.tokens(), self.sources[0].text()))
    }

    /// Whether every file could be read and split into tokens, so that the sizes are right.
    pub fn is_measurable(&self) -> bool {
        self.load_errors.is_empty() && token_count::counted_tokens(&self.sources[0]).is_ok()
    }

    /// The size of each of the cart's [`files`](Self::files). Each is compressed alone, so those figures add up to more
    /// than the whole.
    pub fn file_sizes(&self) -> Vec<Size> {
        let source = &self.sources[0];
        let mut files = BTreeMap::<_, (usize, Vec<u8>)>::new();
        for (path, range) in source.pieces() {
            let (tokens, text) = files.entry(self.layout.find(path)).or_default();
            *tokens += self.count_tokens_in(range.clone());
            text.extend(&source.text()[range]);
        }
        let measure = |(tokens, text): (usize, Vec<u8>)| {
            if text == source.text() { self.size() } else { Size::of(tokens, &text) }
        };
        files.into_values().map(measure).collect()
    }

    fn count_tokens_in(&self, bytes: Range<usize>) -> usize {
        self.count_tokens(self.code.tokens_before(bytes.start)..self.code.tokens_before(bytes.end))
    }

    pub(super) fn count_tokens(&self, tokens: Range<TokenIndex>) -> usize {
        tokens.filter(|&index| token_count::counts(&self.code.syntax.tokens, index as usize)).count()
    }

    /// Where the cart's own code begins.
    pub fn first_line(&self) -> Span {
        self.layout.line_span(0, self.first_line)
    }

    /// Tokens and characters are marked where they pass their limit.
    pub(super) fn size_diagnostics(&self) -> Vec<Diagnostic> {
        let (size, tokens) = (self.size(), &self.code.syntax.tokens);
        let excess = |span, used: usize, limit: usize, unit: &str| {
            let message = format!("{used} {unit} are {} over PICO-8's limit of {limit}", used - limit);
            Diagnostic { severity: Severity::OverLimit, ..Diagnostic::error(span, message) }
        };
        let mut found = Vec::new();
        if size.tokens > TOKEN_LIMIT
            && let Some(token) = (0..tokens.len()).filter(|&index| token_count::counts(tokens, index)).nth(TOKEN_LIMIT)
        {
            found.push(excess(self.span_of(token as TokenIndex), size.tokens, TOKEN_LIMIT, "tokens"));
        }
        if size.characters > CHARACTER_LIMIT {
            let span = self.layout.span(CHARACTER_LIMIT..CHARACTER_LIMIT + 1);
            found.push(excess(span, size.characters, CHARACTER_LIMIT, "characters"));
        }
        let safe_size = CODE_BLOCK_SIZE * 1000 / (1000 + COMPRESSION_MARGIN);
        if size.compressed > CODE_BLOCK_SIZE {
            found.push(excess(self.first_line(), size.compressed, CODE_BLOCK_SIZE, "compressed bytes"));
        } else if size.compressed > safe_size {
            let message = format!(
                "{} compressed bytes fit in {CODE_BLOCK_SIZE}, but may not when PICO-8 compresses the code",
                size.compressed
            );
            let advice = format!(
                "its compressor does up to 4.3% worse: stay within {safe_size}, or make the .p8.png with kart8"
            );
            found.push(Diagnostic::warning(Rule::TightFit, self.first_line(), message).advising(advice));
        }
        found
    }
}
