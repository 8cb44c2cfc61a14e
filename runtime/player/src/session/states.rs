//! Saving a session's game as a state, and loading one into it.

use anyhow::{Context, Result, ensure};
use kart8_console::{StateNote, StatePreview};

use super::game::Game;
use super::reloader::Reloader;
use super::run::Run;
use super::slots::{Continuing, Prompt, Slot, Slots, state_of};
use crate::event::Position;
use crate::saves::SaveStore;

pub struct States<'s> {
    pub(super) run: &'s mut Run,
    pub(super) reloader: &'s mut Reloader,
}

impl States<'_> {
    /// Gives the session slots. To be called before its first tick.
    pub fn keep_in(&mut self, store: Box<dyn SaveStore>, continuing: Continuing) {
        self.run.give_slots(Slots::new(store, continuing));
    }

    /// The game as it stands, with the session's count of frames.
    pub fn save(&mut self) -> Result<Vec<u8>> {
        self.run.abandon_frame();
        let mut note = StateNote::default();
        note.frame = self.run.frame().try_into().ok();
        state_of(&self.game()?.machine, note)
    }

    /// Has a session that has yet to tick begin at a state, and count its frames on from there.
    pub fn begin_at(&mut self, state: &[u8]) -> Result<()> {
        let preview = self.game()?.machine.preview_state(state)?;
        self.run.begin_at(preview.note.frame.map_or(preview.frame, u64::from), state)?;
        self.follow(&preview);
        Ok(())
    }

    /// Puts a state in place of the game. The session's frames run on. With history, this can be undone or rewound.
    pub fn load(&mut self, state: &[u8]) -> Result<()> {
        self.put_in(state).map(|preview| self.follow(&preview))
    }

    fn put_in(&mut self, state: &[u8]) -> Result<StatePreview> {
        ensure!(!self.run.is_recorded(), "--record holds input alone, and no input leads there");
        ensure!(!self.reloader.is_replaying(), "a replay is under way");
        let preview = self.game()?.machine.preview_state(state)?;
        self.run.load_state(state)?;
        Ok(preview)
    }

    fn follow(&mut self, preview: &StatePreview) {
        if !preview.is_of_other_edition {
            return;
        }
        if self.reloader.is_watched() {
            self.run.with_history(|history, _| history.note_revision());
        } else {
            let text = "the cart has changed since this state was saved; it goes on as it was then";
            self.run.events.warn_once("edition", text);
        }
    }

    /// `None` if the slot is empty.
    pub fn preview(&self, slot: Slot) -> Result<Option<StatePreview>> {
        self.slots()?.preview(slot, self.game()?)
    }

    /// Tells the player how it went, and the caller whether it did.
    pub fn save_slot(&mut self, slot: Slot) -> bool {
        if slot == Slot::Quick {
            return self.quick_save();
        }
        let saved = self.write(slot);
        self.tell(saved, &format!("saved {slot}"), &format!("cannot save {slot}")).is_some()
    }

    /// Likewise.
    pub fn load_slot(&mut self, slot: Slot) -> bool {
        match slot {
            Slot::Auto => self.read_and_load(slot, "back where you left off", "cannot continue"),
            Slot::Quick => self.quick_load(),
            Slot::Numbered(_) => self.read_and_load(slot, &format!("loaded {slot}"), &format!("cannot load {slot}")),
        }
    }

    fn write(&mut self, slot: Slot) -> Result<()> {
        self.run.abandon_frame();
        self.slots()?.write(slot, self.game()?)
    }

    fn read(&self, slot: Slot) -> Result<Option<Vec<u8>>> {
        self.slots()?.read(slot, self.game()?)
    }

    fn read_and_load(&mut self, slot: Slot, success: &str, failure: &str) -> bool {
        let loaded = self.read(slot).and_then(|state| self.put_in(&state.context("it is empty")?));
        self.tell(loaded, success, failure).map(|preview| self.follow(&preview)).is_some()
    }

    /// The history keeps the moment too, with the input that led to it.
    pub(super) fn quick_save(&mut self) -> bool {
        if self.game().is_ok_and(Game::has_failed) {
            self.run.events.warn("cannot quick-save a cart that has failed");
            return false;
        }
        if self.run.with_history(|history, machine| history.quick_save(machine)).is_none() {
            return false;
        }
        self.run.tell_position(Position::QuickSaved);
        let kept = if self.run.stage().offers_states() { self.write(Slot::Quick) } else { Ok(()) };
        self.tell(kept, "quick-saved", "quick-saved for this run only").is_some()
    }

    pub(super) fn quick_load(&mut self) -> bool {
        if self.run.with_history(|history, machine| history.quick_load(machine)) == Some(true) {
            self.run.events.flash("quick-loaded");
        } else if !self.run.stage().offers_states() || matches!(self.read(Slot::Quick), Ok(None)) {
            self.run.events.warn("there is no quick-save to load");
            return false;
        } else if !self.read_and_load(Slot::Quick, "quick-loaded", "cannot quick-load") {
            return false;
        }
        self.run.tell_position(Position::QuickLoaded);
        true
    }

    pub fn can_undo_load(&self) -> bool {
        self.run.history().is_some_and(|history| history.can_undo_load())
    }

    /// Goes back to the moment that the last load left. Doing so again undoes the undoing.
    pub fn undo_load(&mut self) -> bool {
        let is_undone = self.run.with_history(|history, machine| history.undo_load(machine)) == Some(true);
        if is_undone {
            self.run.events.flash("undone; again to redo");
        } else {
            self.run.events.warn("there is no load to undo");
        }
        is_undone
    }

    pub(super) fn open_slots(&mut self) {
        if self.run.stage().offers_states()
            && let Some(slots) = self.run.slots_mut()
        {
            slots.prompt = Some(Prompt::Slots);
        }
    }

    pub(crate) fn take_prompt(&mut self) -> Option<Prompt> {
        self.run.slots_mut()?.prompt.take()
    }

    fn tell<T>(&mut self, outcome: Result<T>, success: &str, failure: &str) -> Option<T> {
        match &outcome {
            Ok(_) => self.run.events.flash(success),
            Err(error) => self.run.events.warn(format!("{failure}: {error:#}")),
        }
        outcome.ok()
    }

    fn game(&self) -> Result<&Game> {
        self.run.stage().game().context("no cart is running")
    }

    fn slots(&self) -> Result<&Slots> {
        self.run.stage().slots.as_ref().context("this run keeps no states")
    }
}
