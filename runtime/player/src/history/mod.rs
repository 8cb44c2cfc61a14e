//! The past of a run, and the ways back into it.

mod inputs;
mod keyframes;
mod replay;
mod timeline;

pub use replay::Replay;
pub use timeline::{History, run_silently};
