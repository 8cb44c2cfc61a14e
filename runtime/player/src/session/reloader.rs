//! From a change in the cart's files to word of what became of it.

use std::rc::Rc;

use kart8_console::{CartError, Machine, PatchError, PendingPatch, Picture, Status};

use super::run::Run;
use super::transport::Activity;
use crate::deadline::Deadline;
use crate::event::{Event, Severity};
use crate::history::History;
use crate::reload::{Edition, Editions, Reload, ReloadMethod, Work, brief_notice, full_notice};

/// Work of fewer ticks shows no progress.
const PATIENCE: u64 = 15;
const TICKS_BETWEEN_REPORTS: u64 = 60;

pub struct Reloader {
    /// `None` if nobody is watching the files.
    watch: Option<ReloadMethod>,
    editions: Rc<Editions>,
    work: Option<Work>,
    job: Job,
    /// Why the files are not what is running.
    complaint: Option<String>,
}

/// What lasts through the work of one reload.
#[derive(Default)]
struct Job {
    edition: Edition,
    /// Whether the game must not go on in the old code meanwhile.
    holds_the_game: bool,
    ticks: u64,
}

/// What is left for the session to do.
pub enum Outcome {
    Nothing,
    /// The edit is in, and this is the next picture that it will draw.
    Preview(Picture),
    Restart,
}

impl Reloader {
    pub fn new(watch: Option<ReloadMethod>, editions: Rc<Editions>) -> Self {
        Self { watch, editions, work: None, job: Job::default(), complaint: None }
    }

    /// Takes up the files as they are now. If they cannot run, an earlier edit that is still on its way goes on.
    pub fn begin(&mut self, run: &mut Run, method: ReloadMethod) -> Outcome {
        match self.read(run) {
            Some((Ok(pending), edition)) => {
                self.complaint = None;
                let has_failed = run.stage().machine().is_some_and(|machine| *machine.status() != Status::Running);
                run.with_history(|history, _| history.note_revision());
                self.job = Job { edition, holds_the_game: has_failed, ticks: 0 };
                self.carry_out(run, |history, machine| Reload::begin(method, pending, history, machine))
            }
            Some((Err(error), _)) => self.complain(run, error),
            None => Outcome::Nothing,
        }
    }

    /// Going back in time undoes play, but not edits. While the files cannot run, their last good edit serves.
    pub fn catch_up(&mut self, run: &mut Run) -> Outcome {
        if self.work.is_some() || !run.is_out_of_date() {
            return Outcome::Nothing;
        }
        let method = if self.method() == ReloadMethod::Replay { ReloadMethod::Replay } else { ReloadMethod::Patch };
        let (pending, edition) = match self.read(run) {
            Some((Ok(pending), edition)) => (Some(pending), edition),
            _ => (None, self.editions.last_good()),
        };
        self.job = Job { edition, holds_the_game: true, ticks: 0 };
        self.carry_out(run, |history, machine| match pending.map_or_else(|| machine.begin_patch(), Ok) {
            Ok(pending) => Reload::begin(method, pending, history, machine),
            Err(error) => Reload::Refused(error),
        })
    }

    /// Goes on with the work, if there is any.
    pub fn advance(&mut self, run: &mut Run, deadline: &dyn Deadline) -> Outcome {
        let Some(work) = self.work.take() else { return Outcome::Nothing };
        self.job.ticks += 1;
        match &work {
            Work::Replay(replay) if self.job.ticks % TICKS_BETWEEN_REPORTS == PATIENCE => {
                run.events.log(Severity::Information, format!("replaying: {}%", replay.percent_done()));
            }
            Work::Patch(_) if self.job.ticks % TICKS_BETWEEN_REPORTS == PATIENCE => {
                run.events.flash("patching: waiting for the new start-up");
            }
            _ => {}
        }
        self.carry_out(run, |history, machine| Reload::advance(work, history, machine, deadline))
    }

    /// Drops the work and the complaint, because the cart is starting afresh.
    pub fn forget(&mut self) {
        self.work = None;
        self.complaint = None;
    }

    /// `None` while the picker shows.
    fn read(&self, run: &Run) -> Option<(Result<PendingPatch, PatchError>, Edition)> {
        let game = run.stage().game()?;
        game.trust_includes();
        Some(self.editions.record(|| game.machine.begin_patch()))
    }

    /// Takes one step of the job, on the files as they were when it began.
    fn carry_out(&mut self, run: &mut Run, step: impl FnOnce(&mut History, &mut Machine) -> Reload) -> Outcome {
        self.work = None;
        match self.editions.serve(&self.job.edition, || run.with_history(step)) {
            Some(reload) => self.conclude(run, reload),
            None => Outcome::Nothing,
        }
    }

    fn conclude(&mut self, run: &mut Run, reload: Reload) -> Outcome {
        match reload {
            Reload::Unfinished(work) => self.work = Some(work),
            Reload::TurnedToReplay { replay, reason } => {
                run.events.log(Severity::Information, format!("cannot patch, so replaying: {reason:.500}"));
                self.work = Some(Work::Replay(replay));
            }
            Reload::Patched { report, requests, preview } => {
                run.serve(requests);
                self.accept(run, brief_notice(&report), full_notice(&report, run.frame()));
                return Outcome::Preview(preview);
            }
            Reload::Replayed { preview } => {
                self.accept(run, "replayed".to_owned(), format!("replayed to frame {}", run.frame()));
                return Outcome::Preview(preview);
            }
            Reload::Restart => {
                self.accept(run, "restarted".to_owned(), "restarted".to_owned());
                return Outcome::Restart;
            }
            Reload::Failed => run.spoil_recording("edits"),
            Reload::Refused(error) => {
                run.with_history(|history, _| history.note_offer());
                return self.complain(run, error);
            }
        }
        Outcome::Nothing
    }

    fn accept(&mut self, run: &mut Run, brief: String, full: String) {
        self.editions.accept(std::mem::take(&mut self.job.edition));
        run.spoil_recording("edits");
        run.events.push(Event::Reloaded);
        run.events.tell(brief, full);
    }

    fn complain(&mut self, run: &mut Run, error: PatchError) -> Outcome {
        if let PatchError::Syntax(error) = error {
            self.complaint = Some(summarise(&error));
            run.events.push(Event::Failure(error));
        } else {
            self.complaint = Some(error.to_string());
            run.events.log(Severity::Error, error.to_string());
        }
        Outcome::Nothing
    }

    pub fn method(&self) -> ReloadMethod {
        self.watch.unwrap_or(ReloadMethod::Patch)
    }

    pub fn is_watched(&self) -> bool {
        self.watch.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    pub fn is_replaying(&self) -> bool {
        matches!(self.work, Some(Work::Replay(_)))
    }

    /// Whether the game must wait. It plays on while an ordinary save is being patched in.
    pub fn holds_the_game(&self) -> bool {
        self.is_replaying() || (self.is_busy() && self.job.holds_the_game)
    }

    /// `None` unless it is replaying.
    pub fn activity(&self) -> Option<Activity> {
        let Some(Work::Replay(replay)) = &self.work else { return None };
        Some(Activity::Replaying((self.job.ticks >= PATIENCE).then(|| replay.percent_done())))
    }

    pub fn complaint(&self) -> Option<&str> {
        self.complaint.as_deref()
    }
}

fn summarise(error: &CartError) -> String {
    let place = error.location.as_ref().map(|at| format!("{} line {}: ", at.file, at.line)).unwrap_or_default();
    format!("{place}{:.200}", error.message)
}
