//! The values that a start-up leaves behind, as plain data that outlives its machine.

use std::rc::Rc;

use super::renames::{Home, Renames};
use crate::board::chunks::Version;
use crate::cart::p8scii;
use crate::hardware::fix::Fix;
use crate::lua::Serial;
use crate::machine::inspect;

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
    pub fn new(kind: NodeKind, object: Option<Serial>) -> Self {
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
