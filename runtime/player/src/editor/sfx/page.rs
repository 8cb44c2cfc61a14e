//! Hands the sfx editor's keys, clicks and drawing to its parts.

use anyhow::Result;
use kart8_console::Overlay;

use super::actions::{self, Action, Number};
use super::controls;
use super::help;
use super::keyboard;
use super::pitch_view::{self, Lane};
use super::state::{BODY, Mode, State};
use super::tracker_view;
use super::wave_view;
use crate::editor::kind::TabKind;
use crate::editor::notes::cursor::{Movement, Selecting};
use crate::editor::notes::page::Page;
use crate::editor::notes::slots::{self, Played};
use crate::editor::notes::spinner::Spinner;
use crate::editor::notes::stroke::{self, Stroke};
use crate::editor::notes::studio::{Editing, Scene, Studio};
use crate::editor::notes::{clipboard, palette};
use crate::editor::tab::{HelpSection, PointerEvent};
use crate::editor::widget::{Hint, action_at, draw_buttons, hint_at, theme};
use crate::input::{Key, KeyPress, Modifiers, MouseButton, Point};
use crate::sound::transfer::Transfer;
use crate::sound::{Bank, Note, Preset, Snippet};
use crate::ui::Handled;

#[derive(Default)]
pub struct SfxPage {
    state: State,
    spinner: Spinner<Number>,
    /// With where the pointer last was.
    drag: Option<(Drag, Point)>,
}

#[derive(Clone, Copy)]
enum Drag {
    Lane(Lane),
    Tracker,
    Wave,
}

impl Page for SfxPage {
    const KIND: TabKind = TabKind::Sfx;
    const HELP: &'static [HelpSection] = help::HELP;

    fn key(&mut self, press: KeyPress, editing: &mut Editing) -> Handled {
        if let Some(action) = self.meaning(press, editing) {
            if !press.is_repeat || matches!(action, Action::Step(..) | Action::Transpose(_)) {
                action.perform(&mut self.state, editing);
            }
            return Handled::Yes;
        }
        let sfx = editing.studio.sfx;
        let mode = self.state.mode(editing.bank, sfx);
        match (Stroke::of(press, self.state.cursor.place().field, editing.studio.brush.octave), mode) {
            (Some(Stroke::Note(pitch)), Mode::Wave) => {
                editing.audition(sfx, Note { pitch, ..actions::sample_of(editing, sfx) })
            }
            (Some(Stroke::Backspace | Stroke::Delete), _) if self.state.anchor.is_some() => self.clear(editing),
            (Some(Stroke::Transpose(semitones)), Mode::Pitch) => {
                Action::Transpose(semitones).perform(&mut self.state, editing)
            }
            (Some(stroke), _) => stroke.apply(editing, &mut self.state.cursor, sfx),
            (None, _) => return self.move_cursor(press, mode, editing),
        }
        Handled::Yes
    }

    fn pointer(&mut self, event: PointerEvent, editing: &mut Editing) {
        let point = editing.input.pointer;
        let action = action_at(&controls::buttons(&self.state, editing.scene()), point);
        let number = if let Some(Action::Spin(number)) = action { Some(number) } else { None };
        if let Some((number, change)) = self.spinner.follow(event, number, editing.input) {
            return Action::Step(number, change).perform(&mut self.state, editing);
        }
        match (event, action) {
            (PointerEvent::Down(MouseButton::Left), Some(action)) => action.perform(&mut self.state, editing),
            (PointerEvent::Down(MouseButton::Left), None) => self.click(editing),
            (PointerEvent::Down(MouseButton::Right), None) => self.pick_instrument(editing),
            (PointerEvent::Drag(_), _) => self.drag(editing),
            (PointerEvent::Up(_), _) => self.drag = None,
            (PointerEvent::Wheel(turn), _) if BODY.contains(point) => {
                self.state.cursor.move_by(-i32::from(turn), Selecting::Drop)
            }
            _ => {}
        }
    }

    fn tick(&mut self, bank: &Bank, studio: &mut Studio) {
        if self.state.shown != studio.sfx {
            self.state.show(bank, studio, studio.sfx, Selecting::Drop);
        }
    }

    fn draw(&self, canvas: &mut Overlay, scene: Scene) {
        let sfx = scene.studio.sfx;
        match self.state.mode(scene.bank, sfx) {
            Mode::Pitch => pitch_view::draw(canvas, &self.state, scene),
            Mode::Tracker => {
                tracker_view::draw(canvas, &self.state, scene);
                keyboard::draw(canvas, scene);
            }
            Mode::Wave => wave_view::draw(canvas, scene),
        }
        let (first, last) = self.state.selected_sfx(sfx);
        slots::draw(canvas, scene, |slot| (first..=last).contains(&slot).then_some(theme::ACCENT));
        controls::draw_labels(canvas, &self.state, scene);
        draw_buttons(canvas, &controls::buttons(&self.state, scene), scene.pointer);
    }

    fn hint(&self, scene: Scene) -> Option<Hint> {
        if let Some(slot) = slots::slot_at(scene.pointer) {
            return Some(Hint::new(slots::describe(scene, slot), "- +"));
        }
        let body = match self.state.mode(scene.bank, scene.studio.sfx) {
            Mode::Pitch => pitch_view::hint(&self.state, scene),
            Mode::Tracker => tracker_view::hint(scene).or_else(|| keyboard::hint(scene)),
            Mode::Wave => wave_view::hint(scene),
        };
        body.or_else(|| hint_at(&controls::buttons(&self.state, scene), scene.pointer))
    }

    fn copy(&mut self, editing: &mut Editing) -> Option<String> {
        let sfx = editing.studio.sfx;
        let (first, last) = self.state.selected_sfx(sfx);
        Some(match self.state.cursor.selection() {
            Some(selection) if !editing.bank.is_drawn(sfx) => clipboard::copy_notes(editing, sfx, selection),
            _ => clipboard::copy_sfx(editing, first, last),
        })
    }

    fn clear(&mut self, editing: &mut Editing) {
        let sfx = editing.studio.sfx;
        let (first, last) = self.state.selected_sfx(sfx);
        match self.state.cursor.selection() {
            Some(selection) if !editing.bank.is_drawn(sfx) => stroke::clear(editing, sfx, &selection),
            _ => {
                let blank = Bank::default();
                for sfx in first..=last {
                    *editing.bank.sfx_mut(sfx) = blank.sfx_bytes(sfx);
                }
            }
        }
    }

    fn paste(&mut self, text: &str, editing: &mut Editing) -> Result<()> {
        let mut snippet = Snippet::parse(text)?;
        if snippet.patterns.is_empty() {
            let (first, _) = self.state.selected_sfx(editing.studio.sfx);
            return clipboard::paste(editing, text, &snippet, &self.state.cursor, first);
        }
        // No pattern has been chosen here, so none is replaced.
        snippet.close_tune();
        let mut transfer = Transfer::to(editing.bank.clone());
        let start = transfer.add_tune(&snippet)?;
        *editing.bank = transfer.finish();
        Played::go_to(Some(Played::Pattern(start)), editing);
        editing
            .say(format!("pasted {} at the free pattern {start}", clipboard::count(snippet.patterns.len(), "pattern")));
        Ok(())
    }
}

impl SfxPage {
    fn meaning(&self, press: KeyPress, editing: &Editing) -> Option<Action> {
        let Modifiers { ctrl, alt, shift } = press.modifiers;
        let has_notes = !editing.bank.is_drawn(editing.studio.sfx);
        Some(match press.key {
            Key::G if ctrl && shift => Action::GoTo(Played::pattern(editing.game)),
            Key::G if ctrl => Action::GoTo(Played::latest_sfx(editing.game)),
            Key::Digit6 if alt && has_notes => Action::Vary,
            key if alt && has_notes => {
                Action::Invent(*Preset::ALL.get(key.name().parse::<usize>().ok()?.checked_sub(1)?)?)
            }
            _ if ctrl || alt => return None,
            Key::Space if shift => Action::PlayFromCursor,
            Key::Space => Action::Play,
            Key::A => Action::Release,
            Key::Tab if self.state.chosen_mode == Mode::Pitch => Action::Show(Mode::Tracker),
            Key::Tab => Action::Show(Mode::Pitch),
            Key::Minus | Key::KeypadMinus => Action::Step(Number::Sfx, -1),
            Key::Equal | Key::KeypadPlus => Action::Step(Number::Sfx, 1),
            Key::Comma => Action::Step(Number::Speed, -1),
            Key::Period => Action::Step(Number::Speed, 1),
            _ => Action::Step(Number::Octave, palette::octave_key(press)?),
        })
    }

    fn move_cursor(&mut self, press: KeyPress, mode: Mode, editing: &mut Editing) -> Handled {
        let cursor = &mut self.state.cursor;
        let selecting = Selecting::with_shift(press.modifiers.shift);
        let stride = if press.modifiers.ctrl { 4 } else { 1 };
        match (mode, press.key) {
            (Mode::Wave, _) => return Handled::No,
            (Mode::Pitch, Key::Left) => cursor.move_by(-stride, selecting),
            (Mode::Pitch, Key::Right) => cursor.move_by(stride, selecting),
            (Mode::Pitch, Key::Up) => Stroke::Transpose(1).apply(editing, cursor, editing.studio.sfx),
            (Mode::Pitch, Key::Down) => Stroke::Transpose(-1).apply(editing, cursor, editing.studio.sfx),
            _ => match cursor.key(press) {
                Some(Movement::Within) => {}
                Some(Movement::Across(columns)) => {
                    cursor.move_by(columns * i32::from(tracker_view::COLUMN_ROWS), selecting)
                }
                None => return Handled::No,
            },
        }
        Handled::Yes
    }

    fn click(&mut self, editing: &mut Editing) {
        let point = editing.input.pointer;
        let sfx = editing.studio.sfx;
        let selecting = Selecting::with_shift(editing.input.modifiers().shift);
        if let Some(slot) = slots::slot_at(point) {
            return self.state.show(editing.bank, editing.studio, slot, selecting);
        }
        if !BODY.contains(point) {
            return;
        }
        self.state.anchor = None;
        match self.state.mode(editing.bank, sfx) {
            Mode::Pitch => {
                if let Some(lane) = Lane::at(point) {
                    lane.press(&mut self.state, editing);
                    self.drag = Some((Drag::Lane(lane), point));
                }
            }
            Mode::Tracker if tracker_view::AREA.contains(point) => {
                self.state.cursor.click(tracker_view::place_at(point), selecting, editing.studio.ticks);
                self.drag = Some((Drag::Tracker, point));
            }
            Mode::Tracker => {
                if let Some(pitch) = keyboard::pitch_at(point, editing.studio.brush.octave) {
                    Stroke::Note(pitch).apply(editing, &mut self.state.cursor, sfx);
                }
            }
            Mode::Wave => {
                self.drag = Some((Drag::Wave, point));
                self.drag(editing);
            }
        }
    }

    fn drag(&mut self, editing: &mut Editing) {
        let Some((drag, from)) = self.drag else { return };
        let point = editing.input.pointer;
        self.drag = Some((drag, point));
        // A key may have chosen another sfx since the button went down.
        match (drag, self.state.mode(editing.bank, editing.studio.sfx)) {
            (Drag::Lane(lane), Mode::Pitch) => lane.drag(from, &mut self.state, editing),
            (Drag::Tracker, Mode::Tracker) => self.state.cursor.drag_to(tracker_view::place_at(point)),
            (Drag::Wave, Mode::Wave) => {
                wave_view::drag(from, editing);
                actions::play(editing, 0);
            }
            _ => {}
        }
    }

    fn pick_instrument(&self, editing: &mut Editing) {
        let point = editing.input.pointer;
        let sfx = editing.studio.sfx;
        let row = match self.state.mode(editing.bank, sfx) {
            Mode::Pitch if Lane::at(point).is_some() => pitch_view::place_at(point).row,
            Mode::Tracker if tracker_view::AREA.contains(point) => tracker_view::place_at(point).row,
            _ => return,
        };
        let note = editing.bank.note(sfx, row);
        editing.studio.brush.instrument = note.instrument;
        editing.audition(sfx, note);
    }
}
