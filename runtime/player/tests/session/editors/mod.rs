//! The editors, worked with keys and the pointer.

pub mod rig;

mod frame;
mod live;
mod map;
mod saving;
mod sprites;
