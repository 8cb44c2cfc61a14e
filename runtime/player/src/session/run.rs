//! The frames of a session, with the history and the recording that are kept in step with them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use kart8_console::{Capture, Input, LoadError, Machine, Picture, Request, Snapshot, StateError, debug};

use super::config::Config;
use super::feed::{FrameInput, InputFeed};
use super::game::{Game, GameFiles};
use super::slots::Slots;
use super::stage::{Setup, Stage};
use crate::carts::Carts;
use crate::deadline::Deadline;
use crate::event::{Event, Events, Frame, Position};
use crate::history::History;
use crate::recording::Recorder;
use crate::saves::{RunSaves, SaveStore};

pub struct Run {
    pub events: Events,
    stage: Stage,
    feed: InputFeed,
    history: Option<History>,
    recording: Option<RecordingState>,
    /// The next frame to run.
    frame: u64,
    frame_limit: Option<u64>,
    /// Replaced only when it looks different, so that its users can tell a change by its address.
    picture: Arc<Picture>,
    is_stopped: bool,
    is_watched: bool,
    pub guard: Option<Rc<RefCell<dyn Guard>>>,
    open_frame: Option<OpenFrame>,
}

/// A debugger, as the run knows it. Being a trait, it is not linked into a program that never makes one.
pub trait Guard {
    /// Runs the cart through the next frame, unless it then holds the run. The run itself ends the frame.
    fn run_frame(&mut self, run: &mut Run, live: Option<Input>);

    /// Does whatever it has to while it holds the run.
    fn work(&mut self, run: &mut Run, deadline: &dyn Deadline);

    /// Gives up its stop or its search.
    fn release(&mut self, run: &mut Run);

    fn hold(&self) -> Hold;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    Nothing,
    Stopped,
    Searching,
}

/// A frame that a debugger has begun.
struct OpenFrame {
    input: FrameInput,
    before: Snapshot,
    /// Whether more than its input has gone into it.
    is_changed: bool,
}

struct RecordingState {
    recorder: Recorder,
    /// Whether the run has gone back in time, so that the frames must be written again from the history.
    is_stale: bool,
    /// Whether the player has been told that input alone no longer explains the run.
    is_spoilt: bool,
}

impl Run {
    pub fn new(config: Config, carts: Rc<dyn Carts>, store: Box<dyn SaveStore>) -> Result<Self, LoadError> {
        let Config { start, mut playback, streams, is_profiled, .. } = config;
        let saves = match playback.header.saves.take() {
            Some(recorded) => RunSaves::isolated(recorded),
            None => RunSaves::kept_in(store),
        };
        let files = GameFiles { carts, saves: Rc::new(RefCell::new(saves)) };
        let recording = || RecordingState { recorder: Recorder::new(&start), is_stale: false, is_spoilt: false };
        Ok(Self {
            events: Events::default(),
            feed: InputFeed::new(playback, start.clock),
            history: config.keeps_history.then(History::default),
            recording: config.is_recorded.then(recording),
            stage: Stage::new(files, Setup { start, streams, is_profiled }, config.captures)?,
            frame: 0,
            frame_limit: config.frame_limit,
            picture: Arc::default(),
            is_stopped: false,
            is_watched: config.watch.is_some(),
            guard: None,
            open_frame: None,
        })
    }

    /// Runs one frame, or as much of one as a debugger allows.
    pub fn step(&mut self, live: Option<Input>) {
        if self.is_watched
            && let Some(machine) = self.stage.machine_mut()
        {
            machine.warn_of_coroutine_errors();
        }
        self.with_guard(|guard, run| guard.run_frame(run, live.clone()));
        if self.is_held() {
            return;
        }
        let is_changed = self.open_frame.as_ref().is_some_and(|open| open.is_changed);
        let input = match self.open_frame.take() {
            Some(OpenFrame { input, .. }) => {
                let mut restarted =
                    FrameInput { input: input.input.clone(), restarts: false, choice: input.choice.clone(), ..input };
                self.stage.step(self.frame, &mut restarted, &mut self.events);
                input
            }
            None => {
                let mut input = self.feed.next(self.frame, live);
                self.stage.step(self.frame, &mut input, &mut self.events);
                input
            }
        };
        self.record(Some(&input));
        if let Some(history) = &mut self.history {
            if input.choice.is_some() {
                history.forget_game();
            }
            history.record(&input.input, input.restarts, self.stage.machine());
            if let Some(machine) = self.stage.machine().filter(|_| is_changed) {
                history.note_change(machine);
            }
        }
        self.update_picture();
        let samples = self.stage.samples(self.frame);
        self.stage.capture_frame(&self.picture, &samples, &mut self.events);
        self.events.push(Event::Frame(Frame { number: self.frame, picture: Arc::clone(&self.picture), samples }));
        self.frame += 1;
    }

    /// The only way to change the machine between frames. Everything else then follows it to whatever moment it is
    /// at, and the requests that are left in it are met. Without a game or a history, `change` is not run.
    pub fn with_history<T>(&mut self, change: impl FnOnce(&mut History, &mut Machine) -> T) -> Option<T> {
        self.abandon_frame();
        let history = self.history.as_mut()?;
        let machine = self.stage.machine_mut()?;
        // Frames that are tried or run again are no part of the profile. The next real one starts it again.
        machine.stop_profile();
        let moves = history.moves();
        let result = change(history, machine);
        if history.moves() != moves {
            self.frame = history.frame();
            self.feed.future.clear();
            self.feed.seek(self.frame, history.inputs().last_clock());
            self.stage.follow_move_in_time(&mut self.events);
            if let Some(recording) = &mut self.recording {
                recording.is_stale = true;
            }
        }
        self.stage.follow_machine(&mut self.events);
        self.update_picture();
        Some(result)
    }

    /// Like [`Self::with_history`], for a change that needs no history and stays at the present moment.
    pub fn change_machine(&mut self, change: impl FnOnce(&mut Machine)) {
        if self.keeps_history() {
            self.with_history(|history, machine| {
                change(machine);
                history.note_change(machine);
            });
        } else if let Some(machine) = self.stage.machine_mut() {
            change(machine);
            let requests = machine.take_requests();
            self.serve(requests);
        }
    }

    pub fn keeps_history(&self) -> bool {
        self.history.is_some()
    }

    /// Meets requests that were taken out of the machine.
    pub fn serve(&mut self, requests: Vec<Request>) {
        self.stage.serve(requests, &mut self.events);
    }

    /// A frame that has been begun is completed, so that what it saves is whole.
    pub fn finish(&mut self) {
        self.guard = None;
        if self.is_in_frame() {
            self.step(None);
        }
        self.stage.finish(&mut self.events);
        self.record(None);
    }

    /// Brings the recording up to the present frame, and adds that if it has `input`.
    fn record(&mut self, input: Option<&FrameInput>) {
        let first_reads = self.stage.take_first_reads();
        let Some(RecordingState { recorder, is_stale, .. }) = &mut self.recording else { return };
        if let Some(history) = &self.history
            && std::mem::take(is_stale)
        {
            recorder.start_over();
            for frame in 0..self.frame {
                recorder.frame(frame, &history.inputs().on(frame), history.inputs().restarts_on(frame));
            }
        }
        for (path, contents) in first_reads {
            recorder.save(&path, &contents);
        }
        if let Some(FrameInput { input, restarts, choice, .. }) = input {
            if let Some(path) = choice {
                recorder.choose(self.frame, path);
            }
            recorder.frame(self.frame, input, *restarts);
        }
        if let Some(text) = recorder.take_text() {
            self.events.push(Event::Recording(text));
        }
    }

    /// Warns, once, that input alone no longer explains the run.
    pub fn spoil_recording(&mut self, cause: &str) {
        if let Some(recording) = &mut self.recording
            && !recording.is_spoilt
        {
            recording.is_spoilt = true;
            self.events.warn(format!("--record holds input alone, so it may not repeat a run with {cause}"));
        }
    }

    fn update_picture(&mut self) {
        let picture = self.stage.picture();
        if *picture != *self.picture {
            self.picture = Arc::new(picture.clone());
        }
    }

    /// Shows a picture in place of the machine's, until that next changes.
    pub fn show_preview(&mut self, picture: Picture) {
        self.picture = Arc::new(picture);
    }

    pub fn capture(&mut self, capture: Capture) {
        self.stage.capture(capture, &self.picture, &mut self.events);
    }

    pub fn tell_position(&mut self, position: Position) {
        self.events.push(Event::Position(position, self.frame));
    }

    /// Has the next frame read the cart afresh and start it.
    pub fn restart(&mut self) {
        self.feed.request_restart();
    }

    /// Has the next frame start a cart of the library.
    pub fn choose(&mut self, path: String) {
        self.feed.choice = Some(path);
    }

    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub fn is_over(&self) -> bool {
        self.is_stopped || self.stage.has_shut_down() || self.frame_limit.is_some_and(|limit| self.frame >= limit)
    }

    pub fn is_played_out(&self) -> bool {
        let playback = self.feed.playback();
        let has_begun = self.frame > 0;
        if playback.ends_at(self.frame) && self.frame_limit.is_none() {
            return true;
        }
        match self.stage.game() {
            Some(game) => has_begun && !game.is_running() && !playback.outlasts_the_cart(self.frame),
            None => has_begun && playback.is_exhausted() && self.frame_limit.is_none(),
        }
    }

    pub fn is_playing_back(&self) -> bool {
        !self.feed.playback().is_exhausted()
    }

    pub fn is_restarting(&self) -> bool {
        self.feed.restart_is_due()
    }

    /// Whether the machine has gone back to before an edit.
    pub fn is_out_of_date(&self) -> bool {
        self.history.as_ref().is_some_and(History::is_out_of_date)
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub fn picture(&self) -> &Arc<Picture> {
        &self.picture
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn game_mut(&mut self) -> Option<&mut Game> {
        self.stage.game_mut()
    }
}

/// What save states need.
impl Run {
    pub fn give_slots(&mut self, slots: Slots) {
        self.stage.slots = Some(slots);
        self.stage.greet_new_game(&mut self.events);
    }

    pub fn slots_mut(&mut self) -> Option<&mut Slots> {
        self.stage.slots.as_mut()
    }

    pub fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    pub fn is_recorded(&self) -> bool {
        self.recording.is_some()
    }

    /// Before the first frame, makes `frame` the first and loads a state for it.
    pub fn begin_at(&mut self, frame: u64, state: &[u8]) -> Result<(), StateError> {
        let Some(machine) = self.stage.machine_mut() else { return Ok(()) };
        machine.load_state(state)?;
        if let Some(history) = &mut self.history {
            *history = History::beginning_at(frame, machine);
        }
        self.frame = frame;
        self.feed.seek(frame, None);
        self.follow_load();
        Ok(())
    }

    pub fn load_state(&mut self, state: &[u8]) -> Result<(), StateError> {
        self.with_guard(|guard, run| guard.release(run));
        match self.with_history(|history, machine| history.load_state(machine, state)) {
            Some(loaded) => loaded?,
            None => self.stage.machine_mut().map_or(Ok(()), |machine| machine.load_state(state))?,
        }
        self.feed.future.clear();
        self.follow_load();
        Ok(())
    }

    fn follow_load(&mut self) {
        self.feed.date_is_stale = true;
        self.stage.follow_machine(&mut self.events);
        self.stage.follow_load();
        self.update_picture();
    }
}

/// What a debugger needs.
impl Run {
    pub fn with_guard(&mut self, act: impl FnOnce(&mut dyn Guard, &mut Self)) {
        if let Some(guard) = self.guard.clone() {
            act(&mut *guard.borrow_mut(), self);
        }
    }

    pub fn hold(&self) -> Hold {
        self.guard.as_ref().map_or(Hold::Nothing, |guard| guard.borrow().hold())
    }

    pub fn is_held(&self) -> bool {
        self.hold() != Hold::Nothing
    }

    pub fn is_in_frame(&self) -> bool {
        self.open_frame.is_some()
    }

    /// Whoever borrows it leaves it as it was.
    pub fn machine_to_look_at(&mut self) -> Option<&mut Machine> {
        self.stage.machine_mut()
    }

    /// Lets `run` go on with the open frame, or begin the next. `None` while the picker shows.
    pub fn in_frame<T>(&mut self, live: Option<Input>, run: impl FnOnce(&mut Machine, debug::Frame) -> T) -> Option<T> {
        if self.open_frame.is_none() {
            let game = self.stage.game_mut()?;
            let before = game.machine.snapshot();
            // The history's own first keyframe follows the first frame, in which the cart starts.
            if let Some(history) = self.history.as_mut().filter(|_| game.machine.frame() == 0) {
                history.note_change(&game.machine);
            }
            let mut input = self.feed.next(self.frame, live);
            game.hide_ignored_buttons(&mut input.input);
            if input.restarts {
                self.stage.restart(&mut self.events);
            }
            self.open_frame = Some(OpenFrame { input, before, is_changed: false });
        }
        let frame = debug::Frame::new(self.frame, &self.open_frame.as_ref()?.input.input);
        Some(run(self.stage.machine_mut()?, frame))
    }

    /// Runs the present frame from its start, and undoes that.
    pub fn try_frame<T>(&mut self, run: impl FnOnce(&mut Machine, debug::Frame) -> T) -> Option<T> {
        self.abandon_frame();
        let seen = self.in_frame(None, run);
        self.put_frame_back();
        seen
    }

    /// Goes back to before the open frame, if there is one, and keeps its input for the next time.
    pub fn abandon_frame(&mut self) {
        if self.is_in_frame() {
            self.put_frame_back();
            self.follow_frame_run_again();
        }
    }

    fn put_frame_back(&mut self) {
        let (Some(open), Some(machine)) = (self.open_frame.take(), self.stage.machine_mut()) else { return };
        machine.stop_profile();
        machine.restore(&open.before);
        machine.take_requests();
        self.feed.future.push((open.input.input, open.input.restarts));
        self.feed.seek(self.frame, self.history.as_ref().and_then(|history| history.inputs().last_clock()));
    }

    /// Makes the saves agree with a machine whose requests were dropped.
    pub fn follow_frame_run_again(&mut self) {
        self.stage.follow_move_in_time(&mut self.events);
    }

    /// Goes back to before the previous frame, and keeps the input that followed. Tells whether it could.
    pub fn go_back_one_frame(&mut self) -> bool {
        self.abandon_frame();
        let Some(inputs) = self.history.as_ref().map(|history| history.inputs().clone()) else { return false };
        let (left, mut future) = (self.frame, std::mem::take(&mut self.feed.future));
        let has_moved = self.with_history(|history, machine| history.rewind(machine, 1)) == Some(true);
        future.extend((self.frame..left).rev().map(|frame| (inputs.on(frame), inputs.restarts_on(frame))));
        self.feed.future = future;
        has_moved
    }

    /// Changes the machine, in the open frame or between two. `change` tells whether it has.
    pub fn change(&mut self, change: impl FnOnce(&mut Machine) -> bool) {
        if let (Some(open), Some(machine)) = (&mut self.open_frame, self.stage.machine_mut()) {
            open.is_changed |= change(machine);
            return self.show_unfinished_picture();
        }
        self.with_history(|history, machine| {
            if change(machine) {
                history.note_change(machine);
            }
        });
    }

    /// Also meets what the cart has asked for so far.
    pub fn show_unfinished_picture(&mut self) {
        self.stage.follow_machine(&mut self.events);
        if let Some(picture) = self.stage.machine().map(Machine::unfinished_picture) {
            self.show_preview(picture);
        }
    }
}
