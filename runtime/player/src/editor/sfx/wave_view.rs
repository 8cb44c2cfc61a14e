//! The 64 samples of a drawn waveform.

use kart8_console::Overlay;
use kart8_console::hardware::sound::score::DRAWN_SAMPLES;

use super::state::BODY;
use crate::editor::notes::brush::CUSTOM_INSTRUMENT_COLOUR;
use crate::editor::notes::cell::BEAT_COLOUR;
use crate::editor::notes::studio::{Editing, Scene};
use crate::editor::notes::sweep::crossed;
use crate::editor::widget::{Hint, Paint, Rect, theme};
use crate::input::Point;

const SAMPLE_WIDTH: i32 = 4;
/// A pixel is two levels high.
const GRAPH: Rect = Rect::new(BODY.x + 9, BODY.y + 13, SAMPLE_WIDTH * DRAWN_SAMPLES as i32, 128);
const FILL_COLOUR: u8 = 19;
const MIDDLE: i32 = GRAPH.centre().y;

fn index_at(point: Point) -> i32 {
    (GRAPH.nearest(point).x - GRAPH.x) / SAMPLE_WIDTH
}

fn level_at(y: i32) -> i8 {
    (2 * (MIDDLE - y)).clamp(i8::MIN.into(), i8::MAX.into()) as i8
}

/// Draws on every sample from `from` to the pointer.
pub fn drag(from: Point, editing: &mut Editing) {
    let to = editing.input.pointer;
    for (index, y) in crossed((index_at(from), from.y), (index_at(to), to.y)) {
        editing.bank.sfx_mut(editing.studio.sfx).set_drawn_sample(index as usize, level_at(y));
    }
}

pub fn hint(scene: Scene) -> Option<Hint> {
    let text = format!("draw level {} on sample {}", level_at(scene.pointer.y), index_at(scene.pointer));
    BODY.contains(scene.pointer).then(|| Hint::new(text, "the piano keys play it"))
}

pub fn draw(canvas: &mut Overlay, scene: Scene) {
    canvas.well(BODY);
    let quarter = Rect { width: GRAPH.width / 4, ..GRAPH }.grown(1);
    canvas.fill(quarter, BEAT_COLOUR);
    canvas.fill(quarter.moved(GRAPH.width / 2, 0), BEAT_COLOUR);
    canvas.border(GRAPH.grown(2), theme::PANEL);
    canvas.fill_rect(GRAPH.x, MIDDLE, GRAPH.width, 1, theme::PANEL);
    for (index, level) in (0..).zip(scene.bank.sfx(scene.studio.sfx).drawn_samples()) {
        let x = GRAPH.x + index * SAMPLE_WIDTH;
        let y = MIDDLE - i32::from(level) / 2;
        canvas.fill(Rect::spanning(Point { x, y }, Point { x: x + SAMPLE_WIDTH - 2, y: MIDDLE }), FILL_COLOUR);
        canvas.fill_rect(x, y - 1, SAMPLE_WIDTH - 1, 2, CUSTOM_INSTRUMENT_COLOUR);
    }
}
