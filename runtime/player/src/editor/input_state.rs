//! Where the pointer is, and what is held down.

use crate::input::{InputEvent, Key, KeyState, Modifiers, MouseButton, Point};

#[derive(Default)]
pub struct InputState {
    /// In pixels of the editors' canvas.
    pub pointer: Point,
    /// The button of the drag that is under way. Others are ignored until it is released.
    pub button: Option<MouseButton>,
    keys: KeyState,
}

impl InputState {
    pub fn modifiers(&self) -> Modifiers {
        self.keys.modifiers()
    }

    pub fn holds(&self, key: Key) -> bool {
        self.keys.is_down(key)
    }

    /// Keeps up with all but the buttons, which depend on where they were pressed.
    pub(super) fn follow(&mut self, event: &InputEvent) {
        match event {
            InputEvent::KeyDown(press) => {
                self.keys.press(press.key);
            }
            InputEvent::KeyUp(key) => {
                self.keys.release(*key);
            }
            InputEvent::FocusLost => {
                self.keys.release_all();
            }
            InputEvent::PointerMoved(point) => self.pointer = *point,
            _ => {}
        }
    }
}
