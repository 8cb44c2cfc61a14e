//! RAM, cart ROM and cart data.

use super::Chapter;
use super::export::{warn_of_refused_name, with_cart_extension};
use super::system::FILE_WORK;
use crate::board::library::resolve;
use crate::hardware::address::{CART_DATA, CART_DATA_SIZE, ROM_END};
use crate::hardware::fix::Fix;
use crate::lua::{Call, Outcome};

pub const FUNCTIONS: Chapter = &[
    ("peek", |call| peek(call, |[byte]| Fix::from_int(byte.into()))),
    ("peek2", |call| peek(call, |bytes| Fix::from_int(i16::from_le_bytes(bytes).into()))),
    ("peek4", |call| peek(call, |bytes| Fix::from_raw(i32::from_le_bytes(bytes)))),
    ("poke", |call| poke(call, |number| [number.to_int() as u8])),
    ("poke2", |call| poke(call, |number| (number.to_int() as i16).to_le_bytes())),
    ("poke4", |call| poke(call, |number| number.raw().to_le_bytes())),
    ("memcpy", memcpy),
    ("memset", memset),
    ("reload", reload),
    ("cstore", cstore),
    ("cartdata", cartdata),
    ("dget", dget),
    ("dset", dset),
];

#[inline(always)]
fn address(call: &Call, index: usize) -> u16 {
    call.int(index) as u16
}

/// Fitted to a reading of 28 for a `poke` of 16 values.
fn cycles_for_values(count: usize) -> u32 {
    count as u32 * 7 / 4
}

#[inline(always)]
fn peek<const N: usize>(call: &mut Call, decode: impl Fn([u8; N]) -> Fix) -> Outcome {
    if call.count() >= 2 {
        return peek_many(call, decode);
    }
    call.with_numbers(|call, [address]| call.give(decode(call.board.ram.peek_bytes(address.to_int() as u16))))
}

#[inline(never)]
fn peek_many<const N: usize>(call: &mut Call, decode: impl Fn([u8; N]) -> Fix) -> Outcome {
    let (first, count) = (address(call, 0), call.int(1).max(0) as usize);
    call.charge(cycles_for_values(count));
    call.give_many(count, |call, index| {
        decode(call.board.ram.peek_bytes(first.wrapping_add((index * N) as u16))).into()
    })
}

#[inline(always)]
fn poke<const N: usize>(call: &mut Call, encode: impl Fn(Fix) -> [u8; N]) -> Outcome {
    if call.count() > 2 {
        return poke_many(call, encode);
    }
    call.with_numbers(|call, [address, number]| {
        call.board.ram.poke_bytes(address.to_int() as u16, encode(number));
        Outcome::NOTHING
    })
}

#[inline(never)]
fn poke_many<const N: usize>(call: &mut Call, encode: impl Fn(Fix) -> [u8; N]) -> Outcome {
    let (first, count) = (address(call, 0), call.count() - 1);
    call.charge(cycles_for_values(count));
    for index in 0..count {
        let bytes = encode(call.number(index + 1));
        call.board.ram.poke_bytes(first.wrapping_add((index * N) as u16), bytes);
    }
    Outcome::NOTHING
}

/// PICO-8's changelog gives `memset` 2 cycles a byte, but measurements give it half that, and `memcpy` 2.
fn memcpy(call: &mut Call) -> Outcome {
    let (to, from, length) = (address(call, 0), address(call, 1), call.int(2).max(0) as u32);
    call.charge(2 * length);
    call.board.ram.copy(to, from, length as usize);
    Outcome::NOTHING
}

fn memset(call: &mut Call) -> Outcome {
    let (to, byte, length) = (address(call, 0), call.int(1) as u8, call.int(2).max(0) as u32);
    call.charge(length);
    call.board.ram.fill(to, byte, length as usize);
    Outcome::NOTHING
}

/// The destination, the source and the length of `reload` and `cstore`.
fn transfer(call: &Call) -> (u16, u16, usize) {
    (address(call, 0), address(call, 1), call.int_or(2, ROM_END as i32).max(0) as usize)
}

/// The cart named in the fourth argument, which need not exist, or else the running one.
fn other_cart(call: &mut Call) -> Option<String> {
    let Some(name) = call.text(3).filter(|name| !name.is_empty()) else { return Some(call.board.cart.path.clone()) };
    call.work(FILE_WORK / 4);
    let board = &call.board;
    board.library.find_cart(&board.cart.path, name).or_else(|| resolve(&board.cart.path, name).map(with_cart_extension))
}

fn reload(call: &mut Call) -> Outcome {
    let (to, from, length) = transfer(call);
    let rom = other_cart(call).and_then(|path| match &mut *call.board {
        board if path == board.cart.path => Some(board.cart.rom.clone()),
        board => board.stored_rom(&path, board.library.cart(&path).ok().as_deref()).map(Into::into),
    });
    let Some(rom) = rom else { return call.give(0) };
    let mut bytes: Vec<u8> = rom.iter().skip(from.into()).take(length).copied().collect();
    bytes.resize(length, 0);
    call.charge(16 * length as u32);
    call.board.ram.write(to, &bytes);
    call.give(length as i32)
}

fn cstore(call: &mut Call) -> Outcome {
    let (to, from, length) = transfer(call);
    let bytes = call.board.ram.read(from, length.min(ROM_END.saturating_sub(to.into())));
    let Some(path) = other_cart(call) else {
        warn_of_refused_name(call, "cstore", call.text(3).unwrap_or_default());
        return call.give(0);
    };
    if bytes.is_empty() {
        return call.give(0);
    }
    call.work(FILE_WORK);
    match call.board.store_in_cart(&path, to.into(), &bytes) {
        Ok(()) => call.give(bytes.len() as i32),
        Err(message) => call.fail(message),
    }
}

fn cartdata(call: &mut Call) -> Outcome {
    call.work(FILE_WORK / 16);
    let id = call.text(0).unwrap_or_default();
    match call.board.open_cart_data(id) {
        Ok(was_saved) => call.give(was_saved),
        Err(message) => call.fail(message),
    }
}

fn cart_data_address(call: &Call) -> Option<u16> {
    let index = call.int(0) as usize;
    (index < CART_DATA_SIZE / 4).then(|| (CART_DATA + 4 * index) as u16)
}

fn dget(call: &mut Call) -> Outcome {
    let raw = cart_data_address(call).map_or(0, |address| i32::from_le_bytes(call.board.ram.peek_bytes(address)));
    call.give(Fix::from_raw(raw))
}

fn dset(call: &mut Call) -> Outcome {
    if let Some(address) = cart_data_address(call) {
        let bytes = call.number(1).raw().to_le_bytes();
        call.board.ram.poke_bytes(address, bytes);
    }
    Outcome::NOTHING
}
