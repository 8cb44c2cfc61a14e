//! The list of keys: the player's own bindings, then the hotkeys.

use kart8_console::hardware::text::font::LINE_HEIGHT;
use kart8_console::{Button, Overlay};
use minifb::Key;

use super::hotkeys::{Action, HOTKEYS};
use crate::frontend::controls::NamedKey;
use crate::frontend::lettering::{MARGIN, colour, draw_flush_right, glyphs};
use crate::frontend::settings::KeyBindings;

const ROWS_A_PAGE: usize = 19;

/// A meaning and its keys.
type Row = (&'static str, String);

pub fn draw(canvas: &mut Overlay, top: i32, page: usize, bindings: &KeyBindings) {
    let advice = if next_page(Some(page)).is_some() { "f1 shows more" } else { "f1 closes" };
    draw_flush_right(canvas, MARGIN, advice, colour::LAVENDER);
    for (line, (meaning, keys)) in (0..).zip(rows(bindings).iter().skip(page * ROWS_A_PAGE).take(ROWS_A_PAGE)) {
        canvas.text(MARGIN, top + line * LINE_HEIGHT, &glyphs(meaning), colour::GREY);
        draw_flush_right(canvas, top + line * LINE_HEIGHT, keys, colour::YELLOW);
    }
}

/// `None` is the help closed.
pub fn next_page(page: Option<usize>) -> Option<usize> {
    Some(page.map_or(0, |page| page + 1)).filter(|page| page * ROWS_A_PAGE < rows(&KeyBindings::default()).len())
}

fn rows(bindings: &KeyBindings) -> Vec<Row> {
    let mut rows = vec![
        ("move", directions(bindings, 0)),
        ("🅾️", names(&bindings.keys(0, Button::O))),
        ("❎", names(&bindings.keys(0, Button::X))),
        ("pause", names(&bindings.keys(0, Button::Pause))),
        ("second player", directions(bindings, 1)),
        ("🅾️", names(&bindings.keys(1, Button::O))),
        ("❎", names(&bindings.keys(1, Button::X))),
        Row::default(),
    ];
    for hotkey in HOTKEYS {
        // Time travel and the other tools have a page of their own.
        if hotkey.action == Action::Rewind {
            rows.resize(rows.len().next_multiple_of(ROWS_A_PAGE), Row::default());
        }
        rows.push((hotkey.label, hotkey.chords.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")));
    }
    rows
}

fn directions(bindings: &KeyBindings, player: usize) -> String {
    let ways = [Button::Left, Button::Right, Button::Up, Button::Down];
    let keys: Vec<_> = ways.into_iter().filter_map(|way| bindings.keys(player, way).first().copied()).collect();
    if keys == [Key::Left, Key::Right, Key::Up, Key::Down] { "arrows".to_owned() } else { names(&keys) }
}

fn names(keys: &[Key]) -> String {
    keys.iter().filter_map(|&key| NamedKey::of(key)).map(|key| key.name).collect::<Vec<_>>().join(" ")
}
