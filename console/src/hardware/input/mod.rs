//! Everything that goes into one frame.

mod buttons;
mod menu_presses;

pub use buttons::{Button, Buttons};
pub use menu_presses::MenuPresses;

pub use super::date::Clock;

/// The state of the controls during one 1/60 s frame. The default is nothing pressed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The buttons of players 0 to 7. A tap shorter than a frame must show here for one frame.
    pub buttons: [Buttons; 8],
    /// Carts see it in devkit mode.
    pub mouse: Mouse,
    /// The SDL scancodes of the keys that are down.
    pub keys: Vec<u8>,
    /// The characters typed since the last frame, with `\r` for Enter and `\x08` for Backspace.
    /// Ctrl with a letter types the character that is 192 plus the letter's place in the alphabet, from 0.
    pub typed: String,
    /// The host's clipboard, on the frame in which the player pastes it.
    pub pasted: Option<String>,
    /// The host's clock, when it has changed. Without one, the date advances with console time.
    pub clock: Option<Clock>,
}

impl Input {
    /// Player 0 holding these buttons.
    pub fn holding(buttons: &[Button]) -> Self {
        let mut input = Self::default();
        input.buttons[0] = buttons.iter().copied().collect();
        input
    }

    /// Drops what lasts for one frame only.
    pub fn keep_only_held(&mut self) {
        self.typed.clear();
        self.mouse.wheel = 0;
        self.pasted = None;
        self.clock = None;
    }
}

/// The pointer and its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mouse {
    /// In screen pixels, from the left.
    pub x: i16,
    /// In screen pixels, from the top.
    pub y: i16,
    /// 1 left, 2 right, 4 middle.
    pub buttons: u8,
    /// This frame's turn of the wheel: -1, 0 or 1.
    pub wheel: i8,
}
