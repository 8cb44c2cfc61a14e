//! The music editor.

mod actions;
mod channels;
mod controls;
mod help;
mod page;
mod pattern_grid;
mod roll;
mod state;

pub use page::MusicPage;
