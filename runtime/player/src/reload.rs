//! Bringing the files as they are now into the run, by the gentlest means that works.

use kart8_console::{CartError, ErrorKind, LoadError, Machine, Patch, PatchError, Picture, Request, Status};

use crate::deadline::Deadline;
use crate::history::{History, Replay, run_silently};

/// New code that fails within this many frames is not let into the run.
const TRIAL_FRAMES: u64 = 12;
/// A call that outlasts this many frames is taken for a loop of the cart's own, and not for a fade.
const LONGEST_CALL: u64 = 120;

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
    Patched {
        patch: Patch,
        requests: Vec<Request>,
        preview: Picture,
    },
    /// `reason` tells, once, why a patch would not do.
    Replaying {
        replay: Box<Replay>,
        reason: Option<String>,
    },
    Replayed {
        preview: Picture,
    },
    /// The files are sound, and the session should start them afresh.
    Restart,
    /// The run goes on as it was.
    Unreadable(LoadError),
    /// Likewise.
    SyntaxError(CartError),
    /// The new code has a bug. The machine shows its error, in the old state.
    Failed,
}

impl Reload {
    pub fn begin(method: ReloadMethod, history: &mut History, machine: &mut Machine) -> Self {
        let is_plain_patch = method == ReloadMethod::Patch && *machine.status() == Status::Running;
        if !is_plain_patch {
            if let Some(refusal) = check_files(machine) {
                history.note_revision();
                return refusal;
            }
            // A cart that has ended or never got going has no place to keep, and its author wants to see it run.
            if method == ReloadMethod::Restart
                || *machine.status() == Status::Ended
                || !history.go_back_to_last_good_frame(machine)
            {
                history.note_revision();
                return Self::Restart;
            }
        }
        history.note_revision();
        let mut reason = None;
        if method == ReloadMethod::Patch {
            match patch(history, machine) {
                Ok(outcome) => return outcome,
                Err(why) => reason = Some(why),
            }
        }
        history.trim();
        match Replay::begin(history, machine) {
            Ok(replay) => Self::Replaying { replay: Box::new(replay), reason },
            Err(error) => Self::Unreadable(error),
        }
    }

    /// Does one slice of a replay's work.
    pub fn advance(
        mut replay: Box<Replay>,
        history: &mut History,
        machine: &mut Machine,
        deadline: &dyn Deadline,
    ) -> Self {
        if !replay.advance(history, machine, deadline) {
            return Self::Replaying { replay, reason: None };
        }
        match replay.inspect(machine, |machine| try_out(history, machine)) {
            Ok(preview) => {
                replay.keep(history, machine);
                Self::Replayed { preview }
            }
            Err(error) if error.kind == ErrorKind::Syntax => Self::SyntaxError(error),
            Err(error) => {
                history.fail(machine, error);
                Self::Failed
            }
        }
    }
}

/// Why the files cannot run at all, if they cannot. The machine stays as it is.
fn check_files(machine: &mut Machine) -> Option<Reload> {
    let before = machine.snapshot();
    let refusal = match machine.patch() {
        Err(PatchError::Load(error)) => Some(Reload::Unreadable(error)),
        Err(PatchError::Syntax(error)) => Some(Reload::SyntaxError(error)),
        Ok(_) | Err(PatchError::NeedsReplay(_)) => None,
    };
    machine.restore(&before);
    machine.take_requests();
    refusal
}

/// The error says why a replay is needed, and the machine is then as it was.
fn patch(history: &mut History, machine: &mut Machine) -> Result<Reload, String> {
    let before = machine.snapshot();
    let outcome = machine.patch();
    let requests = machine.take_requests();
    match outcome.map(|patch| (patch, try_out(history, machine))) {
        Ok((patch, Ok(_))) if patch.is_under_way && !comes_to_rest(history, machine) => {
            machine.restore(&before);
            Err("an edited function is in a loop of its own".into())
        }
        Ok((patch, Ok(preview))) => {
            history.note_change(machine);
            Ok(Reload::Patched { patch, requests, preview })
        }
        Ok((_, Err(error))) => {
            machine.restore(&before);
            Err(format!("the patched cart fails at once ({error})"))
        }
        Err(PatchError::NeedsReplay(reason)) => Err(reason),
        Err(PatchError::Load(error)) => Ok(Reload::Unreadable(error)),
        Err(PatchError::Syntax(error)) => Ok(Reload::SyntaxError(error)),
    }
}

/// Runs a little way ahead and comes back, with the first new picture or the error that it met.
fn try_out(history: &History, machine: &mut Machine) -> Result<Picture, CartError> {
    let before = machine.snapshot();
    let input = history.held_input();
    let first_picture = frames_per_update(machine);
    for _ in 0..first_picture {
        run_silently(machine, &input);
    }
    let preview = machine.picture().clone();
    for _ in first_picture..TRIAL_FRAMES {
        run_silently(machine, &input);
    }
    let outcome = match machine.status() {
        Status::Failed(error) => Err(error.clone()),
        _ => Ok(preview),
    };
    machine.restore(&before);
    outcome
}

/// Whether the present update and draw will soon be over. The machine stays as it is.
fn comes_to_rest(history: &History, machine: &mut Machine) -> bool {
    let before = machine.snapshot();
    let input = history.held_input();
    let rests = (0..LONGEST_CALL).any(|_| {
        run_silently(machine, &input);
        machine.is_at_rest()
    });
    machine.restore(&before);
    rests
}

/// How many frames of 1/60 s make one of the cart's own.
pub fn frames_per_update(machine: &Machine) -> u64 {
    60 / u64::from(machine.usage().frame_rate)
}

/// What a patch changed, such as `2 functions, 1 statement`.
pub fn describe(patch: Patch) -> String {
    let counts = [(patch.functions, "function"), (patch.statements, "statement"), (patch.bytes, "data byte")];
    let counted = |(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let parts: Vec<_> = counts.into_iter().filter(|&(count, _)| count > 0).map(counted).collect();
    if parts.is_empty() { "nothing to change".to_owned() } else { parts.join(", ") }
}
