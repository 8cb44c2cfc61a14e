//! Hands the music editor's keys, clicks and drawing to its parts.

use anyhow::{Context, Result, ensure};
use kart8_console::Overlay;
use kart8_console::hardware::sound::score::{CHANNELS, Mark, PATTERN_COUNT, Pattern};

use super::actions::{self, Action, Number};
use super::channels;
use super::controls;
use super::help;
use super::pattern_grid;
use super::roll;
use super::state::{CHANNEL_COLOURS, Focus, Following, ROLL, SHOWN_ROWS, State, TRACKS};
use crate::editor::kind::TabKind;
use crate::editor::notes::clipboard::{self, count};
use crate::editor::notes::cursor::{Movement, Selecting, Selection};
use crate::editor::notes::page::Page;
use crate::editor::notes::palette;
use crate::editor::notes::slots::{self, Played};
use crate::editor::notes::spinner::{Spinner, stepped};
use crate::editor::notes::stroke::{self, Stroke};
use crate::editor::notes::studio::{Editing, Scene, Studio};
use crate::editor::tab::{HelpSection, PointerEvent};
use crate::editor::widget::{Hint, action_at, draw_buttons, hint_at};
use crate::input::{Key, KeyPress, Modifiers, MouseButton, Point};
use crate::sound::transfer::{Arrival, Transfer};
use crate::sound::{Bank, Playing, Snippet};
use crate::ui::Handled;

#[derive(Default)]
pub struct MusicPage {
    state: State,
    spinner: Spinner<Number>,
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
enum Drag {
    Patterns,
    Tracks,
    /// With where the pointer last was.
    Roll(Point),
}

impl Page for MusicPage {
    const KIND: TabKind = TabKind::Music;
    const HELP: &'static [HelpSection] = help::HELP;

    fn key(&mut self, press: KeyPress, editing: &mut Editing) -> Handled {
        let state = &mut self.state;
        if let Some(action) = meaning(press, state, editing) {
            if !press.is_repeat || matches!(action, Action::Step(..)) {
                action.perform(state, editing);
            }
            return Handled::Yes;
        }
        let stroke = Stroke::of(press, state.cursor.place().field, editing.studio.brush.octave);
        match (state.focus, stroke, press.key) {
            (Focus::Patterns, _, Key::Tab | Key::Enter) => state.focus = Focus::Notes,
            (Focus::Notes, _, Key::Tab) => state.focus = Focus::Patterns,
            (Focus::Patterns, _, Key::Backspace | Key::Delete) => self.clear(editing),
            (_, Some(stroke), _) => self.type_in(stroke, editing),
            (Focus::Patterns, None, _) => return self.move_among_patterns(press, editing),
            (Focus::Notes, None, _) => return self.move_among_notes(press),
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
            (PointerEvent::Down(button), None) => self.click(button, editing),
            (PointerEvent::Drag(button), _) => self.drag(button, editing),
            (PointerEvent::Up(_), _) => self.drag = None,
            (PointerEvent::Wheel(turn), _) if TRACKS.contains(point) || ROLL.contains(point) => {
                self.state.suspend_following();
                self.state.scroll_to(i32::from(self.state.top_row) - 3 * i32::from(turn));
            }
            _ => {}
        }
    }

    fn tick(&mut self, bank: &Bank, studio: &mut Studio) {
        let state = &mut self.state;
        let Some(Playing::Music(position)) = studio.preview.playing() else { return };
        if state.following != Following::On {
            return;
        }
        studio.pattern = position.pattern;
        state.anchor = None;
        let leader_row =
            bank.leader(position.pattern).map_or(0, |sfx| position.ticks / u32::from(bank.sfx(sfx).speed()));
        state.cursor.move_to_row(
            studio.preview.sound().channel_row(state.channel).unwrap_or(leader_row as u8),
            Selecting::Drop,
        );
        state.scroll_to(i32::from(state.cursor.row()) - i32::from(SHOWN_ROWS / 2));
    }

    fn draw(&self, canvas: &mut Overlay, scene: Scene) {
        pattern_grid::draw(canvas, &self.state, scene);
        channels::draw(canvas, &self.state, scene);
        roll::draw(canvas, &self.state, scene);
        let pattern = scene.bank.pattern(scene.studio.pattern);
        slots::draw(canvas, scene, |slot| {
            pattern.parts().find(|&(_, sfx)| sfx == slot).map(|(channel, _)| CHANNEL_COLOURS[channel])
        });
        controls::draw_labels(canvas, scene);
        draw_buttons(canvas, &controls::buttons(&self.state, scene), scene.pointer);
    }

    fn hint(&self, scene: Scene) -> Option<Hint> {
        if let Some(slot) = slots::slot_at(scene.pointer) {
            let text = format!("{}; click to put it on channel {}", slots::describe(scene, slot), self.state.channel);
            return Some(Hint::new(text, "right-click: open"));
        }
        hint_at(&controls::buttons(&self.state, scene), scene.pointer)
            .or_else(|| pattern_grid::hint(scene))
            .or_else(|| channels::hint(&self.state, scene))
            .or_else(|| roll::hint(&self.state, scene))
    }

    fn copy(&mut self, editing: &mut Editing) -> Option<String> {
        if let Some((sfx, selection)) = self.selected_notes(editing) {
            return Some(clipboard::copy_notes(editing, sfx, selection));
        }
        let snippet = Snippet::of_patterns(editing.bank, self.state.selected_patterns(editing.studio.pattern));
        editing.say(format!("copied {} and {} sfx", count(snippet.patterns.len(), "pattern"), snippet.sfx.len()));
        Some(snippet.to_string())
    }

    fn clear(&mut self, editing: &mut Editing) {
        if let Some((sfx, selection)) = self.selected_notes(editing) {
            return stroke::clear(editing, sfx, &selection);
        }
        for pattern in self.state.selected_patterns(editing.studio.pattern) {
            *editing.bank.pattern_mut(pattern) = Pattern::EMPTY;
        }
    }

    fn paste(&mut self, text: &str, editing: &mut Editing) -> Result<()> {
        let snippet = Snippet::parse(text)?;
        if snippet.patterns.is_empty() {
            ensure!(
                snippet.sfx.len() == 1,
                "these are {} sfx with no pattern: paste them in the sfx editor",
                snippet.sfx.len()
            );
            let sfx = actions::sfx_to_write_in(editing, self.state.channel).context("no sfx is free")?;
            return clipboard::paste(editing, text, &snippet, &self.state.cursor, sfx);
        }
        let start = *self.state.selected_patterns(editing.studio.pattern).start();
        let mut transfer = Transfer::to(editing.bank.clone());
        transfer.paste_patterns(&snippet, start)?;
        let new = transfer.moves().iter().filter(|moved| moved.arrival == Arrival::Copied).count();
        *editing.bank = transfer.finish();
        let sfx =
            if new == 0 { "no new sfx were needed".to_owned() } else { format!("{new} sfx went into free slots") };
        editing.say(format!("pasted {} at pattern {start}; {sfx}", count(snippet.patterns.len(), "pattern")));
        Ok(())
    }
}

fn meaning(press: KeyPress, state: &State, editing: &Editing) -> Option<Action> {
    let Modifiers { ctrl, alt, shift } = press.modifiers;
    Some(match (ctrl, press.key) {
        (_, Key::M) if alt => Action::Mute(state.channel),
        (_, Key::S) if alt => Action::Solo(state.channel),
        _ if alt => return None,
        (true, Key::G) if shift => Action::GoTo(Played::pattern(editing.game)),
        (true, Key::G) => Action::GoTo(Played::latest_sfx(editing.game)),
        (true, Key::F) => Action::ToggleFollowing,
        (true, Key::T) => Action::ToggleChannel(state.channel),
        (true, Key::D) => Action::Unshare,
        (true, Key::Enter) => Action::OpenSfx(state.channel),
        (true, Key::LeftBracket) => Action::ToggleMark(Mark::LoopStart),
        (true, Key::RightBracket) => Action::ToggleMark(Mark::LoopBack),
        (true, Key::Period) => Action::ToggleMark(Mark::Stop),
        (true, _) => return None,
        (false, Key::Space) if shift => Action::PlayFromCursor,
        (false, Key::Space) => Action::Play,
        (false, Key::Minus | Key::KeypadMinus) => Action::Step(Number::Pattern, -1),
        (false, Key::Equal | Key::KeypadPlus) => Action::Step(Number::Pattern, 1),
        (false, Key::Comma) => Action::Step(Number::Tempo, -1),
        (false, Key::Period) => Action::Step(Number::Tempo, 1),
        (false, _) => Action::Step(Number::Octave, palette::octave_key(press)?),
    })
}

impl MusicPage {
    fn selected_notes(&self, editing: &Editing) -> Option<(u8, Selection)> {
        let sfx = self.state.sfx(editing.bank, editing.studio.pattern)?;
        let selection = self.state.cursor.selection()?;
        (self.state.focus == Focus::Notes).then_some((sfx, selection))
    }

    fn type_in(&mut self, stroke: Stroke, editing: &mut Editing) {
        let state = &mut self.state;
        state.focus = Focus::Notes;
        let sfx = match stroke {
            Stroke::Note(_) => actions::sfx_to_write_in(editing, state.channel),
            _ => state.sfx(editing.bank, editing.studio.pattern),
        };
        match sfx {
            Some(sfx) => stroke.apply(editing, &mut state.cursor, sfx),
            // It is a rest before the channel's first note.
            None if stroke == Stroke::Delete => state.cursor.move_by(1, Selecting::Drop),
            None => {}
        }
        state.reveal_cursor();
    }

    fn move_among_patterns(&mut self, press: KeyPress, editing: &mut Editing) -> Handled {
        let distance = match press.key {
            Key::Left => -1,
            Key::Right => 1,
            Key::Up => -i32::from(pattern_grid::COLUMNS),
            Key::Down => i32::from(pattern_grid::COLUMNS),
            Key::Home => -i32::from(PATTERN_COUNT),
            Key::End => i32::from(PATTERN_COUNT),
            _ => return Handled::No,
        };
        let pattern = stepped(editing.studio.pattern, distance, 0, PATTERN_COUNT - 1);
        actions::show_pattern(&mut self.state, editing, pattern, Selecting::with_shift(press.modifiers.shift));
        Handled::Yes
    }

    fn move_among_notes(&mut self, press: KeyPress) -> Handled {
        let state = &mut self.state;
        let Some(movement) = state.cursor.key(press) else { return Handled::No };
        if let Movement::Across(columns) = movement {
            state.channel = (state.channel as i32 + columns).rem_euclid(CHANNELS as i32) as usize;
            state.cursor.deselect();
        }
        if !matches!(press.key, Key::Left | Key::Right) || press.modifiers.shift {
            state.suspend_following();
        }
        state.reveal_cursor();
        Handled::Yes
    }

    fn click(&mut self, button: MouseButton, editing: &mut Editing) {
        let state = &mut self.state;
        let point = editing.input.pointer;
        let selecting = Selecting::with_shift(editing.input.modifiers().shift);
        if let Some(slot) = slots::slot_at(point) {
            match button {
                MouseButton::Left => {
                    editing.bank.pattern_mut(editing.studio.pattern).set_sfx(state.channel, Some(slot))
                }
                _ => editing.open_sfx(slot),
            }
        } else if let Some(pattern) = pattern_grid::pattern_at(point) {
            state.focus = Focus::Patterns;
            actions::show_pattern(state, editing, pattern, selecting);
            self.drag = Some(Drag::Patterns);
        } else if TRACKS.contains(point) {
            let channel = channels::channel_at(point);
            let selecting = if channel == state.channel { selecting } else { Selecting::Drop };
            state.focus = Focus::Notes;
            state.channel = channel;
            state.suspend_following();
            state.cursor.click(channels::place_at(state, channel, point), selecting, editing.studio.ticks);
            self.drag = Some(Drag::Tracks);
        } else if ROLL.contains(point) {
            state.focus = Focus::Notes;
            state.suspend_following();
            self.drag = Some(Drag::Roll(point));
            self.drag(button, editing);
        }
    }

    fn drag(&mut self, button: MouseButton, editing: &mut Editing) {
        let state = &mut self.state;
        let point = editing.input.pointer;
        match self.drag {
            Some(Drag::Patterns) => {
                if let Some(pattern) = pattern_grid::pattern_at(point)
                    && pattern != editing.studio.pattern
                {
                    actions::show_pattern(state, editing, pattern, Selecting::Extend);
                }
            }
            Some(Drag::Tracks) => {
                state.scroll_to(i32::from(state.top_row) + (point.y - TRACKS.nearest(point).y).signum());
                state.cursor.drag_to(channels::place_at(state, state.channel, point));
            }
            Some(Drag::Roll(from)) => {
                self.drag = Some(Drag::Roll(point));
                roll::drag(from, button, state, editing);
            }
            None => {}
        }
    }
}
