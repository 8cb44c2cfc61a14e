//! Keys by position on X11. minifb knows them only by their symbols, and so not at all on a Cyrillic layout.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use anyhow::{Result, ensure};
use kart8_player::input::{Key, Layout};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, Keycode, Keysym};
use x11rb::rust_connection::RustConnection;

use crate::frontend::window::keys::Keystroke;

/// XKB names a key after its row and column, as in `AD01`. These are the symbols of a US keyboard there.
const ROWS: [(&str, &str); 4] =
    [("AE", "1234567890-="), ("AD", "qwertyuiop[]"), ("AC", "asdfghjkl;'\\"), ("AB", "zxcvbnm,./")];

#[derive(Default)]
pub struct Keyboard {
    places: BTreeMap<Keycode, Key>,
    layout: Layout,
    held: BTreeMap<Keycode, Key>,
    /// Down since before the window had the focus, as F11 may be.
    stale: BTreeSet<Keycode>,
    waiting: VecDeque<Keystroke>,
}

impl Keyboard {
    pub fn new(connection: &RustConnection) -> Result<Self> {
        let device = xkb::ID::USE_CORE_KBD.into();
        ensure!(connection.xkb_use_extension(1, 0)?.reply()?.supported, "the server lacks XKB");
        // Otherwise each repeat comes with a release.
        let (repeat, none) = (xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT, xkb::BoolCtrl::default());
        connection.xkb_per_client_flags(device, repeat, repeat, none, none, none)?.reply()?;
        let changes = xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY;
        let (parts, details) = (xkb::MapPart::KEY_SYMS, xkb::SelectEventsAux::new());
        connection.xkb_select_events(device, xkb::EventType::default(), changes, parts, parts, &details)?;

        let mut keyboard = Self::default();
        keyboard.read_layout(connection)?;
        keyboard.note_keys_down(&connection.query_keymap()?.reply()?.keys[1..]);
        Ok(keyboard)
    }

    pub fn note(&mut self, event: &Event, connection: &RustConnection) {
        match event {
            Event::KeyPress(press) if !self.stale.contains(&press.detail) => {
                if let Some(&place) = self.places.get(&press.detail) {
                    self.waiting.push_back(Keystroke::Down(*self.held.entry(press.detail).or_insert(place)));
                }
            }
            Event::KeyRelease(release) => {
                self.stale.remove(&release.detail);
                self.waiting.extend(self.held.remove(&release.detail).map(Keystroke::Up));
            }
            Event::FocusOut(_) => self.waiting.extend(std::mem::take(&mut self.held).into_values().map(Keystroke::Up)),
            Event::KeymapNotify(state) => self.note_keys_down(&state.keys),
            // The old layout serves if the new one cannot be read.
            Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_) => _ = self.read_layout(connection),
            _ => {}
        }
    }

    /// Our keys with minifb's characters. The keys that it has `heard` too show where among ours those belong.
    pub fn take_keystrokes(&mut self, heard: Vec<Keystroke>) -> Vec<Keystroke> {
        let mut keystrokes = Vec::new();
        for theirs in heard {
            let is_same = |ours: &Keystroke| match (ours, &theirs) {
                (Keystroke::Down(place), Keystroke::Down(symbol)) | (Keystroke::Up(place), Keystroke::Up(symbol)) => {
                    self.layout.symbol_at(*place) == *symbol
                }
                _ => false,
            };
            if let Some(last) = self.waiting.iter().position(is_same) {
                keystrokes.extend(self.waiting.drain(..=last));
            } else if let Keystroke::Character(_) = theirs {
                keystrokes.push(theirs);
            }
        }
        keystrokes.extend(self.waiting.drain(..));
        keystrokes
    }

    /// `bits` start at keycode 8. Only keys whose repeat would pass for a fresh command are held back.
    fn note_keys_down(&mut self, bits: &[u8]) {
        let is_down = |code: u8| code >= 8 && bits[usize::from(code / 8 - 1)] >> (code % 8) & 1 != 0;
        let is_command = |place: Key| place == Key::Enter || (Key::F1..=Key::F12).contains(&place);
        let down = self.places.iter().filter(|&(&code, &place)| is_down(code) && is_command(place));
        self.stale = down.map(|(&code, _)| code).filter(|code| !self.held.contains_key(code)).collect();
    }

    fn read_layout(&mut self, connection: &RustConnection) -> Result<()> {
        let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
        let mapping = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let names = connection.xkb_get_names(xkb::ID::USE_CORE_KBD.into(), xkb::NameDetail::KEY_NAMES)?.reply()?;
        let names: BTreeMap<_, _> =
            (names.first_key..=last).zip(names.value_list.key_names.unwrap_or_default()).collect();
        let mut layout = Layout::default();
        self.places.clear();
        for (code, keysyms) in (first..=last).zip(mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(1).into())) {
            let symbol = keysyms.get(1).copied().and_then(keypad_key).or(key_of(keysyms[0]));
            // A key that prints nothing is where its user has put it, as with Escape on Caps Lock.
            let named =
                names.get(&code).and_then(|key| place_named(&key.name)).filter(|_| symbol.is_none_or(Key::prints));
            if let Some((place, symbol)) = named.zip(symbol).filter(|(place, symbol)| place != symbol) {
                layout.insert(place, symbol);
            }
            self.places.extend(named.or(symbol).map(|place| (code, place)));
        }
        if layout != self.layout {
            self.layout = layout.clone();
            self.held.clear();
            self.waiting.push_back(Keystroke::Layout(layout));
        }
        Ok(())
    }
}

fn place_named(name: &[u8; 4]) -> Option<Key> {
    let us_symbol = match str::from_utf8(name).ok()? {
        "TLDE" => b'`',
        "BKSL" => b'\\',
        name => {
            let (row, column) = name.split_at_checked(2)?;
            let (_, symbols) = ROWS.iter().find(|(known, _)| *known == row)?;
            *symbols.as_bytes().get(column.parse::<usize>().ok()?.checked_sub(1)?)?
        }
    };
    key_of(us_symbol.into())
}

/// The keypad's digits are its second level.
fn keypad_key(keysym: Keysym) -> Option<Key> {
    match keysym {
        0xffac | 0xffae => Some(Key::KeypadPeriod),
        0xffb0 => Some(Key::Keypad0),
        0xffb1..=0xffb9 => Key::with_scancode(Key::Keypad1.scancode() + (keysym - 0xffb1) as u8),
        _ => None,
    }
}

/// The numbers are those of X11's `keysymdef.h`, in which ASCII stands for itself.
fn key_of(keysym: Keysym) -> Option<Key> {
    use Key::*;
    if let Ok(ascii) = u8::try_from(keysym) {
        let signs = [Space, Minus, Equal, LeftBracket, RightBracket, Backslash, Semicolon, Apostrophe, Backquote];
        let mut signs = b" -=[]\\;'`,./".iter().zip(signs.into_iter().chain([Comma, Period, Slash]));
        return Key::named(&char::from(ascii).to_string())
            .or(signs.find(|&(&sign, _)| sign == ascii).map(|(_, key)| key));
    }
    Some(match keysym {
        0xff08 => Backspace,
        0xff09 => Tab,
        0xff0d => Enter,
        0xff13 => Pause,
        0xff14 => ScrollLock,
        0xff1b => Escape,
        0xff50..=0xff57 => [Home, Left, Up, Right, Down, PageUp, PageDown, End][keysym as usize - 0xff50],
        0xff63 => Insert,
        0xff67 => Menu,
        0xff7f => NumLock,
        0xff8d => KeypadEnter,
        0xffaa => KeypadAsterisk,
        0xffab => KeypadPlus,
        0xffad => KeypadMinus,
        0xffaf => KeypadSlash,
        0xffbe..=0xffc9 => Key::with_scancode(F1.scancode() + (keysym - 0xffbe) as u8)?,
        0xffe1..=0xffe5 => [LeftShift, RightShift, LeftCtrl, RightCtrl, CapsLock][keysym as usize - 0xffe1],
        0xffe9..=0xffec => [LeftAlt, RightAlt, LeftSuper, RightSuper][keysym as usize - 0xffe9],
        0xffff => Delete,
        _ => return keypad_key(keysym),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn xkbs_names_are_places_on_a_us_keyboard() {
        let places = [b"AB01", b"AD02", b"AC10", b"AE10", b"TLDE", b"AB11", b"LFSH"].map(place_named);
        let expected = [Key::Z, Key::W, Key::Semicolon, Key::Digit0, Key::Backquote].map(Some);
        assert_eq!((&places[..5], &places[5..]), (&expected[..], &[None, None][..]));
    }

    #[test]
    fn characters_keep_their_order_among_the_keys() {
        use Keystroke::{Character, Down};
        let mut keyboard = Keyboard::default();
        keyboard.layout.insert(Key::Q, Key::A);
        keyboard.waiting.extend([Down(Key::Q), Down(Key::Backspace), Down(Key::B)]);
        let heard = vec![Down(Key::A), Character('a'), Down(Key::Backspace), Character('и')];
        let expected = [Down(Key::Q), Character('a'), Down(Key::Backspace), Character('и'), Down(Key::B)];
        assert_eq!(keyboard.take_keystrokes(heard), expected);
    }
}
