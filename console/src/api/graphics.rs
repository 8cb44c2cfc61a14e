//! Drawing, and the draw state.

use super::Chapter;
use crate::hardware::fix::Fix;
use crate::hardware::graphics::{self, Flip, Palette, Point, Size};
use crate::hardware::ram::Ram;
use crate::lua::{Call, Outcome, nominal};

pub const FUNCTIONS: Chapter = &[
    ("cls", cls),
    ("camera", camera),
    ("clip", clip),
    ("color", color),
    ("fillp", fillp),
    ("pal", pal),
    ("palt", palt),
    ("pset", pset),
    ("pget", |call| read_at(call, graphics::pget)),
    ("sget", |call| read_at(call, graphics::sget)),
    ("sset", sset),
    ("fget", fget),
    ("fset", fset),
    ("line", line),
    ("rect", |call| between_corners(call, graphics::rect)),
    ("rectfill", |call| between_corners(call, graphics::rectfill)),
    ("oval", |call| between_corners(call, graphics::oval)),
    ("ovalfill", |call| between_corners(call, graphics::ovalfill)),
    ("circ", |call| circle(call, graphics::circ)),
    ("circfill", |call| circle(call, graphics::circfill)),
    ("rrect", |call| rounded(call, graphics::rrect)),
    ("rrectfill", |call| rounded(call, graphics::rrectfill)),
    ("spr", spr),
    ("sspr", sspr),
];

#[inline(always)]
pub fn point(call: &Call, index: usize) -> Point {
    (call.int(index), call.int(index + 1))
}

#[inline(always)]
pub fn read_at(call: &mut Call, read: impl Fn(&Ram, Point) -> u8) -> Outcome {
    call.with_numbers(move |call, [x, y]| call.give(read(&call.board.ram, (x.to_int(), y.to_int()))))
}

/// Draws, and charges the cycles that the drawing reports.
#[inline(always)]
pub fn draw(call: &mut Call, drawing: impl FnOnce(&mut Ram) -> u32) -> Outcome {
    let cycles = drawing(&mut call.board.ram);
    call.charge(cycles);
    Outcome::NOTHING
}

fn cls(call: &mut Call) -> Outcome {
    let colour = call.int(0);
    draw(call, |ram| graphics::cls(ram, colour))
}

fn camera(call: &mut Call) -> Outcome {
    let position = point(call, 0);
    let (x, y) = graphics::camera(&mut call.board.ram, position);
    call.give_each([x.into(), y.into()])
}

fn clip(call: &mut Call) -> Outcome {
    let (corner, size) = if call.count() < 4 { ((0, 0), (128, 128)) } else { (point(call, 0), point(call, 2)) };
    let within_old = call.flag(4);
    let ((x, y), (width, height)) = graphics::clip(&mut call.board.ram, corner, size, within_old);
    call.give_each([x.into(), y.into(), width.into(), height.into()])
}

fn color(call: &mut Call) -> Outcome {
    let colour = call.optional_number(0).unwrap_or(Fix::from_int(6));
    let old = graphics::color(&mut call.board.ram, colour);
    call.give(old)
}

fn fillp(call: &mut Call) -> Outcome {
    let pattern = call.number(0);
    let old = graphics::fillp(&mut call.board.ram, pattern);
    call.give(old)
}

fn pal(call: &mut Call) -> Outcome {
    let (first, second, third) = (call.int(0), call.int(1), call.int(2));
    if let Some(table) = call.value(0).as_table() {
        let mut entries = table.entries();
        for (from, to) in entries.by_ref() {
            call.work(from.parsing_work() + to.parsing_work());
            if let Some((palette, from)) = Palette::numbered(second).zip(from.to_number()) {
                graphics::pal(&mut call.board.ram, palette, from.to_int(), to.to_number().unwrap_or_default().to_int());
            }
        }
        call.work(entries.position() * nominal::NODE);
    } else if call.count() >= 2 {
        let old = Palette::numbered(third).map(|palette| graphics::pal(&mut call.board.ram, palette, first, second));
        return old.map_or(Outcome::NOTHING, |old| call.give(old));
    } else if call.value(0).is_nil() {
        graphics::reset_palettes(&mut call.board.ram);
    } else if let Some(palette) = Palette::numbered(first) {
        graphics::reset_palette(&mut call.board.ram, palette);
    }
    Outcome::NOTHING
}

fn palt(call: &mut Call) -> Outcome {
    let (first, transparent) = (call.int_or(0, graphics::DEFAULT_TRANSPARENCY.into()), call.flag(1));
    if call.count() >= 2 {
        let old = graphics::palt(&mut call.board.ram, first, transparent);
        return call.give(old);
    }
    let old = graphics::palt_all(&mut call.board.ram, first as u16);
    call.give(i32::from(old))
}

fn pset(call: &mut Call) -> Outcome {
    let (position, colour) = (point(call, 0), call.optional_number(2));
    graphics::pset(&mut call.board.ram, position, colour);
    Outcome::NOTHING
}

fn sset(call: &mut Call) -> Outcome {
    let (position, colour) = (point(call, 0), call.optional_number(2).map(Fix::to_int));
    graphics::sset(&mut call.board.ram, position, colour);
    Outcome::NOTHING
}

/// The bit of a flag's number, or none.
fn flag_bit(call: &Call) -> u8 {
    1u8.unbounded_shl(call.int(1) as u32)
}

fn fget(call: &mut Call) -> Outcome {
    let flags = graphics::fget(&call.board.ram, call.int(0));
    if call.count() < 2 { call.give(flags) } else { call.give(flags & flag_bit(call) != 0) }
}

fn fset(call: &mut Call) -> Outcome {
    let sprite = call.int(0);
    let others = graphics::fget(&call.board.ram, sprite) & !flag_bit(call);
    let flags =
        if call.count() < 3 { call.int(1) as u8 } else { others | if call.flag(2) { flag_bit(call) } else { 0 } };
    graphics::fset(&mut call.board.ram, sprite, flags);
    Outcome::NOTHING
}

fn line(call: &mut Call) -> Outcome {
    match call.count() {
        0 | 1 => {
            let colour = call.optional_number(0);
            graphics::forget_line_end(&mut call.board.ram, colour);
            Outcome::NOTHING
        }
        2 | 3 => {
            let (to, colour) = (point(call, 0), call.optional_number(2));
            draw(call, |ram| graphics::line_to(ram, to, colour))
        }
        _ => between_corners(call, graphics::line),
    }
}

#[inline(always)]
fn between_corners(call: &mut Call, shape: impl Fn(&mut Ram, Point, Point, Option<Fix>) -> u32) -> Outcome {
    let (corner, opposite, colour) = (point(call, 0), point(call, 2), call.optional_number(4));
    draw(call, |ram| shape(ram, corner, opposite, colour))
}

#[inline(always)]
fn circle(call: &mut Call, shape: impl Fn(&mut Ram, Point, Fix, Option<Fix>) -> u32) -> Outcome {
    let (centre, radius, colour) =
        (point(call, 0), call.optional_number(2).unwrap_or(Fix::from_int(4)), call.optional_number(3));
    draw(call, |ram| shape(ram, centre, radius, colour))
}

fn rounded(call: &mut Call, shape: impl Fn(&mut Ram, Point, Size, i32, Option<Fix>) -> u32) -> Outcome {
    let (corner, size, radius, colour) = (point(call, 0), point(call, 2), call.int(4), call.optional_number(5));
    draw(call, |ram| shape(ram, corner, size, radius, colour))
}

#[inline(always)]
fn flip(call: &Call, index: usize) -> Flip {
    Flip { x: call.flag(index), y: call.flag(index + 1) }
}

fn spr(call: &mut Call) -> Outcome {
    let tiles = |index| call.optional_number(index).unwrap_or(Fix::ONE);
    let (sprite, corner, size, flip) = (call.int(0), point(call, 1), (tiles(3), tiles(4)), flip(call, 5));
    draw(call, |ram| graphics::spr(ram, sprite, corner, size, flip))
}

fn sspr(call: &mut Call) -> Outcome {
    let (source, source_size, corner) = (point(call, 0), point(call, 2), point(call, 4));
    let (size, flip) = ((call.int_or(6, source_size.0), call.int_or(7, source_size.1)), flip(call, 8));
    draw(call, |ram| graphics::sspr(ram, source, source_size, corner, size, flip))
}
