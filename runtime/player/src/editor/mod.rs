//! The editors, which work on the running game. They are linked only into a program that calls [`Editors::new`].
//!
//! [`Editors`] is the frame: it routes input, and owns the work and its saving. Each editor is a [`tab::Tab`].

pub mod document;
pub mod input_state;
pub mod layout;
pub mod tab;
pub mod widget;

mod action;
mod bars;
mod desk;
mod dialog;
mod drawing;
mod editors;
mod help_page;
mod kind;
mod map;
mod merge;
mod music;
mod notes;
mod recovery;
mod sfx;
mod shared_memory;
mod sprites;
mod tabs;
mod work;
mod workspace;

pub use editors::Editors;
pub use kind::TabKind;
pub use workspace::Workspace;
