//! A piano roll beside the channels, with time running down as it does there.

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::{CHANNELS, Effect, MAX_PITCH, ROWS};

use super::actions;
use super::channels;
use super::state::{CHANNEL_COLOURS, Focus, ROLL, ROW_HEIGHT, SHOWN_ROWS, State};
use crate::editor::notes::cell::{BEAT_COLOUR, PLAYING_COLOUR, UNHEARD_COLOUR};
use crate::editor::notes::cursor::Selecting;
use crate::editor::notes::piano;
use crate::editor::notes::studio::{Editing, Scene};
use crate::editor::notes::sweep::crossed;
use crate::editor::widget::{Hint, Paint, Rect, theme};
use crate::input::{MouseButton, Point};
use crate::sound::{Note, OCTAVE};

const SEMITONE: i32 = 2;
const KEYS: Rect = Rect::new(ROLL.x, ROLL.y - 11, ROLL.width, 10);

fn pitch_at(point: Point) -> u8 {
    ((ROLL.nearest(point).x - ROLL.x) / SEMITONE) as u8
}

fn lane(pitch: u8) -> Rect {
    Rect { x: ROLL.x + SEMITONE * i32::from(pitch), width: SEMITONE, ..ROLL }
}

/// Draws in the cursor's channel on every row from `from` to the pointer, or with any button but the left clears them.
pub fn drag(from: Point, button: MouseButton, state: &mut State, editing: &mut Editing) {
    let to = editing.input.pointer;
    let draws = button == MouseButton::Left;
    state.cursor.move_to_row(state.row_at(to.y), Selecting::Drop);
    let sfx = if draws {
        actions::sfx_to_write_in(editing, state.channel)
    } else {
        state.sfx(editing.bank, editing.studio.pattern)
    };
    let Some(sfx) = sfx.filter(|&sfx| !editing.bank.is_drawn(sfx)) else { return };
    let place = |point: Point| (i32::from(state.row_at(point.y)), i32::from(pitch_at(point)));
    for (row, pitch) in crossed(place(from), place(to)) {
        let note = if draws { editing.studio.brush.note(pitch as u8) } else { Note::default() };
        if editing.bank.note(sfx, row as u8) != note {
            editing.enter(sfx, row as u8, note);
        }
    }
}

pub fn hint(state: &State, scene: Scene) -> Option<Hint> {
    let name = Note { pitch: pitch_at(scene.pointer), ..Note::default() }.name();
    let text = format!("draw {name} on note {} of channel {}", state.row_at(scene.pointer.y), state.channel);
    ROLL.contains(scene.pointer).then(|| Hint::new(text, "right-click: clear"))
}

pub fn draw(canvas: &mut Overlay, state: &State, scene: Scene) {
    draw_ground(canvas, state, scene);
    draw_keys(canvas, scene);
    // The cursor's channel lies on top.
    for channel in (1..=CHANNELS).map(|offset| (state.channel + offset) % CHANNELS) {
        draw_channel(canvas, state, scene, channel);
    }
    if ROLL.contains(scene.pointer) {
        let y = state.top_of(state.row_at(scene.pointer.y));
        canvas.fill(Rect { y, height: ROW_HEIGHT, ..lane(pitch_at(scene.pointer)) }, theme::BRIGHT_TEXT);
    }
}

fn draw_ground(canvas: &mut Overlay, state: &State, scene: Scene) {
    canvas.well(ROLL);
    for row in state.top_row..state.top_row + SHOWN_ROWS {
        let line = Rect { y: state.top_of(row), height: ROW_HEIGHT, ..ROLL };
        if channels::playing_row(scene, state.channel) == Some(row) {
            canvas.fill(line, PLAYING_COLOUR);
        } else if row == state.cursor.row() && state.focus == Focus::Notes {
            canvas.fill(line, theme::PANEL);
        } else if row.is_multiple_of(4) {
            canvas.fill(line, BEAT_COLOUR);
        }
    }
    for pitch in (OCTAVE..=MAX_PITCH).step_by(OCTAVE.into()) {
        canvas.fill(Rect { width: 1, ..lane(pitch) }, theme::PANEL);
    }
}

fn draw_keys(canvas: &mut Overlay, scene: Scene) {
    let key =
        |pitch: u8| Rect { y: KEYS.y, height: if piano::is_black(pitch) { 6 } else { KEYS.height }, ..lane(pitch) };
    canvas.fill(KEYS, theme::TEXT);
    for pitch in 0..=MAX_PITCH {
        if piano::is_black(pitch) {
            canvas.fill(key(pitch), theme::WELL);
        } else if pitch.is_multiple_of(OCTAVE) {
            canvas.fill(Rect { width: 1, ..key(pitch) }, theme::FAINT_TEXT);
        }
    }
    for (channel, sfx) in scene.bank.pattern(scene.studio.pattern).parts() {
        if let Some(row) = channels::playing_row(scene, channel)
            && scene.bank.note(sfx, row).is_audible()
            && !scene.studio.preview.muted[channel]
        {
            canvas.fill(key(scene.bank.note(sfx, row).pitch), theme::DANGER);
        }
    }
}

/// The rows are those of the cursor's channel, so the notes of a faster one are shorter.
fn draw_channel(canvas: &mut Overlay, state: &State, scene: Scene, channel: usize) {
    let bank = scene.bank;
    let pattern = scene.studio.pattern;
    let Some(sfx) = bank.pattern(pattern).sfx(channel) else { return };
    let ruler = state.sfx(bank, pattern).or(bank.leader(pattern)).unwrap_or(sfx);
    let top_of = |row: u8| {
        state.top_of(0)
            + i32::from(row) * ROW_HEIGHT * i32::from(bank.sfx(sfx).speed()) / i32::from(bank.sfx(ruler).speed())
    };
    for row in 0..ROWS {
        let note = bank.note(sfx, row);
        if !note.is_audible() || bank.is_drawn(sfx) {
            continue;
        }
        let next = bank.note(sfx, row + 1);
        let is_held = next.is_audible() && next.pitch == note.pitch && note.effect != Effect::FadeOut as u8;
        let height = (top_of(row + 1) - top_of(row) - i32::from(!is_held)).max(1);
        let is_heard = bank.reaches(sfx, row) && !scene.studio.preview.muted[channel];
        let colour = if is_heard { CHANNEL_COLOURS[channel] } else { UNHEARD_COLOUR };
        canvas.fill(Rect { y: top_of(row), height, ..lane(note.pitch) }.within(ROLL), colour);
    }
}
