//! A screen, joined to the page.

use anyhow::{Result, anyhow};
use kart8_console::cart::{MAX_FILE_SIZE, sheet};
use kart8_console::{Buttons, Clock, FileWrite, Machine, RGB};
use kart8_player::capture::CaptureSettings;
use kart8_player::input::{InputEvent, KeyBindings, PLAYERS, PadControl, PadControls};
use kart8_player::package::Rewinding;
use kart8_player::recording::Start;
use kart8_player::ui::{HostRequest, Setting};
use kart8_player::{Config, Event, NoDeadline, Notice, Screen, Session, States};

use crate::game::Game;
use crate::imports::{self, Message};
use crate::storage::Storage;

/// The bit of a pad's byte that is no button of the console's.
const LEFT_SHOULDER: u8 = 0x80;

pub struct Player {
    pub screen: Screen,
    /// The last one, for the page to copy.
    pub saved_state: Vec<u8>,
    storage: Storage,
    is_muted: bool,
    title: String,
    rgba: Vec<[u8; 4]>,
}

impl Player {
    pub fn start(game: Game, seed: u32, clock: Clock) -> Result<Self> {
        let Game { carts, storage, rewinding } = game;
        let volume = storage.volume().unwrap_or(Machine::FULL_VOLUME).min(Machine::FULL_VOLUME);
        let config = Config {
            start: Start { seed, clock, volume, ..Start::default() },
            captures: CaptureSettings { gif_seconds: 1, ..CaptureSettings::default() },
            keeps_history: rewinding == Rewinding::Offered,
            is_in_page: true,
            ..Config::default()
        };
        let session = Session::new(config, carts, Box::new(storage.clone()))?;
        let title = session.title().to_owned();
        let screen = Screen::new(session, KeyBindings::default());
        Ok(Self { screen, saved_state: Vec::new(), storage, is_muted: false, title, rgba: Vec::new() })
    }

    pub fn handle(&mut self, event: InputEvent) {
        self.screen.handle(event);
        self.meet_requests();
    }

    pub fn tick(&mut self, pads: [Buttons; PLAYERS], now: Clock) {
        self.screen.devices_mut().pads = pads.map(|held| {
            let mut controls = PadControls::default();
            controls.set(PadControl::LeftShoulder, held.0 & LEFT_SHOULDER != 0);
            controls
        });
        self.screen.tick(pads.map(|held| Buttons(held.0 & !LEFT_SHOULDER)), Some(now), &NoDeadline);
        if self.screen.session().is_over() {
            self.screen.session_mut().finish();
        }
        self.follow_session();
        self.serve_events();
        self.meet_requests();
    }

    /// Shows `pixels`, which are indices into the palette.
    pub fn show(&mut self, pixels: &[u8], width: i32) {
        let colours = RGB.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        self.rgba.clear();
        self.rgba.extend(pixels.iter().map(|&pixel| colours[usize::from(pixel) % colours.len()]));
        imports::show_picture(&self.rgba, width);
    }

    /// A page may be closed at any moment once it is hidden.
    pub fn flush_saves(&mut self) {
        self.screen.session_mut().change_machine(Machine::flush_saves);
        self.serve_events();
    }

    pub fn drop_file(&mut self, name: &str, contents: &[u8]) {
        let session = self.screen.session_mut();
        if contents.len() > MAX_FILE_SIZE {
            session.events().warn(format!("cannot drop {name}: it is over the limit of {} MiB", MAX_FILE_SIZE >> 20));
        } else if name.to_ascii_lowercase().ends_with(".png") {
            match sheet::decode_png(contents) {
                Ok(image) => session.change_machine(|machine| machine.drop_image(&image)),
                Err(error) => session.events().warn(format!("cannot drop {name}: {error}")),
            }
        } else {
            session.change_machine(|machine| machine.drop_file(contents));
        }
    }

    /// Warns of a failure.
    pub fn use_states<T>(&mut self, verb: &str, act: impl FnOnce(&mut States) -> Result<T>) -> Option<T> {
        let session = self.screen.session_mut();
        let outcome = if session.keeps_history() {
            act(&mut session.states())
        } else {
            Err(anyhow!("this game was exported without them"))
        };
        if let Err(error) = &outcome {
            session.events().warn(format!("cannot {verb} a state: {error:#}"));
        }
        self.serve_events();
        outcome.ok()
    }

    fn follow_session(&mut self) {
        let session = self.screen.session();
        if session.title() != self.title {
            session.title().clone_into(&mut self.title);
            imports::send(Message::Title, &self.title);
        }
    }

    fn serve_events(&mut self) {
        // Of several frames in one tick, only the last is heard.
        let mut samples = None;
        while let Some(event) = self.screen.next_event() {
            match event {
                Event::Frame(frame) => samples = Some(frame.samples),
                Event::Print(bytes) => imports::send(Message::Print, bytes),
                Event::Log { text, .. } => imports::send(Message::Print, text),
                Event::Notice(Notice { full: Some(text), .. }) => imports::send(Message::Warning, text),
                Event::Failure(error) => imports::send(Message::Warning, error.to_string()),
                // Its bytes last as a save.
                Event::Write(FileWrite::Cstore { .. }) => {}
                Event::Capture(_) | Event::Write(_) => {
                    let events = self.screen.session_mut().events();
                    events.warn_once("files", "a page cannot write screenshots or other files");
                }
                _ => {}
            }
        }
        if let Some(samples) = samples {
            imports::play_sound(&samples, if self.is_muted { 0.0 } else { self.screen.preferences().gain() });
        }
    }

    fn meet_requests(&mut self) {
        for request in self.screen.take_requests() {
            match request {
                HostRequest::ToggleMute => {
                    self.is_muted = !self.is_muted;
                    self.screen.session_mut().events().flash(if self.is_muted { "sound off" } else { "sound on" });
                }
                HostRequest::ToggleFillScreen => imports::switch_full_screen(),
                HostRequest::Store(Setting::Volume(volume)) => self.storage.keep_volume(volume),
                HostRequest::Copy(text) => imports::send(Message::Copy, text),
                // The browser answers the keys for pasting by itself.
                _ => {}
            }
        }
    }
}
