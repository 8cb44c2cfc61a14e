//! The values that a start-up leaves behind, as plain data that outlives its machine.

use std::collections::HashMap;
use std::rc::Rc;

use super::renames::{Home, Renames};
use crate::board::chunks::{Chunk, Version};
use crate::cart::p8scii;
use crate::dialect::HIDDEN_PREFIX;
use crate::hardware::fix::Fix;
use crate::lua::{Function, Kind, Runtime, Serial, Task, Value, Variable};
use crate::machine::boot::{outer_names, top_level_variable};
use crate::machine::inspect;

/// How many of the names under which an object is held are remembered.
const MOST_NAMES: usize = 8;
/// How many steps of a path are written out.
const LONGEST_PATH: usize = 5;

pub type NodeId = usize;
pub type Text = Rc<[u8]>;

#[derive(Clone)]
pub struct Graph {
    pub nodes: Vec<Node>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Item {
    #[default]
    Nil,
    Boolean(bool),
    Number(Fix),
    Text(Text),
    /// A function of the API, by its name.
    Builtin(Text),
    Object(NodeId),
}

/// A place in which an object holds a value.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Entry(Item),
    Metatable,
    /// A top-level local, and its place among those of its name.
    Local(Text, usize),
    /// A local of an enclosing function.
    Captured(Text),
    /// The function of a coroutine.
    Body,
}

#[derive(Clone)]
pub struct Node {
    pub kind: NodeKind,
    /// In the machine that it was taken from.
    pub object: Option<Serial>,
    /// In the order of their keys, and never nil.
    pub entries: Vec<(Key, Item)>,
    /// The last step of a shortest way to it.
    pub parent: Option<(NodeId, Key)>,
    pub names: Vec<Text>,
    pub reference_count: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub enum NodeKind {
    /// The holder of the top-level locals.
    TopLevel,
    Table,
    /// `function` is its literal's index. Closures that share a captured local have the same number for it.
    Closure {
        function: usize,
        locals: Vec<(Text, usize)>,
    },
    FreshCoroutine,
    StartedCoroutine,
    /// What `all` returns.
    Iterator,
}

impl Graph {
    pub const TOP_LEVEL: NodeId = 0;
    pub const GLOBALS: NodeId = 1;
    /// The callbacks of `menuitem`.
    pub const MENU: NodeId = 2;

    /// Everything within reach of a cart that is running `chunk`, and has run nothing else.
    pub fn capture(lua: &Runtime, chunk: &Chunk) -> Self {
        let mut capture = Capture {
            lua,
            chunk,
            nodes: vec![Node::new(NodeKind::TopLevel, None)],
            values: vec![Value::NIL],
            known: HashMap::new(),
            texts: HashMap::new(),
            variables: HashMap::new(),
        };
        capture.add_builtins();
        capture.item(lua.shelf("globals").into());
        capture.item(lua.shelf("menu").into());
        let mut next = 0;
        while next < capture.nodes.len() {
            capture.fill(next);
            next += 1;
        }
        Self { nodes: capture.nodes }
    }

    /// Roughly, in bytes.
    pub fn size(&self) -> usize {
        self.nodes.iter().map(|node| size_of::<Node>() + size_of_val(node.entries.as_slice())).sum()
    }

    /// The graph as it would be had the old code used the new names.
    pub fn rename(&mut self, renames: &Renames, new_function: impl Fn(usize) -> Option<usize>, new: &Version) {
        for (from, to) in &renames.moves {
            let ((from_node, from_key), (to_node, to_key)) = (place_of(from), place_of(to));
            let value = self.nodes[from_node].take(&from_key);
            self.nodes[to_node].take(&to_key);
            self.nodes[to_node].insert_if_absent(to_key, value);
        }
        for node in &mut self.nodes[Self::MENU..] {
            match &node.kind {
                NodeKind::Table => {
                    for (was, is) in &renames.fields {
                        if *node.get(&Key::named(is)) == Item::Nil {
                            let value = node.take(&Key::named(was));
                            node.insert_if_absent(Key::named(is), value);
                        }
                    }
                }
                NodeKind::Closure { function, .. } => {
                    let Some(function) = new_function(*function) else { continue };
                    let captured = &new.symbols().functions[function].captured_locals;
                    for name in captured {
                        for former in
                            renames.former_names(name).filter(|former| !captured.iter().any(|is| is == former))
                        {
                            let value = node.take(&Key::Captured(former.into()));
                            node.insert_if_absent(Key::Captured(name.as_slice().into()), value);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// A place as its author would write it, such as `weapons.rifle.rate`.
    pub fn path(&self, node: NodeId, key: &Key) -> String {
        let mut path = String::new();
        let mut place = Some((node, key));
        for _ in 0..LONGEST_PATH {
            let Some((node, key)) = place else { break };
            match key {
                Key::Local(name, _) | Key::Captured(name) => return p8scii::encode(name) + &path,
                Key::Entry(Item::Text(name)) if node == Self::GLOBALS => return inspect::excerpt(name) + &path,
                Key::Entry(Item::Number(slot)) if node == Self::MENU => {
                    return format!("menuitem {}{path}", slot.to_int() + 1);
                }
                Key::Entry(Item::Text(name)) if inspect::is_name(&p8scii::encode(name)) => {
                    path.insert_str(0, &format!(".{}", inspect::excerpt(name)));
                }
                Key::Entry(item) => path.insert_str(0, &format!("[{}]", self.describe(item))),
                Key::Metatable => path.insert_str(0, "'s metatable"),
                Key::Body => path.insert_str(0, "'s function"),
            }
            place = self.nodes[node].parent.as_ref().map(|(parent, key)| (*parent, key));
        }
        format!("...{}", path.trim_start_matches('.'))
    }

    pub fn path_of(&self, node: NodeId) -> String {
        match &self.nodes[node].parent {
            Some((parent, key)) => self.path(*parent, key),
            None => "a table".to_owned(),
        }
    }

    pub fn describe(&self, item: &Item) -> String {
        match item {
            Item::Nil => "nil".to_owned(),
            Item::Boolean(truth) => truth.to_string(),
            Item::Number(number) => number.to_string(),
            Item::Text(text) => format!("\"{}\"", inspect::excerpt(text)),
            Item::Builtin(name) => p8scii::encode(name),
            Item::Object(node) => match self.nodes[*node].kind {
                NodeKind::TopLevel | NodeKind::Table => "a table".to_owned(),
                NodeKind::Closure { .. } | NodeKind::Iterator => "a function".to_owned(),
                NodeKind::FreshCoroutine | NodeKind::StartedCoroutine => "a coroutine".to_owned(),
            },
        }
    }
}

fn place_of(home: &Home) -> (NodeId, Key) {
    match home {
        Home::Global(name) => (Graph::GLOBALS, Key::named(name)),
        Home::Local(name, ordinal) => (Graph::TOP_LEVEL, Key::Local(name.as_slice().into(), *ordinal)),
    }
}

impl Key {
    pub fn named(name: &[u8]) -> Self {
        Self::Entry(Item::Text(name.into()))
    }

    pub fn at(position: usize) -> Self {
        Self::Entry(Item::Number(Fix::from_int(position as i32)))
    }

    pub fn name(&self) -> Option<&Text> {
        match self {
            Self::Entry(Item::Text(name)) | Self::Local(name, _) | Self::Captured(name) => Some(name),
            _ => None,
        }
    }

    /// The place in a list, from 1, that it names.
    pub fn position(&self) -> Option<usize> {
        match self {
            Self::Entry(Item::Number(number)) if number.fraction() == 0 && number.to_int() > 0 => {
                Some(number.to_int() as usize)
            }
            _ => None,
        }
    }
}

impl Node {
    fn new(kind: NodeKind, object: Option<Serial>) -> Self {
        Self { kind, object, entries: Vec::new(), parent: None, names: Vec::new(), reference_count: 0 }
    }

    pub fn get(&self, key: &Key) -> &Item {
        match self.find(key) {
            Ok(index) => &self.entries[index].1,
            Err(_) => &Item::Nil,
        }
    }

    /// Its items from 1 on, unless there are holes among them.
    pub fn list(&self) -> Option<Vec<&Item>> {
        let mut items = Vec::new();
        for (key, item) in &self.entries {
            match key.position() {
                Some(position) if position == items.len() + 1 => items.push(item),
                Some(_) => return None,
                None => {}
            }
        }
        Some(items)
    }

    pub fn is_shared_table(&self) -> bool {
        self.kind == NodeKind::Table && self.reference_count != 1
    }

    fn find(&self, key: &Key) -> Result<usize, usize> {
        self.entries.binary_search_by(|(held, _)| held.cmp(key))
    }

    fn take(&mut self, key: &Key) -> Item {
        self.find(key).map_or(Item::Nil, |index| self.entries.remove(index).1)
    }

    fn insert_if_absent(&mut self, key: Key, item: Item) {
        if let Err(index) = self.find(&key)
            && item != Item::Nil
        {
            self.entries.insert(index, (key, item));
        }
    }
}

/// A walk, breadth first, that copies each object once.
struct Capture<'v> {
    lua: &'v Runtime,
    chunk: &'v Chunk,
    nodes: Vec<Node>,
    /// What each node is a copy of.
    values: Vec<Value<'v>>,
    known: HashMap<Serial, Item>,
    texts: HashMap<*const u8, Text>,
    variables: HashMap<Variable<'v>, usize>,
}

impl<'v> Capture<'v> {
    fn add_builtins(&mut self) {
        for (name, function) in self.lua.shelf("builtins").entries() {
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
