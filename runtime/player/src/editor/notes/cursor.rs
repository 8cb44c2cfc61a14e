//! The place in an sfx at which keys act, and what is selected there.

use std::ops::RangeInclusive;

use kart8_console::hardware::sound::score::ROWS;

use crate::input::{Key, KeyPress};
use crate::sound::{Note, OCTAVE};

const LAST_ROW: u8 = ROWS - 1;
const DOUBLE_CLICK_TICKS: u32 = 20;

/// The columns of a note, from the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    #[default]
    Pitch,
    Octave,
    Instrument,
    Volume,
    Effect,
}

impl Field {
    pub const ALL: [Self; 5] = [Self::Pitch, Self::Octave, Self::Instrument, Self::Volume, Self::Effect];

    pub fn copy(self, from: Note, to: &mut Note) {
        match self {
            Self::Pitch => to.set_pitch(to.octave(), from.pitch % OCTAVE),
            Self::Octave => to.set_pitch(from.octave(), to.pitch % OCTAVE),
            Self::Instrument => to.instrument = from.instrument,
            Self::Volume => to.volume = from.volume,
            Self::Effect => to.effect = from.effect,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub row: u8,
    pub field: Field,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    pub rows: RangeInclusive<u8>,
    pub fields: RangeInclusive<Field>,
}

impl Selection {
    pub fn of_notes(rows: RangeInclusive<u8>) -> Self {
        Self { rows, fields: Field::Pitch..=Field::Effect }
    }

    pub fn everything() -> Self {
        Self::of_notes(0..=LAST_ROW)
    }

    /// `to`, with the selected fields of `from`.
    pub fn merge(&self, from: Note, mut to: Note) -> Note {
        // Taken together, the two halves of a pitch cannot leave the range on the way.
        if self.fields.contains(&Field::Pitch) && self.fields.contains(&Field::Octave) {
            to.pitch = from.pitch;
        }
        for field in Field::ALL.into_iter().filter(|field| self.fields.contains(field)) {
            field.copy(from, &mut to);
        }
        to
    }
}

/// What a key has done to the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    Within,
    /// It should go so many columns of notes to the right.
    Across(i32),
}

/// What becomes of the selection as the cursor moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selecting {
    Drop,
    Extend,
}

impl Selecting {
    pub fn with_shift(shift: bool) -> Self {
        if shift { Self::Extend } else { Self::Drop }
    }
}

#[derive(Default)]
pub struct Cursor {
    place: Place,
    /// The selection's other corner.
    anchor: Option<Place>,
    /// Whether it has come here by typing the row above.
    has_just_typed: bool,
    last_click: Option<(u32, Place)>,
}

impl Cursor {
    pub fn place(&self) -> Place {
        self.place
    }

    pub fn row(&self) -> u8 {
        self.place.row
    }

    pub fn has_just_typed(&self) -> bool {
        self.has_just_typed
    }

    /// One that stays in the column of pitches holds whole notes.
    pub fn selection(&self) -> Option<Selection> {
        let (one, other) = (self.anchor?, self.place);
        let rows = one.row.min(other.row)..=one.row.max(other.row);
        let fields = one.field.min(other.field)..=one.field.max(other.field);
        Some(if *fields.end() == Field::Pitch { Selection::of_notes(rows) } else { Selection { rows, fields } })
    }

    pub fn selection_or_note(&self) -> Selection {
        self.selection().unwrap_or(Selection::of_notes(self.row()..=self.row()))
    }

    /// After typing, it is the note that was typed.
    pub fn selection_or_latest_note(&self) -> Selection {
        if !self.has_just_typed {
            return self.selection_or_note();
        }
        let typed = self.row().checked_sub(1).unwrap_or(LAST_ROW);
        Selection::of_notes(typed..=typed)
    }

    pub fn move_to(&mut self, place: Place, selecting: Selecting) {
        self.anchor = match selecting {
            Selecting::Drop => None,
            Selecting::Extend => self.anchor.or(Some(self.place)),
        };
        self.place = Place { row: place.row.min(LAST_ROW), ..place };
        self.has_just_typed = false;
    }

    pub fn move_to_row(&mut self, row: u8, selecting: Selecting) {
        self.move_to(Place { row, ..self.place }, selecting);
    }

    /// It goes round at the ends, unless it is selecting.
    pub fn move_by(&mut self, rows: i32, selecting: Selecting) {
        let row = i32::from(self.row()) + rows;
        let row = if selecting == Selecting::Extend { row.max(0) } else { row.rem_euclid(ROWS.into()) };
        self.move_to_row(row as u8, selecting);
    }

    pub fn advance_after_typing(&mut self) {
        self.move_by(1, Selecting::Drop);
        self.has_just_typed = true;
    }

    pub fn deselect(&mut self) {
        self.move_by(0, Selecting::Drop);
    }

    pub fn select_all(&mut self) {
        self.move_to(Place { row: LAST_ROW, field: Field::Pitch }, Selecting::Drop);
        self.move_to(Place::default(), Selecting::Extend);
    }

    /// A second click in the same place selects that note.
    pub fn click(&mut self, place: Place, selecting: Selecting, now: u32) {
        let last_click = self.last_click.replace((now, place));
        if last_click.is_some_and(|(then, there)| there == place && now.wrapping_sub(then) <= DOUBLE_CLICK_TICKS) {
            self.move_to(Place { field: Field::Pitch, ..place }, Selecting::Drop);
            self.move_by(0, Selecting::Extend);
        } else {
            self.move_to(place, selecting);
        }
    }

    pub fn drag_to(&mut self, place: Place) {
        let has_left_the_click = self.last_click.take_if(|(_, clicked)| *clicked != place).is_some();
        if has_left_the_click || self.last_click.is_none() {
            self.move_to(place, Selecting::Extend);
        }
    }

    /// The tracker's keys for getting about.
    pub fn key(&mut self, press: KeyPress) -> Option<Movement> {
        let ctrl = press.modifiers.ctrl;
        let selecting = Selecting::with_shift(press.modifiers.shift);
        match press.key {
            Key::Up if !ctrl => self.move_by(-1, selecting),
            Key::Down if !ctrl => self.move_by(1, selecting),
            Key::Up | Key::PageUp => self.move_by(-4, selecting),
            Key::Down | Key::PageDown => self.move_by(4, selecting),
            Key::Home => self.move_to_row(0, selecting),
            Key::End => self.move_to_row(LAST_ROW, selecting),
            Key::Left if ctrl => return Some(Movement::Across(-1)),
            Key::Right if ctrl => return Some(Movement::Across(1)),
            Key::Left => return Some(self.move_sideways(-1, selecting)),
            Key::Right => return Some(self.move_sideways(1, selecting)),
            Key::A if ctrl => self.select_all(),
            _ => return None,
        }
        Some(Movement::Within)
    }

    fn move_sideways(&mut self, direction: i32, selecting: Selecting) -> Movement {
        let index = self.place.field as i32 + direction;
        let wrapped = index.rem_euclid(Field::ALL.len() as i32);
        if wrapped != index && selecting == Selecting::Extend {
            return Movement::Within;
        }
        self.move_to(Place { field: Field::ALL[wrapped as usize], ..self.place }, selecting);
        if wrapped == index { Movement::Within } else { Movement::Across(direction) }
    }
}
