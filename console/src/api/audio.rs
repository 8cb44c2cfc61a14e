//! Sound effects and music.

use super::Chapter;
use crate::lua::{Call, Outcome};

pub const FUNCTIONS: Chapter = &[("sfx", sfx), ("music", music)];

fn sfx(call: &mut Call) -> Outcome {
    call.charge(32);
    let (number, channel, offset, length) =
        (call.int(0), call.int_unless_nil(1).unwrap_or(-1), call.int(2), call.int(3));
    let used = call.board.sound.sfx(&call.board.ram, number, channel, offset, length);
    used.map_or(Outcome::NOTHING, |channel| call.give(channel))
}

fn music(call: &mut Call) -> Outcome {
    call.charge(32);
    let (pattern, fade_ms, mask) = (call.int(0), call.int(1), call.int(2) as u8);
    call.board.sound.music(&call.board.ram, pattern, fade_ms, mask);
    Outcome::NOTHING
}
