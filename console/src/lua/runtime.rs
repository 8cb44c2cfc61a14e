//! One Lua state: making objects in it, collecting them, and copying the whole of it.

use std::cell::{Cell, RefCell};
use std::ptr;
use std::rc::Rc;

use mlua::ffi;

use super::call::Native;
use super::heap::{self, Heap, HeapImage, Tally, new_object};
use super::layout::*;
use super::nominal::{self, VALUES_LIMIT};
use super::observer::RestOfSlice;
use super::serial::{ObjectKind, next_serial};
use super::task::{Task, TaskThreads};
use super::value::{Table, Value};
use super::{collector, growth, sweep, table, text};
use crate::hardware::fix::Operator;

/// Garbage may grow to the size of what is alive, or to this, before it is collected.
const LEAST_GARBAGE: usize = 256 << 10;
/// A last resort against a cart that leaves its heap full of holes. Values at their limit take under half of this.
const FOOTPRINT_LIMIT: usize = 48 << 20;
/// Decoded code takes three times its nominal size, and compiling it some more.
const FOOTPRINT_PER_CODE_BYTE: usize = 4;
/// The interpreter pauses to hand this much work on to the CPU's budget.
const MOST_UNREPORTED_WORK: usize = 256 << 10;

pub struct Runtime {
    pub(super) heap: Heap,
    pub(super) roots: Roots,
    /// What the last task to stop returned or yielded.
    pub(super) results: Vec<TValue>,
    /// Where strings are joined.
    pub(super) scratch: RefCell<Vec<u8>>,
    /// Is replaced whenever objects may have been freed.
    pub(super) epoch: Rc<()>,
    /// Whether an error that a `coresume` catches is also sent to the host.
    pub warns_of_caught_errors: bool,
}

/// The little of Lua's state that lies outside its heap.
#[derive(Clone)]
pub(super) struct Roots {
    /// Never runs anything; C wants a thread to allocate through.
    pub main: *mut LuaState,
    pub tasks: [Cell<TaskThreads>; Task::COUNT],
    /// The task that an observer has suspended.
    pub suspended: Option<(Task, Box<RestOfSlice>)>,
    metamethod_names: [*mut TString; Metamethod::ALL.len()],
    operator_names: [*mut TString; Operator::ALL.len()],
    /// The nominal bytes of the console's own values and code.
    pub console_values: usize,
    pub console_code: usize,
    /// The most code that there has been at once.
    pub peak_code: Cell<usize>,
}

/// The metamethods that belong to no arithmetic operator.
#[derive(Clone, Copy)]
pub enum Metamethod {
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
    Mode,
}

impl Metamethod {
    #[rustfmt::skip]
    const ALL: [&str; 13] = [
        "__index", "__newindex", "__len", "__eq", "__lt", "__le", "__concat", "__call", "__tostring", "__pairs",
        "__ipairs", "__metatable", "__mode",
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
        verify_layout();
        let heap = Heap::new();
        let mut runtime = Self {
            roots: Roots::open(&heap),
            heap,
            results: Vec::new(),
            scratch: RefCell::default(),
            epoch: Rc::default(),
            warns_of_caught_errors: false,
        };
        runtime.intern_names();
        runtime
    }

    /// Starts again with an empty state in the same heap, which keeps older images restorable.
    pub fn reset(&mut self) {
        self.heap.clear();
        self.epoch = Rc::default();
        self.results.clear();
        self.roots = Roots::open(&self.heap);
        self.intern_names();
    }

    fn intern_names(&mut self) {
        let kept = self.registry_table("names");
        let intern = |name: &str| {
            let text = self.text(name.as_bytes());
            self.set(kept, text, true.into());
            text.slot.pointer()
        };
        let metamethod_names = Metamethod::ALL.map(intern);
        let operator_names = Operator::ALL.map(|operator| intern(operator.metamethod()));
        self.roots.metamethod_names = metamethod_names;
        self.roots.operator_names = operator_names;
    }

    pub fn image(&self) -> RuntimeImage {
        RuntimeImage { heap: self.heap.copy_out(), roots: self.roots.clone() }
    }

    pub fn restore(&mut self, image: &RuntimeImage) {
        self.heap.copy_in(&image.heap);
        self.epoch = Rc::default();
        self.roots = image.roots.clone();
        self.results.clear();
    }

    /// Has `build` fill an empty state, which takes the place of this one unless that fails.
    pub fn replace_with<T, E>(&mut self, build: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        if cfg!(feature = "memcheck") {
            let mut new = Self { warns_of_caught_errors: self.warns_of_caught_errors, ..Self::new() };
            return build(&mut new).inspect(|_| *self = new);
        }
        let before = self.image();
        self.reset();
        build(self).inspect_err(|_| self.restore(&before))
    }

    #[inline(always)]
    fn read_tally<T>(&self, read: impl FnOnce(&Tally) -> T) -> T {
        // SAFETY: the books live as long as the heap, and no reader allocates.
        read(unsafe { &(*self.heap.books()).tally })
    }

    /// The nominal bytes that `stat(0)` counts, garbage included.
    pub fn memory_used(&self) -> usize {
        let code = self.read_tally(|tally| tally.code).saturating_sub(self.roots.console_code);
        nominal::CONSOLE + self.cart_values() + code
    }

    fn cart_values(&self) -> usize {
        self.read_tally(|tally| tally.values).saturating_sub(self.roots.console_values)
    }

    /// Takes everything allocated so far for the console's own, which counts as a fixed size.
    pub fn count_memory_from_here(&mut self) {
        self.collect();
        self.roots.console_values = self.read_tally(|tally| tally.values);
        self.roots.console_code = self.read_tally(|tally| tally.code);
    }

    #[inline]
    fn is_sprawling(&self) -> bool {
        self.heap.footprint() > FOOTPRINT_LIMIT + FOOTPRINT_PER_CODE_BYTE * self.roots.peak_code.get()
    }

    #[inline]
    pub(super) fn wants_collection(&self) -> bool {
        self.read_tally(|tally| tally.values > tally.collect_at) || self.is_sprawling()
    }

    #[inline]
    pub(super) fn wants_housekeeping(&self) -> bool {
        self.read_tally(|tally| tally.values > tally.collect_at || tally.work > MOST_UNREPORTED_WORK)
    }

    /// Notes work where there is no call to charge it to.
    #[inline]
    pub(super) fn note_work(&self, work: usize) {
        // SAFETY: the books live as long as the heap.
        unsafe { (*self.heap.books()).tally.work += work };
    }

    pub(super) fn take_work(&self) -> usize {
        // SAFETY: as in `note_work`.
        unsafe { std::mem::take(&mut (*self.heap.books()).tally.work) }
    }

    /// Frees all garbage.
    pub fn collect(&mut self) {
        self.epoch = Rc::default();
        self.results.clear();
        // SAFETY: nothing borrows the runtime, and every thread is parked.
        unsafe { collector::collect(self.roots.main, self.roots.metamethod_names[Metamethod::Mode as usize]) };
        let alive = self.cart_values();
        let garbage =
            if cfg!(feature = "memcheck") { alive / 64 } else { alive.clamp(LEAST_GARBAGE, VALUES_LIMIT / 2) };
        // SAFETY: as in `note_work`.
        let tally = unsafe { &mut (*self.heap.books()).tally };
        tally.collect_at = tally.values + garbage;
    }

    /// Only meaningful straight after a collection.
    pub(super) fn is_out_of_memory(&self) -> bool {
        self.cart_values() > VALUES_LIMIT || self.is_sprawling()
    }

    /// Every way of storing a value passes through here, since a lifetime alone does not say whose it is.
    ///
    /// # Panics
    /// If the value is an object of another runtime.
    #[inline(always)]
    pub(super) fn assert_owns(&self, value: Value) {
        if value.slot.is_collectable() {
            self.assert_holds(value.slot.pointer::<GCheader>());
        }
    }

    #[inline(always)]
    pub(super) fn assert_holds<T>(&self, object: *mut T) {
        assert!(self.heap.contains(object.addr()), "the value belongs to another runtime");
    }

    /// A table, out of every cart's reach, that keeps what is put in it alive.
    pub fn registry_table(&self, name: &str) -> Table<'_> {
        // SAFETY: the registry lives as long as the state.
        let registry = unsafe { Value::new((*(*self.roots.main).global).registry) };
        let (registry, name) = (registry.as_table().expect("the registry is a table"), self.text(name.as_bytes()));
        registry.get(name).as_table().unwrap_or_else(|| {
            let table = self.table(0, 0);
            self.set(registry, name, table.into());
            table
        })
    }

    /// One of the functions that the prelude wrote in Lua.
    pub fn helper(&self, name: &str) -> Value<'_> {
        self.registry_table("helpers").get(self.text(name.as_bytes()))
    }

    #[inline]
    pub fn text(&self, bytes: &[u8]) -> Value<'_> {
        // SAFETY: the new string lasts until the next collection.
        unsafe { Value::new(text::create(self.roots.main, bytes)) }
    }

    #[inline]
    pub fn table(&self, array_size: u16, node_count: u16) -> Table<'_> {
        // SAFETY: the new table lasts until the next collection.
        unsafe { Table::new(growth::create(self.roots.main, array_size, node_count)) }
    }

    /// `rawset`. A nil key is ignored.
    #[inline]
    pub fn set<'v>(&'v self, table: Table<'v>, key: Value<'v>, value: Value<'v>) {
        self.assert_holds(table.raw);
        self.assert_owns(key);
        self.assert_owns(value);
        if !key.is_nil() {
            // SAFETY: all three are live, and the key is not nil.
            unsafe {
                table::store(self.roots.main, table.raw, table::find(table.raw, &key.slot), key.slot, value.slot)
            };
        }
    }

    /// The table is not enrolled for finalising, so a `__gc` metamethod never runs.
    pub fn set_metatable<'v>(&'v self, table: Table<'v>, metatable: Option<Table<'v>>) {
        self.assert_holds(table.raw);
        self.assert_owns(metatable.into());
        // SAFETY: both tables are live, and no write barrier is needed between collections.
        unsafe { (*table.raw).metatable = metatable.map_or(ptr::null_mut(), |table| table.raw) };
    }

    /// A function written in Rust, which can read and change `values` as [`Call::own`](super::Call::own).
    #[inline]
    pub fn native<'v, const N: usize>(&'v self, function: Native, values: [Value<'v>; N]) -> Value<'v> {
        const { assert!(N <= u8::MAX as usize) };
        for value in values {
            self.assert_owns(value);
        }
        // SAFETY: the closure is made with room for `N` values, and filled before the collector can see it.
        unsafe {
            let (books, objects) = (self.heap.books(), &raw mut (*(*self.roots.main).global).all_objects);
            let closure = new_object::<CClosure>(books, objects, tag::NATIVE, CClosure::size(N));
            (*books).tally.values += nominal::native(N);
            (*closure).value_count = N as u8;
            (*closure).identity = 0;
            (&raw mut (*closure).function).write(function);
            values_of(closure).cast::<[Value; N]>().write(values);
            *serial_of_native(closure) = next_serial(books, ObjectKind::Native);
            Value::new(TValue::object(closure, tag::NATIVE))
        }
    }

    /// A coroutine that has yet to call `body`.
    pub fn coroutine<'v>(&'v self, body: Value<'v>) -> Value<'v> {
        self.assert_owns(body);
        // SAFETY: the main thread and a new one both have room for one value.
        unsafe {
            let thread = ffi::lua_newthread(self.roots.main.cast()).cast::<LuaState>();
            (*self.roots.main).top = (*self.roots.main).top.sub(1);
            *(*thread).top = body.slot;
            (*thread).top = (*thread).top.add(1);
            (*thread).resumer = ptr::null_mut();
            (*thread).identity = 0;
            (*thread).serial = next_serial(self.heap.books(), ObjectKind::Thread) as usize;
            (*self.heap.books()).tally.values += nominal::THREAD + (*thread).stack_size as usize * nominal::SLOT;
            Value::new(TValue::object(thread, tag::THREAD))
        }
    }

    /// The value's metamethod, or nil. Only tables have metatables.
    #[inline]
    pub fn metamethod<'v>(&'v self, value: Value<'v>, which: Metamethod) -> Value<'v> {
        self.named_metamethod(value, self.roots.metamethod_names[which as usize])
    }

    pub(super) fn operator_metamethod<'v>(&'v self, value: Value<'v>, operator: Operator) -> Value<'v> {
        self.named_metamethod(value, self.roots.operator_names[operator as usize])
    }

    #[inline]
    fn named_metamethod<'v>(&'v self, value: Value<'v>, name: *mut TString) -> Value<'v> {
        let Some(metatable) = value.as_table().and_then(Table::metatable) else { return Value::NIL };
        // SAFETY: the names are kept alive in the registry.
        unsafe { Value::new(table::value_of(table::find_field(metatable.raw, name))) }
    }
}

impl Roots {
    fn open(heap: &Heap) -> Self {
        // SAFETY: the heap is empty and outlives the state, which is dropped with it rather than closed.
        let main = unsafe {
            let main = ffi::lua_newstate(heap::reallocate, heap.books().cast());
            ffi::lua_gc(main, ffi::LUA_GCSTOP, 0);
            let main = main.cast::<LuaState>();
            sweep::discard_c_objects(main, ptr::null_mut());
            (*(*main).global).registry = TValue::object(growth::create(main, 0, 0), tag::TABLE);
            main
        };
        Self {
            main,
            tasks: Default::default(),
            suspended: None,
            metamethod_names: [ptr::null_mut(); _],
            operator_names: [ptr::null_mut(); _],
            console_values: 0,
            console_code: 0,
            peak_code: Cell::new(0),
        }
    }
}
