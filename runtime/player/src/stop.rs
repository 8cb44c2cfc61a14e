//! What a debugger tells of a stopped game.

use kart8_console::debug::Reason;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stopped {
    /// The frame that is under way.
    pub frame: u64,
    pub cause: Cause,
    /// The breakpoints and watches that asked for it.
    pub breakpoints: Vec<u32>,
    /// An error's message, or what a write has changed. It may hold any character.
    pub detail: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Entry,
    Pause,
    Step,
    /// It has reached the line or the condition that it was to run until.
    Goal,
    Breakpoint,
    Write,
    Error,
    CoroutineError,
    /// The cart has called `stop()`.
    Halt,
    /// Going back has found nothing to stop for.
    OldestMoment,
    /// The frame has been run again in edited code.
    Edit,
}

impl Stopped {
    /// In a few words.
    pub fn describe(&self) -> String {
        let cause = match self.cause {
            Cause::Entry => "at the start",
            Cause::Pause => "on request",
            Cause::Step => "after a step",
            Cause::Goal => "as asked",
            Cause::Breakpoint => "at a breakpoint",
            Cause::Write => "after a write",
            Cause::Error => "at an error",
            Cause::CoroutineError => "at an error in a coroutine",
            Cause::Halt => "by stop()",
            Cause::OldestMoment => "at the oldest moment that is kept",
            Cause::Edit => "in the edited code",
        };
        let detail = self.detail.as_ref().map(|detail| format!(": {detail:.300}")).unwrap_or_default();
        format!("stopped in frame {} {cause}{detail}", self.frame)
    }
}

impl Cause {
    /// `at_goal` is what reaching the goal means this time.
    pub(crate) fn of(reason: Reason, at_goal: Self) -> Self {
        match reason {
            Reason::Breakpoint => Self::Breakpoint,
            Reason::Write => Self::Write,
            Reason::Error => Self::Error,
            Reason::CoroutineError => Self::CoroutineError,
            Reason::Halt => Self::Halt,
            _ => at_goal,
        }
    }
}
