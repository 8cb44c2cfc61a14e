//! The keys of a keyboard, with their names in input and settings files.

use std::collections::BTreeMap;

macro_rules! keys {
    ($($key:ident = $scancode:literal $name:literal,)*) => {
        /// Its number is its USB usage, which SDL and so `stat(28)` call a scancode.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Key {
            $($key = $scancode,)*
        }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$key => $name,)*
                }
            }
        }
    };
}

keys! {
    A = 4 "a", B = 5 "b", C = 6 "c", D = 7 "d", E = 8 "e", F = 9 "f", G = 10 "g", H = 11 "h", I = 12 "i",
    J = 13 "j", K = 14 "k", L = 15 "l", M = 16 "m", N = 17 "n", O = 18 "o", P = 19 "p", Q = 20 "q", R = 21 "r",
    S = 22 "s", T = 23 "t", U = 24 "u", V = 25 "v", W = 26 "w", X = 27 "x", Y = 28 "y", Z = 29 "z", Digit1 = 30 "1",
    Digit2 = 31 "2", Digit3 = 32 "3", Digit4 = 33 "4", Digit5 = 34 "5", Digit6 = 35 "6", Digit7 = 36 "7",
    Digit8 = 37 "8", Digit9 = 38 "9", Digit0 = 39 "0", Enter = 40 "enter", Escape = 41 "escape",
    Backspace = 42 "backspace", Tab = 43 "tab", Space = 44 "space", Minus = 45 "minus", Equal = 46 "equals",
    LeftBracket = 47 "left-bracket", RightBracket = 48 "right-bracket", Backslash = 49 "backslash",
    Semicolon = 51 "semicolon", Apostrophe = 52 "apostrophe", Backquote = 53 "backquote", Comma = 54 "comma",
    Period = 55 "period", Slash = 56 "slash", CapsLock = 57 "caps-lock", F1 = 58 "f1", F2 = 59 "f2", F3 = 60 "f3",
    F4 = 61 "f4", F5 = 62 "f5", F6 = 63 "f6", F7 = 64 "f7", F8 = 65 "f8", F9 = 66 "f9", F10 = 67 "f10",
    F11 = 68 "f11", F12 = 69 "f12", ScrollLock = 71 "scroll-lock", Pause = 72 "pause", Insert = 73 "insert",
    Home = 74 "home", PageUp = 75 "page-up", Delete = 76 "delete", End = 77 "end", PageDown = 78 "page-down",
    Right = 79 "right", Left = 80 "left", Down = 81 "down", Up = 82 "up", NumLock = 83 "num-lock",
    KeypadSlash = 84 "keypad-slash", KeypadAsterisk = 85 "keypad-asterisk", KeypadMinus = 86 "keypad-minus",
    KeypadPlus = 87 "keypad-plus", KeypadEnter = 88 "keypad-enter", Keypad1 = 89 "keypad-1",
    Keypad2 = 90 "keypad-2", Keypad3 = 91 "keypad-3", Keypad4 = 92 "keypad-4", Keypad5 = 93 "keypad-5",
    Keypad6 = 94 "keypad-6", Keypad7 = 95 "keypad-7", Keypad8 = 96 "keypad-8", Keypad9 = 97 "keypad-9",
    Keypad0 = 98 "keypad-0", KeypadPeriod = 99 "keypad-period", Menu = 101 "menu", LeftCtrl = 224 "left-ctrl",
    LeftShift = 225 "left-shift", LeftAlt = 226 "left-alt", LeftSuper = 227 "left-super",
    RightCtrl = 228 "right-ctrl", RightShift = 229 "right-shift", RightAlt = 230 "right-alt",
    RightSuper = 231 "right-super",
}

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.name().eq_ignore_ascii_case(name))
    }

    pub fn scancode(self) -> u8 {
        self as u8
    }

    pub fn with_scancode(scancode: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.scancode() == scancode)
    }

    /// Whether it is a letter, a digit or a sign, and so lies elsewhere on some keyboards.
    pub fn prints(self) -> bool {
        (Self::A..=Self::Digit0).contains(&self) || (Self::Minus..=Self::Slash).contains(&self)
    }

    /// Every name, for a message.
    pub(crate) fn list() -> String {
        let names = Self::ALL.iter().map(|key| key.name());
        let words: Vec<_> = names.filter(|name| !name.ends_with(char::is_numeric) && name.len() > 1).collect();
        format!("a to z, 0 to 9, f1 to f12, keypad-0 to keypad-9, {}", words.join(", "))
    }
}

/// The symbols of a keyboard, by their places. A place is named after what a US keyboard has there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout(BTreeMap<Key, Key>);

impl Layout {
    /// A key whose symbol is none of ours, such as a Cyrillic letter, goes by its place.
    pub fn symbol_at(&self, place: Key) -> Key {
        self.0.get(&place).copied().unwrap_or(place)
    }

    pub fn insert(&mut self, place: Key, symbol: Key) {
        self.0.insert(place, symbol);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_their_numbers_in_the_usb_usage_tables() {
        for (name, scancode) in
            [("backslash", 49), ("f12", 69), ("up", 82), ("keypad-period", 99), ("right-super", 231)]
        {
            assert_eq!(Key::named(name).unwrap().scancode(), scancode, "{name}");
        }
    }
}
