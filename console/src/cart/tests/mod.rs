mod binary;
mod compression;
mod editing;
mod includes;
mod round_trips;
mod text;

use super::Cart;

const HEADER: &str = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n";

fn p8(sections: &str) -> String {
    format!("{HEADER}{sections}")
}

fn read_p8(sections: &str) -> Cart {
    Cart::read("game.p8", p8(sections).as_bytes()).unwrap()
}

fn with_code(code: impl Into<Vec<u8>>) -> Cart {
    Cart { code: code.into(), ..Cart::default() }
}

/// Bytes from 1 to 255 that do not compress.
fn noise(length: usize) -> Vec<u8> {
    let states = std::iter::successors(Some(1_u64), |state| Some(state.wrapping_mul(6_364_136_223_846_793_005) ^ 1));
    states.map(|state| (state >> 56) as u8).filter(|&byte| byte != 0).take(length).collect()
}

/// The ways in which editors save the same text.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{text}");
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        utf16(text, u16::to_le_bytes),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ]
}
