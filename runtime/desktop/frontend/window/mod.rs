//! Playing in a window, in real time.

mod display;
#[cfg(feature = "gamepads")]
mod gamepads;
mod input;
mod keys;
mod native;
mod size_memory;
mod size_watch;
mod sizes;
mod sound;
mod viewport;

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use kart8_player::input::{InputEvent, PadBindings};
use kart8_player::ui::{HostRequest, Question, Quit, Scaling};
use kart8_player::{Event, Screen};

use display::Display;
use input::WindowInput;
use native::{Cursor, Extent};
use size_memory::SizeMemory;
use sizes::{Shape, Sizes};
use sound::Sound;

use super::host::Host;
use super::live::Live;
use crate::platform::clipboard::Clipboard;
use crate::platform::clock;
use crate::platform::pacing::{self, Pacer, Slice};
use crate::project::settings::{self, Entry};

/// Outside X11, mouse buttons are known by their state alone, so a click between two looks would be lost.
const MOUSE_POLL_INTERVAL: Duration = Duration::from_millis(3);

pub struct WindowConfig {
    /// The settings' scale. The size that the window last had outranks it.
    pub scale: u8,
    /// From the command line, which outranks both.
    pub chosen_scale: Option<u8>,
    /// In pixels, and outranking any scale.
    pub width: Option<u16>,
    pub height: Option<u16>,
    /// Whether the first canvas is of the editors' size.
    pub starts_wide: bool,
    /// Whether the window stays as it is when the canvas changes, as between the library and a game.
    pub keeps_shape: bool,
    pub fill_screen: bool,
    pub scaling: Scaling,
    pub is_muted: bool,
    pub date: Date,
    pub pad: PadBindings,
    /// Where the pause menu's changes are kept.
    pub settings_file: Option<PathBuf>,
    /// Where the window's size is kept.
    pub data_folder: PathBuf,
}

/// The date that carts see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Date {
    Real,
    /// It advances with frames alone.
    Fixed,
}

pub struct Window {
    config: WindowConfig,
    display: Display,
    input: WindowInput,
    memory: SizeMemory,
}

impl Window {
    pub fn open(config: WindowConfig) -> Result<Self> {
        let screen = native::choose_desktop();
        let (input, listener) = WindowInput::new();
        let memory = SizeMemory::read(&config.data_folder, config.scale);
        let shape = if config.starts_wide { Shape::Wide } else { Shape::Square };
        let mut sizes = Sizes::new(shape, config.chosen_scale.unwrap_or(config.scale), screen);
        match config.chosen_scale {
            Some(_) if config.keeps_shape => {}
            Some(scale) => sizes.remember(shape.times(scale)),
            None => memory.recall(&mut sizes),
        }
        if let Some(side) = config.width.or(config.height) {
            sizes.remember((config.width.unwrap_or(side).max(1).into(), config.height.unwrap_or(side).max(1).into()));
        }
        let extent = if config.fill_screen { Extent::FullScreen } else { Extent::Window };
        Ok(Self { display: Display::open(sizes, extent, listener)?, input, memory, config })
    }

    pub fn play(self, mut screen: Screen, mut host: Host, live: Live) -> Result<ExitCode> {
        // The window, the speakers and the prompt are closed before the slow work of finishing files.
        let played = Playing::new(self, &mut screen, &mut host, live).run();
        let status = host.finish(screen.into_session());
        played.and(status)
    }
}

struct Playing<'a> {
    window: Window,
    screen: &'a mut Screen,
    host: &'a mut Host,
    live: Live,
    sound: Sound,
    clipboard: Clipboard,
    /// What the player has been asked about.
    unconfirmed: Option<Event>,
    #[cfg(feature = "gamepads")]
    gamepads: gamepads::Gamepads,
}

impl<'a> Playing<'a> {
    fn new(mut window: Window, screen: &'a mut Screen, host: &'a mut Host, live: Live) -> Self {
        let preferences = screen.preferences_mut();
        preferences.pad = std::mem::take(&mut window.config.pad);
        preferences.scaling = window.config.scaling;
        Self {
            sound: Sound::new(window.config.is_muted),
            unconfirmed: None,
            clipboard: Clipboard::default(),
            #[cfg(feature = "gamepads")]
            gamepads: gamepads::Gamepads::open(),
            window,
            screen,
            host,
            live,
        }
    }

    fn run(mut self) -> Result<()> {
        let mut pacer = Pacer::new(Instant::now());
        while !self.screen.session().is_over() {
            self.wait_until(pacer.deadline());
            self.poll();
            if !self.window.display.is_open() {
                if self.screen.request_quit() == Quit::Now {
                    break;
                }
                // minifb cannot take back a closing, and the question needs a window.
                self.window.display.reopen()?;
                self.screen.handle(self.window.input.release_all());
            }
            // Frames that are late are run but not drawn, for as long as that helps.
            let give_up = Instant::now() + pacing::FRAME;
            for _ in 0..pacer.take_due(Instant::now()) {
                self.tick();
                if self.screen.session().is_over() || Instant::now() > give_up {
                    break;
                }
            }
            self.show()?;
        }
        self.window.display.settle_now();
        self.keep_size();
        Ok(())
    }

    fn wait_until(&mut self, deadline: Instant) {
        let session = self.screen.session();
        let uses_mouse = session.wants_keyboard() || session.is_in_menu() || self.window.display.shows_wide_canvas();
        while uses_mouse && Instant::now() + MOUSE_POLL_INTERVAL < deadline {
            thread::sleep(MOUSE_POLL_INTERVAL);
            self.poll();
        }
        thread::sleep(deadline.saturating_duration_since(Instant::now()));
    }

    fn poll(&mut self) {
        self.window.display.poll();
        self.take_input();
    }

    /// minifb takes in events whenever it is polled or drawn to, and forgets some the next time.
    fn take_input(&mut self) {
        for event in self.window.input.take_events(&mut self.window.display) {
            // A picture that changes size moves under the pointer, which must not choose another row for that.
            let is_moved_by_window = matches!(event, InputEvent::PointerMoved(_)) && !self.window.display.is_settled();
            if !(is_moved_by_window && self.screen.session().is_in_menu()) {
                self.screen.handle(event);
                self.meet_requests();
            }
        }
    }

    fn tick(&mut self) {
        let slice = Slice::begin();
        self.live.look_for_saves(self.screen.session_mut());
        self.live.serve_adapter(self.screen.session_mut());
        while self.live.serve_repl(self.screen.session_mut(), &slice) {
            let samples = self.serve_events();
            self.sound.play(&samples, self.screen.preferences().gain());
        }
        self.report_devices();
        self.screen.tick(Default::default(), (self.window.config.date == Date::Real).then(clock::now), &slice);
        let mut samples = self.serve_events();
        self.screen.mix_sound(&mut samples);
        self.sound.play(&samples, self.screen.preferences().gain());
        self.meet_requests();
    }

    fn report_devices(&mut self) {
        #[cfg(feature = "gamepads")]
        {
            let pads = self.gamepads.read(self.screen.session_mut().events());
            self.screen.devices_mut().pads = pads;
        }
        let Window { display, input, .. } = &mut self.window;
        self.screen.preferences_mut().keys.layout.clone_from(input.layout());
        let devices = self.screen.devices_mut();
        devices.is_hidden = display.is_minimised();
        devices.fills_screen = display.extent() == Extent::FullScreen;
        devices.window_scale = display.window_scale();
        devices.offers_pause_button = !display.shows_wide_canvas();
        devices.locked_motion = display.take_locked_motion();
    }

    /// Gives the sound to play. Of several frames in one tick, only the last is heard.
    fn serve_events(&mut self) -> Vec<i16> {
        let mut samples = Vec::new();
        while let Some(event) = self.screen.next_event() {
            if let Event::Frame(frame) = &event {
                samples.clone_from(&frame.samples);
            }
            if let Some(question) = self.question_before(&event) {
                self.screen.ask(question);
                self.unconfirmed = Some(event);
            } else {
                self.host.handle(event, self.screen.session_mut());
            }
        }
        self.host.settle(self.screen.session_mut());
        samples
    }

    /// Someone who only plays a cart does not expect a key to change its file.
    fn question_before(&self, event: &Event) -> Option<Question> {
        let session = self.screen.session();
        let is_being_edited = session.is_watched() || self.window.display.shows_wide_canvas();
        let file = self.host.cart_rewritten_by(event, session).filter(|_| !is_being_edited)?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let text = format!("make this picture the label of {name:.56}? that changes the cart's file.");
        Some(Question { text, consent: "replace the label" })
    }

    fn meet_requests(&mut self) {
        for request in self.screen.take_requests() {
            let events = self.screen.session_mut().events();
            match request {
                HostRequest::ToggleMute => self.sound.toggle_mute(events),
                HostRequest::ToggleFillScreen => match self.window.display.toggle_extent() {
                    Ok(extent) => self.store(&Entry::fill_screen(extent == Extent::FullScreen)),
                    Err(error) => events.warn(format!("{error:#}")),
                },
                HostRequest::ScaleWindow(scale) => self.window.display.ask_for_scale(scale),
                HostRequest::Store(setting) => self.store(&setting.into()),
                HostRequest::Proceed => {
                    if let Some(event) = self.unconfirmed.take() {
                        self.host.handle(event, self.screen.session_mut());
                    }
                }
                HostRequest::Quit => _ = self.screen.request_quit(),
                HostRequest::Copy(text) => match self.clipboard.write(text) {
                    Ok(()) => events.flash("copied"),
                    Err(error) => events.warn_once("copying", format!("cannot copy: {error}")),
                },
                HostRequest::Paste => match self.clipboard.read() {
                    Ok(text) => self.screen.handle(InputEvent::Paste(text)),
                    Err(error) => events.warn(format!("cannot paste: {error}")),
                },
            }
        }
    }

    fn store(&mut self, entry: &Entry) {
        if let Some(file) = &self.window.config.settings_file
            && let Err(error) = settings::store(file, entry)
        {
            self.screen.session_mut().events().warn_once("settings", format!("cannot keep the change: {error:#}"));
        }
    }

    fn keep_size(&mut self) {
        if let Some((shape, size)) = self.window.display.take_new_size()
            && let Err(error) = self.window.memory.keep(shape, size)
        {
            self.screen.session_mut().events().warn_once("size", format!("{error:#}"));
        }
    }

    fn show(&mut self) -> Result<()> {
        self.keep_size();
        let canvas = self.screen.draw();
        let Window { display, input, config, .. } = &mut self.window;
        let shape = Some(Shape::of(&canvas)).filter(|_| !config.keeps_shape);
        if display.make_room_for(shape)? {
            self.screen.handle(input.release_all());
        }
        display.set_title(self.screen.session().title());
        let is_game_alone = Shape::of(&canvas) == Shape::Square;
        display.lock_pointer(is_game_alone && self.screen.wants_pointer_lock());
        // A cart that reads the mouse draws a pointer of its own.
        let is_carts = self.screen.session().wants_keyboard() && self.screen.is_being_played();
        let is_in_the_way = display.extent() == Extent::FullScreen && input.is_pointer_idle();
        display.set_cursor(if is_game_alone && (is_carts || is_in_the_way) { Cursor::Hidden } else { Cursor::Shown });
        // The small print of the wide canvas needs even pixels.
        if display.show(canvas, if is_game_alone { self.screen.preferences().scaling } else { Scaling::Whole })? {
            self.take_input();
        }
        Ok(())
    }
}
