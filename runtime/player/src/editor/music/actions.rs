//! What the music editor's buttons and keys do.

use std::collections::BTreeSet;

use kart8_console::hardware::sound::score::{CHANNELS, Mark, PATTERN_COUNT, Pattern, ROWS, SFX_COUNT, SfxBytes};

use super::state::{Following, State};
use crate::editor::notes::cursor::{Cursor, Selecting};
use crate::editor::notes::palette::Choice;
use crate::editor::notes::slots::Played;
use crate::editor::notes::spinner::stepped;
use crate::editor::notes::studio::Editing;
use crate::sound::{DEFAULT_SPEED, Playing, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Step(Number, i32),
    /// The spinner's own business.
    Spin(Number),
    Play,
    PlayFromCursor,
    ToggleFollowing,
    ToggleMark(Mark),
    ToggleChannel(usize),
    Mute(usize),
    Solo(usize),
    OpenSfx(usize),
    /// Gives the cursor's channel a copy of its sfx.
    Unshare,
    Brush(Choice),
    GoTo(Option<Played>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Pattern,
    /// Of a channel.
    Sfx(usize),
    /// Of a channel's sfx.
    Speed(usize),
    /// The speeds of all the pattern's sfx.
    Tempo,
    Octave,
}

impl Action {
    pub fn perform(self, state: &mut State, editing: &mut Editing) {
        let number = editing.studio.pattern;
        let pattern = editing.bank.pattern(number);
        let preview = &mut editing.studio.preview;
        match self {
            Self::Step(number, change) => number.step(change, state, editing),
            Self::Spin(_) => {}
            Self::Play if preview.playing().is_some() => preview.stop(),
            Self::Play => play(state, editing, 0),
            Self::PlayFromCursor => {
                let sfx = pattern.sfx(state.channel).or(editing.bank.leader(number));
                let speed = sfx.map_or(0, |sfx| editing.bank.sfx(sfx).speed());
                play(state, editing, u32::from(state.cursor.row() / 8 * 8) * u32::from(speed));
            }
            Self::ToggleFollowing if state.following == Following::On => state.following = Following::Off,
            Self::ToggleFollowing => state.following = Following::On,
            Self::ToggleMark(mark) => editing.bank.pattern_mut(number).set_mark(mark, !pattern.has(mark)),
            Self::ToggleChannel(channel) if pattern.sfx(channel).is_some() => {
                editing.bank.pattern_mut(number).set_sfx(channel, None);
            }
            Self::ToggleChannel(channel) => {
                state.channel = channel;
                switch_on(editing, channel);
            }
            Self::Mute(channel) => preview.muted[channel] = !preview.muted[channel],
            Self::Solo(channel) => {
                preview.muted = if preview.muted == solo(channel) { [false; CHANNELS] } else { solo(channel) }
            }
            Self::OpenSfx(channel) => match pattern.sfx(channel) {
                Some(sfx) => editing.open_sfx(sfx),
                None => editing.say("this channel is off"),
            },
            Self::Unshare => match pattern.sfx(state.channel) {
                Some(old) => {
                    if let Some(new) = give_free_sfx(editing, state.channel, editing.bank.sfx_bytes(old)) {
                        editing.say(format!("this channel now plays sfx {new}, a copy of {old}"));
                    }
                }
                None => editing.say("this channel is off"),
            },
            Self::Brush(choice) => choice.choose(editing, &state.cursor, pattern.sfx(state.channel)),
            Self::GoTo(played) => {
                state.suspend_following();
                Played::go_to(played, editing);
            }
        }
    }
}

/// Which channels are muted while one plays alone.
pub fn solo(channel: usize) -> [bool; CHANNELS] {
    std::array::from_fn(|other| other != channel)
}

fn play(state: &mut State, editing: &mut Editing, ticks: u32) {
    let pattern = editing.studio.pattern;
    if state.following == Following::Suspended {
        state.following = Following::On;
    }
    editing.studio.preview.play_music(editing.bank, pattern, ticks);
    if editing.studio.preview.playing().is_none() {
        editing.say(format!("pattern {pattern} is empty: type some notes"));
    }
}

/// Music that the cursor follows goes there too.
pub fn show_pattern(state: &mut State, editing: &mut Editing, pattern: u8, selecting: Selecting) {
    let shown = std::mem::replace(&mut editing.studio.pattern, pattern);
    state.anchor = if selecting == Selecting::Extend { state.anchor.or(Some(shown)) } else { None };
    state.cursor.deselect();
    if editing.bank.is_vacant(pattern) {
        state.cursor = Cursor::default();
        state.reveal_cursor();
    }
    if state.following == Following::On && matches!(editing.studio.preview.playing(), Some(Playing::Music(_))) {
        if selecting == Selecting::Extend || editing.bank.leader(pattern).is_none() {
            state.suspend_following();
        } else {
            editing.studio.preview.play_music(editing.bank, pattern, 0);
        }
    }
}

/// The sfx of a channel. One that is off is given a blank sfx that keeps time with the pattern, or the one before.
pub fn sfx_to_write_in(editing: &mut Editing, channel: usize) -> Option<u8> {
    let number = editing.studio.pattern;
    let bank = &mut *editing.bank;
    if bank.is_vacant(number) && bank.leader(number).is_some() {
        *bank.pattern_mut(number) = Pattern::EMPTY;
    }
    if let Some(sfx) = bank.pattern(number).sfx(channel) {
        return Some(sfx);
    }
    let mut blank = SfxBytes::silent(DEFAULT_SPEED);
    let mut neighbours = [number, number.saturating_sub(1)].into_iter().filter(|&pattern| !bank.is_vacant(pattern));
    if let Some(leader) = neighbours.find_map(|pattern| bank.leader(pattern)) {
        blank.set_speed(bank.sfx(leader).speed());
        if bank.sfx(leader).length() < ROWS {
            blank.set_loop_points(bank.sfx(leader).length(), 0);
        }
    }
    blank.set_prefers_tracker_view(true);
    give_free_sfx(editing, channel, blank)
}

/// A channel gets back the sfx that it had, unless that is only the number that every new pattern holds.
fn switch_on(editing: &mut Editing, channel: usize) {
    let pattern = editing.bank.pattern_mut(editing.studio.pattern);
    let remembered = pattern.remembered_sfx(channel);
    if remembered == Pattern::EMPTY.remembered_sfx(channel) || remembered == 0 {
        sfx_to_write_in(editing, channel);
    } else {
        pattern.set_sfx(channel, Some(remembered));
    }
}

fn give_free_sfx(editing: &mut Editing, channel: usize, contents: SfxBytes) -> Option<u8> {
    let Some(&sfx) = Usage::of(editing.bank).free_sfx().first() else {
        editing.say("no sfx is free");
        return None;
    };
    *editing.bank.sfx_mut(sfx) = contents;
    editing.bank.pattern_mut(editing.studio.pattern).set_sfx(channel, Some(sfx));
    Some(sfx)
}

impl Number {
    fn step(self, change: i32, state: &mut State, editing: &mut Editing) {
        let number = editing.studio.pattern;
        let pattern = editing.bank.pattern(number);
        match self {
            Self::Pattern => {
                show_pattern(state, editing, stepped(number, change, 0, PATTERN_COUNT - 1), Selecting::Drop)
            }
            Self::Sfx(channel) => {
                let sfx = stepped(pattern.remembered_sfx(channel), change, 0, SFX_COUNT - 1);
                editing.bank.pattern_mut(number).set_sfx(channel, Some(sfx));
            }
            Self::Speed(channel) => step_speeds(editing, pattern.sfx(channel), change),
            Self::Tempo => step_speeds(editing, pattern.parts().map(|(_, sfx)| sfx), change),
            Self::Octave => editing.studio.brush.shift_octave(change),
        }
    }
}

fn step_speeds(editing: &mut Editing, numbers: impl IntoIterator<Item = u8>, change: i32) {
    for sfx in BTreeSet::from_iter(numbers) {
        let speed = stepped(editing.bank.sfx(sfx).speed(), change, 1, u8::MAX);
        editing.bank.sfx_mut(sfx).set_speed(speed);
    }
}
