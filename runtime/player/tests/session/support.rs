//! A front end that keeps what comes out of a session, for a test to look at.

use std::rc::Rc;

use kart8_console::{Buttons, MemoryFiles};
use kart8_player::input::{Key, KeyBindings, KeyState};
use kart8_player::{ChosenCart, Command, Config, Event, MemoryCarts, MemorySaves, NoDeadline, Screen, Session};

pub const CART: &str = "game.lua";

pub struct Player {
    pub screen: Screen,
    pub carts: Rc<MemoryCarts>,
    pub saves: MemorySaves,
    /// All so far.
    pub events: Vec<Event>,
    pub keys: KeyState,
}

impl Player {
    /// A session with history, before its first frame.
    pub fn new(code: &str) -> Self {
        Self::with_config(code, Config { keeps_history: true, ..Config::default() })
    }

    pub fn with_config(code: &str, config: Config) -> Self {
        Self::with_carts(&[(CART, code)], config, MemorySaves::default())
    }

    /// Each cart is a path and its contents. Several give a picker.
    pub fn with_carts(carts: &[(&str, &str)], config: Config, saves: MemorySaves) -> Self {
        let files = carts.iter().fold(MemoryFiles::default(), |files, (path, contents)| files.with(path, *contents));
        let chosen = carts.iter().map(|(path, _)| ChosenCart { path: path.to_string(), title: path.to_string() });
        let carts = Rc::new(MemoryCarts::new(files, chosen.collect()));
        let session = Session::new(config, carts.clone(), Box::new(saves.clone())).unwrap();
        let screen = Screen::new(session, KeyBindings::default());
        Self { screen, carts, saves, events: Vec::new(), keys: KeyState::default() }
    }

    pub fn session(&mut self) -> &mut Session {
        self.screen.session_mut()
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.screen.tick([Buttons::default(); 8], None, &NoDeadline);
            self.take_events();
        }
    }

    pub fn send(&mut self, command: Command) {
        self.session().send(command);
        self.take_events();
    }

    pub fn finish(&mut self) {
        self.session().finish();
        self.take_events();
    }

    pub fn take_events(&mut self) {
        while let Some(event) = self.screen.next_event() {
            self.events.push(event);
        }
    }

    /// The values of a Lua expression, with spaces between them.
    #[track_caller]
    pub fn ask(&mut self, code: &str) -> String {
        self.send(Command::Evaluate(code.to_owned()));
        match self.events.pop() {
            Some(Event::Answer(Ok(values))) => values.join(" "),
            other => panic!("{code}: {other:?}"),
        }
    }

    pub fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.screen.handle(self.keys.press(key));
        }
    }

    pub fn release(&mut self, keys: &[Key]) {
        for &key in keys {
            self.screen.handle(self.keys.release(key));
        }
    }

    /// Presses the keys together and lets them go, all between two ticks.
    pub fn tap(&mut self, keys: &[Key]) {
        self.press(keys);
        self.release(keys);
    }

    pub fn printed(&self) -> String {
        let mut text = Vec::new();
        for event in &self.events {
            if let Event::Print(bytes) = event {
                text.extend(bytes);
            }
        }
        String::from_utf8(text).unwrap()
    }

    /// Every notice so far, a line each, in its fullest form.
    pub fn notices(&self) -> String {
        let mut text = String::new();
        for event in &self.events {
            if let Event::Notice(notice) = event {
                text += notice.full.as_ref().or(notice.brief.as_ref()).unwrap();
                text.push('\n');
            }
        }
        text
    }
}
