//! The keys that work the player. The help overlay lists this same table.

use std::fmt;

use minifb::Key;

use crate::frontend::controls::NamedKey;

pub const HOTKEYS: &[Hotkey] = {
    use Chord::*;
    &[
        Hotkey { action: Action::Help, label: "this help", chords: &[Plain(Key::F1), Ctrl(Key::H)] },
        Hotkey { action: Action::Restart, label: "restart", chords: &[Ctrl(Key::R)] },
        Hotkey { action: Action::Mute, label: "mute", chords: &[Ctrl(Key::M)] },
        Hotkey { action: Action::FillScreen, label: "fill screen", chords: &[Plain(Key::F11), Alt(Key::Enter)] },
        Hotkey { action: Action::Screenshot, label: "screenshot", chords: &[Plain(Key::F6), Ctrl(Key::Key6)] },
        Hotkey { action: Action::Label, label: "capture label", chords: &[Plain(Key::F7), Ctrl(Key::Key7)] },
        Hotkey { action: Action::StartVideo, label: "start gif", chords: &[Plain(Key::F8), Ctrl(Key::Key8)] },
        Hotkey { action: Action::SaveVideo, label: "save gif", chords: &[Plain(Key::F9), Ctrl(Key::Key9)] },
        Hotkey { action: Action::Quit, label: "quit", chords: &[Ctrl(Key::Q)] },
        Hotkey { action: Action::Rewind, label: "rewind (hold)", chords: &[Plain(Key::F2), Ctrl(Key::Key2)] },
        Hotkey { action: Action::Pause, label: "stop time", chords: &[Plain(Key::F3), Ctrl(Key::Key3)] },
        Hotkey { action: Action::Step, label: "step a frame", chords: &[Plain(Key::F4), Ctrl(Key::Key4)] },
        Hotkey {
            action: Action::FastForward,
            label: "fast-forward (hold)",
            chords: &[Plain(Key::F5), Ctrl(Key::Key5)],
        },
        Hotkey { action: Action::QuickSave, label: "quick-save", chords: &[Ctrl(Key::K)] },
        Hotkey { action: Action::QuickLoad, label: "quick-load", chords: &[Ctrl(Key::L)] },
        Hotkey { action: Action::Meter, label: "cpu meter", chords: &[Ctrl(Key::P)] },
        Hotkey { action: Action::Copy, label: "copy cart's text", chords: &[Ctrl(Key::C)] },
        Hotkey { action: Action::Paste, label: "paste into cart", chords: &[Ctrl(Key::V)] },
    ]
};

pub struct Hotkey {
    pub action: Action,
    pub label: &'static str,
    pub chords: &'static [Chord],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Help,
    Restart,
    Mute,
    FillScreen,
    Screenshot,
    Label,
    StartVideo,
    SaveVideo,
    Copy,
    Paste,
    Quit,
    Rewind,
    Pause,
    Step,
    FastForward,
    QuickSave,
    QuickLoad,
    Meter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    Plain(Key),
    /// On macOS, Command serves as well.
    Ctrl(Key),
    Alt(Key),
}

impl Action {
    /// Whether a cart that reads the keyboard sees the key too.
    pub fn is_shared_with_cart(self) -> bool {
        matches!(self, Self::Copy | Self::Paste)
    }
}

impl Chord {
    pub fn action(self) -> Option<Action> {
        HOTKEYS.iter().find(|hotkey| hotkey.chords.contains(&self)).map(|hotkey| hotkey.action)
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (modifier, key) = match *self {
            Self::Plain(key) => ("", key),
            Self::Ctrl(key) => ("ctrl-", key),
            Self::Alt(key) => ("alt-", key),
        };
        write!(f, "{modifier}{}", NamedKey::of(key).map_or("?", |named| named.name))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_chord_has_one_meaning_and_is_in_the_manual() {
        let manual = include_str!("../../../../docs/playing.md").to_lowercase();
        for hotkey in HOTKEYS {
            for chord in hotkey.chords {
                assert_eq!(chord.action(), Some(hotkey.action));
                assert!(manual.contains(&chord.to_string()), "{chord}");
            }
        }
    }
}
