//! Keys, buttons and the pointer, in terms that belong to no platform.

mod bindings;
mod buttons;
mod event;
mod key;

pub use bindings::{KeyBindings, PadBindings, PadControl};
pub use buttons::PLAYERS;
pub(crate) use buttons::{BUTTON_NAMES, anyones, button_named};
pub use event::{InputEvent, KeyPress, KeyState, Modifiers, MouseButton, Point};
pub use key::Key;
