//! Making tables, adding keys to them and freeing them.
//!
//! These leave a table exactly as ltable.c would, so that `#` and `pairs` agree with PICO-8, except where that would
//! stall the host: see [`hashing`] and [`with_slack`]. Every function needs a live thread, table and key.

use std::{ptr, slice};

use super::hashing::{self, LONGEST_CHAIN, home_of};
use super::heap::{self, Books, new_object};
use super::layout::*;
use super::nominal;
use super::serial::{self, ObjectKind, next_serial};
use super::table::{LAST_INDEX, array_position};

/// From this many nodes on, a table that is rebuilt is left some room.
const LEAST_NODES_WITH_SLACK: usize = 256;
const WORK_PER_NODE: usize = 8;

const EMPTY_NODE: Node = Node { value: TValue::NIL, key: TValue::NIL, next: ptr::null_mut() };

struct SharedNode(Node);
// SAFETY: it is never written, and points to nothing.
unsafe impl Sync for SharedNode {}
/// What a table without nodes of its own has instead.
static SHARED_NODE: SharedNode = SharedNode(EMPTY_NODE);

/// Why a key cannot be placed until the table is rebuilt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Obstacle {
    Full,
    LongChain,
}

#[inline(never)]
pub unsafe fn create(thread: *mut LuaState, array_size: u16, node_count: u16) -> *mut RawTable {
    // SAFETY: every field is filled in.
    unsafe {
        let (books, objects) = (heap::books(thread), &raw mut (*(*thread).global).all_objects);
        let table = new_object::<RawTable>(books, objects, tag::TABLE, size_of::<RawTable>());
        (*books).tally.values += nominal::TABLE;
        (*table).serial = next_serial(books, ObjectKind::Table);
        (*table).identity = 0;
        (*table).salt = 0;
        (*table).metatable = ptr::null_mut();
        (*table).array = ptr::null_mut();
        (*table).array_size = 0;
        if array_size != 0 {
            extend_array(books, table, u32::from(array_size).min(LAST_INDEX));
        }
        give_nodes(books, table, node_count.into());
        table
    }
}

/// An empty table with more nodes than an instruction can ask for.
pub unsafe fn create_with_nodes(thread: *mut LuaState, array_size: u16, node_count: usize) -> *mut RawTable {
    // SAFETY: the new table has no nodes to lose.
    unsafe {
        let table = create(thread, array_size, 0);
        give_nodes(heap::books(thread), table, node_count);
        table
    }
}

/// Nothing may use the table afterwards.
#[inline]
pub unsafe fn free(books: *mut Books, table: *mut RawTable) {
    // SAFETY: each part goes back with the size that it was given.
    unsafe {
        let nodes = own_nodes(table);
        if !nodes.is_empty() {
            (*books).pool.release((*table).nodes.cast(), size_of_val(nodes));
        }
        if (*table).array_size != 0 {
            (*books).pool.release((*table).array.cast(), (*table).array_size as usize * size_of::<TValue>());
        }
        (*books).pool.release(table.cast(), size_of::<RawTable>());
    }
}

/// The table's nodes, unless it only has the shared one. The slice lasts until the table is rebuilt.
#[inline(always)]
pub unsafe fn own_nodes<'a>(table: *mut RawTable) -> &'a [Node] {
    // SAFETY: the count is that of the nodes.
    unsafe { slice::from_raw_parts((*table).nodes, if is_shared(table) { 0 } else { 1 << (*table).log_node_count }) }
}

#[inline(always)]
unsafe fn is_shared(table: *mut RawTable) -> bool {
    // SAFETY: the table is live.
    ptr::eq(unsafe { (*table).nodes }, &SHARED_NODE.0)
}

/// The entry for a key that the table lacks, and that is not nil.
#[inline(always)]
pub unsafe fn insert(thread: *mut LuaState, table: *mut RawTable, key: TValue) -> *mut TValue {
    // SAFETY: the caller's promise.
    unsafe {
        if key.tag == tag::SHORT_TEXT && (*table).has_dead_texts == 0 && (*table).salt == 0 {
            return match place(table, key) {
                Ok(entry) => entry,
                Err(Obstacle::Full) => grow_record(heap::books(thread), table, key.pointer()),
                Err(Obstacle::LongChain) => insert_otherwise(heap::books(thread), table, key),
            };
        }
        insert_otherwise(heap::books(thread), table, key)
    }
}

/// Adds a name to a full table. Most such tables are small objects that are being filled in field by field, for which
/// nothing needs counting or can go wrong: their nodes are simply doubled.
#[inline(never)]
unsafe fn grow_record(books: *mut Books, table: *mut RawTable, name: *mut TString) -> *mut TValue {
    // SAFETY: as in `rebuild`.
    unsafe {
        let old = own_nodes(table);
        let is_field = |node: &Node| node.key.tag == tag::SHORT_TEXT && !node.value.is_nil();
        if (*table).array_size != 0 || old.len() >= LONGEST_CHAIN || !old.iter().all(is_field) {
            return insert_otherwise(books, table, TValue::object(name, tag::SHORT_TEXT));
        }
        give_nodes(books, table, old.len() + 1);
        (*books).tally.work += old.len() * WORK_PER_NODE;
        let place_name = |name: *mut TString| {
            place(table, TValue::object(name, tag::SHORT_TEXT))
                .expect("there is a node for each key, and no long chain")
        };
        for node in old.iter().rev() {
            *place_name(node.key.pointer()) = node.value;
        }
        release_nodes(books, old);
        place_name(name)
    }
}

#[inline(never)]
unsafe fn insert_otherwise(books: *mut Books, table: *mut RawTable, key: TValue) -> *mut TValue {
    // SAFETY: as for `insert`. An entry is the first field of its node.
    unsafe {
        serial::identify(books, &key);
        if (*table).has_dead_texts != 0 {
            let entry = hashing::former_entry(table, key);
            if !entry.is_null() {
                (*entry.cast::<Node>()).key = key;
                return entry;
            }
        }
        let mut placed = place(table, key);
        loop {
            match placed {
                Ok(entry) => return entry,
                Err(Obstacle::LongChain) => change_salt(books, table, own_nodes(table)),
                Err(Obstacle::Full) => {}
            }
            let (array_size, node_count) = new_sizes(books, table, &key);
            rebuild(books, table, array_size, with_slack(node_count, own_nodes(table).len()));
            placed = place_anywhere(table, key);
        }
    }
}

/// Makes the array part this large, if it is not: `luaH_resizearray`.
pub unsafe fn reserve_array(thread: *mut LuaState, table: *mut RawTable, array_size: u32) {
    // SAFETY: the caller's promise.
    unsafe {
        if array_size > (*table).array_size {
            rebuild(heap::books(thread), table, array_size, own_nodes(table).len());
        }
    }
}

/// Lua sizes a table to fit exactly, so one with 2^n keys is rebuilt whenever a key is swapped for another.
fn with_slack(keys: usize, old_count: usize) -> usize {
    let count = keys.next_power_of_two();
    let is_tight = (LEAST_NODES_WITH_SLACK..=old_count).contains(&count) && count - keys < count / 64;
    if is_tight { 2 * count } else { keys }
}

/// The size of the array and the number of other keys, once `key` has been added: `rehash` in ltable.c. The array is
/// the largest power of two that would be over half full, but as on PICO-8 it never shrinks.
#[inline(always)]
unsafe fn new_sizes(books: *mut Books, table: *mut RawTable, key: &TValue) -> (u32, usize) {
    // SAFETY: the slices are the table's own.
    unsafe {
        // Entry n counts the indices above 2^(n-1), up to 2^n.
        let mut by_magnitude = [0u32; 16];
        let (mut keys, mut indices) = (0, 0);
        let live_keys = own_nodes(table).iter().filter(|node| !node.value.is_nil()).map(|node| &node.key);
        for key in live_keys.chain([key]) {
            keys += 1;
            if key.tag == tag::NUMBER && array_position(key.as_number()) < LAST_INDEX {
                by_magnitude[(u32::BITS - array_position(key.as_number()).leading_zeros()) as usize] += 1;
                indices += 1;
            }
        }
        let old_size = (*table).array_size as usize;
        (*books).tally.work += old_size;
        let mut start = 0;
        for (magnitude, count) in by_magnitude.iter_mut().enumerate() {
            if start == old_size {
                break;
            }
            let end = old_size.min(1 << magnitude);
            let items = slice::from_raw_parts((*table).array.add(start), end - start);
            let present = items.iter().filter(|item| !item.is_nil()).count() as u32;
            *count += present;
            keys += present;
            indices += present;
            start = end;
        }
        let (mut size, mut in_array, mut so_far) = (0, 0, 0);
        for (magnitude, count) in by_magnitude.into_iter().enumerate() {
            let half = (1 << magnitude) / 2;
            if half >= indices {
                break;
            }
            so_far += count;
            if count > 0 && so_far > half {
                size = 1 << magnitude;
                in_array = so_far;
            }
        }
        (size.clamp(old_size as u32, LAST_INDEX), (keys - in_array) as usize)
    }
}

/// `luaH_resize`, for an array that is no smaller than it was.
#[inline(always)]
unsafe fn rebuild(books: *mut Books, table: *mut RawTable, array_size: u32, node_count: usize) {
    // SAFETY: the old nodes are freed only after their last use, and the new ones have room for every key.
    unsafe {
        let old = own_nodes(table);
        if array_size > (*table).array_size {
            extend_array(books, table, array_size);
        }
        loop {
            give_nodes(books, table, node_count);
            (*books).tally.work += old.len() * WORK_PER_NODE;
            if refill(table, old).is_ok() {
                break;
            }
            release_nodes(books, own_nodes(table));
            change_salt(books, table, old);
        }
        if (*table).salt != 0 {
            (*books).tally.work += old.iter().map(|node| key_length(node)).sum::<usize>();
        }
        release_nodes(books, old);
    }
}

#[inline(always)]
unsafe fn refill(table: *mut RawTable, old: &[Node]) -> Result<(), Obstacle> {
    for node in old.iter().rev().filter(|node| !node.value.is_nil()) {
        // SAFETY: the table lacks the key.
        unsafe { *place_anywhere(table, node.key)? = node.value };
    }
    Ok(())
}

/// The new salt depends on every key, so that no set of keys can be chosen to defeat one salt after another.
#[cold]
unsafe fn change_salt(books: *mut Books, table: *mut RawTable, nodes: &[Node]) {
    // SAFETY: the key of an entry that has a value is live.
    unsafe {
        let mut salt = (*table).salt;
        for node in nodes.iter().filter(|node| !node.value.is_nil()) {
            salt = hashing::salted_hash(&node.key, salt);
            (*books).tally.work += WORK_PER_NODE + key_length(node);
        }
        (*table).salt = salt.max(1);
    }
}

unsafe fn key_length(node: &Node) -> usize {
    // SAFETY: a key that is still a string has not been collected.
    if node.key.is_text() { unsafe { (*node.key.pointer::<TString>()).length } } else { 0 }
}

#[inline(always)]
unsafe fn place_anywhere(table: *mut RawTable, key: TValue) -> Result<*mut TValue, Obstacle> {
    // SAFETY: the position is checked against the array.
    unsafe {
        if key.tag == tag::NUMBER && array_position(key.as_number()) < (*table).array_size {
            return Ok((*table).array.add(array_position(key.as_number()) as usize));
        }
        place(table, key)
    }
}

/// `luaH_newkey`, short of rebuilding the table.
#[inline(always)]
unsafe fn place(table: *mut RawTable, key: TValue) -> Result<*mut TValue, Obstacle> {
    // SAFETY: all the nodes are the table's own, and a displaced node is on the chain that starts at its home.
    unsafe {
        if is_shared(table) {
            return Err(Obstacle::Full);
        }
        let mut node = home_of(table, &key);
        if !(*node).value.is_nil() {
            let free = take_free_node(table).ok_or(Obstacle::Full)?;
            let mut before = home_of(table, &(*node).key);
            if before == node {
                if is_long(node) {
                    return Err(Obstacle::LongChain);
                }
                (*free).next = (*node).next;
                (*node).next = free;
                node = free;
            } else {
                while (*before).next != node {
                    before = (*before).next;
                    // Only in a table from a forged save state. Rebuilding it puts every key on its chain.
                    if before.is_null() {
                        return Err(Obstacle::Full);
                    }
                }
                (*before).next = free;
                free.write(node.read());
                (*node).next = ptr::null_mut();
                (*node).value = TValue::NIL;
            }
        }
        (*node).key = key;
        Ok(&raw mut (*node).value)
    }
}

#[inline(always)]
unsafe fn take_free_node(table: *mut RawTable) -> Option<*mut Node> {
    // SAFETY: `last_free` stays among the nodes.
    unsafe {
        while (*table).last_free != (*table).nodes {
            (*table).last_free = (*table).last_free.sub(1);
            if (*(*table).last_free).key.is_nil() {
                return Some((*table).last_free);
            }
        }
    }
    None
}

#[inline(always)]
unsafe fn is_long(mut chain: *mut Node) -> bool {
    let mut length = 0;
    while !chain.is_null() {
        // SAFETY: a chain stays among its table's nodes.
        chain = unsafe { (*chain).next };
        length += 1;
    }
    length >= LONGEST_CHAIN
}

#[inline(always)]
unsafe fn extend_array(books: *mut Books, table: *mut RawTable, size: u32) {
    // SAFETY: the new block is larger than the old one, which is freed after the copy.
    unsafe {
        let (old, old_size) = ((*table).array, (*table).array_size as usize);
        let array = (*books).pool.allocate(size as usize * size_of::<TValue>()).cast::<TValue>();
        if old_size != 0 {
            ptr::copy_nonoverlapping(old, array, old_size);
            (*books).pool.release(old.cast(), old_size * size_of::<TValue>());
        }
        for index in old_size..size as usize {
            array.add(index).write(TValue::NIL);
        }
        (*table).array = array;
        (*table).array_size = size;
        (*books).tally.values += (size as usize - old_size) * nominal::SLOT;
    }
}

/// Gives the table empty nodes for this many keys, without freeing those that it had.
#[inline(always)]
unsafe fn give_nodes(books: *mut Books, table: *mut RawTable, keys: usize) {
    // SAFETY: the block has room for `count` nodes. The shared node is never written.
    unsafe {
        (*table).has_dead_texts = 0;
        if keys == 0 {
            (*table).nodes = ptr::from_ref(&SHARED_NODE.0).cast_mut();
            (*table).last_free = (*table).nodes;
            (*table).log_node_count = 0;
            return;
        }
        let count = keys.next_power_of_two();
        let nodes = (*books).pool.allocate(count * size_of::<Node>()).cast::<Node>();
        for index in 0..count {
            nodes.add(index).write(EMPTY_NODE);
        }
        (*table).nodes = nodes;
        (*table).last_free = nodes.add(count);
        (*table).log_node_count = count.ilog2() as u8;
        (*books).tally.values += count * nominal::NODE;
    }
}

#[inline(always)]
unsafe fn release_nodes(books: *mut Books, nodes: *const [Node]) {
    if !nodes.is_empty() {
        // SAFETY: they came from `give_nodes`, and no table has them any more.
        unsafe {
            (*books).pool.release(nodes.cast_mut().cast(), nodes.len() * size_of::<Node>());
            (*books).tally.values -= nodes.len() * nominal::NODE;
        }
    }
}
