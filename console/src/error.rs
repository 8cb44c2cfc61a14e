//! A cart's mistakes, as values that point at what its author wrote.

use std::{fmt, io};

use crate::cart::FormatError;

/// Why a cart cannot start or go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CartError {
    /// Whether it came before the cart ran, or as it ran.
    pub kind: ErrorKind,
    /// UTF-8, and partly the cart's own words: escape its control characters before it reaches a terminal.
    pub message: String,
    /// Where it happened, if that is a place in the code.
    pub location: Option<Location>,
    /// The calls under way, innermost first. Empty for a syntax error.
    pub stack: Vec<StackFrame>,
}

/// When a mistake showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The code, or a file that it includes, could not be compiled.
    Syntax,
    /// The running code failed.
    Runtime,
}

/// A place in one of the author's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// Relative to the cart's folder.
    pub file: String,
    /// From 1, as a text editor counts: in a `.p8` file the header lines are included.
    pub line: u32,
    /// From 1, in characters of `source_line`.
    pub column: u32,
    /// The text of that line.
    pub source_line: String,
}

/// One call that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackFrame {
    /// The name that the function was defined with, or a description such as `top level`.
    pub function: String,
    /// How far the function has got.
    pub location: Location,
}

impl CartError {
    /// A runtime error that belongs to no line of code.
    pub fn unlocated(message: &str) -> Self {
        Self { kind: ErrorKind::Runtime, message: message.to_owned(), location: None, stack: Vec::new() }
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Syntax => "syntax error",
            Self::Runtime => "runtime error",
        })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for CartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        write!(f, "{}: {}", self.kind, self.message)
    }
}

impl std::error::Error for CartError {}

/// Why there is no cart to run at all.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum LoadError {
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: String, cause: io::Error },
    #[error("cannot load {path}: {cause}")]
    Format { path: String, cause: FormatError },
}
