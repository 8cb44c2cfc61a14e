//! Finding a stop again after the code has been edited.

use std::rc::Rc;

use super::breakpoint::Anchor;
use super::debugger::{Debugger, is_running, running_chunk};
use super::lines::Lines;
use super::probe::{Finding, Interest};
use super::stop::{Frame, Offset};
use crate::Machine;
use crate::board::chunks::Chunk;

/// A stop, in terms that outlast an edit: a statement, and how often its frame had reached it.
pub struct Bookmark {
    chunk: Option<Rc<Chunk>>,
    statement: Option<(Anchor, usize)>,
}

impl Bookmark {
    /// Whether the machine's code is the same, so that the stop's own offset still holds.
    pub fn fits(&self, machine: &Machine) -> bool {
        is_running(machine, &self.chunk)
    }
}

impl Debugger {
    /// Marks the stop at which the machine stands.
    pub fn bookmark(&self, machine: &Machine) -> Bookmark {
        let mut probe = self.probe.borrow_mut();
        let statement = machine.activations().next().and_then(|call| {
            let site = call.site();
            let code = probe.index_of(machine.state.board.chunks.get(site.chunk)?);
            let statements = &probe.code(code).statements;
            let index = statements.owner(site.function_line, site.line)?;
            let arrivals = probe.arrivals.iter().filter(|&&arrival| arrival == (code, index)).count();
            let statement = &statements.all[index as usize];
            let lines = Lines::in_source(statements.chunk.version.program.source(), &statement.file);
            let column = (!statement.begins_line).then_some(statement.column);
            Some((Anchor { file: statement.file.to_string(), line: statement.line, column, lines }, arrivals))
        });
        Bookmark { chunk: running_chunk(machine), statement }
    }

    /// Where a bookmark lies in the frame as it now runs, or else the frame's first statement. The machine must stand
    /// before the frame, and is left somewhere in it.
    pub fn find(&mut self, machine: &mut Machine, frame: Frame, bookmark: &Bookmark) -> Option<Offset> {
        let mut arrivals_left = bookmark.statement.as_ref().map_or(0, |(_, arrivals)| *arrivals);
        let mut wanted: Vec<(usize, Option<u32>)> = Vec::new();
        let mut found = None;
        self.probe.borrow_mut().interest = Interest::EveryStatement;
        while machine.state.stopped_at != Some(Offset::END) {
            let (offset, finding) = self.advance(machine, frame, Offset::END);
            let Finding::Statement(code, statement) = finding else { continue };
            found.get_or_insert(offset);
            let Some((anchor, _)) = &bookmark.statement else { break };
            if wanted.iter().all(|&(known, _)| known != code) {
                wanted.push((code, anchor.bind(&self.probe.borrow().code(code).statements).first().copied()));
            }
            if wanted.contains(&(code, Some(statement))) {
                found = Some(offset);
                if arrivals_left <= 1 {
                    break;
                }
                arrivals_left -= 1;
            }
        }
        found
    }
}
