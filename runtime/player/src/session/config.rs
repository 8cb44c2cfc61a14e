//! How a session is to run.

use kart8_console::Streams;

use crate::capture::CaptureSettings;
use crate::recording::{Recording, Start};
use crate::reload::ReloadMethod;

/// The default is a plain run that keeps no history and gives the same frames every time.
#[derive(Default)]
pub struct Config {
    pub start: Start,
    /// Input to play before the player takes over. Of its header only the saves are read: the rest is for `start`.
    pub playback: Recording,
    /// What `serial` is attached to.
    pub streams: Streams,
    pub captures: CaptureSettings,
    /// The session is over after so many frames.
    pub frame_limit: Option<u64>,
    /// How edits are brought in, if the host is watching for them.
    pub watch: Option<ReloadMethod>,
    /// Without history, the keys that rewind, quick-save and step are not offered.
    pub keeps_history: bool,
    /// Whether the host is a web page, which stores no captures and has nothing to quit to.
    pub is_in_page: bool,
    /// Whether to give [`Event::Recording`](crate::Event::Recording)s.
    pub is_recorded: bool,
    /// Whether to give an [`Event::Profile`](crate::Event::Profile) after each game.
    pub is_profiled: bool,
}
