//! Between the P8SCII that is parsed and the text that the author sees.

use std::collections::HashMap;
use std::ops::Range;

use super::file::{Cursor, SourceFile, Span};
use crate::cart::{Source, p8scii};
use crate::{Area, Files};

#[derive(Default)]
pub struct Layout {
    pub files: Vec<SourceFile>,
    by_path: HashMap<String, usize>,
    /// In the order of the code. The last of each line is ASCII, if only an empty one.
    runs: Vec<Run>,
    /// The same, in the order of the files' text.
    runs_by_text: Vec<Run>,
}

/// Either ASCII, which is the same in both, or one other character.
#[derive(Clone, Copy)]
struct Run {
    code_start: usize,
    code_length: usize,
    text: Span,
    is_ascii: bool,
}

impl Layout {
    pub fn find(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    pub fn add_file(&mut self, files: &dyn Files, path: &str, area: Area) -> usize {
        *self.by_path.entry(path.to_owned()).or_insert_with(|| {
            self.files.push(SourceFile::new(path, &files.read(area, path).unwrap_or_default()));
            self.files.len() - 1
        })
    }

    /// `start` is where the source's text lies in the code.
    pub fn add_source(&mut self, files: &dyn Files, source: &Source, start: usize) {
        let known_runs = self.runs.len();
        for (path, range) in source.pieces() {
            let file = self.add_file(files, path, Area::Include);
            let first_line = (source.locate(range.start).line as usize).saturating_sub(1);
            let mut line_start = start + range.start;
            for (index, line) in source.text()[range].split(|&byte| byte == b'\n').enumerate() {
                self.add_line(file, first_line + index, line_start..line_start + line.len());
                line_start += line.len() + 1;
            }
        }
        self.runs_by_text.extend(&self.runs[known_runs..]);
        self.runs_by_text.sort_by_key(|run| (run.text.file, run.text.start, run.code_length));
    }

    fn add_line(&mut self, file: usize, index: usize, mut code: Range<usize>) {
        let Range { mut start, end } = self.files[file].line(index);
        let text = &self.files[file].text;
        loop {
            let ascii = text[start..end].bytes().take(code.len()).take_while(u8::is_ascii).count();
            let span = Span { file, start, end: start + ascii };
            self.runs.push(Run { code_start: code.start, code_length: ascii, text: span, is_ascii: true });
            start += ascii;
            code.start += ascii;

            let Some((typed, byte)) = p8scii::characters(&text[start..end]).next() else { return };
            let code_length = if byte.is_some() { 1 } else { typed.len() };
            if code_length > code.len() {
                return;
            }
            let span = Span { file, start, end: start + typed.len() };
            self.runs.push(Run { code_start: code.start, code_length, text: span, is_ascii: false });
            start += typed.len();
            code.start += code_length;
        }
    }

    fn cursor(&self, offset: usize) -> Cursor {
        let run = self.runs[self.runs.partition_point(|run| run.code_start <= offset) - 1];
        let within = offset - run.code_start;
        let offset = match within {
            _ if run.is_ascii => run.text.end.min(run.text.start + within),
            0 => run.text.start,
            _ => run.text.end,
        };
        Cursor { file: run.text.file, offset }
    }

    /// A range that runs on into another file is cut at the end of its first line.
    pub fn span(&self, code: Range<usize>) -> Span {
        let (start, end) = (self.cursor(code.start), self.cursor(code.end));
        let span = Span { file: start.file, start: start.offset, end: end.offset };
        if end.file == start.file && end.offset >= start.offset {
            span
        } else {
            self.first_line_of(Span { end: usize::MAX, ..span })
        }
    }

    pub fn first_line_of(&self, span: Span) -> Span {
        let file = &self.files[span.file];
        Span { end: span.end.min(file.line(file.line_at(span.start)).end).max(span.start), ..span }
    }

    /// A line, counted from 0, without the blanks around it.
    pub fn line_span(&self, file: usize, index: usize) -> Span {
        let line = self.files[file].line(index);
        let text = self.files[file].text[line.clone()].trim_ascii_start();
        let start = line.end - text.len();
        Span { file, start, end: start + text.trim_ascii_end().len() }
    }

    /// The file and the line, counted from 0, on which a span starts.
    pub fn line_of(&self, span: Span) -> (usize, usize) {
        (span.file, self.files[span.file].line_at(span.start))
    }

    pub fn text(&self, span: Span) -> &str {
        &self.files[span.file].text[span.start..span.end]
    }

    /// The cursor's offset in the code, unless it is elsewhere, as among a cart's sprites.
    pub fn offset(&self, cursor: Cursor) -> Option<usize> {
        let after =
            self.runs_by_text.partition_point(|run| (run.text.file, run.text.start) <= (cursor.file, cursor.offset));
        let run = self.runs_by_text[..after].last().filter(|run| run.text.file == cursor.file)?;
        if cursor.offset <= run.text.end {
            return Some(run.code_start + if run.is_ascii { cursor.offset - run.text.start } else { 0 });
        }
        // The code has no line for the one after a file's last line feed.
        let between = self.files[cursor.file].text.get(run.text.end..cursor.offset)?;
        between.trim_ascii().is_empty().then_some(run.code_start + run.code_length + 1)
    }
}
