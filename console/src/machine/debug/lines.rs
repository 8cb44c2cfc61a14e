//! Following a line of a file from one of its versions to another.

use std::collections::BTreeMap;

use crate::cart::{Source, p8scii};
use crate::machine::patch::hunks;

/// By number, as P8SCII and without their indentation.
pub struct Lines(BTreeMap<u32, Vec<u8>>);

impl Lines {
    pub fn of_file(contents: &[u8]) -> Self {
        let lines = contents.split_inclusive(|&byte| byte == b'\n').map(|line| p8scii::decode(line.trim_ascii()));
        Self((1..).zip(lines).collect())
    }

    /// Those that are part of a cart's code.
    pub fn in_source(source: &Source, file: &str) -> Self {
        let mut lines = BTreeMap::new();
        for (_, range) in source.pieces().filter(|(name, _)| *name == file) {
            let first = source.locate(range.start).line;
            let texts = source.text()[range].split_inclusive(|&byte| byte == b'\n');
            lines.extend((first..=u32::MAX).zip(texts.map(|text| text.trim_ascii().to_vec())));
        }
        Self(lines)
    }

    fn is_part_of(&self, other: &Self) -> bool {
        self.0.iter().all(|(number, text)| other.0.get(number) == Some(text))
    }

    /// The number that a line has in `other`. One that is gone gives way to the next.
    pub fn follow(&self, line: u32, other: &Self) -> Option<u32> {
        if self.is_part_of(other) || other.is_part_of(self) {
            return Some(line);
        }
        let index = self.0.range(..line).count();
        let hunks = hunks(self.0.values().map(Vec::as_slice), other.0.values().map(Vec::as_slice));
        let followed = match hunks.iter().rfind(|hunk| hunk.old.start <= index) {
            None => index,
            Some(hunk) if index >= hunk.old.end => hunk.new.end + (index - hunk.old.end),
            Some(hunk) => {
                // An edited line is the one among its replacements that begins most like it.
                let old = self.0.values().nth(index)?;
                let in_step = hunk.new.start + (index - hunk.old.start);
                let replacements = other.0.values().enumerate().take(hunk.new.end).skip(hunk.new.start);
                let unlikeness = |&(at, new): &(usize, &Vec<u8>)| {
                    let shared = old.iter().zip(new).take_while(|(one, other)| one == other).count();
                    (old.len() - shared, at.abs_diff(in_step))
                };
                replacements.min_by_key(unlikeness).map_or(hunk.new.start, |(at, _)| at)
            }
        };
        other.0.keys().nth(followed).copied()
    }
}
