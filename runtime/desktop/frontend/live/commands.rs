//! What keys and the REPL can ask of a run.

use std::path::Path;
use std::time::Instant;

use kart8_console::{CartError, Machine, Status};

use super::repl::{self, Message};
use super::{Live, Method, frames_per_update};
use crate::frontend::diagnostics;
use crate::platform::terminal;

/// Entries wait this many frames at most for the cart's first picture, so that they find its variables set.
const LONGEST_START: u64 = 120;

/// Counts are in the cart's own frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Resume,
    TogglePause,
    Step(u64),
    /// By a second if there is no count.
    Rewind(Option<u64>),
    QuickSave,
    QuickLoad,
    Replay,
    Restart,
    Help,
    Quit,
}

impl Live {
    pub fn perform(&mut self, command: Command) {
        match command {
            Command::TogglePause => self.perform(if self.is_paused { Command::Resume } else { Command::Pause }),
            Command::Pause => {
                (self.is_paused, self.steps) = (true, 0);
                self.tell_position("paused at");
            }
            Command::Resume => {
                (self.is_paused, self.steps) = (false, 0);
                self.tell_position("resumed at");
            }
            Command::Help => terminal::say(&repl::help()),
            Command::Quit => self.session.stop(),
            Command::Restart => self.restart(),
            Command::Replay => self.reload(Method::Replay),
            _ if self.replaying.is_some() => {}
            Command::Step(count) => {
                (self.is_paused, self.steps) = (true, self.steps.saturating_add(self.frames_in(count)))
            }
            Command::Rewind(count) => {
                self.is_paused = true;
                self.rewind(count.map_or(60, |count| self.frames_in(count)));
                self.tell_position("paused at");
            }
            Command::QuickSave => self.quick_save(),
            Command::QuickLoad => self.quick_load(),
        }
    }

    /// A paused game stays paused, on its first picture.
    pub(super) fn restart(&mut self) {
        self.abandon_replay();
        self.complaint = None;
        self.session.restart();
        self.steps = u64::from(self.is_paused);
    }

    fn quick_save(&mut self) {
        match self.session.travel() {
            Some((_, machine)) if matches!(machine.status(), Status::Failed(_)) => {
                self.session.notices.warn("cannot quick-save a cart that has failed");
            }
            Some((timeline, machine)) => {
                timeline.quick_save(machine);
                self.session.notices.flash("quick-saved");
                self.tell_position("quick-saved");
            }
            None => {}
        }
    }

    fn quick_load(&mut self) {
        if self.session.travel().is_some_and(|(timeline, machine)| timeline.quick_load(machine)) {
            self.session.arrive(Vec::new());
            self.session.notices.flash("quick-loaded");
            self.tell_position("quick-loaded");
        } else {
            self.session.notices.warn("there is no quick-save to load");
        }
    }

    fn frames_in(&self, updates: u64) -> u64 {
        updates.saturating_mul(self.session.machine().map_or(1, frames_per_update))
    }

    /// Someone who only plays has the picture to go by.
    pub(super) fn tell_position(&self, event: &str) {
        if self.repl.is_some() {
            terminal::say(&format!("{event} frame {}", self.session.frame()));
        }
    }

    /// Each line waits until the one before has had its whole effect.
    pub(super) fn serve_repl(&mut self, deadline: Instant) {
        while self.repl.is_some() && self.is_ready_for_entry() && Instant::now() < deadline {
            match self.repl.as_mut().and_then(repl::Repl::next) {
                Some(Message::Line(line)) => match repl::parse_command(&line) {
                    Some(Ok(command)) => self.perform(command),
                    Some(Err(mistake)) => terminal::say(&format!("error: {mistake}")),
                    None if line.trim().is_empty() => {}
                    None => self.evaluate(&line),
                },
                Some(Message::Complete { path, reply }) => {
                    let path: Vec<_> = path.iter().map(String::as_str).collect();
                    let names = self.session.travel().map(|(_, machine)| machine.names_in(&path));
                    // The editor may have given up waiting.
                    let _ = reply.send(names.unwrap_or_default());
                }
                Some(Message::End) => self.repl = None,
                None => break,
            }
            self.catch_up_with_edits();
        }
    }

    fn is_ready_for_entry(&self) -> bool {
        let is_starting = |machine: &Machine| {
            *machine.status() == Status::Running && !machine.is_at_rest() && machine.frame() < LONGEST_START
        };
        let is_busy = self.replaying.is_some() || self.steps > 0 || self.session.is_restarting();
        !is_busy && !self.session.is_over() && (self.is_paused || !self.session.machine().is_some_and(is_starting))
    }

    fn evaluate(&mut self, code: &str) {
        let Some((timeline, machine)) = self.session.travel() else {
            return terminal::say("error: no cart is running");
        };
        let outcome = machine.evaluate(code);
        let requests = machine.take_requests();
        if outcome.is_ok() {
            timeline.note_change(machine);
        }
        self.session.arrive(requests);
        match outcome {
            Ok(values) => {
                self.spoil_recording("REPL entries");
                if !values.is_empty() {
                    self.session.print(values.join("\t") + "\n");
                }
            }
            Err(error) => self.report_entry(&error),
        }
    }

    fn report_entry(&self, error: &CartError) {
        if error.location.as_ref().is_none_or(|location| location.file == Machine::ENTRY_FILE) {
            diagnostics::report(&CartError { stack: Vec::new(), ..error.clone() }, Path::new(""));
        } else {
            let stack = error.stack.iter().filter(|call| call.location.file != Machine::ENTRY_FILE).cloned().collect();
            self.session.report(&CartError { stack, ..error.clone() });
        }
    }
}
