//! The sfx editor's buttons.

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::INSTRUMENT_COUNT;

use super::actions::{Action, Filter, Number, ScaleChange, Shape};
use super::state::{BODY, Mode, State};
use crate::editor::layout::MAIN;
use crate::editor::notes::studio::Scene;
use crate::editor::notes::toolbar::{self, Toolbar};
use crate::editor::notes::{palette, slots, spinner};
use crate::editor::widget::{Button, Paint, icon, theme};
use crate::sound::{Note, OCTAVE, Preset, Scale};

const FILTER_LINE: i32 = MAIN.y + 10;
const SCALE_LINE: i32 = BODY.bottom() + 3;
const LAST_LINE: i32 = SCALE_LINE + 11;
const SPEED_LEFT: i32 = palette::LEFT;
const LOOP_LEFT: i32 = SPEED_LEFT + 51;
const TRANSPOSE_LEFT: i32 = MAIN.x + 190;

pub fn buttons(state: &State, scene: Scene) -> Vec<Button<Action>> {
    let mode = state.mode(scene.bank, scene.studio.sfx);
    let mut buttons = top_line(mode, scene);
    buttons.extend(filters(scene));
    buttons.extend(palette::buttons(FILTER_LINE, scene.studio.brush, Action::Brush, Action::Spin(Number::Octave)));
    buttons.extend(slots::played_buttons(scene.game, |played| Action::GoTo(Some(played))));
    if mode == Mode::Wave {
        buttons.extend(shapes(scene));
    } else {
        buttons.extend(timing(scene));
        buttons.extend(scale(state));
        buttons.extend(generator(scene));
        buttons.extend(transposition(state));
    }
    buttons
}

pub fn draw_labels(canvas: &mut Overlay, state: &State, scene: Scene) {
    palette::draw_labels(canvas, FILTER_LINE);
    let mut label = |x, y: i32, text| canvas.label(x, y + 2, text, theme::FAINT_TEXT);
    if state.mode(scene.bank, scene.studio.sfx) == Mode::Wave {
        label(MAIN.x, SCALE_LINE, "shape");
        label(MAIN.x, LAST_LINE, "to play notes on it, choose custom and its number in another sfx");
        return;
    }
    let is_length = matches!(scene.bank.sfx(scene.studio.sfx).loop_points(), (1.., 0));
    label(SPEED_LEFT, MAIN.y - 1, "speed");
    label(LOOP_LEFT, MAIN.y - 1, if is_length { " len" } else { "loop" });
    label(MAIN.x, SCALE_LINE, "scale");
    label(MAIN.x, LAST_LINE, "make");
    label(TRANSPOSE_LEFT, LAST_LINE, "pitch");
}

fn top_line(mode: Mode, scene: Scene) -> Vec<Button<Action>> {
    let sfx = scene.studio.sfx;
    let is_playing = scene.studio.preview.playing().is_some();
    let mut line = Toolbar::at(MAIN.x - 1, MAIN.y - 1);
    vec![
        line.sized(9, icon::PREVIOUS, Action::Step(Number::Sfx, -1)).hint("the sfx before", "-"),
        line.text(format!("sfx {sfx:02}"), Action::Spin(Number::Sfx)).hint("which sfx", spinner::KEYS),
        line.sized(9, icon::NEXT, Action::Step(Number::Sfx, 1)).hint("the next sfx", "+"),
        line.gap(4)
            .sized(17, if is_playing { toolbar::STOP } else { icon::PLAY }, Action::Play)
            .hint("play or stop", "space")
            .chosen_if(is_playing)
            .accent(theme::LIVE),
        line.gap(4)
            .text("pitch", Action::Show(Mode::Pitch))
            .hint("draw the notes", "tab")
            .chosen_if(mode == Mode::Pitch)
            .enabled_if(mode != Mode::Wave),
        line.text("tracker", Action::Show(Mode::Tracker))
            .hint("type the notes", "tab")
            .chosen_if(mode == Mode::Tracker)
            .enabled_if(mode != Mode::Wave),
        line.text("wave", Action::ToggleWave)
            .hint("make one of sfx 0 to 7 a drawn waveform, or notes again", "")
            .chosen_if(mode == Mode::Wave)
            .enabled_if(sfx < INSTRUMENT_COUNT),
    ]
}

fn timing(scene: Scene) -> [Button<Action>; 3] {
    let sfx = scene.bank.sfx(scene.studio.sfx);
    let (start, end) = sfx.loop_points();
    let mut line = Toolbar::at(SPEED_LEFT + 22, MAIN.y - 1);
    let speed = line.sized(19, sfx.speed().to_string(), Action::Spin(Number::Speed));
    let mut line = Toolbar::at(LOOP_LEFT + 18, MAIN.y - 1);
    [
        speed.hint(format!("ticks in a note: lower is faster; {}", spinner::KEYS), "comma period"),
        line.sized(18, start.to_string(), Action::Spin(Number::LoopStart))
            .hint("where the loop starts, or the length if the loop has no end", spinner::KEYS),
        line.sized(19, end.to_string(), Action::Spin(Number::LoopEnd)).hint("where the loop ends", spinner::KEYS),
    ]
}

fn filters(scene: Scene) -> [Button<Action>; 5] {
    let filters = scene.bank.sfx(scene.studio.sfx).filters();
    let mut line = Toolbar::at(MAIN.x - 1, FILTER_LINE);
    [
        (Filter::Noiz, "noiz", "make the noise white"),
        (Filter::Buzz, "buzz", "make each waveform buzz"),
        (Filter::Detune, "detune", "add a second voice: 1 is slightly off, 2 mostly an octave away"),
        (Filter::Reverb, "reverb", "add an echo, after 2 or 4 ticks"),
        (Filter::Dampen, "dampen", "muffle it, at two levels"),
    ]
    .map(|(filter, name, meaning)| {
        let level = filter.level(filters);
        let has_levels = !matches!(filter, Filter::Noiz | Filter::Buzz);
        let text = if has_levels { format!("{name} {level}") } else { name.to_owned() };
        line.text(text, Action::Filter(filter)).hint(meaning, "").chosen_if(level > 0)
    })
}

fn scale(state: &State) -> Vec<Button<Action>> {
    let mut line = Toolbar::at(MAIN.x + 22, SCALE_LINE);
    let snap = line.text("snap", Action::ToggleSnap).hint("keep drawn notes to the scale", "or hold ctrl");
    let mut buttons = vec![snap.chosen_if(state.snaps)];
    line.gap(2);
    for pitch in 0..OCTAVE {
        let letter = Note { pitch, ..Note::default() }.letter();
        let key = line.sized(7, &letter[letter.len() - 1..], Action::Scale(ScaleChange::Toggle(pitch)));
        let key = key.hint(format!("have {letter} in the scale"), "");
        buttons.push(key.chosen_if(state.scale.contains(pitch)).accent(theme::FAINT_TEXT));
    }
    buttons.extend([
        line.gap(1)
            .sized(9, icon::PREVIOUS, Action::Scale(ScaleChange::Transpose(-1)))
            .hint("the scale a semitone down", ""),
        line.sized(9, icon::NEXT, Action::Scale(ScaleChange::Transpose(1))).hint("the scale a semitone up", ""),
        line.text("inv", Action::Scale(ScaleChange::Invert)).hint("the notes that the scale lacks", ""),
    ]);
    line.gap(1);
    for (text, name, scale) in [
        ("pent", "c minor pentatonic", Scale::MINOR_PENTATONIC),
        ("maj", "c major", Scale::MAJOR),
        ("min", "c minor", Scale::MINOR),
        ("dim", "a diminished seventh", Scale::DIMINISHED),
        ("who", "whole tones", Scale::WHOLE_TONE),
    ] {
        let preset = line.text(text, Action::Scale(ScaleChange::Preset(scale))).hint(name, "");
        buttons.push(preset.chosen_if(state.scale == scale).accent(theme::FAINT_TEXT));
    }
    buttons
}

fn generator(scene: Scene) -> Vec<Button<Action>> {
    let mut line = Toolbar::at(MAIN.x + 22, LAST_LINE);
    let mut buttons = Vec::new();
    for (preset, key) in Preset::ALL.into_iter().zip(["alt-1", "alt-2", "alt-3", "alt-4", "alt-5"]) {
        let meaning = format!("replace this sfx with a new {}; each click gives another", preset.name());
        buttons.push(line.text(preset.name(), Action::Invent(preset)).hint(meaning, key));
    }
    let vary = line.gap(3).text("vary", Action::Vary).hint("change this sfx a little", "alt-6");
    buttons.push(vary.enabled_if(scene.bank.has_sound(scene.studio.sfx)));
    buttons
}

fn transposition(state: &State) -> [Button<Action>; 4] {
    let subject = match (state.cursor.selection(), state.chosen_mode) {
        (Some(_), _) => "the selection",
        (None, Mode::Tracker) => "the note",
        (None, _) => "the sfx",
    };
    let mut line = Toolbar::at(TRANSPOSE_LEFT + 22, LAST_LINE);
    [
        (-12, "an octave down", "shift-["),
        (-1, "a semitone down", "["),
        (1, "a semitone up", "]"),
        (12, "an octave up", "shift-]"),
    ]
    .map(|(by, meaning, key)| {
        line.text(format!("{by:+}"), Action::Transpose(by)).hint(format!("{subject} {meaning}"), key)
    })
}

fn shapes(scene: Scene) -> Vec<Button<Action>> {
    let mut line = Toolbar::at(MAIN.x + 22, SCALE_LINE);
    let shapes = [
        ("sine", Shape::Sine),
        ("triangle", Shape::Triangle),
        ("saw", Shape::Saw),
        ("square", Shape::Square),
        ("flat", Shape::Flat),
    ];
    let mut buttons =
        Vec::from(shapes.map(|(name, shape)| line.text(name, Action::Shape(shape)).hint("start from this shape", "")));
    let bass = line.gap(8).text("bass", Action::ToggleBass).hint("sound an octave lower", "");
    buttons.push(bass.chosen_if(scene.bank.sfx(scene.studio.sfx).is_bass()));
    buttons
}
