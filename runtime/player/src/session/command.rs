//! What a key, a prompt or a debugger can ask of a session.

use kart8_console::{Capture, Edits};

/// Counts are in the cart's own frames. Those that go back in time, reload or evaluate need a session with history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Resume,
    TogglePause,
    /// Pause, and run so many frames.
    Step(u64),
    /// Pause, and go back by so many frames, or by a second.
    Rewind(Option<u64>),
    QuickSave,
    QuickLoad,
    /// Go back to where the last quick-save or save state was loaded.
    UndoLoad,
    /// Show the slots of save states, or hide them again.
    OpenStates,
    /// The cart's files have changed.
    Reload,
    /// Run the files as they are now from the start, through the input so far.
    Replay,
    /// Start the files as they are now afresh.
    Restart,
    /// Run Lua between two frames. An [`Event::Answer`](crate::Event::Answer) follows.
    Evaluate(String),
    /// Lay these over the cart's data, in place of any earlier ones, from the next tick on and at every moment.
    Edit(Box<Edits>),
    Capture(Capture),
    /// Give the profile so far, or start one.
    Profile,
    /// Start the cart of the library that has this path, on the next frame.
    Choose(String),
    Quit,
}
