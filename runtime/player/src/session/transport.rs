//! How time passes: playing, pausing, stepping, rewinding and fast-forwarding.

use kart8_console::{Input, Machine};

use super::run::Run;
use crate::deadline::Deadline;
use crate::event::Position;

/// Frames a tick.
const FAST_FORWARD_SPEED: u64 = 4;
const REWIND_SPEED: u64 = 2;

/// How the player wants time to pass during one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Normal,
    FastForward,
    Rewind,
    /// The game waits, but edits and commands do not.
    Still,
}

/// What the last tick did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Playing,
    Paused,
    FastForwarding,
    Rewinding,
    /// Rewinding can go no further.
    AtOldestFrame,
    /// A percentage, if it is worth showing.
    Replaying(Option<u8>),
}

#[derive(Default)]
pub struct Transport {
    is_paused: bool,
    steps: Steps,
    activity: Activity,
}

/// What is to run although the game is paused.
#[derive(Default)]
struct Steps {
    has_single_frame: bool,
    updates: u64,
    /// Frames without an update that do not yet add up to the time of one.
    idle_frames: u64,
}

impl Transport {
    pub fn pass_time(&mut self, run: &mut Run, input: Option<Input>, pace: Pace, deadline: &dyn Deadline) {
        self.activity = match pace {
            Pace::Still => Activity::Paused,
            Pace::Rewind if go_back(run, REWIND_SPEED) => Activity::Rewinding,
            Pace::Rewind => Activity::AtOldestFrame,
            Pace::FastForward => {
                play(run, FAST_FORWARD_SPEED, input, deadline);
                Activity::FastForwarding
            }
            Pace::Normal if self.is_paused => {
                self.take_steps(run, input, deadline);
                Activity::Paused
            }
            Pace::Normal => {
                play(run, 1, input, deadline);
                Activity::Playing
            }
        };
    }

    fn take_steps(&mut self, run: &mut Run, mut input: Option<Input>, deadline: &dyn Deadline) {
        while self.is_stepping() && !run.is_over() && !run.is_held() {
            let before = update_count(run);
            step(run, &mut input);
            self.steps.count(before, update_count(run), frames_per_update(run));
            if !self.is_stepping() && !run.is_held() {
                run.tell_position(Position::Paused);
            }
            if deadline.has_passed() {
                break;
            }
        }
    }

    pub fn pause(&mut self, run: &mut Run) {
        self.is_paused = true;
        self.steps = Steps::default();
        run.tell_position(Position::Paused);
    }

    pub fn resume(&mut self, run: &mut Run) {
        self.is_paused = false;
        self.steps = Steps::default();
        run.tell_position(Position::Resumed);
    }

    /// As [`Self::pause`] and [`Self::resume`], for a debugger, which has its own way of telling.
    pub fn hold(&mut self) {
        self.is_paused = true;
        self.steps = Steps::default();
    }

    pub fn play_on(&mut self) {
        self.is_paused = false;
        self.steps = Steps::default();
    }

    pub fn step(&mut self, updates: u64) {
        self.is_paused = true;
        self.steps.updates = self.steps.updates.saturating_add(updates);
    }

    /// By a second if there is no count.
    pub fn rewind(&mut self, run: &mut Run, updates: Option<u64>) {
        self.is_paused = true;
        go_back(run, updates.map_or(60, |updates| updates.saturating_mul(frames_per_update(run))));
        run.tell_position(Position::Paused);
    }

    /// Has a paused game run one frame, and no others that were due.
    pub fn show_one_frame(&mut self) {
        self.steps = Steps { has_single_frame: self.is_paused, ..Steps::default() };
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn is_stepping(&self) -> bool {
        self.steps.has_single_frame || self.steps.updates > 0
    }

    pub fn activity(&self) -> Activity {
        self.activity
    }
}

impl Steps {
    /// Counts a frame, by the cart's updates before and after it if it is making any, and otherwise by the clock.
    fn count(&mut self, before: Option<u64>, after: Option<u64>, frames_per_update: u64) {
        if std::mem::take(&mut self.has_single_frame) {
            return;
        }
        let made = match (before, after) {
            (Some(before), Some(after)) if after >= before => after - before,
            (_, Some(_)) => 1,
            (_, None) => {
                self.idle_frames = (self.idle_frames + 1) % frames_per_update;
                u64::from(self.idle_frames == 0)
            }
        };
        self.updates = self.updates.saturating_sub(made);
    }
}

/// Runs as many of `frames` as there is time for.
fn play(run: &mut Run, frames: u64, mut input: Option<Input>, deadline: &dyn Deadline) {
    for done in 0..frames {
        if run.is_over() || (done > 0 && deadline.has_passed()) {
            break;
        }
        step(run, &mut input);
    }
}

/// Leaves in `input` what goes on into the next frame.
fn step(run: &mut Run, input: &mut Option<Input>) {
    run.step(input.clone());
    if let Some(input) = input {
        input.keep_only_held();
    }
}

/// Tells whether the run has moved.
fn go_back(run: &mut Run, frames: u64) -> bool {
    run.with_history(|history, machine| history.rewind(machine, frames)) == Some(true)
}

fn update_count(run: &Run) -> Option<u64> {
    run.stage().machine()?.update_count()
}

fn frames_per_update(run: &Run) -> u64 {
    run.stage().machine().map_or(1, Machine::frames_per_update)
}
