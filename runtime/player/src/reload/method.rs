//! Getting an edit in by the gentlest means that works: a patch, a replay or a restart.

use kart8_console::{CartError, ErrorKind, Machine, PatchError, PatchReport, PendingPatch, Picture, Request, Status};

use super::trial::{lasting_old_code, try_out};
use crate::deadline::Deadline;
use crate::history::{History, Replay};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReloadMethod {
    /// Put the edit into the running game
    Patch,
    /// Start the new code afresh, and run it through your input to the same frame
    Replay,
    /// Start the new code afresh
    Restart,
}

/// How far a reload has got. A preview is the next picture that the new code will draw.
pub enum Reload {
    Unfinished(Work),
    /// `reason` tells why a patch would not do.
    TurnedToReplay {
        replay: Box<Replay>,
        reason: String,
    },
    Patched {
        report: PatchReport,
        requests: Vec<Request>,
        preview: Picture,
    },
    Replayed {
        preview: Picture,
    },
    /// The files are sound, and the session should start them afresh.
    Restart,
    /// The files cannot run, and the run goes on as it was.
    Refused(PatchError),
    /// The new code has a bug. The machine shows its error, in the old state.
    Failed,
}

/// What takes several ticks.
pub enum Work {
    Patch(Box<PendingPatch>),
    Replay(Box<Replay>),
}

impl Reload {
    /// `pending` shows that the files are sound.
    pub fn begin(method: ReloadMethod, pending: PendingPatch, history: &mut History, machine: &mut Machine) -> Self {
        let has_failed = matches!(machine.status(), Status::Failed(_));
        // A cart that has ended or never got going has no place to keep, and its author wants to see it run.
        if method == ReloadMethod::Restart
            || *machine.status() == Status::Ended
            || !history.go_back_to_last_good_frame(machine)
        {
            history.note_offer();
            return Self::Restart;
        }
        if method == ReloadMethod::Replay {
            return replay(history, machine, |replay| Self::Unfinished(Work::Replay(replay)));
        }
        match if has_failed { machine.begin_patch() } else { Ok(pending) } {
            Ok(pending) => Self::Unfinished(Work::Patch(Box::new(pending))),
            Err(error) => Self::Refused(error),
        }
    }

    /// Does one slice of the work.
    pub fn advance(work: Work, history: &mut History, machine: &mut Machine, deadline: &dyn Deadline) -> Self {
        match work {
            Work::Patch(pending) => advance_patch(pending, history, machine, deadline),
            Work::Replay(replay) => advance_replay(replay, history, machine, deadline),
        }
    }
}

fn advance_patch(
    mut pending: Box<PendingPatch>,
    history: &mut History,
    machine: &mut Machine,
    deadline: &dyn Deadline,
) -> Reload {
    // The game has gone on meanwhile, and may have failed, loaded another cart or been taken back.
    if !pending.fits(machine) || *machine.status() != Status::Running {
        return match machine.begin_patch() {
            Ok(pending) => Reload::begin(ReloadMethod::Patch, pending, history, machine),
            Err(error) => Reload::Refused(error),
        };
    }
    while !pending.is_ready() {
        pending.advance();
        if deadline.has_passed() && !pending.is_ready() {
            return Reload::Unfinished(Work::Patch(pending));
        }
    }
    let before = machine.snapshot();
    match patch(*pending, history, machine) {
        Ok(patched) => patched,
        Err(PatchError::NeedsReplay(reason)) => {
            machine.restore(&before);
            replay(history, machine, |replay| Reload::TurnedToReplay { replay, reason })
        }
        Err(error) => Reload::Refused(error),
    }
}

fn patch(pending: PendingPatch, history: &mut History, machine: &mut Machine) -> Result<Reload, PatchError> {
    let report = machine.finish_patch(pending)?;
    let requests = machine.take_requests();
    let input = history.held_input();
    let preview = try_out(machine, &input)
        .map_err(|error| PatchError::NeedsReplay(format!("the patched cart fails at once ({error})")))?;
    if let Some(reason) = lasting_old_code(machine, &input, &report) {
        return Err(PatchError::NeedsReplay(reason));
    }
    history.note_offer();
    history.note_change(machine);
    Ok(Reload::Patched { report, requests, preview })
}

fn replay(history: &mut History, machine: &mut Machine, begun: impl FnOnce(Box<Replay>) -> Reload) -> Reload {
    history.note_offer();
    if machine.comes_from_state() {
        let reason = "a game that comes from a save state cannot be replayed; restart it to run the files as they are";
        return Reload::Refused(PatchError::NeedsReplay(reason.to_owned()));
    }
    history.trim();
    match Replay::begin(history, machine) {
        Ok(replay) => begun(Box::new(replay)),
        Err(error) => Reload::Refused(error.into()),
    }
}

fn advance_replay(
    mut replay: Box<Replay>,
    history: &mut History,
    machine: &mut Machine,
    deadline: &dyn Deadline,
) -> Reload {
    if !replay.advance(history, machine, deadline) {
        return Reload::Unfinished(Work::Replay(replay));
    }
    match replay.inspect(machine, |machine| try_out(machine, &history.held_input())) {
        Ok(preview) => {
            replay.keep(history, machine);
            Reload::Replayed { preview }
        }
        Err(error @ CartError { kind: ErrorKind::Syntax, .. }) => Reload::Refused(error.into()),
        Err(error) => {
            history.fail(machine, error);
            Reload::Failed
        }
    }
}
