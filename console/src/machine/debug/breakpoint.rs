//! Breakpoints on lines, which follow them through edits.

use super::lines::Lines;
use super::rule::Rule;
use super::statements::Statements;

/// A place to stop at.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Breakpoint {
    /// As a [`Location`](crate::Location) names it.
    pub file: String,
    /// If no statement starts there, the next line on which one does.
    pub line: u32,
    /// Picks one of the line's statements.
    pub column: Option<u32>,
    /// The version of the file that `line` counts in, if that may not be the running one.
    pub contents: Option<Vec<u8>>,
    /// When to stop there.
    pub rule: Rule,
}

impl Breakpoint {
    /// One that always stops.
    pub fn new(file: impl Into<String>, line: u32) -> Self {
        Self { file: file.into(), line, ..Self::default() }
    }
}

/// A line of one version of a file.
pub struct Anchor {
    pub file: String,
    pub line: u32,
    pub column: Option<u32>,
    pub lines: Lines,
}

impl Anchor {
    /// The statements that it stands for in any version of the code.
    pub fn bind(&self, statements: &Statements) -> Vec<u32> {
        let lines = Lines::in_source(statements.chunk.version.program.source(), &self.file);
        match self.lines.follow(self.line, &lines) {
            Some(line) => statements.at(&self.file, line, self.column),
            None => Vec::new(),
        }
    }
}
