//! kart8 as a libretro core. `docs/handhelds.md` describes it as a player meets it.
//!
//! `exports` holds the functions that a front end calls, and `frontend` the ones that it gives us. Only they are unsafe.

mod exports;
mod frontend;
mod game;
mod input;
mod instance;
mod memory;
#[cfg(test)]
mod tests;
