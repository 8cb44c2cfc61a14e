//! The tools at work on a grid. The editor that owns a painter says which cell the pointer is on, and what shows.

use super::block::{Blanks, Block};
use super::clipboard;
use super::grid::Grid;
use super::selection::Selection;
use super::shapes::{self, Inside};
use super::tool::Tool;
use crate::editor::document::Data;
use crate::editor::tab::TabContext;
use crate::editor::widget::Rect;
use crate::input::{Key, KeyPress, Point};
use crate::ui::Handled;

pub const LARGEST_PEN: i32 = 6;

pub struct Painter {
    pub tool: Tool,
    /// A colour, or any number of tiles. Shapes and fills repeat it.
    pub brush: Block,
    /// The side of the pen's tip, where the brush is a single cell.
    pub pen_size: i32,
    pub inside: Inside,
    pub selection: Option<Selection>,
    grid: Grid,
    /// What the stamp puts down.
    copied: Option<Block>,
    stroke: Option<Stroke>,
}

#[derive(Clone, Copy)]
struct Stroke {
    tool: Tool,
    start: Point,
    last: Point,
    /// Nothing outside it is painted.
    clip: Rect,
    /// Where the selection lay when it was taken hold of.
    grabbed: Option<Point>,
}

/// What can be done to the selection, or to all that shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    FlipHorizontally,
    FlipVertically,
    Rotate,
    Shift(Point),
    Clear,
}

impl Operation {
    pub fn with_key(key: Key) -> Option<Self> {
        Some(match key {
            Key::F | Key::H => Self::FlipHorizontally,
            Key::V => Self::FlipVertically,
            Key::R => Self::Rotate,
            Key::Left => Self::Shift(Point { x: -1, y: 0 }),
            Key::Right => Self::Shift(Point { x: 1, y: 0 }),
            Key::Up => Self::Shift(Point { x: 0, y: -1 }),
            Key::Down => Self::Shift(Point { x: 0, y: 1 }),
            Key::Delete | Key::Backspace => Self::Clear,
            _ => return None,
        })
    }

    fn applied_to(self, block: &Block) -> Block {
        match self {
            Self::FlipHorizontally => block.flipped_horizontally(),
            Self::FlipVertically => block.flipped_vertically(),
            Self::Rotate => block.rotated(),
            Self::Shift(by) => block.shifted(by),
            Self::Clear => Block::from_fn(block.width(), block.height(), |_| 0),
        }
    }
}

impl Painter {
    pub fn new(grid: Grid, value: u8) -> Self {
        Self {
            tool: Tool::Pen,
            brush: Block::single(value),
            pen_size: 1,
            inside: Inside::Hollow,
            selection: None,
            copied: None,
            stroke: None,
            grid,
        }
    }

    /// The keys that mean the same in both editors.
    pub fn key(&mut self, press: KeyPress) -> Handled {
        match (press.modifiers.ctrl, press.key) {
            _ if press.is_repeat => return Handled::No,
            (true, Key::A) => {
                let is_all = self.selected() == Some(self.first_to_select());
                let second = if self.grid == Grid::Sheet { self.grid.upper_half() } else { self.grid.bounds() };
                self.selection = Some(Selection::new(if is_all { second } else { self.first_to_select() }));
            }
            (false, Key::Enter | Key::KeypadEnter) => self.selection = None,
            (false, Key::D) => self.toggle_filling(),
            (false, key) => match Tool::with_key(key) {
                Some(tool) => self.tool = tool,
                None => return Handled::No,
            },
            _ => return Handled::No,
        }
        Handled::Yes
    }

    /// As in PICO-8, whose map editor leaves the shared half out at first.
    fn first_to_select(&self) -> Rect {
        if self.grid == Grid::Sheet { self.grid.bounds() } else { self.grid.upper_half() }
    }

    pub fn toggle_filling(&mut self) {
        self.inside = if self.inside == Inside::Hollow { Inside::Filled } else { Inside::Hollow };
    }

    /// The part of the selection that is on the grid.
    pub fn selected(&self) -> Option<Rect> {
        Some(self.selection.as_ref()?.rect().within(self.grid.bounds())).filter(|rect| !rect.is_empty())
    }

    pub fn is_painting(&self) -> bool {
        self.stroke.is_some()
    }

    /// What a stroke of the picking tool has covered so far.
    pub fn picking(&self) -> Option<Rect> {
        let stroke = self.stroke.filter(|stroke| stroke.tool == Tool::Pick)?;
        Some(Rect::spanning(stroke.start, stroke.last).within(stroke.clip))
    }

    pub fn begin(&mut self, tool: Tool, cell: Point, visible: Rect, context: &mut TabContext) {
        let visible = visible.within(self.grid.bounds());
        let mut stroke = Stroke { tool, start: cell, last: cell, clip: self.clip(visible), grabbed: None };
        match tool {
            Tool::Pick => stroke.clip = visible,
            Tool::Select => {
                stroke.clip = visible;
                self.selection.take_if(|selection| !selection.rect().contains(cell));
                stroke.grabbed = self.selection.as_ref().map(|selection| selection.rect().corner());
            }
            _ if visible.contains(cell) && !stroke.clip.contains(cell) => {
                context.say("only the selection can be painted; enter drops it");
            }
            Tool::Stamp if self.copied.is_none() => context.say("there is nothing to stamp: copy something first"),
            Tool::Fill => {
                let cells = shapes::flood(self.grid, context.document.data(), cell, stroke.clip);
                self.paint(context.document.data_mut(), cells, &stroke);
            }
            Tool::Replace => {
                let data = context.document.data_mut();
                let old = self.grid.get(data, cell);
                let cells = stroke.clip.points().filter(|&other| self.grid.get(data, other) == old).collect();
                self.paint(data, cells, &stroke);
            }
            _ => {}
        }
        if !visible.is_empty() {
            self.stroke = Some(stroke);
            self.extend(cell, context);
        }
    }

    pub fn extend(&mut self, cell: Point, context: &mut TabContext) {
        let Some(stroke) = self.stroke else { return };
        // The pointer may be far outside the window.
        let cell = self.grid.bounds().grown(self.grid.bounds().width).nearest(cell);
        self.stroke = Some(Stroke { last: cell, ..stroke });
        let modifiers = context.input.modifiers();
        let data = context.document.data_mut();
        match stroke.tool {
            Tool::Pen => self.trail(data, &self.tip(), Blanks::Erase, cell, &stroke),
            Tool::Stamp => {
                if let Some(copied) = &self.copied {
                    self.trail(data, copied, if modifiers.ctrl { Blanks::Skip } else { Blanks::Erase }, cell, &stroke);
                }
            }
            Tool::Line | Tool::Rectangle | Tool::Oval => self.draw_shape(cell, &stroke, context),
            Tool::Pick if self.grid == Grid::Sheet => {
                self.brush = Block::single(self.grid.get(data, stroke.clip.nearest(cell)));
            }
            Tool::Pick => self.brush = Block::copy(self.grid, data, spanned(&stroke, cell)),
            Tool::Select => match (stroke.grabbed, &mut self.selection) {
                (Some(corner), Some(selection)) => {
                    let to = Point { x: corner.x + cell.x - stroke.start.x, y: corner.y + cell.y - stroke.start.y };
                    selection.move_to(self.grid, data, to);
                }
                // A click selects nothing.
                (_, None) if cell == stroke.start => {}
                _ => self.selection = Some(Selection::new(spanned(&stroke, cell))),
            },
            Tool::Fill | Tool::Replace | Tool::Pan => {}
        }
    }

    pub fn end(&mut self) {
        if self.stroke.take().is_some_and(|stroke| stroke.tool == Tool::Pick) && self.tool == Tool::Pick {
            self.tool = Tool::Pen;
        }
    }

    /// What a click on `cell` would cover, after showing in `data` what it would put there.
    pub fn preview(&self, tool: Tool, cell: Point, visible: Rect, data: &mut Data) -> Rect {
        let block = match (tool, &self.copied) {
            (Tool::Pen, _) => &self.tip(),
            (Tool::Stamp, Some(copied)) => copied,
            _ => return Rect::new(cell.x, cell.y, 1, 1),
        };
        let corner = self.corner_for(tool, cell);
        if !self.is_painting() {
            block.paste(self.grid, data, corner, self.clip(visible), Blanks::Erase);
        }
        block.rect_at(corner)
    }

    /// Without a selection it works on `whole`, where a shift goes round.
    pub fn operate(&mut self, operation: Operation, whole: Rect, context: &mut TabContext) {
        let data = context.document.data_mut();
        match (&mut self.selection, operation) {
            (Some(selection), Operation::Clear) => selection.clear(self.grid, data),
            (Some(selection), Operation::Shift(by)) => {
                let corner = selection.rect().moved(by.x, by.y).corner();
                selection.move_to(self.grid, data, corner);
            }
            (Some(selection), _) => selection.transform(self.grid, data, |block| operation.applied_to(block)),
            (None, Operation::Rotate) if whole.width != whole.height => context.say("only a square can be rotated"),
            (None, _) => {
                let changed = operation.applied_to(&Block::copy(self.grid, data, whole));
                changed.paste(self.grid, data, whole.corner(), whole, Blanks::Erase);
            }
        }
    }

    /// Gives the text for the clipboard.
    pub fn copy(&mut self, data: &Data, rect: Rect) -> String {
        clipboard::write(self.grid, self.copied.insert(Block::copy(self.grid, data, rect)))
    }

    /// Leaves what was pasted selected, and ready to be moved.
    pub fn paste(&mut self, text: &str, corner: Point, data: &mut Data) -> Result<(), String> {
        let block = clipboard::read(self.grid, text)?;
        self.copied = Some(block.clone());
        self.selection = Some(Selection::paste(self.grid, data, block, corner));
        Ok(())
    }

    fn clip(&self, visible: Rect) -> Rect {
        self.selected().unwrap_or(visible)
    }

    fn tip(&self) -> Block {
        let side = |of_brush: i32| of_brush.max(self.pen_size);
        Block::from_fn(side(self.brush.width()), side(self.brush.height()), |at| self.brush.get(at.x, at.y))
    }

    /// A wide pen is held by its middle, and a stamp by its first cell.
    fn corner_for(&self, tool: Tool, cell: Point) -> Point {
        let offset = if tool == Tool::Stamp { 0 } else { (self.pen_size - 1) / 2 };
        Point { x: cell.x - offset, y: cell.y - offset }
    }

    /// Puts `block` down all the way to `cell`. Copies of a picture go side by side, where they would smear.
    fn trail(&self, data: &mut Data, block: &Block, blanks: Blanks, cell: Point, stroke: &Stroke) {
        let pattern = if stroke.tool == Tool::Stamp { block } else { &self.brush };
        let snap = |value: i32, start: i32, step: i32| start + (value - start).div_euclid(step) * step;
        for cell in shapes::line(stroke.last, cell) {
            let x = snap(cell.x, stroke.start.x, pattern.width());
            let y = snap(cell.y, stroke.start.y, pattern.height());
            block.paste(self.grid, data, self.corner_for(stroke.tool, Point { x, y }), stroke.clip, blanks);
        }
    }

    fn draw_shape(&self, mut end: Point, stroke: &Stroke, context: &mut TabContext) {
        let modifiers = context.input.modifiers();
        if modifiers.shift {
            let snap = if stroke.tool == Tool::Line { shapes::straightened } else { shapes::squared };
            end = snap(stroke.start, end);
        }
        let inside = if modifiers.ctrl { Inside::Filled } else { self.inside };
        let rect = Rect::spanning(stroke.start, end);
        let cells = match stroke.tool {
            Tool::Rectangle => shapes::rectangle(rect, inside),
            Tool::Oval => shapes::oval(rect, inside),
            _ => {
                let corners = shapes::line(stroke.start, end).into_iter().map(|cell| self.corner_for(Tool::Line, cell));
                corners.flat_map(|at| Rect::new(at.x, at.y, self.pen_size, self.pen_size).points()).collect()
            }
        };
        context.document.revert();
        self.paint(context.document.data_mut(), cells, &Stroke { start: rect.corner(), ..*stroke });
    }

    /// The brush repeats from where the stroke began.
    fn paint(&self, data: &mut Data, cells: Vec<Point>, stroke: &Stroke) {
        for cell in cells {
            if stroke.clip.contains(cell) {
                self.grid.set(data, cell, self.brush.get(cell.x - stroke.start.x, cell.y - stroke.start.y));
            }
        }
    }
}

fn spanned(stroke: &Stroke, cell: Point) -> Rect {
    Rect::spanning(stroke.clip.nearest(stroke.start), stroke.clip.nearest(cell))
}
