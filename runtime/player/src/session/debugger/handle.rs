//! What a prompt or a debug adapter can ask of a session.

use std::cell::RefMut;

use kart8_console::debug::{Breakpoint, Container, Goal, Rule, Step, Stride, Variable};
use kart8_console::{CartError, Location, Machine};

use super::control::{Control, Course, ONE_OFF};
use crate::session::run::Run;
use crate::session::transport::Transport;
use crate::stop::{Cause, Stopped};

/// A session's debugger. A `call` counts from the innermost of [`Machine::calls`], and `None` is the top level.
pub struct Debugger<'a> {
    pub(crate) control: RefMut<'a, Control>,
    pub(crate) run: &'a mut Run,
    pub(crate) transport: &'a mut Transport,
}

/// A way to leave a stop. It takes effect over the next ticks, and an [`Event::Stopped`](crate::Event::Stopped) ends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Motion {
    Continue,
    /// Stop before the cart's first statement.
    Enter,
    Pause,
    Step(Step, Stride),
    To(Breakpoint),
    /// To the end of the first frame after which an expression is true.
    Until(String),
    /// A step over, backwards.
    Back(Stride),
    /// Back to the last breakpoint or watched write.
    Reverse,
}

impl Debugger<'_> {
    /// Whether to stop when the cart fails or calls `stop()`.
    pub fn stop_on_errors(&mut self, stops: bool) {
        self.control.engine.stops_on_errors = stops;
    }

    pub fn stop_on_coroutine_errors(&mut self, stops: bool) {
        self.control.engine.stops_on_coroutine_errors = stops;
    }

    pub fn add_breakpoint(&mut self, id: u32, breakpoint: Breakpoint) -> Result<(), CartError> {
        self.control.engine.add_breakpoint(machine(self.run)?, id, breakpoint);
        Ok(())
    }

    pub fn add_watch(&mut self, id: u32, call: Option<usize>, code: &str, rule: Rule) -> Result<(), CartError> {
        self.control.engine.add_watch(machine(self.run)?, id, (call, code), rule)
    }

    /// Removes a breakpoint or a watch, and tells whether there was one.
    pub fn remove(&mut self, id: u32) -> bool {
        self.control.engine.remove(id)
    }

    pub fn set_rule(&mut self, id: u32, rule: Rule) {
        self.control.engine.set_rule(id, rule);
    }

    /// Where a breakpoint lies in the running code, or in other `contents` of its file.
    pub fn location_of(&self, id: u32, contents: Option<&[u8]>) -> Option<Location> {
        self.control.engine.location_of(self.run.stage().machine()?, id, contents)
    }

    pub fn stopped(&self) -> Option<&Stopped> {
        self.control.stopped()
    }

    pub fn go(&mut self, motion: Motion) -> Result<(), CartError> {
        self.control.find_stop_again(self.run);
        let machine = machine(self.run)?;
        let course = match motion {
            Motion::Continue => Course::default(),
            Motion::Enter => Course::to_next_statement(self.run, Cause::Entry),
            Motion::Pause => Course::to_next_statement(self.run, Cause::Pause),
            Motion::Step(step, stride) => Course { goal: Goal::step(machine, step, stride), ..Course::default() },
            Motion::To(place) => {
                let missing = format!("there is no statement at {}:{} or after it", place.file, place.line);
                self.control.engine.add_breakpoint(machine, ONE_OFF, place);
                if self.control.engine.location_of(machine, ONE_OFF, None).is_none() {
                    self.control.engine.remove(ONE_OFF);
                    return Err(CartError::unlocated(&missing));
                }
                Course::default()
            }
            Motion::Until(condition) => {
                Machine::check_expression(&condition)?;
                Course { condition: Some(condition), ..Course::default() }
            }
            Motion::Back(stride) => {
                let goal = Goal::step(machine, Step::Over, stride);
                return self.go_backwards(goal);
            }
            Motion::Reverse => return self.go_backwards(Goal::default()),
        };
        self.control.go_forwards(self.run, course);
        self.transport.play_on();
        Ok(())
    }

    fn go_backwards(&mut self, goal: Goal) -> Result<(), CartError> {
        if !self.run.keeps_history() {
            return Err(CartError::unlocated("this run keeps no history to go back in"));
        }
        self.control.go_backwards(goal);
        self.transport.play_on();
        Ok(())
    }

    /// The values of an expression. Whatever it does is undone.
    pub fn look(&mut self, call: Option<usize>, code: &str) -> Result<Vec<Variable>, CartError> {
        machine(self.run)?.look(call, code)
    }

    pub fn variables(&mut self, container: &Container) -> Result<Vec<Variable>, CartError> {
        machine(self.run)?.variables(container)
    }

    /// Runs what an author has typed, and writes its values as Lua. Only a statement or a call has a lasting effect.
    pub fn enter(&mut self, call: Option<usize>, code: &str) -> Result<Vec<String>, CartError> {
        if !Machine::is_statement(code) {
            return machine(self.run)?.show(call, code);
        }
        let frame = self.run.frame();
        let mut values = Err(no_cart());
        self.run.change(|machine| {
            values = self.control.engine.change(machine, frame, (call, code));
            values.is_ok()
        });
        if values.is_ok() {
            self.run.spoil_recording("values set in the debugger");
        }
        values
    }
}

fn machine(run: &mut Run) -> Result<&mut Machine, CartError> {
    run.machine_to_look_at().ok_or_else(no_cart)
}

fn no_cart() -> CartError {
    CartError::unlocated("no cart is running")
}
