//! Everything that a running cart can reach, apart from its Lua values.

mod cart_data;
pub mod chunks;
mod cstore;
pub mod draws;
pub mod edits;
pub mod library;
pub mod map_draws;
pub mod profile;
pub mod saves;
mod stored;
pub mod timing;

use std::rc::Rc;

use crate::cart::{Cart, Label, sheet};
use crate::hardware::address::ROM_END;
use crate::hardware::controls::Controls;
use crate::hardware::cpu::Cpu;
use crate::hardware::fix::Fix;
use crate::hardware::input::Clock;
use crate::hardware::ram::Ram;
use crate::hardware::sound::Sound;
use crate::hardware::text::Printer;
use crate::hardware::{graphics, random};
use crate::{Area, Files, Request, Streams};
use chunks::Chunks;
use draws::Draws;
use library::Library;
use map_draws::MapDraws;
use profile::Samples;
use saves::WrittenSaves;
use timing::Timing;

pub type Rom = [u8; ROM_END];

/// The slots of `menuitem`, which counts them from 1.
pub const MENU_SLOTS: usize = 5;

/// The trail is cut at its old end, so that carts which load each other for ever do not fill memory.
pub const MOST_BREADCRUMBS: usize = 64;
pub const LONGEST_LABEL: usize = 16;

/// A copy of it, with one of the Lua heap, is a snapshot.
#[derive(Clone)]
pub struct Board {
    pub ram: Ram,
    pub cpu: Cpu,
    pub sound: Sound,
    pub controls: Controls,
    pub timing: Timing,
    pub cart: RunningCart,
    pub saves: WrittenSaves,
    pub chunks: Chunks,
    /// The carts to go back to, the latest last.
    pub breadcrumbs: Vec<Breadcrumb>,
    pub clipboard: Rc<[u8]>,
    pub streams: Streams,
    pub pauses_after_init: bool,
    /// Whether `extcmd("rec_frames")` has asked for the picture of every flip.
    pub captures_flips: bool,
    /// What the clock read when the host last told it, and the frames since.
    pub clock: (Clock, u32),
    /// The source of new random seeds.
    pub entropy: u32,
    /// Why an API function has just paused the task.
    pub signal: Option<Signal>,
    pub library: Rc<Library>,
    pub requests: Vec<Request>,
    pub profile: Option<Samples>,
    /// Only in the scratch machines of hot reload.
    pub draws: Option<Box<Draws>>,
}

/// What is renewed whenever a cart starts.
#[derive(Clone)]
pub struct RunningCart {
    pub path: String,
    /// What `reload` reads: the cart's data, with what `cstore` and `import` have put there.
    pub rom: Rc<Rom>,
    /// The same without `cstore`'s bytes, to tell what its author has changed since.
    pub authored: Rc<Rom>,
    pub imports: Vec<Import>,
    /// What `extcmd("label")` has put in place of the cart's own.
    pub label: Option<Rc<Label>>,
    pub parameter: Rc<[u8]>,
    pub map_draws: MapDraws,
    pub tline_precision: u32,
    pub menu_items: [Option<MenuItem>; MENU_SLOTS],
    /// The slot whose callback is running.
    pub menu_callback: Option<usize>,
    pub wants_menu: bool,
    /// The `print` calls that are waiting for frames to pass, the latest last.
    pub waiting_prints: Vec<Printer>,
    /// `None` until `_init` has returned.
    pub tables_made_by_startup: Option<u32>,
}

/// A picture that a cart has put on its sprite sheet with `import()`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// A path in [`Area::Cart`].
    pub path: String,
    /// The x and y of its top left corner on the sheet.
    pub corner: (i32, i32),
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct MenuItem {
    pub label: Vec<u8>,
    /// The buttons that do not reach its callback.
    pub masked: u8,
}

#[derive(Clone, Default)]
pub struct Breadcrumb {
    pub label: Vec<u8>,
    pub path: String,
}

#[derive(Clone)]
pub enum Signal {
    Flip,
    Halt,
    Launch(Launch),
}

/// A cart that is about to start.
#[derive(Clone)]
pub struct Launch {
    pub path: String,
    pub cart: Rc<Cart>,
    pub parameter: Rc<[u8]>,
}

impl Import {
    /// Draws the picture into each sprite sheet, or tells why it cannot.
    pub(crate) fn paste<const N: usize>(&self, library: &Library, sheets: [&mut [u8]; N]) -> Result<(), String> {
        let file = library.read(Area::Cart, &self.path).map_err(|error| error.to_string())?;
        let mut image = sheet::decode_png(&file).map_err(|error| error.to_string())?;
        if let Some(edits) = library.edits()
            && edits.pictures.contains(&self.path)
        {
            edits.paint(&mut image, self.corner);
        }
        for bytes in sheets {
            sheet::paste(&image, bytes, self.corner.0, self.corner.1);
        }
        Ok(())
    }
}

impl RunningCart {
    pub fn new(launch: &Launch, rom: Rom) -> Self {
        Self {
            path: launch.path.clone(),
            rom: Rc::new(rom),
            authored: Rc::new(*launch.cart.data),
            imports: Vec::new(),
            label: None,
            parameter: launch.parameter.clone(),
            map_draws: MapDraws::default(),
            tline_precision: graphics::DEFAULT_TLINE_PRECISION,
            menu_items: Default::default(),
            menu_callback: None,
            wants_menu: false,
            waiting_prints: Vec::new(),
            tables_made_by_startup: None,
        }
    }
}

impl Board {
    /// The machine at power-on, before `launch` has started.
    pub fn new(library: Rc<Library>, launch: &Launch, seed: u32, clock: Clock) -> Self {
        Self {
            ram: Ram::default(),
            cpu: Cpu::default(),
            sound: Sound::default(),
            controls: Controls::default(),
            timing: Timing::default(),
            cart: RunningCart::new(launch, *launch.cart.data),
            saves: WrittenSaves::default(),
            chunks: Chunks::default(),
            breadcrumbs: Vec::new(),
            clipboard: Rc::default(),
            streams: Streams::default(),
            pauses_after_init: false,
            captures_flips: false,
            clock: (clock, 0),
            entropy: seed,
            signal: None,
            library,
            requests: Vec::new(),
            profile: None,
            draws: None,
        }
    }

    /// `reset()`.
    pub fn reset_state(&mut self) {
        self.ram.reset_registers();
        self.cart.tline_precision = graphics::DEFAULT_TLINE_PRECISION;
        // A Weyl sequence: each seed is new, and neighbouring first seeds soon part.
        self.entropy = self.entropy.wrapping_add(0x9e37_79b9);
        random::seed(&mut self.ram, Fix::from_raw(self.entropy as i32));
    }

    /// Moves time on by one update, and shows the cart the buttons.
    pub fn tick(&mut self) {
        self.timing.sixtieths = self.timing.sixtieths.wrapping_add(self.timing.frames_per_tick());
        self.latch_buttons();
    }

    pub fn begin_profiled_pass(&mut self) {
        if let Some(profile) = &mut self.profile {
            profile.begin_pass();
        }
    }

    pub fn latch_buttons(&mut self) {
        self.controls.latch(&mut self.ram, self.timing.is_60_fps);
        self.timing.has_latched = true;
    }

    /// The running cart, to be started again.
    pub fn relaunch(&self) -> Option<Launch> {
        self.launch_of(&self.cart.path, self.cart.parameter.clone())
    }

    /// The cart that the latest breadcrumb leads back to.
    pub fn go_back(&mut self) -> Option<Launch> {
        let breadcrumb = self.breadcrumbs.pop()?;
        self.launch_of(&breadcrumb.path, Rc::default())
    }

    pub fn launch_of(&self, path: &str, parameter: Rc<[u8]>) -> Option<Launch> {
        Some(Launch { path: path.to_owned(), cart: self.library.cart(path).ok()?, parameter })
    }
}
