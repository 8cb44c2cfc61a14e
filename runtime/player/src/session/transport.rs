//! How time passes: playing, pausing, stepping, rewinding and fast-forwarding.

use kart8_console::Input;

use super::run::Run;
use crate::deadline::Deadline;
use crate::event::Position;
use crate::reload::frames_per_update;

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
    /// Frames that are to run although the game is paused.
    steps: u64,
    activity: Activity,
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

    fn take_steps(&mut self, run: &mut Run, input: Option<Input>, deadline: &dyn Deadline) {
        if self.steps > 0 {
            self.steps -= play(run, self.steps, input, deadline);
            if self.steps == 0 {
                run.tell_position(Position::Paused);
            }
        }
    }

    pub fn pause(&mut self, run: &mut Run) {
        self.is_paused = true;
        self.steps = 0;
        run.tell_position(Position::Paused);
    }

    pub fn resume(&mut self, run: &mut Run) {
        self.is_paused = false;
        self.steps = 0;
        run.tell_position(Position::Resumed);
    }

    pub fn step(&mut self, run: &Run, updates: u64) {
        self.is_paused = true;
        self.steps = self.steps.saturating_add(frames_in(run, updates));
    }

    /// By a second if there is no count.
    pub fn rewind(&mut self, run: &mut Run, updates: Option<u64>) {
        self.is_paused = true;
        go_back(run, updates.map_or(60, |updates| frames_in(run, updates)));
        run.tell_position(Position::Paused);
    }

    /// Has a paused game run one frame, and no others that were due.
    pub fn show_one_frame(&mut self) {
        self.steps = u64::from(self.is_paused);
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn is_stepping(&self) -> bool {
        self.steps > 0
    }

    pub fn activity(&self) -> Activity {
        self.activity
    }
}

/// Runs as many of `frames` as there is time for, and gives their number.
fn play(run: &mut Run, frames: u64, mut input: Option<Input>, deadline: &dyn Deadline) -> u64 {
    let mut done = 0;
    while done < frames && !run.is_over() && (done == 0 || !deadline.has_passed()) {
        run.step(input.clone());
        if let Some(input) = &mut input {
            input.keep_only_held();
        }
        done += 1;
    }
    done
}

/// Tells whether the run has moved.
fn go_back(run: &mut Run, frames: u64) -> bool {
    run.with_history(|history, machine| history.rewind(machine, frames)) == Some(true)
}

fn frames_in(run: &Run, updates: u64) -> u64 {
    updates.saturating_mul(run.stage().machine().map_or(1, frames_per_update))
}
