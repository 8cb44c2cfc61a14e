//! Values written out as Lua, for the REPL and for notices.

use crate::cart::p8scii;
use crate::lua::{Kind, Table, Value};

const DEEPEST: usize = 6;
/// Entries and characters beyond these show as `...`.
const MOST_ENTRIES: usize = 1000;
const LONGEST_TEXT: usize = 4096;
const LONGEST_EXCERPT: usize = 24;
const LINE_WIDTH: usize = 100;

pub fn value(value: Value) -> String {
    Inspector { open_tables: Vec::new(), entries_left: MOST_ENTRIES }.value(value)
}

/// In a few words, without the contents of a table.
pub fn brief(value: Value) -> String {
    match value.kind() {
        Kind::Text(text) => format!("\"{}\"", excerpt(text)),
        Kind::Table(_) | Kind::Function => format!("a {}", value.type_name()),
        Kind::Coroutine => "a coroutine".to_owned(),
        Kind::Nil | Kind::Boolean(_) | Kind::Number(_) => self::value(value),
    }
}

/// The start of a string.
pub fn excerpt(text: &[u8]) -> String {
    escaped(text, LONGEST_EXCERPT) + if text.len() > LONGEST_EXCERPT { "..." } else { "" }
}

pub fn is_name(text: &str) -> bool {
    let is_letter = |character: char| character == '_' || character.is_ascii_alphabetic() || !character.is_ascii();
    text.starts_with(is_letter) && text.chars().all(|character| is_letter(character) || character.is_ascii_digit())
}

struct Inspector<'v> {
    open_tables: Vec<Table<'v>>,
    entries_left: usize,
}

impl<'v> Inspector<'v> {
    fn value(&mut self, value: Value<'v>) -> String {
        match value.kind() {
            Kind::Nil => "nil".into(),
            Kind::Boolean(truth) => truth.to_string(),
            Kind::Number(number) => number.to_string(),
            Kind::Text(text) => quoted(text),
            Kind::Table(table) if self.open_tables.contains(&table) => "[cycle]".into(),
            Kind::Table(_) if self.open_tables.len() == DEEPEST => "{...}".into(),
            Kind::Table(table) => self.table(table),
            Kind::Function | Kind::Coroutine => format!("[{}]", value.type_name()),
        }
    }

    /// The list part in order and then the other keys sorted, on one line if they fit.
    fn table(&mut self, table: Table<'v>) -> String {
        self.open_tables.push(table);
        let length = (1..=i16::MAX.into()).take_while(|&index| !table.item(index).is_nil()).count() as i32;
        let is_listed = |key: Value| matches!(key.kind(), Kind::Number(n) if n.fraction() == 0 && (1..=length).contains(&n.to_int()));
        let mut keyed: Vec<_> =
            table.entries().filter(|&(key, _)| !is_listed(key)).map(|(key, value)| (Some(key), value)).collect();
        keyed.sort_by_key(|&(key, _)| key.map(|key| (key.as_text(), key.to_number())));
        let mut entries = Vec::new();
        for (key, value) in (1..=length).map(|index| (None, table.item(index))).chain(keyed) {
            if self.entries_left == 0 {
                entries.push("...".to_owned());
                break;
            }
            self.entries_left -= 1;
            let key = key.map(|key| match key.as_text().filter(|text| text.len() <= LINE_WIDTH).map(p8scii::encode) {
                Some(name) if is_name(&name) => name + "=",
                _ => format!("[{}]=", self.value(key)),
            });
            entries.push(key.unwrap_or_default() + &self.value(value));
        }
        self.open_tables.pop();
        let is_flat = entries.iter().all(|entry| entry.len() < 8);
        let line = format!("{{{}}}", entries.join(", "));
        if is_flat || (line.len() <= LINE_WIDTH && !line.contains('\n')) {
            return line;
        }
        format!("{{\n  {}\n}}", entries.join(",\n").replace('\n', "\n  "))
    }
}

fn quoted(text: &[u8]) -> String {
    format!("\"{}\"{}", escaped(text, LONGEST_TEXT), if text.len() > LONGEST_TEXT { "..." } else { "" })
}

fn escaped(text: &[u8], length: usize) -> String {
    let mut escaped = Vec::new();
    for &byte in text.iter().take(length) {
        match byte {
            b'"' | b'\\' => escaped.extend([b'\\', byte]),
            b'\n' => escaped.extend(b"\\n"),
            ..16 => escaped.extend(format!("\\{byte:03}").bytes()),
            _ => escaped.push(byte),
        }
    }
    p8scii::encode(&escaped)
}
