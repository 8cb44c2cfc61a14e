//! One note as a tracker shows it: pitch, octave, instrument, volume and effect.

use std::ops::RangeInclusive;

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::{Effect, INSTRUMENT_COUNT};

use super::brush::{CUSTOM_INSTRUMENT_COLOUR, EFFECT_COLOUR, VOLUME_COLOUR};
use super::cursor::{Cursor, Field};
use super::studio::Scene;
use crate::editor::widget::{Paint, Rect, theme};
use crate::sound::{Bank, Note};

pub const WIDTH: i32 = 32;
pub const BEAT_COLOUR: u8 = theme::BACKGROUND;
pub const SELECTION_COLOUR: u8 = 28;
pub const PLAYING_COLOUR: u8 = 19;
/// For what is there, but not heard.
pub const UNHEARD_COLOUR: u8 = 5;
const WAVEFORM_COLOUR: u8 = 14;
/// Where each field begins, and where the last ends.
const EDGES: [i32; 6] = [0, 9, 14, 20, 26, WIDTH];

pub struct Cell<'a> {
    /// [`WIDTH`] wide.
    pub rect: Rect,
    pub sfx: u8,
    pub row: u8,
    /// If it is in this column.
    pub cursor: Option<&'a Cursor>,
    pub is_playing: bool,
}

impl Cell<'_> {
    pub fn draw(&self, canvas: &mut Overlay, scene: Scene) {
        if self.is_playing {
            canvas.fill(self.rect, PLAYING_COLOUR);
        }
        let focus = self.draw_cursor(canvas);
        let note = scene.bank.note(self.sfx, self.row);
        let is_heard = note.is_audible() && scene.bank.reaches(self.sfx, self.row);
        let shows_pitch = note.is_audible() || lends_pitch(scene.bank, self.sfx, self.row);
        for field in Field::ALL {
            let (text, colour) = face(note, field);
            let is_shown = if field <= Field::Octave { shows_pitch } else { note.is_audible() };
            let text = if is_shown && !(field == Field::Effect && note.effect == 0) { &text } else { "." };
            let colour = if focus == Some(field) {
                theme::WELL
            } else if is_heard && text != "." {
                colour
            } else {
                UNHEARD_COLOUR
            };
            canvas.label(
                self.rect.x + EDGES[field as usize] + 1,
                self.rect.y + (self.rect.height - 5) / 2,
                text,
                colour,
            );
        }
    }

    /// Returns the field that the cursor is on.
    pub fn draw_cursor(&self, canvas: &mut Overlay) -> Option<Field> {
        let cursor = self.cursor?;
        if let Some(selection) = cursor.selection()
            && selection.rows.contains(&self.row)
        {
            canvas.fill(self.span(selection.fields), SELECTION_COLOUR);
        }
        if cursor.row() != self.row {
            return None;
        }
        let field = cursor.place().field;
        canvas.fill(self.span(field..=field), theme::ACCENT);
        Some(field)
    }

    fn span(&self, fields: RangeInclusive<Field>) -> Rect {
        let (left, right) = (EDGES[*fields.start() as usize], EDGES[*fields.end() as usize + 1]);
        Rect {
            x: self.rect.x + left,
            width: (right - left - 1).max(if right == EDGES[1] { 9 } else { 5 }),
            ..self.rect
        }
    }
}

/// The field at `x` pixels from a cell's left, or the nearest.
pub fn field_at(x: i32) -> Field {
    Field::ALL.into_iter().rfind(|&field| EDGES[field as usize] <= x).unwrap_or_default()
}

fn face(note: Note, field: Field) -> (String, u8) {
    match field {
        Field::Pitch => (note.letter().to_owned(), theme::BRIGHT_TEXT),
        Field::Octave => (note.octave().to_string(), theme::TEXT),
        Field::Instrument => {
            let colour = if note.custom_instrument().is_some() { CUSTOM_INSTRUMENT_COLOUR } else { WAVEFORM_COLOUR };
            ((note.instrument % INSTRUMENT_COUNT).to_string(), colour)
        }
        Field::Volume => (note.volume.to_string(), VOLUME_COLOUR),
        Field::Effect => (note.effect.to_string(), EFFECT_COLOUR),
    }
}

/// Whether a slide after this row, or an arpeggio beside it, plays its pitch.
fn lends_pitch(bank: &Bank, sfx: u8, row: u8) -> bool {
    let has = |row: u8, effects: &[Effect]| {
        bank.note(sfx, row).is_audible() && effects.contains(&bank.sfx(sfx).row(row).effect())
    };
    let group = row / 4 * 4;
    has(row + 1, &[Effect::Slide])
        || (group..group + 4).any(|row| has(row, &[Effect::FastArpeggio, Effect::SlowArpeggio]))
}
