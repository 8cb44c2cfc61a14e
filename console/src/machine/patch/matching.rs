//! Tells which function literals of an edited program are the old ones.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::edit::Edit;
use super::renames::Renames;
use crate::board::chunks::Version;
use crate::cart::p8scii;

/// Functions are given by their indices in their programs' symbol tables.
pub struct Matching {
    successors: Vec<Option<usize>>,
    predecessors: Vec<Option<usize>>,
    /// Old functions that may live on as any of several new ones.
    pub ambiguous: Vec<usize>,
    /// New functions whose code differs from their predecessors' by more than renames, in order.
    pub edited: Vec<usize>,
}

/// What a function literal can be recognised by.
#[derive(Clone, Copy)]
struct Traits {
    index: usize,
    name: u64,
    /// A hash of the statement that holds it, without the bodies of functions.
    context: u64,
    body: u64,
}

/// What two functions must have in common to be each other.
#[derive(Clone, Copy)]
enum Criterion {
    /// All three traits, and as many such functions before as after.
    EverythingInOrder,
    NameAndContext,
    Everything,
    NameAndBody,
    Name,
    Body,
}

/// From the surest to the loosest.
const CRITERIA: [Criterion; 6] = {
    use Criterion::*;
    [EverythingInOrder, NameAndContext, Everything, NameAndBody, Name, Body]
};

impl Matching {
    pub fn between(old: &Version, new: &Version, edit: &Edit) -> Self {
        let mut matching = Self {
            successors: vec![None; old.symbols().functions.len()],
            predecessors: vec![None; new.symbols().functions.len()],
            ambiguous: Vec::new(),
            edited: Vec::new(),
        };
        let mut old_families = families(old, &edit.renames);
        let mut new_families = families(new, &Renames::default());
        let mut parents = vec![(None, None)];
        while let Some((old_parent, new_parent)) = parents.pop() {
            let mut olds = old_families.remove(&old_parent).unwrap_or_default();
            let mut news = new_families.remove(&new_parent).unwrap_or_default();
            let mut pairs = Vec::new();
            for criterion in CRITERIA {
                pairs.extend(alike(&olds, &news, criterion));
                remove_paired(&mut olds, &mut news, &pairs);
            }
            pairs.extend(in_the_same_place(&olds, &news, old, new, edit));
            remove_paired(&mut olds, &mut news, &pairs);

            for (was, is) in pairs {
                matching.successors[was.index] = Some(is.index);
                matching.predecessors[is.index] = Some(was.index);
                if was.body != is.body {
                    matching.edited.push(is.index);
                }
                parents.push((Some(was.index), Some(is.index)));
            }
            let new_names: HashSet<_> = news.iter().map(|is| is.name).collect();
            matching.ambiguous.extend(olds.iter().filter(|was| new_names.contains(&was.name)).map(|was| was.index));
        }
        matching.edited.sort_unstable();
        matching
    }

    pub fn successor(&self, old: usize) -> Option<usize> {
        self.successors[old]
    }

    /// For each new function, the old one's identity or a fresh one. `generation` keeps those of each patch apart.
    pub fn identities(&self, old: &Version, generation: u32) -> Vec<u64> {
        let identity = |(index, predecessor): (u64, &Option<usize>)| match predecessor {
            Some(predecessor) => old.identity(*predecessor),
            None => u64::from(generation) << 32 | index,
        };
        (0..).zip(&self.predecessors).map(identity).collect()
    }
}

/// Pairs, in order, the functions that meet a criterion.
fn alike(olds: &[Traits], news: &[Traits], criterion: Criterion) -> Vec<(Traits, Traits)> {
    use Criterion::*;
    let mut groups: HashMap<_, [Vec<Traits>; 2]> = HashMap::new();
    for (side, list) in [olds, news].into_iter().enumerate() {
        for &traits in list {
            let key = match criterion {
                EverythingInOrder | Everything => (traits.name, traits.context, traits.body),
                NameAndContext => (traits.name, traits.context, 0),
                NameAndBody => (traits.name, 0, traits.body),
                Name => (traits.name, 0, 0),
                Body => (0, 0, traits.body),
            };
            groups.entry(key).or_default()[side].push(traits);
        }
    }
    // Order alone is a fair guide only if none has come or gone, unless they are all alike anyway.
    let are_all_alike = matches!(criterion, Everything | NameAndBody | Body);
    let is_sure = |[were, are]: &[Vec<Traits>; 2]| are_all_alike || were.len() == are.len();
    groups.into_values().filter(is_sure).flat_map(|[were, are]| were.into_iter().zip(are)).collect()
}

/// Pairs the functions that start at the same token, and have kept most of theirs.
fn in_the_same_place(
    olds: &[Traits],
    news: &[Traits],
    old: &Version,
    new: &Version,
    edit: &Edit,
) -> Vec<(Traits, Traits)> {
    let news: HashMap<_, _> = news.iter().map(|is| (is.index, *is)).collect();
    let mut pairs = Vec::new();
    for &was in olds {
        let tokens = old.symbols().functions[was.index].tokens.clone();
        let successor = edit.successor(tokens.start).and_then(|start| new.symbols().function_starting_at(start));
        let Some(&is) = successor.and_then(|successor| news.get(&successor)) else { continue };
        let new_tokens = &new.symbols().functions[is.index].tokens;
        let is_kept = |&token: &u32| {
            !edit.removed[token as usize] && edit.successor(token).is_some_and(|token| new_tokens.contains(&token))
        };
        if 2 * tokens.clone().filter(is_kept).count() > tokens.len() {
            pairs.push((was, is));
        }
    }
    pairs
}

fn remove_paired(olds: &mut Vec<Traits>, news: &mut Vec<Traits>, pairs: &[(Traits, Traits)]) {
    let (paired_olds, paired_news): (HashSet<_>, HashSet<_>) =
        pairs.iter().map(|(was, is)| (was.index, is.index)).unzip();
    olds.retain(|was| !paired_olds.contains(&was.index));
    news.retain(|is| !paired_news.contains(&is.index));
}

/// A version's functions as they read after the renames, grouped by the function that holds them.
fn families(version: &Version, renames: &Renames) -> HashMap<Option<usize>, Vec<Traits>> {
    let (program, symbols) = (&version.program, version.symbols());
    let mut contexts = HashMap::new();
    let mut families: HashMap<_, Vec<_>> = HashMap::new();
    for (index, function) in symbols.functions.iter().enumerate() {
        let name = p8scii::decode(function.name.as_deref().unwrap_or_default().as_bytes());
        let name = hash(name.split(|byte| b".:".contains(byte)), renames);
        let context = *contexts.entry(function.statement.start).or_insert_with(|| {
            hash(outside_functions(version, function.statement.clone()).map(|token| program.spelling(token)), renames)
        });
        let spellings = function.tokens.clone().map(|token| program.spelling(token));
        let body = hash(spellings.skip_while(|&spelling| spelling != b"("), renames);
        families.entry(function.parent).or_default().push(Traits { index, name, context, body });
    }
    families
}

fn hash<'a>(spellings: impl Iterator<Item = &'a [u8]>, renames: &Renames) -> u64 {
    let mut hasher = DefaultHasher::new();
    for spelling in spellings {
        renames.apply(spelling).hash(&mut hasher);
    }
    hasher.finish()
}

/// The tokens of a range, with each function in it cut down to its first.
pub fn outside_functions(version: &Version, tokens: Range<u32>) -> impl Iterator<Item = u32> {
    let symbols = version.symbols();
    let next = move |&token: &u32| match symbols.function_starting_at(token) {
        Some(function) => Some(symbols.functions[function].tokens.end),
        None => Some(token + 1),
    };
    std::iter::successors(Some(tokens.start), next).take_while(move |&token| token < tokens.end)
}

/// How many top-level statements are new, or have changed outside the bodies of their functions.
pub fn changed_statement_count(old: &Version, new: &Version) -> usize {
    let mut spare: HashMap<Vec<u8>, usize> = HashMap::new();
    for statement in 0..old.program.statement_count() {
        *spare.entry(old.program.skeleton(statement)).or_default() += 1;
    }
    let mut changed = 0;
    for statement in 0..new.program.statement_count() {
        match spare.get_mut(&new.program.skeleton(statement)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => changed += 1,
        }
    }
    changed
}
