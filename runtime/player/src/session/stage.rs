//! What is showing, a game or the picker, and doing what the game asks.

use std::sync::Arc;

use kart8_console::hardware::sound::SAMPLE_RATE;
use kart8_console::{Capture, Clock, LoadError, Machine, Options, Picture, Request, Streams};

use super::feed::FrameInput;
use super::game::{Game, GameFiles};
use super::picker::Picker;
use super::slots::{HAS_SLOTS, Slots};
use crate::capture::{CaptureSettings, Captures, Granted, Requester};
use crate::carts::ChosenCart;
use crate::event::{Event, Events};
use crate::profile::Profile;
use crate::recording::Start;

const MAX_TITLE_LENGTH: usize = 80;

pub struct Stage {
    pub slots: Option<Slots>,
    files: GameFiles,
    setup: Setup,
    /// `None` while the picker shows.
    game: Option<Game>,
    picker: Option<Picker>,
    /// The picture while the library shows, which is no part of the run.
    blank: Picture,
    captures: Captures,
    title: String,
    /// How the game has asked to end.
    exit: Option<Exit>,
}

/// What every game starts with.
pub struct Setup {
    /// Its volume follows the pause menu.
    pub start: Start,
    pub streams: Streams,
    pub is_profiled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    ToPicker,
    Shutdown,
}

impl Stage {
    pub fn new(files: GameFiles, setup: Setup, captures: CaptureSettings) -> Result<Self, LoadError> {
        let picker = if setup.start.has_library { None } else { Picker::new(files.carts.clone()) };
        let captures = Captures::new(captures);
        let mut stage = Self {
            slots: None,
            files,
            setup,
            game: None,
            picker,
            blank: Picture::default(),
            captures,
            title: String::new(),
            exit: None,
        };
        if !stage.has_picker() {
            stage.launch_picked(0, 0, stage.setup.start.clock)?;
        }
        Ok(stage)
    }

    /// Runs one frame. The input is left as the cart saw it.
    pub fn step(
        &mut self,
        frame: u64,
        FrameInput { input, restarts, choice, date }: &mut FrameInput,
        events: &mut Events,
    ) {
        if *restarts {
            self.restart(events);
        }
        let choice = choice.as_deref().filter(|_| self.has_library());
        if self.exit == Some(Exit::ToPicker) || choice.is_some() {
            self.return_to_picker(events);
        }
        if let Some(path) = choice {
            if let Err(error) = self.launch_path(path, frame, *date) {
                events.warn(error.to_string());
            }
        } else if let Some(game) = &mut self.game {
            let pressed_pause = game.step(input, frame);
            // A cart that has stopped has no pause menu to leave by.
            if pressed_pause && !game.is_running() && self.has_picker() {
                self.exit = Some(Exit::ToPicker);
            }
        } else if let Some(chosen) = self.picker.as_mut().and_then(|picker| picker.step(input))
            && let Err(error) = self.launch_picked(chosen, frame, *date)
        {
            events.warn(error.to_string());
        }
        self.greet_new_game(events);
        self.attend_to_game(events);
    }

    /// A game that has been chosen runs its first frame in the next tick, and may first be asked about.
    pub fn greet_new_game(&mut self, events: &mut Events) {
        if HAS_SLOTS
            && let (Some(slots), Some(game)) = (&mut self.slots, &self.game)
            && game.machine.frame() == 0
        {
            slots.meet_new_game(game, events);
        }
    }

    fn launch_picked(&mut self, index: usize, frame: u64, clock: Clock) -> Result<(), LoadError> {
        let unreadable = |cause| LoadError::Unreadable { path: "the cart".to_owned(), cause };
        self.files.saves.borrow_mut().note_choice(index.to_string());
        self.launch(self.files.carts.choose(index).map_err(unreadable)?, frame, clock)
    }

    fn launch_path(&mut self, path: &str, frame: u64, clock: Clock) -> Result<(), LoadError> {
        let unreadable = |cause| LoadError::Unreadable { path: format!("{path:.500}"), cause };
        self.files.saves.borrow_mut().note_choice(path.to_owned());
        self.launch(self.files.carts.choose_path(path).map_err(unreadable)?, frame, clock)
    }

    fn launch(&mut self, cart: ChosenCart, frame: u64, clock: Clock) -> Result<(), LoadError> {
        if !self.files.saves.borrow().is_isolated() {
            self.files.carts.gather_saves();
        }
        let Setup { start, streams, is_profiled } = &self.setup;
        let options = Options {
            seed: start.seed.wrapping_add(frame as u32),
            parameter: start.parameter.clone(),
            clock,
            leave_label: self.has_picker().then(|| "choose cart".to_owned()),
            streams: streams.clone(),
            pauses_after_init: false,
        };
        let mut game = Game::start(self.files.clone(), cart.path, options)?;
        if self.has_picker() {
            game.ignore_held_buttons();
        }
        game.machine.set_volume(start.volume);
        game.profile = is_profiled.then(Profile::default);
        self.game = Some(game);
        self.files.saves.borrow_mut().renew_allowance();
        self.captures.set_name(&cart.title);
        self.set_title(&cart.title);
        Ok(())
    }

    pub fn restart(&mut self, events: &mut Events) {
        self.flush_saves(events);
        if let Some(game) = &mut self.game
            && let Err(error) = game.restart()
        {
            events.warn(format!("cannot restart: {error}"));
        }
    }

    fn return_to_picker(&mut self, events: &mut Events) {
        self.finish(events);
        self.game = None;
        self.exit = None;
        if let Some(picker) = &mut self.picker {
            picker.reopen();
        }
        self.captures.set_name("");
        self.set_title("");
    }

    /// Completes the game's saves and its profile, and keeps its place.
    pub fn finish(&mut self, events: &mut Events) {
        self.flush_saves(events);
        if let Some(game) = &mut self.game {
            game.report_failure(events);
            game.report_profile(events);
            if HAS_SLOTS && let Some(slots) = &mut self.slots {
                slots.leave_game(game, events);
            }
        }
    }

    fn flush_saves(&mut self, events: &mut Events) {
        let Some(game) = &mut self.game else { return };
        game.machine.flush_saves();
        let requests = game.machine.take_requests();
        self.files.saves.borrow_mut().retry();
        self.serve(requests, events);
    }

    /// Follows a machine that has been changed between frames.
    pub fn follow_machine(&mut self, events: &mut Events) {
        let Some(game) = &self.game else { return };
        self.setup.start.volume = game.machine.volume();
        self.attend_to_game(events);
    }

    /// Saves, and a request to leave, belong to the moment in which they were made.
    pub fn follow_move_in_time(&mut self, events: &mut Events) {
        self.exit.take_if(|exit| *exit == Exit::ToPicker);
        self.attend_to_game(events);
        if let Some(game) = &self.game {
            let save_files = game.machine.save_files();
            self.files.saves.borrow_mut().agree_with(save_files, events);
        }
    }

    /// Follows a machine that has loaded a state, once the saves of the run before have been served.
    pub fn follow_load(&mut self) {
        self.exit.take_if(|exit| *exit == Exit::ToPicker);
        if let Some(game) = &self.game {
            let save_files = game.machine.save_files();
            self.files.saves.borrow_mut().adopt(save_files);
        }
    }

    pub fn offers_states(&self) -> bool {
        HAS_SLOTS && self.slots.is_some() && self.game.is_some()
    }

    fn attend_to_game(&mut self, events: &mut Events) {
        if let Some(game) = &mut self.game {
            let requests = game.machine.take_requests();
            self.serve(requests, events);
        }
        if let Some(game) = &mut self.game {
            game.report_failure(events);
        }
    }

    pub fn serve(&mut self, requests: Vec<Request>, events: &mut Events) {
        for request in requests {
            self.serve_one(request, events);
        }
        self.files.saves.borrow_mut().write_out(events);
    }

    fn serve_one(&mut self, request: Request, events: &mut Events) {
        if let (Request::Shutdown, Some(game)) = (&request, &mut self.game) {
            game.has_shut_down = true;
        }
        match request {
            Request::Print(text) => events.push(Event::Print(text.into_bytes())),
            Request::Output(bytes) => events.push(Event::Print(bytes)),
            Request::FileOutput(bytes) => events.push(Event::SerialOutput(bytes)),
            Request::Log { path, text, overwrite } => events.push(Event::Log { path, text, overwrite }),
            Request::Copy(text) => events.push(Event::ClipboardOffer(text)),
            Request::Save { path, contents } => self.files.saves.borrow_mut().save(path, contents, events),
            Request::SetAside { path } => self.files.saves.borrow_mut().set_aside(&path, events),
            Request::Write(write) => events.push(Event::Write(write)),
            Request::Warning(text) => events.warn_once(&text, format!("{text:.500}")),
            Request::MissingCart(name) => events.warn_once(&name, self.advice_on_missing(&name)),
            Request::Title(title) => self.set_title(&title),
            Request::Volume(volume) => self.setup.start.volume = volume,
            Request::Capture(capture) => self.captures.request(capture),
            Request::Leave | Request::Shutdown if self.has_picker() => self.exit = Some(Exit::ToPicker),
            Request::Shutdown => self.exit = Some(Exit::Shutdown),
            _ => {}
        }
    }

    /// Short enough to show whole over the picture.
    fn advice_on_missing(&self, name: &str) -> String {
        let running = self.machine().map(Machine::cart_path).filter(|path| !path.starts_with('#'));
        let neighbour = running.unwrap_or("the game's first cart");
        match name.strip_prefix('#') {
            Some(id) => format!("this game needs the cart {name}: download {id}.p8.png and put it beside {neighbour}"),
            None => format!("this game needs the cart {name}: put it beside {neighbour}"),
        }
    }

    /// Meets the cart's requests for captures, now that the frame's picture and sound are known.
    pub fn capture_frame(&mut self, picture: &Arc<Picture>, samples: &[i16], events: &mut Events) {
        let Granted { captures, warnings } = self.captures.end_frame(picture, samples);
        for captured in captures {
            events.push(Event::Capture(captured));
        }
        for warning in warnings {
            events.warn_once(&warning, &warning);
        }
    }

    /// Meets the player's own request.
    pub fn capture(&mut self, capture: Capture, picture: &Arc<Picture>, events: &mut Events) {
        if let Some(captured) = self.captures.take(capture, picture, Requester::Player) {
            events.push(Event::Capture(captured));
        }
    }

    fn set_title(&mut self, title: &str) {
        self.title = title.chars().take(MAX_TITLE_LENGTH).collect();
    }

    /// The saves from before the run that it has come to depend on since the last call.
    pub fn take_first_reads(&mut self) -> Vec<(String, Vec<u8>)> {
        self.files.saves.borrow_mut().take_first_reads()
    }

    pub fn picture(&self) -> &Picture {
        self.machine().map(Machine::picture).or(self.picker.as_ref().map(Picker::picture)).unwrap_or(&self.blank)
    }

    /// The sound of `frame`, which has just run. The picker is silent, for 367 and 368 samples in turn.
    pub fn samples(&self, frame: u64) -> Vec<i16> {
        match self.machine().map(Machine::samples) {
            Some(samples) if !samples.is_empty() => samples.to_vec(),
            _ => vec![0; (SAMPLE_RATE as usize / 30 + (frame % 2) as usize) / 2],
        }
    }

    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    pub fn game_mut(&mut self) -> Option<&mut Game> {
        self.game.as_mut()
    }

    pub fn machine(&self) -> Option<&Machine> {
        self.game.as_ref().map(|game| &game.machine)
    }

    pub fn machine_mut(&mut self) -> Option<&mut Machine> {
        self.game.as_mut().map(|game| &mut game.machine)
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn volume(&self) -> u8 {
        self.setup.start.volume
    }

    pub fn has_picker(&self) -> bool {
        self.picker.is_some() || self.has_library()
    }

    pub fn has_library(&self) -> bool {
        self.setup.start.has_library
    }

    pub fn has_shut_down(&self) -> bool {
        self.exit == Some(Exit::Shutdown)
    }
}
