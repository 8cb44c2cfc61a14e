//! Methods that an edit has added to a constructor or taken from it, for the objects that it has made in play.
//!
//! Such an object is known for certain by the other methods that it got from the same constructor.

use super::edit::name_at;
use super::merge::Merge;
use super::report::counted;
use crate::cart::p8scii;
use crate::dialect::{Assignment, Place};
use crate::lua::{Function, Table, Value};

/// Each goes through every table of the game.
const MOST_METHODS: usize = 64;

/// The name of a field, and the identity of the function literal that it was given.
type Method<'v> = (Value<'v>, u64);

impl<'v> Merge<'_, 'v> {
    pub fn add_methods(&mut self) {
        let added = self.edit.assignments.all.iter().filter(|assignment| self.edit.added[assignment.name as usize]);
        let added = added.filter_map(|assignment| Some((assignment, self.new_method(assignment)?)));
        for (assignment, function) in added.take(MOST_METHODS).collect::<Vec<_>>() {
            let name = name_at(&self.new_version.program, assignment.name);
            let key = self.live.lua.text(&name);
            let siblings = self.sibling_methods(assignment);
            let mut count = 0;
            for table in self.live.tables().filter(|table| table.get(key).is_nil()) {
                let held = self.held_methods(table, &siblings);
                if !held.is_empty()
                    && let Some(closure) = self.closure_for(table, &held, assignment, function)
                {
                    self.live.lua.set(table, key, closure);
                    count += 1;
                }
            }
            self.tell(&name, "added to", count);
        }
    }

    pub fn remove_methods(&mut self) {
        let removed = self
            .edit
            .old_assignments
            .all
            .iter()
            .filter(|assignment| self.edit.removed[assignment.name as usize] && assignment.is_field_in_function());
        let deleted = removed.filter_map(|assignment| {
            let function = self.old_text.symbols().function_starting_at(assignment.value?)?;
            self.code.successor(self.old_version, function).is_none().then_some((assignment, function))
        });
        for (assignment, function) in deleted.take(MOST_METHODS).collect::<Vec<_>>() {
            let name = name_at(&self.old_text.program, assignment.name);
            let method = (self.live.lua.text(&name), self.old_version.identity(function));
            let mut count = 0;
            for table in self.live.tables().filter(|&table| !self.held_methods(table, &[method]).is_empty()) {
                self.live.lua.set(table, method.0, Value::NIL);
                count += 1;
            }
            self.tell(&name, "removed from", count);
        }
    }

    fn tell(&mut self, name: &[u8], change: &str, count: usize) {
        if count > 0 {
            let (name, objects) = (p8scii::encode(name), counted(count, "object"));
            self.findings.direct_change(|| format!("{name} {change} {objects} made earlier"));
        }
    }

    /// The function literal that a function gives to a field.
    fn new_method(&self, assignment: &Assignment) -> Option<usize> {
        let value = assignment.value.filter(|_| assignment.is_field_in_function())?;
        self.new_version.symbols().function_starting_at(value)
    }

    /// Those that an object gets whenever it gets this one.
    fn sibling_methods(&self, method: &Assignment) -> Vec<Method<'v>> {
        let program = &self.new_version.program;
        let is_sibling = |other: &&Assignment| match (method.place, other.place) {
            (Place::Field { owner: Some(one) }, Place::Field { owner: Some(another) }) => {
                other.block == method.block && program.spelling(one) == program.spelling(another)
            }
            (Place::Constructor { .. }, _) => other.place == method.place,
            _ => false,
        };
        let mut siblings = Vec::new();
        for sibling in self.edit.assignments.all.iter().filter(is_sibling) {
            if let Some(function) = self.new_method(sibling) {
                siblings
                    .push((self.live.lua.text(&name_at(program, sibling.name)), self.new_version.identity(function)));
            }
        }
        siblings
    }

    fn held_methods(&self, table: Table<'v>, methods: &[Method<'v>]) -> Vec<Function<'v>> {
        let held = methods.iter().filter(|&&(key, identity)| self.live.identity(table.get(key)) == Some(identity));
        held.filter_map(|&(key, _)| self.live.closure(table.get(key))).collect()
    }

    /// `None` if it needs a local of the constructor that no other method has kept.
    fn closure_for(
        &self,
        table: Table<'v>,
        held: &[Function<'v>],
        method: &Assignment,
        function: usize,
    ) -> Option<Value<'v>> {
        let lua = self.live.lua;
        let is_the_object = |name: &[u8]| matches!(method.place, Place::Field { owner: Some(owner) } if self.new_version.program.spelling(owner) == name);
        let local = |name: &[u8]| {
            let shared = held.iter().find_map(|&sibling| self.live.captured_local(sibling, name));
            Ok(shared.or_else(|| is_the_object(name).then(|| lua.variable(table.into()))))
        };
        let variables = self.code.variables(lua, function, local).ok()?;
        Some(lua.closure(self.code.literal(function), &variables))
    }
}
