//! Making tables and adding fields to them, which carts do all the time.
//!
//! These are shortcuts through ltable.c for interned string keys. They leave a table exactly as Lua's own code would,
//! and hand every other case to it. Every function needs a live thread and table.

use std::ptr;

use super::layout::*;
use super::table::LAST_INDEX;

#[inline(never)]
pub unsafe fn create(thread: *mut Thread, array_size: u16, node_count: u16) -> *mut RawTable {
    // SAFETY: a new table has no array and shares an empty node, so neither needs freeing.
    unsafe {
        let table = luaH_new(thread);
        if array_size != 0 {
            let size = u32::from(array_size).min(LAST_INDEX);
            ((*table).array, (*table).array_size) = (filled(thread, size as usize, || Slot::NIL), size);
        }
        if node_count != 0 {
            give_nodes(thread, table, node_count.into());
        }
        table
    }
}

/// The entry for a key that the table lacks, and that is not nil.
#[inline]
pub unsafe fn insert(thread: *mut Thread, table: *mut RawTable, key: Slot) -> *mut Slot {
    // SAFETY: the tag says what the key holds.
    unsafe {
        let entry = if key.tag == tag::SHORT_TEXT { place_name(table, key) } else { ptr::null_mut() };
        if entry.is_null() { insert_otherwise(thread, table, key) } else { entry }
    }
}

#[inline(never)]
unsafe fn insert_otherwise(thread: *mut Thread, table: *mut RawTable, key: Slot) -> *mut Slot {
    // SAFETY: the old nodes are freed only after their last use, and the new ones have room for every name.
    unsafe {
        let (old, old_count) = ((*table).nodes, 1 << (*table).log_node_count);
        let entries = (0..old_count).rev().map(move |index| &*old.add(index)).filter(|node| !node.value.is_nil());
        let is_full_of_names = key.tag == tag::SHORT_TEXT
            && (*table).array_size == 0
            && (*table).last_free == old
            && entries.clone().all(|node| node.key.tag == tag::SHORT_TEXT);
        if !is_full_of_names {
            return luaH_newkey(thread, table, &key);
        }
        let was_shared = is_shared(table);
        give_nodes(thread, table, entries.clone().count() + 1);
        entries.for_each(|node| *place_name(table, node.key) = node.value);
        if !was_shared {
            luaM_realloc_(thread, old.cast(), old_count * size_of::<Node>(), 0);
        }
        place_name(table, key)
    }
}

/// Whether the table still has the read-only node that all empty tables share. Any other node that has never held a
/// key lies below `last_free`.
#[inline(always)]
unsafe fn is_shared(table: *mut RawTable) -> bool {
    // SAFETY: a table has at least one node.
    unsafe { (*table).last_free == (*table).nodes && (*(*table).nodes).key.is_nil() }
}

#[inline(always)]
unsafe fn home_of(table: *mut RawTable, name: &Slot) -> *mut Node {
    // SAFETY: the key is a string, and the mask keeps within the nodes.
    unsafe { (*table).nodes.add((*name.pointer::<RawText>()).hash as usize & ((1 << (*table).log_node_count) - 1)) }
}

/// `luaH_newkey`, short of growing the table or moving another kind of key; for those it gives null.
#[inline(always)]
unsafe fn place_name(table: *mut RawTable, name: Slot) -> *mut Slot {
    // SAFETY: all the nodes are the table's own, and a displaced node is on the chain that starts at its home.
    unsafe {
        let mut node = home_of(table, &name);
        if is_shared(table) {
            return ptr::null_mut();
        }
        if !(*node).value.is_nil() {
            if (*node).key.tag != tag::SHORT_TEXT {
                return ptr::null_mut();
            }
            let free = loop {
                if (*table).last_free == (*table).nodes {
                    return ptr::null_mut();
                }
                (*table).last_free = (*table).last_free.sub(1);
                if (*(*table).last_free).key.is_nil() {
                    break (*table).last_free;
                }
            };
            let mut before = home_of(table, &(*node).key);
            if before == node {
                ((*free).next, (*node).next) = ((*node).next, free);
                node = free;
            } else {
                while (*before).next != node {
                    before = (*before).next;
                }
                (*before).next = free;
                free.write(node.read());
                ((*node).next, (*node).value) = (ptr::null_mut(), Slot::NIL);
            }
        }
        (*node).key = name;
        &raw mut (*node).value
    }
}

/// Gives the table empty nodes for this many keys, without freeing those that it had.
#[inline(always)]
unsafe fn give_nodes(thread: *mut Thread, table: *mut RawTable, keys: usize) {
    let count = keys.next_power_of_two();
    // SAFETY: the table is live.
    unsafe {
        let nodes = filled(thread, count, || Node { value: Slot::NIL, key: Slot::NIL, next: ptr::null_mut() });
        ((*table).nodes, (*table).last_free, (*table).log_node_count) = (nodes, nodes.add(count), count.ilog2() as u8);
    }
}

#[inline(always)]
unsafe fn filled<T>(thread: *mut Thread, count: usize, item: impl Fn() -> T) -> *mut T {
    // SAFETY: the block has room for `count` items.
    unsafe {
        let items = luaM_realloc_(thread, ptr::null_mut(), 0, count * size_of::<T>()).cast::<T>();
        (0..count).for_each(|index| items.add(index).write(item()));
        items
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;
    use crate::lua::{Runtime, Value, table};

    proptest! {
        #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        /// Each step sets or clears a name, or now and then a number, in two tables: ours, and one that only C fills.
        #[test]
        fn tables_end_up_as_lua_would_leave_them(
            hint in 0..6u16,
            steps in prop::collection::vec((0..24i32, prop::bool::weighted(0.7)), 0..80),
        ) {
            let lua = Runtime::new();
            let (ours, stock, main) = (lua.table(0, hint), lua.table(0, 0), lua.roots.main);
            // SAFETY: the table is live.
            unsafe { luaH_resize(main, stock.raw, 0, hint.into()) };
            for (n, is_set) in steps {
                let key = if n < 2 { Value::from(n) } else { lua.text(format!("k{n}").as_bytes()) };
                let value = Value::from(is_set.then_some(n));
                lua.set(ours, key, value);
                // SAFETY: the table is live, and the key is not nil.
                unsafe {
                    let entry = table::find(stock.raw, &key.slot);
                    *(if entry.is_null() { luaH_newkey(main, stock.raw, &key.slot) } else { entry }) = value.slot;
                }
                let [ours, stock] = [ours, stock].map(|table| table.entries().map(|(_, value)| value.to_number()).collect::<Vec<_>>());
                prop_assert_eq!(ours, stock);
            }
        }
    }
}
