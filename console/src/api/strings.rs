//! Strings and conversions.

use super::Chapter;
use crate::hardware::fix::Fix;
use crate::lua::{Call, Kind, Metamethod, Outcome, Runtime, Value};

pub const FUNCTIONS: Chapter = &[
    ("tostr", tostr),
    ("tostring", tostring),
    ("tonum", tonum),
    ("chr", chr),
    ("ord", ord),
    ("sub", sub),
    ("split", split),
    ("type", type_name),
];

/// The flags of `tostr` and `tonum`.
const HEXADECIMAL: i32 = 1;
const RAW_BITS: i32 = 2;
const ZERO_ON_FAILURE: i32 = 4;

/// For a number. A reading gives only the sum of this and the costs of `text[i]` and `..`.
const TOSTR_CYCLES: u32 = 17;
const ORD_CYCLES: u32 = 5;

/// What `tostr` gives without flags or a metamethod.
#[inline]
pub fn plain_text<'v>(lua: &'v Runtime, value: Value<'v>) -> &'v [u8] {
    match value.kind() {
        Kind::Text(text) => text,
        Kind::Number(number) => lua.text(&number.to_text()).as_text().unwrap_or_default(),
        Kind::Nil => b"[nil]",
        Kind::Boolean(true) => b"true",
        Kind::Boolean(false) => b"false",
        Kind::Table(_) => b"[table]",
        Kind::Function => b"[function]",
        Kind::Coroutine => b"[thread]",
    }
}

fn with_identity(call: &mut Call, value: Value) -> Outcome {
    call.give_text(format!("{}: 0x{:08x}", value.type_name(), call.lua.identity(value)).as_bytes())
}

fn tostr(call: &mut Call) -> Outcome {
    let Some(value) = call.optional(0) else { return call.give_text(b"") };
    let flags = if matches!(call.value(1).kind(), Kind::Boolean(true)) { HEXADECIMAL } else { call.int(1) & 3 };
    if matches!(value.kind(), Kind::Number(_)) {
        call.charge(TOSTR_CYCLES);
    }
    match (value.kind(), flags) {
        (Kind::Text(_), _) => call.give(value),
        (Kind::Number(number), 0) => call.give_text(&number.to_text()),
        (Kind::Number(number), HEXADECIMAL) => call.give_text(format!("{number:?}").as_bytes()),
        (Kind::Number(number), RAW_BITS) => call.give_text(number.raw().to_string().as_bytes()),
        (Kind::Number(number), _) => call.give_text(format!("0x{:08x}", number.raw()).as_bytes()),
        _ if !call.lua.metamethod(value, Metamethod::ToString).is_nil() => call.defer_to("tostring"),
        (Kind::Table(_) | Kind::Function, _) if flags & HEXADECIMAL != 0 => with_identity(call, value),
        _ => call.give_text(plain_text(call.lua, value)),
    }
}

fn tostring(call: &mut Call) -> Outcome {
    let value = call.value(0);
    match value.kind() {
        Kind::Nil => call.give_text(b"nil"),
        Kind::Table(_) if !call.lua.metamethod(value, Metamethod::ToString).is_nil() => call.defer_to("tostring"),
        Kind::Table(_) | Kind::Function | Kind::Coroutine => with_identity(call, value),
        _ => call.give_text(plain_text(call.lua, value)),
    }
}

fn tonum(call: &mut Call) -> Outcome {
    let (value, flags) = (call.value(0), call.int(1));
    let scaled = |whole: i32| Some(if flags & RAW_BITS != 0 { Fix::from_raw(whole) } else { Fix::from_int(whole) });
    let accumulate = |digits: &mut dyn Iterator<Item = u32>, radix| {
        digits.fold(0u32, |sum, digit| sum.wrapping_mul(radix).wrapping_add(digit)) as i32
    };
    call.work(value.text_length());
    let number = match value.kind() {
        Kind::Number(number) => Some(number),
        Kind::Boolean(truth) => scaled(truth.into()),
        Kind::Text(text) if flags & HEXADECIMAL != 0 => {
            scaled(accumulate(&mut text.iter().map(|&byte| char::from(byte).to_digit(16).unwrap_or(0)), 16))
        }
        Kind::Text(text) if flags & RAW_BITS != 0 => {
            let (sign, digits) = match text.trim_ascii_start() {
                [b'-', digits @ ..] => (-1, digits),
                [b'+', digits @ ..] | digits => (1, digits),
            };
            scaled(
                accumulate(&mut digits.iter().map_while(|&byte| char::from(byte).to_digit(10)), 10).wrapping_mul(sign),
            )
        }
        Kind::Text(text) => Fix::parse(text),
        _ => None,
    };
    match number {
        Some(number) => call.give(number),
        None if flags & ZERO_ON_FAILURE != 0 => call.give(0),
        None => Outcome::NOTHING,
    }
}

fn chr(call: &mut Call) -> Outcome {
    if call.count() == 1 {
        return call.give_text(&[call.int(0) as u8]);
    }
    let bytes: Vec<u8> = (0..call.count()).map(|index| call.int(index) as u8).collect();
    call.give_text(&bytes)
}

fn ord(call: &mut Call) -> Outcome {
    call.charge(ORD_CYCLES);
    let first = call.int_unless_nil(1).unwrap_or(1);
    let count = call.int_unless_nil(2).unwrap_or(1);
    let from_first = call.text(0).and_then(|text| text.get(usize::try_from(first - 1).ok()?..)).unwrap_or_default();
    call.give_many(from_first.len().min(count.max(0) as usize), |_, index| from_first[index].into())
}

fn sub(call: &mut Call) -> Outcome {
    let Some(text) = call.text(0) else { return call.give(Value::NIL) };
    let length = text.len() as i32;
    let position = |position: i32| if position < 0 { length + position + 1 } else { position };
    let first = position(call.int_or(1, 1));
    let last = if call.value(2).is_nil() {
        length
    } else {
        call.value(2).to_number().map_or(first, |last| position(last.to_int()))
    };
    let part = text.get(first.max(1) as usize - 1..last.clamp(0, length) as usize).unwrap_or_default();
    // The cost is known to grow with the length; its rate is a guess, made low.
    call.charge(part.len() as u32 / 16);
    call.give_text(part)
}

fn split(call: &mut Call) -> Outcome {
    let Some(text) = call.text(0) else { return Outcome::NOTHING };
    match call.value(1).kind() {
        _ if text.is_empty() => give_pieces(call, text, [text].into_iter()),
        Kind::Number(size) => give_pieces(call, text, text.chunks(size.to_int().max(1) as usize)),
        Kind::Text([]) => give_pieces(call, text, text.chunks(1)),
        Kind::Text(&[separator, ..]) => give_pieces(call, text, text.split(move |&byte| byte == separator)),
        _ => give_pieces(call, text, text.split(|&byte| byte == b',')),
    }
}

fn give_pieces<'a>(call: &mut Call, text: &[u8], pieces: impl Iterator<Item = &'a [u8]> + Clone) -> Outcome {
    const BYTES_PER_PIECE: usize = 32;
    let (lua, converts) = (call.lua, call.value(2).is_nil() || call.flag(2));
    let count = pieces.clone().count();
    if let Err(outcome) = call.will_allocate(text.len() + count * BYTES_PER_PIECE) {
        return outcome;
    }
    let list = lua.table(count.min(u16::MAX.into()) as u16, 0);
    for (index, piece) in (1..).zip(pieces) {
        let number = if converts { Fix::parse(piece) } else { None };
        lua.set(list, i32::into(index), number.map_or_else(|| lua.text(piece), Value::from));
    }
    call.give(list)
}

fn type_name(call: &mut Call) -> Outcome {
    call.optional(0).map_or(Outcome::NOTHING, |value| call.give(call.lua.text(value.type_name().as_bytes())))
}
