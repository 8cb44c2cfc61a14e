//! The names that mean something to the console.

use std::ops::RangeInclusive;

use crate::api::PREDECLARED;

/// The functions that the main loop calls, if a cart has them.
pub const CALLBACKS: [&str; 4] = ["_init", "_update", "_update60", "_draw"];

/// The glyphs that are constants.
pub const GLYPHS: RangeInclusive<u8> = 0x80..=0x99;

/// What to type for each of [`GLYPHS`].
#[rustfmt::skip]
pub const GLYPH_NAMES: [&str; 26] = [
    "block", "checker", "cat", "down", "dots", "burst", "ball", "heart", "eye", "person", "house", "left", "face",
    "note", "o_button", "diamond", "ellipsis", "right", "star", "hourglass", "up", "birds", "zigzag", "x_button",
    "stripes", "bars",
];

/// The globals that are not among [`PREDECLARED`], nor glyphs.
#[rustfmt::skip]
const OTHER_GLOBALS: [&str; 95] = [
    "__flip", "__trace", "__type", "_get_menu_item_selected", "_map_display", "_mark_cpu", "_menuitem", "_pausemenu",
    "_set_fps", "_set_mainloop_exists", "_startframe", "_update_buttons", "_update_framerate", "abs", "all", "assert",
    "backup", "bbsreq", "btn", "btnp", "camera", "cartdata", "cd", "cls", "cocreate", "coresume", "costatus", "count",
    "cstore", "cursor", "dget", "dir", "dset", "exit", "export", "extcmd", "flip", "folder", "foreach",
    "getmetatable", "help", "holdframe", "import", "inext", "info", "install_demos", "install_games", "ipairs",
    "keyconfig", "load", "login", "logout", "ls", "map", "mapdraw", "menuitem", "mkdir", "music", "next", "pack",
    "pairs", "print", "printh", "radio", "rawequal", "rawget", "rawlen", "rawset", "reboot", "reload", "reset", "rnd",
    "rrect", "rrectfill", "run", "save", "scoresub", "select", "serial", "set_draw_slice", "setmetatable", "sfx",
    "sgn", "shutdown", "split", "splore", "sqrt", "stat", "stop", "t", "tostring", "trace", "type", "unpack", "yield",
];

/// Without the glyphs.
pub fn built_in_names() -> impl Iterator<Item = &'static str> {
    PREDECLARED.into_iter().chain(OTHER_GLOBALS)
}

pub fn is_built_in(name: &[u8]) -> bool {
    matches!(name, [glyph] if GLYPHS.contains(glyph)) || built_in_names().any(|known| known.as_bytes() == name)
}

/// Whether the built-in stays in sight under any `_ENV`.
pub fn is_predeclared(name: &[u8]) -> bool {
    PREDECLARED.iter().any(|known| known.as_bytes() == name)
}

/// `_mainloop` replaces the main loop itself.
pub fn is_callback(name: &[u8]) -> bool {
    name == b"_mainloop" || CALLBACKS.iter().any(|known| known.as_bytes() == name)
}
