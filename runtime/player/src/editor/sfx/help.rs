//! The sfx editor's keys, for F1.

use crate::editor::notes::help::{GAME, NOTES};
use crate::editor::tab::HelpSection;

pub const HELP: &[HelpSection] = &[
    HelpSection {
        heading: "sfx",
        rows: &[
            ("play, stop", "space"),
            ("play from this group of eight", "shift-space"),
            ("let go of the loop", "a"),
            ("previous, next sfx", "- +"),
            ("select several sfx", "shift-click"),
            ("pitch view, tracker", "tab"),
            ("faster, slower", "comma period"),
            ("change a number", "click right-click drag"),
            ("by four", "shift"),
            ("give all notes a wave, vol, fx", "shift-click"),
            ("make a sound, vary it", "alt-1 to 5, alt-6"),
        ],
    },
    NOTES,
    HelpSection {
        heading: "in the pitch view",
        rows: &[
            ("draw notes, volumes", "drag"),
            ("snap to the scale", "ctrl-drag"),
            ("paint the instrument alone", "shift-drag"),
            ("pick a note's instrument", "right-click"),
            ("move, select", "left right, shift"),
            ("raise, lower the note", "up down"),
        ],
    },
    GAME,
];
