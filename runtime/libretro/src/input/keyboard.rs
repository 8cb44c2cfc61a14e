//! libretro's key codes as our own keys.

use kart8_player::input::{InputEvent, Key, KeyState};
use libretro_sys::Key as Code;

use crate::frontend::Keystroke;

pub fn events(keystroke: &Keystroke, keys: &mut KeyState) -> impl Iterator<Item = InputEvent> + use<> {
    let change = key(keystroke.code).map(|key| if keystroke.is_down { keys.press(key) } else { keys.release(key) });
    let character = char::from_u32(keystroke.character).filter(|_| keystroke.is_down);
    change.into_iter().chain(character.and_then(|character| keys.type_character(character)))
}

fn key(code: u32) -> Option<Key> {
    let among = |first: Code, last: Code| (first.to_uint()..=last.to_uint()).contains(&code);
    if among(Code::A, Code::Z) || among(Code::Number_0, Code::Number_9) {
        return Key::named(&char::from_u32(code)?.to_string());
    }
    if among(Code::F1, Code::F12) {
        return Key::named(&format!("f{}", code - Code::F1.to_uint() + 1));
    }
    if among(Code::Kp0, Code::Kp9) {
        return Key::named(&format!("keypad-{}", code - Code::Kp0.to_uint()));
    }
    Some(match Code::from_uint(code)? {
        Code::Return => Key::Enter,
        Code::Escape => Key::Escape,
        Code::Backspace => Key::Backspace,
        Code::Tab => Key::Tab,
        Code::Space => Key::Space,
        Code::Minus => Key::Minus,
        Code::Equals => Key::Equal,
        Code::LeftBracket => Key::LeftBracket,
        Code::RightBracket => Key::RightBracket,
        Code::Backslash => Key::Backslash,
        Code::Semicolon => Key::Semicolon,
        Code::Quote => Key::Apostrophe,
        Code::Backquote => Key::Backquote,
        Code::Comma => Key::Comma,
        Code::Period => Key::Period,
        Code::Slash => Key::Slash,
        Code::Capslock => Key::CapsLock,
        Code::Scrollock => Key::ScrollLock,
        Code::Numlock => Key::NumLock,
        Code::Pause => Key::Pause,
        Code::Insert => Key::Insert,
        Code::Delete => Key::Delete,
        Code::Home => Key::Home,
        Code::End => Key::End,
        Code::PageUp => Key::PageUp,
        Code::PageDown => Key::PageDown,
        Code::Left => Key::Left,
        Code::Right => Key::Right,
        Code::Up => Key::Up,
        Code::Down => Key::Down,
        Code::KpDivide => Key::KeypadSlash,
        Code::KpMultiply => Key::KeypadAsterisk,
        Code::KpMinus => Key::KeypadMinus,
        Code::KpPlus => Key::KeypadPlus,
        Code::KpEnter => Key::KeypadEnter,
        Code::KpPeriod => Key::KeypadPeriod,
        Code::Menu => Key::Menu,
        Code::LCtrl => Key::LeftCtrl,
        Code::RCtrl => Key::RightCtrl,
        Code::LShift => Key::LeftShift,
        Code::RShift => Key::RightShift,
        Code::LAlt => Key::LeftAlt,
        Code::RAlt => Key::RightAlt,
        Code::LSuper | Code::LMeta => Key::LeftSuper,
        Code::RSuper | Code::RMeta => Key::RightSuper,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_a_code() {
        let reached: Vec<_> = (0..400).filter_map(key).collect();
        assert_eq!(Key::ALL.iter().find(|key| !reached.contains(key)), None);
    }
}
