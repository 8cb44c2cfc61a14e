//! The cells that a line, a rectangle, an oval or a fill covers.

use super::grid::Grid;
use crate::editor::document::Data;
use crate::editor::widget::Rect;
use crate::input::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inside {
    Hollow,
    Filled,
}

/// From `from` to `to`, both included.
pub fn line(from: Point, to: Point) -> Vec<Point> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
    // Sampling the middle of each step makes the runs of a slope such as 1:2 equally long.
    let along = |start: i32, end: i32, step: i32| {
        let length = (end - start).abs() + 1;
        start + (end - start).signum() * ((2 * step + 1) * length / (2 * (steps + 1)))
    };
    (0..=steps).map(|step| Point { x: along(from.x, to.x, step), y: along(from.y, to.y, step) }).collect()
}

pub fn rectangle(rect: Rect, inside: Inside) -> Vec<Point> {
    region(rect, inside, |cell| rect.contains(cell))
}

/// It touches all four sides of `rect`.
pub fn oval(rect: Rect, inside: Inside) -> Vec<Point> {
    // In half cells. It falls a little short, so that the smallest circles are not squares.
    let radius = |side: i32| f64::from(side) - 0.6 / f64::from(side);
    region(rect, inside, |cell| {
        let x = f64::from(2 * (cell.x - rect.x) + 1 - rect.width);
        let y = f64::from(2 * (cell.y - rect.y) + 1 - rect.height);
        let distance = (x / radius(rect.width)).powi(2) + (y / radius(rect.height)).powi(2);
        rect.contains(cell) && (distance <= 1.0 || x.abs() <= 1.0 || y.abs() <= 1.0)
    })
}

fn region(rect: Rect, inside: Inside, holds: impl Fn(Point) -> bool) -> Vec<Point> {
    let is_on_edge = |cell| !neighbours(cell).into_iter().all(&holds);
    rect.points().filter(|&cell| holds(cell) && (inside == Inside::Filled || is_on_edge(cell))).collect()
}

/// The cells within `clip` that are like `start` and joined to it, side to side.
pub fn flood(grid: Grid, data: &Data, start: Point, clip: Rect) -> Vec<Point> {
    let value = grid.get(data, start);
    let mut is_reached = vec![false; (clip.width * clip.height) as usize];
    let mut reached = Vec::new();
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        if clip.contains(cell) && grid.get(data, cell) == value {
            let index = ((cell.y - clip.y) * clip.width + cell.x - clip.x) as usize;
            if !std::mem::replace(&mut is_reached[index], true) {
                reached.push(cell);
                waiting.extend(neighbours(cell));
            }
        }
    }
    reached
}

/// The corner nearest to `to` that makes a square with `from`.
pub fn squared(from: Point, to: Point) -> Point {
    let side = (to.x - from.x).abs().max((to.y - from.y).abs());
    let towards = |start: i32, end: i32| if end < start { start - side } else { start + side };
    Point { x: towards(from.x, to.x), y: towards(from.y, to.y) }
}

/// The end nearest to `to` of a line that is level, upright, or has a slope of 1, 2 or a half.
pub fn straightened(from: Point, to: Point) -> Point {
    let width = (to.x - from.x).abs();
    let height = (to.y - from.y).abs();
    let long = width.max(height);
    let half = long / 2;
    let short = [0, half, long].into_iter().min_by_key(|short| (short - width.min(height)).abs()).unwrap_or(0);
    let (width, height) = if width >= height { (long, short) } else { (short, long) };
    Point { x: from.x + (to.x - from.x).signum() * width, y: from.y + (to.y - from.y).signum() * height }
}

fn neighbours(Point { x, y }: Point) -> [Point; 4] {
    [Point { x: x - 1, y }, Point { x: x + 1, y }, Point { x, y: y - 1 }, Point { x, y: y + 1 }]
}
