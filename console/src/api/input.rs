//! Buttons.

use super::Chapter;
use crate::hardware::controls::{Controls, PLAYERS};
use crate::hardware::input::Button;
use crate::hardware::ram::Ram;
use crate::lua::{Call, Outcome};

pub const FUNCTIONS: Chapter = &[
    ("btn", |call| read(call, Controls::held)),
    ("btnp", |call| read(call, Controls::fired)),
    ("_update_buttons", update_buttons),
];

#[inline(always)]
fn read(call: &mut Call, state: impl Fn(&Controls, &Ram, usize) -> u8) -> Outcome {
    call.charge(8);
    let of_player = |player| state(&call.board.controls, &call.board.ram, player);
    if call.count() == 0 {
        return call.give(i32::from(of_player(0)) | i32::from(of_player(1) & !Button::Pause.bit()) << 8);
    }
    let (button, player) = (call.int(0) as usize, call.int(1) as usize);
    call.give(button < Button::ALL.len() && player < PLAYERS && of_player(player) >> button & 1 != 0)
}

/// A second latch in one tick would hide a press from `btnp`.
fn update_buttons(call: &mut Call) -> Outcome {
    if !call.board.timing.has_latched {
        call.board.latch_buttons();
    }
    Outcome::NOTHING
}
