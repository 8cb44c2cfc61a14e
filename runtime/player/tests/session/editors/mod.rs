//! The editors, worked with keys and the pointer.

pub mod rig;

mod frame;
mod listening;
mod live;
mod map;
mod music;
mod saving;
mod sfx;
mod sprites;
