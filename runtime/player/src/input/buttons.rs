//! The console's buttons, and their names in input and settings files.

use kart8_console::{Button, Buttons, Input};

pub const PLAYERS: usize = 8;

/// In the order of [`Button::ALL`].
pub const BUTTON_NAMES: [&str; 7] = ["left", "right", "up", "down", "o", "x", "pause"];

pub fn button_named(name: &str) -> Option<Button> {
    BUTTON_NAMES.iter().position(|known| *known == name).map(|index| Button::ALL[index])
}

/// The buttons that any player holds.
pub fn anyones(input: &Input) -> Buttons {
    Buttons(input.buttons.iter().fold(0, |all, player| all | player.0))
}
