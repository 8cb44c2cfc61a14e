//! A piano below the tracker, which shows the computer's key for each note and can be clicked.

use kart8_console::Overlay;

use super::state::BODY;
use super::tracker_view::AREA;
use crate::editor::notes::piano::{self, KEYS};
use crate::editor::notes::studio::Scene;
use crate::editor::widget::{Hint, Paint, Rect, theme};
use crate::input::Point;
use crate::sound::{Note, OCTAVE};

const PIANO: Rect = Rect::new(BODY.x, AREA.bottom() + 4, BODY.width, BODY.bottom() - AREA.bottom() - 4);
const WHITE_WIDTH: i32 = 16;
const BLACK_WIDTH: i32 = 11;

struct PianoKey {
    rect: Rect,
    /// In [`KEYS`].
    index: u8,
}

/// The white ones first, since the black lie over them.
fn keys() -> Vec<PianoKey> {
    let mut keys = Vec::new();
    let mut x = PIANO.x + 1;
    for index in 0..KEYS.len() as u8 {
        if piano::is_black(index) {
            keys.push(PianoKey { rect: Rect::new(x - BLACK_WIDTH / 2 - 1, PIANO.y, BLACK_WIDTH, 33), index });
        } else {
            keys.push(PianoKey { rect: Rect::new(x, PIANO.y + 1, WHITE_WIDTH - 1, PIANO.height - 2), index });
            x += WHITE_WIDTH;
        }
    }
    keys.sort_by_key(|key| piano::is_black(key.index));
    keys
}

fn index_at(point: Point) -> Option<u8> {
    keys().into_iter().rfind(|key| key.rect.contains(point)).map(|key| key.index)
}

pub fn pitch_at(point: Point, octave: u8) -> Option<u8> {
    piano::pitch_at(index_at(point)?, octave)
}

pub fn hint(scene: Scene) -> Option<Hint> {
    let pitch = pitch_at(scene.pointer, scene.studio.brush.octave)?;
    let key = KEYS[usize::from(index_at(scene.pointer)?)];
    Some(Hint::new(format!("enter the note {}", Note { pitch, ..Note::default() }.name()), key.name()))
}

pub fn draw(canvas: &mut Overlay, scene: Scene) {
    canvas.well(PIANO);
    let sfx = scene.studio.sfx;
    let played = scene.playing_row(sfx).map(|row| scene.bank.note(sfx, row)).filter(|note| note.is_audible());
    let lit = scene.studio.preview.auditioned().or(played).map(|note| note.pitch);
    let hovered = index_at(scene.pointer);
    for PianoKey { rect, index } in keys() {
        let pitch = piano::pitch_at(index, scene.studio.brush.octave);
        let is_black = piano::is_black(index);
        let (ground, ink) = match pitch {
            None => (theme::PANEL, theme::PANEL),
            Some(_) if pitch == lit => (theme::ACCENT, theme::WELL),
            Some(_) if hovered == Some(index) => (theme::HOVER, theme::BRIGHT_TEXT),
            Some(_) if is_black => (theme::WELL, theme::TEXT),
            Some(_) => (theme::TEXT, theme::PANEL),
        };
        canvas.rounded(rect, ground);
        canvas.label_centred(Rect { y: rect.bottom() - 9, height: 5, ..rect }, KEYS[usize::from(index)].name(), ink);
        if let Some(pitch) = pitch
            && pitch.is_multiple_of(OCTAVE)
        {
            let name = Note { pitch, ..Note::default() }.name();
            canvas.label_centred(Rect { y: rect.bottom() - 19, height: 5, ..rect }, &name, theme::FAINT_TEXT);
        }
    }
}
