//! What a patch tells its author.

use crate::{CartError, LoadError};

/// Each list of a report names this many things at most.
const MOST_NAMED: usize = 12;

/// What a patch changed, in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    /// Function literals whose own code, or that of one inside them, was edited.
    pub functions: usize,
    /// Top-level statements that are new, or were edited outside the bodies of their functions.
    pub statements: usize,
    /// Bytes of sprites, map, flags, sfx and music.
    pub bytes: usize,
    /// `_init` is among the functions. What it sets up has been merged in, but it has not run again.
    pub has_new_init: bool,
    /// The main loop is inside a call of one of the functions, which goes on in the old code.
    pub is_under_way: bool,
}

/// What a patch changed and what it could not, in words. They are partly the cart's own, and may hold any character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PatchReport {
    /// The same in numbers.
    pub patch: Patch,
    /// Phrases such as `bullet.speed 1 -> 3`, with what the author typed first.
    pub changes: Vec<String>,
    /// Phrases such as `3 objects made earlier still have speed 1`. A replay would reach these.
    pub misses: Vec<String>,
}

/// Why a patch was not made. The machine is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum PatchError {
    /// The cart cannot be read.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// It does not compile, or one of its files is empty or half written.
    #[error(transparent)]
    Syntax(#[from] CartError),
    /// The new code is sound, but has to start from the beginning. The text says why.
    #[error("{0}")]
    NeedsReplay(String),
}

/// A report in the making. A phrase is put into words only if it will be shown.
#[derive(Default)]
pub struct Findings {
    direct: Phrases,
    derived: Phrases,
    misses: Phrases,
}

#[derive(Default)]
struct Phrases {
    named: Vec<String>,
    unnamed_count: usize,
}

impl Findings {
    /// A change that the author has spelt out.
    pub fn direct_change(&mut self, phrase: impl FnOnce() -> String) {
        self.direct.add(phrase);
    }

    /// One that follows from those.
    pub fn derived_change(&mut self, phrase: impl FnOnce() -> String) {
        self.derived.add(phrase);
    }

    pub fn miss(&mut self, phrase: impl FnOnce() -> String) {
        self.misses.add(phrase);
    }

    pub fn is_empty(&self) -> bool {
        self.direct.named.is_empty() && self.derived.named.is_empty() && self.misses.named.is_empty()
    }

    /// `functions` are the names of those that were edited.
    pub fn into_report(mut self, patch: Patch, functions: &[&str]) -> PatchReport {
        for phrase in self.derived.named {
            self.direct.add(|| phrase);
        }
        self.direct.unnamed_count += self.derived.unnamed_count;
        let mut changes = self.direct.into_list();
        if patch.functions > 0 {
            let mut names = Phrases::default();
            for name in functions {
                names.add(|| (*name).to_owned());
            }
            let names =
                if functions.is_empty() { String::new() } else { format!(" ({})", names.into_list().join(", ")) };
            changes.push(counted(patch.functions, "function") + &names);
        }
        if patch.bytes > 0 {
            changes.push(counted(patch.bytes, "data byte"));
        }
        PatchReport { patch, changes, misses: self.misses.into_list() }
    }
}

impl Phrases {
    fn add(&mut self, phrase: impl FnOnce() -> String) {
        if self.named.len() == MOST_NAMED {
            self.unnamed_count += 1;
            return;
        }
        let phrase = phrase();
        if !self.named.contains(&phrase) {
            self.named.push(phrase);
        }
    }

    fn into_list(mut self) -> Vec<String> {
        if self.unnamed_count > 0 {
            self.named.push(format!("{} more", self.unnamed_count));
        }
        self.named
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
