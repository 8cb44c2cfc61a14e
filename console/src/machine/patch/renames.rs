//! Names that an edit has replaced throughout, whose values must follow them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use crate::board::chunks::Version;
use crate::cart::p8scii;
use crate::dialect::{Assignments, Place, Program, Word};

type Name = Vec<u8>;

#[derive(Default)]
pub struct Renames {
    /// Globals and top-level locals.
    pub variables: BTreeMap<Name, Name>,
    /// Keys of any other table.
    pub fields: BTreeMap<Name, Name>,
    /// Names that have been replaced throughout one top-level statement, as the locals of its functions are.
    locals: BTreeSet<(Name, Name)>,
    /// Variables that have another home: under a new name, or as a local where they were global or the reverse.
    pub moves: Vec<(Home, Home)>,
    /// Every name in the new program, and every word in its strings.
    mentioned: HashSet<Name>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    Global(Name),
    /// With its place among the top-level locals of that name, from 1.
    Local(Name, usize),
}

/// The names of a program, by the part that they play.
struct Vocabulary {
    /// How many top-level locals there are of each name.
    locals: HashMap<Name, usize>,
    used_globals: HashSet<Name>,
    assigned_globals: HashSet<Name>,
    /// With the words in strings, from which carts make keys.
    fields: HashSet<Name>,
}

/// The variables that each top-level statement names, for tokens that are asked about in order.
struct StatementNames<'a> {
    program: &'a Program,
    next_statement: usize,
    tokens: Range<u32>,
    names: HashSet<&'a [u8]>,
}

impl Renames {
    /// `replacements` are old tokens, each with the new one in its place.
    pub fn among(replacements: &[(u32, u32)], old: &Version, new: &Version) -> Self {
        let mut renames = Self::default();
        let mut replaced = BTreeSet::new();
        let (mut old_statements, mut new_statements) =
            (StatementNames::of(&old.program), StatementNames::of(&new.program));
        for &(old_token, new_token) in replacements.iter().filter(|(token, _)| old.program.word(*token) == Word::Name) {
            let (was, is) = (old.program.spelling(old_token), new.program.spelling(new_token));
            replaced.insert((was.to_vec(), is.to_vec()));
            if !old_statements.around(old_token).contains(is) && !new_statements.around(new_token).contains(was) {
                renames.locals.insert((was.to_vec(), is.to_vec()));
            }
        }
        let (before, after) = (Vocabulary::of(old), Vocabulary::of(new));
        for (was, is) in &replaced {
            if before.defines(was) && after.defines(is) && !after.has_variable(was) && !before.has_variable(is) {
                insert_if_free(&mut renames.variables, was, is);
            }
            let is_only_in =
                |name, one: &Vocabulary, other: &Vocabulary| one.fields.contains(name) && !other.fields.contains(name);
            if is_only_in(was, &before, &after) && is_only_in(is, &after, &before) {
                insert_if_free(&mut renames.fields, was, is);
            }
        }
        renames.moves = moves(&before, &after, &renames.variables);
        renames.mentioned = after.fields;
        renames.mentioned.extend(new.program.names().map(<[u8]>::to_vec));
        renames
    }

    pub fn is_empty(&self) -> bool {
        self.locals.is_empty() && self.fields.is_empty() && self.moves.is_empty()
    }

    pub fn has(&self, old: &[u8], new: &[u8]) -> bool {
        [&self.variables, &self.fields].iter().any(|names| names.get(old).is_some_and(|name| name == new))
    }

    /// What an old name is now called.
    pub fn apply<'a>(&'a self, name: &'a [u8]) -> &'a [u8] {
        self.variables.get(name).or_else(|| self.fields.get(name)).map_or(name, Vec::as_slice)
    }

    /// What a function's local may have been called before.
    pub fn former_names<'a>(&'a self, name: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        self.locals.iter().filter(move |(_, is)| is == name).map(|(was, _)| was.as_slice())
    }

    pub fn is_still_mentioned(&self, name: &[u8]) -> bool {
        self.mentioned.contains(name)
    }
}

impl Home {
    pub fn name(&self) -> &[u8] {
        match self {
            Self::Global(name) | Self::Local(name, _) => name,
        }
    }
}

impl<'a> StatementNames<'a> {
    fn of(program: &'a Program) -> Self {
        Self { program, next_statement: 0, tokens: 0..0, names: HashSet::new() }
    }

    fn around(&mut self, token: u32) -> &HashSet<&'a [u8]> {
        let program = self.program;
        if token >= self.tokens.end {
            while token >= self.tokens.end && self.next_statement < program.statement_count() {
                self.tokens = program.statement_tokens(self.next_statement);
                self.next_statement += 1;
            }
            let variables = self.tokens.clone().filter(|&token| !follows_dot(program, token));
            self.names = variables.map(|token| program.spelling(token)).collect();
        }
        &self.names
    }
}

fn follows_dot(program: &Program, token: u32) -> bool {
    token > 0 && matches!(program.spelling(token - 1), b"." | b":")
}

impl Vocabulary {
    fn of(version: &Version) -> Self {
        let program = &version.program;
        let mut names = Self {
            locals: HashMap::new(),
            used_globals: HashSet::new(),
            assigned_globals: HashSet::new(),
            fields: HashSet::new(),
        };
        for statement in 0..program.statement_count() {
            for name in program.declared_by(statement).0 {
                *names.locals.entry(name.to_vec()).or_default() += 1;
            }
        }
        for global in &version.symbols().globals {
            let name = p8scii::decode(global.name.as_bytes());
            if global.has_own_environment {
                names.fields.insert(name.clone());
            }
            if global.is_assignment {
                names.assigned_globals.insert(name.clone());
            }
            names.used_globals.insert(name);
        }
        for token in program.token_indices() {
            match program.word(token) {
                Word::Name if follows_dot(program, token) => {
                    names.fields.insert(program.spelling(token).to_vec());
                }
                Word::Text(text) => {
                    let distinct: HashSet<_> = words(&text).collect();
                    names.fields.extend(distinct.into_iter().map(<[u8]>::to_vec));
                }
                _ => {}
            }
        }
        for assignment in Assignments::of(program, &vec![false; program.token_indices().len()]).all {
            if matches!(assignment.place, Place::Constructor { .. }) {
                names.fields.insert(program.spelling(assignment.name).to_vec());
            }
        }
        names
    }

    fn defines(&self, name: &[u8]) -> bool {
        self.locals.contains_key(name) || self.assigned_globals.contains(name)
    }

    fn has_variable(&self, name: &[u8]) -> bool {
        self.locals.contains_key(name) || self.used_globals.contains(name)
    }

    fn homes(&self, name: &[u8]) -> Vec<Home> {
        match self.locals.get(name) {
            Some(&count) => (1..=count).map(|ordinal| Home::Local(name.to_vec(), ordinal)).collect(),
            None if self.assigned_globals.contains(name) => vec![Home::Global(name.to_vec())],
            None => Vec::new(),
        }
    }
}

/// The runs of letters and digits in a string.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'_').filter(|word| !word.is_empty())
}

/// One name cannot become two, nor two one.
fn insert_if_free(renames: &mut BTreeMap<Name, Name>, old: &Name, new: &Name) {
    if !renames.contains_key(old) && !renames.values().any(|taken| taken == new) {
        renames.insert(old.clone(), new.clone());
    }
}

fn moves(before: &Vocabulary, after: &Vocabulary, renamed: &BTreeMap<Name, Name>) -> Vec<(Home, Home)> {
    let mut moves = Vec::new();
    let names: BTreeSet<_> = before.locals.keys().chain(&before.assigned_globals).collect();
    for name in names {
        let new_name = renamed.get(name).unwrap_or(name);
        for (from, to) in before.homes(name).into_iter().zip(after.homes(new_name)) {
            // A global and a local of one name can live side by side.
            let is_left_in_use = matches!(from, Home::Global(_)) && after.used_globals.contains(name);
            let was_in_use = matches!(to, Home::Global(_)) && before.used_globals.contains(new_name);
            if from != to && !is_left_in_use && !was_in_use {
                moves.push((from, to));
            }
        }
    }
    moves.sort();
    moves
}
