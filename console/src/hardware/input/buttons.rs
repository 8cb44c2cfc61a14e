//! A player's buttons.

/// In the order of `btn`'s indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// ⬅️
    Left,
    /// ➡️
    Right,
    /// ⬆️
    Up,
    /// ⬇️
    Down,
    /// 🅾️
    O,
    /// ❎
    X,
    /// Opens the pause menu.
    Pause,
}

impl Button {
    /// Every button, in order.
    pub const ALL: [Self; 7] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::O, Self::X, Self::Pause];

    /// Its bit in [`Buttons`].
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One player's buttons, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u8);

impl Buttons {
    /// Whether the button is down.
    pub const fn contains(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }

    /// Presses the button.
    pub const fn insert(&mut self, button: Button) {
        self.0 |= button.bit();
    }
}

impl FromIterator<Button> for Buttons {
    fn from_iter<I: IntoIterator<Item = Button>>(buttons: I) -> Self {
        Self(buttons.into_iter().fold(0, |bits, button| bits | button.bit()))
    }
}
