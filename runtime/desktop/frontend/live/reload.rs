//! Bringing the files as they are now into the run, by the gentlest means that works.

use std::time::{Duration, Instant};

use clap::ValueEnum;
use kart8_console::{CartError, ErrorKind, LoadError, Machine, Patch, PatchError, Picture, Request, Status};

use super::timeline::{Replay, Timeline, run_silently};
use crate::platform::terminal;

/// New code that fails within this many frames is not let into the run.
const TRIAL_FRAMES: u64 = 12;
/// A call that outlasts this many frames is taken for a loop of the cart's own, and not for a fade.
const LONGEST_CALL: u64 = 120;
/// Shorter replays show no progress.
const PATIENCE: Duration = Duration::from_millis(250);
const REPORT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Method {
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
    Replaying(Replaying),
    Replayed {
        preview: Picture,
    },
    /// The files are sound, and the session should start them afresh.
    Restart,
    /// The run goes on as it was.
    Unreadable(LoadError),
    /// Likewise.
    Mistaken(CartError),
    /// The new code has a bug. The machine shows its error, in the old state.
    Failed,
}

pub struct Replaying {
    replay: Box<Replay>,
    began: Instant,
    next_report: Instant,
}

impl Reload {
    pub fn begin(method: Method, timeline: &mut Timeline, machine: &mut Machine) -> Self {
        let is_plain_patch = method == Method::Patch && *machine.status() == Status::Running;
        if !is_plain_patch {
            if let Some(refusal) = check_files(machine) {
                timeline.note_revision();
                return refusal;
            }
            // A cart that has ended or never got going has no place to keep, and its author wants to see it run.
            if method == Method::Restart
                || *machine.status() == Status::Ended
                || !timeline.go_back_to_last_good_frame(machine)
            {
                timeline.note_revision();
                return Self::Restart;
            }
        }
        timeline.note_revision();
        if method == Method::Patch {
            match patch(timeline, machine) {
                Ok(outcome) => return outcome,
                Err(reason) => terminal::say(&format!("cannot patch, so replaying: {reason:.500}")),
            }
        }
        let now = Instant::now();
        Replay::begin(timeline, machine).map_or_else(Self::Unreadable, |replay| {
            Self::Replaying(Replaying { replay: Box::new(replay), began: now, next_report: now + PATIENCE })
        })
    }
}

impl Replaying {
    pub fn advance(mut self, timeline: &mut Timeline, machine: &mut Machine, deadline: Instant) -> Reload {
        if !self.replay.advance(timeline, machine, deadline) {
            if deadline >= self.next_report {
                self.next_report = deadline + REPORT_INTERVAL;
                terminal::say(&format!("replaying: {}%", self.replay.percent_done()));
            }
            return Reload::Replaying(self);
        }
        match try_out(timeline, machine) {
            Ok(preview) => {
                self.replay.keep(timeline, machine);
                Reload::Replayed { preview }
            }
            Err(error) => {
                self.replay.abandon(machine);
                if error.kind == ErrorKind::Syntax {
                    return Reload::Mistaken(error);
                }
                timeline.fail(machine, error);
                Reload::Failed
            }
        }
    }

    pub fn abandon(self, machine: &mut Machine) {
        self.replay.abandon(machine);
    }

    /// A percentage, once it has taken long enough to show one.
    pub fn progress(&self) -> Option<u8> {
        (self.began.elapsed() > PATIENCE).then(|| self.replay.percent_done())
    }
}

/// Why the files cannot run at all, if they cannot. The machine stays as it is.
fn check_files(machine: &mut Machine) -> Option<Reload> {
    let before = machine.snapshot();
    let refusal = match machine.patch() {
        Err(PatchError::Load(error)) => Some(Reload::Unreadable(error)),
        Err(PatchError::Syntax(error)) => Some(Reload::Mistaken(error)),
        Ok(_) | Err(PatchError::NeedsReplay(_)) => None,
    };
    machine.restore(&before);
    machine.take_requests();
    refusal
}

/// The error says why a replay is needed, and the machine is then as it was.
fn patch(timeline: &mut Timeline, machine: &mut Machine) -> Result<Reload, String> {
    let before = machine.snapshot();
    let outcome = machine.patch();
    let requests = machine.take_requests();
    match outcome.map(|patch| (patch, try_out(timeline, machine))) {
        Ok((patch, Ok(_))) if patch.is_under_way && !comes_to_rest(timeline, machine) => {
            machine.restore(&before);
            Err("an edited function is in a loop of its own".into())
        }
        Ok((patch, Ok(preview))) => {
            timeline.note_change(machine);
            Ok(Reload::Patched { patch, requests, preview })
        }
        Ok((_, Err(error))) => {
            machine.restore(&before);
            Err(format!("the patched cart fails at once ({error})"))
        }
        Err(PatchError::NeedsReplay(reason)) => Err(reason),
        Err(PatchError::Load(error)) => Ok(Reload::Unreadable(error)),
        Err(PatchError::Syntax(error)) => Ok(Reload::Mistaken(error)),
    }
}

/// Runs a little way ahead and comes back, with the first new picture or the error that it met.
fn try_out(timeline: &Timeline, machine: &mut Machine) -> Result<Picture, CartError> {
    let (before, input) = (machine.snapshot(), timeline.held_input());
    let first_picture = super::frames_per_update(machine);
    (0..first_picture).for_each(|_| run_silently(machine, &input));
    let preview = machine.picture().clone();
    (first_picture..TRIAL_FRAMES).for_each(|_| run_silently(machine, &input));
    let outcome = match machine.status() {
        Status::Failed(error) => Err(error.clone()),
        _ => Ok(preview),
    };
    machine.restore(&before);
    outcome
}

/// Whether the present update and draw will soon be over. The machine stays as it is.
fn comes_to_rest(timeline: &Timeline, machine: &mut Machine) -> bool {
    let (before, input) = (machine.snapshot(), timeline.held_input());
    let rests = (0..LONGEST_CALL).any(|_| {
        run_silently(machine, &input);
        machine.is_at_rest()
    });
    machine.restore(&before);
    rests
}

/// What a patch changed, such as `2 functions, 1 statement`.
pub fn describe(patch: Patch) -> String {
    let counts = [(patch.functions, "function"), (patch.statements, "statement"), (patch.bytes, "data byte")];
    let spell = |(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let parts: Vec<_> = counts.into_iter().filter(|&(count, _)| count > 0).map(spell).collect();
    if parts.is_empty() { "nothing to change".to_owned() } else { parts.join(", ") }
}
