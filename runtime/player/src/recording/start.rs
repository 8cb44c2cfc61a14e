//! What a run depends on besides its carts, saves and input.

use kart8_console::{Clock, Machine};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    pub seed: u32,
    pub clock: Clock,
    /// What `stat(6)` returns.
    pub parameter: String,
    /// The pause menu shows it, so it is part of the picture.
    pub volume: u8,
    /// Whether carts are chosen by their paths, as the library does, and not in the picker.
    pub has_library: bool,
}

impl Start {
    /// The date of a run with a fixed seed: noon on 1 January 2025, UTC.
    pub const FIXED_CLOCK: Clock = Clock { unix_seconds: 1_735_732_800, utc_offset: 0 };
}

impl Default for Start {
    fn default() -> Self {
        Self {
            seed: 0,
            clock: Self::FIXED_CLOCK,
            parameter: String::new(),
            volume: Machine::FULL_VOLUME,
            has_library: false,
        }
    }
}
