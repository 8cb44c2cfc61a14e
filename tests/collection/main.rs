//! Folders and zips of carts, the parts of a game, and PICO-8's switches.

mod folders;
mod parts;
#[path = "../support/mod.rs"]
pub mod support;
mod switches;
mod zips;
