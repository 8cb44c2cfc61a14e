//! The author's files, and places in them.

use std::ops::Range;

use crate::cart::{Cart, Format, lines, p8scii};

/// A file that holds some of the code.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Relative to the cart's folder.
    pub path: String,
    /// What a text editor shows. Of a picture or a ROM, it is the code alone.
    pub text: String,
    /// Whether the file is [`text`](Self::text), so that an edit to the one can be made in the other.
    pub is_editable: bool,
    /// Without their endings. There is at least one.
    lines: Vec<Range<usize>>,
}

/// A stretch of one file's [`text`](SourceFile::text).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// An index into [`Analysis::files`](super::Analysis::files).
    pub file: usize,
    /// In bytes.
    pub start: usize,
    /// In bytes.
    pub end: usize,
}

/// A place between two characters of a file, which a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// An index into [`Analysis::files`](super::Analysis::files).
    pub file: usize,
    /// In bytes of its [`text`](SourceFile::text).
    pub offset: usize,
}

impl SourceFile {
    pub(super) fn new(path: &str, contents: &[u8]) -> Self {
        let is_packed = matches!(Format::detect(path, contents), Ok(Format::Png | Format::Rom));
        let (text, is_editable) = if is_packed {
            let code = Cart::read(path, contents).map(|cart| cart.code).unwrap_or_default();
            (Vec::from_iter(code.split(|&byte| byte == b'\n').map(p8scii::as_typed)).join("\n"), false)
        } else {
            let bytes = lines::to_utf8(contents).unwrap_or_default();
            // Old carts hold glyphs as raw bytes.
            let text = bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &p8scii::encode(chunk.invalid()));
            (text.collect(), str::from_utf8(&bytes).is_ok())
        };
        let mut start = 0;
        let mut ranges = Vec::new();
        for line in lines::split(text.as_bytes()) {
            ranges.push(start..start + line.text.len());
            start += line.text.len() + line.ending.len();
        }
        if ranges.last().is_none_or(|last| last.end < text.len()) {
            ranges.push(text.len()..text.len());
        }
        Self { path: path.to_owned(), text, is_editable, lines: ranges }
    }

    /// The line, counted from 0, that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.lines.partition_point(|line| line.start <= offset) - 1
    }

    /// The bytes of a line, counted from 0, without its ending. Past the last line there are none.
    pub fn line(&self, index: usize) -> Range<usize> {
        self.lines.get(index).cloned().unwrap_or(self.text.len()..self.text.len())
    }

    /// The part of its line that comes before `offset`.
    pub(super) fn line_before(&self, offset: usize) -> &str {
        self.text.get(self.line(self.line_at(offset)).start..offset).unwrap_or_default()
    }

    /// How the file ends its lines.
    pub(super) fn line_ending(&self) -> &str {
        self.lines.get(1).map_or("\n", |second| &self.text[self.lines[0].end..second.start])
    }
}

impl Span {
    /// The place before its first character.
    pub fn cursor(self) -> Cursor {
        Cursor { file: self.file, offset: self.start }
    }

    pub(super) fn holds(self, cursor: Cursor) -> bool {
        self.file == cursor.file && (self.start..=self.end).contains(&cursor.offset)
    }
}
