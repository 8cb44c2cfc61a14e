//! The frames of a session, with the history and the recording that are kept in step with them.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use kart8_console::{Capture, Input, LoadError, Machine, Picture, Request};

use super::config::Config;
use super::feed::{FrameInput, InputFeed};
use super::game::GameFiles;
use super::stage::{Setup, Stage};
use crate::carts::Carts;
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
        })
    }

    /// Runs one frame.
    pub fn step(&mut self, live: Option<Input>) {
        let mut input = self.feed.next(self.frame, live);
        self.stage.step(self.frame, &mut input, &mut self.events);
        self.record(Some(&input));
        if let Some(history) = &mut self.history {
            history.record(&input.input, input.restarts, self.stage.machine());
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
        let history = self.history.as_mut()?;
        let machine = self.stage.machine_mut()?;
        // Frames that are tried or run again are no part of the profile. The next real one starts it again.
        machine.stop_profile();
        let moves = history.moves();
        let result = change(history, machine);
        if history.moves() != moves {
            self.frame = history.frame();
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

    pub fn finish(&mut self) {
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
        if let Some(FrameInput { input, restarts, .. }) = input {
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
        if let Some(picture) = self.stage.picture()
            && *picture != *self.picture
        {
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
}
