//! A cart's save states in the store, each in a slot.

use std::fmt;
use std::io::ErrorKind;

use anyhow::{Context, Result, bail};
use kart8_console::{Clock, Machine, StateError, StateNote, StatePreview, Status};

use super::game::Game;
use crate::event::Events;
use crate::saves::SaveStore;

/// A page keeps no states. Saying so lets the compiler leave that code out of the module that each one carries.
pub const HAS_SLOTS: bool = !cfg!(target_family = "wasm");
/// A game that is left sooner has no place worth keeping, and must not take that of one which has.
const FEWEST_FRAMES_TO_CONTINUE: u64 = 5 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Where the game was last left.
    Auto,
    Quick,
    Numbered(u8),
}

/// Whether a game that is left keeps its place, and offers to go on from there when it is next started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Continuing {
    Offered,
    Never,
}

/// What the player is to be shown.
pub enum Prompt {
    Slots,
    /// The game has yet to begin, and [`Slot::Auto`] holds this.
    Continue(StatePreview),
}

pub struct Slots {
    store: Box<dyn SaveStore>,
    continuing: Continuing,
    /// The real time, if the host tells it.
    pub now: Option<Clock>,
    pub prompt: Option<Prompt>,
}

impl Slot {
    pub const ALL: [Self; 8] = [
        Self::Auto,
        Self::Quick,
        Self::Numbered(1),
        Self::Numbered(2),
        Self::Numbered(3),
        Self::Numbered(4),
        Self::Numbered(5),
        Self::Numbered(6),
    ];

    fn path(self, game: &Game) -> String {
        let name = match self {
            Self::Numbered(number) => number.to_string(),
            named => named.to_string(),
        };
        format!("{}/{name}.state", game.states_folder())
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::Quick => f.write_str("quick"),
            Self::Numbered(number) => write!(f, "slot {number}"),
        }
    }
}

impl Slots {
    pub fn new(store: Box<dyn SaveStore>, continuing: Continuing) -> Self {
        Self { store, continuing, now: None, prompt: None }
    }

    /// `None` if the slot is empty.
    pub fn read(&self, slot: Slot, game: &Game) -> Result<Option<Vec<u8>>> {
        match self.store.read(&slot.path(game)) {
            Ok(state) => Ok(Some(state)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    pub fn preview(&self, slot: Slot, game: &Game) -> Result<Option<StatePreview>> {
        Ok(self.read(slot, game)?.map(|state| game.machine.preview_state(&state)).transpose()?)
    }

    pub fn write(&self, slot: Slot, game: &Game) -> Result<()> {
        let mut note = StateNote::default();
        note.date = self.now;
        let (path, state) = (slot.path(game), state_of(&game.machine, note)?);
        // The version that wrote it could still go on from it.
        if self.preview(slot, game).is_err_and(|error| error.downcast_ref() == Some(&StateError::Newer)) {
            self.store.back_up(&path).context("the state in its place cannot be backed up")?;
        }
        self.store.write(&path, &state).with_context(|| self.store.describe(&path))
    }

    /// Offers to go on, unless the cart has been edited since: its author has started it to see the edit.
    pub fn meet_new_game(&mut self, game: &Game, events: &mut Events) {
        self.prompt = None;
        if self.continuing == Continuing::Never {
            return;
        }
        match self.preview(Slot::Auto, game) {
            Ok(preview) => self.prompt = preview.filter(|preview| !preview.is_of_other_edition).map(Prompt::Continue),
            Err(error) if matches!(error.downcast_ref(), Some(StateError::OtherCart(_))) => {}
            Err(error) => events.warn(format!("cannot continue: {error:#}")),
        }
    }

    /// Keeps the place of a game that is being left. One that is over has none any more.
    pub fn leave_game(&mut self, game: &Game, events: &mut Events) {
        self.prompt = None;
        if self.continuing == Continuing::Never || game.machine.frame() < FEWEST_FRAMES_TO_CONTINUE {
            return;
        }
        let kept = match game.machine.status() {
            Status::Failed(_) => Ok(()),
            Status::Running if !game.has_shut_down => self.write(Slot::Auto, game),
            _ if matches!(self.preview(Slot::Auto, game), Ok(Some(_))) => {
                self.store.remove(&Slot::Auto.path(game)).map_err(Into::into)
            }
            _ => Ok(()),
        };
        if let Err(error) = kept {
            events.warn(format!("cannot keep your place in the game: {error:#}"));
        }
    }
}

/// The state of a cart that has failed would only take the place of a better one.
pub fn state_of(machine: &Machine, note: StateNote) -> Result<Vec<u8>> {
    if let Status::Failed(_) = machine.status() {
        bail!("the cart has failed");
    }
    Ok(machine.save_state_with(note)?)
}
