//! Stopping a session in the middle of a frame, and moving it either way from there.

mod control;
mod handle;

pub use control::Control;
pub use handle::{Debugger, Motion};
