//! Copies the values of a scratch machine into a graph.

use std::collections::HashMap;

use super::graph::{Graph, Item, Key, Node, NodeId, NodeKind, Text};
use crate::board::chunks::Chunk;
use crate::dialect::HIDDEN_PREFIX;
use crate::lua::{Function, Kind, Runtime, Serial, Task, Value, Variable};
use crate::machine::boot::{outer_names, top_level_variable};

/// How many of the names under which an object is held are remembered.
const MOST_NAMES: usize = 8;

impl Graph {
    /// Everything within reach of a cart that is running `chunk`, and has run nothing else.
    pub fn capture(lua: &Runtime, chunk: &Chunk) -> Self {
        let mut walk = HeapWalk {
            lua,
            chunk,
            nodes: vec![Node::new(NodeKind::TopLevel, None)],
            values: vec![Value::NIL],
            known: HashMap::new(),
            texts: HashMap::new(),
            variables: HashMap::new(),
        };
        walk.add_builtins();
        walk.item(lua.registry_table("globals").into());
        walk.item(lua.registry_table("menu").into());
        let mut next = 0;
        while next < walk.nodes.len() {
            walk.fill(next);
            next += 1;
        }
        Self { nodes: walk.nodes }
    }
}

/// A walk, breadth first, that copies each object once.
struct HeapWalk<'v> {
    lua: &'v Runtime,
    chunk: &'v Chunk,
    nodes: Vec<Node>,
    /// What each node is a copy of.
    values: Vec<Value<'v>>,
    known: HashMap<Serial, Item>,
    texts: HashMap<*const u8, Text>,
    variables: HashMap<Variable<'v>, usize>,
}

impl<'v> HeapWalk<'v> {
    fn add_builtins(&mut self) {
        for (name, function) in self.lua.registry_table("builtins").entries() {
            if let (Some(name), Some(object)) = (name.as_text(), function.serial()) {
                self.known.insert(object, Item::Builtin(name.into()));
            }
        }
    }

    fn item(&mut self, value: Value<'v>) -> Item {
        match value.kind() {
            Kind::Nil => Item::Nil,
            Kind::Boolean(truth) => Item::Boolean(truth),
            Kind::Number(number) => Item::Number(number),
            Kind::Text(text) => Item::Text(self.text(text)),
            Kind::Table(_) | Kind::Function | Kind::Coroutine => self.object(value),
        }
    }

    fn text(&mut self, text: &[u8]) -> Text {
        self.texts.entry(text.as_ptr()).or_insert_with(|| text.into()).clone()
    }

    fn object(&mut self, value: Value<'v>) -> Item {
        let Some(object) = value.serial() else { return Item::Nil };
        if let Some(known) = self.known.get(&object) {
            return known.clone();
        }
        let kind = match value.kind() {
            Kind::Table(_) => NodeKind::Table,
            Kind::Coroutine if self.lua.is_fresh_coroutine(value) => NodeKind::FreshCoroutine,
            Kind::Coroutine => NodeKind::StartedCoroutine,
            _ => self.closure_kind(value).unwrap_or(NodeKind::Iterator),
        };
        let item = Item::Object(self.nodes.len());
        self.nodes.push(Node::new(kind, Some(object)));
        self.values.push(value);
        self.known.insert(object, item.clone());
        item
    }

    fn closure_kind(&mut self, value: Value<'v>) -> Option<NodeKind> {
        let closure = Function::of(value).filter(|closure| closure.code().site().chunk != 0)?;
        let function = self.chunk.function_on(closure.code().site().line)?;
        let mut locals = Vec::new();
        for (name, variable) in self.captured_locals(closure, function) {
            let count = self.variables.len();
            locals.push((self.text(name), *self.variables.entry(variable).or_insert(count)));
        }
        Some(NodeKind::Closure { function, locals })
    }

    fn captured_locals(&self, closure: Function<'v>, function: usize) -> Vec<(&'v [u8], Variable<'v>)> {
        let locals = &self.chunk.version.symbols().functions[function].captured_locals;
        closure.variables().filter(|(name, _)| locals.iter().any(|local| local == name)).collect()
    }

    fn fill(&mut self, node: NodeId) {
        let mut held = self.held_by(node);
        held.sort_by(|(a, _), (b, _)| a.cmp(b));
        let mut entries = Vec::with_capacity(held.len());
        for (key, value) in held.into_iter().filter(|(_, value)| !value.is_nil()) {
            let item = self.item(value);
            if let Item::Object(child) = item
                && child > Graph::MENU
            {
                let child = &mut self.nodes[child];
                child.reference_count += 1;
                if child.parent.is_none() {
                    child.parent = Some((node, key.clone()));
                }
                if child.names.len() < MOST_NAMES {
                    child.names.extend(key.name().cloned());
                }
            }
            entries.push((key, item));
        }
        self.nodes[node].entries = entries;
    }

    fn held_by(&mut self, node: NodeId) -> Vec<(Key, Value<'v>)> {
        let value = self.values[node];
        let mut held = Vec::new();
        if node == Graph::TOP_LEVEL {
            return self.top_level_locals();
        } else if let Some(table) = value.as_table() {
            for (key, value) in table.entries() {
                let key = self.item(key);
                if let Item::Object(child) = key
                    && child > Graph::MENU
                {
                    self.nodes[child].reference_count += 1;
                }
                held.push((Key::Entry(key), value));
            }
            held.push((Key::Metatable, table.metatable().into()));
        } else if let (&NodeKind::Closure { function, .. }, Some(closure)) =
            (&self.nodes[node].kind, Function::of(value))
        {
            for (name, variable) in self.captured_locals(closure, function) {
                held.push((Key::Captured(self.text(name)), variable.get()));
            }
        } else {
            held.push((Key::Body, self.lua.coroutine_body(value)));
        }
        held
    }

    fn top_level_locals(&mut self) -> Vec<(Key, Value<'v>)> {
        let mut held = Vec::new();
        for name in outer_names().into_iter().filter(|name| name[0] != HIDDEN_PREFIX) {
            held.push((Key::Local(name.into(), 0), top_level_variable(self.lua, name, 0).get()));
        }
        let mut counts: HashMap<&[u8], usize> = HashMap::new();
        for (name, variable) in self.lua.outermost_locals(Task::Cart) {
            let ordinal = counts.entry(name).or_default();
            *ordinal += 1;
            held.push((Key::Local(name.into(), *ordinal), variable.get()));
        }
        held
    }
}
