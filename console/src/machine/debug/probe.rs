//! What looks at every instruction, and suspends the cart wherever there may be a reason to stop.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::breakpoint::Anchor;
use super::statements::{Starts, Statements};
use super::stop::{Offset, Phase};
use super::watch::Watch;
use crate::board::Board;
use crate::board::chunks::Chunk;
use crate::lua::{Activation, Flow, Observer, Runtime};

#[derive(Default)]
pub struct Probe {
    pub watches: Vec<Watch>,
    anchors: BTreeMap<u32, Anchor>,
    codes: Vec<Code>,
    /// The chunk and line of the function that ran last.
    function: Option<(u32, u32)>,
    /// Its index in `codes`, and its statements' starts. The prelude's have none.
    starts: Option<(usize, Starts)>,
    /// The statements of this frame so far, as indices of a code and in it.
    pub arrivals: Vec<(usize, u32)>,
    pub interest: Interest,
    instructions: u64,
    passed: Option<Offset>,
    target: Option<Offset>,
    found: Option<(Offset, Finding)>,
}

/// One version of a cart's code.
pub struct Code {
    pub statements: Statements,
    /// For each statement, its breakpoints.
    pub breakpoints: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interest {
    #[default]
    TargetOnly,
    Breakpoints,
    EveryStatement,
}

pub enum Finding {
    /// The indices of a code and of a statement in it.
    Statement(usize, u32),
    /// Each watch's number, and what it saw.
    Writes(Vec<(u32, String)>),
    Catch(Vec<u8>),
    Target,
    End,
}

impl Probe {
    pub fn add_anchor(&mut self, id: u32, anchor: Anchor) {
        for code in &mut self.codes {
            code.bind(id, &anchor);
        }
        self.anchors.insert(id, anchor);
    }

    pub fn remove(&mut self, id: u32) {
        self.anchors.remove(&id);
        self.watches.retain(|watch| watch.id != id);
        for breakpoints in self.codes.iter_mut().flat_map(|code| &mut code.breakpoints) {
            breakpoints.retain(|&known| known != id);
        }
    }

    pub fn code(&self, index: usize) -> &Code {
        &self.codes[index]
    }

    pub fn index_of(&mut self, chunk: &Rc<Chunk>) -> usize {
        if let Some(index) = self.codes.iter().position(|code| Rc::ptr_eq(&code.statements.chunk, chunk)) {
            return index;
        }
        let statements = Statements::of(chunk);
        let mut code = Code { breakpoints: vec![Vec::new(); statements.all.len()], statements };
        for (&id, anchor) in &self.anchors {
            code.bind(id, anchor);
        }
        self.codes.push(code);
        self.codes.len() - 1
    }

    pub fn begin_frame(&mut self) {
        self.arrivals.clear();
        self.codes.retain(|code| Rc::strong_count(&code.statements.chunk) > 1);
    }

    /// Prepares to run on from `passed`, and to suspend at `target` at the latest.
    pub fn aim(&mut self, passed: Option<Offset>, target: Offset) {
        self.function = None;
        self.instructions = passed.map_or(0, |offset| offset.instructions);
        self.passed = passed;
        self.target = Some(target);
    }

    /// `None` if the cart has run to the end of its frame.
    pub fn take_finding(&mut self) -> Option<(Offset, Finding)> {
        self.found.take()
    }

    /// The watches whose values have changed since the last look.
    pub fn writes<'v>(&mut self, lua: &'v Runtime, running: Option<Activation<'v>>) -> Vec<(u32, String)> {
        self.watches.iter_mut().filter_map(|watch| Some((watch.id, watch.look(lua, running)?))).collect()
    }

    /// The present offset, unless the cart has been suspended there already.
    fn fresh(&self, phase: Phase) -> Option<Offset> {
        Some(Offset { instructions: self.instructions, phase }).filter(|&offset| Some(offset) > self.passed)
    }

    fn offer(&mut self, offset: Offset, finding: Option<Finding>) -> Flow {
        let finding = finding.or((Some(offset) == self.target).then_some(Finding::Target));
        self.found = finding.map(|finding| (offset, finding));
        if self.found.is_some() { Flow::Suspend } else { Flow::Go }
    }

    fn statement_at(&mut self, board: &Board, call: Activation) -> Option<(usize, u32)> {
        let site = call.site();
        let function = (site.chunk, site.function_line);
        if self.function.replace(function) != Some(function) {
            let code = board.chunks.get(site.chunk).map(|chunk| self.index_of(chunk));
            self.starts = code.map(|code| (code, self.codes[code].statements.starts_in(call)));
        }
        let (code, starts) = self.starts.as_ref()?;
        Some((*code, (*starts.get(call.instruction())?)?))
    }
}

impl Observer for Probe {
    fn before_instruction<'v>(&mut self, lua: &'v Runtime, board: &Board, call: Activation<'v>) -> Flow {
        let is_looking = self.interest > Interest::TargetOnly;
        if let Some(offset) = self.fresh(Phase::Write)
            && (!self.watches.is_empty() || Some(offset) == self.target)
        {
            let writes = if is_looking { self.writes(lua, Some(call)) } else { Vec::new() };
            if self.offer(offset, (!writes.is_empty()).then_some(Finding::Writes(writes))) == Flow::Suspend {
                return Flow::Suspend;
            }
        }
        if let Some(offset) = self.fresh(Phase::Statement)
            && let Some((code, statement)) = self.statement_at(board, call)
        {
            self.arrivals.push((code, statement));
            let is_wanted = self.interest == Interest::EveryStatement
                || (is_looking && !self.codes[code].breakpoints[statement as usize].is_empty());
            if self.offer(offset, is_wanted.then_some(Finding::Statement(code, statement))) == Flow::Suspend {
                return Flow::Suspend;
            }
        }
        self.instructions += 1;
        Flow::Go
    }

    fn before_catch(&mut self, message: &[u8]) -> Flow {
        let Some(offset) = self.fresh(Phase::Catch) else { return Flow::Go };
        self.offer(offset, (self.interest > Interest::TargetOnly).then(|| Finding::Catch(message.to_vec())))
    }
}

impl Code {
    fn bind(&mut self, id: u32, anchor: &Anchor) {
        for statement in anchor.bind(&self.statements) {
            self.breakpoints[statement as usize].push(id);
        }
    }
}
