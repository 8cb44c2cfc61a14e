//! minifb's keys as ours. They come through a callback, because polling would lose a tap shorter than a frame.

use std::sync::mpsc::Sender;

use kart8_player::input::{Key, Layout};
use minifb::InputCallback;

/// A key is known by its place, where the platform tells that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Keystroke {
    Down(Key),
    Up(Key),
    Character(char),
    #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "elsewhere minifb tells only the places"))]
    Layout(Layout),
}

/// The keyboard's end in a window.
#[derive(Clone)]
pub struct Listener(pub Sender<Keystroke>);

// Sending fails only when the run is over, and with it all interest in keys.
impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            let _ = self.0.send(Keystroke::Character(character));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        if let Some(key) = translate(key) {
            let _ = self.0.send(if is_down { Keystroke::Down(key) } else { Keystroke::Up(key) });
        }
    }
}

fn translate(key: minifb::Key) -> Option<Key> {
    macro_rules! translate {
        (alike { $($same:ident,)* } renamed { $($theirs:ident => $ours:ident,)* }) => {
            match key {
                $(minifb::Key::$same => Some(Key::$same),)*
                $(minifb::Key::$theirs => Some(Key::$ours),)*
                _ => None,
            }
        };
    }
    translate! {
        alike {
            A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Enter, Escape, Backspace,
            Tab, Space, Minus, Equal, LeftBracket, RightBracket, Backslash, Semicolon, Apostrophe, Backquote, Comma,
            Period, Slash, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, ScrollLock, Pause, Insert,
            Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up, NumLock, Menu, LeftCtrl, LeftShift, LeftAlt,
            LeftSuper, RightCtrl, RightShift, RightAlt, RightSuper,
        }
        renamed {
            Key1 => Digit1, Key2 => Digit2, Key3 => Digit3, Key4 => Digit4, Key5 => Digit5, Key6 => Digit6,
            Key7 => Digit7, Key8 => Digit8, Key9 => Digit9, Key0 => Digit0, NumPadSlash => KeypadSlash,
            NumPadAsterisk => KeypadAsterisk, NumPadMinus => KeypadMinus, NumPadPlus => KeypadPlus,
            NumPadEnter => KeypadEnter, NumPad1 => Keypad1, NumPad2 => Keypad2, NumPad3 => Keypad3,
            NumPad4 => Keypad4, NumPad5 => Keypad5, NumPad6 => Keypad6, NumPad7 => Keypad7, NumPad8 => Keypad8,
            NumPad9 => Keypad9, NumPad0 => Keypad0, NumPadDot => KeypadPeriod,
        }
    }
}
