//! The bundled racer and road editor, played through the console.

mod challenge;
mod circuits;
mod editor;
pub mod game;
mod limits;
mod menus;
mod racing;
mod recording;
mod records;
#[path = "../support/mod.rs"]
pub mod support;
mod view;
