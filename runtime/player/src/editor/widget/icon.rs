//! Small pictures of one colour, and those that several editors use.

use crate::input::Point;

/// Its rows from the top with a space between them, and `#` for ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon(pub &'static str);

pub const PLAY: Icon = Icon("#.... ###.. ##### ###.. #....");
pub const PAUSE: Icon = Icon("##.## ##.## ##.## ##.## ##.##");
pub const STEP: Icon = Icon("#...# ##..# ###.# ##..# #...#");
pub const RESTART: Icon = Icon("#...# #..## #.### #..## #...#");
pub const PREVIOUS: Icon = Icon("..# .## ### .## ..#");
pub const NEXT: Icon = Icon("#.. ##. ### ##. #..");
pub const UNDO: Icon = Icon(".#..... ######. .#....# ......# ..####.");
pub const REDO: Icon = Icon(".....#. .###### #....#. #...... .####..");

impl Icon {
    pub fn width(self) -> i32 {
        self.rows().map(str::len).max().unwrap_or(0) as i32
    }

    pub fn height(self) -> i32 {
        self.rows().count() as i32
    }

    pub fn ink(self) -> Vec<Point> {
        let mut points = Vec::new();
        for (y, row) in (0..).zip(self.rows()) {
            for (x, mark) in (0..).zip(row.bytes()) {
                if mark == b'#' {
                    points.push(Point { x, y });
                }
            }
        }
        points
    }

    fn rows(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ')
    }
}
