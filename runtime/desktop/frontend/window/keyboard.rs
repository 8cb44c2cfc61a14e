//! Key events, turned into buttons, typing and hotkeys. Polling would lose a tap shorter than a frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc::{self, Receiver, Sender};

use kart8_console::cart::p8scii;
use kart8_console::{Button, Input};
use minifb::{InputCallback, Key};

use super::hotkeys::{Action, Chord};
use crate::frontend::controls::NamedKey;
use crate::frontend::settings::KeyBindings;

/// More presses of one key than this, made during a stall, would only play out as a surprise.
const MAX_WAITING_PRESSES: u8 = 4;

pub struct Keyboard {
    events: Receiver<Event>,
    listener: Listener,
    /// Every key that is down, hotkeys included.
    down: BTreeSet<Key>,
    /// The keys that are down and meant for the cart.
    held: BTreeSet<Key>,
    /// The presses that no frame has shown yet, counted by key.
    presses: BTreeMap<Key, u8>,
    /// The keys that the last frame showed.
    shown: BTreeSet<Key>,
    /// The keys whose last press was a hotkey that the cart sees too. They press no button.
    shared: BTreeSet<Key>,
    typed: String,
    actions: Vec<Action>,
    /// The hotkeys that are still down.
    held_actions: BTreeMap<Key, Action>,
}

/// The keyboard's end in a window.
#[derive(Clone)]
pub struct Listener(Sender<Event>);

enum Event {
    Key(Key, bool),
    Character(char),
}

// Sending fails only when the keyboard is gone, and with it all interest in keys.
impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        let _ = char::from_u32(code).map(|character| self.0.send(Event::Character(character)));
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let _ = self.0.send(Event::Key(key, down));
    }
}

impl Default for Keyboard {
    fn default() -> Self {
        let (sender, events) = mpsc::channel();
        let (down, held, presses, shown, shared, typed, actions, held_actions) = Default::default();
        Self { events, listener: Listener(sender), down, held, presses, shown, shared, typed, actions, held_actions }
    }
}

impl Keyboard {
    pub fn listener(&self) -> Listener {
        self.listener.clone()
    }

    /// Takes in the events that the window has delivered.
    pub fn digest(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            match event {
                Event::Key(key, true) => self.press(key),
                Event::Key(key, false) => {
                    self.down.remove(&key);
                    self.held.remove(&key);
                    self.held_actions.remove(&key);
                }
                // Platforms differ on which control characters they send, so those come from the keys.
                Event::Character(character) if character.is_control() || self.ctrl_is_down() => {}
                Event::Character(character) => self.typed.push(character),
            }
        }
    }

    /// A window that loses the focus never hears of the keys' release.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.held.clear();
        self.held_actions.clear();
    }

    pub fn take_actions(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.actions)
    }

    pub fn holds(&self, action: Action) -> bool {
        self.held_actions.values().any(|&held| held == action)
    }

    /// One frame's keys. While a cart takes `typing`, a key that types a character does not pause it.
    pub fn take_input(&mut self, bindings: &KeyBindings, typing: bool) -> Input {
        let mut input = Input::default();
        self.show_next_presses();
        for named in self.shown.iter().filter_map(|&key| NamedKey::of(key)) {
            input.keys.push(named.scancode);
            let types = typing && (named.name.len() == 1 || named.key == Key::Space);
            for (player, button) in bindings.meanings(named.key) {
                if !(types && button == Button::Pause || self.shared.contains(&named.key)) {
                    input.buttons[player].insert(button);
                }
            }
        }
        input.typed = std::mem::take(&mut self.typed);
        input
    }

    /// Each press gets a frame of its own, after one with the key up.
    fn show_next_presses(&mut self) {
        let before = std::mem::replace(&mut self.shown, self.held.clone());
        self.presses.retain(|&key, waiting| {
            if before.contains(&key) {
                self.shown.remove(&key);
            } else {
                self.shown.insert(key);
                *waiting -= 1;
            }
            *waiting > 0
        });
    }

    /// Called again and again while a key repeats.
    fn press(&mut self, key: Key) {
        if self.down.insert(key) {
            let action = self.chord(key).action();
            self.actions.extend(action);
            self.held_actions.extend(action.map(|action| (key, action)));
            if action.is_none_or(Action::is_shared_with_cart) {
                self.held.insert(key);
                self.shared.remove(&key);
                self.shared.extend(action.and(Some(key)));
                let waiting = self.presses.entry(key).or_default();
                *waiting = MAX_WAITING_PRESSES.min(*waiting + 1);
            }
        } else if self.held_actions.get(&key) == Some(&Action::Step) {
            self.actions.push(Action::Step);
        }
        if self.held.contains(&key) {
            self.typed.extend(match key {
                Key::Enter | Key::NumPadEnter => Some('\r'),
                Key::Backspace => Some('\x08'),
                Key::Tab => Some('\t'),
                _ if self.ctrl_is_down() => typed_with_ctrl(key),
                _ => None,
            });
        }
    }

    fn chord(&self, key: Key) -> Chord {
        if self.ctrl_is_down() {
            Chord::Ctrl(key)
        } else if self.any_is_down([Key::LeftAlt, Key::RightAlt]) {
            Chord::Alt(key)
        } else {
            Chord::Plain(key)
        }
    }

    /// Windows reports AltGr, which types characters, as Ctrl with the right Alt.
    fn ctrl_is_down(&self) -> bool {
        let command = cfg!(target_os = "macos") && self.any_is_down([Key::LeftSuper, Key::RightSuper]);
        command || self.any_is_down([Key::LeftCtrl, Key::RightCtrl]) && !self.down.contains(&Key::RightAlt)
    }

    fn any_is_down(&self, keys: [Key; 2]) -> bool {
        keys.iter().any(|key| self.down.contains(key))
    }
}

/// Carts test `stat(31)` for these kana to find their shortcuts, as for Ctrl-V with `コ`. Known from published carts.
fn typed_with_ctrl(key: Key) -> Option<char> {
    const CTRL_A: u8 = 192;
    match *NamedKey::of(key)?.name.as_bytes() {
        [letter @ b'a'..=b'z'] => p8scii::encode(&[CTRL_A + (letter - b'a')]).chars().next(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(keyboard: &mut Keyboard, events: &[(Key, bool)], typing: bool) -> Input {
        events.iter().for_each(|&(key, down)| keyboard.listener().set_key_state(key, down));
        keyboard.digest();
        keyboard.take_input(&KeyBindings::default(), typing)
    }

    #[test]
    fn a_tap_within_a_frame_lasts_one_frame() {
        let mut keyboard = Keyboard::default();
        let input = frame(&mut keyboard, &[(Key::Z, true), (Key::Z, false), (Key::E, true)], false);
        assert!(input.buttons[0].contains(Button::O) && input.buttons[1].contains(Button::Up));
        assert_eq!(frame(&mut keyboard, &[], false).buttons.map(|held| held.0)[..2], [0, Button::Up.bit()]);
        keyboard.release_all();
        assert_eq!(frame(&mut keyboard, &[], false), Input::default());
    }

    #[test]
    fn two_taps_within_a_frame_stay_two() {
        let mut keyboard = Keyboard::default();
        let taps = [(Key::X, true), (Key::X, false)].repeat(2);
        let frames = [&*taps, &[], &[], &[]].map(|events| frame(&mut keyboard, events, false).buttons[0]);
        assert_eq!(frames.map(|held| held.contains(Button::X)), [true, false, true, false]);
    }

    #[test]
    fn a_hotkey_acts_once_and_is_hidden_from_the_cart() {
        let mut keyboard = Keyboard::default();
        let events = [(Key::LeftCtrl, true), (Key::M, true), (Key::M, true), (Key::LeftCtrl, false), (Key::M, true)];
        assert!(!frame(&mut keyboard, &events, false).buttons[0].contains(Button::X));
        assert_eq!(keyboard.take_actions(), [Action::Mute]);
    }

    #[test]
    fn ctrl_with_a_letter_types_a_kana_and_pasting_presses_no_button() {
        let mut keyboard = Keyboard::default();
        let events = [(Key::LeftCtrl, true), (Key::V, true), (Key::A, true), (Key::R, true), (Key::Key1, true)];
        let input = frame(&mut keyboard, &events, true);
        assert_eq!(p8scii::decode(input.typed.as_bytes()), [213, 192]);
        assert!(input.keys.contains(&25) && !input.buttons[0].contains(Button::X));
        assert_eq!(keyboard.take_actions(), [Action::Paste, Action::Restart]);

        frame(&mut keyboard, &[(Key::V, false), (Key::LeftCtrl, false)], true);
        assert!(frame(&mut keyboard, &[(Key::V, true)], true).buttons[0].contains(Button::X));
    }

    #[test]
    fn while_typing_enter_pauses_but_p_does_not() {
        let mut keyboard = Keyboard::default();
        assert!(!frame(&mut keyboard, &[(Key::P, true)], true).buttons[0].contains(Button::Pause));
        assert!(frame(&mut keyboard, &[], false).buttons[0].contains(Button::Pause));
        let input = frame(&mut keyboard, &[(Key::P, false), (Key::Enter, true)], true);
        assert!(input.buttons[0].contains(Button::Pause));
        assert_eq!((input.keys, &*input.typed), (vec![40], "\r"));
    }
}
