//! The reader of save states, and running whatever it accepts.
//!
//! Blind bytes would stop at the checksum, and most of a state is memory, in which any byte will do. So an input names
//! a moment of one of the fixtures' carts and lists changes to its state, which then gets a true header.

#![no_main]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use kart8_console::{Button, Input, Machine, MemoryFiles, Options};

macro_rules! carts {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../../tests/fixtures/states/", $name)))),+]
    };
}

const CARTS: [(&str, &str); 6] =
    carts!["coroutine.lua", "flip.lua", "menu.lua", "sound.lua", "multicart.lua", "second.p8"];
const MOMENTS: [u64; 6] = [0, 7, 18, 25, 56, 61];
const HEADER_SIZE: usize = 24;
/// The picture, the memory and the cart's data.
const BULK_SIZE: usize = 0x4000 + 0x10000 + 0x4300;
const FRAMES: usize = 4;

static STATES: LazyLock<Vec<(&str, Vec<u8>)>> = LazyLock::new(|| {
    let mut states = Vec::new();
    for (name, _) in &CARTS[..5] {
        let mut machine = boot(name);
        for moment in MOMENTS {
            while machine.frame() < moment {
                machine.step(&Input::default());
            }
            states.push((*name, machine.save_state().expect("a fixture has a state")));
        }
    }
    states
});

thread_local! {
    /// Booting costs as much as the rest, and a load replaces all that an earlier input has done.
    static MACHINES: RefCell<BTreeMap<&'static str, Machine>> = RefCell::default();
}

fn boot(name: &str) -> Machine {
    let files = CARTS.iter().fold(MemoryFiles::default(), |files, (name, code)| files.with(name, *code));
    Machine::new(files, name, Options::default()).expect("the cart is there")
}

fn change(state: &mut Vec<u8>, [kind, low, high, byte]: [u8; 4]) {
    let distance = usize::from(u16::from_le_bytes([low, high]));
    // The values and the calls come last, the board follows the bulk, and the cart's name follows the picture.
    let at = match kind / 8 % 8 {
        0..=3 => state.len().saturating_sub(1 + distance % 6000),
        4 => state.len().saturating_sub(1 + distance % (state.len() - BULK_SIZE)),
        5 | 6 => BULK_SIZE + distance % (if byte % 2 == 0 { 600 } else { 8000 }),
        _ => HEADER_SIZE + 0x4000 * usize::from(high % 2) + usize::from(low),
    };
    let at = at.min(state.len() - 1);
    match kind % 8 {
        0 | 1 => state[at] = byte,
        2 => state[at] = state[at].wrapping_add(byte % 5).wrapping_sub(2),
        // The same kind of value, but another one.
        3 => state[at] ^= byte & 0x78,
        4 => state.insert(at, byte),
        5 => drop(state.splice(at..at, vec![byte | 0x80; 1 + usize::from(kind / 64) * 2])),
        6 => _ = state.remove(at),
        _ => state.copy_within(at - usize::from(byte % 16) - 1..at - usize::from(byte % 16), at),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, changes)) = input.split_first() else { return };
    let (name, mut state) = STATES[usize::from(choice) % STATES.len()].clone();
    for &four in changes.as_chunks().0.iter().take(64) {
        change(&mut state, four);
    }
    let (header, body) = state.split_at_mut(HEADER_SIZE);
    header[16..].copy_from_slice([body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes).as_flattened());

    MACHINES.with_borrow_mut(|machines| run(machines.entry(name).or_insert_with(|| boot(name)), &state));
});

fn run(machine: &mut Machine, state: &[u8]) {
    let before = (machine.frame(), machine.usage().memory);
    if machine.load_state(state).is_err() {
        return assert_eq!((machine.frame(), machine.usage().memory), before);
    }
    for frame in 0..FRAMES {
        machine.step(&Input::holding(if frame == 2 { &[Button::X] } else { &[] }));
        machine.take_requests();
    }
    // The writer must be as safe with what the reader has let in.
    let _ = machine.save_state();
}
