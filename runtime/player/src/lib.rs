//! All that a kart8 player does, with no file, thread, clock or standard stream of its own.
//!
//! A front end builds a [`Session`] from a [`Config`], its [`Carts`] and a [`SaveStore`]. It sends [`Command`]s, calls
//! [`Session::tick`] sixty times a second, and acts on the [`Event`]s that come out. One with a display puts the
//! session behind a [`Screen`], which turns keys into commands and draws what is laid over the game.

pub mod capture;
pub mod editor;
pub mod input;
pub mod library;
pub mod package;
pub mod profile;
pub mod recording;
pub mod sound;
pub mod ui;

mod carts;
mod deadline;
mod event;
mod history;
mod reload;
mod saves;
mod screen;
mod session;
mod stop;
mod text;

pub use carts::{Carts, ChosenCart, Includes, MemoryCarts, trust_includes, trusting_includes};
pub use deadline::{Deadline, NoDeadline};
pub use event::{Event, Events, Frame, Notice, Position, Severity};
pub use reload::ReloadMethod;
pub use saves::{MemorySaves, SaveStore};
pub use screen::Screen;
pub use session::{Activity, Command, Config, Continuing, Debugger, Motion, Pace, Session, Slot, States};
pub use stop::{Cause, Stopped};
pub use text::escape_controls;
