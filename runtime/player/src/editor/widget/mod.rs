//! The look that the editors share: colours, shapes, icons and buttons.

pub mod icon;
pub mod theme;

mod button;
mod paint;
mod rect;

pub use button::{Button, Face, Hint, action_at, draw_buttons, hint_at};
pub use icon::Icon;
pub use paint::{Paint, text_width};
pub use rect::Rect;
