//! Playing in a window, in real time.

mod display;
#[cfg(feature = "gamepads")]
mod gamepads;
mod input;
mod keys;
mod sizes;
mod sound;
#[cfg(target_os = "linux")]
mod x11_pointer;
#[cfg(target_os = "linux")]
mod x11_screen;

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use kart8_console::Buttons;
use kart8_player::input::{InputEvent, PLAYERS, PadBindings};
use kart8_player::ui::{HostRequest, Quit};
use kart8_player::{Event, Screen};

use display::{Cursor, Display};
use input::WindowInput;
use sizes::Sizes;
use sound::Sound;

use super::host::Host;
use super::live::Live;
use crate::platform::clipboard::Clipboard;
use crate::platform::clock;
use crate::platform::pacing::{self, Pacer, Slice};

/// Outside X11, mouse buttons are known by their state alone, so a click between two looks would be lost.
const MOUSE_POLL_INTERVAL: Duration = Duration::from_millis(3);

pub struct WindowConfig {
    pub scale: u8,
    /// `None` leaves it to follow from `scale`.
    pub editor_scale: Option<u8>,
    pub starts_in_editor: bool,
    pub fill_screen: bool,
    pub is_muted: bool,
    pub date: Date,
    #[cfg_attr(not(feature = "gamepads"), expect(dead_code, reason = "one settings file serves every build"))]
    pub pad: PadBindings,
    /// Where a change of volume is kept.
    pub settings_file: Option<PathBuf>,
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
}

impl Window {
    pub fn open(config: WindowConfig) -> Result<Self> {
        let (input, listener) = WindowInput::new();
        #[cfg(target_os = "linux")]
        let screen = x11_screen::size();
        #[cfg(not(target_os = "linux"))]
        let screen = None;
        let mut sizes = Sizes::new(config.scale, config.editor_scale, screen);
        sizes.is_editing = config.starts_in_editor;
        Ok(Self { display: Display::open(sizes, config.fill_screen, listener)?, input, config })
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
    #[cfg(feature = "gamepads")]
    gamepads: gamepads::Gamepads,
}

impl<'a> Playing<'a> {
    fn new(window: Window, screen: &'a mut Screen, host: &'a mut Host, live: Live) -> Self {
        let WindowConfig { is_muted, settings_file, .. } = &window.config;
        Self {
            sound: Sound::new(screen.session().volume(), *is_muted, settings_file.clone()),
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
        Ok(())
    }

    fn wait_until(&mut self, deadline: Instant) {
        let uses_mouse = self.screen.session().wants_keyboard() || self.window.display.is_editing();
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
            self.screen.handle(event);
            self.meet_requests();
        }
    }

    fn tick(&mut self) {
        let slice = Slice::begin();
        self.live.look_for_saves(self.screen.session_mut());
        self.live.serve_adapter(self.screen.session_mut());
        while self.live.serve_repl(self.screen.session_mut(), &slice) {
            let samples = self.serve_events();
            self.sound.play(&samples);
        }
        let was_playing_back = self.screen.session().is_playing_back();
        let pads = self.read_pads();
        self.screen.tick(pads, (self.window.config.date == Date::Real).then(clock::now), &slice);
        let mut samples = self.serve_events();
        self.screen.mix_sound(&mut samples);
        self.sound.play(&samples);
        self.meet_requests();
        // A volume that an input file chose is not the player's own.
        if self.sound.follow_volume(self.screen.session().volume()) && !was_playing_back {
            self.sound.store_volume(self.screen.session_mut().events());
        }
    }

    #[cfg(feature = "gamepads")]
    fn read_pads(&mut self) -> [Buttons; PLAYERS] {
        self.gamepads.read(&self.window.config.pad, self.screen.session_mut().events())
    }

    #[cfg(not(feature = "gamepads"))]
    fn read_pads(&mut self) -> [Buttons; PLAYERS] {
        Default::default()
    }

    /// Gives the sound to play. Of several frames in one tick, only the last is heard.
    fn serve_events(&mut self) -> Vec<i16> {
        let mut samples = Vec::new();
        while let Some(event) = self.screen.next_event() {
            if let Event::Frame(frame) = &event {
                samples.clone_from(&frame.samples);
            }
            self.host.handle(event, self.screen.session_mut());
        }
        self.host.settle(self.screen.session_mut());
        samples
    }

    fn meet_requests(&mut self) {
        for request in self.screen.take_requests() {
            let events = self.screen.session_mut().events();
            match request {
                HostRequest::ToggleMute => self.sound.toggle_mute(events),
                HostRequest::ToggleFillScreen => {
                    if let Err(error) = self.window.display.toggle_fill() {
                        events.warn(format!("{error:#}"));
                    }
                    self.screen.handle(self.window.input.release_all());
                }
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

    fn show(&mut self) -> Result<()> {
        let canvas = self.screen.draw();
        let display = &mut self.window.display;
        if display.make_room_for(&canvas)? {
            self.screen.handle(self.window.input.release_all());
        }
        display.set_title(self.screen.session().title());
        if display.is_editing() {
            display.set_cursor(Cursor::Shown);
        } else if self.screen.session().wants_keyboard() || display.fills_screen() {
            display.set_cursor(Cursor::Hidden);
        }
        if display.show(canvas)? {
            self.take_input();
        }
        Ok(())
    }
}
