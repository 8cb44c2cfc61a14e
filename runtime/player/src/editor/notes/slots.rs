//! The panel below the game: what the game has just played, and which of the 64 sfx are used and which are free.

use kart8_console::Overlay;
use kart8_console::hardware::sound::Sound;
use kart8_console::hardware::sound::score::{CHANNELS, SFX_COUNT};

use super::brush::CUSTOM_INSTRUMENT_COLOUR;
use super::cell::UNHEARD_COLOUR;
use super::studio::{Editing, Scene};
use crate::editor::kind::TabKind;
use crate::editor::layout::SIDE_PANEL;
use crate::editor::widget::{Button, Paint, Rect, theme};
use crate::input::Point;
use crate::sound::{SfxUse, Usage};

const GRID: Rect = Rect::new(SIDE_PANEL.x, SIDE_PANEL.bottom() - 8 * SLOT_HEIGHT, SIDE_PANEL.width, 8 * SLOT_HEIGHT);
const SLOT_WIDTH: i32 = 16;
const SLOT_HEIGHT: i32 = 7;
const SHOWN_RECENT: usize = 5;
/// Each is a ground and an ink.
const EFFECT_COLOURS: (u8, u8) = (18, 14);
const MUSIC_COLOURS: (u8, u8) = (theme::PANEL, 12);
const INSTRUMENT_COLOURS: (u8, u8) = (19, CUSTOM_INSTRUMENT_COLOUR);

/// Something that the game has played, to go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Played {
    Sfx(u8),
    Pattern(u8),
}

impl Played {
    pub fn latest_sfx(game: Option<&Sound>) -> Option<Self> {
        game?.recent_sfx().next().map(Self::Sfx)
    }

    pub fn pattern(game: Option<&Sound>) -> Option<Self> {
        Some(Self::Pattern(game?.music_position()?.pattern))
    }

    pub fn go_to(played: Option<Self>, editing: &mut Editing) {
        match played {
            Some(Self::Sfx(sfx)) => editing.open_sfx(sfx),
            Some(Self::Pattern(pattern)) => {
                editing.studio.pattern = pattern;
                editing.next_tab = Some(TabKind::Music);
            }
            None => editing.say("the game has played nothing yet"),
        }
    }
}

pub fn played_buttons<Action>(game: Option<&Sound>, wrap: fn(Played) -> Action) -> Vec<Button<Action>> {
    let Some(game) = game else { return Vec::new() };
    let mut buttons = Vec::new();
    for (index, sfx) in (0..).zip(game.recent_sfx().take(SHOWN_RECENT)) {
        let rect = Rect::new(SIDE_PANEL.x + 27 + 14 * index, SIDE_PANEL.y, 13, 9);
        let is_sounding = (0..CHANNELS).any(|channel| game.channel_sfx(channel) == Some(sfx));
        let button = Button::new(rect, format!("{sfx:02}"), wrap(Played::Sfx(sfx)));
        let button =
            button.hint(format!("edit sfx {sfx}, which the game has played"), if index == 0 { "ctrl-g" } else { "" });
        buttons.push(button.chosen_if(is_sounding).accent(theme::LIVE));
    }
    if let Some(position) = game.music_position() {
        let pattern = position.pattern;
        let rect = Rect::new(SIDE_PANEL.right() - 28, SIDE_PANEL.y, 29, 9);
        let button = Button::new(rect, format!("pat {pattern:02}"), wrap(Played::Pattern(pattern)));
        buttons.push(button.hint(format!("edit pattern {pattern}, which the game is playing"), "ctrl-shift-g"));
    }
    buttons
}

pub fn slot_at(point: Point) -> Option<u8> {
    (0..SFX_COUNT).find(|&sfx| slot(sfx).contains(point))
}

pub fn describe(scene: Scene, sfx: u8) -> String {
    let usage = Usage::of(scene.bank);
    match usage.sfx(sfx) {
        SfxUse::Free => format!("sfx {sfx} is one of {} that are free", usage.free_sfx().len()),
        SfxUse::Effect => format!("sfx {sfx} has notes, and is in no pattern"),
        SfxUse::Instrument => format!("sfx {sfx} is an instrument"),
        SfxUse::Music => match *scene.bank.patterns_with(sfx) {
            [pattern] => format!("sfx {sfx} is in pattern {pattern}"),
            ref patterns => format!("sfx {sfx} is in {} patterns, from {}", patterns.len(), patterns[0]),
        },
    }
}

/// `chosen` gives the colour of each slot that stands out.
pub fn draw(canvas: &mut Overlay, scene: Scene, chosen: impl Fn(u8) -> Option<u8>) {
    let after = canvas.label(SIDE_PANEL.x, SIDE_PANEL.y + 2, "played", theme::FAINT_TEXT);
    if Played::latest_sfx(scene.game).is_none() {
        canvas.label(after + 4, SIDE_PANEL.y + 2, "no sfx yet", theme::FAINT_TEXT);
    }
    canvas.well(GRID);
    let usage = Usage::of(scene.bank);
    for sfx in 0..SFX_COUNT {
        let (ground, ink) = match (chosen(sfx), usage.sfx(sfx)) {
            (Some(colour), _) => (colour, theme::WELL),
            (None, SfxUse::Free) => (theme::WELL, UNHEARD_COLOUR),
            (None, SfxUse::Effect) => EFFECT_COLOURS,
            (None, SfxUse::Music) => MUSIC_COLOURS,
            (None, SfxUse::Instrument) => INSTRUMENT_COLOURS,
        };
        let rect = slot(sfx);
        let face = Rect { width: rect.width - 1, ..rect };
        let is_hovered = rect.contains(scene.pointer) && chosen(sfx).is_none();
        canvas.rounded(face, ground);
        canvas.label_centred(face, &format!("{sfx:02}"), if is_hovered { theme::BRIGHT_TEXT } else { ink });
        if scene.playing_row(sfx).is_some() {
            canvas.fill_rect(rect.x + 1, rect.y + 2, 2, 3, theme::LIVE);
        }
    }
}

fn slot(sfx: u8) -> Rect {
    let (column, row) = (i32::from(sfx % 8), i32::from(sfx / 8));
    Rect::new(GRID.x + column * SLOT_WIDTH, GRID.y + row * SLOT_HEIGHT, SLOT_WIDTH, SLOT_HEIGHT)
}
