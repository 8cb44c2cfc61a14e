//! A session as a player meets it: a stack of layers that take input and draw over the game.

use kart8_console::{Buttons, Clock, Input, Machine, Overlay, Status};

use crate::deadline::Deadline;
use crate::editor::Editors;
use crate::event::Event;
use crate::input::{InputEvent, KeyBindings, PLAYERS};
use crate::library::Library;
use crate::session::{Activity, Command, HAS_SLOTS, Pace, Session};
use crate::ui::clipboard::CartClipboard;
use crate::ui::controls::Controls;
use crate::ui::error_screen::ErrorScreen;
use crate::ui::help::Help;
use crate::ui::menu::Menu;
use crate::ui::meter::Meter;
use crate::ui::notice::NoticeBar;
use crate::ui::shortcuts::Shortcuts;
use crate::ui::states::StatesPanel;
use crate::ui::status::StatusBar;
use crate::ui::{Context, Devices, Handled, HostRequest, Layer, Preferences, Question, Quit, Tick};

pub struct Screen {
    context: Context,
    /// From the bottom up.
    layers: Vec<Box<dyn Layer>>,
    /// How many of them belong to the game, and so lie below the library.
    game_layers: usize,
}

impl Screen {
    /// A player without editors.
    pub fn new(session: Session, bindings: KeyBindings) -> Self {
        Self::stack(session, bindings, None)
    }

    /// Only the cart's controls, for a host that has hotkeys and notices of its own.
    pub fn bare(session: Session) -> Self {
        Self {
            context: Context::new(session, KeyBindings::default()),
            layers: vec![Box::new(Controls::default())],
            game_layers: 1,
        }
    }

    /// The session must keep its history.
    pub fn with_editors(session: Session, bindings: KeyBindings, editors: Editors) -> Self {
        Self::stack(session, bindings, Some(Box::new(editors)))
    }

    fn stack(session: Session, bindings: KeyBindings, editors: Option<Box<dyn Layer>>) -> Self {
        let more_keys: &[_] = if editors.is_some() { &[("editors", "f12 ctrl-e")] } else { &[] };
        let mut layers: Vec<Box<dyn Layer>> = vec![
            Box::new(Controls::default()),
            Box::new(CartClipboard::default()),
            Box::new(Shortcuts::default()),
            Box::new(ErrorScreen),
            Box::new(Menu::default()),
            Box::new(Meter::default()),
            Box::new(StatusBar),
            Box::new(Help::new(more_keys)),
        ];
        if HAS_SLOTS {
            layers.push(Box::new(StatesPanel::default()));
        }
        let game_layers = layers.len();
        layers.extend(editors);
        layers.push(Box::new(NoticeBar::default()));
        Self { context: Context::new(session, bindings), layers, game_layers }
    }

    /// For a session that has a library.
    pub fn add_library(&mut self, library: Library) {
        self.layers.insert(self.game_layers, Box::new(library));
    }

    pub fn handle(&mut self, mut event: InputEvent) {
        for layer in self.layers.iter_mut().rev() {
            if layer.handle(&mut event, &mut self.context) == Handled::Yes && !event.is_release() {
                break;
            }
        }
    }

    /// Does the work of 1/60 s. `pads` are buttons that are held besides those of the keys and the [`Devices`], and
    /// `now` is the real time.
    pub fn tick(&mut self, pads: [Buttons; PLAYERS], now: Option<Clock>, deadline: &dyn Deadline) {
        // A game that is paused already may still be stepped.
        let pace =
            if self.context.devices.is_hidden && !self.session().is_paused() { Pace::Still } else { Pace::Normal };
        let mut tick = Tick { input: Input { buttons: pads, clock: now, ..Input::default() }, pace };
        for layer in &mut self.layers {
            layer.before_tick(&mut tick, &mut self.context);
        }
        for layer in &mut self.layers {
            layer.amend_tick(&mut tick, &mut self.context);
        }
        let Context { session, preferences, .. } = &mut self.context;
        let played_volume = session.is_playing_back().then(|| session.volume());
        session.tick(Some(tick.input), tick.pace, deadline);
        // A volume that an input file chooses is heard, but not kept.
        if played_volume.is_some_and(|volume| volume != session.volume()) {
            preferences.volume = session.volume();
        }
        for layer in &mut self.layers {
            layer.after_tick(&mut self.context);
        }
    }

    /// The session's next event. A host takes them here, so that the layers see them too.
    pub fn next_event(&mut self) -> Option<Event> {
        let event = self.context.session.next_event()?;
        for layer in &mut self.layers {
            layer.observe(&event, &mut self.context);
        }
        Some(event)
    }

    /// Adds the editors' sound to the samples of a tick's frame, which are empty if there was none. The result is for the
    /// speakers alone.
    pub fn mix_sound(&mut self, samples: &mut Vec<i16>) {
        for layer in &mut self.layers {
            layer.mix_sound(samples);
        }
    }

    /// Ends the run, unless a layer has a question first.
    pub fn request_quit(&mut self) -> Quit {
        for layer in self.layers.iter_mut().rev() {
            if layer.before_quitting(&mut self.context) == Quit::Wait {
                return Quit::Wait;
            }
        }
        self.context.session.send(Command::Quit);
        Quit::Now
    }

    /// Holds the game until the player has answered.
    pub fn ask(&mut self, question: Question) {
        self.context.question = Some(question);
    }

    /// Whether a cart that asks for the pointer is being played just now.
    pub fn wants_pointer_lock(&self) -> bool {
        self.session().machine().is_some_and(Machine::wants_pointer_lock) && self.is_being_played()
    }

    /// Whether a running cart has the player's input, rather than a menu or an input file's.
    pub fn is_being_played(&self) -> bool {
        let session = self.session();
        session.machine().is_some_and(|machine| *machine.status() == Status::Running)
            && !session.is_in_menu()
            && !session.is_playing_back()
            && session.activity() != Activity::Paused
    }

    pub fn preferences(&self) -> &Preferences {
        &self.context.preferences
    }

    pub fn preferences_mut(&mut self) -> &mut Preferences {
        &mut self.context.preferences
    }

    pub fn devices_mut(&mut self) -> &mut Devices {
        &mut self.context.devices
    }

    pub fn take_requests(&mut self) -> Vec<HostRequest> {
        std::mem::take(&mut self.context.requests)
    }

    pub fn draw(&self) -> Overlay {
        let mut canvas = Overlay::over(self.session().picture());
        for layer in &self.layers {
            layer.draw(&mut canvas, self.session());
        }
        canvas
    }

    pub fn session(&self) -> &Session {
        &self.context.session
    }

    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.context.session
    }

    pub fn into_session(mut self) -> Session {
        for layer in &mut self.layers {
            layer.finish(&mut self.context);
        }
        self.context.session
    }
}
