//! `stat`.

use super::Chapter;
use crate::cart::VERSION;
use crate::hardware::address::{DEVKIT, devkit};
use crate::hardware::date;
use crate::hardware::fix::Fix;
use crate::hardware::sound::PCM_TARGET;
use crate::lua::{Call, Outcome, Value};
use crate::machine::menu_rectangle;

pub const FUNCTIONS: Chapter = &[("stat", stat)];

fn stat<'v>(call: &mut Call<'v>) -> Outcome {
    call.charge(32);
    let (code, lua, now) = (call.int(0), call.lua, call.clock());
    let board = &*call.board;
    let (timing, music) = (&board.timing, board.sound.music_position());
    let or_minus_one = |number: Option<i32>| Value::from(number.unwrap_or(-1));
    // Both ranges of audio codes tell the same, since sound keeps exact console time.
    let value = match if (46..=56).contains(&code) { code - 30 } else { code } {
        0 => return call.defer_to("memory_in_use"),
        99 => Fix::ratio(lua.memory_used() as i64, 1024).into(),
        1 => Fix::ratio(now - timing.pass.started_at, timing.cycles_per_tick()).into(),
        2 => Fix::ratio(board.cpu.in_api - timing.pass.api_cycles_before, timing.cycles_per_tick()).into(),
        4 => return call.give_text(&board.clipboard.clone()),
        5 => VERSION.into(),
        6 => return call.give_text(&board.cart.parameter.clone()),
        7 => (timing.target_rate() >> u8::from(timing.is_half_rate)).into(),
        8 | 9 => timing.target_rate().into(),
        11 => 1.into(),
        code @ 12..=15 => menu_rectangle(board)[code as usize - 12].into(),
        code @ 16..=19 => or_minus_one(board.sound.channel_sfx(code as usize - 16).map(i32::from)),
        code @ 20..=23 => or_minus_one(board.sound.channel_row(code as usize - 20).map(i32::from)),
        24 => or_minus_one(music.map(|music| music.pattern.into())),
        25 => or_minus_one(music.map(|music| music.patterns_played as i32)),
        26 => or_minus_one(music.map(|music| music.ticks as i32)),
        57 => music.is_some().into(),
        28 | 30..=39 => devkit_input(call, code),
        80..=85 | 90..=95 => {
            let (clock, frames_since) = board.clock;
            let elapsed = i64::from(frames_since / 60) + if code >= 90 { clock.utc_offset.into() } else { 0 };
            date::fields(clock.unix_seconds.saturating_add(elapsed))[code as usize % 10].into()
        }
        100 => board.breadcrumbs.last().map(|breadcrumb| lua.text(&breadcrumb.label)).into(),
        101 => Value::NIL,
        108 => (board.sound.pcm_queued() as i32).into(),
        109 | 111 => (PCM_TARGET as i32).into(),
        110 => false.into(),
        120 => board.streams.dropped_file.has_more().into(),
        121 => board.streams.dropped_image.has_more().into(),
        124 => {
            let folder = &board.cart.path[..board.cart.path.rfind('/').map_or(0, |slash| slash + 1)];
            lua.text(format!("/{folder}").as_bytes())
        }
        _ => 0.into(),
    };
    call.give(value)
}

fn devkit_input<'v>(call: &mut Call<'v>, code: i32) -> Value<'v> {
    let (flags, scancode) = (call.board.ram[DEVKIT], call.int(1));
    let (is_enabled, controls) = (flags & devkit::ENABLED != 0, &mut call.board.controls);
    let number = match code {
        28 => return (is_enabled && controls.keys.iter().any(|&key| i32::from(key) == scancode)).into(),
        30 => return (!controls.typed.is_empty()).into(),
        31 => return call.lua.text(controls.typed.pop_front().as_slice()),
        _ if !is_enabled => 0,
        32 => controls.cursor.0,
        33 => controls.cursor.1,
        34 => controls.mouse.buttons.into(),
        36 => controls.mouse.wheel.into(),
        38 => controls.mouse_motion.0,
        39 => controls.mouse_motion.1,
        _ => 0,
    };
    i32::from(number).into()
}
