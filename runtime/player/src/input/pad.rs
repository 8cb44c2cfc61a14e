//! The controls of a gamepad, and what they can be bound to.

use kart8_console::Button;

use super::buttons::BUTTON_NAMES;

macro_rules! controls {
    ($($control:ident $name:literal,)*) => {
        /// A gamepad's buttons by position, and the directions of its left stick.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum PadControl {
            $($control,)*
        }

        impl PadControl {
            pub const ALL: &[Self] = &[$(Self::$control,)*];

            /// In settings files.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$control => $name,)*
                }
            }
        }
    };
}

controls! {
    South "south", East "east", West "west", North "north", LeftShoulder "left-shoulder",
    RightShoulder "right-shoulder", LeftTrigger "left-trigger", RightTrigger "right-trigger", Select "select",
    Start "start", DpadLeft "dpad-left", DpadRight "dpad-right", DpadUp "dpad-up", DpadDown "dpad-down",
    StickLeft "stick-left", StickRight "stick-right", StickUp "stick-up", StickDown "stick-down",
}

/// A set of controls, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PadControls(u32);

impl PadControls {
    pub fn contains(self, control: PadControl) -> bool {
        self.0 & 1 << control as u32 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn set(&mut self, control: PadControl, is_down: bool) {
        self.0 = self.0 & !(1 << control as u32) | u32::from(is_down) << control as u32;
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadAction {
    Press(Button),
    Rewind,
}

impl PadAction {
    pub fn all() -> impl Iterator<Item = Self> {
        Button::ALL.into_iter().map(Self::Press).chain([Self::Rewind])
    }

    /// In settings files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Press(button) => BUTTON_NAMES[button as usize],
            Self::Rewind => "rewind",
        }
    }

    /// Its place in [`Self::all`].
    pub(super) fn index(self) -> usize {
        match self {
            Self::Press(button) => button as usize,
            Self::Rewind => Button::ALL.len(),
        }
    }
}
