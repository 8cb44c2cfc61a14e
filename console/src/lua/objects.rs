//! Walking every object of a heap, and looking inside closures and coroutines.

use std::marker::PhantomData;

use super::closure::{Function, Variable};
use super::layout::*;
use super::runtime::Runtime;
use super::stack_trace::{self, Site, frames};
use super::value::{Table, Value};

impl Runtime {
    /// Every table, function and coroutine, garbage included.
    pub fn every_object(&self) -> impl Iterator<Item = Value<'_>> {
        [tag::TABLE, tag::CLOSURE, tag::NATIVE, tag::THREAD].into_iter().flat_map(|tag| {
            // SAFETY: nothing is collected while the runtime is borrowed.
            self.objects::<GCheader>(tag).map(move |object| unsafe { Value::new(TValue::object(object, tag)) })
        })
    }

    /// Whether a table is one of the console's own, which no cart can reach.
    pub fn is_registry_table(&self, table: Table) -> bool {
        // SAFETY: the registry lives as long as the state.
        let registry = unsafe { Value::new((*(*self.roots.main).global).registry) }.as_table();
        registry.is_some_and(|registry| {
            registry.raw == table.raw
                || registry.entries().any(|(_, entry)| entry.as_table().is_some_and(|entry| entry.raw == table.raw))
        })
    }

    /// Whether a value is a coroutine that has never been resumed.
    pub fn is_fresh_coroutine(&self, value: Value) -> bool {
        // SAFETY: the tag says that it is a thread.
        value.slot.tag == tag::THREAD && unsafe { (*value.slot.pointer::<LuaState>()).phase } == Phase::Fresh
    }

    /// The function that a coroutine runs; nil for a dead one, and for any other value.
    pub fn coroutine_body<'v>(&'v self, value: Value<'v>) -> Value<'v> {
        if value.slot.tag != tag::THREAD {
            return Value::NIL;
        }
        let thread = value.slot.pointer::<LuaState>();
        // SAFETY: the body is the second slot of a fresh thread, and then the function of its outermost frame.
        unsafe {
            match (*thread).phase {
                Phase::Fresh => Value::new(*(*thread).stack.add(1)),
                Phase::Dead => Value::NIL,
                Phase::Suspended | Phase::Running => {
                    frames(thread).last().map(|frame| Value::new(*(*frame).function)).into()
                }
            }
        }
    }

    pub fn assign<'v>(&'v self, variable: Variable<'v>, value: Value<'v>) {
        self.assert_holds(variable.0);
        self.assert_owns(value);
        // SAFETY: both are live and ours, and no write barrier is needed between collections.
        unsafe { *(*variable.0).slot = value.slot };
    }

    /// Where the calls of each suspended coroutine stand, innermost first.
    pub fn suspended_sites(&self) -> Vec<Vec<Site>> {
        // SAFETY: nothing is collected while the runtime is borrowed.
        unsafe {
            let threads = self.objects::<LuaState>(tag::THREAD);
            threads
                .filter(|&thread| (*thread).phase == Phase::Suspended)
                .map(|thread| stack_trace::sites(thread))
                .collect()
        }
    }
}

impl<'v> Function<'v> {
    pub fn of(value: Value<'v>) -> Option<Self> {
        (value.slot.tag == tag::CLOSURE).then(|| Self(value.slot.pointer(), PhantomData))
    }

    pub fn value(self) -> Value<'v> {
        // SAFETY: the closure lives for `'v`.
        unsafe { Value::new(TValue::object(self.0, tag::CLOSURE)) }
    }
}
