//! The calls that are under way in a stopped cart, and what their names mean.

use std::ops::Range;

use crate::board::chunks::Chunks;
use crate::dialect::ENVIRONMENT;
use crate::lua::{Activation, Local, Runtime, Site, Task, Value, Variable};
use crate::machine::boot::outer_names;
use crate::machine::{Machine, State};
use crate::{Location, Picture, StackFrame, Status};

impl Machine {
    /// How many calls of the cart's own functions are under way, or were when it failed.
    pub fn call_count(&self) -> usize {
        self.activations().count()
    }

    /// Some of those calls. The innermost is 0, and a coroutine's are followed by those that resumed it.
    pub fn calls(&self, range: Range<usize>) -> Vec<StackFrame> {
        let is_before_statement = self.state.stopped_at.is_some_and(|offset| offset.is_before_statement());
        let mut calls = Vec::new();
        for (index, call) in self.activations().enumerate().take(range.end).skip(range.start) {
            let Some(mut frame) = self.state.board.chunks.frame(call.site()) else { continue };
            if index == 0 && is_before_statement {
                frame.location = self.start_of_statement(call.site()).unwrap_or(frame.location);
            }
            calls.push(frame);
        }
        calls
    }

    /// A statement's first instruction may belong to a later line, as that of a function literal does.
    fn start_of_statement(&self, site: Site) -> Option<Location> {
        let chunk = self.state.board.chunks.get(site.chunk)?;
        let mut starts = chunk.emitted.statements.iter();
        let start = starts.rfind(|start| start.function_line == site.function_line && start.line <= site.line)?;
        chunk.version.program.locate(start.token)
    }

    /// The screen as far as the cart has drawn it, which [`picture`](Self::picture) shows only once it is finished.
    pub fn unfinished_picture(&self) -> Picture {
        let mut picture = Picture::default();
        picture.capture(&self.state.board.ram);
        picture
    }

    /// Lets a cart that has called `stop()` go on after that call, from its next frame. Tells whether it had.
    pub fn resume_after_stop(&mut self) -> bool {
        let has_stopped = self.state.status == Status::Ended && self.activations().next().is_some();
        if has_stopped {
            self.state.status = Status::Running;
        }
        has_stopped
    }

    /// From now on, a coroutine that dies of an error sends a [`Request::Warning`](crate::Request::Warning).
    pub fn warn_of_coroutine_errors(&mut self) {
        self.lua.warns_of_caught_errors = true;
    }

    pub(super) fn activations(&self) -> impl Iterator<Item = Activation<'_>> {
        activations(&self.lua, &self.state)
    }

    pub(super) fn is_top_level_local(&self, name: &[u8]) -> bool {
        let chunks = &self.state.board.chunks;
        let Some(chunk) = chunks.get(chunks.cart) else { return false };
        let program = &chunk.version.program;
        let declares = |statement| program.declared_by(statement).0.contains(&name);
        outer_names().contains(&name) || (0..program.statement_count()).any(declares)
    }
}

/// The calls that an author would know, innermost first.
pub fn activations<'v>(lua: &'v Runtime, state: &State) -> impl Iterator<Item = Activation<'v>> {
    let task = match (lua.suspended_task(), &state.status) {
        (Some(task), _) => Some(task),
        (None, Status::Failed(_)) => [Task::Menu, Task::Cart].into_iter().find(|&task| lua.has_failed(task)),
        (None, _) => Some(Task::Cart),
    };
    let mut innermost = task.and_then(|task| lua.innermost_call(task));
    if state.stopped_at.is_some_and(|offset| offset.is_before_statement()) {
        innermost = innermost.map(Activation::about_to_run);
    }
    innermost.into_iter().flat_map(Activation::with_callers).filter(|&call| is_authored(&state.board.chunks, call))
}

fn is_authored(chunks: &Chunks, call: Activation) -> bool {
    let site = call.site();
    chunks.get(site.chunk).is_some_and(|chunk| chunk.version.program.is_authored(chunk.emitted.token_on(site.line)))
}

/// A local or a captured variable.
#[derive(Clone, Copy)]
pub enum Binding<'v> {
    Local(Activation<'v>, Local<'v>),
    /// With its index in the closure.
    Captured(usize, Variable<'v>),
}

impl<'v> Binding<'v> {
    pub fn of(call: Activation<'v>, name: &[u8]) -> Option<Self> {
        if let Some(local) = call.locals().filter(|local| local.name == name).last() {
            return Some(Self::Local(call, local));
        }
        let mut captured = call.function().variables().enumerate();
        captured.find(|(_, (known, _))| *known == name).map(|(index, (_, variable))| Self::Captured(index, variable))
    }

    pub fn get(self) -> Value<'v> {
        match self {
            Self::Local(call, local) => call.register(local.register),
            Self::Captured(_, variable) => variable.get(),
        }
    }
}

/// What holds the globals, as a call sees them.
pub fn environment<'v>(lua: &'v Runtime, call: Option<Activation<'v>>) -> Value<'v> {
    let own = call.and_then(|call| Binding::of(call, ENVIRONMENT));
    own.map_or_else(|| lua.existing_registry_table("globals").into(), Binding::get)
}
