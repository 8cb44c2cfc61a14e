//! The operating system: files, the terminal, signals, time and devices.

pub mod clipboard;
pub mod clock;
pub mod exit_status;
pub mod growing_file;
pub mod interrupt;
pub mod pacing;
pub mod speakers;
pub mod terminal;
pub mod watcher;

pub use kart8_disk::{disk, file_id, folder};
