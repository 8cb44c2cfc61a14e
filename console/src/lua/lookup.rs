//! Finding strings and objects without making or keeping any, so that a debugger leaves no mark in the heap.

use std::rc::Rc;

use super::layout::*;
use super::runtime::Runtime;
use super::serial::{ObjectKind, Serial};
use super::text;
use super::value::{Table, Value};

/// An object that is known by its serial, and so can be found again at another moment of the run.
pub struct Tracked {
    serial: Serial,
    /// What the last search found, and the [`Runtime::epoch`] for which that holds.
    found: Option<(Rc<()>, TValue)>,
}

impl Tracked {
    pub fn new(serial: Serial) -> Self {
        Self { serial, found: None }
    }

    /// Nil if it has yet to be made, or has been collected.
    pub fn get<'v>(&mut self, lua: &'v Runtime) -> Value<'v> {
        if let Some((epoch, slot)) = &self.found
            && Rc::ptr_eq(epoch, &lua.epoch)
        {
            // SAFETY: it is this runtime's, which has freed nothing since.
            return unsafe { Value::new(*slot) };
        }
        if lua.made(self.serial.kind) < self.serial.number {
            return Value::NIL;
        }
        let tag = match self.serial.kind {
            ObjectKind::Table => tag::TABLE,
            ObjectKind::Closure => tag::CLOSURE,
            ObjectKind::Native => tag::NATIVE,
            ObjectKind::Thread => tag::THREAD,
        };
        // SAFETY: nothing is collected while the runtime is borrowed.
        let mut objects = lua.objects::<GCheader>(tag).map(|object| unsafe { Value::new(TValue::object(object, tag)) });
        let object = objects.find(|object| object.serial() == Some(self.serial)).unwrap_or(Value::NIL);
        self.found = Some((Rc::clone(&lua.epoch), object.slot));
        object
    }
}

impl Runtime {
    /// A short string, if the heap holds it.
    pub fn existing_text(&self, bytes: &[u8]) -> Option<Value<'_>> {
        // SAFETY: the string lasts until the next collection.
        unsafe { text::find(self.roots.main, bytes).map(|text| Value::new(TValue::object(text, tag::SHORT_TEXT))) }
    }

    /// `rawget` with a string.
    pub fn field<'v>(&'v self, table: Table<'v>, name: &[u8]) -> Value<'v> {
        if name.len() <= LONGEST_SHORT_TEXT {
            return self.existing_text(name).map_or(Value::NIL, |name| table.get(name));
        }
        table.entries().find(|(key, _)| key.as_text() == Some(name)).map_or(Value::NIL, |(_, value)| value)
    }

    pub fn existing_registry_table(&self, name: &str) -> Option<Table<'_>> {
        // SAFETY: the registry lives as long as the state.
        let registry = unsafe { Value::new((*(*self.roots.main).global).registry) }.as_table()?;
        self.field(registry, name.as_bytes()).as_table()
    }
}
