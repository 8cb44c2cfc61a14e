//! The keys that work the player. The help lists this same table.

use std::fmt;

use crate::input::{InputEvent, Key, KeyPress};
use crate::session::Session;

pub const HOTKEYS: &[Hotkey] = {
    use Chord::*;
    &[
        Hotkey { action: Action::Help, label: "this help", chords: &[Plain(Key::F1), Ctrl(Key::H)] },
        Hotkey { action: Action::Restart, label: "restart", chords: &[Ctrl(Key::R)] },
        Hotkey { action: Action::Mute, label: "mute", chords: &[Ctrl(Key::M)] },
        Hotkey { action: Action::FillScreen, label: "fill screen", chords: &[Plain(Key::F11), Alt(Key::Enter)] },
        Hotkey { action: Action::Screenshot, label: "screenshot", chords: &[Plain(Key::F6), Ctrl(Key::Digit6)] },
        Hotkey { action: Action::Label, label: "capture label", chords: &[Plain(Key::F7), Ctrl(Key::Digit7)] },
        Hotkey { action: Action::StartVideo, label: "start gif", chords: &[Plain(Key::F8), Ctrl(Key::Digit8)] },
        Hotkey { action: Action::SaveVideo, label: "save gif", chords: &[Plain(Key::F9), Ctrl(Key::Digit9)] },
        Hotkey { action: Action::Quit, label: "quit", chords: &[Ctrl(Key::Q)] },
        Hotkey { action: Action::Rewind, label: "rewind (hold)", chords: &[Plain(Key::F2), Ctrl(Key::Digit2)] },
        Hotkey { action: Action::Pause, label: "stop time", chords: &[Plain(Key::F3), Ctrl(Key::Digit3)] },
        Hotkey { action: Action::Step, label: "step a frame", chords: &[Plain(Key::F4), Ctrl(Key::Digit4)] },
        Hotkey {
            action: Action::FastForward,
            label: "fast-forward (hold)",
            chords: &[Plain(Key::F5), Ctrl(Key::Digit5)],
        },
        Hotkey { action: Action::QuickSave, label: "quick-save", chords: &[Ctrl(Key::K)] },
        Hotkey { action: Action::QuickLoad, label: "quick-load", chords: &[Ctrl(Key::L)] },
        Hotkey { action: Action::UndoLoad, label: "undo a load", chords: &[Ctrl(Key::U)] },
        Hotkey { action: Action::States, label: "save states", chords: &[Ctrl(Key::J)] },
        Hotkey { action: Action::Replay, label: "replay my input", chords: &[Ctrl(Key::B)] },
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
    UndoLoad,
    States,
    Replay,
    Meter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    Plain(Key),
    /// On macOS, Command serves as well.
    Ctrl(Key),
    Alt(Key),
}

/// Whether `press` works the player, so that a host should not act on it too.
pub fn is_hotkey(press: &KeyPress, session: &Session) -> bool {
    Action::of(press).is_some_and(|action| action.is_offered(session))
}

impl Action {
    /// Whether it works in `session`, and so is listed.
    pub fn is_offered(self, session: &Session) -> bool {
        match self {
            Self::Rewind
            | Self::Pause
            | Self::Step
            | Self::FastForward
            | Self::QuickSave
            | Self::QuickLoad
            | Self::UndoLoad => session.keeps_history(),
            Self::States => session.keeps_states(),
            Self::Replay => session.keeps_history() && !session.is_in_page(),
            Self::Screenshot | Self::Label | Self::StartVideo | Self::SaveVideo | Self::Quit => !session.is_in_page(),
            _ => true,
        }
    }

    /// What the keys of `press` stand for, whether or not it is a repeat.
    pub fn of(press: &KeyPress) -> Option<Self> {
        // AZERTY has signs on the keys of the digits.
        let is_digit = (Key::Digit1..=Key::Digit0).contains(&press.place);
        Chord::of(press, if is_digit { press.place } else { press.key }).action()
    }

    /// What `event` asks for, if it is a fresh press of a hotkey.
    pub fn pressed(event: &InputEvent) -> Option<Self> {
        match event {
            InputEvent::KeyDown(press) if !press.is_repeat => Self::of(press),
            _ => None,
        }
    }
}

impl Chord {
    fn of(press: &KeyPress, key: Key) -> Self {
        if press.modifiers.ctrl {
            Self::Ctrl(key)
        } else if press.modifiers.alt {
            Self::Alt(key)
        } else {
            Self::Plain(key)
        }
    }

    fn action(self) -> Option<Action> {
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
        write!(f, "{modifier}{}", key.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_name_the_replay_key() {
        let replay = HOTKEYS.iter().find(|hotkey| hotkey.action == Action::Replay).unwrap();
        assert_eq!(replay.chords[0].to_string(), crate::reload::REPLAY_KEY);
    }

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
