//! The buttons that set the brush.

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::INSTRUMENT_COUNT;

use super::brush::{self, Brush, CUSTOM_INSTRUMENT_COLOUR, EFFECT_COLOUR, EFFECTS, VOLUME_COLOUR, WAVEFORMS};
use super::cursor::{Cursor, Selection};
use super::studio::Editing;
use crate::editor::layout::MAIN;
use crate::editor::widget::{Button, Face, Paint, Rect, theme};
use crate::input::{Key, KeyPress};
use crate::sound::Note;

/// The palette takes the right of one line of buttons and the whole of the next.
pub const HEIGHT: i32 = 22;
/// Where it begins on its first line.
pub const LEFT: i32 = MAIN.x + 168;
const ALL_NOTES: &str = "shift-click: every note";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Instrument(u8),
    Volume(u8),
    Effect(u8),
    /// Goes between the waveforms and the instruments in sfx 0 to 7.
    OtherInstruments,
}

/// `octave` is the action of a spinner for the brush's octave.
pub fn buttons<Action>(top: i32, brush: Brush, wrap: fn(Choice) -> Action, octave: Action) -> Vec<Button<Action>> {
    let is_custom = brush.instrument >= INSTRUMENT_COUNT;
    let mut buttons = Vec::new();
    for (index, x) in (0..8).zip(0..) {
        let volume =
            Button::new(Rect::new(LEFT + 14 + 8 * x, top, 7, 9), index.to_string(), wrap(Choice::Volume(index)));
        buttons.push(
            volume.hint(format!("volume {index}"), ALL_NOTES).chosen_if(brush.volume == index).accent(VOLUME_COLOUR),
        );

        let instrument = if is_custom { INSTRUMENT_COUNT + index } else { index };
        let face: Face = if is_custom { index.to_string().into() } else { WAVEFORMS[usize::from(index)].1.into() };
        let button =
            Button::new(Rect::new(MAIN.x - 1 + 16 * x, top + 11, 15, 11), face, wrap(Choice::Instrument(instrument)));
        let button = button.hint(format!("{index}: {}", brush::instrument_name(instrument)), ALL_NOTES);
        buttons.push(button.chosen_if(brush.instrument == instrument).accent(brush::instrument_colour(instrument)));

        let (name, icon) = EFFECTS[usize::from(index)];
        let effect = Button::new(Rect::new(LEFT + 12 + 12 * x, top + 11, 11, 11), icon, wrap(Choice::Effect(index)));
        buttons.push(
            effect.hint(format!("{index}: {name}"), ALL_NOTES).chosen_if(brush.effect == index).accent(EFFECT_COLOUR),
        );
    }
    buttons.extend([
        Button::new(Rect::new(MAIN.x + 128, top + 11, 31, 11), "custom", wrap(Choice::OtherInstruments))
            .hint("play notes on sfx 0 to 7 in place of the waveforms", "")
            .chosen_if(is_custom)
            .accent(CUSTOM_INSTRUMENT_COLOUR),
        Button::new(Rect::new(LEFT + 81, top, 26, 9), format!("oct {}", brush.octave), octave)
            .hint("the octave of the piano keys", "semicolon quote"),
    ]);
    buttons
}

pub fn draw_labels(canvas: &mut Overlay, top: i32) {
    canvas.label(LEFT, top + 2, "vol", theme::FAINT_TEXT);
    canvas.label(LEFT + 2, top + 14, "fx", theme::FAINT_TEXT);
}

/// How many octaves a key moves the brush by.
pub fn octave_key(press: KeyPress) -> Option<i32> {
    match press.key {
        Key::Semicolon | Key::KeypadSlash => Some(-1),
        Key::Apostrophe | Key::KeypadAsterisk => Some(1),
        _ => None,
    }
}

impl Choice {
    /// Sets the brush, and the selected notes of `sfx` too, or with Shift all of them.
    pub fn choose(self, editing: &mut Editing, cursor: &Cursor, sfx: Option<u8>) {
        let brush = &mut editing.studio.brush;
        match self {
            Self::Instrument(instrument) => brush.instrument = instrument,
            Self::Volume(volume) => brush.volume = volume,
            Self::Effect(effect) => brush.effect = effect,
            Self::OtherInstruments => brush.instrument ^= INSTRUMENT_COUNT,
        }
        let sample = brush.sample();
        editing.audition(sfx.unwrap_or(editing.studio.sfx), sample);
        let selection =
            if editing.input.modifiers().shift { Some(Selection::everything()) } else { cursor.selection() };
        let (Some(sfx), Some(selection)) = (sfx, selection) else { return };
        for row in selection.rows {
            let note = editing.bank.note(sfx, row);
            if note.is_audible() && !editing.bank.is_drawn(sfx) {
                editing.bank.set_note(sfx, row, self.painted(note));
            }
        }
    }

    fn painted(self, note: Note) -> Note {
        match self {
            Self::Instrument(instrument) => Note { instrument, ..note },
            Self::Volume(volume) => Note { volume, ..note },
            Self::Effect(effect) => Note { effect, ..note },
            Self::OtherInstruments => note,
        }
    }
}
