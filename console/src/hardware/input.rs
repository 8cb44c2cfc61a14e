//! Everything that goes into one frame.

use super::controls::DEFAULT_REPEAT;

/// The state of the controls during one 1/60 s frame. The default is nothing pressed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The buttons of players 0 to 7. A tap shorter than a frame must show here for one frame.
    pub buttons: [Buttons; 8],
    pub mouse: Mouse,
    /// The SDL scancodes of the keys that are down.
    pub keys: Vec<u8>,
    /// The characters typed since the last frame, with `\r` for Enter and `\x08` for Backspace.
    /// Ctrl with a letter types the character that is 192 plus the letter's place in the alphabet, from 0.
    pub typed: String,
    /// The host's clipboard, on the frame in which the player pastes it.
    pub pasted: Option<String>,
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

    /// Drops what lasts for one frame only.
    pub fn keep_only_held(&mut self) {
        self.typed.clear();
        (self.mouse.wheel, self.pasted, self.clock) = (0, None, None);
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

/// Turns held buttons into the presses that work a menu.
#[derive(Clone, Copy, Debug, Default)]
pub struct MenuPresses {
    held: Buttons,
    held_for: u32,
}

impl MenuPresses {
    /// The buttons that choose an entry. They never repeat.
    pub const CONFIRM: u8 = Button::O.bit() | Button::X.bit() | Button::Pause.bit();
    /// In frames, as `btnp` has them at 60 fps.
    const DELAY: u32 = 2 * DEFAULT_REPEAT.0 as u32;
    const INTERVAL: u32 = 2 * DEFAULT_REPEAT.1 as u32;

    /// Takes a frame's buttons. Gives those newly pressed, or directions that have been held long enough to repeat.
    pub fn step(&mut self, down: Buttons) -> Buttons {
        let before = std::mem::replace(&mut self.held, down);
        self.held_for = if down == before { self.held_for.saturating_add(1) } else { 0 };
        let repeats = self.held_for.checked_sub(Self::DELAY).is_some_and(|since| since.is_multiple_of(Self::INTERVAL));
        Buttons(down.0 & if repeats { !Self::CONFIRM } else { !before.0 })
    }

    /// Whatever is down in the next frame does not count as newly pressed.
    pub fn ignore_held(&mut self) {
        self.held = Buttons(u8::MAX);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_menu_directions_repeat_as_btnp_does_and_confirming_does_not() {
        let mut presses = MenuPresses::default();
        let frames = (0..50).map(|frame| (frame, presses.step(Buttons::from_iter([Button::Down, Button::X])).0));
        let pressed: Vec<_> = frames.filter(|&(_, bits)| bits != 0).collect();
        assert_eq!(pressed, [(0, 8 | 32), (30, 8), (38, 8), (46, 8)]);
    }
}
