//! Watches: noticing that a variable or a field has changed.

use super::calls::{Binding, environment};
use super::key::Key;
use crate::cart::{Source, p8scii};
use crate::dialect::Program;
use crate::dialect::tree::Expression;
use crate::lua::{Activation, Function, Local, Runtime, Task, Tracked, Value};
use crate::machine::inspect;
use crate::{CartError, Machine};

pub struct Watch {
    pub id: u32,
    name: String,
    /// The table, coroutine or closure that holds the value.
    holder: Tracked,
    place: Place,
    /// The value at the last look, and that in words. `None` while its place does not exist.
    seen: Option<(Key, String)>,
}

enum Place {
    Field(Key),
    /// Of the call at this height, in the function that starts on this line.
    Local {
        height: usize,
        function_line: u32,
        declaration: usize,
    },
    Captured(usize),
}

impl Watch {
    /// A field is that of the table that `code` leads to now, whatever else comes to be called so.
    pub fn new(machine: &mut Machine, id: u32, call: Option<usize>, code: &str) -> Result<Self, CartError> {
        let program = Program::parse_entry(Source::plain(Machine::ENTRY_FILE, p8scii::decode(code.as_bytes())))?;
        let found = match (program.sole_value(), program.split_last_index()) {
            (Some(Expression::Name(name)), _) => variable(machine, call, program.spelling(*name)),
            (_, Some((table, key))) => {
                let tables = machine.lua.made(crate::lua::ObjectKind::Table);
                machine.try_in(call, &format!("({table}),({key})"), |machine| {
                    let &[table, key] = machine.lua.results() else { return None };
                    let serial = table.as_table().and(table.serial()).filter(|serial| serial.number <= tables)?;
                    Some((Tracked::new(serial), Place::Field(Key::of(key))))
                })?
            }
            _ => None,
        };
        let Some((holder, place)) = found else {
            return Err(CartError::unlocated(&format!(
                "{code:.80} is not a variable, or a field of a table that exists"
            )));
        };
        Ok(Self { id, name: code.to_owned(), holder, place, seen: None })
    }

    /// What has changed since the last look. `running` is the innermost call, at its next instruction.
    pub fn look<'v>(&mut self, lua: &'v Runtime, running: Option<Activation<'v>>) -> Option<String> {
        let Some(value) = self.read(lua, running) else {
            self.seen = None;
            return None;
        };
        if self.seen.as_ref().is_some_and(|(seen, _)| seen.is(value)) {
            return None;
        }
        let new = inspect::brief(value);
        Some(match self.seen.replace((Key::of(value), new.clone())) {
            Some((_, old)) => format!("{}: {old} -> {new}", self.name),
            None => format!("{} begins as {new}", self.name),
        })
    }

    fn read<'v>(&mut self, lua: &'v Runtime, running: Option<Activation<'v>>) -> Option<Value<'v>> {
        let holder = self.holder.get(lua);
        match self.place {
            Place::Field(ref key) => Some(key.look_up(lua, holder.as_table()?)),
            Place::Captured(index) => Some(Function::of(holder)?.variables().nth(index)?.1.get()),
            Place::Local { height, function_line, declaration } => {
                let running = running.filter(|call| call.coroutine().is_identical(holder));
                let call = running.into_iter().chain(lua.calls_of(holder)).find(|call| call.height() <= height)?;
                if (call.height(), call.site().function_line) != (height, function_line) {
                    return None;
                }
                Some(call.register(call.locals().find(|local| local.declaration == declaration)?.register))
            }
        }
    }
}

fn variable(machine: &Machine, call: Option<usize>, name: &[u8]) -> Option<(Tracked, Place)> {
    let lua = &machine.lua;
    let call = call.and_then(|index| machine.activations().nth(index));
    let top_level = lua.innermost_call(Task::Cart).and_then(|call| call.with_callers().last());
    let binding = [call, top_level].into_iter().flatten().find_map(|call| Some((call, Binding::of(call, name)?)));
    match binding {
        Some((_, Binding::Local(call, local))) => place_of(call, local),
        Some((call, Binding::Captured(index, variable))) => {
            // While it is still a local, it has a longer past than the closure has.
            match call.with_callers().find_map(|owner| Some((owner, owner.local_behind(variable)?))) {
                Some((owner, local)) => place_of(owner, local),
                None => Some((Tracked::new(call.function().value().serial()?), Place::Captured(index))),
            }
        }
        None if machine.is_top_level_local(name) => None,
        None => Some((Tracked::new(environment(lua, call).serial()?), Place::Field(Key::Text(name.to_vec())))),
    }
}

fn place_of(call: Activation, local: Local) -> Option<(Tracked, Place)> {
    let function_line = call.site().function_line;
    let place = Place::Local { height: call.height(), function_line, declaration: local.declaration };
    Some((Tracked::new(call.coroutine().serial()?), place))
}
