//! The statements of a cart's code: where their author wrote them, and the instructions that they begin with.

use std::collections::HashMap;
use std::rc::Rc;

use crate::board::chunks::Chunk;
use crate::dialect::{Role, StatementStart};
use crate::lua::Activation;

/// For each of a function's instructions, the index of the statement that begins with it.
pub type Starts = Rc<[Option<u32>]>;

pub struct Statements {
    pub chunk: Rc<Chunk>,
    pub all: Vec<Statement>,
    /// By the emitted line on which a function starts: the indices of its own statements.
    by_function: HashMap<u32, Vec<u32>>,
    starts: HashMap<u32, Starts>,
}

pub struct Statement {
    pub file: Rc<str>,
    pub line: u32,
    pub column: u32,
    /// Whether it is its function's first on that line, or a loop comes back to it.
    pub begins_line: bool,
    pub role: Role,
    emitted_line: u32,
}

impl Statements {
    pub fn of(chunk: &Rc<Chunk>) -> Self {
        let mut all: Vec<Statement> = Vec::new();
        let mut by_function: HashMap<u32, Vec<u32>> = HashMap::new();
        let starts = if chunk.version.is_cart { &chunk.emitted.statements[..] } else { &[] };
        for &StatementStart { token, line, function_line, role } in starts {
            let Some(location) = chunk.version.program.locate(token) else { continue };
            let siblings = by_function.entry(function_line).or_default();
            let previous = siblings.last().map(|&index| &all[index as usize]);
            let begins_line = role == Role::LoopStart
                || previous.is_none_or(|previous| {
                    previous.role == Role::Definition
                        || (&*previous.file, previous.line) != (&*location.file, location.line)
                });
            siblings.push(all.len() as u32);
            let file = location.file.into();
            all.push(Statement {
                file,
                line: location.line,
                column: location.column,
                begins_line,
                role,
                emitted_line: line,
            });
        }
        Self { chunk: Rc::clone(chunk), all, by_function, starts: HashMap::new() }
    }

    pub fn starts_in(&mut self, call: Activation) -> Starts {
        let function_line = call.site().function_line;
        if let Some(starts) = self.starts.get(&function_line) {
            return Rc::clone(starts);
        }
        // Lua gives an instruction the line of the last token that it has read, or an earlier one.
        let mut latest = None;
        let mut starts = Vec::new();
        for &line in call.lines() {
            let owner = self.owner(function_line, line);
            starts.push(owner.filter(|_| owner > latest));
            latest = latest.max(owner);
        }
        Rc::clone(self.starts.entry(function_line).or_insert(starts.into()))
    }

    /// The statement of a function that an emitted line belongs to.
    pub fn owner(&self, function_line: u32, line: u32) -> Option<u32> {
        let own = self.by_function.get(&function_line)?;
        let begun = own.partition_point(|&index| self.all[index as usize].emitted_line <= line);
        own[..begun].last().copied()
    }

    /// Those that a breakpoint stands for: on its line or the next that has any, and with a column the one there.
    pub fn at(&self, file: &str, line: u32, column: Option<u32>) -> Vec<u32> {
        let candidates = (0..).zip(&self.all).filter(|(_, statement)| {
            &*statement.file == file && statement.line >= line && statement.role != Role::Definition
        });
        let Some(found) = candidates.clone().map(|(_, statement)| statement.line).min() else { return Vec::new() };
        let on_line = candidates.filter(|(_, statement)| statement.line == found);
        if let Some(column) = column.filter(|_| found == line)
            && let Some((index, _)) = on_line.clone().filter(|(_, statement)| statement.column <= column).last()
        {
            return vec![index];
        }
        let stops = on_line.filter(|(_, statement)| statement.begins_line || statement.role == Role::LoopBody);
        stops.map(|(index, _)| index).collect()
    }
}
