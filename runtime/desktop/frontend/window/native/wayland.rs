//! Wayland without Xwayland. minifb lends only the surface, so no more than its keys and wheel can be put right.

use std::time::{Duration, Instant};

use kart8_player::input::Key;
use minifb::Window;

use super::contract::Native;
use crate::frontend::window::keys::Keystroke;

/// minifb does not pass on the compositor's own.
const REPEAT_DELAY: Duration = Duration::from_millis(500);
const REPEAT_INTERVAL: Duration = Duration::from_millis(33);

#[derive(Default)]
pub struct Wayland {
    /// The last key to go down while it stays so, what it typed, and when it is next due.
    repeating: Option<(Key, Option<char>, Instant)>,
}

impl Native for Wayland {
    /// A window without it never hears of a key's release.
    fn has_focus(&mut self, window: &mut Window) -> bool {
        let has_focus = window.is_active();
        if !has_focus {
            self.repeating = None;
        }
        has_focus
    }

    fn keystrokes(&mut self, heard: Vec<Keystroke>) -> Vec<Keystroke> {
        self.with_repeats(heard, Instant::now())
    }

    fn wheel(&self, window: &Window) -> f32 {
        window.get_scroll_wheel().map_or(0.0, |(_, turn)| -turn)
    }
}

impl Wayland {
    fn with_repeats(&mut self, mut keystrokes: Vec<Keystroke>, now: Instant) -> Vec<Keystroke> {
        // A character comes just before its key.
        let mut typed = None;
        for keystroke in &keystrokes {
            match *keystroke {
                Keystroke::Character(character) => typed = Some(character),
                Keystroke::Down(key) => self.repeating = Some((key, typed.take(), now + REPEAT_DELAY)),
                Keystroke::Up(key) => _ = self.repeating.take_if(|(repeating, ..)| *repeating == key),
                _ => {}
            }
        }
        if let Some((key, typed, due)) = &mut self.repeating
            && *due <= now
        {
            *due = now + REPEAT_INTERVAL;
            keystrokes.extend(typed.map(Keystroke::Character));
            keystrokes.push(Keystroke::Down(*key));
        }
        keystrokes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_held_key_repeats_with_its_character_until_it_is_released() {
        let (mut wayland, start) = (Wayland::default(), Instant::now());
        let press = vec![Keystroke::Character('a'), Keystroke::Down(Key::A)];
        let mut at = |milliseconds, heard| wayland.with_repeats(heard, start + Duration::from_millis(milliseconds));
        assert_eq!(at(0, press.clone()), press);
        assert_eq!(at(499, vec![]), []);
        assert_eq!(at(500, vec![]), press);
        assert_eq!(at(600, vec![Keystroke::Up(Key::A)]), [Keystroke::Up(Key::A)]);
        assert_eq!(at(2000, vec![]), []);
    }
}
