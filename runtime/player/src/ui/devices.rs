//! The state of a host's window and gamepads.

use crate::input::{PLAYERS, PadControls};

/// A host keeps up to date whichever of these it has.
#[derive(Default)]
pub struct Devices {
    /// What each player holds. A tap shorter than a tick must show for one.
    pub pads: [PadControls; PLAYERS],
    /// How far a locked pointer has moved since the last tick, in the host's pixels. `None` where it cannot be locked.
    pub locked_motion: Option<(i16, i16)>,
    /// The game waits while nobody can see it.
    pub is_hidden: bool,
    pub fills_screen: bool,
    /// How often the picture fits into the window, if that can be given another size.
    pub window_scale: Option<u8>,
    /// Whether a mouse that moves over the picture brings up a button for the pause menu.
    pub offers_pause_button: bool,
}

impl Devices {
    pub fn on_any_pad(&self) -> PadControls {
        self.pads.into_iter().fold(PadControls::default(), PadControls::union)
    }
}
