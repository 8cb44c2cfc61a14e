//! One of the carts in `carts/`, running.

use include_dir::{Dir, DirEntry, include_dir};
use kart8_console::{Area, Button, Input, Machine, MemoryFiles, Options, Request, Status};

pub const RACER: &str = "racer.p8";
pub const EDITOR: &str = "road-editor.p8";
pub const THREE_LAPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/racer/three-laps.input");
pub const ARROWS: [(&str, Button); 4] =
    [("left", Button::Left), ("right", Button::Right), ("up", Button::Up), ("down", Button::Down)];
/// Long enough for a cart to start, or to build a track and paint its backdrop.
const LOADING_FRAMES: u32 = 20;

static CARTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/carts");

pub struct Game {
    pub machine: Machine,
    files: MemoryFiles,
}

pub fn cart_files() -> MemoryFiles {
    let mut files = MemoryFiles::default();
    let mut pending: Vec<_> = CARTS.entries().iter().collect();
    while let Some(entry) = pending.pop() {
        match entry {
            DirEntry::Dir(folder) => pending.extend(folder.entries()),
            DirEntry::File(file) => files.insert(Area::Cart, &file.path().to_string_lossy(), file.contents()),
        }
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

    /// The racer as the lights turn green on a track, counted from 1.
    pub fn on_the_grid(track: usize) -> Self {
        let mut game = Self::start(cart_files(), RACER);
        game.tap(&[Button::Up]);
        game.tap(&vec![Button::Right; track - 1]);
        game.tap(&[Button::Up]);
        game.hold_until(&[], "screen==race_screen");
        game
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

    pub fn hand_over_to_the_computer(&mut self) {
        self.run("player_controls=computer_controls");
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
