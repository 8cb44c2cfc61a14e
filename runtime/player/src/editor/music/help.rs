//! The music editor's keys, for F1.

use crate::editor::notes::help::{GAME, NOTES};
use crate::editor::tab::HelpSection;

pub const HELP: &[HelpSection] = &[
    HelpSection {
        heading: "music",
        rows: &[
            ("play, stop", "space"),
            ("play from this group of eight", "shift-space"),
            ("follow the music", "ctrl-f"),
            ("previous, next pattern", "- +"),
            ("go to the patterns, the notes", "tab"),
            ("select several patterns", "shift-click"),
            ("clear them", "delete"),
            ("loop start, back, stop", "ctrl-[ ctrl-] ctrl-."),
            ("faster, slower", "comma period"),
            ("change a number", "click right-click drag"),
        ],
    },
    NOTES,
    HelpSection {
        heading: "the cursor's channel",
        rows: &[
            ("switch on, off", "ctrl-t"),
            ("mute, solo", "alt-m alt-s"),
            ("choose its sfx", "click in the list"),
            ("give it its own copy", "ctrl-d"),
            ("open its sfx", "ctrl-enter"),
            ("draw, clear in the roll", "drag right-drag"),
        ],
    },
    GAME,
];
