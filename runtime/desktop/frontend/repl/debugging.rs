//! The debugger's commands at the prompt.

use std::collections::BTreeMap;
use std::path::Path;

use kart8_console::debug::{Breakpoint, Rule, Step, Stride};
use kart8_console::{CartError, Machine, Status};
use kart8_player::{Motion, Session};

use crate::frontend::diagnostics;
use crate::platform::terminal;

/// The prompt comes back after so many frames, even if the game has not stopped.
const PATIENCE: u64 = 600;

/// Each command's name, the argument that it may have, and its meaning.
pub const COMMANDS: [(&str, &str, &str); 12] = [
    (":break", "[AT]", "stop at [FILE:]LINE, perhaps with `if CONDITION`; alone, list the stops"),
    (":watch", "NAME", "stop whenever this variable or field changes"),
    (":delete", "[N]", "forget stop N, or all of them"),
    (":continue", "", "run to the next stop"),
    (":until", "AT", "run to [FILE:]LINE, or until a condition holds at the end of a frame"),
    (":next", "", "run one line"),
    (":in", "", "the same, stopping inside a call"),
    (":out", "", "run until this call returns"),
    (":back", "", "go back one line"),
    (":reverse", "", "go back to the last breakpoint or watched change"),
    (":where", "", "show the calls under way, with their locals"),
    (":call", "N", "evaluate in call N, where 0 is the innermost"),
];

#[derive(Default)]
pub struct Debugging {
    /// The breakpoints and watches by number, as they were typed.
    stops: BTreeMap<u32, String>,
    last_id: u32,
    call: usize,
    /// The frame until which the prompt waits for a stop.
    waits_until: Option<u64>,
}

impl Debugging {
    /// Whether the last command is still on its way to a stop.
    pub fn is_waiting(&mut self, session: &Session) -> bool {
        let is_running = session.machine().is_some_and(|machine| *machine.status() == Status::Running);
        let is_moving = !session.is_stopped() && !session.is_paused() && is_running;
        self.waits_until.take_if(|&mut frame| !is_moving || session.frame() >= frame);
        self.waits_until.is_some()
    }

    /// Whether an entry belongs in a call other than the one that the session would choose.
    pub fn takes_entries(&self, session: &Session) -> bool {
        session.is_stopped() || (session.failure().is_some() && self.call > 0)
    }

    pub fn enter(&self, code: &str, session: &mut Session) -> Result<Vec<String>, CartError> {
        let call = self.chosen_call(session);
        session.debugger().enter(call, code)
    }

    /// `name` is one of the [`COMMANDS`].
    pub fn obey(&mut self, name: &str, argument: &str, session: &mut Session, folder: &Path) -> Result<(), String> {
        let machine = session.machine().ok_or("no cart is running")?;
        let motion = match (name, argument) {
            (":break" | ":watch", "") => {
                let listed: Vec<_> = self.stops.iter().map(|(id, stop)| format!("{id}: {stop}")).collect();
                terminal::say(&if listed.is_empty() { "there are no stops".to_owned() } else { listed.join("\n") });
                return Ok(());
            }
            (":break", _) => return self.add_breakpoint(argument, session),
            (":watch", _) => {
                let call = self.chosen_call(session);
                session.debugger().add_watch(self.last_id + 1, call, argument, Rule::default()).map_err(message)?;
                self.note(format!("watch {argument}"), session);
                return Ok(());
            }
            (":delete", _) => return self.delete(argument, session),
            (":where", "") => {
                diagnostics::report_calls(machine, folder);
                return Ok(());
            }
            (":call", _) => {
                let count = machine.call_count();
                let call = argument.parse().ok().filter(|&call| call < count);
                self.call = call.ok_or_else(|| format!(":call takes a number below {count}, as :where lists them"))?;
                return Ok(());
            }
            (":until", "") => return Err(":until takes a line or a condition".to_owned()),
            (":until", _) => place(argument, machine).map_or_else(|| Motion::Until(argument.to_owned()), Motion::To),
            (":continue", "") => Motion::Continue,
            (":next", "") => Motion::Step(Step::Over, Stride::Line),
            (":in", "") => Motion::Step(Step::In, Stride::Line),
            (":out", "") => Motion::Step(Step::Out, Stride::Line),
            (":back", "") => Motion::Back(Stride::Line),
            (":reverse", "") => Motion::Reverse,
            _ => return Err(format!("{name} takes no argument")),
        };
        if session.failure().is_some() && !matches!(motion, Motion::Back(_) | Motion::Reverse) {
            return Err("the cart has failed; :back, :reverse and :rewind lead to before that".to_owned());
        }
        session.debugger().stop_on_errors(true);
        session.debugger().go(motion).map_err(message)?;
        self.call = 0;
        self.waits_until = Some(session.frame() + PATIENCE);
        Ok(())
    }

    fn add_breakpoint(&mut self, argument: &str, session: &mut Session) -> Result<(), String> {
        let (at, condition) = argument.split_once(" if ").map_or((argument, None), |(at, code)| (at, Some(code)));
        let breakpoint = session.machine().and_then(|machine| place(at.trim(), machine));
        let mut breakpoint = breakpoint.ok_or(":break takes LINE or FILE:LINE, perhaps with `if CONDITION`")?;
        if let Some(condition) = condition {
            Machine::check_expression(condition).map_err(message)?;
            breakpoint.rule.condition = Some(condition.to_owned());
        }
        let id = self.last_id + 1;
        session.debugger().add_breakpoint(id, breakpoint).map_err(message)?;
        let Some(location) = session.debugger().location_of(id, None) else {
            session.debugger().remove(id);
            return Err(format!("the running cart has no statement at {at} or below"));
        };
        let condition = condition.map(|code| format!(" if {code}")).unwrap_or_default();
        self.note(format!("break at {}:{}{condition}", location.file, location.line), session);
        Ok(())
    }

    fn note(&mut self, stop: String, session: &mut Session) {
        session.debugger().stop_on_errors(true);
        self.last_id += 1;
        terminal::say(&format!("{}: {stop}", self.last_id));
        self.stops.insert(self.last_id, stop);
    }

    fn delete(&mut self, argument: &str, session: &mut Session) -> Result<(), String> {
        let ids: Vec<u32> =
            self.stops.keys().copied().filter(|id| argument.is_empty() || id.to_string() == argument).collect();
        if ids.is_empty() && !argument.is_empty() {
            return Err(format!("there is no stop {argument:.40}; :break lists them"));
        }
        for id in ids {
            self.stops.remove(&id);
            session.debugger().remove(id);
        }
        Ok(())
    }

    fn chosen_call(&self, session: &Session) -> Option<usize> {
        let count = session.machine()?.call_count();
        let is_in_a_call = count > 0 && (session.is_stopped() || session.failure().is_some());
        is_in_a_call.then_some(if self.call < count { self.call } else { 0 })
    }
}

/// Reads `LINE` or `FILE:LINE`. A bare line is of the file that the cart has stopped in, or else of the cart itself.
fn place(text: &str, machine: &Machine) -> Option<Breakpoint> {
    let (file, line) = text.rsplit_once(':').map_or((None, text), |(file, line)| (Some(file), line));
    let line = line.parse().ok()?;
    let file = match file {
        Some(file) => file.replace('\\', "/").trim_start_matches("./").to_owned(),
        None => machine.calls(0..1).pop().map_or_else(|| machine.cart_path().to_owned(), |call| call.location.file),
    };
    Some(Breakpoint::new(file, line))
}

fn message(error: CartError) -> String {
    error.message
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_is_in_the_manual() {
        for (name, ..) in super::COMMANDS {
            assert!(include_str!("../../../../docs/debugging.md").contains(&format!("`{name}")), "{name}");
        }
    }
}
