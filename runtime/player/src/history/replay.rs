//! Running the present files from the start, through the recorded input.

use std::ops::Range;

use kart8_console::{LoadError, Machine, Snapshot};

use super::keyframes::{HORIZON, Keyframe, Keyframes};
use super::timeline::{History, has_failed, run_silently};
use crate::deadline::Deadline;

/// It borrows the machine for one slice of work at a time, and can be dropped between any two.
pub struct Replay {
    reached: Snapshot,
    frames: Range<u64>,
    next: u64,
    keyframes: Keyframes,
}

impl Replay {
    pub fn begin(history: &History, machine: &mut Machine) -> Result<Self, LoadError> {
        let present = machine.snapshot();
        let frames = history.frame() - machine.frame()..history.frame();
        machine.replay()?;
        let reached = leave_for(&present, machine);
        Ok(Self { reached, next: frames.start, frames, keyframes: Keyframes::default() })
    }

    /// Runs frames until `deadline`, and tells whether it has arrived or failed. The machine is left as it was.
    pub fn advance(&mut self, history: &History, machine: &mut Machine, deadline: &dyn Deadline) -> bool {
        let present = machine.snapshot();
        let budget = history.keyframe_budget().saturating_sub(present.size() + self.reached.size());
        machine.restore(&self.reached);
        while self.next < self.frames.end && !has_failed(machine) {
            run_silently(machine, &history.inputs().on(self.next));
            self.next += 1;
            if self.frames.end - self.next <= HORIZON && self.keyframes.is_due(self.next) {
                self.keyframes.push(Keyframe::of(machine, self.next, history.revision()));
                self.keyframes.thin(budget);
            }
            if deadline.has_passed() {
                break;
            }
        }
        let is_over = self.next == self.frames.end || has_failed(machine);
        self.reached = leave_for(&present, machine);
        is_over
    }

    pub fn percent_done(&self) -> u8 {
        ((self.next - self.frames.start) * 100 / (self.frames.end - self.frames.start).max(1)) as u8
    }

    /// Runs `look` on the machine as the replay has left it, and then puts the machine back.
    pub fn inspect<T>(&self, machine: &mut Machine, look: impl FnOnce(&mut Machine) -> T) -> T {
        let present = machine.snapshot();
        machine.restore(&self.reached);
        let seen = look(machine);
        machine.restore(&present);
        seen
    }

    /// Makes the replayed run the present and the past.
    pub fn keep(self, history: &mut History, machine: &mut Machine) {
        machine.restore(&self.reached);
        history.replace_past(self.keyframes, machine);
    }
}

/// Puts the machine back to `present`, and gives the moment that it has left.
fn leave_for(present: &Snapshot, machine: &mut Machine) -> Snapshot {
    machine.take_requests();
    let left = machine.snapshot();
    machine.restore(present);
    left
}
