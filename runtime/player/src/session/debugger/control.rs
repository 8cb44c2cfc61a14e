//! Where a debugged run is heading, and getting it there.

use kart8_console::debug::{self, Bookmark, Goal, Offset, Reason, Step, Stop, Stride};
use kart8_console::{Input, Machine, Status};

use crate::deadline::Deadline;
use crate::event::Event;
use crate::session::run::{Guard, Hold, Run};
use crate::stop::{Cause, Stopped};

/// A pause waits this many frames for a statement. None comes in the pause menu, or once the cart has ended.
const LONGEST_PAUSE: u64 = 8;
/// The number of the breakpoint that lasts until the next stop.
pub const ONE_OFF: u32 = u32::MAX;

#[derive(Default)]
pub struct Control {
    pub engine: debug::Debugger,
    state: State,
}

enum State {
    Forwards(Course),
    /// `limit` is how far the present frame had got, until that has been searched.
    Backwards {
        goal: Goal,
        limit: Option<Offset>,
    },
    Stopped {
        told: Stopped,
        offset: Offset,
        bookmark: Box<Bookmark>,
    },
}

impl Default for State {
    fn default() -> Self {
        Self::Forwards(Course::default())
    }
}

#[derive(Default)]
pub struct Course {
    pub goal: Goal,
    /// What to call the stop at the goal, if it is not a step.
    pub cause: Option<Cause>,
    /// An expression that ends the course at the end of a frame.
    pub condition: Option<String>,
    pub frames: u64,
}

impl Course {
    pub fn to_next_statement(run: &Run, cause: Cause) -> Self {
        let goal = run.stage().machine().map(|machine| Goal::step(machine, Step::In, Stride::Statement));
        Self { goal: goal.unwrap_or_default(), cause: Some(cause), ..Self::default() }
    }

    /// The stop for a frame that has given no other reason for one.
    fn end_frame(&mut self, machine: &mut Machine) -> Option<Stop> {
        self.frames += 1;
        let mut stop = Stop::new(Offset::END, Reason::Step);
        if let Some(condition) = &self.condition {
            stop.detail = Some(match machine.holds(None, condition) {
                Ok(false) => return None,
                Ok(true) => format!("{condition} holds"),
                Err(error) => format!("{condition} fails: {}", error.message),
            });
            return Some(stop);
        }
        let has_ended = *machine.status() != Status::Running;
        match self.cause {
            Some(_) => (has_ended || self.frames >= LONGEST_PAUSE).then_some(stop),
            None if has_ended => {
                self.goal = Goal::default();
                None
            }
            None => None,
        }
    }
}

impl Control {
    pub fn stopped(&self) -> Option<&Stopped> {
        match &self.state {
            State::Stopped { told, .. } => Some(told),
            State::Forwards(_) | State::Backwards { .. } => None,
        }
    }

    pub fn go_forwards(&mut self, run: &mut Run, course: Course) {
        self.find_stop_again(run);
        if course.cause.is_none() && run.stage().machine().is_some_and(|machine| *machine.status() == Status::Ended) {
            run.change(Machine::resume_after_stop);
        }
        self.state = State::Forwards(course);
    }

    pub fn go_backwards(&mut self, goal: Goal) {
        let limit = match self.state {
            State::Stopped { offset, .. } => Some(offset),
            State::Backwards { limit, .. } => limit,
            State::Forwards(_) => None,
        };
        self.state = State::Backwards { goal, limit };
    }

    /// Looks through one frame after another, the latest first.
    fn search(&mut self, run: &mut Run, goal: Goal, mut limit: Option<Offset>, deadline: &dyn Deadline) {
        loop {
            if limit.is_none() && !run.go_back_one_frame() {
                self.state = State::Forwards(Course::to_next_statement(run, Cause::OldestMoment));
                return;
            }
            let before = limit.take().unwrap_or(Offset::BEYOND);
            let found = run.try_frame(|machine, frame| self.engine.last_stop(machine, frame, &goal, before));
            if let Some(stop) = found.flatten() {
                self.return_to(run, &stop);
                return self.stop(run, stop, Cause::Step);
            }
            if deadline.has_passed() {
                self.state = State::Backwards { goal, limit };
                return;
            }
        }
    }

    fn return_to(&mut self, run: &mut Run, stop: &Stop) {
        run.in_frame(None, |machine, frame| self.engine.go_to(machine, frame, stop.offset));
        run.follow_frame_run_again();
    }

    /// Whatever changes the machine first takes it back to before the frame. This runs it up to the stop again.
    pub fn find_stop_again(&mut self, run: &mut Run) {
        let State::Stopped { told, offset, bookmark } = &self.state else { return };
        if run.is_in_frame() {
            return;
        }
        if told.frame != run.frame() {
            return self.release(run);
        }
        let offset = *offset;
        let failure = match run.stage().machine().map(Machine::status) {
            Some(Status::Failed(error)) => Some(error.message.clone()),
            _ => None,
        };
        if failure.is_none() && run.stage().machine().is_some_and(|machine| bookmark.fits(machine)) {
            self.return_to(run, &Stop::new(offset, Reason::Step));
            return run.show_unfinished_picture();
        }
        let found = run.try_frame(|machine, frame| self.engine.find(machine, frame, bookmark)).flatten();
        let mut stop =
            Stop::new(found.unwrap_or(Offset::END), if failure.is_some() { Reason::Error } else { Reason::Step });
        stop.detail = failure;
        self.return_to(run, &stop);
        self.stop(run, stop, Cause::Edit);
    }

    fn stop(&mut self, run: &mut Run, stop: Stop, at_goal: Cause) {
        let Some(machine) = run.stage().machine() else { return };
        let bookmark = Box::new(self.engine.bookmark(machine));
        let Stop { offset, reason, mut breakpoints, detail, .. } = stop;
        self.engine.remove(ONE_OFF);
        breakpoints.retain(|&id| id != ONE_OFF);
        let is_goal = reason == Reason::Breakpoint && breakpoints.is_empty();
        let cause = if is_goal { Cause::Goal } else { Cause::of(reason, at_goal) };
        let told = Stopped { frame: run.frame(), cause, breakpoints, detail };
        run.show_unfinished_picture();
        run.events.push(Event::Stopped(told.clone()));
        self.state = State::Stopped { told, offset, bookmark };
    }
}

impl Guard for Control {
    fn run_frame(&mut self, run: &mut Run, live: Option<Input>) {
        let State::Forwards(course) = &mut self.state else { return };
        let engine = &mut self.engine;
        let is_profiled = run.stage().game().is_some_and(|game| game.profile.is_some());
        let stop = run.in_frame(live, |machine, frame| {
            if is_profiled {
                machine.start_profile();
            }
            engine.run(machine, frame, &course.goal).or_else(|| course.end_frame(machine))
        });
        let at_goal = course.cause.unwrap_or(if course.condition.is_some() { Cause::Goal } else { Cause::Step });
        if engine.has_changed(run.frame()) {
            run.change(|_| true);
        }
        if let Some(stop) = stop.flatten() {
            self.stop(run, stop, at_goal);
        }
    }

    fn work(&mut self, run: &mut Run, deadline: &dyn Deadline) {
        match &self.state {
            State::Backwards { goal, limit } => self.search(run, goal.clone(), *limit, deadline),
            State::Stopped { .. } => self.find_stop_again(run),
            State::Forwards(_) => {}
        }
    }

    fn release(&mut self, run: &mut Run) {
        if self.hold() == Hold::Nothing {
            return;
        }
        if self.stopped().is_some_and(|told| told.frame == run.frame()) {
            self.go_forwards(run, Course::default());
        }
        self.state = State::default();
        run.events.push(Event::Continued);
    }

    fn hold(&self) -> Hold {
        match self.state {
            State::Forwards(_) => Hold::Nothing,
            State::Backwards { .. } => Hold::Searching,
            State::Stopped { .. } => Hold::Stopped,
        }
    }
}
