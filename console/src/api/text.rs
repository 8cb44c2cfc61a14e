//! Printing.

use super::graphics::point;
use super::{Chapter, plain_text};
use crate::hardware::graphics;
use crate::hardware::text::{Printer, Step};
use crate::lua::{Call, Metamethod, Outcome, Value};

pub const FUNCTIONS: Chapter = &[("print", print), ("cursor", cursor)];

pub const INTERNAL: Chapter = &[("resume_print", resume_print)];

/// Prints can wait inside one another only through the pause menu or the REPL.
const MOST_WAITING: usize = 8;
/// What the host is taken to spend on a `\a`, which costs the cart nothing.
const SOUND_WORK: usize = 64;

fn print(call: &mut Call) -> Outcome {
    let Some(value) = call.optional(0) else { return Outcome::NOTHING };
    if !call.lua.metamethod(value, Metamethod::ToString).is_nil() {
        return call.defer_to("print");
    }
    let position = (call.count() >= 3).then(|| point(call, 1));
    if let Some(colour) = call.optional_number(if position.is_some() { 3 } else { 1 }) {
        graphics::color(&mut call.board.ram, colour);
    }
    let (printer, text) = (Printer::new(&mut call.board.ram, position), plain_text(call.lua, value));
    match run(call, printer, text) {
        Ok([right, bottom]) => call.give_each([right, bottom]),
        Err(frames) => call.defer_with("print_slowly", [call.lua.text(text), frames]),
    }
}

/// Gives the frames to wait, or nil and `print`'s results.
fn resume_print(call: &mut Call) -> Outcome {
    let Some((printer, text)) = call.board.cart.waiting_prints.pop().zip(call.text(0)) else { return Outcome::NOTHING };
    match run(call, printer, text) {
        Ok([right, bottom]) => call.give_each([Value::NIL, right, bottom]),
        Err(frames) => call.give(frames),
    }
}

/// Prints to the end, or until the text wants frames to pass.
#[inline]
fn run<'v>(call: &mut Call<'v>, mut printer: Printer, text: &[u8]) -> Result<[Value<'v>; 2], Value<'v>> {
    call.work(text.len());
    loop {
        let (step, cycles) = printer.run(&mut call.board.ram, text);
        call.charge(cycles);
        let frames = match step {
            Step::Done { right, bottom } => return Ok([right.into(), bottom.into()]),
            Step::Wait(frames) => frames as i32,
            Step::Sound(code) => {
                call.board.sound.play_control_code(&mut call.board.ram, &text[code]);
                call.work(SOUND_WORK);
                if !call.board.cpu.is_overworked() {
                    continue;
                }
                1
            }
        };
        let waiting = &mut call.board.cart.waiting_prints;
        waiting.truncate(MOST_WAITING);
        waiting.push(printer);
        return Err(frames.into());
    }
}

fn cursor(call: &mut Call) -> Outcome {
    let (position, colour) = (point(call, 0), call.optional_number(2));
    let ((x, y), pen) = graphics::cursor(&mut call.board.ram, position, colour);
    call.give_each([x.into(), y.into(), pen.into()])
}
