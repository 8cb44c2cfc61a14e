//! An sfx as a graph to draw in: pitches, then volumes, then a ruler that selects.

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::{MAX_PITCH, MAX_VOLUME, ROWS};

use super::state::{BODY, State};
use crate::editor::notes::brush::{self, EFFECT_COLOUR, EFFECTS, VOLUME_COLOUR};
use crate::editor::notes::cell::{BEAT_COLOUR, PLAYING_COLOUR, SELECTION_COLOUR, UNHEARD_COLOUR};
use crate::editor::notes::cursor::{Field, Place, Selecting};
use crate::editor::notes::studio::{Editing, Scene};
use crate::editor::notes::sweep::crossed;
use crate::editor::widget::{Hint, Paint, Rect, theme};
use crate::input::Point;
use crate::sound::{Note, OCTAVE};

const COLUMN: i32 = 8;
const SEMITONE: i32 = 2;
const PITCHES: Rect = Rect::new(BODY.x + 17, BODY.y, COLUMN * ROWS as i32, SEMITONE * (MAX_PITCH as i32 + 1));
const VOLUMES: Rect = Rect::new(PITCHES.x, PITCHES.bottom() + 1, PITCHES.width, 2 * (MAX_VOLUME as i32 + 1) + 1);
const RULER: Rect = Rect::new(PITCHES.x, VOLUMES.bottom() + 1, PITCHES.width, BODY.bottom() - VOLUMES.bottom() - 1);
const LOOP_COLOUR: u8 = theme::KEY;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Pitches,
    Volumes,
    Ruler,
}

impl Lane {
    pub fn at(point: Point) -> Option<Self> {
        let lanes = [(PITCHES, Self::Pitches), (VOLUMES, Self::Volumes), (RULER, Self::Ruler)];
        lanes.into_iter().find(|(rect, _)| rect.contains(point)).map(|(_, lane)| lane)
    }

    pub fn press(self, state: &mut State, editing: &mut Editing) {
        let point = editing.input.pointer;
        let selecting = Selecting::with_shift(self == Self::Ruler && editing.input.modifiers().shift);
        match self {
            Self::Ruler => state.cursor.click(place_at(point), selecting, editing.studio.ticks),
            _ => {
                self.drag(point, state, editing);
                let sfx = editing.studio.sfx;
                editing.audition(sfx, editing.bank.note(sfx, place_at(point).row));
            }
        }
    }

    /// Draws on every note from `from` to the pointer, however fast that has moved.
    pub fn drag(self, from: Point, state: &mut State, editing: &mut Editing) {
        let to = editing.input.pointer;
        if self == Self::Ruler {
            return state.cursor.drag_to(place_at(to));
        }
        let sfx = editing.studio.sfx;
        for (row, y) in crossed((place_at(from).row.into(), from.y), (place_at(to).row.into(), to.y)) {
            let old = editing.bank.note(sfx, row as u8);
            let new = if self == Self::Pitches {
                drawn(old, y, state, editing)
            } else {
                Note { volume: volume_at(y), ..old }
            };
            if new != old {
                editing.enter(sfx, row as u8, new);
            }
        }
        state.cursor.move_to(place_at(to), Selecting::Drop);
    }
}

fn drawn(old: Note, y: i32, state: &State, editing: &Editing) -> Note {
    let brush = editing.studio.brush;
    let modifiers = editing.input.modifiers();
    if modifiers.shift {
        return if old.is_audible() { Note { instrument: brush.instrument, ..old } } else { old };
    }
    let pitch = if modifiers.ctrl || state.snaps { state.scale.snap(pitch_at(y)) } else { pitch_at(y) };
    let volume = if old.is_audible() { old.volume } else { brush.volume };
    Note { volume, ..brush.note(pitch) }
}

pub fn place_at(point: Point) -> Place {
    Place { row: ((PITCHES.nearest(point).x - PITCHES.x) / COLUMN) as u8, field: Field::Pitch }
}

fn pitch_at(y: i32) -> u8 {
    ((PITCHES.bottom() - 1 - y) / SEMITONE).clamp(0, MAX_PITCH.into()) as u8
}

fn volume_at(y: i32) -> u8 {
    ((VOLUMES.bottom() - 2 - y) / 2).clamp(0, MAX_VOLUME.into()) as u8
}

fn top_of(pitch: u8) -> i32 {
    PITCHES.bottom() - SEMITONE * (i32::from(pitch) + 1)
}

fn column(row: u8) -> Rect {
    Rect::new(PITCHES.x + COLUMN * i32::from(row), BODY.y, COLUMN, BODY.height)
}

pub fn hint(state: &State, scene: Scene) -> Option<Hint> {
    let row = place_at(scene.pointer).row;
    let note = brush::describe(row, scene.bank.note(scene.studio.sfx, row));
    Some(match Lane::at(scene.pointer)? {
        Lane::Pitches => {
            let pitch = pitch_at(scene.pointer.y);
            let pitch = if state.snaps { state.scale.snap(pitch) } else { pitch };
            Hint::new(format!("draw {} on {note}", Note { pitch, ..Note::default() }.name()), "")
        }
        Lane::Volumes => Hint::new(format!("draw volume {} on {note}", volume_at(scene.pointer.y)), ""),
        Lane::Ruler => Hint::new("drag to select notes", "shift-left shift-right"),
    })
}

pub fn draw(canvas: &mut Overlay, state: &State, scene: Scene) {
    canvas.well(BODY);
    draw_ground(canvas, state, scene);
    let sfx = scene.studio.sfx;
    for row in 0..ROWS {
        let note = scene.bank.note(sfx, row);
        if note.is_audible() {
            draw_note(canvas, row, note, scene.bank.reaches(sfx, row));
        }
    }
    draw_ruler(canvas, state, scene);
    if PITCHES.contains(scene.pointer) {
        let pitch = pitch_at(scene.pointer.y);
        let top = top_of(if state.snaps { state.scale.snap(pitch) } else { pitch });
        canvas.fill_rect(column(place_at(scene.pointer).row).x + 1, top, COLUMN - 1, SEMITONE, theme::BRIGHT_TEXT);
    }
}

fn draw_ground(canvas: &mut Overlay, state: &State, scene: Scene) {
    for row in (0..ROWS).filter(|row| row / 4 % 2 == 0) {
        canvas.fill(column(row), BEAT_COLOUR);
    }
    for row in state.cursor.selection().into_iter().flat_map(|selection| selection.rows) {
        canvas.fill(column(row), theme::PANEL);
    }
    if let Some(row @ ..ROWS) = scene.playing_row(scene.studio.sfx) {
        canvas.fill(column(row), PLAYING_COLOUR);
    }
    for pitch in 0..=MAX_PITCH {
        let y = top_of(pitch) + 1;
        if pitch.is_multiple_of(OCTAVE) {
            canvas.fill_rect(PITCHES.x, y, PITCHES.width, 1, theme::PANEL);
            canvas.label(BODY.x + 2, y - 4, &Note { pitch, ..Note::default() }.name(), theme::FAINT_TEXT);
        }
        if state.scale.contains(pitch) {
            canvas.fill_rect(PITCHES.x - 4, y, 3, 1, if state.snaps { theme::ACCENT } else { theme::PANEL });
        }
    }
    canvas.label(BODY.x + 2, VOLUMES.y + 6, "vol", theme::FAINT_TEXT);
    for lane in [VOLUMES, RULER] {
        canvas.fill_rect(BODY.x, lane.y - 1, BODY.width, 1, theme::PANEL);
    }
}

fn draw_note(canvas: &mut Overlay, row: u8, note: Note, is_reached: bool) {
    let ink = |colour| if is_reached { colour } else { UNHEARD_COLOUR };
    let (x, top) = (column(row).x + 1, top_of(note.pitch));
    let bar = Rect::new(x, top, COLUMN - 1, PITCHES.bottom() - top);
    canvas.fill(bar, ink(brush::instrument_colour(note.instrument)));
    canvas.dim_rect(bar.x, bar.y + SEMITONE, bar.width, bar.height - SEMITONE);
    if note.effect != 0 {
        let y = if top - 7 < PITCHES.y { top + 4 } else { top - 7 };
        canvas.icon_centred(Rect::new(x, y, COLUMN - 1, 5), EFFECTS[usize::from(note.effect)].1, ink(EFFECT_COLOUR));
    }
    let height = 2 * i32::from(note.volume) + 2;
    canvas.fill_rect(x, VOLUMES.bottom() - 1 - height, COLUMN - 1, height, ink(VOLUME_COLOUR));
    canvas.dim_rect(x, VOLUMES.bottom() + 1 - height, COLUMN - 1, height - 2);
}

fn draw_ruler(canvas: &mut Overlay, state: &State, scene: Scene) {
    for row in state.cursor.selection().into_iter().flat_map(|selection| selection.rows) {
        canvas.fill(column(row).within(RULER), SELECTION_COLOUR);
    }
    let cursor = state.cursor.row();
    canvas.fill(Rect { width: COLUMN + 1, ..column(cursor).within(RULER) }, theme::ACCENT);
    for row in (0..ROWS).filter(|&row| row == cursor || (row.is_multiple_of(4) && row.abs_diff(cursor) > 1)) {
        let colour = if row == cursor { theme::WELL } else { theme::FAINT_TEXT };
        canvas.label(column(row).x + 1, RULER.y + 1, &format!("{row:02}"), colour);
    }
    let sfx = scene.bank.sfx(scene.studio.sfx);
    let ends = match sfx.looped_rows() {
        Some(rows) => vec![rows.start, rows.end],
        None if sfx.length() < ROWS => vec![sfx.length()],
        None => Vec::new(),
    };
    for row in ends.into_iter().filter(|&row| row <= ROWS) {
        for y in (BODY.y..RULER.y).step_by(2) {
            canvas.set_pixel(column(row).x, y, LOOP_COLOUR);
        }
    }
}
