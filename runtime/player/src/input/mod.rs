//! Keys, buttons and the pointer, in terms that belong to no platform.

mod bindings;
mod buttons;
mod event;
mod key;
mod pad;

pub use bindings::{Binding, KeyBindings, PadBindings};
pub use buttons::{BUTTON_NAMES, PLAYERS};
pub(crate) use buttons::{anyones, button_named};
pub use event::{InputEvent, KeyPress, KeyState, Modifiers, MouseButton, Point};
pub use key::{Key, Layout};
pub use pad::{PadAction, PadControl, PadControls};
