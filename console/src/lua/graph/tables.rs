//! Reading a table node for node, since adding its keys again would change `pairs` and `#`.

use std::ptr;

use super::reader::{GraphReader, MOST_WORK, take_u32};
use crate::archive::{Archive, Flaw};
use crate::lua::growth::own_nodes;
use crate::lua::hashing::LONGEST_CHAIN;
use crate::lua::layout::*;
use crate::lua::serial::identity_of;
use crate::lua::table;
use crate::lua::value::Value;

/// Chains that have run into each other are longer than any one key's, but never by this much.
const LONGEST_JOINED_CHAIN: usize = 8 * LONGEST_CHAIN;

impl GraphReader<'_> {
    /// # Safety
    /// The table is as [`create_with_nodes`](crate::lua::growth::create_with_nodes) left it.
    pub(super) unsafe fn fill_table(&self, archive: &mut Archive, table: *mut RawTable) {
        // SAFETY: each index is checked against the table's own sizes.
        unsafe {
            let (nodes, count) = ((*table).nodes, own_nodes(table).len());
            (*table).metatable = self.optional(archive, tag::TABLE);
            self.values(archive, (*table).array, (*table).array_size as usize);
            (*table).salt = take_u32(archive);
            (*table).has_dead_texts = archive.take_up_to(1) as u8;
            (*table).last_free = nodes.add(archive.take_up_to(count));
            for index in 0..count {
                let key = self.key(archive);
                if !key.is_nil() {
                    let value = self.value(archive);
                    let next = archive.take_up_to(count).checked_sub(1).map_or(ptr::null_mut(), |next| nodes.add(next));
                    archive.require(key.tag != tag::DEAD_KEY || value.is_nil());
                    nodes.add(index).write(Node { value, key, next });
                }
            }
        }
    }

    /// # Safety
    /// Every object has been filled.
    pub(super) unsafe fn check_tables(&mut self, archive: &mut Archive) -> Result<(), Flaw> {
        let mut is_linked_to = Vec::new();
        for table in self.objects.iter().filter(|object| object.tag == tag::TABLE).map(TValue::pointer) {
            // SAFETY: a table is searched only once its chains are known to end.
            archive.require(unsafe { chains_end(table, &mut is_linked_to) && finds_its_keys(table, &mut self.work) });
            archive.check()?;
        }
        Ok(())
    }
}

/// Whether the nodes in use form short lists that share none, and lead to no free one.
unsafe fn chains_end(table: *mut RawTable, is_linked_to: &mut Vec<bool>) -> bool {
    // SAFETY: every link is to one of the table's nodes.
    unsafe {
        let nodes = own_nodes(table);
        is_linked_to.clear();
        is_linked_to.resize(nodes.len(), false);
        for next in nodes.iter().map(|node| node.next).filter(|next| !next.is_null()) {
            let index = next.offset_from_unsigned((*table).nodes);
            if std::mem::replace(&mut is_linked_to[index], true) || nodes[index].key.is_nil() {
                return false;
            }
        }
        // A ring has no first node, so its nodes are missing from the sum.
        let mut reached = 0;
        for (first, _) in nodes.iter().zip(is_linked_to.iter()).filter(|&(_, &is_linked_to)| !is_linked_to) {
            let length = std::iter::successors(Some(first), |node| node.next.as_ref()).count();
            if length > LONGEST_JOINED_CHAIN {
                return false;
            }
            reached += length;
        }
        reached == nodes.len()
    }
}

/// Whether each key is where a search looks for it, and is there once.
unsafe fn finds_its_keys(table: *mut RawTable, work: &mut usize) -> bool {
    // SAFETY: a key that is not dead is live.
    unsafe {
        own_nodes(table).iter().filter(|node| !matches!(node.key.tag, tag::NIL | tag::DEAD_KEY)).all(|node| {
            *work += LONGEST_JOINED_CHAIN + Value::new(node.key).text_length();
            let can_be_hashed = !node.key.is_collectable() || node.key.is_text() || identity_of(&node.key) != 0;
            *work <= MOST_WORK && can_be_hashed && ptr::eq(table::find(table, &node.key), &node.value)
        })
    }
}
