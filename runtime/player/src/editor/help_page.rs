//! Every key of one editor, on one page.

use kart8_console::Overlay;

use super::layout::{CANVAS, STATUS_BAR, TOP_BAR};
use super::tab::HelpSection;
use super::widget::{Paint, Rect, text_width, theme};

const PAGE: Rect = Rect::new(0, TOP_BAR.bottom(), CANVAS.width, STATUS_BAR.y - TOP_BAR.bottom());
const MARGIN: i32 = 12;
const COLUMN_WIDTH: i32 = (PAGE.width - 3 * MARGIN) / 2;
const LINE_HEIGHT: i32 = 7;
const LINES: i32 = 30;

const EVERYWHERE: HelpSection = HelpSection {
    heading: "in every editor",
    rows: &[
        ("save", "ctrl-s"),
        ("undo, redo", "ctrl-z ctrl-y"),
        ("copy, cut, paste", "ctrl-c ctrl-x ctrl-v"),
        ("previous, next editor", "alt-left alt-right"),
        ("keys to the game, and back", "esc"),
        ("rewind, pause, step", "f2 f3 f4"),
        ("restart the game", "ctrl-r"),
        ("close the editors", "f12 ctrl-e"),
    ],
};

pub fn draw(canvas: &mut Overlay, sections: &[HelpSection]) {
    canvas.fill(PAGE, theme::BACKGROUND);
    let mut line = 0;
    for section in sections.iter().chain([&EVERYWHERE]) {
        // A heading stays with its first rows.
        if (LINES - 3..LINES).contains(&line) {
            line = LINES;
        }
        let heading = place(line);
        canvas.label(heading.x, heading.y, section.heading, theme::ACCENT);
        for (meaning, keys) in section.rows {
            line += 1;
            let row = place(line);
            let end = canvas.label(row.x, row.y, meaning, theme::TEXT);
            for x in (end + 2..row.right() - text_width(keys) - 3).filter(|x| x % 2 == 0) {
                canvas.set_pixel(x, row.y + 4, theme::PANEL);
            }
            canvas.label_right(row.right(), row.y, keys, theme::KEY);
        }
        line += if line + 1 == LINES { 1 } else { 2 };
    }
}

fn place(line: i32) -> Rect {
    let x = MARGIN + line / LINES * (COLUMN_WIDTH + MARGIN);
    Rect::new(x, PAGE.y + 6 + line % LINES * LINE_HEIGHT, COLUMN_WIDTH, LINE_HEIGHT)
}
