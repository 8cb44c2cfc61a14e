//! What the map editor shows, and where.

use super::camera;
use crate::editor::drawing::block::Block;
use crate::editor::drawing::grid::{Grid, SPRITES, TILE, place_of, sprite_at};
use crate::editor::drawing::navigator::{Navigator, Numbering};
use crate::editor::drawing::painter::Painter;
use crate::editor::drawing::projection::Projection;
use crate::editor::layout::{MAIN, SIDE_PANEL};
use crate::editor::widget::Rect;
use crate::input::Point;
use crate::session::Session;

const WINDOW: Rect = Rect::new(MAIN.x, MAIN.y + 15, MAIN.width, MAIN.height - 29);
/// Half of the sheet shows at a time.
pub const PAGE_ROWS: i32 = SPRITES.height / 2;
/// The sides of a cell. At the smallest the whole map shows.
const SMALLEST_SCALE: i32 = 2;
const LARGEST_SCALE: i32 = 32;

pub struct State {
    pub painter: Painter,
    pub projection: Projection,
    pub navigator: Navigator,
    pub numbering: Numbering,
    pub shows_grid: bool,
    pub shows_flags: bool,
    /// Whether the view goes along with the game's camera.
    pub follows_camera: bool,
}

/// Where cells can be painted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Map,
    Game,
}

impl State {
    pub fn new() -> Self {
        let navigator = Navigator { window: Rect { height: PAGE_ROWS * TILE, ..SIDE_PANEL }, first_row: 0 };
        Self {
            painter: Painter::new(Grid::Map, 1),
            projection: Projection { window: WINDOW, origin: WINDOW.corner(), scale: TILE },
            numbering: Numbering::default(),
            shows_grid: false,
            shows_flags: false,
            follows_camera: false,
            navigator,
        }
    }

    pub fn projection_of(&self, surface: Surface, session: &Session) -> Option<Projection> {
        match surface {
            Surface::Map => Some(self.projection),
            Surface::Game => camera::in_game(session),
        }
    }

    /// The cell of the map under `point`, and where it is seen.
    pub fn cell_at(&self, point: Point, session: &Session) -> Option<(Point, Surface)> {
        let surface = if WINDOW.contains(point) { Surface::Map } else { Surface::Game };
        let projection = self.projection_of(surface, session)?;
        let cell = projection.cell_at(point);
        (projection.window.contains(point) && Grid::Map.bounds().contains(cell)).then_some((cell, surface))
    }

    /// A map that is smaller than the window lies in its middle, and a larger one leaves no gap.
    pub fn set_origin(&mut self, origin: Point) {
        let map = Grid::Map.bounds().scaled(self.projection.scale);
        let along = |wanted: i32, start: i32, room: i32| {
            if room >= 0 { start + room / 2 } else { wanted.clamp(start + room, start) }
        };
        self.projection.origin = Point {
            x: along(origin.x, WINDOW.x, WINDOW.width - map.width),
            y: along(origin.y, WINDOW.y, WINDOW.height - map.height),
        };
    }

    /// Doubles the scale if `direction` is positive and otherwise halves it, keeping what is at `fixed` there.
    pub fn zoom(&mut self, direction: i8, fixed: Point) {
        let Projection { origin, scale: old, .. } = self.projection;
        let new = if direction > 0 { old * 2 } else { old / 2 }.clamp(SMALLEST_SCALE, LARGEST_SCALE);
        self.projection.scale = new;
        let along = |origin: i32, fixed: i32| fixed - (fixed - origin) * new / old;
        self.set_origin(Point { x: along(origin.x, fixed.x), y: along(origin.y, fixed.y) });
    }

    /// Where pixels of the map lie on the canvas.
    pub fn rect_of_pixels(&self, pixels: Rect) -> Rect {
        let Projection { origin, scale, .. } = self.projection;
        let scaled = |length: i32| (length * scale).div_euclid(TILE);
        Rect::new(origin.x + scaled(pixels.x), origin.y + scaled(pixels.y), scaled(pixels.width), scaled(pixels.height))
    }

    pub fn centre_on(&mut self, pixels: Rect) {
        let now = self.rect_of_pixels(pixels).centre();
        let wanted = WINDOW.centre();
        let origin = self.projection.origin;
        self.set_origin(Point { x: origin.x + wanted.x - now.x, y: origin.y + wanted.y - now.y });
    }

    /// The brush's first tile.
    pub fn tile(&self) -> u8 {
        self.painter.brush.get(0, 0)
    }

    /// The brush as a block of the sheet, or its first tile if it was picked from all over.
    pub fn sprites(&self) -> Rect {
        let brush = &self.painter.brush;
        let block = brush.rect_at(place_of(self.tile()));
        let is_block = block.within(SPRITES) == block && *brush == brush_of(block);
        if is_block { block } else { Rect { width: 1, height: 1, ..block } }
    }

    pub fn choose_sprites(&mut self, sprites: Rect) {
        self.painter.brush = brush_of(sprites);
        self.show_brush();
    }

    /// Turns to the page of the sheet that the brush is on.
    pub fn show_brush(&mut self) {
        self.navigator.first_row = self.sprites().y / PAGE_ROWS * PAGE_ROWS;
    }
}

fn brush_of(sprites: Rect) -> Block {
    Block::from_fn(sprites.width, sprites.height, |at| sprite_at(Point { x: sprites.x + at.x, y: sprites.y + at.y }))
}
