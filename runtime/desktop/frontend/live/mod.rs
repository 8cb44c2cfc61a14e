//! A run in real time, which can be edited, questioned, paused and rewound as it goes.

mod commands;
mod editing;
pub mod profile;
mod reload;
mod repl;
pub mod timeline;
mod watcher;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use kart8_console::{Input, Machine};

pub use commands::Command;
use editing::Watch;
pub use reload::Method;
use reload::Replaying;
use repl::Repl;

use crate::cli::RunArgs;
use crate::frontend::session::Session;

/// How long one tick may spend on work that can wait for the next.
const SLICE: Duration = Duration::from_millis(15);
/// Frames a tick.
const FAST_FORWARD_SPEED: u64 = 4;
const REWIND_SPEED: u64 = 2;

pub struct Live {
    pub session: Session,
    watch: Option<Watch>,
    repl: Option<Repl>,
    /// While there is one, the machine is not at the session's frame.
    replaying: Option<Replaying>,
    /// Why the files on disk are not what is running.
    complaint: Option<String>,
    is_paused: bool,
    /// Frames that are to run although the game is paused.
    steps: u64,
    activity: Activity,
    /// Whether a recording is being made that has not been spoilt yet.
    is_recording: bool,
}

/// How the player wants time to pass during one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Normal,
    FastForward,
    Rewind,
    /// The game waits, but edits and entries do not.
    Still,
}

/// What the last tick did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Playing,
    Paused,
    FastForwarding,
    Rewinding,
    /// Rewinding can go no further.
    AtOldestFrame,
    /// A percentage, if it is worth showing.
    Replaying(Option<u8>),
}

impl Live {
    pub fn new(mut session: Session, args: &RunArgs) -> Result<Self> {
        session.keep_timeline();
        Ok(Self {
            watch: args.live.watch.map(|method| Watch::new(method, &session)).transpose()?,
            repl: args.live.repl.then(|| Repl::open(session.data_folder())),
            session,
            replaying: None,
            complaint: None,
            is_paused: false,
            steps: 0,
            activity: Activity::Playing,
            is_recording: args.outputs.record.is_some(),
        })
    }

    /// Does the work of 1/60 s, and tells whether the session has new samples to play.
    pub fn tick(&mut self, input: Option<Input>, pace: Pace) -> bool {
        let deadline = Instant::now() + SLICE;
        self.look_for_saves();
        self.serve_repl(deadline);
        if pace != Pace::Rewind {
            self.catch_up_with_edits();
        }
        self.advance_replay(deadline);
        let frame = self.session.frame();
        self.activity = match &self.replaying {
            Some(replaying) => Activity::Replaying(replaying.progress()),
            None => self.pass_time(input, pace, deadline),
        };
        self.session.frame() > frame
    }

    fn pass_time(&mut self, input: Option<Input>, pace: Pace, deadline: Instant) -> Activity {
        match pace {
            Pace::Still => Activity::Paused,
            Pace::Rewind if self.rewind(REWIND_SPEED) => Activity::Rewinding,
            Pace::Rewind => Activity::AtOldestFrame,
            Pace::FastForward => {
                self.run(FAST_FORWARD_SPEED, input, deadline);
                Activity::FastForwarding
            }
            Pace::Normal if self.is_paused => {
                self.take_steps(input, deadline);
                Activity::Paused
            }
            Pace::Normal => {
                self.run(1, input, deadline);
                Activity::Playing
            }
        }
    }

    /// Runs as many of `frames` as there is time for, and gives their number.
    fn run(&mut self, frames: u64, mut input: Option<Input>, deadline: Instant) -> u64 {
        let mut done = 0;
        while done < frames && !self.session.is_over() && (done == 0 || Instant::now() < deadline) {
            self.session.step(input.clone());
            input.iter_mut().for_each(Input::keep_only_held);
            done += 1;
        }
        done
    }

    fn take_steps(&mut self, input: Option<Input>, deadline: Instant) {
        if self.steps > 0 {
            self.steps -= self.run(self.steps, input, deadline);
            if self.steps == 0 {
                self.tell_position("paused at");
            }
        }
    }

    fn rewind(&mut self, frames: u64) -> bool {
        let has_moved = self.session.travel().is_some_and(|(timeline, machine)| timeline.rewind(machine, frames));
        self.session.arrive(Vec::new());
        has_moved
    }

    /// Warns, once, that input alone no longer explains the run.
    fn spoil_recording(&mut self, cause: &str) {
        if std::mem::take(&mut self.is_recording) {
            self.session.notices.warn(format!("--record holds input alone, so it may not repeat a run with {cause}"));
        }
    }

    pub fn activity(&self) -> Activity {
        self.activity
    }

    pub fn complaint(&self) -> Option<&str> {
        self.complaint.as_deref()
    }

    pub fn is_watching(&self) -> bool {
        self.watch.is_some()
    }

    /// Whether an edit or an entry may yet come.
    pub fn is_attended(&self) -> bool {
        self.watch.is_some() || self.repl.is_some()
    }

    /// Gives the terminal back, and completes saves and captures.
    pub fn finish(mut self) -> Result<ExitCode> {
        self.abandon_replay();
        self.repl = None;
        self.session.finish()
    }
}

/// How many frames of 1/60 s make one of the cart's own.
fn frames_per_update(machine: &Machine) -> u64 {
    60 / u64::from(machine.usage().frame_rate)
}
