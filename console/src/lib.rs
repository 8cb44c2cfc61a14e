//! A PICO-8-compatible fantasy console with no clock, file, thread or window of its own.

pub mod cart;
pub mod hardware;

mod error;
mod files;
mod request;

pub use error::{CartError, ErrorKind, Location, StackFrame};
pub use files::{Area, Files, MemoryFiles};
pub use hardware::input::{Button, Buttons, Clock, Input, Mouse};
pub use hardware::picture::{Overlay, Picture};
pub use request::{Capture, Request};
