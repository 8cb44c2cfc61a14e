//! The sprite editor.

mod animation;
mod controls;
mod editor;
mod state;
mod view;

pub use editor::SpriteEditor;
