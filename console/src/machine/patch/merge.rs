//! The three-way merge: what differs between the old start-up and the new goes into the objects that the game holds.
//!
//! Where the game has left a value alone, the new one wins. Where the game has changed it, the new one wins only if
//! the edited text assigns it.

use std::collections::HashSet;

use super::bonds::{Bond, BondKind, Bonds};
use super::copy::Copier;
use super::edit::Edit;
use super::graph::{Graph, Item, Key, NodeId, NodeKind, Text};
use super::list;
use super::live::{self, Live, Slot};
use super::new_code::NewCode;
use super::pairing::Pairing;
use super::report::Findings;
use crate::board::chunks::Version;
use crate::lua::Value;
use crate::machine::inspect;

pub struct Merge<'a, 'v> {
    pub live: &'a Live<'v>,
    pub pairing: &'a Pairing<'a>,
    pub bonds: &'a Bonds<'v>,
    pub edit: &'a Edit,
    pub code: &'a NewCode<'v>,
    /// The one whose tokens the edit starts from. It may differ from the running one in comments and layout.
    pub old_text: &'a Version,
    pub old_version: &'a Version,
    pub new_version: &'a Version,
    pub copier: Copier<'a, 'v>,
    pub findings: &'a mut Findings,
    /// The differences with named keys that have reached the game.
    pub applied: Vec<Difference<'a>>,
    /// The names under which the new start-up holds objects.
    pub object_names: HashSet<&'a [u8]>,
}

/// A place that the two start-ups fill differently.
#[derive(Clone)]
pub struct Difference<'a> {
    pub old_node: NodeId,
    pub new_node: NodeId,
    pub old_key: Option<Key>,
    pub new_key: Option<Key>,
    pub old: &'a Item,
    pub new: &'a Item,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    NoNeed,
    /// The game has changed the value, and keeps it.
    Kept,
    Written,
}

impl<'a, 'v> Merge<'a, 'v> {
    /// The error says why a replay is needed.
    pub fn run(&mut self) -> Result<(), String> {
        for old in 0..self.pairing.old.nodes.len() {
            let Some(new) = self.pairing.successor(old) else { continue };
            let differences = self.differences(old, new);
            let origins = self.pairing.reshaped.get(&old);
            if differences.is_empty() && origins.is_none() {
                continue;
            }
            if self.bonds.of(old).is_empty() {
                let graph = self.pairing.new;
                self.findings.miss(|| format!("{} has changed, but the game no longer holds it", graph.path_of(new)));
                continue;
            }
            self.apply_all(old, differences)?;
            if let Some(origins) = origins {
                self.reshape(old, new, origins)?;
            }
        }
        Ok(())
    }

    /// Leaves out the items of a list that has been reshaped.
    fn differences(&self, old_node: NodeId, new_node: NodeId) -> Vec<Difference<'a>> {
        let pairing = self.pairing;
        let (was, is) = (&pairing.old.nodes[old_node], &pairing.new.nodes[new_node]);
        let is_reshaped = pairing.reshaped.contains_key(&old_node);
        // A closure gains and loses locals with its code, and they may be nil.
        let captures = |node: &NodeKind, name: &Text| match node {
            NodeKind::Closure { locals, .. } => locals.iter().any(|(local, _)| local == name),
            _ => false,
        };
        let mut differences = Vec::new();
        for (key, old) in &was.entries {
            let new_key = pairing.new_key(key);
            let new = new_key.as_ref().map_or(&Item::Nil, |key| is.get(key));
            let is_dropped = matches!(key, Key::Captured(name) if !captures(&is.kind, name));
            if !pairing.is_same(old, new) && !is_dropped {
                differences.push(Difference { old_node, new_node, old_key: Some(key.clone()), new_key, old, new });
            }
        }
        for (key, new) in &is.entries {
            let old_key = pairing.old_key(key);
            let is_gained = matches!(key, Key::Captured(name) if !captures(&was.kind, name));
            if old_key.as_ref().is_none_or(|key| *was.get(key) == Item::Nil) && !is_gained {
                let new_key = Some(key.clone());
                differences.push(Difference { old_node, new_node, old_key, new_key, old: &Item::Nil, new });
            }
        }
        differences.retain(|difference| {
            let key = difference.key();
            *key != Key::Body && !(is_reshaped && key.position().is_some())
        });
        differences
    }

    fn apply_all(&mut self, old: NodeId, differences: Vec<Difference<'a>>) -> Result<(), String> {
        let mut outcomes = vec![(Outcome::NoNeed, Value::NIL); differences.len()];
        for &bond in self.bonds.of(old) {
            let has_other_items = bond.kind != BondKind::Original && !self.has_same_items(old, bond.object);
            for (difference, best) in differences.iter().zip(&mut outcomes) {
                let Some(slot) = self.slot(bond, difference)? else { continue };
                let found = slot.get();
                let is_foreign = has_other_items && difference.key().position().is_some();
                let outcome = if is_foreign { Outcome::Kept } else { self.apply(difference, bond, slot)? };
                if outcome > best.0 {
                    *best = (outcome, found);
                }
            }
        }
        for (difference, (outcome, found)) in differences.into_iter().zip(outcomes) {
            self.record(difference, outcome, found);
        }
        Ok(())
    }

    /// A list that the game has made anew may hold another level, in which a cell is the same only by chance.
    fn has_same_items(&self, old: NodeId, object: Value<'v>) -> bool {
        let Some(table) = object.as_table() else { return true };
        self.pairing.old.nodes[old].entries.iter().all(|(key, item)| match (key.position(), item) {
            (None, _) | (_, Item::Object(_)) => true,
            (Some(position), _) => self.live.is_plain_value(table.item(position as i32), item),
        })
    }

    fn slot(&mut self, bond: Bond<'v>, difference: &Difference) -> Result<Option<Slot<'v>>, String> {
        let key = match (&difference.old_key, difference.key()) {
            (Some(Key::Entry(Item::Object(key))), _) => self.bonds.object(*key),
            (None, Key::Entry(key)) => Some(self.copier.value(key)?),
            (_, key) => return Ok(self.live.slot(bond.object, key)),
        };
        Ok(bond.object.as_table().zip(key).map(|(table, key)| Slot::Entry(table, key)))
    }

    fn apply(&mut self, difference: &Difference, bond: Bond<'v>, slot: Slot<'v>) -> Result<Outcome, String> {
        let found = slot.get();
        if self.is_new_value(found, difference.new) {
            return Ok(Outcome::NoNeed);
        }
        let is_untouched = self.is_old_value(found, difference.old);
        let name = difference.key().name();
        let wins = match (difference.old, difference.new) {
            (_, Item::Nil) if name.is_some_and(|name| self.is_assigned_later(name)) => false,
            (_, Item::Nil) => is_untouched || name.is_some_and(|name| self.is_forgotten(difference, name)),
            _ if is_untouched => true,
            (Item::Nil, Item::Object(_)) if found.as_table().is_some() => false,
            _ => bond.kind != BondKind::Lookalike && self.is_assigned(difference.new_node, difference.key()),
        };
        if !wins {
            return Ok(Outcome::Kept);
        }
        self.live.set(slot, self.copier.value(difference.new)?);
        Ok(Outcome::Written)
    }

    fn reshape(&mut self, old: NodeId, new: NodeId, origins: &[Option<usize>]) -> Result<(), String> {
        let old_items = self.pairing.old.nodes[old].list().unwrap_or_default();
        let new_items = self.pairing.new.nodes[new].list().unwrap_or_default();
        for &bond in self.bonds.of(old) {
            let Some(table) = bond.object.as_table() else { continue };
            let held = live::items(table);
            let places = list::find(&old_items, &held, |value| match self.bonds.node(value) {
                Some(node) => Some(Item::Object(node)),
                None => live::plain_item(value),
            });
            // Items that have been exchanged for others go first, while each is still where it was found.
            for (position, origin) in origins.iter().enumerate() {
                if let Some(origin) = *origin
                    && let Some(place) = places[origin]
                    && !self.pairing.is_same(old_items[origin], new_items[position])
                {
                    let key = Some(Key::at(position + 1));
                    let (was, is) = (old_items[origin], new_items[position]);
                    let difference =
                        Difference { old_node: old, new_node: new, old_key: None, new_key: key, old: was, new: is };
                    let slot = Slot::Entry(table, (place as i32 + 1).into());
                    let found = slot.get();
                    let outcome = self.apply(&difference, bond, slot)?;
                    self.record(difference, outcome, found);
                }
            }
            let mut items = Vec::new();
            for source in list::rearrange(held.len(), &places, origins) {
                items.push(match source {
                    list::Pick::Held(place) => table.item(place as i32 + 1),
                    list::Pick::New(position) => self.copier.value(new_items[position])?,
                });
            }
            for index in 0..held.len().max(items.len()).min(i16::MAX as usize) {
                self.live.lua.set(table, (index as i32 + 1).into(), items.get(index).copied().into());
            }
        }
        if let Some(summary) = list::describe(old_items.len(), origins) {
            let graph = self.pairing.new;
            self.findings.direct_change(|| format!("{} {summary}", graph.path_of(new)));
        }
        Ok(())
    }

    fn record(&mut self, difference: Difference<'a>, outcome: Outcome, found: Value<'v>) {
        let Pairing { old: old_graph, new: new_graph, .. } = *self.pairing;
        let path = || match &difference.new_key {
            Some(key) => new_graph.path(difference.new_node, key),
            None => old_graph.path(difference.old_node, difference.key()),
        };
        let describe = || match (difference.old, difference.new) {
            (Item::Nil, _) => format!("{} added", path()),
            (_, Item::Nil) => format!("{} removed", path()),
            (_, Item::Object(new)) if new_graph.path_of(*new) != path() => {
                format!("{} -> {}", path(), new_graph.path_of(*new))
            }
            (_, Item::Object(_)) => format!("{} replaced", path()),
            (_, new) => format!("{} {} -> {}", path(), inspect::brief(found), new_graph.describe(new)),
        };
        match outcome {
            Outcome::NoNeed => return,
            Outcome::Kept => {
                let wanted = || new_graph.describe(difference.new);
                let found = inspect::brief(found);
                self.findings
                    .miss(|| format!("{} stays {found}, as the game has set it; a restart gives {}", path(), wanted()));
                return;
            }
            Outcome::Written if self.is_assigned(difference.new_node, difference.key()) => {
                self.findings.direct_change(describe);
            }
            Outcome::Written => self.findings.derived_change(describe),
        }
        if difference.key().name().is_some() {
            self.applied.push(difference);
        }
    }

    fn is_old_value(&self, value: Value<'v>, item: &Item) -> bool {
        let &Item::Object(node) = item else { return self.live.is_plain_value(value, item) };
        self.bonds.node(value) == Some(node)
            || self.is_plain_closure(value, &self.pairing.old.nodes[node].kind, self.old_version)
    }

    fn is_new_value(&self, value: Value<'v>, item: &Item) -> bool {
        let &Item::Object(node) = item else { return self.live.is_plain_value(value, item) };
        let successor = self.bonds.node(value).and_then(|old| self.pairing.successor(old));
        successor == Some(node)
            || self.copier.has_made(node, value)
            || self.is_plain_closure(value, &self.pairing.new.nodes[node].kind, self.new_version)
    }

    fn is_plain_closure(&self, value: Value<'v>, kind: &NodeKind, version: &Version) -> bool {
        matches!(kind, NodeKind::Closure { function, locals }
            if locals.is_empty() && self.live.identity(value) == Some(version.identity(*function)))
    }

    /// Whether the edited text assigns a place of the new graph. An item counts as its list does.
    fn is_assigned(&self, node: NodeId, key: &Key) -> bool {
        const DEEPEST_LIST: usize = 8;
        let graph = self.pairing.new;
        let mut places = std::iter::successors(Some((node, key)), |&(node, _)| {
            graph.nodes[node].parent.as_ref().map(|(parent, key)| (*parent, key))
        })
        .take(DEEPEST_LIST);
        let Some((node, key, name)) = places.find_map(|(node, key)| Some((node, key, key.name()?))) else {
            return false;
        };
        if node == Graph::GLOBALS || !matches!(key, Key::Entry(_)) {
            return self.edit.assigns_variable(name);
        }
        let list_name = places.find_map(|(_, key)| key.name());
        let goes_by = |owner: &[u8]| graph.nodes[node].names.iter().chain(list_name).any(|name| **name == *owner);
        // An owner that start-up leaves nowhere is a parameter or a local, and may have been any table.
        self.edit
            .owners_of_field(name)
            .any(|owner| owner.is_none_or(|owner| goes_by(owner) || !self.object_names.contains(owner)))
    }

    /// Whether the edit has moved an assignment out of start-up into a function that the game may already have called.
    fn is_assigned_later(&self, name: &[u8]) -> bool {
        let program = &self.new_version.program;
        self.edit.assignments.all.iter().any(|assignment| {
            self.edit.added[assignment.name as usize]
                && assignment.function.is_some()
                && assignment.value.is_none_or(|value| program.spelling(value) != b"nil")
                && program.spelling(assignment.name) == name
        })
    }

    /// Whether the edit has taken the last use of a name out of the code.
    fn is_forgotten(&self, difference: &Difference, name: &[u8]) -> bool {
        !self.edit.renames.is_still_mentioned(name) && self.is_assigned(difference.new_node, difference.key())
    }
}

impl Difference<'_> {
    pub fn key(&self) -> &Key {
        self.new_key.as_ref().or(self.old_key.as_ref()).expect("a place is in one graph or the other")
    }
}
