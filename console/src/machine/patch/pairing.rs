//! Tells which objects of the new start-up are those of the old.
//!
//! Objects that are held in the same place are candidates. An object that is held in several places may have several,
//! as when `current=levels[1]` becomes `current=levels[2]`, so the likeliest pairs are settled first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::alignment::{self, Row};
use super::edit::Edit;
use super::graph::{Graph, Item, Key, NodeId, NodeKind};
use super::matching::Matching;

/// How many levels of nested objects go into a digest.
const DIGEST_DEPTH: usize = 3;

pub struct Pairing<'a> {
    pub old: &'a Graph,
    pub new: &'a Graph,
    matching: &'a Matching,
    successors: Vec<Option<NodeId>>,
    predecessors: Vec<Option<NodeId>>,
    /// For each old list whose items have come, gone or moved: the old position of each new item, from 0.
    pub reshaped: HashMap<NodeId, Vec<Option<usize>>>,
}

/// Ordered from the least likely to the likeliest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// Each is held in this one place, so neither can have another candidate.
    is_only_choice: bool,
    /// The edit has not pointed the place at something else.
    is_place_untouched: bool,
    likeness: u32,
    nodes: Reverse<(NodeId, NodeId)>,
}

struct Search<'a> {
    pairing: Pairing<'a>,
    edit: &'a Edit,
    old_digests: Digests,
    new_digests: Digests,
    candidates: BinaryHeap<Candidate>,
}

/// Hashes of contents, which are equal for objects that look alike in either graph.
struct Digests(Vec<u64>);

impl<'a> Pairing<'a> {
    pub fn between(old: &'a Graph, new: &'a Graph, matching: &'a Matching, edit: &'a Edit) -> Self {
        let pairing = Self {
            old,
            new,
            matching,
            successors: vec![None; old.nodes.len()],
            predecessors: vec![None; new.nodes.len()],
            reshaped: HashMap::new(),
        };
        let mut search = Search {
            pairing,
            edit,
            old_digests: Digests::of(old, |function| matching.successor(function)),
            new_digests: Digests::of(new, Some),
            candidates: BinaryHeap::new(),
        };
        for root in [Graph::TOP_LEVEL, Graph::GLOBALS, Graph::MENU] {
            search.settle(root, root);
        }
        while let Some(Candidate { nodes: Reverse((old, new)), .. }) = search.candidates.pop() {
            search.settle(old, new);
        }
        search.pairing
    }

    pub fn successor(&self, old: NodeId) -> Option<NodeId> {
        self.successors[old]
    }

    pub fn predecessor(&self, new: NodeId) -> Option<NodeId> {
        self.predecessors[new]
    }

    /// Whether an old value and a new one are the same, whatever has changed inside them.
    pub fn is_same(&self, old: &Item, new: &Item) -> bool {
        let (&Item::Object(old), &Item::Object(new)) = (old, new) else { return old == new };
        let captures_nothing =
            matches!(&self.new.nodes[new].kind, NodeKind::Closure { locals, .. } if locals.is_empty());
        self.successors[old] == Some(new) || (captures_nothing && self.are_of_a_kind(old, new))
    }

    /// The new graph's key for one of the old's. An object that is gone has none.
    pub fn new_key(&self, key: &Key) -> Option<Key> {
        match key {
            Key::Entry(Item::Object(node)) => Some(Key::Entry(Item::Object(self.successors[*node]?))),
            _ => Some(key.clone()),
        }
    }

    pub fn old_key(&self, key: &Key) -> Option<Key> {
        match key {
            Key::Entry(Item::Object(node)) => Some(Key::Entry(Item::Object(self.predecessors[*node]?))),
            _ => Some(key.clone()),
        }
    }

    fn are_of_a_kind(&self, old: NodeId, new: NodeId) -> bool {
        let (old, new) = (&self.old.nodes[old], &self.new.nodes[new]);
        match (&old.kind, &new.kind) {
            (NodeKind::Closure { function: was, .. }, NodeKind::Closure { function: is, .. }) => {
                self.matching.successor(*was) == Some(*is)
            }
            (
                NodeKind::FreshCoroutine | NodeKind::StartedCoroutine,
                NodeKind::FreshCoroutine | NodeKind::StartedCoroutine,
            ) => match (old.get(&Key::Body), new.get(&Key::Body)) {
                (Item::Object(was), Item::Object(is)) => self.are_of_a_kind(*was, *is),
                (was, is) => was == is,
            },
            (was, is) => was == is,
        }
    }
}

impl Search<'_> {
    fn settle(&mut self, old: NodeId, new: NodeId) {
        let pairing = &mut self.pairing;
        if pairing.successors[old].is_some() || pairing.predecessors[new].is_some() {
            return;
        }
        pairing.successors[old] = Some(new);
        pairing.predecessors[new] = Some(old);

        let (was, is) = (&pairing.old.nodes[old], &pairing.new.nodes[new]);
        if let (Some(old_items), Some(new_items)) = (was.list(), is.list())
            && old != Graph::MENU
            && let Some(origins) = self.align(&old_items, &new_items)
        {
            for (new_item, origin) in new_items.iter().zip(&origins) {
                if let Some(origin) = origin {
                    self.propose(old_items[*origin], new_item, None);
                }
            }
            self.pairing.reshaped.insert(old, origins);
        }
        let is_reshaped = self.pairing.reshaped.contains_key(&old);
        for (key, item) in &was.entries {
            let is_object = matches!(key, Key::Entry(Item::Object(_)));
            if matches!(item, Item::Object(_)) && !is_object && !(is_reshaped && key.position().is_some()) {
                self.propose(item, is.get(key), key.name().map(|name| &**name));
            }
        }
        self.propose_object_keys(old, new);
    }

    /// Keys that are objects are lined up in the order in which they were made.
    fn propose_object_keys(&mut self, old: NodeId, new: NodeId) {
        let olds = object_keyed(self.pairing.old, old);
        let news = object_keyed(self.pairing.new, new);
        let old_keys: Vec<_> = olds.iter().map(|(key, _)| *key).collect();
        let new_keys: Vec<_> = news.iter().map(|(key, _)| *key).collect();
        let origins = self.align(&old_keys, &new_keys).unwrap_or_else(|| (0..news.len()).map(Some).collect());
        for ((key, value), origin) in news.iter().zip(origins) {
            if let Some(origin) = origin {
                self.propose(olds[origin].0, key, None);
                self.propose(olds[origin].1, value, None);
            }
        }
    }

    fn align(&self, old: &[&Item], new: &[&Item]) -> Option<Vec<Option<usize>>> {
        let old_rows: Vec<_> = old.iter().map(|item| self.old_digests.row(item)).collect();
        let new_rows: Vec<_> = new.iter().map(|item| self.new_digests.row(item)).collect();
        let likeness = |was: usize, is: usize| match (old[was], new[is]) {
            (&Item::Object(was), &Item::Object(is)) if self.pairing.are_of_a_kind(was, is) => {
                1 + self.likeness(was, is)
            }
            (Item::Object(_), _) | (_, Item::Object(_)) => 0,
            _ => 1,
        };
        alignment::align(&old_rows, &new_rows, self.edit.is_structural, likeness)
    }

    fn propose(&mut self, old: &Item, new: &Item, name: Option<&[u8]>) {
        let (&Item::Object(old), &Item::Object(new)) = (old, new) else { return };
        let pairing = &self.pairing;
        if old <= Graph::MENU || new <= Graph::MENU || !pairing.are_of_a_kind(old, new) {
            return;
        }
        if pairing.successors[old].is_some() || pairing.predecessors[new].is_some() {
            return;
        }
        let is_only_choice = pairing.old.nodes[old].reference_count == 1 && pairing.new.nodes[new].reference_count == 1;
        let is_assigned = |name| self.edit.assigns_variable(name) || self.edit.owners_of_field(name).next().is_some();
        self.candidates.push(Candidate {
            is_only_choice,
            is_place_untouched: is_only_choice || !name.is_some_and(is_assigned),
            likeness: if is_only_choice { 0 } else { self.likeness(old, new) },
            nodes: Reverse((old, new)),
        });
    }

    /// From 0 to 1000, by the keys and the values that the two have in common.
    fn likeness(&self, old: NodeId, new: NodeId) -> u32 {
        const COMPARED: usize = 64;
        if self.old_digests.0[old] == self.new_digests.0[new] {
            return 1000;
        }
        let (was, is) = (&self.pairing.old.nodes[old], &self.pairing.new.nodes[new]);
        let mut points = 0;
        for (key, item) in was.entries.iter().take(COMPARED) {
            points += match is.get(key) {
                Item::Nil => 0,
                other if self.old_digests.of_item(item) != self.new_digests.of_item(other) => 1,
                // A name says more of what a row is than a number does.
                Item::Text(_) => 6,
                _ => 4,
            };
        }
        let most = 6 * was.entries.len().max(is.entries.len()).clamp(1, COMPARED);
        (points * 999 / most) as u32
    }
}

/// The entries of a table whose keys are objects, the oldest key first.
fn object_keyed(graph: &Graph, node: NodeId) -> Vec<(&Item, &Item)> {
    let mut entries = Vec::new();
    for (key, value) in &graph.nodes[node].entries {
        if let Key::Entry(key @ Item::Object(object)) = key {
            entries.push((graph.nodes[*object].object, key, value));
        }
    }
    entries.sort();
    entries.into_iter().map(|(_, key, value)| (key, value)).collect()
}

impl Digests {
    /// `new_function` gives a function's index in the new program.
    fn of(graph: &Graph, new_function: impl Fn(usize) -> Option<usize>) -> Self {
        let mut digests = Self(vec![0; graph.nodes.len()]);
        for _ in 0..DIGEST_DEPTH {
            let mut next = Vec::with_capacity(graph.nodes.len());
            for node in &graph.nodes {
                let mut hasher = DefaultHasher::new();
                if let NodeKind::Closure { function, .. } = node.kind {
                    new_function(function).hash(&mut hasher);
                }
                for (key, item) in &node.entries {
                    // What many objects share, such as their class, would make them all differ at once.
                    let is_shared = matches!(item, Item::Object(child) if graph.nodes[*child].is_shared_table());
                    if !matches!(key, Key::Entry(Item::Object(_))) {
                        key.hash(&mut hasher);
                        hasher.write_u64(if is_shared { 0 } else { digests.of_item(item) });
                    }
                }
                next.push(hasher.finish());
            }
            digests = Self(next);
        }
        digests
    }

    fn of_item(&self, item: &Item) -> u64 {
        match item {
            Item::Object(node) => self.0[*node],
            Item::Number(number) => u64::from(number.raw() as u32),
            _ => {
                let mut hasher = DefaultHasher::new();
                item.hash(&mut hasher);
                hasher.finish()
            }
        }
    }

    fn row(&self, item: &Item) -> Row {
        Row { digest: self.of_item(item), is_object: matches!(item, Item::Object(_)) }
    }
}
