//! Where a step ends.

use super::statements::Statement;
use crate::Machine;

/// What a step does about calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// It stops inside them.
    In,
    /// It runs them whole.
    Over,
    /// It finishes the present one too.
    Out,
}

/// How much a step takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stride {
    /// All the statements on a line.
    Line,
    /// One.
    Statement,
}

/// Where to stop besides breakpoints. The default is nowhere.
#[derive(Clone, Debug, Default)]
pub struct Goal(Option<Reach>);

#[derive(Clone, Debug)]
struct Reach {
    stride: Stride,
    most_calls: Option<usize>,
    /// A callback of the main loop has no caller to return to. This is its function, and the count of updates.
    leaving: Option<(u32, u64)>,
}

impl Goal {
    /// One step from where a machine stands, forwards or backwards.
    pub fn step(machine: &Machine, step: Step, stride: Stride) -> Self {
        let (most_calls, leaving) = match (step, machine.call_count()) {
            (Step::In, _) | (_, 0) => (None, None),
            (Step::Over, calls) => (Some(calls), None),
            (Step::Out, 1) => (Some(1), callback(machine)),
            (Step::Out, calls) => (Some(calls - 1), None),
        };
        Self(Some(Reach { stride, most_calls, leaving }))
    }

    /// Whether it is a step, rather than nowhere.
    pub fn is_step(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn is_reached(&self, machine: &Machine, statement: &Statement) -> bool {
        let Some(Reach { stride, most_calls, leaving }) = self.0 else { return false };
        (stride == Stride::Statement || statement.begins_line)
            && most_calls.is_none_or(|most| machine.activations().nth(most).is_none())
            && (leaving.is_none() || leaving != callback(machine))
    }
}

fn callback(machine: &Machine) -> Option<(u32, u64)> {
    Some((machine.activations().next()?.site().function_line, machine.state.board.timing.update_count))
}
