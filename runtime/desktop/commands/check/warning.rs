//! What `check` doubts without refusing.

use kart8_console::Location;
use kart8_console::cart::Source;

use super::undefined::Undefined;
use crate::frontend::diagnostics::{NO_BREAK_SPACE, NO_BREAK_SPACE_ADVICE};

pub enum Warning {
    Undefined(Undefined),
    NoBreakSpace(Location),
}

impl Warning {
    /// The first in each file. Indenting with them silently renames the variable that a line assigns.
    pub fn of_no_break_spaces(source: &Source) -> Vec<Self> {
        let mut found: Vec<Location> = Vec::new();
        for (file, range) in source.pieces() {
            if found.iter().all(|earlier| earlier.file != file) {
                found.extend(
                    first_no_break_space(&source.text()[range.clone()]).map(|at| source.locate(range.start + at)),
                );
            }
        }
        found.into_iter().map(Self::NoBreakSpace).collect()
    }

    pub fn location(&self) -> &Location {
        match self {
            Self::Undefined(undefined) => &undefined.location,
            Self::NoBreakSpace(location) => location,
        }
    }

    pub fn message(&self) -> String {
        match self {
            Self::Undefined(undefined) => format!("`{}` is read but never defined", undefined.name),
            Self::NoBreakSpace(_) => "this file holds a no-break space".to_owned(),
        }
    }

    pub fn advice(&self) -> Option<String> {
        match self {
            Self::Undefined(undefined) => undefined.suggestion.as_ref().map(|name| format!("did you mean `{name}`?")),
            Self::NoBreakSpace(_) => Some(NO_BREAK_SPACE_ADVICE.to_owned()),
        }
    }
}

/// Its bytes also spell two kana, but a line with other kana or with packed data is seldom valid UTF-8.
fn first_no_break_space(p8scii: &[u8]) -> Option<usize> {
    let mut start = 0;
    p8scii.split_inclusive(|&byte| byte == b'\n').find_map(|line| {
        start += line.len();
        Some(start - line.len() + str::from_utf8(line).ok()?.find(NO_BREAK_SPACE)?)
    })
}
