//! The layers of the screen. A new panel is a new [`Layer`], and a line in [`Screen::new`](crate::Screen::new).

pub(crate) mod clipboard;
pub(crate) mod controls;
pub(crate) mod error_screen;
pub(crate) mod help;
pub(crate) mod hotkeys;
pub(crate) mod menu;
pub(crate) mod meter;
pub(crate) mod notice;
pub(crate) mod page;
pub(crate) mod shortcuts;
pub(crate) mod states;
pub(crate) mod status;

mod devices;
mod layer;
mod preferences;

pub use devices::Devices;
pub use error_screen::draw_failure;
pub use hotkeys::is_hotkey;
pub use layer::{Context, Handled, HostRequest, Layer, Question, Quit, Tick};
pub use preferences::{Preferences, Scaling, Setting};
