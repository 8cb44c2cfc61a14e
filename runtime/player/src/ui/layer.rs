//! What every panel of the screen is.

use kart8_console::{Input, Overlay};

use super::devices::Devices;
use super::preferences::{Preferences, Setting};
use crate::event::Event;
use crate::input::{InputEvent, KeyBindings};
use crate::session::{Pace, Session};

/// Input goes from the top layer down. Everything else goes from the bottom up.
pub trait Layer {
    /// It may change the event for the layers below, as when it has moved their picture.
    fn handle(&mut self, _event: &mut InputEvent, _context: &mut Context) -> Handled {
        Handled::No
    }

    /// Has a say in the tick that the session is about to run.
    fn before_tick(&mut self, _tick: &mut Tick, _context: &mut Context) {}

    /// Has the last word on that tick, once every layer has had its say.
    fn amend_tick(&mut self, _tick: &mut Tick, _context: &mut Context) {}

    fn after_tick(&mut self, _context: &mut Context) {}

    /// Sees one of the session's events on its way to the host.
    fn observe(&mut self, _event: &Event, _context: &mut Context) {}

    /// May change a tick's sound on its way to the speakers. There is none while the game stands.
    fn mix_sound(&mut self, _samples: &mut Vec<i16>) {}

    /// The player wants to close the window.
    fn before_quitting(&mut self, _context: &mut Context) -> Quit {
        Quit::Now
    }

    /// The run is over.
    fn finish(&mut self, _context: &mut Context) {}

    /// The canvas holds the game's picture and the layers below. A layer may replace it with a larger one.
    fn draw(&self, _canvas: &mut Overlay, _session: &Session) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handled {
    /// The layers below do not see the event, unless it is a release.
    Yes,
    No,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quit {
    Now,
    /// The layer has a question first, and ends the run itself.
    Wait,
}

/// What a layer can act on.
pub struct Context {
    pub session: Session,
    /// What the host has yet to take.
    pub requests: Vec<HostRequest>,
    pub preferences: Preferences,
    pub devices: Devices,
    /// What the host wants to know, until a layer takes it to ask.
    pub question: Option<Question>,
}

impl Context {
    pub fn new(session: Session, keys: KeyBindings) -> Self {
        let preferences = Preferences { keys, volume: session.volume(), ..Preferences::default() };
        Self { session, requests: Vec::new(), preferences, devices: Devices::default(), question: None }
    }

    /// Puts a setting into effect, and has the host keep it.
    pub fn change(&mut self, setting: Setting) {
        self.preferences.apply(setting.clone());
        self.requests.push(HostRequest::Store(setting));
    }
}

/// It is answered with [`HostRequest::Proceed`], or not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub text: String,
    /// The label of the answer that agrees.
    pub consent: &'static str,
}

/// What the player asks of the session for 1/60 s.
pub struct Tick {
    pub input: Input,
    pub pace: Pace,
}

/// What the player's keys ask for that only the host can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostRequest {
    ToggleMute,
    ToggleFillScreen,
    /// Put this text on the clipboard.
    Copy(String),
    /// Answer with an [`InputEvent::Paste`].
    Paste,
    /// Make the window so many times as large as the picture.
    ScaleWindow(u8),
    /// Keep this for later runs. It holds in this one already.
    Store(Setting),
    /// The player has agreed to the last [`Question`].
    Proceed,
    /// Answer with [`Screen::request_quit`](crate::Screen::request_quit).
    Quit,
}
