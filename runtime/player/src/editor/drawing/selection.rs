//! A selected rectangle, which floats over the grid while it is moved, so that it spoils nothing on its way.

use super::block::{Blanks, Block};
use super::grid::Grid;
use crate::editor::document::Data;
use crate::editor::widget::Rect;
use crate::input::Point;

pub struct Selection {
    /// It may overhang the grid.
    rect: Rect,
    floating: Option<Floating>,
}

struct Floating {
    block: Block,
    blanks: Blanks,
    /// The data without the block.
    beneath: Box<Data>,
    /// The data with it. Any other change, such as an undo, sets the block down for good.
    shown: Box<Data>,
}

impl Selection {
    pub fn new(rect: Rect) -> Self {
        Self { rect, floating: None }
    }

    /// Puts `block` on the grid, and selects it.
    pub fn paste(grid: Grid, data: &mut Data, block: Block, corner: Point) -> Self {
        let mut selection = Self::new(block.rect_at(corner));
        let floating = Floating { block, blanks: Blanks::Erase, beneath: Box::new(*data), shown: Box::new(*data) };
        selection.set_down(grid, data, floating);
        selection
    }

    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Some of it always stays on the grid.
    pub fn move_to(&mut self, grid: Grid, data: &mut Data, corner: Point) {
        let moved = Rect { x: corner.x, y: corner.y, ..self.rect };
        if moved != self.rect && !moved.within(grid.bounds()).is_empty() {
            let floating = self.lift(grid, data);
            self.rect = moved;
            self.set_down(grid, data, floating);
        }
    }

    pub fn transform(&mut self, grid: Grid, data: &mut Data, change: impl FnOnce(&Block) -> Block) {
        let mut floating = self.lift(grid, data);
        floating.block = change(&floating.block);
        self.rect = floating.block.rect_at(self.rect.corner());
        self.set_down(grid, data, floating);
    }

    pub fn clear(&mut self, grid: Grid, data: &mut Data) {
        *data = *self.lift(grid, data).beneath;
    }

    fn lift(&mut self, grid: Grid, data: &Data) -> Floating {
        if let Some(floating) = self.floating.take()
            && *floating.shown == *data
        {
            return floating;
        }
        let mut beneath = Box::new(*data);
        grid.clear(&mut beneath, self.rect);
        Floating { block: Block::copy(grid, data, self.rect), blanks: Blanks::Skip, beneath, shown: Box::new(*data) }
    }

    fn set_down(&mut self, grid: Grid, data: &mut Data, mut floating: Floating) {
        *data = *floating.beneath;
        floating.block.paste(grid, data, self.rect.corner(), grid.bounds(), floating.blanks);
        *floating.shown = *data;
        self.floating = Some(floating);
    }
}
