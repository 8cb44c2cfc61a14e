//! A cart's code with its includes in place, and the way back from it to the author's files.

mod directive;
mod expand;
mod location;
mod typed;

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use expand::Inclusion;
pub use expand::{MAX_CODE_SIZE, MAX_INCLUDE_DEPTH, MAX_INCLUDED_BYTES, MAX_INCLUDES};

use super::{Cart, p8scii};
use crate::archive::{Archive, Stored};
use crate::{CartError, Files, Location};
use expand::{Expanded, Includes, Piece};
use typed::TypedLines;

/// The code that is compiled. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Source {
    text: Arc<[u8]>,
    line_starts: Arc<[usize]>,
    /// In order, the first at offset 0. Each starts at the start of a line and runs up to the next.
    pieces: Arc<[Piece]>,
    typed: Arc<TypedLines>,
    inclusions: Arc<[Inclusion]>,
}

impl Source {
    /// Replaces each `#include` line with what it names. `cart_path` is the cart's own path among `files`.
    pub fn expand(cart: &Cart, cart_path: &str, files: &dyn Files) -> Result<Self, CartError> {
        expand::expand(cart, cart_path, files, Includes::Require).map(Self::new)
    }

    /// Like [`expand`](Self::expand), but an include that cannot be read counts as empty. Passing a limit is still an
    /// error.
    pub fn expand_readable(cart: &Cart, cart_path: &str, files: &dyn Files) -> Result<Self, CartError> {
        expand::expand(cart, cart_path, files, Includes::SkipUnreadable).map(Self::new)
    }

    /// The cart's own code, with its `#include` lines left in it.
    pub fn unexpanded(cart: &Cart, cart_path: &str, files: &dyn Files) -> Self {
        Self::new(expand::own_code(cart, cart_path, files))
    }

    /// P8SCII that is all of one file, and includes nothing.
    pub fn plain(name: &str, text: Vec<u8>) -> Self {
        let pieces = vec![Piece { start: 0, file: name.into(), first_line: 1 }];
        Self::new(Expanded { typed: TypedLines::guess(&text), text, pieces, inclusions: Vec::new() })
    }

    fn new(Expanded { text, pieces, typed, inclusions }: Expanded) -> Self {
        let later_lines = (1..).zip(&text).filter(|&(_, &byte)| byte == b'\n').map(|(start, _)| start);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        Self {
            text: text.into(),
            line_starts,
            pieces: pieces.into(),
            typed: Arc::new(typed),
            inclusions: inclusions.into(),
        }
    }

    /// P8SCII.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Where the author wrote the byte at `offset`. An offset past the end counts as the end.
    pub fn locate(&self, offset: usize) -> Location {
        let offset = offset.min(self.text.len());
        let piece = &self.pieces[self.pieces.partition_point(|piece| piece.start <= offset) - 1];
        let line = self.line_at(offset);
        let number = piece.first_line.saturating_add((line - self.line_at(piece.start)) as u32);
        let range = self.line_range(line);
        location::in_line(&piece.file, number, &self.text[range.clone()], self.typed.get(line), offset - range.start)
    }

    /// A range of [`text`](Self::text) as the author's text files have it. An `é` in them is two characters of P8SCII,
    /// which [`p8scii::encode`] would turn into kana.
    ///
    /// # Panics
    /// If the range is not within the text.
    pub fn typed(&self, range: Range<usize>) -> String {
        let mut parts = Vec::new();
        for line in self.line_at(range.start)..=self.line_at(range.end) {
            let whole = self.line_range(line);
            let start = range.start.max(whole.start);
            let end = range.end.min(whole.end);
            parts.push(match self.typed.get(line) {
                Some(typed) => {
                    typed[typed::offset(typed, start - whole.start)..typed::offset(typed, end - whole.start)].to_owned()
                }
                None => p8scii::encode(&self.text[start..end]),
            });
        }
        parts.join("\n")
    }

    /// A message that quotes the code or its strings through [`p8scii::encode`], with the characters that the author
    /// typed and P8SCII lacks put back.
    pub fn restore_typed(&self, message: &str) -> String {
        self.typed.restore(message)
    }

    /// Every `#include` line that was met, in order.
    pub(crate) fn inclusions(&self) -> &[Inclusion] {
        &self.inclusions
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// Without its line feed.
    fn line_range(&self, line: usize) -> Range<usize> {
        self.line_starts[line]..self.line_starts.get(line + 1).map_or(self.text.len(), |next| next - 1)
    }

    /// The stretches of [`text`](Self::text) in order, each with its file. A file can have several, or an empty one.
    pub fn pieces(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        let ends = self.pieces.iter().skip(1).map(|piece| piece.start).chain([self.text.len()]);
        self.pieces.iter().zip(ends).map(|(piece, end)| (&*piece.file, piece.start..end))
    }
}

impl Stored for Source {
    fn transfer(&mut self, archive: &mut Archive) {
        let mut text: Rc<[u8]> = self.text().into();
        let piece = |piece: &Piece| (piece.file.to_string(), (piece.start, piece.first_line));
        let mut pieces: Vec<_> = self.pieces.iter().map(piece).collect();
        archive.each(&mut [&mut text, &mut pieces]);
        let starts = || pieces.iter().map(|&(_, (start, _))| start);
        archive.require(starts().next() == Some(0) && starts().chain([text.len()]).is_sorted());
        archive.require(text.len() <= MAX_CODE_SIZE);
        if archive.is_reading() && archive.check().is_ok() {
            let pieces = pieces
                .into_iter()
                .map(|(file, (start, first_line))| Piece { start, file: file.into(), first_line })
                .collect();
            let typed = TypedLines::guess(&text);
            *self = Self::new(Expanded { text: text.to_vec(), pieces, typed, inclusions: Vec::new() });
        }
    }
}
