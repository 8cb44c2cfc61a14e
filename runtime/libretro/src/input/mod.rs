//! The front end's devices, as a cart's buttons, mouse and keyboard.

mod keyboard;
mod mouse;
mod pads;

use kart8_console::Buttons;
use kart8_player::Screen;
use kart8_player::input::{KeyState, PLAYERS};

use mouse::Mouse;
pub use mouse::{MOUSE_MOVER, MOUSE_SPEED};

use crate::frontend::{ControlLabel, Frontend};

pub struct Devices {
    keys: KeyState,
    mouse: Mouse,
}

impl Devices {
    pub fn new(frontend: &Frontend) -> Self {
        Self { keys: KeyState::default(), mouse: Mouse::new(frontend) }
    }

    /// Gives the screen this frame's keys and pointer, and returns the pads' buttons.
    pub fn read(&mut self, frontend: &Frontend, screen: &mut Screen) -> [Buttons; PLAYERS] {
        for keystroke in frontend.poll_input() {
            // Until a cart asks for the keyboard, that is the front end's, which makes a pad of it.
            if !keystroke.is_down || screen.session().wants_keyboard() {
                for event in keyboard::events(&keystroke, &mut self.keys) {
                    screen.handle(event);
                }
            }
        }
        self.mouse.read(frontend, screen);
        std::array::from_fn(|player| pads::buttons(frontend, player as u32))
    }
}

pub fn labels() -> impl Iterator<Item = ControlLabel> {
    (0..PLAYERS as u32).flat_map(pads::labels).chain(mouse::labels())
}
