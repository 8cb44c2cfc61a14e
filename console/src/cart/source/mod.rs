//! A cart's code with its includes in place, and the way back from it to the author's files.

mod directive;
mod expand;

use std::ops::Range;
use std::sync::Arc;

use super::{Cart, p8scii};
use crate::{CartError, Files, Location};

/// The code that is compiled. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Source {
    text: Arc<[u8]>,
    line_starts: Arc<[usize]>,
    /// In order, the first at offset 0. Each starts at the start of a line and runs up to the next.
    pieces: Arc<[Piece]>,
}

/// Consecutive lines of one file.
#[derive(Clone, Debug)]
struct Piece {
    start: usize,
    file: Arc<str>,
    first_line: u32,
}

/// The most code that a cart may have, includes and all, in characters.
pub const MAX_CODE_SIZE: usize = 2 << 20;
/// How deeply included files may include others.
pub const MAX_INCLUDE_DEPTH: usize = 16;
/// How many `#include` lines are followed for one cart.
pub const MAX_INCLUDES: usize = 1024;
/// How many bytes they may read in all. Including one tab reads its whole cart.
pub const MAX_INCLUDED_BYTES: usize = 64 << 20;

impl Source {
    /// Replaces each `#include` line with what it names. `cart_path` is the cart's own path among `files`.
    pub fn expand(cart: &Cart, cart_path: &str, files: &dyn Files) -> Result<Self, CartError> {
        expand::expand(cart, cart_path, files)
    }

    /// P8SCII that is all of one file, and includes nothing.
    pub fn plain(name: &str, text: Vec<u8>) -> Self {
        Self::new(text, vec![Piece { start: 0, file: name.into(), first_line: 1 }])
    }

    fn new(text: Vec<u8>, pieces: Vec<Piece>) -> Self {
        let later_lines = (1..).zip(&text).filter(|&(_, &byte)| byte == b'\n').map(|(start, _)| start);
        Self { line_starts: std::iter::once(0).chain(later_lines).collect(), text: text.into(), pieces: pieces.into() }
    }

    /// P8SCII.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Where the author wrote the byte at `offset`. An offset past the end counts as the end.
    pub fn locate(&self, offset: usize) -> Location {
        let offset = offset.min(self.text.len());
        let line_of = |offset| self.line_starts.partition_point(|&start| start <= offset) - 1;
        let piece = &self.pieces[self.pieces.partition_point(|piece| piece.start <= offset) - 1];
        let line = line_of(offset);
        let start = self.line_starts[line];
        let end = self.line_starts.get(line + 1).map_or(self.text.len(), |next| next - 1);
        let number = piece.first_line.saturating_add((line - line_of(piece.start)) as u32);
        location(&piece.file, number, &self.text[start..end], offset - start)
    }

    /// The stretches of [`text`](Self::text) in order, each with its file. A file can have several, or an empty one.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        let ends = self.pieces.iter().skip(1).map(|piece| piece.start).chain([self.text.len()]);
        self.pieces.iter().zip(ends).map(|(piece, end)| (&*piece.file, piece.start..end))
    }
}

/// The place `offset` bytes into a line of P8SCII.
fn location(file: &str, line: u32, text: &[u8], offset: usize) -> Location {
    let before = match str::from_utf8(text) {
        Ok(typed) => typed.char_indices().take_while(|(start, typed)| start + typed.len_utf8() <= offset).count(),
        Err(_) => p8scii::encode(&text[..offset]).chars().count(),
    };
    Location { file: file.to_owned(), line, column: before as u32 + 1, source_line: p8scii::as_typed(text) }
}
