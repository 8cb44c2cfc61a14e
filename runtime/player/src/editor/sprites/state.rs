//! What the sprite editor shows, and where.

use super::animation::Animation;
use crate::editor::drawing::grid::{Grid, TILE, UPPER_MAP, sprite_at, sprites_under};
use crate::editor::drawing::navigator::{Navigator, Numbering};
use crate::editor::drawing::painter::Painter;
use crate::editor::drawing::projection::Projection;
use crate::editor::layout::MAIN;
use crate::editor::widget::Rect;
use crate::input::Point;

pub const EASEL: Rect = Rect::new(MAIN.x, MAIN.y + 15, 128, 128);
pub const NAVIGATOR: Navigator = Navigator { window: Rect { x: MAIN.right() - 128, ..EASEL }, first_row: 0 };
pub const PALETTE: Rect = Rect::new(EASEL.x, EASEL.bottom() + 5, 128, 28);
/// The easel and the palette while the sheet is hidden.
const WIDE_EASEL: Rect = Rect::new(EASEL.x, EASEL.y, 240, MAIN.bottom() - EASEL.y);
const UPRIGHT_PALETTE: Rect = Rect::new(MAIN.right() - 28, EASEL.y, 28, 128);
pub const SWATCHES: u8 = 16;
const WHITE: u8 = 7;

pub struct State {
    pub painter: Painter,
    /// The pixels of the sheet that are being worked on.
    pub area: Rect,
    pub animation: Animation,
    pub numbering: Numbering,
    pub following: Following,
    pub shows_grid: bool,
    pub is_wide: bool,
    /// Where the chosen sprites are being dragged to.
    pub destination: Option<Rect>,
}

/// Which rows of the map follow sprites that are moved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Following {
    UpperRows,
    AllRows,
    None,
}

impl State {
    pub fn new() -> Self {
        let area = Rect::new(0, 0, TILE, TILE);
        Self {
            painter: Painter::new(Grid::Sheet, WHITE),
            animation: Animation::new(sprites_under(area)),
            numbering: Numbering::default(),
            following: Following::UpperRows,
            shows_grid: false,
            is_wide: false,
            destination: None,
            area,
        }
    }

    pub fn set_area(&mut self, area: Rect) {
        self.area = area.kept_in(Grid::Sheet.bounds());
        self.animation.follow(self.sprites());
    }

    pub fn choose_sprites(&mut self, sprites: Rect) {
        self.painter.selection = None;
        self.set_area(sprites.scaled(TILE));
    }

    pub fn sprites(&self) -> Rect {
        sprites_under(self.area)
    }

    pub fn sprite(&self) -> u8 {
        sprite_at(self.sprites().corner())
    }

    pub fn colour(&self) -> u8 {
        self.painter.brush.get(0, 0)
    }

    pub fn projection(&self) -> Projection {
        Projection::fitting(self.area, if self.is_wide { WIDE_EASEL } else { EASEL })
    }

    /// The pixel of the area under `point`.
    pub fn pixel_at(&self, point: Point) -> Option<Point> {
        Some(self.projection().cell_at(point)).filter(|&pixel| self.area.contains(pixel))
    }

    pub fn is_on_navigator(&self, point: Point) -> bool {
        !self.is_wide && NAVIGATOR.window.contains(point)
    }

    pub fn palette(&self) -> Rect {
        if self.is_wide { UPRIGHT_PALETTE } else { PALETTE }
    }

    pub fn swatch(&self, colour: u8) -> Rect {
        let along = i32::from(colour % 8) * 16;
        let across = i32::from(colour / 8) * 14;
        let swatch = if self.is_wide { Rect::new(across, along, 14, 16) } else { Rect::new(along, across, 16, 14) };
        swatch.moved(self.palette().x, self.palette().y)
    }

    pub fn colour_at(&self, point: Point) -> Option<u8> {
        (0..SWATCHES).find(|&colour| self.swatch(colour).contains(point))
    }
}

impl Following {
    pub fn next(self) -> Self {
        match self {
            Self::UpperRows => Self::AllRows,
            Self::AllRows => Self::None,
            Self::None => Self::UpperRows,
        }
    }

    pub fn cells(self) -> Rect {
        match self {
            Self::UpperRows => UPPER_MAP,
            Self::AllRows => Grid::Map.bounds(),
            Self::None => Rect::default(),
        }
    }
}
