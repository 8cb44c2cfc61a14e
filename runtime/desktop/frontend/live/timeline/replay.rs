//! Running the present files from the start, through the recorded input.

use std::ops::Range;
use std::time::Instant;

use kart8_console::{LoadError, Machine, Snapshot};

use super::keyframes::{HORIZON, Keyframe, Keyframes};
use super::{BUDGET, Timeline, has_failed, run_silently};

/// It has the use of the machine until it is kept or abandoned, and leaves the timeline alone until then.
pub struct Replay {
    before: Snapshot,
    frames: Range<u64>,
    next: u64,
    keyframes: Keyframes,
}

impl Replay {
    /// If the cart cannot be read, the machine stays as it was.
    pub fn begin(timeline: &mut Timeline, machine: &mut Machine) -> Result<Self, LoadError> {
        timeline.thin(BUDGET);
        let (before, frames) = (machine.snapshot(), timeline.frame - machine.frame()..timeline.frame);
        machine.replay()?;
        Ok(Self { before, next: frames.start, frames, keyframes: Keyframes::default() })
    }

    /// Runs frames until `deadline`, and tells whether it has arrived or failed.
    pub fn advance(&mut self, timeline: &Timeline, machine: &mut Machine, deadline: Instant) -> bool {
        let budget = BUDGET.saturating_sub(timeline.size_without_keyframes() + self.before.size());
        while self.next < self.frames.end && !has_failed(machine) {
            if Instant::now() >= deadline {
                return false;
            }
            run_silently(machine, &timeline.inputs.on(self.next));
            self.next += 1;
            if self.frames.end - self.next <= HORIZON && self.keyframes.is_due(self.next) {
                self.keyframes.push(Keyframe::of(machine, self.next, timeline.revision));
                self.keyframes.thin(budget);
            }
        }
        true
    }

    pub fn percent_done(&self) -> u8 {
        ((self.next - self.frames.start) * 100 / (self.frames.end - self.frames.start).max(1)) as u8
    }

    /// Makes the replayed run the timeline's past.
    pub fn keep(self, timeline: &mut Timeline, machine: &Machine) {
        timeline.keyframes = self.keyframes;
        timeline.quick_save.iter_mut().for_each(|save| save.is_in_the_past = false);
        timeline.note_change(machine);
    }

    pub fn abandon(self, machine: &mut Machine) {
        machine.restore(&self.before);
        machine.take_requests();
    }
}
