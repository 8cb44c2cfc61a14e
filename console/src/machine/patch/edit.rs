//! What an author has done to the text of a program, token by token.

use std::collections::HashSet;

use super::diff::{self, Hunk};
use super::renames::{Renames, words};
use crate::board::chunks::Version;
use crate::dialect::{Assignments, Place, Program, Word};

pub struct Edit {
    /// For each old token, the new one that it is or that has taken its very place.
    successors: Vec<Option<usize>>,
    /// For each old token, whether it is gone or has changed by more than a rename.
    pub removed: Vec<bool>,
    /// Likewise for each new token.
    pub added: Vec<bool>,
    pub renames: Renames,
    /// Of the new program.
    pub assignments: Assignments,
    pub old_assignments: Assignments,
    /// What the edited text gives a value to, before or after.
    targets: HashSet<Target>,
    /// Whether it is more than other numbers in the same places.
    pub is_structural: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Target {
    Variable(Vec<u8>),
    Field { name: Vec<u8>, owner: Option<Vec<u8>> },
}

impl Edit {
    pub fn between(old_version: &Version, new_version: &Version) -> Self {
        let (old, new) = (&old_version.program, &new_version.program);
        let hunks = diff::hunks(spellings(old), spellings(new));
        let mut successors = diff::kept_positions(&hunks, old.token_indices().len());
        let mut removed = vec![false; successors.len()];
        let mut added = vec![false; new.token_indices().len()];
        for hunk in &hunks {
            removed[hunk.old.clone()].fill(true);
            added[hunk.new.clone()].fill(true);
        }

        let replacements: Vec<_> = hunks.iter().flat_map(|hunk| replacements(old, new, hunk)).collect();
        let renames = Renames::among(&replacements, old_version, new_version);
        let mut targets = HashSet::new();
        for &(was, is) in &replacements {
            successors[was as usize] = Some(is as usize);
            if renames.has(old.spelling(was), new.spelling(is)) {
                removed[was as usize] = false;
                added[is as usize] = false;
            }
            if let (Word::Text(was), Word::Text(is)) = (old.word(was), new.word(is)) {
                for name in names_before_changes(&was, &is) {
                    targets.insert(Target::Variable(name.to_vec()));
                    targets.insert(Target::Field { name: name.to_vec(), owner: None });
                }
            }
        }
        let assignments = Assignments::of(new, &added);
        let old_assignments = Assignments::of(old, &removed);
        add_targets(&mut targets, new, &assignments);
        add_targets(&mut targets, old, &old_assignments);

        let is_number = |token: usize| matches!(new.word(token as u32), Word::Number(_));
        let is_structural =
            hunks.iter().any(|hunk| hunk.old.len() != hunk.new.len() || !hunk.new.clone().all(is_number));
        Self { successors, removed, added, renames, assignments, old_assignments, targets, is_structural }
    }

    pub fn successor(&self, old_token: u32) -> Option<u32> {
        self.successors[old_token as usize].map(|token| token as u32)
    }

    pub fn assigns_variable(&self, name: &[u8]) -> bool {
        self.targets.contains(&Target::Variable(name.to_vec()))
    }

    /// For each edited assignment to a field of this name, the name of its table if the text gives one.
    pub fn owners_of_field(&self, field: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
        self.targets.iter().filter_map(move |target| match target {
            Target::Field { name, owner } if name == field => Some(owner.as_deref()),
            _ => None,
        })
    }
}

/// A name, or the contents of a string that serves as one.
pub fn name_at(program: &Program, token: u32) -> Vec<u8> {
    match program.word(token) {
        Word::Text(text) => text,
        _ => program.spelling(token).to_vec(),
    }
}

fn spellings(program: &Program) -> impl Iterator<Item = &[u8]> {
    program.token_indices().map(|token| program.spelling(token))
}

/// The tokens of a hunk that stand in each other's places: all if the two sides are as long, or else the first.
fn replacements(old: &Program, new: &Program, hunk: &Hunk) -> Vec<(u32, u32)> {
    let count = if hunk.old.len() == hunk.new.len() { hunk.old.len() } else { 1 };
    let pairs = hunk.old.clone().zip(hunk.new.clone()).take(count).map(|(was, is)| (was as u32, is as u32));
    let is_of_a_kind =
        |&(was, is): &(u32, u32)| std::mem::discriminant(&old.word(was)) == std::mem::discriminant(&new.word(is));
    pairs.filter(is_of_a_kind).collect()
}

/// In data such as `hp=3;speed=1`, the name that comes last before each change.
fn names_before_changes<'a>(old: &'a [u8], new: &'a [u8]) -> Vec<&'a [u8]> {
    let new_words: Vec<_> = words(new).collect();
    let mut names = Vec::new();
    for hunk in diff::hunks(words(old), new_words.iter().copied()) {
        let is_name = |word: &&&[u8]| !word[0].is_ascii_digit();
        names.extend(new_words[..hunk.new.start].iter().rfind(is_name));
        names.extend(new_words[hunk.new].iter().filter(is_name));
    }
    names
}

fn add_targets(targets: &mut HashSet<Target>, program: &Program, assignments: &Assignments) {
    for assignment in assignments.all.iter().filter(|assignment| assignment.is_edited) {
        let name = name_at(program, assignment.name);
        targets.insert(match assignment.place {
            Place::Variable | Place::NewLocal => Target::Variable(name),
            Place::Field { owner } | Place::Constructor { owner, .. } => {
                Target::Field { name, owner: owner.map(|owner| name_at(program, owner)) }
            }
        });
    }
}
