//! Where things lie on the editors' canvas.

use super::widget::Rect;

/// Three times as large, it fits a screen of 1280x720.
pub const CANVAS: Rect = Rect::new(0, 0, 416, 240);
pub const TOP_BAR: Rect = Rect::new(0, 0, CANVAS.width, 11);
pub const STATUS_BAR: Rect = Rect::new(0, 231, CANVAS.width, 9);
pub const GAME: Rect = Rect::new(284, 15, 128, 128);
/// The buttons that work the game.
pub const TRANSPORT: Rect = Rect::new(GAME.x, 146, GAME.width, 9);

/// A tab's own room. A border of one pixel may lie around it.
pub const MAIN: Rect = Rect::new(4, 15, 274, 213);
/// More room for a tab, below the game.
pub const SIDE_PANEL: Rect = Rect::new(GAME.x, 159, GAME.width, 69);
