//! The bottom layer: whatever no other takes becomes the cart's buttons, typing and mouse.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use kart8_console::cart::p8scii;
use kart8_console::{Button, Input, Mouse};

use super::hotkeys::Action;
use super::layer::{Context, Handled, Layer, Tick};
use crate::input::{InputEvent, Key, KeyBindings, KeyPress};
use crate::text::SIDE;

/// More presses of one key than this, made during a stall, would only play out as a surprise.
const MAX_WAITING_PRESSES: u8 = 4;

#[derive(Default)]
pub struct Controls {
    /// The symbol of each key that is down. Here a key is known by its place.
    held: BTreeMap<Key, Key>,
    /// The presses that no frame has shown yet, counted by key.
    presses: BTreeMap<Key, u8>,
    /// The keys that the last frame showed.
    shown: BTreeSet<Key>,
    /// The keys whose last press was a hotkey that the cart sees too. They press no button.
    shared: BTreeSet<Key>,
    typed: String,
    pasted: Option<String>,
    mouse: Mouse,
    /// The mouse buttons pressed since the last frame, so that a click shorter than one still counts.
    clicked: u8,
}

impl Layer for Controls {
    fn handle(&mut self, event: &mut InputEvent, _: &mut Context) -> Handled {
        match event {
            InputEvent::KeyDown(press) => self.press(press),
            InputEvent::KeyUp(key) => self.held.retain(|_, symbol| symbol != key),
            InputEvent::Character(character) => self.typed.push(*character),
            InputEvent::PointerMoved(point) => {
                self.mouse.x = point.x.clamp(0, SIDE - 1) as i16;
                self.mouse.y = point.y.clamp(0, SIDE - 1) as i16;
            }
            InputEvent::PointerDown(button) => {
                self.mouse.buttons |= button.bit();
                self.clicked |= button.bit();
            }
            InputEvent::PointerUp(button) => self.mouse.buttons &= !button.bit(),
            InputEvent::Wheel(turn) => self.mouse.wheel = self.mouse.wheel.saturating_add(*turn),
            InputEvent::Paste(text) => self.pasted = Some(take(text)),
            InputEvent::FocusLost => {
                self.held.clear();
                self.mouse.buttons = 0;
            }
        }
        Handled::Yes
    }

    fn before_tick(&mut self, tick: &mut Tick, context: &mut Context) {
        self.show_next_presses();
        self.add_keys(&mut tick.input, &context.preferences.keys, context.session.wants_keyboard());
        for (buttons, &held) in tick.input.buttons.iter_mut().zip(&context.devices.pads) {
            buttons.0 |= context.preferences.pad.buttons(held).0;
        }
        tick.input.typed = take(&mut self.typed);
        tick.input.pasted = self.pasted.take();
        let buttons = self.mouse.buttons | take(&mut self.clicked);
        tick.input.mouse = Mouse { buttons, wheel: take(&mut self.mouse.wheel).signum(), ..self.mouse };
        // As a change of position, the motion is recorded and rewound like any other input.
        if let Some((right, down)) = context.devices.locked_motion.as_mut().map(take)
            && let Some(machine) = context.session.machine().filter(|machine| machine.wants_pointer_lock())
        {
            let (x, y) = machine.mouse_position();
            tick.input.mouse.x = x.wrapping_add(right);
            tick.input.mouse.y = y.wrapping_add(down);
        }
    }
}

impl Controls {
    /// While a cart takes typing, a key that types a character does not pause it.
    fn add_keys(&self, input: &mut Input, bindings: &KeyBindings, cart_takes_typing: bool) {
        for &key in &self.shown {
            input.keys.push(key.scancode());
            let types = cart_takes_typing && (key.prints() || key == Key::Space);
            for (player, button) in bindings.meanings(key) {
                if !(types && button == Button::Pause || self.shared.contains(&key)) {
                    input.buttons[player].insert(button);
                }
            }
        }
    }

    /// Each press gets a frame of its own, after one with the key up.
    fn show_next_presses(&mut self) {
        let before = std::mem::replace(&mut self.shown, self.held.keys().copied().collect());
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

    fn press(&mut self, press: &KeyPress) {
        let key = press.place;
        if !press.is_repeat {
            self.held.insert(key, press.key);
            if Action::of(press).is_some() {
                self.shared.insert(key);
            } else {
                self.shared.remove(&key);
            }
            let waiting = self.presses.entry(key).or_default();
            *waiting = MAX_WAITING_PRESSES.min(*waiting + 1);
        }
        // A hotkey that is held down repeats too, and is not the cart's.
        if self.held.contains_key(&key) {
            self.typed.extend(match key {
                Key::Enter | Key::KeypadEnter => Some('\r'),
                Key::Backspace => Some('\x08'),
                Key::Tab => Some('\t'),
                _ if press.modifiers.ctrl => typed_with_ctrl(press.key),
                _ => None,
            });
        }
    }
}

/// Carts test `stat(31)` for these kana to find their shortcuts, as for Ctrl-V with `コ`. Known from published carts.
fn typed_with_ctrl(key: Key) -> Option<char> {
    const CTRL_A: u8 = 192;
    match *key.name().as_bytes() {
        [letter @ b'a'..=b'z'] => p8scii::encode(&[CTRL_A + (letter - b'a')]).chars().next(),
        _ => None,
    }
}
