//! The running game's values, as a patch reads and writes them.

use std::collections::{BTreeMap, HashSet};

use super::graph::{Item, Key};
use super::renames::{Home, Renames};
use crate::board::chunks::{Chunks, Version};
use crate::lua::{Code, Function, Kind, Runtime, Serial, Table, Value, Variable};
use crate::machine::boot::top_level_variable;

pub struct Live<'v> {
    pub lua: &'v Runtime,
    pub chunks: &'v Chunks,
    pub renames: &'v Renames,
    /// All that there were when the patch began.
    pub objects: BTreeMap<Serial, Value<'v>>,
    pub forwarder: Code<'v>,
}

/// Somewhere that holds a value.
#[derive(Clone, Copy)]
pub enum Slot<'v> {
    Entry(Table<'v>, Value<'v>),
    Metatable(Table<'v>),
    Variable(Variable<'v>),
    /// The function of a coroutine, which cannot be exchanged.
    Fixed(Value<'v>),
}

impl<'v> Live<'v> {
    /// There must be no garbage among the objects, or it would pass for the game's.
    pub fn new(lua: &'v Runtime, objects: Vec<Value<'v>>, chunks: &'v Chunks, renames: &'v Renames) -> Self {
        let objects = objects.into_iter().filter_map(|value| Some((value.serial()?, value))).collect();
        let forwarder = Code::of(lua.helper("forwarder")).expect("the prelude made a forwarder");
        Self { lua, chunks, renames, objects, forwarder }
    }

    /// The value of anything but an object.
    pub fn plain_value(&self, item: &Item) -> Option<Value<'v>> {
        Some(match item {
            Item::Nil => Value::NIL,
            Item::Boolean(truth) => (*truth).into(),
            Item::Number(number) => (*number).into(),
            Item::Text(text) => self.lua.text(text),
            Item::Builtin(name) => self.lua.registry_table("builtins").get(self.lua.text(name)),
            Item::Object(_) => return None,
        })
    }

    pub fn is_plain_value(&self, value: Value<'v>, item: &Item) -> bool {
        match item {
            Item::Text(text) => value.as_text() == Some(text),
            _ => self.plain_value(item).is_some_and(|plain| plain.equals(value)),
        }
    }

    /// `holder` is nil for the top level. There is no slot for a key that is an object.
    pub fn slot(&self, holder: Value<'v>, key: &Key) -> Option<Slot<'v>> {
        Some(match key {
            Key::Entry(key) => Slot::Entry(holder.as_table()?, self.plain_value(key)?),
            Key::Metatable => Slot::Metatable(holder.as_table()?),
            Key::Local(name, ordinal) => Slot::Variable(top_level_variable(self.lua, name, *ordinal)),
            Key::Captured(name) => Slot::Variable(self.captured_local(self.closure(holder)?, name)?),
            Key::Body => Slot::Fixed(self.lua.coroutine_body(holder)),
        })
    }

    pub fn set(&self, slot: Slot<'v>, value: Value<'v>) {
        match slot {
            Slot::Entry(table, key) => self.lua.set(table, key, value),
            Slot::Metatable(table) => self.lua.set_metatable(table, value.as_table()),
            Slot::Variable(variable) => self.lua.assign(variable, value),
            Slot::Fixed(_) => {}
        }
    }

    /// The closure that runs when a value is called, behind any forwarders of earlier patches.
    pub fn closure(&self, value: Value<'v>) -> Option<Function<'v>> {
        let mut closure = Function::of(value)?;
        while closure.code() == self.forwarder {
            closure = Function::of(closure.variables().next()?.1.get())?;
        }
        Some(closure)
    }

    /// The version of the cart that some code is from, and the index of its literal there.
    pub fn literal(&self, code: Code) -> Option<(&'v Version, usize)> {
        let chunk = self.chunks.get(code.site().chunk).filter(|chunk| chunk.version.is_cart)?;
        Some((&chunk.version, chunk.function_on(code.site().line)?))
    }

    pub fn identity(&self, value: Value<'v>) -> Option<u64> {
        let (version, function) = self.literal(self.closure(value)?.code())?;
        Some(version.identity(function))
    }

    /// A local of an enclosing function that a closure holds, under this name or the one that it had before the edit.
    pub fn captured_local(&self, closure: Function<'v>, name: &[u8]) -> Option<Variable<'v>> {
        let (version, function) = self.literal(closure.code())?;
        let locals = &version.symbols().functions[function].captured_locals;
        let held = |name: &[u8]| {
            let (_, variable) = closure.variables().find(|&(held, _)| held == name)?;
            locals.iter().any(|local| local == name).then_some(variable)
        };
        held(name).or_else(|| self.renames.former_names(name).find_map(held))
    }

    /// Takes values to their new names. Those in `still_needed` also stay where old code will look for them.
    pub fn rename(&self, still_needed: &HashSet<&[u8]>) {
        let globals = self.lua.registry_table("globals");
        let slot = |home: &Home| match home {
            Home::Global(name) => Slot::Entry(globals, self.lua.text(name)),
            Home::Local(name, ordinal) => Slot::Variable(top_level_variable(self.lua, name, *ordinal)),
        };
        let carry = |from: Slot<'v>, to: Slot<'v>, name: &[u8]| {
            self.set(to, from.get());
            if !still_needed.contains(name) {
                self.set(from, Value::NIL);
            }
        };
        for (from, to) in &self.renames.moves {
            carry(slot(from), slot(to), from.name());
        }
        let is_the_carts = |table: &Table| *table != globals && !self.lua.is_registry_table(*table);
        for (was, is) in &self.renames.fields {
            let (old_key, new_key) = (self.lua.text(was), self.lua.text(is));
            for table in self.tables().filter(|table| !table.get(old_key).is_nil()).filter(is_the_carts) {
                if table.get(new_key).is_nil() {
                    carry(Slot::Entry(table, old_key), Slot::Entry(table, new_key), was);
                }
            }
        }
    }

    pub fn tables(&self) -> impl Iterator<Item = Table<'v>> {
        self.objects.values().filter_map(|value| value.as_table())
    }
}

impl<'v> Slot<'v> {
    pub fn get(self) -> Value<'v> {
        match self {
            Self::Entry(table, key) => table.get(key),
            Self::Metatable(table) => table.metatable().into(),
            Self::Variable(variable) => variable.get(),
            Self::Fixed(value) => value,
        }
    }
}

/// A table's items from 1 up to the first hole.
pub fn items(table: Table<'_>) -> Vec<Value<'_>> {
    (1..=i16::MAX.into()).map(|index| table.item(index)).take_while(|item| !item.is_nil()).collect()
}

/// A value that is no object, as plain data.
pub fn plain_item(value: Value) -> Option<Item> {
    match value.kind() {
        Kind::Nil => Some(Item::Nil),
        Kind::Boolean(truth) => Some(Item::Boolean(truth)),
        Kind::Number(number) => Some(Item::Number(number)),
        Kind::Text(text) => Some(Item::Text(text.into())),
        Kind::Table(_) | Kind::Function | Kind::Coroutine => None,
    }
}
