//! The collector: mark and sweep, all at once.
//!
//! It stands in for Lua's, which takes quadratic time over a chain of weak keys, and whose counts are in the host's
//! sizes. Lua's own colours are left white for ever, so its write barriers never fire.

use std::collections::HashMap;
use std::{ptr, slice};

use super::growth::own_nodes;
use super::layout::*;
use super::sweep::sweep;
use super::value::bytes_of;
use super::{heap, nominal, stack_trace, table, text};

/// How much of a `__mode` is read.
const LONGEST_MODE: usize = 32;
/// Keeping track of a value that waits for its weak key.
const WORK_PER_WAITING_VALUE: usize = 128;

/// Frees what cannot be reached from the registry, and leaves the sizes of the rest in the tally.
///
/// # Safety
/// `main` is the main thread and `mode` the string `__mode`. Every thread is parked, and no pointer to an object is
/// kept that the registry does not lead to.
pub unsafe fn collect(main: *mut LuaState, mode: *mut TString) {
    let mut marker = Marker { mode, ..Marker::default() };
    // SAFETY: marking reaches only live objects, and what it has not reached is cleared from them before it is freed.
    unsafe {
        marker.mark_value(&(*(*main).global).registry);
        marker.propagate();
        for &(table, weakness) in &marker.to_clear {
            clear_table(table, weakness);
        }
        for prototype in std::mem::take(&mut marker.with_last_closure) {
            marker.settle_last_closure(prototype);
        }
        sweep(main);
        let books = heap::books(main);
        (*books).tally.values = marker.values;
        (*books).tally.code = marker.code;
        (*books).tally.work += marker.work;
        (*books).pool.merge_gaps();
    }
}

#[derive(Default)]
struct Marker {
    mode: *mut TString,
    /// Marked, but not yet looked into.
    gray: Vec<*mut GCheader>,
    /// The values under each weak key that has not been reached yet.
    waiting: HashMap<*mut GCheader, Vec<*mut GCheader>>,
    /// Tables that may point to unmarked objects.
    to_clear: Vec<(*mut RawTable, Weakness)>,
    with_last_closure: Vec<*mut Proto>,
    values: usize,
    code: usize,
    work: usize,
}

#[derive(Clone, Copy, Default)]
struct Weakness {
    keys: bool,
    values: bool,
}

/// Each method needs live objects of the kinds that it names.
impl Marker {
    #[inline(always)]
    unsafe fn mark_value(&mut self, value: &TValue) {
        if value.is_collectable() {
            // SAFETY: the tag says that it is an object.
            unsafe { self.mark(value.pointer::<GCheader>()) };
        }
    }

    #[inline(always)]
    unsafe fn mark<T>(&mut self, object: *mut T) {
        let object = object.cast::<GCheader>();
        // SAFETY: every object starts with the header.
        unsafe {
            if object.is_null() || is_marked(object) {
                return;
            }
            (*object).marked |= color::REACHED;
            match tag::of_object((*object).tag) {
                tag::SHORT_TEXT | tag::LONG_TEXT => self.values += nominal::text((*object.cast::<TString>()).length),
                _ => self.gray.push(object),
            }
        }
    }

    unsafe fn propagate(&mut self) {
        while let Some(object) = self.gray.pop() {
            // SAFETY: the tag says what the object is.
            unsafe {
                if (*object).marked & color::AWAITED != 0 {
                    for value in self.waiting.remove(&object).unwrap_or_default() {
                        self.mark(value);
                    }
                }
                match tag::of_object((*object).tag) {
                    tag::TABLE => self.visit_table(object.cast()),
                    tag::CLOSURE => self.visit_closure(object.cast()),
                    tag::NATIVE => self.visit_native(object.cast()),
                    tag::THREAD => self.visit_thread(object.cast()),
                    tag::PROTOTYPE => self.visit_prototype(object.cast()),
                    _ => {
                        self.values += nominal::VARIABLE;
                        self.mark_value(&*(*object.cast::<UpVal>()).slot);
                    }
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn visit_table(&mut self, table: *mut RawTable) {
        // SAFETY: the slices are the table's own, and the key of an entry that has a value is live.
        unsafe {
            let (items, nodes) = (&*items_of(table), own_nodes(table));
            self.values += nominal::TABLE + items.len() * nominal::SLOT + nodes.len() * nominal::NODE;
            self.mark((*table).metatable);
            let weakness = self.weakness_of(table);
            if weakness.keys || weakness.values {
                return self.visit_weak_table(table, weakness);
            }
            for item in items {
                self.mark_value(item);
            }
            let mut has_cleared_keys = false;
            for node in nodes {
                if node.value.is_nil() {
                    has_cleared_keys |= node.key.is_collectable();
                } else {
                    self.mark_value(&node.key);
                    self.mark_value(&node.value);
                }
            }
            if has_cleared_keys {
                self.to_clear.push((table, weakness));
            }
        }
    }

    #[inline(always)]
    unsafe fn weakness_of(&self, table: *mut RawTable) -> Weakness {
        // SAFETY: the metatable is live, and so is what it holds.
        unsafe {
            if (*table).metatable.is_null() {
                return Weakness::default();
            }
            let mode = table::value_of(table::find_field((*table).metatable, self.mode));
            if !mode.is_text() {
                return Weakness::default();
            }
            let letters = bytes_of(mode.pointer());
            let letters = &letters[..letters.len().min(LONGEST_MODE)];
            Weakness { keys: letters.contains(&b'k'), values: letters.contains(&b'v') }
        }
    }

    /// Strings are values, and so are never weak.
    #[inline(never)]
    unsafe fn visit_weak_table(&mut self, table: *mut RawTable, weakness: Weakness) {
        self.to_clear.push((table, weakness));
        let keeps = |value: &TValue| !weakness.values || value.is_text();
        // SAFETY: as in `visit_table`.
        unsafe {
            for item in (*items_of(table)).iter().filter(|item| keeps(item)) {
                self.mark_value(item);
            }
            for node in own_nodes(table).iter().filter(|node| !node.value.is_nil()) {
                if !weakness.keys || node.key.is_text() {
                    self.mark_value(&node.key);
                }
                if !keeps(&node.value) || !is_unmarked(&node.value) {
                    continue;
                }
                if is_unmarked(&node.key) {
                    (*node.key.pointer::<GCheader>()).marked |= color::AWAITED;
                    self.work += WORK_PER_WAITING_VALUE;
                    self.waiting.entry(node.key.pointer()).or_default().push(node.value.pointer());
                } else {
                    self.mark_value(&node.value);
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn visit_closure(&mut self, closure: *mut LClosure) {
        // SAFETY: the variables follow the closure; a spare one is null.
        unsafe {
            self.values += nominal::closure((*closure).variable_count.into());
            self.mark((*closure).prototype);
            for &variable in slice::from_raw_parts(variables_of(closure), (*closure).variable_count.into()) {
                self.mark(variable);
            }
        }
    }

    unsafe fn visit_native(&mut self, native: *mut CClosure) {
        // SAFETY: the values follow the closure.
        unsafe {
            self.values += nominal::native((*native).value_count.into());
            for value in slice::from_raw_parts(values_of(native), (*native).value_count.into()) {
                self.mark_value(value);
            }
        }
    }

    /// Also gives back the stack and frames that the thread no longer uses, and clears the slots above its top.
    #[inline(never)]
    unsafe fn visit_thread(&mut self, thread: *mut LuaState) {
        // SAFETY: a parked thread's top lies within its stack, above everything in use.
        unsafe {
            luaE_freeCI(thread);
            luaD_shrinkstack(thread);
            let stack = slice::from_raw_parts_mut((*thread).stack, (*thread).stack_size as usize);
            self.values += nominal::THREAD + stack.len() * nominal::SLOT;
            let (in_use, spare) = stack.split_at_mut((*thread).top.offset_from_unsigned((*thread).stack));
            spare.fill(TValue::NIL);
            for value in in_use {
                self.mark_value(value);
            }
            self.values += stack_trace::frames(thread).count() * nominal::FRAME;
            let mut variable = (*thread).open_variables;
            while !variable.is_null() {
                self.mark(variable);
                variable = (*variable).next.cast();
            }
        }
    }

    #[inline(never)]
    unsafe fn visit_prototype(&mut self, prototype: *mut Proto) {
        // SAFETY: each count is that of its array.
        unsafe {
            self.code += nominal::prototype(&*prototype);
            if !(*prototype).last_closure.is_null() {
                self.with_last_closure.push(prototype);
            }
            self.mark((*prototype).source);
            for index in 0..(*prototype).constant_count as usize {
                self.mark_value(&*(*prototype).constants.add(index));
            }
            for index in 0..(*prototype).capture_count as usize {
                self.mark((*(*prototype).captures.add(index)).name);
            }
            for index in 0..(*prototype).local_count as usize {
                self.mark((*(*prototype).locals.add(index)).name);
            }
            for index in 0..(*prototype).child_count as usize {
                self.mark(*(*prototype).children.add(index));
            }
        }
    }

    /// A literal's last closure is kept for as long as it could serve again, so that a collection does not show in
    /// which closures are the same.
    unsafe fn settle_last_closure(&mut self, prototype: *mut Proto) {
        // SAFETY: nothing has been freed yet. A closure that is kept points only to marked objects.
        unsafe {
            let closure = (*prototype).last_closure;
            if is_marked(closure.cast()) {
                return;
            }
            let variables = slice::from_raw_parts(variables_of(closure), (*closure).variable_count.into());
            let could_serve = (*closure).prototype == prototype
                && variables.iter().all(|variable| variable.is_null() || is_marked(variable.cast()));
            if could_serve {
                (*closure.cast::<GCheader>()).marked |= color::REACHED;
                self.values += nominal::closure(variables.len());
            } else {
                (*prototype).last_closure = ptr::null_mut();
            }
        }
    }
}

#[inline(always)]
unsafe fn is_marked(object: *mut GCheader) -> bool {
    // SAFETY: the object has not been freed.
    unsafe { (*object).marked & color::REACHED != 0 }
}

#[inline(always)]
unsafe fn is_unmarked(value: &TValue) -> bool {
    // SAFETY: the tag says that it is an object, and none has been freed.
    value.is_collectable() && unsafe { !is_marked(value.pointer()) }
}

#[inline(always)]
unsafe fn items_of(table: *mut RawTable) -> *mut [TValue] {
    // SAFETY: the table is live. An empty array is null, which no slice may be.
    unsafe {
        let start = if (*table).array_size == 0 { ptr::dangling_mut() } else { (*table).array };
        ptr::slice_from_raw_parts_mut(start, (*table).array_size as usize)
    }
}

/// Removes the weak entries whose objects are about to be freed, and forgets such keys.
unsafe fn clear_table(table: *mut RawTable, weakness: Weakness) {
    // SAFETY: the items and nodes are the table's own, and nothing has been freed yet.
    unsafe {
        if weakness.values {
            for item in (*items_of(table)).iter_mut().filter(|item| is_unmarked(item)) {
                *item = TValue::NIL;
            }
        }
        for index in 0..own_nodes(table).len() {
            let node = &mut *(*table).nodes.add(index);
            if is_unmarked(&node.key) {
                let hash = if node.key.is_text() { text::hash_of(node.key.pointer()) } else { 0 };
                (*table).has_dead_texts |= u8::from(node.key.is_text());
                node.key = TValue { bits: hash as usize, tag: tag::DEAD_KEY };
                node.value = TValue::NIL;
            } else if is_unmarked(&node.value) {
                node.value = TValue::NIL;
            }
        }
    }
}
