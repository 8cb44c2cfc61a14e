//! The operating system: files, the terminal, signals, time and devices.

pub mod clipboard;
pub mod clock;
pub mod disk;
pub mod exit_status;
pub mod file_id;
pub mod folder;
pub mod growing_file;
pub mod interrupt;
pub mod pacing;
pub mod speakers;
pub mod terminal;
pub mod watcher;
