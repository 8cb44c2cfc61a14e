//! The keys that change notes, and what each does.

use kart8_console::hardware::sound::score::{INSTRUMENT_COUNT, ROWS};

use super::cursor::{Cursor, Field, Selecting, Selection};
use super::piano;
use super::studio::Editing;
use crate::input::{Key, KeyPress};
use crate::sound::{Note, OCTAVE};

/// How many notes of a transposed selection are played.
const PHRASE_LENGTH: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Note(u8),
    /// From 0 to 7, for the cursor's field.
    Digit(u8),
    Backspace,
    Delete,
    InsertRow,
    RemoveRow,
    Transpose(i8),
}

impl Stroke {
    pub fn of(press: KeyPress, field: Field, octave: u8) -> Option<Self> {
        if press.modifiers.ctrl || press.modifiers.alt {
            return None;
        }
        let shift = press.modifiers.shift;
        let interval = if shift { OCTAVE as i8 } else { 1 };
        match (press.key, digit_of(press.key)) {
            (Key::Backspace | Key::Delete, _) if shift => Some(Self::RemoveRow),
            (Key::Backspace, _) => Some(Self::Backspace),
            (Key::Delete, _) => Some(Self::Delete),
            (Key::Enter | Key::Insert, _) => Some(Self::InsertRow),
            (Key::LeftBracket, _) => Some(Self::Transpose(-interval)),
            (Key::RightBracket, _) => Some(Self::Transpose(interval)),
            (_, Some(digit)) if field != Field::Pitch => (digit < 8).then_some(Self::Digit(digit)),
            // A piano key that is held is one note.
            _ if press.is_repeat => None,
            _ => piano::pitch_of(press, octave).map(Self::Note),
        }
    }

    pub fn apply(self, editing: &mut Editing, cursor: &mut Cursor, sfx: u8) {
        if editing.bank.is_drawn(sfx) {
            return editing.say(format!("sfx {sfx} is a drawn waveform, and has no notes"));
        }
        let row = cursor.row();
        match self {
            Self::Note(pitch) => {
                editing.enter(sfx, row, editing.studio.brush.note(pitch));
                cursor.advance_after_typing();
            }
            Self::Digit(digit) => {
                editing.enter(sfx, row, with_digit(editing.bank.note(sfx, row), cursor.place().field, digit));
                cursor.advance_after_typing();
            }
            Self::Backspace | Self::Delete if cursor.selection().is_some() => {
                clear(editing, sfx, &cursor.selection_or_note());
            }
            Self::Backspace => {
                if cursor.has_just_typed() || (row > 0 && !editing.bank.note(sfx, row).is_audible()) {
                    cursor.move_by(-1, Selecting::Drop);
                }
                clear(editing, sfx, &cursor.selection_or_note());
            }
            Self::Delete => {
                clear(editing, sfx, &cursor.selection_or_note());
                cursor.move_by(1, Selecting::Drop);
            }
            Self::InsertRow => {
                for later in (row + 1..ROWS).rev() {
                    editing.bank.set_note(sfx, later, editing.bank.note(sfx, later - 1));
                }
                editing.bank.set_note(sfx, row, Note::default());
                cursor.move_by(1, Selecting::Drop);
            }
            Self::RemoveRow => {
                for later in row..ROWS {
                    editing.bank.set_note(sfx, later, editing.bank.note(sfx, later + 1));
                }
            }
            Self::Transpose(semitones) => transpose(editing, sfx, &cursor.selection_or_latest_note(), semitones),
        }
    }
}

fn digit_of(key: Key) -> Option<u8> {
    key.name().trim_start_matches("keypad-").parse().ok()
}

fn with_digit(mut note: Note, field: Field, digit: u8) -> Note {
    match field {
        Field::Pitch | Field::Octave => note.set_pitch(digit, note.pitch % OCTAVE),
        Field::Instrument => note.instrument = note.instrument / INSTRUMENT_COUNT * INSTRUMENT_COUNT + digit,
        Field::Volume => note.volume = digit,
        Field::Effect => note.effect = digit,
    }
    note
}

pub fn clear(editing: &mut Editing, sfx: u8, selection: &Selection) {
    for row in selection.rows.clone() {
        editing.bank.set_note(sfx, row, selection.merge(Note::default(), editing.bank.note(sfx, row)));
    }
}

/// Moves all the notes or none, so that a tune keeps its shape, and plays the first few.
pub fn transpose(editing: &mut Editing, sfx: u8, selection: &Selection, semitones: i8) {
    let mut moved = Vec::new();
    for row in selection.rows.clone() {
        let note = editing.bank.note(sfx, row);
        match note.transposed(semitones) {
            // A silent row's pitch counts in slides and arpeggios, but a blank row stays blank.
            Some(higher) if note != Note::default() => moved.push((row, higher)),
            None if note.is_audible() => return editing.say(format!("{} can go no further", note.name())),
            _ => {}
        }
    }
    for &(row, note) in &moved {
        editing.bank.set_note(sfx, row, note);
    }
    let heard: Vec<Note> =
        moved.iter().map(|&(_, note)| note).filter(|note| note.is_audible()).take(PHRASE_LENGTH).collect();
    if heard.is_empty() {
        editing.say("there is no note here to transpose");
    } else {
        editing.studio.preview.audition_phrase(editing.bank, sfx, &heard);
    }
}
