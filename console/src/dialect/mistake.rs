//! What can be wrong with code as it is read.

use super::token::TokenIndex;
use crate::cart::Source;
use crate::{CartError, ErrorKind};

/// A file that is not code at all would have one on each line.
pub const MOST_ERRORS: usize = 1000;

/// A mistake at a byte offset.
#[derive(Debug)]
pub struct SyntaxError {
    pub offset: usize,
    pub message: String,
    /// The code ends where more of it could mend the mistake.
    pub stops_short: bool,
}

impl SyntaxError {
    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, message: message.into(), stops_short: false }
    }

    pub fn stopping_short(offset: usize, message: String) -> Self {
        Self { offset, message, stops_short: true }
    }

    pub fn locate(self, source: &Source) -> CartError {
        let location = Some(source.locate(self.offset));
        CartError { kind: ErrorKind::Syntax, message: source.restore_typed(&self.message), location, stack: Vec::new() }
    }
}

/// Code that is accepted here, though PICO-8 refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liberty {
    /// This token follows the arguments of a `?` on their line.
    CodeAfterPrint(TokenIndex),
    /// The arguments of this `?` go on to another line.
    PrintRunsOn(TokenIndex),
    /// The condition of a one-line form, from `first` to `last`, is more than one group in parentheses.
    LooseCondition { first: TokenIndex, last: TokenIndex },
}
