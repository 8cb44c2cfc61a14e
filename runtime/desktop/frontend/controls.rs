//! The names of buttons and keys in input and settings files.

use kart8_console::{Button, Buttons, Input};
use minifb::Key;

pub const PLAYERS: usize = 8;

/// In the order of [`Button::ALL`].
pub const BUTTON_NAMES: [&str; 7] = ["left", "right", "up", "down", "o", "x", "pause"];

pub fn button_named(name: &str) -> Option<Button> {
    BUTTON_NAMES.iter().position(|known| *known == name).map(|index| Button::ALL[index])
}

/// The buttons that any player holds.
pub fn anyones(input: &Input) -> Buttons {
    Buttons(input.buttons.iter().fold(0, |all, player| all | player.0))
}

/// A key of the keyboard, as the window, the user and the cart each know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedKey {
    pub key: Key,
    pub name: &'static str,
    /// The USB usage number, which SDL and so `stat(28)` use.
    pub scancode: u8,
}

impl NamedKey {
    pub fn all() -> impl Iterator<Item = Self> {
        let run = |&(first, keys): &(u8, &'static [(Key, &'static str)])| {
            keys.iter().zip(first..).map(|(&(key, name), scancode)| Self { key, name, scancode })
        };
        KEY_RUNS.iter().flat_map(run)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|key| key.name.eq_ignore_ascii_case(name))
    }

    pub fn of(key: Key) -> Option<Self> {
        Self::all().find(|named| named.key == key)
    }

    pub fn with_scancode(scancode: u8) -> Option<Self> {
        Self::all().find(|key| key.scancode == scancode)
    }

    /// Every name, for a message.
    pub fn list() -> String {
        let words = Self::all().map(|key| key.name).filter(|name| !name.ends_with(char::is_numeric) && name.len() > 1);
        format!("a to z, 0 to 9, f1 to f12, keypad-0 to keypad-9, {}", words.collect::<Vec<_>>().join(", "))
    }
}

/// Keys with consecutive scancodes, after the first one's.
#[rustfmt::skip]
const KEY_RUNS: [(u8, &[(Key, &str)]); 5] = {
    use Key::*;
    [
        (4, &[
            (A, "a"), (B, "b"), (C, "c"), (D, "d"), (E, "e"), (F, "f"), (G, "g"), (H, "h"), (I, "i"), (J, "j"),
            (K, "k"), (L, "l"), (M, "m"), (N, "n"), (O, "o"), (P, "p"), (Q, "q"), (R, "r"), (S, "s"), (T, "t"),
            (U, "u"), (V, "v"), (W, "w"), (X, "x"), (Y, "y"), (Z, "z"),
            (Key1, "1"), (Key2, "2"), (Key3, "3"), (Key4, "4"), (Key5, "5"),
            (Key6, "6"), (Key7, "7"), (Key8, "8"), (Key9, "9"), (Key0, "0"),
            (Enter, "enter"), (Escape, "escape"), (Backspace, "backspace"), (Tab, "tab"), (Space, "space"),
            (Minus, "minus"), (Equal, "equals"), (LeftBracket, "left-bracket"), (RightBracket, "right-bracket"),
            (Backslash, "backslash"),
        ]),
        (51, &[
            (Semicolon, "semicolon"), (Apostrophe, "apostrophe"), (Backquote, "backquote"), (Comma, "comma"),
            (Period, "period"), (Slash, "slash"), (CapsLock, "caps-lock"),
            (F1, "f1"), (F2, "f2"), (F3, "f3"), (F4, "f4"), (F5, "f5"), (F6, "f6"),
            (F7, "f7"), (F8, "f8"), (F9, "f9"), (F10, "f10"), (F11, "f11"), (F12, "f12"),
        ]),
        (71, &[
            (ScrollLock, "scroll-lock"), (Pause, "pause"), (Insert, "insert"), (Home, "home"), (PageUp, "page-up"),
            (Delete, "delete"), (End, "end"), (PageDown, "page-down"),
            (Right, "right"), (Left, "left"), (Down, "down"), (Up, "up"), (NumLock, "num-lock"),
            (NumPadSlash, "keypad-slash"), (NumPadAsterisk, "keypad-asterisk"), (NumPadMinus, "keypad-minus"),
            (NumPadPlus, "keypad-plus"), (NumPadEnter, "keypad-enter"),
            (NumPad1, "keypad-1"), (NumPad2, "keypad-2"), (NumPad3, "keypad-3"), (NumPad4, "keypad-4"),
            (NumPad5, "keypad-5"), (NumPad6, "keypad-6"), (NumPad7, "keypad-7"), (NumPad8, "keypad-8"),
            (NumPad9, "keypad-9"), (NumPad0, "keypad-0"), (NumPadDot, "keypad-period"),
        ]),
        (101, &[(Menu, "menu")]),
        (224, &[
            (LeftCtrl, "left-ctrl"), (LeftShift, "left-shift"), (LeftAlt, "left-alt"), (LeftSuper, "left-super"),
            (RightCtrl, "right-ctrl"), (RightShift, "right-shift"), (RightAlt, "right-alt"),
            (RightSuper, "right-super"),
        ]),
    ]
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_run_ends_on_its_number_in_the_usb_usage_tables() {
        for (name, scancode) in
            [("backslash", 49), ("f12", 69), ("up", 82), ("keypad-period", 99), ("right-super", 231)]
        {
            assert_eq!(NamedKey::named(name).unwrap().scancode, scancode, "{name}");
        }
    }
}
