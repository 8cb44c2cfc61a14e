//! The map editor.

mod camera;
mod controls;
mod editor;
mod state;
mod view;

pub use editor::MapEditor;
