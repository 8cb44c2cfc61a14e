//! What a REPL asks of the machine: running an entry, and completing a name.

use std::collections::BTreeSet;

use super::boot::top_level_variable;
use super::outside::Ending;
use super::{Machine, inspect};
use crate::CartError;
use crate::cart::{Source, p8scii};
use crate::dialect::Program;
use crate::lua::Task;

impl Machine {
    /// The file that errors name for a line of a REPL.
    pub const ENTRY_FILE: &str = "repl";

    /// Runs a line of a REPL, and writes the values that it gives as Lua. It sees the cart's globals and top-level
    /// locals. If it fails or does not end, the cart is left exactly as it was.
    pub fn evaluate(&mut self, code: &str) -> Result<Vec<String>, CartError> {
        let program = Program::parse_entry(Source::plain(Self::ENTRY_FILE, p8scii::decode(code.as_bytes())))?;
        self.forget_unused_chunks();
        let before = self.snapshot();
        let values = self.run_entry(program);
        match values {
            Ok(_) => self.state.picture.capture(&self.state.board.ram),
            Err(_) => self.restore(&before),
        }
        values
    }

    fn run_entry(&mut self, program: Program) -> Result<Vec<String>, CartError> {
        self.start_outside_code(Task::Evaluation, program)?;
        match self.run_outside_code(Task::Evaluation)? {
            Ending::Returned => Ok(self.lua.results().iter().map(|&value| inspect::value(value)).collect()),
            Ending::Yielded => Err(CartError::unlocated("there is no coroutine to yield from")),
        }
    }

    /// Whether a line of a REPL is wrong only in that it stops short, so that more lines may complete it.
    pub fn is_unfinished_entry(code: &str) -> bool {
        Program::is_unfinished_entry(&p8scii::decode(code.as_bytes()))
    }

    /// The names that could follow `table.`, or with an empty path every name in the REPL's scope.
    pub fn names_in(&mut self, path: &[&str]) -> Vec<String> {
        // Looking things up allocates, and even that must not disturb the run.
        let before = self.lua.image();
        let names = self.look_up_names(path);
        self.lua.restore(&before);
        names
    }

    fn look_up_names(&self, path: &[&str]) -> Vec<String> {
        let lua = &self.lua;
        let locals = self.top_level_names();
        let mut names = BTreeSet::new();
        if path.is_empty() {
            names.extend(locals.keys().map(|name| p8scii::encode(name)));
        }
        let mut table = Some(lua.registry_table("globals"));
        for (depth, name) in path.iter().enumerate() {
            let name = p8scii::decode(name.as_bytes());
            table = match locals.get(&name) {
                Some(&ordinal) if depth == 0 => top_level_variable(lua, &name, ordinal).get().as_table(),
                _ => table.and_then(|table| table.get(lua.text(&name)).as_table()),
            };
        }
        if let Some(table) = table {
            names.extend(table.entries().filter_map(|(name, _)| name.as_text().map(p8scii::encode)));
        }
        names.into_iter().filter(|name| inspect::is_name(name)).collect()
    }
}
