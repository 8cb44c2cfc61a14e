//! Input files: what was pressed on which frame, and all else that a run depends on.

mod line;
mod parse;
mod playback;
mod recorder;
mod start;
#[cfg(test)]
mod tests;

pub use parse::{Header, Recording};
pub(crate) use playback::Playback;
pub(crate) use recorder::Recorder;
pub use recorder::{RecordedText, last_line};
pub use start::Start;
