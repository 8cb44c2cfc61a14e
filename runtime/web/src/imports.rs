//! What the page does for the module. It only reads from the addresses that it is given, and only during the call.

#![expect(unsafe_code, reason = "an import is declared in an unsafe block")]

use std::io::{self, ErrorKind};

use crate::arguments;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn show(rgba: *const [u8; 4], width: i32, height: i32);
    safe fn play(samples: *const i16, count: usize, gain: f32);
    safe fn tell(message: Message, text: *const u8, length: usize);
    safe fn toggle_full_screen();
    /// Gives the value as an argument.
    safe fn read_stored(key: *const u8, key_length: usize) -> Outcome;
    safe fn write_stored(key: *const u8, key_length: usize, value: *const u8, value_length: usize) -> Outcome;
    safe fn remove_stored(key: *const u8, key_length: usize) -> Outcome;
}

/// In the order of `MESSAGES` in `module.js`.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Message {
    Print,
    Warning,
    /// Why the game cannot start or go on.
    Failure,
    Title,
    Copy,
}

/// As in `OUTCOMES` in `module.js`.
type Outcome = u32;
const DONE: Outcome = 0;
const MISSING: Outcome = 1;
const FULL: Outcome = 2;

pub fn show_picture(rgba: &[[u8; 4]], width: i32) {
    show(rgba.as_ptr(), width, rgba.len() as i32 / width);
}

pub fn play_sound(samples: &[i16], gain: f32) {
    play(samples.as_ptr(), samples.len(), gain);
}

pub fn send(message: Message, text: impl AsRef<[u8]>) {
    let text = text.as_ref();
    tell(message, text.as_ptr(), text.len());
}

pub fn switch_full_screen() {
    toggle_full_screen();
}

pub fn read(key: &str) -> io::Result<Vec<u8>> {
    check(read_stored(key.as_ptr(), key.len()))?;
    Ok(arguments::take().unwrap_or_default())
}

pub fn write(key: &str, value: &[u8]) -> io::Result<()> {
    check(write_stored(key.as_ptr(), key.len(), value.as_ptr(), value.len()))
}

pub fn remove(key: &str) -> io::Result<()> {
    check(remove_stored(key.as_ptr(), key.len()))
}

fn check(outcome: Outcome) -> io::Result<()> {
    match outcome {
        DONE => Ok(()),
        MISSING => Err(ErrorKind::NotFound.into()),
        FULL => Err(io::Error::new(ErrorKind::StorageFull, "the browser's storage is full")),
        _ => Err(io::Error::new(ErrorKind::PermissionDenied, "the browser's storage is blocked")),
    }
}
