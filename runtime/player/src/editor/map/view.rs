//! Drawing the map editor.

use kart8_console::Overlay;

use super::camera;
use super::controls::{self, FLAG_ROW};
use super::state::{State, Surface};
use crate::editor::document::Data;
use crate::editor::drawing::flags;
use crate::editor::drawing::grid::{Grid, TILE, UPPER_MAP, place_of};
use crate::editor::drawing::navigator::Numbering;
use crate::editor::drawing::projection::Projection;
use crate::editor::drawing::tool::Tool;
use crate::editor::layout::MAIN;
use crate::editor::tab::View;
use crate::editor::widget::{Paint, Rect, draw_buttons, text_width, theme};
use crate::input::MouseButton;

/// In cells.
const SCREEN_SIDE: i32 = 16;

pub fn draw(state: &State, canvas: &mut Overlay, view: &View) {
    let projection = state.projection;
    let mut data = *view.data;
    let cursor = preview(state, view, &mut data);

    canvas.well(projection.window);
    canvas.fill(projection.window, theme::BACKGROUND);
    canvas.fill(projection.rect_of(Grid::Map.bounds()).within(projection.window), theme::WELL);
    if !state.shows_grid {
        projection.draw_lines(canvas, Grid::Map.bounds(), SCREEN_SIDE, theme::BACKGROUND);
    }
    projection.draw_map(canvas, &data);
    draw_marks(state, canvas, &data);
    draw_shared_rows(projection, canvas);
    if let Some(seen) = camera::view(view.session) {
        canvas.border_within(state.rect_of_pixels(seen).grown(1), projection.window.grown(1), theme::LIVE);
    }

    let in_game = camera::in_game(view.session);
    for projection in [Some(projection), in_game].into_iter().flatten() {
        if let Some(cursor) = cursor {
            canvas.border_within(projection.rect_of(cursor).grown(1), projection.window, theme::BRIGHT_TEXT);
        }
        if let Some(selected) = state.painter.selected() {
            canvas.ants(projection.rect_of(selected).grown(1), projection.window.grown(1), view.ticks);
        }
    }
    draw_brush(state, canvas, view);
    draw_buttons(canvas, &controls::buttons(state, view.data), view.input.pointer);
}

/// The cells that a click would change, after showing in `data` how.
fn preview(state: &State, view: &View, data: &mut Data) -> Option<Rect> {
    if let Some(picking) = state.painter.picking() {
        return Some(picking);
    }
    let (cell, surface) = state.cell_at(view.input.pointer, view.session)?;
    let tool = state.painter.tool.in_effect(view.input.button.unwrap_or(MouseButton::Left), view.input);
    let visible = state.projection_of(surface, view.session)?.visible();
    let mut untouched = *data;
    // The game's picture cannot show it, and the two should agree.
    let data = if surface == Surface::Map { data } else { &mut untouched };
    (tool != Tool::Pan).then(|| state.painter.preview(tool, cell, visible, data))
}

fn draw_marks(state: &State, canvas: &mut Overlay, data: &Data) {
    let projection = state.projection;
    let window = projection.window;
    if state.shows_grid {
        if projection.scale >= TILE / 2 {
            projection.draw_lines(canvas, Grid::Map.bounds(), 1, theme::BACKGROUND);
        }
        projection.draw_lines(canvas, Grid::Map.bounds(), SCREEN_SIDE, theme::FAINT_TEXT);
    }
    let is_blank: Vec<_> = (0..=u8::MAX).map(|sprite| is_blank(data, sprite)).collect();
    for cell in projection.visible().within(Grid::Map.bounds()).points() {
        let sprite = Grid::Map.get(data, cell);
        let rect = projection.rect_of(Rect::new(cell.x, cell.y, 1, 1));
        if sprite == 0 {
            continue;
        }
        if is_blank[usize::from(sprite)] {
            canvas.fill(Rect::new(rect.centre().x, rect.centre().y, 1, 1).within(window), theme::HOVER);
        }
        if state.shows_flags {
            draw_flags(canvas, flags::of(data, sprite), rect, window);
        }
        if state.numbering == Numbering::Hex && projection.scale >= TILE && rect.within(window) == rect {
            canvas.fill(Rect::new(rect.x, rect.y, 8, 7), theme::WELL);
            canvas.label(rect.x + 1, rect.y + 1, &format!("{sprite:02x}"), theme::BRIGHT_TEXT);
        }
    }
}

fn is_blank(data: &Data, sprite: u8) -> bool {
    let place = place_of(sprite);
    Rect::new(place.x, place.y, 1, 1).scaled(TILE).points().all(|pixel| Grid::Sheet.get(data, pixel) == 0)
}

/// A frame in the colour of the lowest flag, over the darkened tile, and a dot for each further one.
fn draw_flags(canvas: &mut Overlay, set: u8, cell: Rect, window: Rect) {
    let shown = cell.within(window);
    let mut raised = (0..flags::COUNT).filter(|flag| set >> flag & 1 != 0);
    let Some(lowest) = raised.next() else { return };
    canvas.dim_rect(shown.x, shown.y, shown.width, shown.height);
    canvas.border_within(cell, window, flags::colour(lowest));
    let side = cell.width / 4;
    for (place, flag) in (0..).zip(raised) {
        let dot = Rect::new(place % 3 * side, place / 3 * side, side, side).moved(cell.x + side / 2, cell.y + side / 2);
        canvas.fill(dot.within(window), flags::colour(flag));
    }
}

fn draw_shared_rows(projection: Projection, canvas: &mut Overlay) {
    let upper = projection.rect_of(UPPER_MAP);
    let line = Rect { y: upper.bottom(), height: 1, ..upper }.within(projection.window);
    for point in line.points().filter(|point| point.x % 4 < 2) {
        canvas.set_pixel(point.x, point.y, theme::FAINT_TEXT);
    }
    let text = "shared with sprites 128-255";
    let label = Rect::new(line.right() - text_width(text) - 4, line.y + 1, text_width(text) + 4, 9);
    if !line.is_empty() && label.within(projection.window) == label {
        canvas.fill(label, theme::BACKGROUND);
        canvas.label_centred(label, text, theme::FAINT_TEXT);
    }
}

fn draw_brush(state: &State, canvas: &mut Overlay, view: &View) {
    let navigator = state.navigator;
    navigator.draw(canvas, view.data);
    if navigator.window.contains(view.input.pointer) && view.input.button.is_none() {
        let place = navigator.place_at(view.input.pointer);
        navigator.mark(canvas, Rect::new(place.x, place.y, 1, 1).scaled(TILE), theme::FAINT_TEXT);
    }
    navigator.mark(canvas, state.sprites().scaled(TILE), theme::BRIGHT_TEXT);

    let picture = Rect::new(MAIN.x, FLAG_ROW.y + 2, TILE, TILE);
    let pixels = Rect { width: 1, height: 1, ..state.sprites() }.scaled(TILE);
    canvas.well(picture);
    if state.tile() != 0 {
        Projection::fitting(pixels, picture).draw_sheet(canvas, view.data, pixels);
    }
    let y = FLAG_ROW.y + 3;
    let brush = &state.painter.brush;
    let name = format!("tile {}", state.numbering.show(state.tile()));
    let end = canvas.label(picture.right() + 4, y, &name, theme::BRIGHT_TEXT);
    if brush.cells().len() > 1 {
        canvas.label(end + 4, y, &format!("in a block of {}x{}", brush.width(), brush.height()), theme::FAINT_TEXT);
    }
    canvas.label_right(FLAG_ROW.x - 4, y, "flags", theme::FAINT_TEXT);
}
