//! The steps of the prelude's main loop.

use super::Chapter;
use crate::board::timing::{Pass, Stage};
use crate::lua::{Call, ObjectKind, Outcome};

pub const INTERNAL: Chapter = &[
    ("end_init", end_init),
    ("start_loop", start_loop),
    ("begin_pass", begin_pass),
    ("begin_update", begin_update),
    ("begin_draw", begin_draw),
    ("end_pass", end_pass),
    ("flip_unless_flipped", flip_unless_flipped),
];

/// Ends the frame here if the host has asked for that.
fn end_init(call: &mut Call) -> Outcome {
    call.board.cart.tables_made_by_startup = Some(call.lua.made(ObjectKind::Table));
    if !std::mem::take(&mut call.board.pauses_after_init) {
        return Outcome::NOTHING;
    }
    call.board.timing.is_60_fps |= call.flag(0);
    call.board.timing.is_paused_after_init = true;
    super::system::flip(call)
}

/// The first pass gets a whole tick, however much of this one `_init` has used.
fn start_loop(call: &mut Call) -> Outcome {
    let (now, is_60_fps, board) = (call.clock(), call.flag(0), &mut *call.board);
    board.timing.is_60_fps |= is_60_fps;
    board.begin_profiled_pass();
    board.timing.pass = Pass { started_at: now, api_cycles_before: board.cpu.in_api, ticks: 1, ..Pass::default() };
    board.cpu.deadline = now + board.timing.cycles_per_tick();
    board.timing.sixtieths = board.timing.sixtieths.wrapping_add(board.timing.frames_per_tick());
    Outcome::NOTHING
}

/// Gives the number of updates to make.
fn begin_pass(call: &mut Call) -> Outcome {
    call.give(1 + i32::from(call.board.timing.is_half_rate))
}

fn begin_update(call: &mut Call) -> Outcome {
    // The flip has already moved time on for the first.
    if call.board.timing.pass.updates > 0 {
        call.board.tick();
    }
    let (now, timing) = (call.clock(), &mut call.board.timing);
    timing.stage = Stage::Update;
    timing.pass.updates += 1;
    timing.pass.last_update_at = now;
    Outcome::NOTHING
}

fn begin_draw(call: &mut Call) -> Outcome {
    call.board.timing.stage = Stage::Draw;
    Outcome::NOTHING
}

/// PICO-8's rule for halving the rate is unknown; this one asks whether one update and a draw would have fitted.
fn end_pass(call: &mut Call) -> Outcome {
    let (now, timing) = (call.clock(), &mut call.board.timing);
    timing.is_half_rate = now - timing.pass.last_update_at > timing.cycles_per_tick();
    timing.stage = Stage::BetweenPasses;
    timing.pass.updates = timing.pass.updates.max(1);
    Outcome::NOTHING
}

fn flip_unless_flipped(call: &mut Call) -> Outcome {
    if call.board.timing.pass.updates == 0 { Outcome::NOTHING } else { super::system::flip(call) }
}
