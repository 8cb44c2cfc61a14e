//! The list of keys: the player's own bindings, then the hotkeys.

use kart8_console::hardware::text::font::LINE_HEIGHT;
use kart8_console::{Button, Overlay};

use super::hotkeys::{Action, HOTKEYS};
use super::layer::{Context, Handled, Layer, Tick};
use super::page::begin_page;
use crate::input::{InputEvent, Key, KeyBindings, anyones};
use crate::session::{Pace, Session};
use crate::text::{MARGIN, colour, draw_flush_right, glyphs};

const ROWS_A_PAGE: usize = 19;

/// A meaning and its keys.
type Row = (&'static str, String);

/// The cart waits while it shows.
pub struct Help {
    /// The meanings and keys of layers that not every screen has.
    more_keys: &'static [(&'static str, &'static str)],
    /// Made whenever it opens, as the keys may have been changed.
    rows: Vec<Row>,
    /// `None` while it is closed.
    page: Option<usize>,
    pause_held: bool,
}

impl Help {
    pub fn new(more_keys: &'static [(&'static str, &'static str)]) -> Self {
        Self { more_keys, rows: Vec::new(), page: None, pause_held: false }
    }

    fn next_page(&self) -> Option<usize> {
        let next = self.page.map_or(0, |page| page + 1);
        (next * ROWS_A_PAGE < self.rows.len()).then_some(next)
    }
}

impl Layer for Help {
    fn handle(&mut self, event: &mut InputEvent, context: &mut Context) -> Handled {
        match Action::pressed(event) {
            Some(Action::Help) => {
                self.rows = rows(&context.preferences.keys, &context.session);
                self.rows.extend(self.more_keys.iter().map(|&(meaning, keys)| (meaning, keys.to_owned())));
                self.page = self.next_page();
                return Handled::Yes;
            }
            Some(Action::Restart) => self.page = None,
            _ => {}
        }
        Handled::No
    }

    fn before_tick(&mut self, tick: &mut Tick, _: &mut Context) {
        let was_held = std::mem::replace(&mut self.pause_held, anyones(&tick.input).contains(Button::Pause));
        if self.page.is_some() {
            tick.pace = Pace::Still;
        }
        // It closes on release, so that the press does not reach the cart.
        if was_held && !self.pause_held {
            self.page = None;
        }
    }

    fn draw(&self, canvas: &mut Overlay, session: &Session) {
        let Some(page) = self.page else { return };
        *canvas = Overlay::over(session.picture());
        let top = begin_page(canvas, "keys", colour::NAVY);
        let advice = if self.next_page().is_some() { "f1 shows more" } else { "f1 closes" };
        draw_flush_right(canvas, MARGIN, advice, colour::LAVENDER);
        for (line, (meaning, keys)) in (0..).zip(self.rows.iter().skip(page * ROWS_A_PAGE).take(ROWS_A_PAGE)) {
            canvas.text(MARGIN, top + line * LINE_HEIGHT, &glyphs(meaning), colour::GREY);
            draw_flush_right(canvas, top + line * LINE_HEIGHT, keys, colour::YELLOW);
        }
    }
}

fn rows(bindings: &KeyBindings, session: &Session) -> Vec<Row> {
    let mut rows = vec![
        ("move", directions(bindings, 0)),
        ("🅾️", names(&bindings.symbols(0, Button::O))),
        ("❎", names(&bindings.symbols(0, Button::X))),
        ("pause", names(&bindings.symbols(0, Button::Pause))),
        ("second player", directions(bindings, 1)),
        ("🅾️", names(&bindings.symbols(1, Button::O))),
        ("❎", names(&bindings.symbols(1, Button::X))),
        Row::default(),
    ];
    for hotkey in HOTKEYS.iter().filter(|hotkey| hotkey.action.is_offered(session)) {
        // Rewinding and the other tools have a page of their own.
        if hotkey.action == Action::Rewind {
            rows.resize(rows.len().next_multiple_of(ROWS_A_PAGE), Row::default());
        }
        rows.push((hotkey.label, hotkey.chords.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")));
    }
    rows
}

fn directions(bindings: &KeyBindings, player: usize) -> String {
    let ways = [Button::Left, Button::Right, Button::Up, Button::Down];
    let keys: Vec<_> = ways.into_iter().filter_map(|way| bindings.symbols(player, way).first().copied()).collect();
    if keys == [Key::Left, Key::Right, Key::Up, Key::Down] { "arrows".to_owned() } else { names(&keys) }
}

fn names(keys: &[Key]) -> String {
    keys.iter().map(|key| key.name()).collect::<Vec<_>>().join(" ")
}
