//! The bundled racer and road editor, played through the console.

mod circuits;
mod editor;
mod game;
mod limits;
mod racing;
mod recording;
