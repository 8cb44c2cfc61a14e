//! What the sfx editor's buttons and keys do.

use kart8_console::hardware::sound::score::{DRAWN_SAMPLES, Filters, INSTRUMENT_COUNT, ROWS, SFX_COUNT};

use super::state::{Mode, State};
use crate::editor::notes::cursor::{Field, Place, Selecting, Selection};
use crate::editor::notes::palette::Choice;
use crate::editor::notes::slots::Played;
use crate::editor::notes::spinner::stepped;
use crate::editor::notes::stroke;
use crate::editor::notes::studio::Editing;
use crate::sound::{Note, Preset, Scale};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Step(Number, i32),
    /// The spinner's own business.
    Spin(Number),
    Play,
    PlayFromCursor,
    Release,
    Show(Mode),
    ToggleWave,
    ToggleBass,
    Shape(Shape),
    Filter(Filter),
    Brush(Choice),
    GoTo(Option<Played>),
    Transpose(i8),
    ToggleSnap,
    Scale(ScaleChange),
    Invent(Preset),
    Vary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Sfx,
    Speed,
    LoopStart,
    LoopEnd,
    Octave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Noiz,
    Buzz,
    Detune,
    Reverb,
    Dampen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScaleChange {
    Toggle(u8),
    Transpose(i8),
    Invert,
    Preset(Scale),
}

/// Something to start a drawn waveform from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Sine,
    Triangle,
    Saw,
    Square,
    Flat,
}

impl Action {
    pub fn perform(self, state: &mut State, editing: &mut Editing) {
        let sfx = editing.studio.sfx;
        match self {
            Self::Step(number, change) => number.step(change, state, editing),
            Self::Spin(_) => {}
            Self::Play if editing.studio.preview.playing().is_some() => editing.studio.preview.stop(),
            Self::Play => play(editing, 0),
            Self::PlayFromCursor => play(editing, state.cursor.row() / 8 * 8),
            Self::Release => editing.studio.preview.release(),
            Self::Show(mode) => {
                state.chosen_mode = mode;
                if mode == Mode::Pitch && state.cursor.place().field != Field::Pitch {
                    state.cursor.move_to(Place { row: state.cursor.row(), field: Field::Pitch }, Selecting::Drop);
                }
            }
            Self::ToggleWave => toggle_wave(editing),
            Self::ToggleBass => {
                let is_bass = editing.bank.sfx(sfx).is_bass();
                editing.bank.sfx_mut(sfx).set_bass(!is_bass);
                play(editing, 0);
            }
            Self::Shape(shape) => {
                for index in 0..DRAWN_SAMPLES {
                    editing.bank.sfx_mut(sfx).set_drawn_sample(index, shape.level(index));
                }
                play(editing, 0);
            }
            Self::Filter(filter) => {
                let filters = filter.cycled(editing.bank.sfx(sfx).filters());
                editing.bank.sfx_mut(sfx).set_filters(filters);
                editing.audition(sfx, sample_of(editing, sfx));
            }
            Self::Brush(choice) => choice.choose(editing, &state.cursor, Some(sfx)),
            Self::GoTo(played) => Played::go_to(played, editing),
            Self::Transpose(semitones) => {
                let selection = match state.chosen_mode {
                    Mode::Tracker => state.cursor.selection_or_latest_note(),
                    _ => state.cursor.selection().unwrap_or(Selection::everything()),
                };
                stroke::transpose(editing, sfx, &selection, semitones);
            }
            Self::ToggleSnap => state.snaps = !state.snaps,
            Self::Scale(ScaleChange::Toggle(semitone)) => state.scale.toggle(semitone),
            Self::Scale(ScaleChange::Transpose(semitones)) => state.scale.transpose(semitones),
            Self::Scale(ScaleChange::Invert) => state.scale.invert(),
            Self::Scale(ScaleChange::Preset(scale)) => state.scale = scale,
            Self::Invent(preset) => {
                state.generator.stir(editing.studio.ticks.into());
                *editing.bank.sfx_mut(sfx) = state.generator.invent(preset);
                play(editing, 0);
            }
            Self::Vary => {
                state.generator.vary(editing.bank.sfx_mut(sfx));
                play(editing, 0);
            }
        }
    }
}

pub fn play(editing: &mut Editing, row: u8) {
    let sfx = editing.studio.sfx;
    if editing.bank.is_drawn(sfx) {
        editing.audition(sfx, sample_of(editing, sfx));
    } else {
        editing.studio.preview.play_sfx(editing.bank, sfx, row);
    }
}

/// A note that shows off an sfx: its first, or one that is played on it if it is a waveform.
pub fn sample_of(editing: &Editing, sfx: u8) -> Note {
    let sample = editing.studio.brush.sample();
    if editing.bank.is_drawn(sfx) {
        return Note { instrument: INSTRUMENT_COUNT + sfx, volume: 5, effect: 0, ..sample };
    }
    (0..ROWS).map(|row| editing.bank.note(sfx, row)).find(|note| note.is_audible()).unwrap_or(sample)
}

/// The rows stay as they are, so that a second click brings the notes back.
fn toggle_wave(editing: &mut Editing) {
    let sfx = editing.studio.sfx;
    let is_drawn = editing.bank.is_drawn(sfx);
    // A new cart's sfx 0 has speed 1, which a waveform would take for bass.
    if !editing.bank.has_sound(sfx) {
        editing.bank.sfx_mut(sfx).set_bass(false);
    }
    editing.bank.sfx_mut(sfx).set_drawn_waveform(!is_drawn);
    editing.studio.preview.stop();
}

impl Number {
    fn step(self, change: i32, state: &mut State, editing: &mut Editing) {
        let number = editing.studio.sfx;
        let is_drawn = editing.bank.is_drawn(number);
        let sfx = editing.bank.sfx_mut(number);
        let (start, end) = sfx.view().loop_points();
        // Beyond this, an instrument's loop start would make it a waveform.
        let last_row = i8::MAX as u8;
        match self {
            Self::Sfx => {
                state.show(editing.bank, editing.studio, stepped(number, change, 0, SFX_COUNT - 1), Selecting::Drop)
            }
            Self::Octave => editing.studio.brush.shift_octave(change),
            _ if is_drawn => {}
            Self::Speed => sfx.set_speed(stepped(sfx.view().speed(), change, 1, u8::MAX)),
            Self::LoopStart => sfx.set_loop_points(stepped(start, change, 0, last_row.max(start)), end),
            Self::LoopEnd => sfx.set_loop_points(start, stepped(end, change, 0, last_row.max(end))),
        }
    }
}

impl Filter {
    pub fn level(self, filters: Filters) -> u8 {
        match self {
            Self::Noiz => filters.noiz.into(),
            Self::Buzz => filters.buzz.into(),
            Self::Detune => filters.detune,
            Self::Reverb => filters.reverb,
            Self::Dampen => filters.dampen,
        }
    }

    fn cycled(self, filters: Filters) -> Filters {
        let next = (self.level(filters) + 1) % 3;
        match self {
            Self::Noiz => Filters { noiz: !filters.noiz, ..filters },
            Self::Buzz => Filters { buzz: !filters.buzz, ..filters },
            Self::Detune => Filters { detune: next, ..filters },
            Self::Reverb => Filters { reverb: next, ..filters },
            Self::Dampen => Filters { dampen: next, ..filters },
        }
    }
}

impl Shape {
    fn level(self, index: usize) -> i8 {
        let phase = index as f32 / DRAWN_SAMPLES as f32;
        let level = match self {
            Self::Sine => (phase * std::f32::consts::TAU).sin(),
            Self::Triangle => 1.0 - (4.0 * ((phase + 0.25) % 1.0) - 2.0).abs(),
            Self::Saw => 2.0 * phase - 1.0,
            Self::Square => 0.6_f32.copysign(0.49 - phase),
            Self::Flat => 0.0,
        };
        (level * 100.0).round() as i8
    }
}
