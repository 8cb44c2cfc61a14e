//! An sfx as four columns of eight notes to type in.

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::ROWS;

use super::state::{BODY, State};
use crate::editor::notes::brush;
use crate::editor::notes::cell::{self, BEAT_COLOUR, Cell};
use crate::editor::notes::cursor::Place;
use crate::editor::notes::studio::Scene;
use crate::editor::widget::{Hint, Paint, Rect, theme};
use crate::input::Point;

pub const COLUMN_ROWS: u8 = 8;
pub const AREA: Rect = Rect::new(BODY.x, BODY.y, BODY.width, COLUMN_ROWS as i32 * ROW_HEIGHT + 4);
const ROW_HEIGHT: i32 = 11;
const COLUMN_WIDTH: i32 = 68;
/// From the left of a column, after the row's number.
const CELL_LEFT: i32 = 14;

fn line(row: u8) -> Rect {
    let (column, line) = (i32::from(row / COLUMN_ROWS), i32::from(row % COLUMN_ROWS));
    Rect::new(AREA.x + 2 + column * COLUMN_WIDTH, AREA.y + 2 + line * ROW_HEIGHT, COLUMN_WIDTH - 2, ROW_HEIGHT)
}

/// The nearest.
pub fn place_at(point: Point) -> Place {
    let column = ((point.x - line(0).x) / COLUMN_WIDTH).clamp(0, 3) as u8;
    let row = column * COLUMN_ROWS + ((point.y - line(0).y) / ROW_HEIGHT).clamp(0, i32::from(COLUMN_ROWS) - 1) as u8;
    Place { row, field: cell::field_at(point.x - line(row).x - CELL_LEFT) }
}

pub fn hint(scene: Scene) -> Option<Hint> {
    let row = place_at(scene.pointer).row;
    AREA.contains(scene.pointer).then(|| Hint::new(brush::describe(row, scene.bank.note(scene.studio.sfx, row)), ""))
}

pub fn draw(canvas: &mut Overlay, state: &State, scene: Scene) {
    canvas.well(AREA);
    let sfx = scene.studio.sfx;
    let looped = scene.bank.sfx(sfx).looped_rows().unwrap_or_default();
    for row in 0..ROWS {
        let line = line(row);
        if row.is_multiple_of(4) {
            canvas.fill(line, BEAT_COLOUR);
        }
        if looped.contains(&row) {
            canvas.fill(Rect { width: 1, ..line }, theme::KEY);
        }
        let number = if row == state.cursor.row() { theme::ACCENT } else { theme::FAINT_TEXT };
        canvas.label(line.x + 3, line.y + 3, &format!("{row:02}"), number);
        let rect = Rect { x: line.x + CELL_LEFT, width: cell::WIDTH, ..line };
        Cell { rect, sfx, row, cursor: Some(&state.cursor), is_playing: scene.playing_row(sfx) == Some(row) }
            .draw(canvas, scene);
        let note = scene.bank.note(sfx, row);
        if note.is_audible() {
            let length = 2 + i32::from(note.pitch) / 4;
            canvas.fill_rect(rect.right() + 2, line.y + 4, length, 3, brush::instrument_colour(note.instrument));
        }
    }
}
