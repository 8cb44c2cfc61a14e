//! Tells which of the running game's objects stand for those of the old start-up.
//!
//! Most are the very objects, known by their serial numbers wherever the game has put them. But a game that calls
//! `_init` again makes them anew, and those are recognised by their place and their shape.

use std::collections::HashMap;

use super::graph::{Graph, Item, Key, NodeId, NodeKind};
use super::live::{self, Live};
use crate::board::chunks::Version;
use crate::lua::{Serial, Table, Value};

pub struct Bonds<'v> {
    /// For each old node. The last is the one that the game uses now.
    by_node: Vec<Vec<Bond<'v>>>,
    by_object: HashMap<Serial, NodeId>,
}

#[derive(Clone, Copy)]
pub struct Bond<'v> {
    /// Nil for the top level.
    pub object: Value<'v>,
    pub kind: BondKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BondKind {
    /// Start-up made it.
    Original,
    /// The game has put another like it under the same name.
    Remade,
    /// Likewise, but it may as well be something else, such as the second level's first enemy.
    Lookalike,
}

impl<'v> Bonds<'v> {
    /// `originals` has, for each node, the object that start-up made for it in this run.
    pub fn find(live: &Live<'v>, graph: &Graph, version: &Version, originals: &[Option<Serial>]) -> Self {
        let mut bonds = Self { by_node: vec![Vec::new(); graph.nodes.len()], by_object: HashMap::new() };
        let mut unexplored = Vec::new();
        for (node, original) in originals.iter().enumerate().rev() {
            let object = match node {
                Graph::TOP_LEVEL => Some(Value::NIL),
                Graph::GLOBALS => Some(live.lua.registry_table("globals").into()),
                Graph::MENU => Some(live.lua.registry_table("menu").into()),
                _ => original.and_then(|original| live.objects.get(&original).copied()),
            };
            if let Some(object) = object {
                let bond = Bond { object, kind: BondKind::Original };
                bonds.add(node, bond);
                unexplored.push((node, bond));
            }
        }
        let shapes = Shapes { live, graph, version };
        while let Some((node, bond)) = unexplored.pop() {
            let mut is_as_long = None;
            for (key, item) in &graph.nodes[node].entries {
                let &Item::Object(child) = item else { continue };
                let Some(slot) = live.slot(bond.object, key) else { continue };
                let object = slot.get();
                if object.serial().is_none_or(|id| bonds.by_object.contains_key(&id)) {
                    continue;
                }
                let is_row = key.position().is_some();
                if is_row && !*is_as_long.get_or_insert_with(|| shapes.is_as_long(node, bond.object)) {
                    continue;
                }
                let kind = match shapes.compare(child, object) {
                    None => continue,
                    Some(BondKind::Lookalike) if is_row => continue,
                    Some(_) if is_row || bond.kind == BondKind::Lookalike => BondKind::Lookalike,
                    Some(kind) => kind,
                };
                bonds.add(child, Bond { object, kind });
                unexplored.push((child, Bond { object, kind }));
            }
        }
        bonds
    }

    fn add(&mut self, node: NodeId, bond: Bond<'v>) {
        self.by_node[node].push(bond);
        if let Some(id) = bond.object.serial() {
            self.by_object.insert(id, node);
        }
    }

    pub fn of(&self, node: NodeId) -> &[Bond<'v>] {
        &self.by_node[node]
    }

    /// The object that stands for a node now.
    pub fn object(&self, node: NodeId) -> Option<Value<'v>> {
        let bonds = &self.by_node[node];
        let sure = bonds.iter().rfind(|bond| bond.kind != BondKind::Lookalike);
        sure.or(bonds.last()).map(|bond| bond.object)
    }

    pub fn original(&self, node: NodeId) -> Option<Value<'v>> {
        self.by_node[node].first().filter(|bond| bond.kind == BondKind::Original).map(|bond| bond.object)
    }

    pub fn node(&self, object: Value<'v>) -> Option<NodeId> {
        self.by_object.get(&object.serial()?).copied()
    }
}

struct Shapes<'a, 'v> {
    live: &'a Live<'v>,
    graph: &'a Graph,
    version: &'a Version,
}

impl<'v> Shapes<'_, 'v> {
    fn compare(&self, node: NodeId, object: Value<'v>) -> Option<BondKind> {
        match self.graph.nodes[node].kind {
            NodeKind::Table => self.compare_table(node, object.as_table()?),
            NodeKind::Closure { function, .. } => self.is_closure_of(function, object).then_some(BondKind::Remade),
            NodeKind::FreshCoroutine | NodeKind::StartedCoroutine => {
                let &Item::Object(body) = self.graph.nodes[node].get(&Key::Body) else { return None };
                self.compare(body, self.live.lua.coroutine_body(object))
            }
            NodeKind::TopLevel | NodeKind::Iterator => None,
        }
    }

    /// It must have nearly all the fields, and the same functions in them.
    fn compare_table(&self, node: NodeId, table: Table<'v>) -> Option<BondKind> {
        let mut kind = BondKind::Remade;
        let mut field_count = 0;
        let mut missing_count = 0;
        for (key, item) in self.graph.nodes[node].entries.iter().filter(|(key, _)| key.name().is_some()) {
            let value = self.live.slot(table.into(), key)?.get();
            field_count += 1;
            missing_count += usize::from(value.is_nil());
            match item {
                Item::Text(_) if !self.live.is_plain_value(value, item) => kind = BondKind::Lookalike,
                Item::Object(child) => {
                    if let NodeKind::Closure { function, .. } = self.graph.nodes[*child].kind
                        && !self.is_closure_of(function, value)
                    {
                        return None;
                    }
                }
                _ => {}
            }
        }
        (4 * missing_count <= field_count).then_some(kind)
    }

    fn is_closure_of(&self, function: usize, value: Value<'v>) -> bool {
        self.live.identity(value) == Some(self.version.identity(function))
    }

    fn is_as_long(&self, node: NodeId, object: Value<'v>) -> bool {
        match (self.graph.nodes[node].list(), object.as_table()) {
            (Some(items), Some(table)) => items.len() == live::items(table).len(),
            (None, Some(_)) => true,
            (_, None) => false,
        }
    }
}
