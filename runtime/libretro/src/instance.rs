//! The core between two calls of the front end.

use std::iter;
use std::path::PathBuf;

use kart8_console::Machine;

use crate::frontend::{CoreOption, Frontend};
use crate::game::Game;
use crate::input;
use crate::memory::Memory;

/// A front end that rewinds goes through all of it at every frame, however little a state fills.
const STATE_ROOM: CoreOption =
    CoreOption { key: c"kart8_state_room", definition: c"Room for a state (on next load); largest|2 MiB|1 MiB" };

#[derive(Default)]
pub struct Instance {
    pub frontend: Frontend,
    pub memory: Memory,
    /// It outlasts a game that has been abandoned, so that a reset can start another.
    cart: Option<PathBuf>,
    game: Option<Game>,
    /// Chosen as a cart loads, because a front end sizes its buffers once.
    pub state_room: usize,
    /// Why the last state could not be saved. Rewinding asks for one at every frame, and is told only once.
    state_complaint: Option<String>,
}

impl Instance {
    pub fn offer_options(&self) {
        self.frontend.offer_options(&[input::MOUSE_MOVER, input::MOUSE_SPEED, STATE_ROOM]);
    }

    /// Tells whether it could. A cart that does not compile loads, and shows its error.
    pub fn load(&mut self, cart: Option<PathBuf>) -> bool {
        self.unload();
        if cart.is_none() {
            self.frontend.warn("kart8 needs the path of a cart");
        } else if !self.frontend.accepts_true_colour() {
            self.frontend.warn("kart8 needs a front end that takes XRGB8888 pixels");
        } else {
            self.frontend.label_controls(input::labels());
            self.frontend.listen_to_keyboard();
            self.state_room = match self.frontend.option(&STATE_ROOM).as_deref() {
                Some("1 MiB") => 1 << 20,
                Some("2 MiB") => 2 << 20,
                _ => Machine::MAX_STATE_SIZE,
            };
            self.cart = cart;
            self.reset();
        }
        self.game.is_some()
    }

    /// Reads the cart afresh. If it cannot be read, the old one runs on.
    pub fn reset(&mut self) {
        let Some(cart) = &self.cart else { return };
        if let Some(game) = &mut self.game {
            game.flush_saves(&self.frontend);
        }
        match Game::load(cart, &self.frontend) {
            Ok(game) => self.memory.copy_from(self.game.insert(game).machine().ram()),
            Err(error) => self.frontend.warn(&error),
        }
    }

    pub fn unload(&mut self) {
        self.cart = None;
        self.state_complaint = None;
        self.memory.clear_cheats();
        if let Some(mut game) = self.game.take() {
            game.flush_saves(&self.frontend);
        }
    }

    /// After a panic, nothing in the game can be trusted, not even to write its saves.
    pub fn abandon_game(&mut self, cause: &str) {
        self.frontend.warn(&format!("kart8 has stopped on a bug of its own ({cause}); restart the game"));
        drop(self.game.take());
    }

    pub fn run(&mut self) {
        let Some(game) = &mut self.game else {
            self.frontend.poll_input();
            return self.frontend.show(iter::repeat(0));
        };
        game.session_mut().change_machine(|machine| self.memory.copy_to(machine.ram_mut()));
        game.run_frame(&self.frontend);
        self.memory.copy_from(game.machine().ram());
    }

    /// A state of at most `room` bytes. A game that has shut down gives none, since it would resume as a dead screen.
    pub fn save_state(&mut self, room: usize) -> Option<Vec<u8>> {
        let game = self.game.as_mut().filter(|game| !game.is_over())?;
        game.session_mut().change_machine(|machine| self.memory.copy_to(machine.ram_mut()));
        let complaint = match game.machine().save_state() {
            Ok(state) if state.len() <= room => {
                self.state_complaint = None;
                return Some(state);
            }
            Ok(_) => format!("cannot save the state: it needs over {} KiB; see the core's options", room >> 10),
            Err(error) => format!("cannot save the state: {error}"),
        };
        if self.state_complaint.as_ref() != Some(&complaint) {
            self.frontend.warn(self.state_complaint.insert(complaint));
        }
        None
    }

    /// Tells whether it could. If not, the game goes on as it was.
    pub fn load_state(&mut self, state: &[u8]) -> bool {
        let Some(game) = &mut self.game else { return false };
        let loaded = game.session_mut().states().load(state);
        match &loaded {
            Ok(()) => self.memory.copy_from(game.machine().ram()),
            Err(error) => self.frontend.warn(&format!("cannot load the state: {error:#}")),
        }
        loaded.is_ok()
    }

    pub fn set_cheat(&mut self, index: u32, code: Option<&str>) {
        if let Err(complaint) = self.memory.set_cheat(index, code) {
            self.frontend.warn(&complaint);
        }
    }
}
