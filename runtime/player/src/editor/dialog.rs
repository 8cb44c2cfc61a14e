//! The questions that the editors ask, over everything else.

use std::ops::Range;

use kart8_console::Overlay;
use kart8_console::hardware::text::font::LINE_HEIGHT;

use super::document::Data;
use super::kind::TabKind;
use super::layout::CANVAS;
use super::recovery::Unsaved;
use super::shared_memory::SharedMemory;
use super::widget::{Button, Paint, Rect, action_at, draw_buttons, theme};
use crate::input::{InputEvent, Key, MouseButton, Point};
use crate::text::wrap_to;

const BOX: Rect = Rect::new((CANVAS.width - 212) / 2, 76, 212, 72);
const PADDING: i32 = 8;
const BUTTON_WIDTH: i32 = 62;

pub enum Question {
    Quit,
    /// May a change to shared memory stand? The document has been put back meanwhile.
    Overwrite {
        tab: TabKind,
        bands: Range<usize>,
        changed: Box<Data>,
    },
    Recover(Unsaved),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    Discard,
    Cancel,
}

impl Question {
    pub fn answer(&self, event: &InputEvent, pointer: Point) -> Option<Answer> {
        let answer = match event {
            InputEvent::PointerDown(MouseButton::Left) => return action_at(&self.buttons(), pointer),
            InputEvent::KeyDown(press) if !press.is_repeat => match press.key {
                Key::Enter | Key::KeypadEnter => Answer::Yes,
                Key::S if press.modifiers.ctrl && matches!(self, Self::Quit) => Answer::Yes,
                Key::D => Answer::Discard,
                Key::Escape => Answer::Cancel,
                _ => return None,
            },
            _ => return None,
        };
        self.choices().iter().any(|(offered, _)| *offered == answer).then_some(answer)
    }

    pub fn draw(&self, canvas: &mut Overlay, cart: &str, pointer: Point) {
        canvas.dim();
        canvas.rounded(BOX.grown(1), theme::ACCENT);
        canvas.fill(BOX, theme::BACKGROUND);
        let (heading, text) = self.words(cart);
        let inside = BOX.grown(-PADDING);
        canvas.label(inside.x, inside.y, heading, theme::ACCENT);
        for (row, line) in (0..).zip(wrap_to(&text, inside.width, 4)) {
            canvas.text(inside.x, inside.y + 11 + row * (LINE_HEIGHT + 1), &line, theme::BRIGHT_TEXT);
        }
        draw_buttons(canvas, &self.buttons(), pointer);
    }

    fn words(&self, cart: &str) -> (&'static str, String) {
        match self {
            Self::Quit => ("save before quitting?", format!("{cart:.90} has edits that are not saved.")),
            Self::Recover(_) => (
                "bring back unsaved work?",
                format!("the last run ended before your edits to {cart:.60} were saved. they are still here."),
            ),
            Self::Overwrite { tab, bands, .. } => {
                let (sprites, rows) = SharedMemory::describe(bands);
                let (these, those) = if *tab == TabKind::Map { (rows, sprites) } else { (sprites, rows) };
                let text = format!(
                    "{these} are the same bytes as {those}, and they are not empty. if the game uses {those}, this \
                     edit spoils them."
                );
                ("edit shared memory?", text)
            }
        }
    }

    fn choices(&self) -> &'static [(Answer, &'static str)] {
        match self {
            Self::Quit => {
                &[(Answer::Yes, "save: enter"), (Answer::Discard, "discard: d"), (Answer::Cancel, "stay: esc")]
            }
            Self::Overwrite { .. } => &[(Answer::Yes, "edit: enter"), (Answer::Cancel, "cancel: esc")],
            Self::Recover(_) => &[(Answer::Yes, "restore: enter"), (Answer::Discard, "discard: d")],
        }
    }

    fn buttons(&self) -> Vec<Button<Answer>> {
        let inside = BOX.grown(-PADDING);
        let mut buttons = Vec::new();
        for (place, &(answer, label)) in (0..).zip(self.choices()) {
            let rect = Rect::new(inside.x + place * (BUTTON_WIDTH + 5), inside.bottom() - 11, BUTTON_WIDTH, 11);
            buttons.push(Button::new(rect, label, answer).chosen_if(answer == Answer::Yes));
        }
        buttons
    }
}
