//! Globals that are read but never given a value.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use kart8_console::cart::p8scii;
use kart8_console::dialect::{GlobalUse, Program};
use kart8_console::{Location, Machine, MemoryFiles, Options};

/// Longer names are no slips of the finger, and would be slow to compare.
const LONGEST_COMPARED: usize = 64;

pub struct Undefined {
    pub name: String,
    /// Of the first read.
    pub location: Location,
    pub suggestion: Option<String>,
}

/// The first `most` such names, in the order of the code.
pub fn find(program: &Program, most: usize) -> Result<Vec<Undefined>> {
    let uses = program.global_uses();
    let mut defined = built_in_names()?;
    defined.extend(uses.iter().filter(|it| it.is_assignment).map(|it| it.name.clone()));
    let reads: Vec<_> = uses.iter().filter(|it| !defined.contains(&it.name) && !is_deliberate_nil(&it.name)).collect();

    // A cart that handles `_ENV` can define a global as a field, or from a string.
    let handles_environment = program.names().any(|name| name == b"_ENV");
    let mentioned = if handles_environment { mentioned_elsewhere(program, &reads) } else { BTreeSet::new() };

    let unknown: BTreeSet<_> = reads.iter().map(|read| &read.name).collect();
    defined.extend(program.names().map(p8scii::encode).filter(|name| !unknown.contains(name)));
    let mut seen = BTreeSet::new();
    let firsts = reads.iter().filter(|read| !mentioned.contains(&read.name) && seen.insert(&read.name));
    let describe = |read: &&GlobalUse| Undefined {
        name: program.source().restore_typed(&read.name),
        location: program.source().locate(read.offset),
        suggestion: closest(&read.name, &defined).map(|name| program.source().restore_typed(&name)),
    };
    Ok(firsts.take(most).map(describe).collect())
}

fn built_in_names() -> Result<BTreeSet<String>> {
    let mut machine = Machine::new(MemoryFiles::default().with("empty.lua", "\n"), "empty.lua", Options::default())?;
    Ok(machine.names_in(&[]).into_iter().collect())
}

/// `_` is the customary short way to write `nil`.
fn is_deliberate_nil(name: &str) -> bool {
    name.bytes().all(|byte| byte == b'_')
}

/// The words of the code, its strings included, that stand somewhere other than in `reads`.
fn mentioned_elsewhere(program: &Program, reads: &[&GlobalUse]) -> BTreeSet<String> {
    let mut mentions: HashMap<String, isize> = HashMap::new();
    let is_separator = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'_';
    for word in program.source().text().split(is_separator) {
        *mentions.entry(p8scii::encode(word)).or_default() += 1;
    }
    for read in reads {
        *mentions.entry(read.name.clone()).or_default() -= 1;
    }
    mentions.into_iter().filter(|&(_, count)| count > 0).map(|(word, _)| word).collect()
}

/// The nearest name, if one slip for every three letters explains the difference.
fn closest(name: &str, known: &BTreeSet<String>) -> Option<String> {
    let length = Some(name.chars().count()).filter(|&length| length <= LONGEST_COMPARED)?;
    let (slips, lower) = (length / 3, name.to_lowercase());
    let near = known.iter().filter(|other| other.chars().count().abs_diff(length) <= slips);
    let rated = near.map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other));
    let likeness = |other| strsim::jaro_winkler(name, other);
    let best = rated
        .filter(|&(distance, _)| distance <= slips)
        .min_by(|one, other| one.0.cmp(&other.0).then(likeness(other.1).total_cmp(&likeness(one.1))));
    best.map(|(_, other)| other.clone())
}
