//! The one handle on the console.

mod boot;
pub mod debug;
mod editing;
mod embedding;
mod evaluate;
mod frame;
mod history;
mod inspect;
mod menu;
mod outside;
mod patch;
mod peripherals;
mod script;
mod state;
mod usage;

use std::cell::RefCell;
use std::rc::Rc;

pub use embedding::ForeignSnapshot;
pub use history::SaveFile;
pub(crate) use menu::menu_rectangle;
pub use menu::{MenuEntry, PauseMenu};
pub use patch::{Patch, PatchError, PatchReport, PendingPatch};
pub use script::{ScriptStep, ScriptValue};
pub use state::{StateError, StateNote, StatePreview};
pub use usage::{FunctionCost, FunctionProfile, Usage};

use crate::board::library::Library;
use crate::board::saves::WrittenSaves;
use crate::board::{Board, Import, Launch};
use crate::cart::{Source, p8scii};
use crate::hardware::address::{DEVKIT, devkit};
use crate::lua::{Observer, Runtime, RuntimeImage};
use crate::{CartError, Clock, Files, Input, LoadError, Picture, Request, Streams};
use debug::Offset;
use menu::Menu;
use patch::Startup;

/// A console with a cart in it. The same cart, options and input always give the same pictures and samples.
///
/// ```
/// use kart8_console::{Button, Input, Machine, MemoryFiles, Options, Request, Status};
///
/// let code = "x=0 function _update60() if (btn(1)) x+=1 end function _draw() cls() pset(x,0,8) end";
/// let mut machine = Machine::new(MemoryFiles::default().with("dot.lua", code), "dot.lua", Options::default())?;
/// for _ in 0..10 {
///     machine.step(&Input::holding(&[Button::Right]));
///     // A host shows `machine.picture()` and plays `machine.samples()` here, 60 times a second.
///     for request in machine.take_requests() {
///         if let Request::Print(line) = request {
///             print!("{line}");
///         }
///     }
/// }
/// assert_eq!(*machine.status(), Status::Running);
/// assert_eq!(machine.picture().pixel(10, 0), 8);
/// # Ok::<(), kart8_console::LoadError>(())
/// ```
pub struct Machine {
    lua: Runtime,
    state: Box<State>,
    origin: Rc<Origin>,
    /// The first cart's code as it was last launched, by which a save state is known to be of this game.
    first_code: Option<Source>,
    samples: Vec<i16>,
    volume: u8,
    profile: Vec<FunctionProfile>,
    /// Only while a debugger is running the cart.
    observer: Option<Rc<RefCell<dyn Observer>>>,
}

/// All that changes as a cart runs, apart from the Lua heap.
#[derive(Clone)]
struct State {
    board: Board,
    status: Status,
    frame: u64,
    /// The last one that the cart showed.
    picture: Picture,
    menu: Option<Menu>,
    /// `None` in the scratch machines of hot reload.
    startup: Option<Startup>,
    /// How far a debugger has run a frame that has yet to end.
    stopped_at: Option<Offset>,
    /// Whether the run comes from a save state, rather than from its origin.
    is_loaded: bool,
}

impl State {
    fn new(board: Board) -> Box<Self> {
        let picture = Picture::default();
        Box::new(Self {
            board,
            status: Status::Running,
            frame: 0,
            picture,
            menu: None,
            startup: None,
            stopped_at: None,
            is_loaded: false,
        })
    }
}

/// How the run began.
struct Origin {
    cart_path: String,
    options: Options,
    /// What earlier runs on this machine had saved by then.
    saves: WrittenSaves,
}

/// How a run begins.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Of the random numbers.
    pub seed: u32,
    /// What `stat(6)` returns.
    pub parameter: String,
    /// The date at the first frame.
    pub clock: Clock,
    /// Adds an entry to the pause menu that sends [`Request::Leave`].
    pub leave_label: Option<String>,
    /// What `serial` is attached to. A restart reads them from their beginnings again.
    pub streams: Streams,
    /// Ends a frame between `_init` and the first update, where a test can take over. It adds nothing to `t()`.
    pub pauses_after_init: bool,
}

/// Whether the cart goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It has more to do, or waits in the pause menu.
    Running,
    /// The cart stopped or ran out of code. Its picture stays, and its sounds play on.
    Ended,
    /// It did not compile, or made a mistake as it ran.
    Failed(CartError),
}

/// A moment of a run, to go back to with [`Machine::restore`].
pub struct Snapshot {
    lua: RuntimeImage,
    state: Box<State>,
    origin: Rc<Origin>,
    volume: u8,
}

impl Snapshot {
    /// The number of frames that had been stepped.
    pub fn frame(&self) -> u64 {
        self.state.frame
    }

    /// Roughly how many bytes it holds.
    pub fn size(&self) -> usize {
        let code = self.state.board.chunks.size() + self.state.startup.as_ref().map_or(0, Startup::size);
        self.lua.size() + code + size_of::<State>() + Picture::SIZE * Picture::SIZE
    }
}

impl Machine {
    /// The highest of the pause menu's volumes, which start at 0.
    pub const FULL_VOLUME: u8 = 8;

    /// Loads a cart from among `files`. One that does not compile gives a machine that has [`Status::Failed`].
    pub fn new(files: impl Files + 'static, cart_path: &str, options: Options) -> Result<Self, LoadError> {
        let origin = Origin { cart_path: cart_path.to_owned(), options, saves: WrittenSaves::default() };
        let (state, launch) = origin.power_on(Rc::new(Library::new(Box::new(files))))?;
        let mut machine = Self::without_code(state, Rc::new(origin));
        machine.launch(&launch);
        Ok(machine)
    }

    fn without_code(state: Box<State>, origin: Rc<Origin>) -> Self {
        Self {
            lua: Runtime::new(),
            state,
            origin,
            first_code: None,
            samples: Vec::new(),
            volume: Self::FULL_VOLUME,
            profile: Vec::new(),
            observer: None,
        }
    }

    /// Runs 1/60 s of console time. It returns promptly whatever the cart does.
    ///
    /// A frame that a [`Debugger`](debug::Debugger) has begun is finished instead, with the input that it began with.
    pub fn step(&mut self, input: &Input) {
        match self.state.stopped_at.take() {
            Some(_) => self.resume_frame(),
            None => self.begin_frame(input),
        }
        let State { board, menu, frame, .. } = &mut *self.state;
        board.sound.render_frame(&board.ram, menu.is_some(), &mut self.samples);
        *frame += 1;
        board.watch_cart_data();
        if frame.is_multiple_of(60) {
            board.flush_saves();
        }
    }

    /// Whether the cart goes on.
    pub fn status(&self) -> &Status {
        &self.state.status
    }

    /// Whether the cart stands where [`Options::pauses_after_init`] stops it.
    pub fn is_paused_after_init(&self) -> bool {
        self.state.board.timing.is_paused_after_init
    }

    /// The number of frames stepped since the run began.
    pub fn frame(&self) -> u64 {
        self.state.frame
    }

    /// What the screen shows, with the pause menu if that is open.
    pub fn picture(&self) -> &Picture {
        self.state.menu.as_ref().and_then(Menu::picture).unwrap_or(&self.state.picture)
    }

    /// The last frame's sound: mono, at 22050 Hz.
    pub fn samples(&self) -> &[i16] {
        &self.samples
    }

    /// What the cart has asked of the host since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.state.board.requests)
    }

    /// Requests whatever is not yet saved. That happens by itself once a second; a host also calls it before it exits.
    pub fn flush_saves(&mut self) {
        self.state.board.flush_saves();
    }

    /// Reads the first cart afresh and begins a new run, with the saves as they are now and a new random seed.
    /// If the cart cannot be read, the old run goes on.
    pub fn restart(&mut self) -> Result<(), LoadError> {
        self.flush_saves();
        let board = &self.state.board;
        let options =
            Options { seed: board.entropy.wrapping_add(self.state.frame as u32), ..self.origin.options.clone() };
        let origin = Origin { cart_path: self.origin.cart_path.clone(), options, saves: board.saves.closed() };
        self.begin(&origin)?;
        self.origin = Rc::new(origin);
        Ok(())
    }

    fn begin(&mut self, origin: &Origin) -> Result<(), LoadError> {
        let (state, launch) = origin.power_on(self.state.board.library.clone())?;
        self.replace_state(state);
        self.launch(&launch);
        Ok(())
    }

    /// Requests that the host has yet to take, and the profile, belong to no moment of the run.
    fn replace_state(&mut self, state: Box<State>) {
        self.settle_profile();
        let old = std::mem::replace(&mut self.state, state).board;
        (self.state.board.requests, self.state.board.profile) = (old.requests, old.profile);
    }

    /// This moment, to come back to. It holds pointers, so it serves only this machine: for a file, see
    /// [`Self::save_state`].
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { lua: self.lua.image(), state: self.state.clone(), origin: self.origin.clone(), volume: self.volume }
    }

    /// Goes back, or forward, to a snapshot's moment.
    ///
    /// # Panics
    /// If the snapshot was taken of another machine. [`Self::try_restore`] gives an error instead.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        assert!(self.owns(snapshot), "{ForeignSnapshot}");
        self.lua.restore(&snapshot.lua);
        self.replace_state(snapshot.state.clone());
        (self.origin, self.volume) = (snapshot.origin.clone(), snapshot.volume);
    }

    /// Sets what the pause menu shows. Applying it to the samples is the host's business.
    pub fn set_volume(&mut self, volume: u8) {
        self.volume = volume.min(Self::FULL_VOLUME);
    }

    /// Whether the cart reads the keyboard and mouse, so that letters should type rather than act as hotkeys.
    pub fn wants_keyboard(&self) -> bool {
        self.state.board.ram[DEVKIT] & devkit::ENABLED != 0
    }

    /// The cart that is running now, which the first one may have loaded.
    pub fn cart_path(&self) -> &str {
        &self.state.board.cart.path
    }

    /// The pictures that the running cart has imported so far, the latest last.
    pub fn imports(&self) -> &[Import] {
        &self.state.board.cart.imports
    }
}

impl Origin {
    fn power_on(&self, library: Rc<Library>) -> Result<(Box<State>, Launch), LoadError> {
        library.forget_carts();
        let parameter = p8scii::decode(self.options.parameter.as_bytes()).into();
        let launch = Launch { path: self.cart_path.clone(), cart: library.cart(&self.cart_path)?, parameter };
        let board = Board {
            saves: self.saves.clone(),
            streams: self.options.streams.clone(),
            pauses_after_init: self.options.pauses_after_init,
            ..Board::new(library, &launch, self.options.seed, self.options.clock)
        };
        Ok((State::new(board), launch))
    }
}
