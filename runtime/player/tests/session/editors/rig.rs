//! A player with the editors open, and a workspace in memory.

use std::cell::{Cell, RefCell};
use std::io;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use anyhow::{Result, ensure};
use kart8_console::cart::{Cart, Format, sheet};
use kart8_console::{Area, Files, MemoryFiles};
use kart8_player::editor::document::Data;
use kart8_player::editor::layout::CANVAS;
use kart8_player::editor::{Editors, TabKind, Workspace};
use kart8_player::input::{InputEvent, Key, KeyBindings, KeyState, MouseButton, Point};
use kart8_player::ui::HostRequest;
use kart8_player::{ChosenCart, Config, MemoryCarts, MemorySaves, ReloadMethod, Screen, Session};

use crate::support::Player;

pub const CART: &str = "game.p8";
pub const DRAWS_MAP: &str = "function _update60() end function _draw() cls() map() end";

pub struct Rig {
    player: Player,
    pub workspace: Rc<MemoryWorkspace>,
    pub clipboard: String,
    cart: String,
}

pub struct MemoryWorkspace {
    carts: Rc<MemoryCarts>,
    pub unsaved: RefCell<Option<Vec<u8>>>,
    pub is_full: Cell<bool>,
}

/// A `.p8` with `code`, and whatever `fill` puts in its data.
pub fn cart_with(code: &str, fill: impl FnOnce(&mut Data)) -> Vec<u8> {
    let mut cart = Cart { code: code.into(), ..Cart::default() };
    fill(&mut cart.data);
    cart.write(Format::Text).unwrap()
}

impl Rig {
    pub fn new(tab: TabKind, code: &str) -> Self {
        Self::with_files(tab, &[(CART, &cart_with(code, |_| {}))])
    }

    /// The first file is the cart.
    pub fn with_files(tab: TabKind, files: &[(&str, &[u8])]) -> Self {
        let cart = files[0].0;
        let files = files.iter().fold(MemoryFiles::default(), |files, (path, contents)| files.with(path, *contents));
        let carts = Rc::new(MemoryCarts::new(files, vec![ChosenCart { path: cart.into(), title: "game".into() }]));
        Self::start(
            tab,
            cart,
            Rc::new(MemoryWorkspace { carts, unsaved: RefCell::default(), is_full: Cell::default() }),
        )
    }

    /// Another run on the same files, as after a kill.
    pub fn run_again(&self, tab: TabKind) -> Self {
        Self::start(tab, &self.cart, Rc::clone(&self.workspace))
    }

    fn start(tab: TabKind, cart: &str, workspace: Rc<MemoryWorkspace>) -> Self {
        let carts = Rc::clone(&workspace.carts);
        let saves = MemorySaves::default();
        let config = Config { keeps_history: true, watch: Some(ReloadMethod::Patch), ..Config::default() };
        let session = Session::new(config, carts.clone(), Box::new(saves.clone())).unwrap();
        let editors = Editors::new(workspace.clone()).opened_at(tab);
        let screen = Screen::with_editors(session, KeyBindings::default(), editors);
        let player = Player { screen, carts, saves, events: Vec::new(), keys: KeyState::default() };
        let mut rig = Self { player, workspace, clipboard: String::new(), cart: cart.to_owned() };
        rig.run(2);
        rig
    }

    /// Taps chords such as `ctrl+z`, which have spaces between them, with a tick after each.
    pub fn keys(&mut self, chords: &str) {
        for chord in chords.split(' ') {
            self.tap(&chord.split('+').map(key).collect::<Vec<_>>());
            for request in self.screen.take_requests() {
                match request {
                    HostRequest::Copy(text) => self.clipboard = text,
                    HostRequest::Paste => self.player.screen.handle(InputEvent::Paste(self.clipboard.clone())),
                    _ => {}
                }
            }
            self.run(1);
        }
    }

    pub fn holding(&mut self, name: &str, act: impl FnOnce(&mut Self)) {
        self.press(&[key(name)]);
        act(self);
        self.release(&[key(name)]);
    }

    pub fn point_at(&mut self, (x, y): (i32, i32)) {
        self.screen.handle(InputEvent::PointerMoved(Point { x, y }));
    }

    pub fn click(&mut self, point: (i32, i32)) {
        self.drag(&[point]);
    }

    pub fn drag(&mut self, path: &[(i32, i32)]) {
        self.drag_with(MouseButton::Left, path);
    }

    pub fn drag_with(&mut self, button: MouseButton, path: &[(i32, i32)]) {
        self.point_at(path[0]);
        self.screen.handle(InputEvent::PointerDown(button));
        for &point in &path[1..] {
            self.point_at(point);
        }
        self.screen.handle(InputEvent::PointerUp(button));
        self.run(1);
    }

    /// The cart's data as the game has it.
    pub fn ram(&self) -> Data {
        *self.screen.session().machine().unwrap().ram().first_chunk().unwrap()
    }

    /// Rows of the game's sheet from its left edge, in hex with spaces between them.
    pub fn pixels(&self, width: usize, height: usize) -> String {
        let ram = self.ram();
        let row = |y| (0..width).map(|x| format!("{:x}", sheet::pixel(&ram, x, y))).collect::<String>();
        Vec::from_iter((0..height).map(row)).join(" ")
    }

    /// Likewise of its map, whose tiles must be below 16.
    pub fn cells(&self, width: usize, height: usize) -> String {
        let ram = self.ram();
        let row = |y: usize| (0..width).map(|x| format!("{:x}", ram[0x2000 + 128 * y + x])).collect::<String>();
        Vec::from_iter((0..height).map(row)).join(" ")
    }

    pub fn file(&self, path: &str) -> Vec<u8> {
        self.carts.read(Area::Cart, path).unwrap()
    }

    pub fn stored(&self, path: &str) -> Data {
        *Cart::read(path, &self.file(path)).unwrap().data
    }

    pub fn colour_at(&self, (x, y): (i32, i32)) -> u8 {
        self.screen.draw().pixels()[(y * CANVAS.width + x) as usize]
    }
}

fn key(name: &str) -> Key {
    Key::named(name).or(Key::named(&format!("left-{name}"))).unwrap()
}

impl Deref for Rig {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.player
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Player {
        &mut self.player
    }
}

impl Workspace for MemoryWorkspace {
    fn replace(&self, files: &[(String, Vec<u8>)]) -> Result<()> {
        ensure!(!self.is_full.get(), "the disk is full");
        for (path, contents) in files {
            self.carts.insert(path, contents.clone());
        }
        Ok(())
    }

    fn create(&self, stem: &str, extension: &str, contents: &[u8]) -> Result<String> {
        let path = format!("{stem}{extension}");
        assert!(self.read(Area::Cart, &path).is_err());
        self.replace(&[(path.clone(), contents.to_vec())]).map(|()| path)
    }

    fn copy_if_bundled(&self, _: &str) -> Result<Option<String>> {
        Ok(None)
    }

    fn unsaved(&self, _: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.unsaved.borrow().clone())
    }

    fn keep_unsaved(&self, _: &str, record: Option<&[u8]>) -> Result<()> {
        self.unsaved.replace(record.map(<[u8]>::to_vec));
        Ok(())
    }

    fn set_unsaved_aside(&self, _: &str) -> Result<String> {
        self.create("unreadable", ".json", &self.unsaved.take().unwrap())
    }
}

impl Files for MemoryWorkspace {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        self.carts.read(area, path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.carts.list(folder)
    }
}

/// A pixel of an 8x8 sprite on the easel.
pub fn pixel(x: i32, y: i32) -> (i32, i32) {
    (12 + 16 * x, 38 + 16 * y)
}

/// A sprite on the sprite editor's sheet.
pub fn sprite(number: i32) -> (i32, i32) {
    (154 + number % 16 * 8, 34 + number / 16 * 8)
}

/// A cell of the map, until that is panned or zoomed.
pub fn cell(x: i32, y: i32) -> (i32, i32) {
    (8 + 8 * x, 34 + 8 * y)
}

/// A sprite on the map editor's sheet.
pub fn tile(number: i32) -> (i32, i32) {
    (288 + number % 16 * 8, 163 + number / 16 * 8)
}

/// A pixel of the game's picture.
pub fn in_game(x: i32, y: i32) -> (i32, i32) {
    (284 + x, 15 + y)
}
