//! Key repeat for menus, the console's and a host's.

use super::{Button, Buttons};
use crate::archive::{Archive, Stored};
use crate::hardware::controls::DEFAULT_REPEAT;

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
        let ignored = if repeats { Self::CONFIRM } else { before.0 };
        Buttons(down.0 & !ignored)
    }

    /// Whatever is down in the next frame does not count as newly pressed.
    pub fn ignore_held(&mut self) {
        self.held = Buttons(u8::MAX);
    }
}

impl Stored for MenuPresses {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { held, held_for } = self;
        archive.each(&mut [&mut held.0, held_for]);
    }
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
