//! The parts of the machine, in safe Rust that knows nothing of Lua.

pub mod address;
pub mod controls;
pub mod cpu;
pub mod date;
pub mod fix;
pub mod graphics;
pub mod input;
pub mod palette;
pub mod picture;
pub mod ram;
pub mod random;
pub mod serial;
pub mod sound;
pub mod text;
