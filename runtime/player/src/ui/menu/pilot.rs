//! Working the console's own menu for the player, with presses that an input file can repeat.

use std::collections::VecDeque;

use kart8_console::{Button, MenuEntry, PauseMenu};

#[derive(Default)]
pub struct Pilot {
    /// The entries to choose, each with the button for it.
    errands: VecDeque<(usize, Button)>,
    /// The frame that was last steered, which may not have run, and what was pressed for it.
    last: Option<(u64, Option<Button>)>,
    /// Whether the console has seen a frame with nothing down, so that a press will count.
    is_rested: bool,
}

impl Pilot {
    pub fn choose(&mut self, entry: usize, button: Button) {
        self.errands.push_back((entry, button));
    }

    /// The button to hold in `frame`. With no errand it moves to the `selected` entry, so that the next is quick.
    pub fn steer(&mut self, menu: &PauseMenu, selected: Option<usize>, frame: u64) -> Option<Button> {
        if let Some((steered, pressed)) = self.last
            && steered != frame
        {
            self.is_rested = steered < frame && pressed.is_none();
            if pressed.is_some_and(|button| !matches!(button, Button::Up | Button::Down)) {
                self.errands.pop_front();
            }
        }
        let rows = menu.entries.len();
        // An input file may have ended in the console's options.
        if menu.entries[rows - 1].0 == MenuEntry::Back {
            self.errands = [(rows - 1, Button::X)].into();
        }
        // A callback may have taken entries away.
        self.errands.retain(|&(entry, _)| entry < rows);

        let errand = self.errands.front().copied();
        let target = errand.map(|(entry, _)| entry).or(selected).unwrap_or(menu.selected);
        let button = match (target + rows - menu.selected) % rows {
            _ if !self.is_rested => None,
            0 => errand.map(|(_, button)| button),
            below if 2 * below <= rows => Some(Button::Down),
            _ => Some(Button::Up),
        };
        self.last = Some((frame, button));
        button
    }
}
