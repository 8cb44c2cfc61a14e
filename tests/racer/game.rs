//! The carts in `carts/`, running.

use std::fs;
use std::path::Path;

use kart8_console::Button::{Down, O};
use kart8_console::{Area, Button, Input, Machine, MemoryFiles, Options, Request, Status};

pub const RACER: &str = "racer.p8";
pub const MENU: &str = "racer-menu.p8";
pub const RACE: &str = "racer-race.p8";
pub const RESULTS: &str = "racer-results.p8";
pub const EDITOR: &str = "road-editor.p8";
pub const THREE_LAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/racer/three-laps.input");
pub const DESIGNED_TRACKS: usize = 8;
/// Its place in the list, after the three roads of your own.
pub const CIRCUIT: usize = 12;
/// Long enough for a cart to start, or to build a track and paint its backdrop.
const LOADING_FRAMES: u32 = 24;

/// Lua for the race: `steerer` and `expert`, which can stand in for `player_controls`.
const DRIVERS: &str = include_str!("drivers.lua");

/// In the menu's order.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Cup,
    SingleRace,
    TimeTrial,
    TwoPlayers,
    YourRoads,
}

/// In the menu's order.
#[derive(Clone, Copy)]
pub enum Class {
    Rookie,
    Pro,
    Ace,
}

pub struct Game {
    pub machine: Machine,
    files: MemoryFiles,
}

/// Every file under `carts/`, by its path there.
pub fn cart_sources() -> Vec<(String, Vec<u8>)> {
    let carts = Path::new(env!("CARGO_MANIFEST_DIR")).join("carts");
    let mut sources = Vec::new();
    let mut folders = vec![String::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(carts.join(&folder)).unwrap().map(Result::unwrap) {
            let path = format!("{folder}{}", entry.file_name().display());
            if entry.path().is_dir() {
                folders.push(path + "/");
            } else {
                sources.push((path, fs::read(entry.path()).unwrap()));
            }
        }
    }
    sources
}

pub fn cart_files() -> MemoryFiles {
    let mut files = MemoryFiles::default();
    for (path, contents) in cart_sources() {
        files.insert(Area::Cart, &path, contents);
    }
    files
}

impl Game {
    /// The cart before its first frame.
    pub fn insert(files: MemoryFiles, cart: &str) -> Self {
        Self { machine: Machine::new(files.clone(), cart, Options::default()).unwrap(), files }
    }

    pub fn start(files: MemoryFiles, cart: &str) -> Self {
        let mut game = Self::insert(files, cart);
        game.hold(&[], LOADING_FRAMES);
        game
    }

    /// The racer, on the first screen of a mode.
    pub fn in_mode(mode: Mode) -> Self {
        let mut game = Self::start(cart_files(), RACER);
        game.open_mode(mode);
        game
    }

    /// A race as the lights turn green. Tracks count from 1, and may be secret.
    pub fn on_the_grid(mode: Mode, class: Class, track: usize) -> Self {
        let mut game = Self::in_mode(mode);
        if mode != Mode::TimeTrial {
            game.pick(class as usize);
        }
        game.tap(&[O]);
        game.run(&format!("choose_track({track}) listing.secret=nil"));
        game.tap(&[O]);
        game.skip_countdown();
        game
    }

    /// From the title.
    pub fn open_mode(&mut self, mode: Mode) {
        self.tap(&[O]);
        self.pick(mode as usize);
    }

    /// Goes down a list by some rows, and confirms.
    pub fn pick(&mut self, rows: usize) {
        self.tap(&vec![Down; rows]);
        self.tap(&[O]);
    }

    #[track_caller]
    pub fn skip_countdown(&mut self) {
        assert_eq!(self.machine.cart_path(), RACE);
        self.run("while screen==countdown_screen do update_screen() end");
    }

    /// Runs the race without drawing it, which is many times quicker.
    #[track_caller]
    pub fn race_until(&mut self, condition: &str) {
        for _ in 0..30 {
            self.run(&format!("for i=1,600 do if {condition} then break end update_screen() end"));
            if self.is(condition) {
                return;
            }
        }
        panic!("never true: {condition}");
    }

    /// Drives the rest of the race, and waits until the results take a button.
    pub fn finish_with(&mut self, driver: &str) {
        self.hand_over_to(driver);
        self.race_until("screen==finish_screen and age==190");
        self.hold_until(&[], "result_screen and age>30");
    }

    /// Switches the console off and on, keeping only what the cart has saved.
    pub fn reopen(mut self, cart: &str) -> Self {
        self.machine.flush_saves();
        for request in self.machine.take_requests() {
            if let Request::Save { path, contents } = request {
                self.files.insert(Area::Data, &path, contents);
            }
        }
        Self::start(self.files, cart)
    }

    #[track_caller]
    pub fn hold(&mut self, buttons: &[Button], frames: u32) {
        for _ in 0..frames {
            self.machine.step(&Input::holding(buttons));
        }
        assert_eq!(*self.machine.status(), Status::Running);
    }

    #[track_caller]
    pub fn hold_until(&mut self, buttons: &[Button], condition: &str) {
        for _ in 0..2000 {
            if self.is(condition) {
                return;
            }
            self.hold(buttons, 10);
        }
        panic!("never true: {condition}");
    }

    /// Presses and releases each button in turn.
    pub fn tap(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.hold(&[button], 2);
            self.hold(&[], LOADING_FRAMES);
        }
    }

    /// Puts a Lua function in the place of the players' buttons.
    pub fn hand_over_to(&mut self, driver: &str) {
        self.run(&format!("{DRIVERS} player_controls={driver}"));
    }

    pub fn paste(&mut self, text: &str) {
        self.machine.step(&Input { pasted: Some(text.to_owned()), ..Input::default() });
        self.hold(&[], LOADING_FRAMES);
    }

    #[track_caller]
    pub fn run(&mut self, code: &str) -> Vec<String> {
        self.machine.evaluate(code).unwrap_or_else(|error| panic!("{code}: {error}"))
    }

    #[track_caller]
    pub fn numbers(&mut self, code: &str) -> Vec<f64> {
        self.run(code).iter().map(|value| value.parse().unwrap_or_else(|_| panic!("{code} gave {value}"))).collect()
    }

    #[track_caller]
    pub fn number(&mut self, code: &str) -> f64 {
        self.numbers(code)[0]
    }

    #[track_caller]
    pub fn is(&mut self, condition: &str) -> bool {
        self.run(&format!("not not ({condition})")) == ["true"]
    }

    pub fn printed(&mut self) -> String {
        let lines = self.machine.take_requests().into_iter();
        lines.filter_map(|request| if let Request::Print(line) = request { Some(line) } else { None }).collect()
    }
}
