//! The editors' colours by their use. Those from 16 up are the console's extended colours.

pub const BACKGROUND: u8 = 17;
/// The top bar, and whatever shows a cart's own data.
pub const WELL: u8 = 0;
/// Buttons, borders and the status line.
pub const PANEL: u8 = 1;
pub const HOVER: u8 = 28;
pub const FAINT_TEXT: u8 = 13;
pub const TEXT: u8 = 6;
pub const BRIGHT_TEXT: u8 = 7;
/// What is chosen.
pub const ACCENT: u8 = 9;
/// The names of keys.
pub const KEY: u8 = 10;
/// What is playing, and the game's camera.
pub const LIVE: u8 = 11;
pub const DANGER: u8 = 8;
