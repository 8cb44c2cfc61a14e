//! The map.

use super::Chapter;
use super::graphics::{draw, point, read_at};
use crate::board::map_draws::MapDraw;
use crate::hardware::graphics::{self, Texture};
use crate::lua::{Call, Outcome};

pub const FUNCTIONS: Chapter =
    &[("mget", |call| read_at(call, graphics::mget)), ("mset", mset), ("map", map), ("tline", tline)];

fn mset(call: &mut Call) -> Outcome {
    let (cell, tile) = (point(call, 0), call.int(2) as u8);
    graphics::mset(&mut call.board.ram, cell, tile);
    Outcome::NOTHING
}

fn map(call: &mut Call) -> Outcome {
    let (cell, corner, layers) = (point(call, 0), point(call, 2), call.int(6) as u8);
    let size = (call.int_unless_nil(4), call.int_unless_nil(5));
    let board = &mut *call.board;
    let layout = board.ram.map_layout();
    let noted = MapDraw {
        cell,
        corner: graphics::to_screen(&board.ram, corner),
        size: (size.0.unwrap_or(layout.width), size.1.unwrap_or(layout.height)),
    };
    board.cart.map_draws.note(noted, board.timing.sixtieths);
    draw(call, |ram| graphics::map(ram, cell, corner, size, layers))
}

fn tline(call: &mut Call) -> Outcome {
    if call.count() == 1 {
        call.board.cart.tline_precision = call.int(0).max(0) as u32;
        return Outcome::NOTHING;
    }
    let (step_x, step_y) = Texture::DEFAULT_STEP;
    let texture = Texture {
        start: (call.number(4), call.number(5)),
        step: (call.optional_number(6).unwrap_or(step_x), call.optional_number(7).unwrap_or(step_y)),
        layers: call.int(8) as u8,
        precision: call.board.cart.tline_precision,
    };
    let (from, to) = (point(call, 0), point(call, 2));
    draw(call, |ram| graphics::tline(ram, from, to, &texture))
}
