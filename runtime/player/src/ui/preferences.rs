//! What the player may change in the pause menu. None of it is any part of the game's state.

use kart8_console::{Button, Machine};
use serde::Deserialize;

use crate::input::{Binding, KeyBindings, PadAction, PadBindings, PadControl};

#[derive(Default)]
pub struct Preferences {
    pub keys: KeyBindings,
    pub pad: PadBindings,
    /// From 0 to [`Machine::FULL_VOLUME`].
    pub volume: u8,
    pub scaling: Scaling,
}

/// How the picture is enlarged to its window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scaling {
    /// By a whole number, so that all pixels are alike.
    #[default]
    Whole,
    /// As far as it fits.
    Fit,
}

impl Scaling {
    /// In settings files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Whole => "whole",
            Self::Fit => "fit",
        }
    }
}

/// One preference, with its new value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    Volume(u8),
    Scaling(Scaling),
    Keys { player: usize, button: Button, keys: Vec<Binding> },
    Pad { action: PadAction, controls: Vec<PadControl> },
}

impl Preferences {
    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Volume(volume) => self.volume = volume,
            Setting::Scaling(scaling) => self.scaling = scaling,
            Setting::Keys { player, button, keys } => self.keys.choose(player, button, keys),
            Setting::Pad { action, controls } => self.pad.choose(action, controls),
        }
    }

    /// From 0 for silence to 1 for the console's own level.
    pub fn gain(&self) -> f32 {
        f32::from(self.volume) / f32::from(Machine::FULL_VOLUME)
    }
}
