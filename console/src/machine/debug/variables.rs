//! Variables and the insides of tables, for a debugger to list. No metamethod runs, and nothing in the heap changes.

use super::key::Key;
use crate::CartError;
use crate::cart::p8scii;
use crate::dialect::{ENVIRONMENT, HIDDEN_PREFIX};
use crate::lua::{Code, Kind, Site, Table, Value};
use crate::machine::{Machine, inspect};

/// The summary of a table stops after the entry that takes it past this many bytes.
const SUMMARY_LENGTH: usize = 60;
/// It is made from this many entries at most.
const SUMMARY_ENTRIES: usize = 64;

#[rustfmt::skip]
const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil", "not",
    "or", "repeat", "return", "then", "true", "until", "while",
];

/// A name and its value. Its texts are partly the cart's own, and may hold any character.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Such as `x` or `[1]`.
    pub name: String,
    /// On one line.
    pub value: String,
    /// What `type` gives.
    pub type_name: &'static str,
    /// Code that reads or assigns it in its container's [`call`](Container::call). A hidden local has none.
    pub expression: Option<String>,
    /// The entries of a table.
    pub contents: Option<Container>,
}

/// Something that holds variables. It says how to reach them, and so stays good while values are set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Container {
    root: Root,
    path: Vec<Link>,
    expression: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Root {
    Locals(usize),
    Captured(usize),
    Globals,
    /// The values of an expression, which is run again at each look.
    Results(Option<usize>, String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Link {
    /// Among the root's variables.
    Index(usize),
    Key(Key),
    Metatable,
}

struct Member<'v> {
    name: String,
    link: Link,
    expression: Option<String>,
    value: Value<'v>,
}

impl Container {
    /// The locals of one of [`Machine::calls`].
    pub fn locals(call: usize) -> Self {
        Self::at(Root::Locals(call))
    }

    /// The variables that its function has captured.
    pub fn captured(call: usize) -> Self {
        Self::at(Root::Captured(call))
    }

    /// The globals that the cart has made.
    pub fn globals() -> Self {
        Self::at(Root::Globals)
    }

    fn at(root: Root) -> Self {
        Self { root, path: Vec::new(), expression: None }
    }

    /// The call in whose scope its variables' expressions belong.
    pub fn call(&self) -> Option<usize> {
        match self.root {
            Root::Locals(call) | Root::Captured(call) => Some(call),
            Root::Globals => None,
            Root::Results(call, _) => call,
        }
    }

    /// The expression for a name that it does not list, such as a field that is nil.
    pub fn expression_for(&self, name: &str) -> Option<String> {
        match &self.expression {
            _ if self.path.is_empty() => Some(name.to_owned()),
            Some(table) if name.starts_with('[') => Some(format!("{table}{name}")),
            table => Some(format!("{}.{name}", table.as_ref()?)),
        }
    }
}

impl Machine {
    /// The values of an expression in the scope of one of the [`calls`](Self::calls), or of the top level. Whatever it
    /// does is undone.
    pub fn look(&mut self, call: Option<usize>, code: &str) -> Result<Vec<Variable>, CartError> {
        self.variables(&Container::at(Root::Results(call, code.to_owned())))
    }

    /// What a container holds now.
    pub fn variables(&mut self, container: &Container) -> Result<Vec<Variable>, CartError> {
        match &container.root {
            Root::Results(call, code) => self.try_in(*call, code, |machine| machine.list(container)),
            _ => Ok(self.list(container)),
        }
    }

    /// The locals of one of the [`calls`](Self::calls).
    pub fn locals(&self, call: usize) -> Vec<Variable> {
        self.list(&Container::locals(call))
    }

    fn list(&self, container: &Container) -> Vec<Variable> {
        let members = match container.path.is_empty() {
            true => self.root_members(&container.root),
            false => self.table_at(container).map(|table| self.members_of(table, container)).unwrap_or_default(),
        };
        let variable = |Member { name, link, expression, value }| {
            let contents = Value::as_table(value).map(|_| Container {
                root: container.root.clone(),
                path: container.path.iter().cloned().chain([link]).collect(),
                expression: expression.clone(),
            });
            Variable { name, value: self.summary(value), type_name: value.type_name(), expression, contents }
        };
        members.into_iter().map(variable).collect()
    }

    fn table_at(&self, container: &Container) -> Option<Table<'_>> {
        let mut table = self.lua.existing_registry_table("globals")?;
        for link in &container.path {
            table = match link {
                Link::Index(index) => self.root_members(&container.root).get(*index)?.value.as_table()?,
                Link::Key(key) => key.look_up(&self.lua, table).as_table()?,
                Link::Metatable => table.metatable()?,
            };
        }
        Some(table)
    }

    fn root_members(&self, root: &Root) -> Vec<Member<'_>> {
        let mut members = Vec::new();
        let mut add = |name, expression, value| {
            members.push(Member { name, link: Link::Index(members.len()), expression, value });
        };
        match root {
            Root::Locals(call) => {
                let Some(call) = self.activations().nth(*call) else { return members };
                let locals: Vec<_> = call.locals().filter(|local| local.name[0] != HIDDEN_PREFIX).collect();
                for (index, local) in locals.iter().enumerate() {
                    let name = self.as_typed(local.name);
                    let value = call.register(local.register);
                    match locals[index + 1..].iter().filter(|later| later.name == local.name).count() {
                        0 => add(name.clone(), Some(name), value),
                        1 => add(format!("{name} (hidden)"), None, value),
                        times => add(format!("{name} (hidden {times} times)"), None, value),
                    }
                }
                for (position, &value) in (1..).zip(call.extra_arguments()) {
                    add(format!("...[{position}]"), None, value);
                }
            }
            Root::Captured(call) => {
                let Some(call) = self.activations().nth(*call) else { return members };
                for (name, variable) in call.function().variables() {
                    let is_hidden = call.locals().any(|local| local.name == name);
                    if !self.is_the_consoles(name, variable.get()) {
                        add(self.as_typed(name), (!is_hidden).then(|| self.as_typed(name)), variable.get());
                    }
                }
            }
            Root::Globals => return self.globals(),
            Root::Results(_, code) => {
                let results = self.lua.results();
                for &value in results {
                    add(code.clone(), (results.len() == 1).then(|| format!("({code})")), value);
                }
            }
        }
        members
    }

    /// Functions come last, as they seldom change.
    fn globals(&self) -> Vec<Member<'_>> {
        let Some(globals) = self.lua.existing_registry_table("globals") else { return Vec::new() };
        let mut members = Vec::new();
        for (key, value) in sorted(globals.entries()) {
            let name = self.key_name(key);
            let expression = match key.as_text() {
                Some(text) if self.is_the_consoles(text, value) => continue,
                Some(text) if is_name(&name) && !self.is_top_level_local(text) => Some(name.clone()),
                _ if is_name(&name) => Some(format!("_ENV.{name}")),
                _ => None,
            };
            members.push(Member { name, link: Link::Key(Key::of(key)), expression, value });
        }
        members.sort_by_key(|member| member.value.is_function());
        members
    }

    /// Whether a variable is as every cart finds it.
    fn is_the_consoles(&self, name: &[u8], value: Value) -> bool {
        let (lua, chunks) = (&self.lua, &self.state.board.chunks);
        let is_assigned = || chunks.get(chunks.cart).is_some_and(|chunk| chunk.version.defines(&p8scii::encode(name)));
        match name {
            [HIDDEN_PREFIX, ..] => true,
            ENVIRONMENT => value.is_identical(lua.existing_registry_table("globals").into()),
            [0x80..=0xff] | b"_pausemenu" => !is_assigned(),
            _ if value.is_nil() => false,
            _ => lua
                .existing_registry_table("builtins")
                .is_some_and(|builtins| lua.field(builtins, name).is_identical(value)),
        }
    }

    fn members_of<'v>(&self, table: Table<'v>, container: &Container) -> Vec<Member<'v>> {
        let mut members = Vec::new();
        for (key, value) in sorted(table.entries()) {
            let name = self.key_name(key);
            let expression = match key.kind() {
                // Four decimals do not tell all fractions apart.
                Kind::Number(key) if key.fraction() != 0 => {
                    container.expression_for(&format!("[0x{:04x}.{:04x}]", key.raw() as u32 >> 16, key.raw() as u16))
                }
                _ if key.serial().is_some() || name.ends_with("...]") => None,
                _ => container.expression_for(&name),
            };
            members.push(Member { name, link: Link::Key(Key::of(key)), expression, value });
        }
        if let Some(metatable) = table.metatable() {
            let expression = container.expression.as_ref().map(|table| format!("getmetatable({table})"));
            members.push(Member {
                name: "(metatable)".into(),
                link: Link::Metatable,
                expression,
                value: metatable.into(),
            });
        }
        members
    }

    fn key_name(&self, key: Value) -> String {
        match (key.as_text().map(|text| self.as_typed(&text[..text.len().min(256)])), key.serial()) {
            (Some(name), _) if is_name(&name) && key.text_length() < 256 => name,
            (_, Some(serial)) => format!("[{} {}]", key.type_name(), serial.number),
            _ => format!("[{}]", inspect::value(key)),
        }
    }

    fn as_typed(&self, text: &[u8]) -> String {
        let chunks = &self.state.board.chunks;
        let text = p8scii::encode(text);
        match chunks.get(chunks.cart) {
            Some(chunk) if !text.is_ascii() => chunk.version.program.source().restore_typed(&text),
            _ => text,
        }
    }

    fn summary(&self, value: Value) -> String {
        let place = |site: Site| self.state.board.chunks.frame(site);
        match value.kind() {
            Kind::Table(table) => self.table_summary(table),
            Kind::Function => match Code::of(value).and_then(|code| place(code.site())) {
                Some(at) => format!("function at {}:{}", at.location.file, at.location.line),
                None => "built-in function".to_owned(),
            },
            Kind::Coroutine => match self.lua.calls_of(value).find_map(|call| place(call.site())) {
                _ if self.lua.coroutine_body(value).is_nil() => "dead coroutine".to_owned(),
                Some(at) => format!("coroutine in {} at {}:{}", at.function, at.location.file, at.location.line),
                None => "new coroutine".to_owned(),
            },
            Kind::Nil | Kind::Boolean(_) | Kind::Number(_) | Kind::Text(_) => inspect::value(value),
        }
    }

    fn table_summary(&self, table: Table) -> String {
        let mut text = String::from("{");
        for (position, (key, value)) in (1..).zip(sorted(table.entries().take(SUMMARY_ENTRIES))) {
            if position > 1 {
                text += ", ";
            }
            if text.len() > SUMMARY_LENGTH {
                return text + "...}";
            }
            if !key.is_identical(Value::from(position)) {
                text += &format!("{:.24}=", self.key_name(key));
            }
            text += &match value.kind() {
                Kind::Table(_) => "{...}".to_owned(),
                Kind::Function | Kind::Coroutine => value.type_name().to_owned(),
                _ => inspect::brief(value),
            };
        }
        text + "}"
    }
}

/// Numbers in order, then strings, then the rest.
fn sorted<'v>(entries: impl Iterator<Item = (Value<'v>, Value<'v>)>) -> Vec<(Value<'v>, Value<'v>)> {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|&(key, _)| match key.kind() {
        Kind::Number(number) => (0, number.raw(), &[][..]),
        Kind::Text(text) => (1, 0, text),
        _ => (2, 0, &[][..]),
    });
    entries
}

fn is_name(text: &str) -> bool {
    inspect::is_name(text) && !KEYWORDS.contains(&text)
}
