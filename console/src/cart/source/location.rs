//! A place in a line of code, as a text editor shows it.

use super::typed;
use crate::Location;
use crate::cart::p8scii;

/// The place `offset` bytes into a line of P8SCII. `typed` is that line as its file has it, if that is known.
pub fn in_line(file: &str, line: u32, text: &[u8], typed: Option<&str>, offset: usize) -> Location {
    let source_line = typed.map_or_else(|| p8scii::as_typed(text), str::to_owned);
    let before = match (typed, str::from_utf8(text)) {
        (Some(typed), _) => typed[..typed::offset(typed, offset)].chars().count(),
        (None, Ok(guessed)) => guessed[..guessed.floor_char_boundary(offset)].chars().count(),
        (None, Err(_)) => p8scii::encode(&text[..offset]).chars().count(),
    };
    Location { file: file.to_owned(), line, column: before as u32 + 1, source_line }
}
