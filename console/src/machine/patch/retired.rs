//! Tables that an edit has taken out of start-up, but that the game still holds.
//!
//! If a later edit puts one back, as an undo does, it is the same table again, and further edits reach its holders.

use std::collections::HashMap;

use super::graph::{Graph, Item, Key, NodeId, NodeKind};
use crate::lua::Serial;

/// More than this many are the rubble of a level rather than something that was cut and will be pasted.
const MOST_RETIRED: usize = 1024;

#[derive(Clone, Default)]
pub struct Retired(HashMap<Description, Serial>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Description {
    path: String,
    /// Of a row only, whose place in its list does not tell it from another.
    constants: Vec<(Key, Item)>,
}

impl Retired {
    pub fn add(&mut self, graph: &Graph, node: NodeId, object: Serial) {
        if self.0.len() < MOST_RETIRED
            && let Some(description) = describe(graph, node)
        {
            self.0.insert(description, object);
        }
    }

    /// The table that a node of a later graph brings back.
    pub fn take(&mut self, graph: &Graph, node: NodeId) -> Option<Serial> {
        if self.0.is_empty() { None } else { self.0.remove(&describe(graph, node)?) }
    }

    pub fn retain(&mut self, is_alive: impl Fn(&Serial) -> bool) {
        self.0.retain(|_, object| is_alive(object));
    }
}

fn describe(graph: &Graph, id: NodeId) -> Option<Description> {
    let node = &graph.nodes[id];
    let (_, key) = node.parent.as_ref().filter(|_| node.kind == NodeKind::Table)?;
    let is_constant = |(key, item): &&(Key, Item)| key.name().is_some() && !matches!(item, Item::Object(_));
    let constants = match key.name() {
        Some(_) => Vec::new(),
        None => node.entries.iter().filter(is_constant).cloned().collect(),
    };
    Some(Description { path: graph.path_of(id), constants })
}
