//! Which part of the map the game's picture shows.

use kart8_console::MapDraw;
use kart8_console::hardware::address::{CAMERA_X, CAMERA_Y, MAP, MAP_PAGE, MAP_WIDTH};

use crate::editor::drawing::grid::{Grid, TILE};
use crate::editor::drawing::projection::Projection;
use crate::editor::layout::GAME;
use crate::editor::widget::Rect;
use crate::input::Point;
use crate::session::Session;

/// The map as it lies in the game's picture: by the call of `map` that covers most of that, or the last of several that
/// cover as much, which is the foreground. A game that draws its tiles itself is taken at the word of its `camera`.
///
/// `None` if the game has given its map another place or width, so that its cells are not the editor's.
pub fn in_game(session: &Session) -> Option<Projection> {
    let ram = session.machine()?.ram();
    if usize::from(ram[MAP_PAGE]) << 8 != MAP || i32::from(ram[MAP_WIDTH]) != Grid::Map.bounds().width {
        return None;
    }
    let drawn = session.map_draws().iter().map(project);
    if let Some(largest) = drawn.max_by_key(|projection| projection.window.width * projection.window.height) {
        return Some(largest).filter(|largest| !largest.window.is_empty());
    }
    let camera = |address: usize| i32::from(i16::from_le_bytes([ram[address], ram[address + 1]]));
    let origin = Point { x: GAME.x - camera(CAMERA_X), y: GAME.y - camera(CAMERA_Y) };
    Some(Projection { window: GAME, origin, scale: TILE })
}

/// What the game shows, in pixels of the map.
pub fn view(session: &Session) -> Option<Rect> {
    let Projection { window, origin, .. } = in_game(session)?;
    Some(window.moved(-origin.x, -origin.y))
}

fn project(draw: &MapDraw) -> Projection {
    let covered =
        Rect::new(0, 0, draw.size.0, draw.size.1).scaled(TILE).moved(GAME.x + draw.corner.0, GAME.y + draw.corner.1);
    let origin = Point { x: covered.x - draw.cell.0 * TILE, y: covered.y - draw.cell.1 * TILE };
    Projection { window: covered.within(GAME), origin, scale: TILE }
}
