//! A PICO-8-compatible fantasy console with no clock, file, thread or window of its own.

pub mod cart;
pub mod dialect;
pub mod hardware;

mod api;
mod board;
mod error;
mod files;
mod lua;
mod machine;
mod request;

pub use error::{CartError, ErrorKind, LoadError, Location, StackFrame};
pub use files::{Area, Files, MemoryFiles};
pub use hardware::input::{Button, Buttons, Clock, Input, Mouse};
pub use hardware::picture::{Overlay, Picture};
pub use hardware::serial::{Stream, Streams};
pub use machine::{
    FunctionCost, Machine, Options, Patch, PatchError, SaveFile, ScriptStep, ScriptValue, Snapshot, Status, Usage,
};
pub use request::{Capture, Request};
