//! The `.p8` reader and `#include`. What is read and written must read back the same.

#![no_main]

use kart8_console::MemoryFiles;
use kart8_console::cart::{Cart, Format, Source, edit};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(cart) = Cart::read("game.p8", file) else { return };
    if let Ok(written) = cart.write(Format::Text) {
        let again = Cart::read("game.p8", &written).expect("a written cart can be read");
        assert!(again.data == cart.data && again.label == cart.label);
        assert_eq!(again.code.trim_ascii_end(), cart.code.trim_ascii_end());
    }
    if let Ok(edited) = edit("game.p8", file, |cart| cart.data[0] ^= 1) {
        let again = Cart::read("game.p8", &edited).expect("an edited cart can be read");
        assert!(again.data[0] == cart.data[0] ^ 1 && again.data[1..] == cart.data[1..]);
    }
    let files = MemoryFiles::default().with("game.p8", file).with("a.p8", file).with("a.lua", "a=1\n-->8\nb=2");
    if let Ok(source) = Source::expand(&cart, "game.p8", &files) {
        source.locate(source.text().len() / 2);
    }
});
