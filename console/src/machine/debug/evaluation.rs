//! Running code in the scope of a call that is under way.

use std::collections::BTreeSet;

use super::calls::{Binding, activations};
use crate::CartError;
use crate::board::chunks::Version;
use crate::cart::{Source, p8scii};
use crate::dialect::{IMPLIED_NAMES, Program};
use crate::lua::{Task, Value, Variable};
use crate::machine::boot::{self, top_level_variable};
use crate::machine::outside::Ending;
use crate::machine::{Machine, inspect};

impl Machine {
    /// Like [`evaluate`](Self::evaluate), but the code sees and may assign the variables of one of the
    /// [`calls`](Self::calls).
    pub fn evaluate_in(&mut self, call: Option<usize>, code: &str) -> Result<Vec<String>, CartError> {
        let before = self.snapshot();
        let ran = self.run_in(call, code).inspect_err(|_| self.restore(&before));
        ran.map(|()| self.lua.results().iter().map(|&value| inspect::value(value)).collect())
    }

    /// The same for code whose effects are all undone.
    pub fn show(&mut self, call: Option<usize>, code: &str) -> Result<Vec<String>, CartError> {
        self.try_in(call, code, |machine| machine.lua.results().iter().map(|&value| inspect::value(value)).collect())
    }

    /// Whether an expression is true. Its effects are undone.
    pub fn holds(&mut self, call: Option<usize>, code: &str) -> Result<bool, CartError> {
        self.try_in(call, code, |machine| machine.lua.results().first().is_some_and(|value| value.is_true()))
    }

    /// Whether code is a statement, such as an assignment or a call, and so is meant to have an effect.
    pub fn is_statement(code: &str) -> bool {
        Program::parse(entry(code)).is_ok()
    }

    /// The syntax error in an expression, if it has one.
    pub fn check_expression(code: &str) -> Result<(), CartError> {
        Program::parse_expressions(entry(code)).map(drop)
    }

    /// An expression's values for a log, where strings need no quotes.
    pub(super) fn text_of(&mut self, call: Option<usize>, code: &str) -> Result<String, CartError> {
        let text = |&value: &Value| value.as_text().map_or_else(|| inspect::value(value), p8scii::as_typed);
        self.try_in(call, code, |machine| machine.lua.results().iter().map(text).collect::<Vec<_>>().join(" "))
    }

    /// Runs code, lets `look` see its results, and puts everything back.
    pub(super) fn try_in<T>(
        &mut self,
        call: Option<usize>,
        code: &str,
        look: impl FnOnce(&Self) -> T,
    ) -> Result<T, CartError> {
        let before = self.snapshot();
        let profile = self.state.board.profile.take();
        let seen = self.run_in(call, code).map(|()| look(self));
        self.state.board.requests = before.state.board.requests.clone();
        self.restore(&before);
        self.state.board.profile = profile;
        seen
    }

    fn run_in(&mut self, call: Option<usize>, code: &str) -> Result<(), CartError> {
        self.start_in(call, Program::parse_entry(entry(code))?)?;
        if let Ending::Yielded = self.run_outside_code(Task::Evaluation)? {
            return Err(CartError::unlocated("there is no coroutine to yield from"));
        }
        self.take_back_locals(call);
        Ok(())
    }

    /// The code gets copies of the locals, since a function that has no closures never closes a captured register.
    fn start_in(&mut self, call: Option<usize>, program: Program) -> Result<(), CartError> {
        if self.state.board.chunks.get(self.state.board.chunks.cart).is_none() {
            return Err(CartError::unlocated("the cart has not compiled, so there is nothing to run this in"));
        }
        let top_level = self.top_level_names();
        let lua = &self.lua;
        let call = call.and_then(|index| activations(lua, &self.state).nth(index));
        let binding = |name: &[u8]| call.and_then(|call| Binding::of(call, name));
        let is_in_scope = |name: &&[u8]| binding(name).is_some() || top_level.contains_key(*name);
        let used: BTreeSet<&[u8]> = program.names().chain(IMPLIED_NAMES).filter(is_in_scope).collect();
        let emitted = program.emit(&Vec::from_iter(used));
        let code = boot::load(lua, &mut self.state.board.chunks, Version::new(program, false), emitted)?;
        let variable = |name| match binding(name) {
            Some(Binding::Local(call, local)) => {
                let value = call.register(local.register);
                let copy = lua.variable(value);
                lua.set(lua.registry_table("lent locals"), local.register.into(), copy.to_registry_value());
                lua.set(lua.registry_table("lent values"), local.register.into(), value);
                copy
            }
            Some(Binding::Captured(_, variable)) => variable,
            None => top_level_variable(lua, name, top_level[name]),
        };
        let variables: Vec<_> = code.captured_names().map(variable).collect();
        let arguments = call.map(|call| call.extra_arguments()).unwrap_or_default();
        lua.start(Task::Evaluation, lua.closure(code, &variables), arguments);
        Ok(())
    }

    /// Stores those that the code has assigned. Any other may have been changed through a closure.
    fn take_back_locals(&self, call: Option<usize>) {
        let lua = &self.lua;
        let (Some(locals), Some(values)) =
            (lua.existing_registry_table("lent locals"), lua.existing_registry_table("lent values"))
        else {
            return;
        };
        let call = call.and_then(|index| self.activations().nth(index));
        for register in 0..=u8::MAX {
            let key = register.into();
            let Some(copy) = Variable::from_registry_value(locals.get(key)) else { continue };
            if let Some(call) = call
                && !copy.get().is_identical(values.get(key))
            {
                lua.set_local(call, register, copy.get());
            }
            lua.set(locals, key, Value::NIL);
            lua.set(values, key, Value::NIL);
        }
    }
}

fn entry(code: &str) -> Source {
    Source::plain(Machine::ENTRY_FILE, p8scii::decode(code.as_bytes()))
}
