//! The notes of a pattern's four channels, side by side.

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::{CHANNELS, ROWS};

use super::state::{Focus, ROW_HEIGHT, SHOWN_ROWS, State, TRACKS};
use crate::editor::notes::brush;
use crate::editor::notes::cell::{self, BEAT_COLOUR, Cell, UNHEARD_COLOUR};
use crate::editor::notes::cursor::Place;
use crate::editor::notes::studio::Scene;
use crate::editor::widget::{Hint, Paint, Rect, theme};
use crate::input::Point;

/// After the scroll bar and the rows' numbers.
const FIRST_LEFT: i32 = TRACKS.x + 12;
const SPACING: i32 = cell::WIDTH + 1;

pub fn left_of(channel: usize) -> i32 {
    FIRST_LEFT + SPACING * channel as i32
}

/// The nearest.
pub fn channel_at(point: Point) -> usize {
    ((point.x - FIRST_LEFT) / SPACING).clamp(0, CHANNELS as i32 - 1) as usize
}

/// The nearest within `channel`.
pub fn place_at(state: &State, channel: usize, point: Point) -> Place {
    Place { row: state.row_at(point.y), field: cell::field_at(point.x - left_of(channel)) }
}

/// The row that a channel has reached, if the pattern that shows is playing.
pub fn playing_row(scene: Scene, channel: usize) -> Option<u8> {
    let sound = scene.heard();
    let sfx = scene.bank.pattern(scene.studio.pattern).sfx(channel)?;
    let is_playing = sound.music_position()?.pattern == scene.studio.pattern && sound.channel_sfx(channel) == Some(sfx);
    if is_playing { sound.channel_row(channel) } else { None }
}

pub fn hint(state: &State, scene: Scene) -> Option<Hint> {
    if !TRACKS.contains(scene.pointer) {
        return None;
    }
    let row = state.row_at(scene.pointer.y);
    Some(match scene.bank.pattern(scene.studio.pattern).sfx(channel_at(scene.pointer)) {
        Some(sfx) => Hint::new(format!("sfx {sfx}, {}", brush::describe(row, scene.bank.note(sfx, row))), ""),
        None => Hint::new("this channel is off: click and play a note to give it a free sfx", "zsxdc q2w3e"),
    })
}

pub fn draw(canvas: &mut Overlay, state: &State, scene: Scene) {
    canvas.well(TRACKS);
    let pattern = scene.bank.pattern(scene.studio.pattern);
    for row in state.top_row..state.top_row + SHOWN_ROWS {
        let line = Rect { y: state.top_of(row), height: ROW_HEIGHT, ..TRACKS };
        if row.is_multiple_of(4) {
            canvas.fill(line, BEAT_COLOUR);
        }
        let number = if row == state.cursor.row() { theme::ACCENT } else { theme::FAINT_TEXT };
        canvas.label(line.x + 3, line.y + 1, &format!("{row:02}"), number);
        for channel in 0..CHANNELS {
            let has_cursor = channel == state.channel && state.focus == Focus::Notes;
            let cell = Cell {
                rect: Rect { x: left_of(channel), width: cell::WIDTH, ..line }.within(TRACKS),
                sfx: pattern.remembered_sfx(channel),
                row,
                cursor: has_cursor.then_some(&state.cursor),
                is_playing: playing_row(scene, channel) == Some(row),
            };
            match pattern.sfx(channel) {
                Some(sfx) if !scene.bank.is_drawn(sfx) => cell.draw(canvas, scene),
                _ => {
                    cell.draw_cursor(canvas);
                }
            }
        }
    }
    for channel in 0..CHANNELS {
        let column = Rect { x: left_of(channel), width: cell::WIDTH, ..TRACKS }.within(TRACKS);
        canvas.fill(Rect { x: column.x - 1, width: 1, ..column }, theme::PANEL);
        if pattern.sfx(channel).is_none() {
            canvas.label_centred(column, "off", UNHEARD_COLOUR);
        } else if scene.studio.preview.muted[channel] {
            canvas.dim_rect(column.x, column.y, column.width, column.height);
        }
    }
    let share = |rows: u8| TRACKS.height * i32::from(rows) / i32::from(ROWS);
    canvas.fill_rect(TRACKS.x, TRACKS.y + share(state.top_row), 1, share(SHOWN_ROWS) + 1, theme::FAINT_TEXT);
}
