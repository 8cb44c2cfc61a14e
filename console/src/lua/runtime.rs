//! One Lua state: making objects in it, collecting them, and copying the whole of it.

use std::cell::{Cell, RefCell};
use std::ptr;

use mlua::ffi;

use super::call::Native;
use super::heap::{self, HEAP_LIMIT, Heap, HeapImage};
use super::instruction::{Instruction, Original};
use super::layout::*;
use super::task::{Task, TaskThreads};
use super::value::{Table, Value};
use super::{growth, table};
use crate::hardware::fix::Operator;

/// Garbage may grow to the size of what is alive, or to this, before it is collected.
const LEAST_GARBAGE: usize = 384 << 10;

pub struct Runtime {
    pub(super) heap: Heap,
    pub(super) roots: Roots,
    /// What the last task to stop returned or yielded.
    pub(super) results: Vec<Slot>,
    /// Where strings are joined.
    pub(super) scratch: RefCell<Vec<u8>>,
}

/// The little of Lua's state that lies outside its heap.
#[derive(Clone)]
pub(super) struct Roots {
    /// Never runs anything; C wants a thread to allocate through.
    pub main: *mut Thread,
    pub tasks: [Cell<TaskThreads>; Task::COUNT],
    event_names: [*mut RawText; Event::ALL.len()],
    operator_names: [*mut RawText; Operator::ALL.len()],
    collect_at: usize,
    /// The bytes that the console itself uses.
    baseline: usize,
    /// How many of the cart's instructions there were when code was last loaded.
    pub instruction_count: Cell<usize>,
}

/// The metamethods that belong to no arithmetic operator.
#[derive(Clone, Copy)]
pub enum Event {
    Index,
    NewIndex,
    Length,
    Equal,
    Less,
    LessEqual,
    Concat,
    Call,
    ToString,
    Pairs,
    IPairs,
    Metatable,
}

impl Event {
    #[rustfmt::skip]
    const ALL: [&str; 12] = [
        "__index", "__newindex", "__len", "__eq", "__lt", "__le", "__concat", "__call", "__tostring", "__pairs",
        "__ipairs", "__metatable",
    ];
}

/// A [`Runtime`] as it once was.
pub struct RuntimeImage {
    heap: HeapImage,
    roots: Roots,
}

impl RuntimeImage {
    pub fn size(&self) -> usize {
        self.heap.size()
    }
}

impl Runtime {
    pub fn new() -> Self {
        let heap = Heap::new();
        let mut runtime = Self { roots: Roots::open(&heap), heap, results: Vec::new(), scratch: RefCell::default() };
        runtime.intern_names();
        runtime
    }

    /// Starts again with an empty state in the same heap, which keeps older images restorable.
    pub fn reset(&mut self) {
        self.heap.clear();
        self.results.clear();
        self.roots = Roots::open(&self.heap);
        self.intern_names();
    }

    fn intern_names(&mut self) {
        let shelf = self.shelf("names");
        let intern = |name: &str| {
            let text = self.text(name.as_bytes());
            self.set(shelf, text, true.into());
            text.slot.pointer()
        };
        (self.roots.event_names, self.roots.operator_names) =
            (Event::ALL.map(intern), Operator::ALL.map(|operator| intern(operator.metamethod())));
    }

    pub fn image(&self) -> RuntimeImage {
        RuntimeImage { heap: self.heap.copy_out(), roots: self.roots.clone() }
    }

    pub fn restore(&mut self, image: &RuntimeImage) {
        self.heap.copy_in(&image.heap);
        self.roots = image.roots.clone();
        self.results.clear();
    }

    /// The bytes that count as the cart's, garbage included. Our decoded copy of its code does not.
    pub fn memory_used(&self) -> usize {
        self.used_without(size_of::<Instruction>())
    }

    fn used_without(&self, bytes_per_instruction: usize) -> usize {
        self.heap
            .used()
            .saturating_sub(self.roots.baseline + self.roots.instruction_count.get() * bytes_per_instruction)
    }

    /// Leaves everything allocated so far out of [`memory_used`](Self::memory_used).
    pub fn count_memory_from_here(&mut self) {
        self.collect();
        self.roots.baseline = self.heap.used();
    }

    #[inline]
    pub(super) fn wants_collection(&self) -> bool {
        self.heap.used() > self.roots.collect_at || !self.heap.has_room_for(0)
    }

    /// Frees all garbage. Returns whether what is left is within the limit.
    pub fn collect(&mut self) -> bool {
        self.results.clear();
        // SAFETY: nothing borrows the runtime, every thread is parked, and no object has a finaliser to run.
        unsafe { ffi::lua_gc(self.roots.main.cast(), ffi::LUA_GCCOLLECT, 0) };
        let alive = self.heap.used();
        self.roots.collect_at = alive + alive.clamp(LEAST_GARBAGE, HEAP_LIMIT / 2);
        self.heap.has_room_for(self.used_without(size_of::<Instruction>() + size_of::<Original>() + size_of::<u32>()))
    }

    /// A table, out of every cart's reach, that keeps what is put in it alive.
    pub fn shelf(&self, name: &str) -> Table<'_> {
        // SAFETY: the registry lives as long as the state.
        let registry = unsafe { Value::new((*(*self.roots.main).global).registry) };
        let (registry, name) = (registry.as_table().expect("the registry is a table"), self.text(name.as_bytes()));
        registry.get(name).as_table().unwrap_or_else(|| {
            let shelf = self.table(0, 0);
            self.set(registry, name, shelf.into());
            shelf
        })
    }

    /// One of the functions that the prelude wrote in Lua.
    pub fn helper(&self, name: &str) -> Value<'_> {
        self.shelf("helpers").get(self.text(name.as_bytes()))
    }

    #[inline]
    pub fn text(&self, bytes: &[u8]) -> Value<'_> {
        // SAFETY: Lua copies the bytes, and the new string lasts until the next collection.
        unsafe {
            let text = luaS_newlstr(self.roots.main, bytes.as_ptr(), bytes.len());
            Value::new(Slot::object(text, tag::of_object((*text).tag)))
        }
    }

    #[inline]
    pub fn table(&self, array_size: u16, node_count: u16) -> Table<'_> {
        // SAFETY: the new table lasts until the next collection.
        unsafe { Table::new(growth::create(self.roots.main, array_size, node_count)) }
    }

    /// `rawset`. A nil key is ignored.
    #[inline]
    pub fn set<'v>(&'v self, table: Table<'v>, key: Value<'v>, value: Value<'v>) {
        if !key.is_nil() {
            // SAFETY: all three are live, and the key is not nil.
            unsafe {
                table::store(self.roots.main, table.raw, table::find(table.raw, &key.slot), key.slot, value.slot)
            };
        }
    }

    /// A function written in Rust, which can read and change `values` as [`Call::own`](super::Call::own).
    #[inline]
    pub fn native<'v, const N: usize>(&'v self, function: Native, values: [Value<'v>; N]) -> Value<'v> {
        // SAFETY: the closure is made with room for `N` values, and filled before the collector can see it.
        unsafe {
            let closure = luaF_newCclosure(self.roots.main, N as i32).cast::<NativeClosure>();
            (&raw mut (*closure).function).write(function);
            (&raw mut (*closure).values).cast::<[Value; N]>().write(values);
            Value::new(Slot::object(closure, tag::NATIVE))
        }
    }

    /// A coroutine that has yet to call `body`.
    pub fn coroutine<'v>(&'v self, body: Value<'v>) -> Value<'v> {
        // SAFETY: the main thread and a new one both have room for one value.
        unsafe {
            let thread = ffi::lua_newthread(self.roots.main.cast()).cast::<Thread>();
            (*self.roots.main).top = (*self.roots.main).top.sub(1);
            *(*thread).top = body.slot;
            (*thread).top = (*thread).top.add(1);
            (*thread).resumer = ptr::null_mut();
            Value::new(Slot::object(thread, tag::THREAD))
        }
    }

    /// The value's metamethod, or nil. Only tables have metatables.
    #[inline]
    pub fn metamethod<'v>(&'v self, value: Value<'v>, event: Event) -> Value<'v> {
        self.named_metamethod(value, self.roots.event_names[event as usize])
    }

    pub(super) fn operator_metamethod<'v>(&'v self, value: Value<'v>, operator: Operator) -> Value<'v> {
        self.named_metamethod(value, self.roots.operator_names[operator as usize])
    }

    #[inline]
    fn named_metamethod<'v>(&'v self, value: Value<'v>, name: *mut RawText) -> Value<'v> {
        let Some(metatable) = value.as_table().and_then(Table::metatable) else { return Value::NIL };
        // SAFETY: the names are kept alive on their shelf.
        unsafe { Value::new(table::value_of(table::find_field(metatable.raw, name))) }
    }

    /// A number that tells an object from every other live one, and is the same on every run.
    pub fn identity(&self, object: Value) -> usize {
        self.heap.offset_of(object.slot.bits)
    }
}

impl Roots {
    fn open(heap: &Heap) -> Self {
        // SAFETY: the heap is empty and outlives the state, which is dropped with it rather than closed.
        let main = unsafe {
            let main = ffi::lua_newstate(heap::reallocate, heap.allocator_data());
            ffi::lua_gc(main, ffi::LUA_GCSTOP, 0);
            main.cast()
        };
        Self {
            main,
            tasks: Default::default(),
            event_names: [ptr::null_mut(); _],
            operator_names: [ptr::null_mut(); _],
            collect_at: LEAST_GARBAGE,
            baseline: 0,
            instruction_count: Cell::new(0),
        }
    }
}
