//! A PICO-8-compatible fantasy console with no clock, file, thread or window of its own.
//!
//! A host makes a [`Machine`], calls [`Machine::step`] 60 times a second with the [`Input`], shows the [`Picture`],
//! plays the samples and carries out the [`Request`]s that it cares for. Files reach the console through [`Files`].
//! The [`cart`] module reads and writes cartridges without running them.

#![warn(missing_docs)]

pub mod analysis;
pub mod assets;
pub mod cart;
// The internals that kart8's own tools share.
#[doc(hidden)]
pub mod dialect;
#[doc(hidden)]
pub mod hardware;
pub mod saves;

mod api;
mod archive;
mod board;
mod error;
mod files;
mod lua;
mod machine;
mod request;

pub use board::{edits::Edits, map_draws::MapDraw};
pub use error::{CartError, ErrorKind, LoadError, Location, StackFrame};
pub use files::{Area, Files, MemoryFiles};
#[doc(inline)]
pub use hardware::{
    address::RAM_SIZE,
    fix::Fix,
    input::{Button, Buttons, Clock, Input, Mouse},
    palette::RGB,
    picture::{Overlay, Picture},
    serial::{Stream, Streams},
    sound::SAMPLE_RATE,
};
pub use machine::debug;
pub use machine::{
    ForeignSnapshot, FunctionCost, FunctionProfile, Machine, MenuEntry, Options, Patch, PatchError, PatchReport,
    PauseMenu, PendingPatch, SaveFile, ScriptStep, ScriptValue, Snapshot, StateError, StateNote, StatePreview, Status,
    Usage,
};
pub use request::{Capture, FileWrite, Request};

#[cfg(doctest)]
#[doc = include_str!("../../docs/embedding.md")]
struct EmbeddingPage;
