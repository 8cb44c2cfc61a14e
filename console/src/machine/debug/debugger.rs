//! Running a frame from stop to stop.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::breakpoint::{Anchor, Breakpoint};
use super::goal::Goal;
use super::lines::Lines;
use super::probe::{Finding, Interest, Probe};
use super::rule::{Direction, Judge, Rule, Verdict};
use super::stop::{Frame, Offset, Position, Reason, Stop};
use super::watch::Watch;
use crate::board::chunks::Chunk;
use crate::lua::{Activation, Task};
use crate::machine::frame::runtime_error;
use crate::{CartError, Location, Machine, Request, Status};

/// Breakpoints and watches, and the means to run a machine up to them. It serves one machine.
#[derive(Default)]
#[non_exhaustive]
pub struct Debugger {
    /// Whether to stop when the cart fails or calls `stop()`.
    pub stops_on_errors: bool,
    /// Whether to stop at an error that a `coresume` is about to swallow.
    pub stops_on_coroutine_errors: bool,
    pub(super) probe: Rc<RefCell<Probe>>,
    judges: BTreeMap<u32, Judge>,
    /// In order. They are made again whenever their frames are.
    changes: Vec<Change>,
}

/// What was done to the cart at a stop.
struct Change {
    position: Position,
    /// The cart's code, in which alone the position means anything.
    chunk: Option<Rc<Chunk>>,
    call: Option<usize>,
    code: String,
}

impl Debugger {
    /// Adds a breakpoint, in place of any breakpoint or watch of that number.
    pub fn add_breakpoint(&mut self, machine: &Machine, id: u32, breakpoint: Breakpoint) {
        let Breakpoint { file, line, column, contents, rule } = breakpoint;
        let lines = match (contents, running_chunk(machine)) {
            (None, Some(chunk)) => Lines::in_source(chunk.version.program.source(), &file),
            (contents, _) => Lines::of_file(&contents.unwrap_or_default()),
        };
        self.remove(id);
        self.probe.borrow_mut().add_anchor(id, Anchor { file, line, column, lines });
        self.judges.insert(id, Judge::new(rule));
    }

    /// Watches a variable or a field, which `code` names in the scope of one of [`Machine::calls`].
    pub fn add_watch(
        &mut self,
        machine: &mut Machine,
        id: u32,
        (call, code): (Option<usize>, &str),
        rule: Rule,
    ) -> Result<(), CartError> {
        let watch = Watch::new(machine, id, call, code)?;
        self.remove(id);
        self.probe.borrow_mut().watches.push(watch);
        self.judges.insert(id, Judge::new(rule));
        Ok(())
    }

    /// Removes a breakpoint or a watch, and tells whether there was one.
    pub fn remove(&mut self, id: u32) -> bool {
        self.probe.borrow_mut().remove(id);
        self.judges.remove(&id).is_some()
    }

    /// Gives a breakpoint or a watch another rule, and starts its count of hits again.
    pub fn set_rule(&mut self, id: u32, rule: Rule) {
        if let Some(judge) = self.judges.get_mut(&id) {
            *judge = Judge::new(rule);
        }
    }

    /// Where a breakpoint lies in the running code, or in other `contents` of its file. The line's text is left out.
    pub fn location_of(&self, machine: &Machine, id: u32, contents: Option<&[u8]>) -> Option<Location> {
        let mut probe = self.probe.borrow_mut();
        let index = probe.index_of(&running_chunk(machine)?);
        let code = probe.code(index);
        let statement = &code.statements.all[code.breakpoints.iter().position(|ids| ids.contains(&id))?];
        let file = statement.file.to_string();
        let line = match contents {
            Some(contents) => {
                let running = Lines::in_source(code.statements.chunk.version.program.source(), &file);
                running.follow(statement.line, &Lines::of_file(contents))?
            }
            None => statement.line,
        };
        Some(Location { file, line, column: statement.column, source_line: String::new() })
    }

    /// Begins the frame, or goes on with the one that the machine is in, until there is a reason to stop. `None` if the
    /// cart has run to the end of the frame, which [`Machine::step`] then completes.
    pub fn run(&mut self, machine: &mut Machine, frame: Frame, goal: &Goal) -> Option<Stop> {
        if machine.state.stopped_at.is_none() {
            self.forget_after((frame.number, Offset::START));
        }
        self.look_for(machine, goal);
        let was_running = machine.state.status == Status::Running;
        while machine.state.stopped_at != Some(Offset::END) {
            let (offset, finding) = self.advance(machine, frame, Offset::END);
            let stop = self.judge(machine, (frame.number, offset), finding, goal, Direction::Forwards);
            if let Some(stop) = stop.filter(|_| was_running) {
                return Some(stop);
            }
        }
        None
    }

    /// The last place before `limit` at which a step back would end, or without a step the last breakpoint or write.
    /// The machine must stand before the frame, and is left somewhere in it.
    pub fn last_stop(&mut self, machine: &mut Machine, frame: Frame, goal: &Goal, limit: Offset) -> Option<Stop> {
        self.look_for(machine, goal);
        let was_running = machine.state.status == Status::Running;
        let mut last = None;
        while was_running && machine.state.stopped_at != Some(Offset::END) {
            let (offset, finding) = self.advance(machine, frame, limit);
            if offset >= limit {
                break;
            }
            let stop = match finding {
                Finding::Statement(code, statement) if goal.is_step() => {
                    let is_reached =
                        goal.is_reached(machine, &self.probe.borrow().code(code).statements.all[statement as usize]);
                    is_reached.then(|| Stop::new(offset, Reason::Step))
                }
                _ if goal.is_step() => None,
                finding => self.judge(machine, (frame.number, offset), finding, goal, Direction::Backwards),
            };
            last = stop.or(last);
        }
        last
    }

    /// Runs a machine that stands before the frame to an offset, whatever is on the way. What it asks of the host
    /// meanwhile is dropped, and so are the hits and changes that came later.
    pub fn go_to(&mut self, machine: &mut Machine, frame: Frame, offset: Offset) {
        self.forget_after((frame.number, offset));
        self.probe.borrow_mut().interest = Interest::TargetOnly;
        while self.advance(machine, frame, offset).0 < offset.min(Offset::END) {}
        machine.take_requests();
    }

    /// [`Machine::evaluate_in`] at a stop. It is done again whenever the frame is, until the run goes back before it.
    pub fn change(
        &mut self,
        machine: &mut Machine,
        frame: u64,
        (call, code): (Option<usize>, &str),
    ) -> Result<Vec<String>, CartError> {
        let chunk = running_chunk(machine);
        let values = machine.evaluate_in(call, code)?;
        if let Some(offset) = machine.state.stopped_at {
            self.changes.push(Change { position: (frame, offset), chunk, call, code: code.to_owned() });
        }
        Ok(values)
    }

    /// Whether a [`change`](Self::change) was made in a frame, so that its input alone does not repeat it.
    pub fn has_changed(&self, frame: u64) -> bool {
        self.changes.last().is_some_and(|change| change.position.0 == frame)
    }

    fn forget_after(&mut self, position: Position) {
        self.changes.retain(|change| change.position <= position);
        for judge in self.judges.values_mut() {
            judge.forget_hits_after(position);
        }
    }

    fn look_for(&mut self, machine: &Machine, goal: &Goal) {
        self.probe.borrow_mut().interest =
            if goal.is_step() { Interest::EveryStatement } else { Interest::Breakpoints };
        self.writes(machine);
    }

    fn writes(&self, machine: &Machine) -> Vec<(u32, String)> {
        let lua = &machine.lua;
        let running = lua.innermost_call(lua.suspended_task().unwrap_or(Task::Cart));
        let is_between_instructions = machine.state.status == Status::Running;
        let running = running.filter(|_| is_between_instructions).map(Activation::about_to_run);
        self.probe.borrow_mut().writes(lua, running)
    }

    /// Runs to the probe's next finding, and to `target` at most.
    pub(super) fn advance(&mut self, machine: &mut Machine, frame: Frame, target: Offset) -> (Offset, Finding) {
        let passed = machine.state.stopped_at;
        let first =
            self.changes.partition_point(|change| change.position <= (frame.number, passed.unwrap_or(Offset::START)));
        let changes = self.changes[first..].iter().take_while(|change| change.position.0 == frame.number);
        let changes: Vec<_> = changes.filter(|change| is_running(machine, &change.chunk)).collect();
        self.probe.borrow_mut().aim(passed, changes.first().map_or(target, |change| change.position.1.min(target)));
        machine.observer = Some(self.probe.clone());
        if passed.is_some() {
            machine.resume_frame();
        } else {
            self.probe.borrow_mut().begin_frame();
            machine.begin_frame(frame.input);
        }
        machine.observer = None;
        let (offset, finding) = self.probe.borrow_mut().take_finding().unwrap_or((Offset::END, Finding::End));
        machine.state.stopped_at = Some(offset);
        for change in changes.into_iter().filter(|change| change.position.1 == offset) {
            // It worked before, from the same state.
            let _ = machine.evaluate_in(change.call, &change.code);
            self.writes(machine);
        }
        (offset, finding)
    }

    fn judge(
        &mut self,
        machine: &mut Machine,
        position: Position,
        finding: Finding,
        goal: &Goal,
        direction: Direction,
    ) -> Option<Stop> {
        let mut stop = Stop::new(position.1, Reason::Write);
        let mut is_goal = false;
        let hits: Vec<(u32, Option<String>)> = match finding {
            Finding::Target => return None,
            Finding::Catch(message) => {
                let detail = || Some(runtime_error(&machine.state.board, &message, &[]).message);
                return self.stops_on_coroutine_errors.then(|| Stop {
                    reason: Reason::CoroutineError,
                    detail: detail(),
                    ..stop
                });
            }
            Finding::End if self.stops_on_errors && machine.state.status != Status::Running => return ending(machine),
            // The last instruction of a frame that was cut short may have written.
            Finding::End => self.writes(machine).into_iter().map(|(id, write)| (id, Some(write))).collect(),
            Finding::Writes(writes) => writes.into_iter().map(|(id, write)| (id, Some(write))).collect(),
            Finding::Statement(code, statement) => {
                let probe = self.probe.borrow();
                let code = probe.code(code);
                stop.reason = Reason::Breakpoint;
                is_goal = goal.is_reached(machine, &code.statements.all[statement as usize]);
                code.breakpoints[statement as usize].iter().map(|&id| (id, None)).collect()
            }
        };
        for (id, write) in hits {
            match self.judges.get_mut(&id)?.judge(machine, position, direction) {
                Verdict::Pass => continue,
                Verdict::Stop => stop.detail = stop.detail.or(write),
                Verdict::Broken(mistake) => stop.detail = Some(mistake),
            }
            stop.breakpoints.push(id);
        }
        if stop.breakpoints.is_empty() {
            return is_goal.then(|| Stop::new(position.1, Reason::Step));
        }
        Some(stop)
    }
}

/// The stop for a cart that has just failed or ended. There is none if it has run out of code, or shut down.
fn ending(machine: &Machine) -> Option<Stop> {
    if let Status::Failed(error) = &machine.state.status {
        return Some(Stop { detail: Some(error.message.clone()), ..Stop::new(Offset::END, Reason::Error) });
    }
    let has_shut_down = machine.state.board.requests.contains(&Request::Shutdown);
    (machine.activations().next().is_some() && !has_shut_down).then(|| Stop::new(Offset::END, Reason::Halt))
}

pub(super) fn running_chunk(machine: &Machine) -> Option<Rc<Chunk>> {
    let chunks = &machine.state.board.chunks;
    chunks.get(chunks.cart).cloned()
}

pub(super) fn is_running(machine: &Machine, chunk: &Option<Rc<Chunk>>) -> bool {
    running_chunk(machine).as_ref().map(Rc::as_ptr) == chunk.as_ref().map(Rc::as_ptr)
}
