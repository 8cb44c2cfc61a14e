//! The sfx editor.

mod actions;
mod controls;
mod help;
mod keyboard;
mod page;
mod pitch_view;
mod state;
mod tracker_view;
mod wave_view;

pub use page::SfxPage;
