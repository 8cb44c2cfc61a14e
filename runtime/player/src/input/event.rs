//! What the player does with the keyboard and the pointer.

use std::collections::BTreeSet;

use super::key::{Key, Layout};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputEvent {
    KeyDown(KeyPress),
    KeyUp(Key),
    /// Never a control character: platforms differ on those, so they are taken from the keys.
    Character(char),
    /// In pixels of the canvas, and possibly outside it.
    PointerMoved(Point),
    PointerDown(MouseButton),
    PointerUp(MouseButton),
    /// One notch: 1 is away from the player, and -1 towards.
    Wheel(i8),
    /// The text of the host's clipboard, with `\n` between its lines.
    Paste(String),
    /// Every key and button counts as released.
    FocusLost,
}

impl InputEvent {
    /// Whether every layer must see it, so that none is left believing that something is held.
    pub fn is_release(&self) -> bool {
        matches!(self, Self::KeyUp(_) | Self::PointerUp(_) | Self::FocusLost)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// By its symbol, which is what a shortcut's letter means. [`InputEvent::KeyUp`] names it so too.
    pub key: Key,
    /// What a US keyboard has in its place, which is what matters to a hand that plays.
    pub place: Key,
    pub modifiers: Modifiers,
    /// Whether the key was down already, and is repeating.
    pub is_repeat: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// On macOS, Command counts too.
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}

impl MouseButton {
    pub const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];

    /// In `stat(34)`.
    pub fn bit(self) -> u8 {
        1 << self as u8
    }

    /// In input files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Middle => "middle",
        }
    }
}

/// The keys that are down, from which a host's bare keystrokes gain their modifiers.
#[derive(Default)]
pub struct KeyState {
    places: BTreeSet<Key>,
    pub layout: Layout,
}

impl KeyState {
    pub fn press(&mut self, place: Key) -> InputEvent {
        let is_repeat = !self.places.insert(place);
        InputEvent::KeyDown(KeyPress {
            key: self.layout.symbol_at(place),
            place,
            modifiers: self.modifiers(),
            is_repeat,
        })
    }

    pub fn release(&mut self, place: Key) -> InputEvent {
        self.places.remove(&place);
        InputEvent::KeyUp(self.layout.symbol_at(place))
    }

    /// A window that loses the focus never hears of the keys' release.
    pub fn release_all(&mut self) -> InputEvent {
        self.places.clear();
        InputEvent::FocusLost
    }

    pub fn type_character(&self, character: char) -> Option<InputEvent> {
        let is_text = !character.is_control() && !self.modifiers().ctrl;
        is_text.then_some(InputEvent::Character(character))
    }

    pub fn is_down(&self, place: Key) -> bool {
        self.places.contains(&place)
    }

    pub fn modifiers(&self) -> Modifiers {
        let either = |left, right| self.is_down(left) || self.is_down(right);
        let command = cfg!(target_os = "macos") && either(Key::LeftSuper, Key::RightSuper);
        // Windows reports AltGr, which types characters, as Ctrl with the right Alt, and lets Ctrl-Alt stand for it.
        let alt_gr = self.is_down(Key::RightAlt) || cfg!(windows) && self.is_down(Key::LeftAlt);
        let ctrl = either(Key::LeftCtrl, Key::RightCtrl) && !alt_gr;
        Modifiers {
            ctrl: ctrl || command,
            alt: either(Key::LeftAlt, Key::RightAlt),
            shift: either(Key::LeftShift, Key::RightShift),
        }
    }
}
