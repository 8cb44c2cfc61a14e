//! One run: the machine with its inputs and outputs. The headless loop and the window both drive it.

mod game;
mod logs;
mod picker;
mod requests;
mod saves;
mod start;
mod streams;
mod travel;

use std::cell::RefCell;
use std::path::Path;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};
use kart8_console::cart::Format;
use kart8_console::hardware::sound::SAMPLE_RATE;
use kart8_console::{Capture, CartError, Input, Options, Picture, Streams};

use game::Game;
use logs::Logs;
use picker::Picker;
use saves::Saves;
use start::Calendar;
pub use start::Start;

use crate::cli::RunArgs;
use crate::frontend::capture::{Album, Outputs};
use crate::frontend::live::profile::Profile;
use crate::frontend::live::timeline::Timeline;
use crate::frontend::notices::Notices;
use crate::frontend::script::{Playback, Script};
use crate::frontend::settings::{self, Settings};
use crate::platform::exit_status::CART_AT_FAULT;
use crate::platform::folder::Folder;
use crate::platform::interrupt;
use crate::platform::terminal::{self, CartOutput};
use crate::project::{self, CartFiles, Target};

const MAX_TITLE_LENGTH: usize = 80;
static SILENCE: [i16; SAMPLE_RATE as usize / 30] = [0; _];

pub struct Session {
    pub notices: Notices,
    /// `None` while the picker shows.
    game: Option<Game>,
    picker: Option<Picker>,
    start: Start,
    calendar: Calendar,
    playback: Playback,
    streams: Streams,
    /// Frames so far. Unlike the machine's count, this runs on through restarts and the picker.
    frame: u64,
    frame_limit: Option<u64>,
    /// Replaced only when it looks different, so that its users can tell a change by its address.
    picture: Arc<Picture>,
    title: String,
    data: Folder,
    saves: Rc<RefCell<Saves>>,
    logs: Logs,
    stdout: CartOutput,
    text_to_copy: Option<String>,
    album: Album,
    outputs: Outputs,
    timeline: Option<Timeline>,
    is_profiled: bool,
    restarting: bool,
    leaving: bool,
    stopped: bool,
}

impl Session {
    /// Reads the cart and the input file. No file is written until [`Self::open_outputs`].
    pub fn new(args: &RunArgs, settings: &Settings) -> Result<Self> {
        let target = match crate::frontend::standalone::game() {
            Some(game) => Target::Cart(CartFiles::packed(game.clone())),
            None => Target::resolve(args.cart.as_deref())?,
        };
        let script = args.input.as_deref().map(Script::read).transpose()?.unwrap_or_default();
        let start = Start::new(args, &script, settings);
        let data = args.data_dir.clone().or_else(|| Some(settings::platform_folders()?.data_dir().to_owned()));
        let data = Folder::new(data.context("there is no home folder for saves; name a place with --data-dir")?);
        let date_is_free = args.seed.or(script.seed).is_none() && script.clock.is_none();
        let mut session = Self {
            notices: Notices::default(),
            game: None,
            picker: None,
            calendar: Calendar::new(start.clock, date_is_free),
            start,
            playback: Playback::new(script.cues),
            streams: streams::attach(args)?,
            frame: 0,
            frame_limit: args.frames,
            picture: Arc::default(),
            title: String::new(),
            saves: Rc::new(RefCell::new(script.saves.map_or_else(|| Saves::in_folder(data.clone()), Saves::in_memory))),
            logs: Logs::new(),
            stdout: CartOutput::new(),
            text_to_copy: None,
            album: Album::new(data.clone(), settings),
            data,
            outputs: Outputs::default(),
            timeline: None,
            is_profiled: args.live.profile,
            restarting: false,
            leaving: false,
            stopped: false,
        };
        match target {
            Target::Cart(source) => session.launch(source)?,
            Target::Folder(carts) => session.picker = Some(Picker::new(carts)),
        }
        Ok(session)
    }

    /// Creates the files that the command line asks for, once nothing else can keep the run from starting.
    pub fn open_outputs(&mut self, args: &RunArgs) -> Result<()> {
        let cart = self.game.as_ref().and_then(Game::file);
        self.outputs = Outputs::create(&args.outputs, args.scale.unwrap_or(1), &self.start, cart.as_deref())?;
        Ok(())
    }

    /// Runs one frame. `live` is what the player is doing, which counts once the input file has run out.
    pub fn step(&mut self, live: Option<Input>) {
        let mut input = self.gather_input(live);
        let restarts = std::mem::take(&mut self.restarting);
        if restarts {
            self.restart_now();
        }
        if std::mem::take(&mut self.leaving) {
            self.return_to_picker();
        }
        match &mut self.game {
            Some(game) => {
                // A cart that has stopped has no pause menu to leave by.
                let pressed_pause = game.step(&mut input, self.frame);
                self.leaving = pressed_pause && !game.is_running() && self.picker.is_some();
            }
            None => self.step_picker(&input),
        }
        self.serve_requests();
        match &mut self.timeline {
            Some(timeline) => timeline.record(&input, restarts, self.game.as_ref().map(|game| &game.machine)),
            None => self.outputs.record_input(self.frame, &input, restarts),
        }
        self.game.iter_mut().for_each(Game::report_failure);
        self.publish_frame();
        self.frame += 1;
    }

    fn gather_input(&mut self, live: Option<Input>) -> Input {
        let live = live.filter(|_| self.playback.is_exhausted());
        let cue = self.playback.advance(self.frame);
        self.restarting |= cue.restart;
        let mut input = match live {
            Some(live) => Input { clock: self.calendar.correction(self.frame, self.restarting), ..live },
            None => cue.input.clone(),
        };
        input.buttons.iter_mut().zip(cue.input.buttons).for_each(|(held, scripted)| held.0 |= scripted.0);
        if let Some(clock) = input.clock {
            self.calendar.set(self.frame, clock);
        }
        input
    }

    fn update_picture(&mut self) {
        let picture = self.game.as_ref().map(|game| game.machine.picture());
        if let Some(picture) = picture.or(self.picker.as_ref().map(Picker::picture))
            && *picture != *self.picture
        {
            self.picture = Arc::new(picture.clone());
        }
    }

    fn publish_frame(&mut self) {
        self.update_picture();
        let samples = samples_of(self.game.as_ref(), self.frame);
        self.outputs.push(self.frame, &self.picture, samples, &mut self.notices);
        self.album.push(&self.picture, samples, &mut self.notices);
    }

    fn launch(&mut self, source: CartFiles) -> Result<()> {
        let options = Options {
            seed: self.start.seed.wrapping_add(self.frame as u32),
            parameter: self.start.parameter.clone(),
            clock: self.calendar.on_frame(self.frame),
            leave_label: self.picker.is_some().then(|| "choose cart".to_owned()),
            streams: self.streams.clone(),
            pauses_after_init: false,
        };
        let name =
            crate::frontend::standalone::game().map_or_else(|| project::title(&source.cart), |game| game.name.clone());
        let mut game = Game::start(source, &self.saves, options)?;
        if self.picker.is_some() {
            game.ignore_held_buttons();
        }
        game.machine.set_volume(self.start.volume);
        game.profile = self.is_profiled.then(Profile::default);
        self.game = Some(game);
        self.saves.borrow_mut().renew_allowance();
        self.album.set_name(&name);
        self.set_title(&name);
        Ok(())
    }

    fn step_picker(&mut self, input: &Input) {
        let chosen = self.picker.as_mut().and_then(|picker| picker.step(input)).map(CartFiles::on_disk);
        if let Some(Err(error)) = chosen.map(|source| self.launch(source?)) {
            self.notices.warn(format!("{error:#}"));
        }
    }

    fn return_to_picker(&mut self) {
        self.flush_saves();
        self.game.take().iter_mut().for_each(Game::report_profile);
        self.timeline.iter_mut().for_each(Timeline::forget_game);
        self.leaving = false;
        self.picker.iter_mut().for_each(Picker::reopen);
        self.album.set_name("");
        self.set_title("");
    }

    /// Has the next frame read the cart afresh and start it.
    pub fn restart(&mut self) {
        self.restarting = true;
    }

    fn restart_now(&mut self) {
        self.flush_saves();
        if let Some(Err(error)) = self.game.as_mut().map(Game::restart) {
            self.notices.warn(format!("cannot restart: {error:#}"));
        }
    }

    fn flush_saves(&mut self) {
        self.game.iter_mut().for_each(|game| game.machine.flush_saves());
        self.saves.borrow_mut().retry();
        self.serve_requests();
        self.saves.borrow_mut().write_out(&mut self.notices);
    }

    /// Takes a capture for the player. A label goes into the cart if that is a `.p8` file.
    pub fn capture(&mut self, capture: Capture) {
        let is_text = |file: &Path| Format::of(&file.to_string_lossy()) == Some(Format::Text);
        match self.game.as_ref().and_then(Game::file).filter(|file| capture == Capture::Label && is_text(file)) {
            Some(file) => {
                if let Err(error) = self.album.replace_label(&file, &self.picture, &mut self.notices) {
                    self.notices.warn(format!("cannot put the label into {}: {error:#}", file.display()));
                }
            }
            None => self.album.capture(capture, &self.picture, &mut self.notices),
        }
    }

    fn set_title(&mut self, title: &str) {
        let title: String = title.chars().take(MAX_TITLE_LENGTH).collect();
        self.title = terminal::escape_controls(&title).replace(['\n', '\t'], " ");
    }

    /// Whether the run must end now.
    pub fn is_over(&self) -> bool {
        let reached_limit = self.frame_limit.is_some_and(|limit| self.frame >= limit);
        reached_limit || self.stopped || self.outputs.is_closed() || interrupt::requested()
    }

    /// Whether nothing more will happen without a player.
    pub fn is_played_out(&self) -> bool {
        let cart_is_over = self.frame > 0 && self.game.as_ref().is_some_and(|game| !game.is_running());
        let script_is_over = match self.game {
            Some(_) => self.playback.ends_at(self.frame),
            None => self.playback.ends_at(self.frame) || self.frame > 0 && self.playback.is_exhausted(),
        };
        cart_is_over && !self.playback.outlasts_the_cart(self.frame) || script_is_over && self.frame_limit.is_none()
    }

    /// Completes saves and captures.
    pub fn finish(mut self) -> Result<ExitCode> {
        self.flush_saves();
        self.game.iter_mut().for_each(Game::report_failure);
        self.game.iter_mut().for_each(Game::report_profile);
        self.record_timeline();
        self.album.finish(&mut self.notices);
        let status = if self.failure().is_some() { ExitCode::from(CART_AT_FAULT) } else { ExitCode::SUCCESS };
        self.outputs.finish(self.frame, &self.picture)?;
        Ok(status)
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub fn picture(&self) -> &Arc<Picture> {
        &self.picture
    }

    /// The sound of the last frame.
    pub fn samples(&self) -> &[i16] {
        samples_of(self.game.as_ref(), self.frame.saturating_sub(1))
    }

    pub fn failure(&self) -> Option<&CartError> {
        self.game.as_ref()?.failure()
    }

    /// Safe to show anywhere. It is empty in the picker.
    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn volume(&self) -> u8 {
        self.start.volume
    }

    pub fn has_picker(&self) -> bool {
        self.picker.is_some()
    }

    pub fn is_scripted(&self) -> bool {
        !self.playback.is_exhausted()
    }

    /// Whether the cart reads the mouse and the keyboard as such.
    pub fn wants_keyboard(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.machine.wants_keyboard())
    }
}

/// The picker is silent, for 367 and 368 samples in turn.
fn samples_of(game: Option<&Game>, frame: u64) -> &[i16] {
    match game.map(|game| game.machine.samples()) {
        Some(samples) if !samples.is_empty() => samples,
        _ => &SILENCE[..(SILENCE.len() + (frame % 2) as usize) / 2],
    }
}
