//! Drawing the sprite editor.

use kart8_console::Overlay;

use super::animation::MOST_FRAMES;
use super::controls::{self, FLAG_ROW, FOLLOWING_ROW, LENGTH_ROW, PEN_ROW, SPEED_ROW};
use super::state::{NAVIGATOR, SWATCHES, State};
use crate::editor::document::Data;
use crate::editor::drawing::grid::{Grid, TILE, UPPER_MAP};
use crate::editor::drawing::projection::Projection;
use crate::editor::drawing::tool::Tool;
use crate::editor::layout::{MAIN, SIDE_PANEL};
use crate::editor::tab::View;
use crate::editor::widget::{Paint, Rect, draw_buttons, theme};
use crate::input::{MouseButton, Point};

const SCREEN: Rect = Rect::new(SIDE_PANEL.x, SIDE_PANEL.bottom() - 64, 64, 64);
/// Below this a grid would hide the pixels.
const SMALLEST_GRID: i32 = 4;

pub fn draw(state: &State, canvas: &mut Overlay, view: &View) {
    draw_easel(state, canvas, view);
    draw_palette(state, canvas);
    draw_animation(state, canvas, view);
    let name = format!("sprite {}", state.numbering.show(state.sprite()));
    canvas.label(NAVIGATOR.window.x, MAIN.y + 3, &name, theme::BRIGHT_TEXT);
    if !state.is_wide {
        draw_navigator(state, canvas, view);
        draw_labels(state, canvas, view.data);
        draw_film(state, canvas, view);
    }
    draw_buttons(canvas, &controls::buttons(state, view.data), view.input.pointer);
}

/// Where a frame of the animation lies in the strip along the bottom.
pub fn film_rect(index: usize) -> Rect {
    Rect::new(MAIN.x + 21 * index as i32 + 1, MAIN.bottom() - 16, 16, 16)
}

fn draw_easel(state: &State, canvas: &mut Overlay, view: &View) {
    let projection = state.projection();
    let window = projection.window;
    let mut data = *view.data;
    let tool = state.painter.tool.in_effect(view.input.button.unwrap_or(MouseButton::Left), view.input);
    let pixel = state.pixel_at(view.input.pointer).filter(|_| tool != Tool::Pan);
    let cursor = pixel.map(|pixel| state.painter.preview(tool, pixel, state.area, &mut data));

    // The neighbours show dimly wherever the area leaves room.
    canvas.well(window);
    canvas.fill(window, theme::PANEL);
    projection.draw_sheet(canvas, &data, Grid::Sheet.bounds());
    canvas.dim_rect(window.x, window.y, window.width, window.height);
    let area = projection.rect_of(state.area);
    canvas.fill(area, theme::WELL);
    if let Some(previous) = state.animation.onion_skin(state.sprites()) {
        let corner = previous.scaled(TILE).corner();
        let skin = Rect { x: corner.x + state.area.x % TILE, y: corner.y + state.area.y % TILE, ..state.area };
        Projection::fitting(skin, window).draw_sheet(canvas, view.data, skin);
        canvas.dim_rect(area.x, area.y, area.width, area.height);
    }
    projection.draw_sheet(canvas, &data, state.area);

    if state.shows_grid {
        if projection.scale >= SMALLEST_GRID {
            projection.draw_lines(canvas, state.area, 1, theme::BACKGROUND);
        }
        projection.draw_lines(canvas, state.area, TILE, theme::FAINT_TEXT);
    }
    if let Some(cursor) = cursor {
        canvas.border_within(projection.rect_of(cursor).grown(1), window, theme::BRIGHT_TEXT);
        if projection.scale >= SMALLEST_GRID {
            canvas.border_within(projection.rect_of(cursor), window, theme::WELL);
        }
    }
    if let Some(selected) = state.painter.selected() {
        canvas.ants(projection.rect_of(selected).grown(1), window.grown(1), view.ticks);
    }
}

fn draw_palette(state: &State, canvas: &mut Overlay) {
    canvas.well(state.palette());
    for colour in 0..SWATCHES {
        canvas.fill(state.swatch(colour), colour);
    }
    let chosen = state.swatch(state.colour());
    canvas.border(chosen.grown(1), theme::BRIGHT_TEXT);
    canvas.border(chosen, theme::WELL);
}

fn draw_navigator(state: &State, canvas: &mut Overlay, view: &View) {
    NAVIGATOR.draw(canvas, view.data);
    let shared_from = NAVIGATOR.window.y + Grid::Sheet.upper_half().height;
    for x in [NAVIGATOR.window.x - 3, NAVIGATOR.window.right()] {
        canvas.fill(Rect::new(x, shared_from, 3, 1), theme::FAINT_TEXT);
    }
    if state.is_on_navigator(view.input.pointer) && view.input.button.is_none() {
        let place = NAVIGATOR.place_at(view.input.pointer);
        NAVIGATOR.mark(canvas, Rect::new(place.x, place.y, 1, 1).scaled(TILE), theme::FAINT_TEXT);
    }
    NAVIGATOR.mark(canvas, state.area, theme::BRIGHT_TEXT);
    if let Some(destination) = state.destination {
        NAVIGATOR.mark(canvas, destination.scaled(TILE), theme::ACCENT);
    }
    if let Some(selected) = state.painter.selected() {
        let window = NAVIGATOR.window;
        canvas.ants(selected.moved(window.x, window.y).grown(1), window.grown(1), view.ticks);
    }
}

fn draw_labels(state: &State, canvas: &mut Overlay, data: &Data) {
    let left = NAVIGATOR.window.x;
    canvas.label(PEN_ROW.x, PEN_ROW.y + 3, "pen", theme::FAINT_TEXT);
    canvas.label(left, FLAG_ROW.y + 3, "flags", theme::FAINT_TEXT);
    canvas.label(left, FOLLOWING_ROW.y + 3, "map follows a move", theme::FAINT_TEXT);
    let sprite = state.sprite();
    let use_count = UPPER_MAP.points().filter(|&cell| Grid::Map.get(data, cell) == sprite).count();
    let remark = match (sprite, use_count) {
        (0, _) => "the map's empty cell".to_owned(),
        (128.., _) => "shares bytes with map rows 32-63".to_owned(),
        (_, 0) => "not in map rows 0-31".to_owned(),
        (_, 1) => "in 1 cell of map rows 0-31".to_owned(),
        _ => format!("in {use_count} cells of map rows 0-31"),
    };
    canvas.label(left, FLAG_ROW.bottom() + 8, &remark, theme::FAINT_TEXT);
}

fn draw_animation(state: &State, canvas: &mut Overlay, view: &View) {
    let animation = &state.animation;
    canvas.well(SCREEN);
    draw_sprites(canvas, view.data, animation.shown(state.sprites(), view.ticks), SCREEN);
    canvas.label(LENGTH_ROW.x, SCREEN.y, "animation", theme::FAINT_TEXT);
    let count = animation.frames().len();
    canvas.label_centred(LENGTH_ROW, &format!("{count} frame{}", if count == 1 { "" } else { "s" }), theme::TEXT);
    canvas.label_centred(SPEED_ROW, &format!("{} fps", animation.rate()), theme::TEXT);
}

fn draw_film(state: &State, canvas: &mut Overlay, view: &View) {
    for index in 0..MOST_FRAMES {
        canvas.border(film_rect(index).grown(1), theme::PANEL);
    }
    for (index, frame) in state.animation.frames().into_iter().enumerate() {
        let rect = film_rect(index);
        canvas.well(rect);
        draw_sprites(canvas, view.data, frame, rect);
        if frame == state.sprites() {
            canvas.border(rect.grown(1), theme::BRIGHT_TEXT);
        }
    }
}

/// As large as they fit in `window`, or with pixels left out if they are larger than it.
fn draw_sprites(canvas: &mut Overlay, data: &Data, sprites: Rect, window: Rect) {
    let pixels = sprites.scaled(TILE);
    let side = pixels.width.max(pixels.height);
    if side <= window.width {
        return Projection::fitting(pixels, window).draw_sheet(canvas, data, pixels);
    }
    for point in window.points() {
        let x = pixels.x + (point.x - window.x) * side / window.width;
        let y = pixels.y + (point.y - window.y) * side / window.width;
        if pixels.contains(Point { x, y }) {
            canvas.set_pixel(point.x, point.y, Grid::Sheet.get(data, Point { x, y }));
        }
    }
}
