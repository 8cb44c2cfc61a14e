//! Bringing the files as they are now into the run.

mod editions;
mod method;
mod notice;
mod trial;

pub use editions::{Edition, Editions};
pub use method::{Reload, ReloadMethod, Work};
#[cfg(test)]
pub use notice::REPLAY_KEY;
pub use notice::{brief_notice, full_notice};
