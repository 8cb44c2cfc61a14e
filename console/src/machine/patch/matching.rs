//! Tells which functions and top-level statements of an edited program are the old ones.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::board::chunks::Version;

pub struct Matching {
    /// For each new function: the old one's identity, or a fresh one.
    pub identities: Vec<u64>,
    /// Old functions that may live on as any of several new ones.
    pub ambiguous: HashSet<u64>,
    /// The identities of those whose code has changed.
    pub edited: HashSet<u64>,
    pub has_new_init: bool,
    /// Top-level statements that are new, or changed outside the bodies of their functions.
    pub new_statements: Vec<usize>,
}

/// What a function literal can be recognised by.
#[derive(Clone, Copy)]
struct Traits<'a> {
    index: usize,
    name: Option<&'a str>,
    /// A hash of the statement that holds it, without the bodies of functions.
    context: u64,
    body: u64,
}

/// From the surest to the loosest: whether to compare the name, the context and the body.
const CRITERIA: [[bool; 3]; 5] =
    [[true, true, true], [true, true, false], [true, false, true], [false, false, true], [true, false, false]];

impl Matching {
    /// `generation` keeps fresh identities apart from those of earlier patches.
    pub fn between(old: &Version, new: &Version, generation: u32) -> Self {
        let mut matching = Self {
            identities: (0..new.outline().functions.len() as u64)
                .map(|index| u64::from(generation) << 32 | index)
                .collect(),
            ambiguous: HashSet::new(),
            edited: HashSet::new(),
            has_new_init: false,
            new_statements: new_statements(old, new),
        };
        let (mut old_families, mut new_families) = (families(old), families(new));
        let mut parents = vec![(None, None)];
        while let Some((old_parent, new_parent)) = parents.pop() {
            let mut olds = old_families.remove(&old_parent).unwrap_or_default();
            let mut news = new_families.remove(&new_parent).unwrap_or_default();
            for (was, is) in CRITERIA.into_iter().flat_map(|criteria| take_pairs(&mut olds, &mut news, criteria)) {
                matching.identities[is.index] = old.identity(was.index);
                matching.edited.extend((was.body != is.body).then(|| old.identity(was.index)));
                matching.has_new_init |= was.body != is.body && is.name == Some("_init");
                parents.push((Some(was.index), Some(is.index)));
            }
            let new_names: HashSet<_> = news.iter().map(|is| is.name).collect();
            matching
                .ambiguous
                .extend(olds.iter().filter(|was| new_names.contains(&was.name)).map(|was| old.identity(was.index)));
        }
        matching
    }
}

/// Pairs, in order, the functions that agree on the criteria, and removes them from both lists.
fn take_pairs<'a>(
    olds: &mut Vec<Traits<'a>>,
    news: &mut Vec<Traits<'a>>,
    [by_name, by_context, by_body]: [bool; 3],
) -> Vec<(Traits<'a>, Traits<'a>)> {
    let mut groups: HashMap<_, [Vec<Traits>; 2]> = HashMap::new();
    for (side, list) in [&*olds, &*news].into_iter().enumerate() {
        for &traits in list {
            let key =
                (by_name.then_some(traits.name), by_context.then_some(traits.context), by_body.then_some(traits.body));
            groups.entry(key).or_default()[side].push(traits);
        }
    }
    // Order alone is a fair guide only if none has come or gone, unless they are all alike anyway.
    let is_sure = |[were, are]: &[Vec<Traits>; 2]| by_body || were.len() == are.len();
    let pairs: Vec<_> =
        groups.into_values().filter(is_sure).flat_map(|[were, are]| were.into_iter().zip(are)).collect();
    let (taken_olds, taken_news): (HashSet<_>, HashSet<_>) =
        pairs.iter().map(|(was, is)| (was.index, is.index)).unzip();
    olds.retain(|was| !taken_olds.contains(&was.index));
    news.retain(|is| !taken_news.contains(&is.index));
    pairs
}

/// A version's functions, grouped by the function that holds them.
fn families(version: &Version) -> HashMap<Option<usize>, Vec<Traits<'_>>> {
    let (outline, mut contexts) = (version.outline(), HashMap::new());
    let hash = |tokens: Range<u32>, skips_functions: bool| {
        let (mut hasher, mut token) = (DefaultHasher::new(), tokens.start);
        while token < tokens.end {
            version.program.spelling(token).hash(&mut hasher);
            let function = outline.function_starting_at(token).filter(|_| skips_functions);
            token = function.map_or(token + 1, |function| outline.functions[function].tokens.end);
        }
        hasher.finish()
    };
    let mut families: HashMap<_, Vec<_>> = HashMap::new();
    for (index, function) in outline.functions.iter().enumerate() {
        let context =
            *contexts.entry(function.statement.start).or_insert_with(|| hash(function.statement.clone(), true));
        let traits =
            Traits { index, name: function.name.as_deref(), context, body: hash(function.tokens.clone(), false) };
        families.entry(function.parent).or_default().push(traits);
    }
    families
}

/// Statements may move; of several alike, as many count as old as there were before.
fn new_statements(old: &Version, new: &Version) -> Vec<usize> {
    let mut spare: HashMap<Vec<u8>, usize> = HashMap::new();
    (0..old.program.statement_count()).for_each(|index| *spare.entry(old.program.skeleton(index)).or_default() += 1);
    let mut is_old = |index| {
        spare.get_mut(&new.program.skeleton(index)).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
    };
    (0..new.program.statement_count()).filter(|&index| !is_old(index)).collect()
}
