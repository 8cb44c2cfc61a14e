//! From a change in the cart's files to word of what became of it.

use kart8_console::{CartError, Patch, Picture};

use super::run::Run;
use super::transport::Activity;
use crate::deadline::Deadline;
use crate::event::{Event, Severity};
use crate::history::Replay;
use crate::reload::{self, Reload, ReloadMethod};

/// Replays of fewer ticks show no progress.
const PATIENCE: u64 = 15;
const TICKS_BETWEEN_REPORTS: u64 = 60;

pub struct Reloader {
    /// `None` if nobody is watching the files.
    watch: Option<ReloadMethod>,
    /// The game waits while there is one.
    replay: Option<Box<Replay>>,
    /// How long the replay has taken.
    ticks: u64,
    /// Why the files are not what is running.
    complaint: Option<String>,
}

/// What is left for the session to do.
pub enum Outcome {
    Nothing,
    /// The edit is in, and this is the next picture that it will draw.
    Preview(Picture),
    Restart,
}

impl Reloader {
    pub fn new(watch: Option<ReloadMethod>) -> Self {
        Self { watch, replay: None, ticks: 0, complaint: None }
    }

    pub fn begin(&mut self, run: &mut Run, method: ReloadMethod) -> Outcome {
        self.replay = None;
        self.ticks = 0;
        if let Some(game) = run.stage().game() {
            game.trust_includes();
        }
        match run.with_history(|history, machine| Reload::begin(method, history, machine)) {
            Some(reload) => self.conclude(run, reload),
            None => Outcome::Nothing,
        }
    }

    /// Goes on with the replay, if there is one.
    pub fn advance(&mut self, run: &mut Run, deadline: &dyn Deadline) -> Outcome {
        let Some(replay) = self.replay.take() else { return Outcome::Nothing };
        self.ticks += 1;
        if self.ticks % TICKS_BETWEEN_REPORTS == PATIENCE {
            run.events.log(Severity::Information, format!("replaying: {}%", replay.percent_done()));
        }
        match run.with_history(|history, machine| Reload::advance(replay, history, machine, deadline)) {
            Some(reload) => self.conclude(run, reload),
            None => Outcome::Nothing,
        }
    }

    /// Drops the replay and the complaint, because the cart is starting afresh.
    pub fn forget(&mut self) {
        *self = Self::new(self.watch);
    }

    fn conclude(&mut self, run: &mut Run, reload: Reload) -> Outcome {
        self.complaint = None;
        match reload {
            Reload::Replaying { replay, reason } => {
                if let Some(reason) = reason {
                    run.events.log(Severity::Information, format!("cannot patch, so replaying: {reason:.500}"));
                }
                self.replay = Some(replay);
            }
            Reload::Patched { patch, requests, preview } => {
                run.serve(requests);
                run.spoil_recording("edits");
                announce(run, patch);
                return Outcome::Preview(preview);
            }
            Reload::Replayed { preview } => {
                run.spoil_recording("edits");
                run.events.tell("replayed", format!("replayed to frame {}", run.frame()));
                return Outcome::Preview(preview);
            }
            Reload::Restart => {
                run.spoil_recording("edits");
                run.events.tell("restarted", "restarted");
                return Outcome::Restart;
            }
            Reload::Failed => run.spoil_recording("edits"),
            Reload::Unreadable(error) => {
                run.events.log(Severity::Error, error.to_string());
                self.complaint = Some(error.to_string());
            }
            Reload::SyntaxError(error) => {
                self.complaint = Some(summarise(&error));
                run.events.push(Event::Failure(error));
            }
        }
        Outcome::Nothing
    }

    pub fn method(&self) -> ReloadMethod {
        self.watch.unwrap_or(ReloadMethod::Patch)
    }

    pub fn is_watched(&self) -> bool {
        self.watch.is_some()
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    /// `None` unless it is replaying.
    pub fn activity(&self) -> Option<Activity> {
        let replay = self.replay.as_ref()?;
        Some(Activity::Replaying((self.ticks >= PATIENCE).then(|| replay.percent_done())))
    }

    pub fn complaint(&self) -> Option<&str> {
        self.complaint.as_deref()
    }
}

fn announce(run: &mut Run, patch: Patch) {
    let changes = reload::describe(patch);
    let full = format!("patched at frame {}: {changes}", run.frame());
    if patch.has_new_init {
        run.events.tell("patched; ctrl-r runs _init", full + "; _init runs again only on a restart or replay");
    } else {
        run.events.tell(format!("patched: {changes}"), full);
    }
}

fn summarise(error: &CartError) -> String {
    let place = error.location.as_ref().map(|at| format!("{} line {}: ", at.file, at.line)).unwrap_or_default();
    format!("{place}{:.200}", error.message)
}
