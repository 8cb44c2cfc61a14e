//! A value that is remembered outside the heap, to be compared or looked up at another moment.

use crate::Fix;
use crate::lua::{Kind, Runtime, Serial, Table, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Nil,
    Boolean(bool),
    Number(Fix),
    Text(Vec<u8>),
    Object(Option<Serial>),
}

impl Key {
    pub fn of(value: Value) -> Self {
        match value.kind() {
            Kind::Nil => Self::Nil,
            Kind::Boolean(truth) => Self::Boolean(truth),
            Kind::Number(number) => Self::Number(number),
            Kind::Text(text) => Self::Text(text.to_vec()),
            Kind::Table(_) | Kind::Function | Kind::Coroutine => Self::Object(value.serial()),
        }
    }

    pub fn is(&self, value: Value) -> bool {
        match value.as_text() {
            Some(text) => matches!(self, Self::Text(own) if own == text),
            None => *self == Self::of(value),
        }
    }

    /// `rawget`.
    pub fn look_up<'v>(&self, lua: &'v Runtime, table: Table<'v>) -> Value<'v> {
        match self {
            Self::Nil => Value::NIL,
            Self::Boolean(truth) => table.get((*truth).into()),
            Self::Number(number) => table.get((*number).into()),
            Self::Text(text) => lua.field(table, text),
            Self::Object(_) => table.entries().find(|&(key, _)| self.is(key)).map_or(Value::NIL, |(_, value)| value),
        }
    }
}
