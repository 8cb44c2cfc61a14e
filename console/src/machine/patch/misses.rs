//! Finds what an edit has not reached because the game, and not start-up, made it.

use std::collections::HashSet;

use super::edit::name_at;
use super::graph::{Graph, Item, Key, NodeId};
use super::live::Slot;
use super::merge::Merge;
use super::report::counted;
use crate::cart::p8scii;
use crate::dialect::{Assignment, Place, Program, Word};
use crate::lua::{Table, Value};
use crate::machine::boot::top_level_variable;

/// Each search goes through every table of the game.
const MOST_SEARCHES: usize = 24;
/// How many of its other fields an object is recognised by.
const MOST_SIBLINGS: usize = 32;
/// Calls whose effects lie outside the values and the memory that are merged.
const LASTING_CALLS: [&str; 8] = ["cartdata", "cstore", "dset", "extcmd", "music", "serial", "sfx", "_set_fps"];

/// A description of objects that old code made.
#[derive(PartialEq, Eq)]
struct Search {
    field: Vec<u8>,
    value: Stale,
    siblings: Vec<Vec<u8>>,
}

#[derive(PartialEq, Eq)]
enum Stale {
    Is(Item),
    /// Anything but what the new code gives, if that is known.
    IsNot(Option<Item>),
    Missing,
    /// Missing, in a copy of this table of the old start-up.
    MissingInCopyOf(NodeId),
}

impl<'v> Merge<'_, 'v> {
    pub fn find_misses(&mut self) {
        let mut searches = self.copies_of_changed_values();
        searches.extend(self.objects_of_edited_constructors());
        let mut reported = HashSet::new();
        for search in searches.iter().take(MOST_SEARCHES) {
            let count = self.count(search);
            if count > 0 && reported.insert(&search.field) {
                self.findings.miss(|| search.describe(count, self.pairing.old));
            }
        }
        self.find_stale_variables();
        self.find_lasting_calls();
    }

    fn copies_of_changed_values(&self) -> Vec<Search> {
        let program = &self.new_version.program;
        let mut searches = Vec::new();
        for difference in self.applied.iter().take(MOST_SEARCHES) {
            let Some(name) = difference.key().name() else { continue };
            let is_field = difference.old_node > Graph::MENU && matches!(difference.key(), Key::Entry(_));
            let names = self.pairing.old.nodes[difference.old_node].entries.iter().filter_map(|(key, _)| key.name());
            let siblings: Vec<_> = names.take(MOST_SIBLINGS).map(|name| name.to_vec()).collect();
            match difference.old {
                Item::Object(_) | Item::Builtin(_) => continue,
                Item::Nil if is_field && siblings.len() > 1 => {
                    searches.push(Search {
                        field: name.to_vec(),
                        value: Stale::MissingInCopyOf(difference.old_node),
                        siblings,
                    });
                    continue;
                }
                Item::Nil => continue,
                old if is_field => {
                    searches.push(Search { field: name.to_vec(), value: Stale::Is(old.clone()), siblings })
                }
                _ => {}
            }
            // As in `{speed=bullet_speed}`.
            for assignment in self.edit.assignments.all.iter().filter(|assignment| assignment.is_field_in_function()) {
                if assignment.value.is_some_and(|value| program.spelling(value) == &**name) {
                    let siblings = self.siblings(assignment);
                    let value = Stale::Is(difference.old.clone());
                    searches.push(Search { field: name_at(program, assignment.name), value, siblings });
                }
            }
        }
        searches
    }

    fn objects_of_edited_constructors(&self) -> Vec<Search> {
        let program = &self.new_version.program;
        let edited = self.edit.assignments.all.iter().filter(|assignment| assignment.is_edited);
        let mut searches = Vec::new();
        for assignment in edited.filter(|assignment| assignment.is_field_in_function()).take(MOST_SEARCHES) {
            let siblings = self.siblings(assignment);
            let value = match self.old_literal(assignment) {
                _ if !self.is_in_constructor(assignment) => continue,
                Some(old) if siblings.is_empty() => Stale::Is(old),
                _ if siblings.is_empty() => continue,
                _ if self.edit.added[assignment.name as usize] => Stale::Missing,
                _ => Stale::IsNot(assignment.value.and_then(|value| literal(program, value))),
            };
            searches.push(Search { field: name_at(program, assignment.name), value, siblings });
        }
        searches
    }

    /// In braces, or on a local of the same function, as in `local e={} e.speed=1`.
    fn is_in_constructor(&self, field: &Assignment) -> bool {
        let program = &self.new_version.program;
        let Place::Field { owner } = field.place else { return true };
        self.edit.assignments.all.iter().any(|local| {
            local.place == Place::NewLocal
                && local.function == field.function
                && owner.is_some_and(|owner| program.spelling(owner) == program.spelling(local.name))
        })
    }

    /// The other fields that the same function gives the same object, and gave it before the edit.
    fn siblings(&self, field: &Assignment) -> Vec<Vec<u8>> {
        let program = &self.new_version.program;
        let owner = |assignment: &Assignment| match assignment.place {
            Place::Field { owner } | Place::Constructor { owner, .. } => owner.map(|owner| program.spelling(owner)),
            Place::Variable | Place::NewLocal => None,
        };
        let is_sibling = |other: &&Assignment| match field.place {
            Place::Constructor { .. } => other.place == field.place,
            _ => other.function == field.function && owner(other).is_some() && owner(other) == owner(field),
        };
        let name = name_at(program, field.name);
        let old_ones = self.edit.assignments.all.iter().filter(|other| !self.edit.added[other.name as usize]);
        let names = old_ones.filter(is_sibling).map(|other| name_at(program, other.name));
        names.filter(|other| *other != name).take(MOST_SIBLINGS).collect()
    }

    /// The constant that an edited assignment used to give.
    fn old_literal(&self, assignment: &Assignment) -> Option<Item> {
        let mut olds = self.edit.old_assignments.all.iter().filter(|old| old.is_edited);
        let old = olds.find(|old| self.edit.successor(old.name) == Some(assignment.name))?;
        literal(&self.old_text.program, old.value?)
    }

    fn count(&self, search: &Search) -> usize {
        let lua = self.live.lua;
        let field = lua.text(&search.field);
        let siblings: Vec<_> = search.siblings.iter().map(|name| lua.text(name)).collect();
        let is_stale = |table: &Table<'v>| {
            let value = table.get(field);
            let has_stale_value = match &search.value {
                Stale::Is(old) => self.live.is_plain_value(value, old),
                Stale::IsNot(new) => {
                    !value.is_nil() && new.as_ref().is_none_or(|new| !self.live.is_plain_value(value, new))
                }
                Stale::Missing => value.is_nil(),
                Stale::MissingInCopyOf(node) => value.is_nil() && self.is_copy(*table, *node, &siblings),
            };
            // A few may have been nil from the start, or been cleared since.
            let missing_count = || siblings.iter().filter(|&&name| table.get(name).is_nil()).count();
            has_stale_value && 4 * missing_count() <= siblings.len() && self.bonds.node((*table).into()).is_none()
        };
        self.live.tables().filter(is_stale).count()
    }

    /// Whether most of these fields are the very same as in the original.
    fn is_copy(&self, table: Table<'v>, original: NodeId, fields: &[Value<'v>]) -> bool {
        let Some(original) = self.bonds.object(original).and_then(Value::as_table) else { return false };
        let same_count = fields.iter().filter(|&&field| table.get(field).equals(original.get(field))).count();
        table.metatable() == original.metatable() && 2 * same_count > fields.len()
    }

    /// Constants that a function such as `start_game` sets, which start-up does not call.
    fn find_stale_variables(&mut self) {
        let (program, symbols) = (&self.new_version.program, self.new_version.symbols());
        let edited = self.edit.assignments.all.iter().filter(|assignment| assignment.is_edited);
        for assignment in edited.take(MOST_SEARCHES) {
            let Some(function) = assignment.function.and_then(|start| symbols.function_starting_at(start)) else {
                continue;
            };
            let function = &symbols.functions[function];
            let Some(old) = self.old_literal(assignment) else { continue };
            let name = name_at(program, assignment.name);
            let (value, path) = match assignment.place {
                Place::Variable => (self.variable(&name, function.top_level_statement), name),
                Place::Field { owner: Some(owner) } => {
                    let owner = name_at(program, owner);
                    let Some(table) = self.variable(&owner, function.top_level_statement).as_table() else { continue };
                    (table.get(self.live.lua.text(&name)), [owner, name].join(&b'.'))
                }
                _ => continue,
            };
            let runs_every_frame = matches!(function.name.as_deref(), Some("_update" | "_update60" | "_draw"));
            let is_same_constant = assignment.value.and_then(|value| literal(program, value)).as_ref() == Some(&old);
            if self.live.is_plain_value(value, &old) && !runs_every_frame && !is_same_constant {
                let (path, old) = (p8scii::encode(&path), self.pairing.old.describe(&old));
                self.findings.miss(|| format!("{path} is still {old} until {} sets it", function.title()));
            }
        }
    }

    fn variable(&self, name: &[u8], statement: usize) -> Value<'v> {
        let lua = self.live.lua;
        match self.code.scope.ordinal(name, statement) {
            Some(ordinal) => top_level_variable(lua, name, ordinal).get(),
            None => Slot::Entry(lua.registry_table("globals"), lua.text(name)).get(),
        }
    }

    fn find_lasting_calls(&mut self) {
        let (program, symbols) = (&self.new_version.program, self.new_version.symbols());
        for call in &self.edit.assignments.edited_calls {
            let function = call.function.and_then(|start| symbols.function_starting_at(start));
            let is_in_startup =
                function.is_none_or(|function| symbols.functions[function].name.as_deref() == Some("_init"));
            let callee = p8scii::encode(program.spelling(call.callee));
            if is_in_startup && LASTING_CALLS.contains(&callee.as_str()) {
                self.findings.miss(|| format!("start-up's call of {callee} is not made again"));
            }
        }
    }
}

impl Search {
    fn describe(&self, count: usize, graph: &Graph) -> String {
        let (objects, field) = (counted(count, "object"), p8scii::encode(&self.field));
        match (&self.value, count) {
            (Stale::Is(old), 1) => format!("{objects} made earlier still has {field} {}", graph.describe(old)),
            (Stale::Is(old), _) => format!("{objects} made earlier still have {field} {}", graph.describe(old)),
            (Stale::IsNot(_), 1) => format!("{objects} made earlier keeps its {field}"),
            (Stale::IsNot(_), _) => format!("{objects} made earlier keep their {field}"),
            (Stale::Missing | Stale::MissingInCopyOf(_), 1) => format!("{objects} made earlier has no {field}"),
            (Stale::Missing | Stale::MissingInCopyOf(_), _) => format!("{objects} made earlier have no {field}"),
        }
    }
}

fn literal(program: &Program, token: u32) -> Option<Item> {
    match program.word(token) {
        Word::Boolean(truth) => Some(Item::Boolean(truth)),
        Word::Number(number) => Some(Item::Number(number)),
        Word::Text(text) => Some(Item::Text(text.into())),
        Word::Name | Word::Other => None,
    }
}
