//! The dialect compiler, then Lua's own compiler and the interpreter.

#![no_main]

use kart8_console::cart::{Source, p8scii};
use kart8_console::dialect::{Program, counted_tokens};
use kart8_console::{Button, Input, Machine, MemoryFiles, Options};

const FRAMES: usize = 3;

libfuzzer_sys::fuzz_target!(|code: &[u8]| {
    let source = Source::plain("game.lua", p8scii::decode(code));
    let _ = counted_tokens(&source);
    // Booting costs far more than parsing, so it is kept for code that parses.
    let Ok(program) = Program::parse(source) else { return };
    program.global_uses();
    let files = MemoryFiles::default().with("game.lua", code);
    let Ok(mut machine) = Machine::new(files, "game.lua", Options::default()) else { return };
    for _ in 0..FRAMES {
        machine.step(&Input::holding(&[Button::X]));
    }
});
