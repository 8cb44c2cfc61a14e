//! What the frame around the tabs can be asked to do, and by which keys.

use super::kind::TabKind;
use super::tabs::Tabs;
use crate::input::{Key, KeyPress, Modifiers};
use crate::session::Session;
use crate::ui::hotkeys::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameAction {
    Show(TabKind),
    Undo,
    Redo,
    Save,
    Copy,
    Cut,
    Paste,
    Help,
    Close,
    PassKeys,
    TogglePause,
    Step,
    Restart,
}

/// Who gets the keys that the game and the editors both use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Editor,
    Game,
}

impl FrameAction {
    /// The frame's keys work while the game has the others, but a cart that reads the keyboard keeps its Ctrl keys.
    pub fn of(press: KeyPress, focus: Focus, tabs: &Tabs, session: &Session) -> Option<Self> {
        let Modifiers { ctrl, alt, shift } = press.modifiers;
        let ctrl = ctrl && (focus == Focus::Editor || !session.wants_keyboard());
        Some(match press.key {
            Key::Escape => Self::PassKeys,
            Key::F1 => Self::Help,
            Key::Left if alt => Self::Show(tabs.neighbour(-1)),
            Key::Right if alt => Self::Show(tabs.neighbour(1)),
            Key::S if ctrl => Self::Save,
            Key::Z if ctrl && !shift => Self::Undo,
            Key::Y | Key::Z if ctrl => Self::Redo,
            Key::C if ctrl => Self::Copy,
            Key::X if ctrl => Self::Cut,
            Key::V if ctrl => Self::Paste,
            _ => match Action::of(&press)? {
                Action::Pause => Self::TogglePause,
                Action::Restart => Self::Restart,
                _ => return None,
            },
        })
    }
}
