//! Everything that goes into one frame.

/// The state of the controls during one 1/60 s frame. The default is nothing pressed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The buttons of players 0 to 7. A tap shorter than a frame must show here for one frame.
    pub buttons: [Buttons; 8],
    pub mouse: Mouse,
    /// The SDL scancodes of the keys that are down.
    pub keys: Vec<u8>,
    /// The characters typed since the last frame, with `\r` for Enter and `\x08` for Backspace.
    pub typed: String,
    /// The host's clock, when it has changed. Without one, the date advances with console time.
    pub clock: Option<Clock>,
}

impl Input {
    /// Player 0 holding these buttons.
    pub fn holding(buttons: &[Button]) -> Self {
        let mut input = Self::default();
        input.buttons[0] = buttons.iter().copied().collect();
        input
    }
}

/// In the order of `btn`'s indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    O,
    X,
    Pause,
}

impl Button {
    pub const ALL: [Self; 7] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::O, Self::X, Self::Pause];

    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One player's buttons, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u8);

impl Buttons {
    pub const fn contains(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }

    pub const fn insert(&mut self, button: Button) {
        self.0 |= button.bit();
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Self(buttons.into_iter().fold(0, |bits, button| bits | button.bit()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mouse {
    /// In screen pixels.
    pub x: i16,
    pub y: i16,
    /// 1 left, 2 right, 4 middle.
    pub buttons: u8,
    /// This frame's turn of the wheel: -1, 0 or 1.
    pub wheel: i8,
}

/// A moment, as the host's clock tells it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Seconds since 1970 began, in UTC.
    pub unix_seconds: i64,
    /// Seconds that local time is ahead of UTC.
    pub utc_offset: i32,
}
