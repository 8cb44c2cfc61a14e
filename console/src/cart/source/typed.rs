//! Code as its author typed it.
//!
//! P8SCII does not tell: `é` and `れた` both become the bytes C3 A9, and `𝘢` and `A` both become 41.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::cart::{image, p8scii, text};

/// The lines of some code that are more than ASCII, by their index from 0.
#[derive(Debug, Default)]
pub struct TypedLines(BTreeMap<usize, String>);

impl TypedLines {
    /// The lines of `file` that `code` was decoded from. A binary cart has none.
    pub fn read(file: &[u8], code: &[u8]) -> Self {
        if image::is_png(file) || file.is_ascii() {
            return Self::default();
        }
        Self::matching(&text::typed_code(file), code)
    }

    /// For code whose file is not at hand. Real kana hardly ever add up to a line of valid UTF-8.
    pub fn guess(code: &[u8]) -> Self {
        Self::matching(code, code)
    }

    fn matching(typed: &[u8], code: &[u8]) -> Self {
        let mut lines = BTreeMap::new();
        for (index, (typed, decoded)) in split(typed).zip(split(code)).enumerate() {
            if !typed.is_ascii()
                && let Ok(typed) = str::from_utf8(typed)
                && p8scii::decode(typed.as_bytes()) == decoded
            {
                lines.insert(index, typed.to_owned());
            }
        }
        Self(lines)
    }

    pub fn get(&self, line: usize) -> Option<&str> {
        self.0.get(&line).map(String::as_str)
    }

    /// Takes `lines` of `other`, the first of them as line `first` here.
    pub fn copy(&mut self, other: &Self, lines: Range<usize>, first: usize) {
        for (index, line) in other.0.range(lines.clone()) {
            self.0.insert(first + index - lines.start, line.clone());
        }
    }

    /// `message` with each run of glyphs that these lines typed as one character replaced by that character.
    pub fn restore(&self, message: &str) -> String {
        let mut foreign = HashMap::new();
        for (typed, byte) in self.0.values().flat_map(|line| p8scii::characters(line)) {
            // A no-break space is the likely cause of the message, and would not show.
            if byte.is_none() && !typed.starts_with(char::is_whitespace) {
                foreign.insert(typed.as_bytes(), typed);
            }
        }
        if foreign.is_empty() {
            return message.to_owned();
        }
        let bytes = p8scii::decode(message.as_bytes());
        let mut rest = &bytes[..];
        let mut restored = String::new();
        while !rest.is_empty() {
            if let Some(typed) = (2..=4).find_map(|length| foreign.get(rest.get(..length)?)) {
                restored += typed;
                rest = &rest[typed.len()..];
            } else {
                restored += &p8scii::encode(&rest[..1]);
                rest = &rest[1..];
            }
        }
        restored
    }
}

/// Where in a typed line the character starts that gave byte `decoded_offset` of its P8SCII.
pub fn offset(line: &str, decoded_offset: usize) -> usize {
    let mut decoded_length = 0;
    let mut typed_length = 0;
    for (typed, byte) in p8scii::characters(line) {
        decoded_length += if byte.is_some() { 1 } else { typed.len() };
        if decoded_length > decoded_offset {
            break;
        }
        typed_length += typed.len();
    }
    typed_length
}

fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}
