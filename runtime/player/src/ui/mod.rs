//! The layers of the screen. A new panel is a new [`Layer`], and a line in [`Screen::new`](crate::Screen::new).

pub(crate) mod clipboard;
pub(crate) mod controls;
pub(crate) mod error_screen;
pub(crate) mod help;
pub(crate) mod hotkeys;
pub(crate) mod meter;
pub(crate) mod notice;
pub(crate) mod page;
pub(crate) mod shortcuts;
pub(crate) mod status;

mod layer;

pub use error_screen::draw_failure;
pub use hotkeys::is_hotkey;
pub use layer::{Context, Handled, HostRequest, Layer, Quit, Tick};
