//! Save states: a moment of a run as bytes that mean the same on every host, and to later versions.
//!
//! `docs/formats.md` has the layout. Each part of the board writes and reads itself through an [`Archive`], and the Lua
//! values are a [graph](crate::lua::GraphWriter).

mod code;
mod envelope;
mod game;

use std::rc::Rc;

pub use envelope::StateError;

use super::patch::Startup;
use super::{Machine, State, Status};
use crate::api::Api;
use crate::archive::{Archive, Stored};
use crate::board::{Board, Launch};
use crate::cart::Cart;
use crate::lua::GraphWriter;
use crate::{CartError, Clock, ErrorKind, Picture};
use game::{Game, Likeness};

/// What can be told of a save state without loading it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StatePreview {
    /// The number of frames that had been stepped.
    pub frame: u64,
    /// The last one that the cart showed, without the pause menu.
    pub picture: Picture,
    /// What the host that wrote it added.
    pub note: StateNote,
    /// Whether the first cart's code or data was other than it is in the machine that was asked.
    pub is_of_other_edition: bool,
}

/// What a host may add to a save state. No cart sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateNote {
    /// When it was written.
    pub date: Option<Clock>,
    /// The host's own count of frames, which may run on through restarts.
    pub frame: Option<u32>,
}

impl Machine {
    /// No save state is larger, in bytes: 4 MiB, twice the memory that PICO-8 gives a cart.
    pub const MAX_STATE_SIZE: usize = crate::cart::MAX_FILE_SIZE;

    /// This moment as bytes, from which [`load_state`](Self::load_state) goes on exactly as this run would, on any host.
    /// They hold the cart's code and data, and are not compressed. The run is not disturbed.
    ///
    /// ```
    /// use kart8_console::{Input, Machine, Options};
    ///
    /// let boot = || Machine::from_bytes("count.lua", "for n=1,9 do poke(0x4300,n) flip() end", Options::default());
    /// let (mut machine, mut later) = (boot()?, boot()?);
    /// machine.step(&Input::default());
    /// later.load_state(&machine.save_state()?)?;
    /// assert_eq!((later.frame(), later.ram()[0x4300]), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save_state(&self) -> Result<Vec<u8>, StateError> {
        self.save_state_with(StateNote::default())
    }

    /// The same with a note, which [`preview_state`](Self::preview_state) gives back.
    pub fn save_state_with(&self, note: StateNote) -> Result<Vec<u8>, StateError> {
        if self.state.stopped_at.is_some() || self.lua.suspended_task().is_some() {
            return Err(StateError::WithinFrame);
        }
        let mut state = self.state.clone();
        state.board.flush_saves();
        let mut first_entropy = state.startup.as_ref().map_or(0, Startup::entropy);
        if state.startup.as_ref().is_some_and(|startup| startup.baseline.is_some()) {
            // The patched code's start-up would not make the objects that the game has, in their order.
            state.board.cart.tables_made_by_startup = Some(0);
        }

        let mut archive = envelope::open_to_write();
        StatePreview { frame: state.frame, picture: state.picture.clone(), note, is_of_other_edition: false }
            .transfer(&mut archive);
        Game::of(self).transfer(&mut archive);
        state.transfer(&mut archive, &self.origin.cart_path);
        first_entropy.transfer(&mut archive);
        let graph = GraphWriter::new(&self.lua);
        code::write(&mut archive, &state.board.chunks, &graph.chunks());
        archive.begin("values");
        graph.finish(&mut archive, &Api).map_err(StateError::Unwritable)?;
        envelope::seal(archive.finish().map_err(StateError::Unwritable)?)
    }

    /// Goes on from a save state of this game. Bytes after its end are ignored. If it fails, nothing has changed.
    ///
    /// The state's own code runs, even if the cart has been edited since; [`patch`](Self::patch) brings the edit in.
    /// What the old run had yet to save is requested first. The state's saves are requested only once the cart changes
    /// them again. Snapshots from before still serve.
    pub fn load_state(&mut self, bytes: &[u8]) -> Result<(), StateError> {
        let (mut archive, StatePreview { frame, picture, .. }) = self.open_state(bytes)?;
        let mut old = self.state.board.clone();
        old.flush_saves();
        let mut state = State::new(self.blank_board(&old, Rc::default()));
        state.frame = frame;
        state.picture = picture;
        state.is_loaded = true;
        state.transfer(&mut archive, &self.origin.cart_path);
        let mut first_entropy = 0u32;
        first_entropy.transfer(&mut archive);
        archive.check().map_err(StateError::of)?;
        let read = self.lua.replace_with(|lua| {
            code::read_with_graph(&mut archive, lua, &mut state.board, &old.chunks)?;
            archive.finish()
        });
        read.map_err(StateError::of)?;

        state.board.adopt_saves();
        state.startup = Some(self.startup_of(&state.board, first_entropy));
        self.flush_saves();
        self.replace_state(state);
        self.samples.clear();
        self.draw_menu();
        Ok(())
    }

    /// Whether the run has come from a save state since it last began, so that its input would not
    /// [replay](Self::replay) it.
    pub fn comes_from_state(&self) -> bool {
        self.state.is_loaded
    }

    /// Looks at a save state, which must be whole and of this game.
    pub fn preview_state(&self, bytes: &[u8]) -> Result<StatePreview, StateError> {
        self.open_state(bytes).map(|(_, preview)| preview)
    }

    fn open_state<'a>(&self, bytes: &'a [u8]) -> Result<(Archive<'a>, StatePreview), StateError> {
        let mut archive = envelope::open_to_read(bytes)?;
        let (mut preview, mut game) = (StatePreview::default(), Game::default());
        archive.begin("picture");
        archive.each(&mut [&mut preview, &mut game]);
        archive.check().map_err(StateError::of)?;
        preview.is_of_other_edition = game.compare_with(self)? == Likeness::OtherEdition;
        Ok((archive, preview))
    }

    /// A board at power-on, with the saves of another and what the host has attached.
    fn blank_board(&self, other: &Board, cart: Rc<Cart>) -> Board {
        let launch = Launch { path: String::new(), cart, parameter: Rc::default() };
        Board {
            saves: other.saves.closed(),
            streams: self.origin.options.streams.clone(),
            ..Board::new(other.library.clone(), &launch, 0, other.clock.0)
        }
    }

    /// As near as a state tells how its cart began, for hot reload to run its start-up again.
    fn startup_of(&self, board: &Board, entropy: u32) -> Startup {
        let cart = Rc::new(Cart { data: Box::new(*board.cart.authored), ..Cart::default() });
        let mut before = Board { entropy, ..self.blank_board(board, cart.clone()) };
        if board.cart.path != self.origin.cart_path {
            // The cart that loaded it may have left something there.
            before.ram = board.ram.clone();
        }
        let launch = Launch { path: board.cart.path.clone(), cart, parameter: board.cart.parameter.clone() };
        Startup::new(before, &launch, board.chunks.get(board.chunks.cart).map(|chunk| chunk.version.clone()))
    }
}

impl State {
    fn transfer(&mut self, archive: &mut Archive, first_cart: &str) {
        // The frame and the picture are in the preview.
        let Self { board, status, menu, frame: _, picture: _, startup: _, stopped_at: _, is_loaded: _ } = self;
        board.transfer(archive, first_cart);
        archive.begin("menu");
        archive.each(&mut [menu, status]);
    }
}

impl Stored for StatePreview {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { frame, picture, note: StateNote { date, frame: host_frame }, is_of_other_edition: _ } = self;
        archive.within(frame, 0..=u32::MAX.into());
        archive.each(&mut [date, host_frame, picture]);
    }
}

/// Of an error, only its words are kept.
impl Stored for Status {
    fn transfer(&mut self, archive: &mut Archive) {
        let (mut number, mut message) = match self {
            Self::Running => (0u8, String::new()),
            Self::Ended => (1, String::new()),
            Self::Failed(error) => {
                let place = error.location.as_ref().map(|location| format!("{location}: "));
                (if error.kind == ErrorKind::Runtime { 2 } else { 3 }, place.unwrap_or_default() + &error.message)
            }
        };
        archive.within(&mut number, 0..=3);
        message.transfer(archive);
        *self = match number {
            0 => Self::Running,
            1 => Self::Ended,
            2 => Self::Failed(CartError::unlocated(&message)),
            _ => Self::Failed(CartError { kind: ErrorKind::Syntax, ..CartError::unlocated(&message) }),
        };
    }
}
