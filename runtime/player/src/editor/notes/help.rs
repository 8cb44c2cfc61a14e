//! The keys of both trackers, for F1.

use crate::editor::tab::HelpSection;

pub const NOTES: HelpSection = HelpSection {
    heading: "notes",
    rows: &[
        ("the piano's lower octave", "zsxdcvgbhnjm"),
        ("its upper octave", "q2w3er5t6y7ui"),
        ("an octave further out", "shift"),
        ("move the piano down, up", "semicolon quote"),
        ("octave, instrument, volume, effect", "0 to 7"),
        ("clear a note", "backspace delete"),
        ("insert, remove a row", "enter shift-delete"),
        ("transpose by a semitone", "[ ]"),
        ("by an octave", "shift-[ shift-]"),
        ("move", "arrows home end"),
        ("by four notes", "page-up page-down"),
        ("by a column", "ctrl-left ctrl-right"),
        ("select", "shift-arrows drag"),
        ("select a note, all", "double-click ctrl-a"),
    ],
};

pub const GAME: HelpSection = HelpSection {
    heading: "what the game plays",
    rows: &[("go to its latest sfx", "ctrl-g"), ("go to its pattern", "ctrl-shift-g")],
};
