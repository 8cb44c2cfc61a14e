//! Gives the running game the values of the new start-up, making those objects that it does not have yet.

use std::collections::HashMap;

use super::bonds::Bonds;
use super::graph::{Item, Key, NodeId, NodeKind};
use super::live::{Live, Slot};
use super::new_code::NewCode;
use super::pairing::Pairing;
use super::retired::Retired;
use super::startup::Originals;
use crate::lua::{Value, Variable};

pub struct Copier<'a, 'v> {
    live: &'a Live<'v>,
    pairing: &'a Pairing<'a>,
    bonds: &'a Bonds<'v>,
    code: &'a NewCode<'v>,
    made: HashMap<NodeId, Value<'v>>,
    retired: Retired,
    /// The game's variable for each captured local of the new graph.
    variables: HashMap<usize, Variable<'v>>,
    /// The game's closures that capture no local, by the index of their new literal.
    plain_closures: HashMap<usize, Value<'v>>,
    /// What is yet to be stored in objects that have been made. A list, since objects nest too deeply for recursion.
    unfilled: Vec<(Destination<'v>, &'a Item)>,
}

enum Destination<'v> {
    Slot(Slot<'v>),
    /// A table's entry whose key is an object.
    KeyedBy(Value<'v>, NodeId),
}

impl<'a, 'v> Copier<'a, 'v> {
    pub fn new(
        live: &'a Live<'v>,
        pairing: &'a Pairing<'a>,
        bonds: &'a Bonds<'v>,
        code: &'a NewCode<'v>,
        mut retired: Retired,
    ) -> Self {
        retired.retain(|object| live.objects.contains_key(object));
        let mut copier = Self {
            live,
            pairing,
            bonds,
            code,
            made: HashMap::new(),
            retired,
            variables: HashMap::new(),
            plain_closures: HashMap::new(),
            unfilled: Vec::new(),
        };
        for &object in live.objects.values() {
            let literal = live.closure(object).and_then(|closure| live.literal(closure.code()));
            if let Some(function) = literal.and_then(|(version, function)| code.successor(version, function)) {
                copier.plain_closures.entry(function).or_insert(object);
            }
        }
        for (node, closure) in pairing.new.nodes.iter().enumerate() {
            if let NodeKind::Closure { locals, .. } = &closure.kind
                && let Some(held) = copier.existing(node).and_then(|object| live.closure(object))
            {
                for (name, local) in locals {
                    if let Some(variable) = live.captured_local(held, name) {
                        copier.variables.insert(*local, variable);
                    }
                }
            }
        }
        copier
    }

    /// The error says why the value cannot be had without a replay.
    pub fn value(&mut self, item: &Item) -> Result<Value<'v>, String> {
        let value = self.shell(item)?;
        self.fill()?;
        Ok(value)
    }

    /// A local that one of the game's closures has come to use, if start-up made that closure.
    pub fn newly_captured(&mut self, closure: Value<'v>, name: &[u8]) -> Result<Option<Variable<'v>>, String> {
        let old = self.bonds.node(closure);
        let made_by_startup = old.filter(|&old| self.bonds.object(old).is_some_and(|object| object.equals(closure)));
        let Some(node) = made_by_startup.and_then(|old| self.pairing.successor(old)) else { return Ok(None) };
        let variable = self.variable(node, name);
        self.fill()?;
        Ok(variable)
    }

    /// The objects that stand for the new start-up's from now on.
    pub fn into_originals(mut self) -> Originals {
        let pairing = self.pairing;
        for old in (0..pairing.old.nodes.len()).filter(|&old| pairing.successor(old).is_none()) {
            if let Some(object) = self.bonds.original(old).and_then(Value::serial) {
                self.retired.add(pairing.old, old, object);
            }
        }
        let original = |node| match self.made.get(&node) {
            Some(made) => Some(*made),
            None => self.bonds.original(pairing.predecessor(node)?),
        };
        let by_node = (0..pairing.new.nodes.len()).map(|node| original(node)?.serial()).collect();
        Originals { by_node, retired: self.retired }
    }

    pub fn has_made(&self, node: NodeId, value: Value<'v>) -> bool {
        self.made.get(&node).is_some_and(|made| made.equals(value))
    }

    fn existing(&self, node: NodeId) -> Option<Value<'v>> {
        self.made.get(&node).copied().or_else(|| self.bonds.object(self.pairing.predecessor(node)?))
    }

    /// The value, though if it is a new object it is still empty.
    fn shell(&mut self, item: &Item) -> Result<Value<'v>, String> {
        let &Item::Object(id) = item else { return Ok(self.live.plain_value(item).into()) };
        if let Some(existing) = self.existing(id) {
            return Ok(existing);
        }
        let (lua, node) = (self.live.lua, &self.pairing.new.nodes[id]);
        let object = match &node.kind {
            NodeKind::Table => self.table(id),
            NodeKind::Closure { function, locals } => match self.plain_closures.get(function) {
                Some(&closure) if locals.is_empty() => closure,
                _ => self.closure(id, *function)?,
            },
            NodeKind::FreshCoroutine => lua.coroutine(self.shell(node.get(&Key::Body))?),
            NodeKind::TopLevel | NodeKind::StartedCoroutine | NodeKind::Iterator => {
                return Err(format!("start-up leaves {} in the middle of its work", self.pairing.new.path_of(id)));
            }
        };
        self.made.insert(id, object);
        Ok(object)
    }

    fn table(&mut self, id: NodeId) -> Value<'v> {
        let node = &self.pairing.new.nodes[id];
        let item_count = node.list().map_or(0, |items| items.len());
        let table = match self.retired.take(self.pairing.new, id) {
            Some(object) => self.live.objects[&object],
            None => self.live.lua.table(item_count as u16, 0).into(),
        };
        for (key, item) in node.entries.iter().rev() {
            if let Key::Entry(Item::Object(key)) = key {
                self.unfilled.push((Destination::KeyedBy(table, *key), item));
            } else if let Some(slot) = self.live.slot(table, key) {
                self.unfilled.push((Destination::Slot(slot), item));
            }
        }
        table
    }

    fn closure(&mut self, id: NodeId, function: usize) -> Result<Value<'v>, String> {
        let code = self.code;
        let variables = code.variables(self.live.lua, function, |name| Ok(self.variable(id, name)))?;
        Ok(self.live.lua.closure(code.literal(function), &variables))
    }

    /// The game's variable for a local that a closure of the new graph captures.
    fn variable(&mut self, closure: NodeId, name: &[u8]) -> Option<Variable<'v>> {
        let node = &self.pairing.new.nodes[closure];
        let NodeKind::Closure { locals, .. } = &node.kind else { return None };
        let (name, local) = locals.iter().find(|(held, _)| **held == *name)?;
        if let Some(&variable) = self.variables.get(local) {
            return Some(variable);
        }
        let variable = self.live.lua.variable(Value::NIL);
        self.variables.insert(*local, variable);
        self.unfilled.push((Destination::Slot(Slot::Variable(variable)), node.get(&Key::Captured(name.clone()))));
        Some(variable)
    }

    fn fill(&mut self) -> Result<(), String> {
        while let Some((destination, item)) = self.unfilled.pop() {
            let value = self.shell(item)?;
            match destination {
                Destination::Slot(slot) => self.live.set(slot, value),
                Destination::KeyedBy(table, key) => {
                    let key = self.shell(&Item::Object(key))?;
                    if let Some(table) = table.as_table() {
                        self.live.lua.set(table, key, value);
                    }
                }
            }
        }
        Ok(())
    }
}
