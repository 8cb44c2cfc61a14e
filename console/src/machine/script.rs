//! Code that runs in turns with the cart, as a test does.

use super::frame::runtime_error;
use super::outside::Ending;
use super::{Machine, inspect};
use crate::CartError;
use crate::cart::{Source, p8scii};
use crate::dialect::Program;
use crate::hardware::fix::Fix;
use crate::lua::{Kind, Task, Value};

/// Where a script has got to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptStep {
    /// It called `yield` outside any coroutine, which is how it asks something of the host.
    Yielded(Vec<ScriptValue>),
    /// It ran to its end.
    Returned(Vec<ScriptValue>),
}

/// A Lua value, copied out of the machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptValue {
    /// `nil`.
    Nil,
    /// `true` or `false`.
    Boolean(bool),
    /// A 16.16 number.
    Number(Fix),
    /// A string, as UTF-8.
    Text(String),
    /// A table, function or coroutine, written out as Lua.
    Other(String),
}

impl Machine {
    /// Begins code that runs in turns with the cart, as a test does. It sees what the REPL sees.
    pub fn start_script(&mut self, source: Source) -> Result<(), CartError> {
        self.start_outside_code(Task::Script, Program::parse(source)?)
    }

    /// Runs the script until it yields or returns. The cart stands still meanwhile, and `flip` only shows the screen.
    pub fn resume_script(&mut self) -> Result<ScriptStep, CartError> {
        let ending = self.run_outside_code(Task::Script)?;
        self.state.picture.capture(&self.state.board.ram);
        let values = self.lua.results().iter().map(|&value| ScriptValue::of(value)).collect();
        Ok(match ending {
            Ending::Returned => ScriptStep::Returned(values),
            Ending::Yielded => ScriptStep::Yielded(values),
        })
    }

    /// An error at the place where the script has yielded, for when the host cannot do what it asked.
    pub fn script_error(&self, message: &str) -> CartError {
        runtime_error(&self.state.board, &p8scii::decode(message.as_bytes()), &self.lua.sites(Task::Script))
    }
}

impl ScriptValue {
    fn of(value: Value) -> Self {
        match value.kind() {
            Kind::Nil => Self::Nil,
            Kind::Boolean(truth) => Self::Boolean(truth),
            Kind::Number(number) => Self::Number(number),
            Kind::Text(text) => Self::Text(p8scii::encode(text)),
            _ => Self::Other(inspect::value(value)),
        }
    }
}
