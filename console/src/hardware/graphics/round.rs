//! Circles, ovals and rounded rectangles: all are boxes whose rows lose some pixels at each end.

use super::area::{Area, SIDE, narrow, to_screen};
use super::brush::Brush;
use super::canvas::{Canvas, with_pen};
use super::rect::{fill_around, fill_cost};
use super::state::take_colour;
use super::{Point, Size};
use crate::hardware::address::feature;
use crate::hardware::fix::Fix;
use crate::hardware::ram::Ram;

pub fn circ(ram: &mut Ram, centre: Point, radius: Fix, colour: Option<Fix>) -> u32 {
    let area = circle_box(ram, centre, radius);
    ellipse(Style::outline(ram, colour), ram, area)
}

pub fn circfill(ram: &mut Ram, centre: Point, radius: Fix, colour: Option<Fix>) -> u32 {
    let area = circle_box(ram, centre, radius);
    ellipse(Style::fill(ram, colour), ram, area)
}

pub fn oval(ram: &mut Ram, corner: Point, opposite: Point, colour: Option<Fix>) -> u32 {
    let area = Area::spanning(to_screen(ram, corner), to_screen(ram, opposite));
    ellipse(Style::outline(ram, colour), ram, area)
}

pub fn ovalfill(ram: &mut Ram, corner: Point, opposite: Point, colour: Option<Fix>) -> u32 {
    let area = Area::spanning(to_screen(ram, corner), to_screen(ram, opposite));
    ellipse(Style::fill(ram, colour), ram, area)
}

pub fn rrect(ram: &mut Ram, corner: Point, size: Size, radius: i32, colour: Option<Fix>) -> u32 {
    let area = Area::sized(to_screen(ram, corner), narrow(size));
    rounded_box(Style::outline(ram, colour), ram, area, radius)
}

pub fn rrectfill(ram: &mut Ram, corner: Point, size: Size, radius: i32, colour: Option<Fix>) -> u32 {
    let area = Area::sized(to_screen(ram, corner), narrow(size));
    rounded_box(Style::fill(ram, colour), ram, area, radius)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Outline,
    Fill,
    InvertedFill,
}

impl Style {
    #[inline(always)]
    fn outline(ram: &mut Ram, colour: Option<Fix>) -> Self {
        take_colour(ram, colour);
        Self::Outline
    }

    #[inline(always)]
    fn fill(ram: &mut Ram, colour: Option<Fix>) -> Self {
        if take_colour(ram, colour) { Self::InvertedFill } else { Self::Fill }
    }
}

/// Empty for a negative radius.
#[inline(always)]
fn circle_box(ram: &Ram, centre: Point, radius: Fix) -> Area {
    let ((x, y), whole) = (to_screen(ram, centre), radius.to_int());
    // A guess: the manual only says that the feature allows even diameters.
    let even = ram.has_feature(feature::EVEN_CIRCLES) && radius.fraction() >= 0x8000;
    let diameter = 2 * whole + 1 + i32::from(even);
    Area::sized((x - whole, y - whole), (diameter, diameter))
}

#[inline(always)]
fn ellipse(style: Style, ram: &mut Ram, area: Area) -> u32 {
    let (across, down) = ((area.width() - 1) >> 1, (area.height() - 1) >> 1);
    match SMALL_CIRCLES.get(across as usize) {
        Some(insets) if across == down => draw(style, ram, area, |row| insets[row as usize % SMALL].into()),
        _ => {
            let arc = Arc::new(across, down);
            draw(style, ram, area, move |row| arc.inset(row))
        }
    }
}

fn rounded_box(style: Style, ram: &mut Ram, area: Area, radius: i32) -> u32 {
    // The corners are those of a circle one larger than asked for; this is measured for radii up to 15.
    let radius = radius.min(area.width().min(area.height()) / 2);
    let radius = if radius > 0 { radius + 1 } else { 0 };
    let (arc, limit) = (Arc::new(radius, radius), (area.width() - 1) / 2);
    draw(style, ram, area, move |row| if row < radius { arc.inset(row).min(limit) } else { 0 })
}

/// `inset` gives the pixels lost at each end of a row, from its distance to the nearer of the top and bottom edges.
#[inline(always)]
fn draw(style: Style, ram: &mut Ram, area: Area, inset: impl Fn(i32) -> i32) -> u32 {
    if style == Style::InvertedFill {
        return fill_outside(ram, area, &inset);
    }
    let visible = area.within(Area::clip(ram));
    if visible.is_empty() {
        return 0;
    }
    // The known costs of circles, applied to the visible part of any round shape.
    let (across, down) = (visible.width() as u32 / 2, visible.height() as u32 / 2);
    if style == Style::Fill {
        with_pen!(ram, |canvas| fill(canvas, area, inset));
        (2 * across * ((down + 9) / 4)).min(fill_cost(Area::SCREEN.pixels()))
    } else {
        with_pen!(ram, |canvas| outline(canvas, area, inset));
        4 + 4 * (across + down)
    }
}

#[inline(always)]
fn fill(canvas: &mut Canvas<impl Brush>, area: Area, inset: impl Fn(i32) -> i32) {
    for row in visible_rows(area, canvas.clip) {
        let inset = inset(row);
        canvas.span(area.left + inset, area.right - inset, mirrored(area, canvas.clip, row));
    }
}

/// The pixels of the fill that have a neighbour outside it, above, below or to the side.
#[inline(always)]
fn outline(canvas: &mut Canvas<impl Brush>, area: Area, inset: impl Fn(i32) -> i32) {
    let rows = visible_rows(area, canvas.clip);
    let mut previous = if rows.start == 0 { (area.width() + 1) / 2 } else { inset(rows.start - 1) };
    for row in rows {
        let (outer, pair) = (inset(row), mirrored(area, canvas.clip, row));
        let inner = previous.max(outer + 1);
        canvas.span(area.left + outer, area.left + inner, pair);
        canvas.span(area.right - inner, area.right - outer, pair);
        previous = outer;
    }
}

#[cold]
fn fill_outside(ram: &mut Ram, area: Area, inset: &dyn Fn(i32) -> i32) -> u32 {
    fill_around(ram, area);
    if !area.within(Area::SCREEN).is_empty() {
        with_pen!(ram, |canvas| {
            canvas.clip = Area::SCREEN;
            for row in visible_rows(area, Area::SCREEN) {
                let (inset, pair) = (inset(row), mirrored(area, Area::SCREEN, row));
                canvas.span(0, area.left + inset, pair);
                canvas.span(area.right - inset, SIDE, pair);
            }
        });
    }
    fill_cost(Area::SCREEN.pixels())
}

/// The distances from the top and bottom edges at which at least one of the two rows is visible.
#[inline(always)]
fn visible_rows(area: Area, clip: Area) -> std::ops::Range<i32> {
    let first = (clip.top - area.top).min(area.bottom - clip.bottom).max(0);
    first..((area.height() + 1) >> 1).min(clip.bottom - area.top).min(area.bottom - clip.top)
}

/// The two rows at that distance. Painting a row twice is harmless, so a visible one stands in for a hidden one.
#[inline(always)]
fn mirrored(area: Area, clip: Area, row: i32) -> [i32; 2] {
    let (upper, lower) = (area.top + row, area.bottom - 1 - row);
    [if upper >= clip.top { upper } else { lower }, if lower < clip.bottom { lower } else { upper }]
}

/// A quarter of an ellipse. Recordings show a pixel to be inside if the curve, taken along either axis and rounded,
/// reaches it. Each row is worked out alone, so hidden rows cost nothing.
#[derive(Clone, Copy)]
struct Arc {
    across: i32,
    down: i32,
    aspect: f64,
}

impl Arc {
    #[inline(always)]
    fn new(across: i32, down: i32) -> Self {
        Self { across, down, aspect: f64::from(across) / f64::from(down.max(1)) }
    }

    #[inline(always)]
    fn inset(self, row: i32) -> i32 {
        if row >= self.down {
            return 0;
        }
        let reach = |depth: f64| self.aspect * (depth * (f64::from(2 * self.down) - depth)).sqrt();
        let (along_row, along_column) = (reach(f64::from(row)) + 0.5, reach(f64::from(row) + 0.5));
        self.across - if along_row > along_column { along_row } else { along_column } as i32
    }
}

const SMALL: usize = 32;

/// [`Arc::inset`] by radius and row, for the circles that carts draw by the hundred.
static SMALL_CIRCLES: [[u8; SMALL]; SMALL] = {
    let mut insets = [[0; SMALL]; SMALL];
    let mut index = 0;
    while index < SMALL * SMALL {
        let (radius, row) = (index / SMALL, index % SMALL);
        if row < radius {
            let along_row = (4 * row * (2 * radius - row)).isqrt().div_ceil(2);
            let along_column = ((2 * row + 1) * (4 * radius - 2 * row - 1)).isqrt() / 2;
            insets[radius][row] = (radius - if along_row > along_column { along_row } else { along_column }) as u8;
        }
        index += 1;
    }
    insets
};
