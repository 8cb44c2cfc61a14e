//! The operating system: files, the terminal, signals, time and devices. Nothing here knows about carts.

pub mod disk;
pub mod exit_status;
pub mod folder;
pub mod interrupt;
pub mod pacing;
pub mod speakers;
pub mod terminal;
