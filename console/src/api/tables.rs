//! Tables: lists, iteration, metatables and argument lists.

use super::Chapter;
use crate::lua::{Call, Kind, Metamethod, Native, Outcome, Runtime, Table, Value, nominal};

pub const FUNCTIONS: Chapter = &[
    ("add", add),
    ("del", del),
    ("deli", deli),
    ("count", count),
    ("all", all),
    ("next", next),
    ("inext", inext),
    ("pack", pack),
    ("unpack", unpack),
    ("select", select),
    ("setmetatable", setmetatable),
    ("getmetatable", getmetatable),
    ("rawget", rawget),
    ("rawset", rawset),
    ("rawequal", rawequal),
    ("rawlen", rawlen),
];

/// On top of the 4 cycles of the loop itself. PICO-8 is said to take about 20 in all; this errs low.
const CYCLES_PER_ITEM: u32 = 12;
/// Fitted to a reading of 29 for a call that tests one argument and packs three.
const PACK_CYCLES: u32 = 10;

/// The functions that hold values, or that no global names.
pub static ITERATORS: [(&str, Native); 5] = [
    ("pairs", |call| iterate(call, "pairs", Metamethod::Pairs, Value::NIL)),
    ("ipairs", |call| iterate(call, "ipairs", Metamethod::IPairs, 0.into())),
    ("next_of_nil", |_| Outcome::NOTHING),
    ("next_item", next_item),
    ("next_character", next_character),
];

/// One of them, with as many nils as it holds values.
pub fn blank_iterator<'v>(lua: &'v Runtime, name: &str, function: Native) -> Value<'v> {
    match name {
        "pairs" | "ipairs" => lua.native(function, [Value::NIL; 2]),
        "next_of_nil" => lua.native(function, []),
        _ => lua.native(function, [Value::NIL; 3]),
    }
}

/// `pairs` and `ipairs`, which hold the iterators that they give.
pub fn iterator_makers<'v>(lua: &'v Runtime, globals: Table<'v>) -> [(&'static str, Value<'v>); 2] {
    let [pairs, ipairs, (_, next_of_nil), ..] = ITERATORS;
    let maker = |(name, function), iterator: &[u8]| {
        (name, lua.native(function, [globals.get(lua.text(iterator)), lua.native(next_of_nil, [])]))
    };
    [maker(pairs, b"next"), maker(ipairs, b"inext")]
}

#[inline(always)]
fn with_table<'v>(call: &mut Call<'v>, name: &str, body: impl FnOnce(&mut Call<'v>, Table<'v>) -> Outcome) -> Outcome {
    match call.value(0).as_table() {
        Some(table) => body(call, table),
        None => call.bad_argument(0, name, "table"),
    }
}

#[inline(always)]
fn has<'v>(call: &Call<'v>, value: impl Into<Value<'v>>, which: Metamethod) -> bool {
    !call.lua.metamethod(value.into(), which).is_nil()
}

/// Whether a list's items or length may come from metamethods, which only the prelude can call.
#[inline(always)]
fn is_virtual<'v>(call: &Call<'v>, list: Table<'v>) -> bool {
    list.metatable().is_some()
        && [Metamethod::Length, Metamethod::Index, Metamethod::NewIndex].into_iter().any(|which| has(call, list, which))
}

/// Moves items `first..=last` one place up or down.
#[inline]
fn shift<'v>(call: &mut Call<'v>, list: Table<'v>, first: i32, last: i32, by: i32) {
    if first > last {
        return;
    }
    call.work((last - first) as usize * nominal::SLOT);
    if !list.try_shift(first, last, by) {
        for step in 0..=last - first {
            let from = if by > 0 { last - step } else { first + step };
            call.lua.set(list, (from + by).into(), list.item(from));
        }
    }
}

fn add(call: &mut Call) -> Outcome {
    let (Some(list), Some(value)) = (call.value(0).as_table(), call.optional(1)) else { return Outcome::NOTHING };
    if is_virtual(call, list) {
        return call.defer_to("add");
    }
    let length = list.length();
    // Item 32768 wraps to index -32768, which lets a cart fill a list from 32 KiB of memory. Any more would be lost.
    if length >= i16::MAX.into() && !list.item(i16::MIN.into()).is_nil() {
        return call.fail_for_memory("a list cannot grow beyond 32768 items");
    }
    let index = call.int_unless_nil(2).unwrap_or(length + 1);
    if !(1..=length + 1).contains(&index) {
        return call.fail("bad argument #3 to 'add' (position out of bounds)");
    }
    shift(call, list, index, length, 1);
    call.lua.set(list, index.into(), value);
    call.give(value)
}

fn remove<'v>(call: &mut Call<'v>, list: Table<'v>, index: i32, length: i32) -> Outcome {
    let removed = list.item(index);
    shift(call, list, index + 1, length, -1);
    call.lua.set(list, length.into(), Value::NIL);
    call.give(removed)
}

/// Notes the work of comparing a value with every item.
fn will_search(call: &mut Call, value: Value, length: i32) {
    call.work((length as usize).saturating_mul(nominal::SLOT + value.text_length()));
}

fn del(call: &mut Call) -> Outcome {
    let (Some(list), value) = (call.value(0).as_table(), call.value(1)) else { return Outcome::NOTHING };
    if is_virtual(call, list) || has(call, value, Metamethod::Equal) {
        return call.defer_to("del");
    }
    let length = list.length();
    let found = (1..length + 1).find(|&index| list.item(index).equals(value));
    will_search(call, value, found.unwrap_or(length));
    found.map_or(Outcome::NOTHING, |index| remove(call, list, index, length))
}

fn deli(call: &mut Call) -> Outcome {
    let Some(list) = call.value(0).as_table() else { return Outcome::NOTHING };
    if call.optional(1).is_some_and(Value::is_nil) {
        return Outcome::NOTHING;
    }
    if is_virtual(call, list) {
        return call.defer_to("deli");
    }
    let length = list.length();
    let index = call.int_or(1, length);
    if (1..=length).contains(&index) { remove(call, list, index, length) } else { Outcome::NOTHING }
}

fn count(call: &mut Call) -> Outcome {
    let Some(list) = call.value(0).as_table() else { return Outcome::NOTHING };
    if is_virtual(call, list) || has(call, call.value(1), Metamethod::Equal) {
        return call.defer_to("count");
    }
    let length = list.length();
    let Some(value) = call.optional(1) else { return call.give(length) };
    will_search(call, value, length);
    call.give((1..=length).filter(|&index| list.item(index).equals(value)).count() as i32)
}

fn all(call: &mut Call) -> Outcome {
    let [.., (_, next_item), (_, next_character)] = ITERATORS;
    let iterator = match call.value(0).kind() {
        Kind::Table(list) if is_virtual(call, list) => return call.defer_to("all"),
        Kind::Text(_) => next_character,
        _ => next_item,
    };
    call.give(call.lua.native(iterator, [call.value(0), 1.into(), Value::NIL]))
}

/// Moves on only if the item that it last gave is still in its place, so that deleting that item skips nothing.
fn next_item(call: &mut Call) -> Outcome {
    let [list_value, index, given] = call.own();
    let Some(list) = list_value.as_table() else { return Outcome::NOTHING };
    let mut index = index.to_number().unwrap_or_default().to_int();
    index += i32::from(list.item(index).is_identical(given));
    let mut item = list.item(index);
    if item.is_nil() {
        index = skip_holes(call, list, index);
        item = list.item(index);
    }
    call.charge(CYCLES_PER_ITEM);
    call.set_own([list_value, index.into(), item]);
    call.give(item)
}

#[inline(never)]
fn skip_holes<'v>(call: &mut Call<'v>, list: Table<'v>, hole: i32) -> i32 {
    let end = (list.length() + 1).max(hole);
    let index = (hole.max(0)..end).find(|&index| index > 0 && !list.item(index).is_nil()).unwrap_or(end);
    call.work((index - hole) as usize * nominal::SLOT);
    index
}

fn next_character(call: &mut Call) -> Outcome {
    let [text, index] = call.own();
    let index = index.to_number().unwrap_or_default().to_int();
    let character = text.as_text().and_then(|text| text.get(usize::from(index as u16).checked_sub(1)?));
    call.charge(CYCLES_PER_ITEM);
    call.set_own([text, (index + 1).into()]);
    call.give(character.map(|&byte| call.lua.text(&[byte])))
}

#[inline(always)]
fn iterate<'v>(call: &mut Call<'v>, name: &str, which: Metamethod, start: Value<'v>) -> Outcome {
    let ([iterator, empty], subject) = (call.own(), call.value(0));
    match subject.kind() {
        Kind::Table(_) if has(call, subject, which) => call.defer_to(name),
        Kind::Table(_) => call.give_each([iterator, subject, start]),
        Kind::Nil => call.give(empty),
        _ => call.bad_argument(0, name, "table"),
    }
}

fn next(call: &mut Call) -> Outcome {
    with_table(call, "next", |call, table| {
        let Some(mut entries) = table.entries_after(call.value(1)) else { return call.fail("invalid key to 'next'") };
        let start = entries.position();
        let entry = entries.next();
        call.work((entries.position() - start) * 4 + call.value(1).text_length());
        match entry {
            Some((key, value)) => call.give_each([key, value]),
            None => call.give(Value::NIL),
        }
    })
}

fn inext(call: &mut Call) -> Outcome {
    with_table(call, "inext", |call, list| {
        let index = call.int(1) + 1;
        let item = list.item(index);
        if item.is_nil() { call.give(item) } else { call.give_each([index.into(), item]) }
    })
}

fn pack(call: &mut Call) -> Outcome {
    let (lua, count) = (call.lua, call.count());
    call.charge(PACK_CYCLES);
    if let Err(outcome) = call.will_allocate(count * nominal::SLOT) {
        return outcome;
    }
    let list = lua.table(count.min(u16::MAX.into()) as u16, 1);
    for index in 0..count {
        lua.set(list, (index as i32 + 1).into(), call.value(index));
    }
    lua.set(list, lua.text(b"n"), (count as i32).into());
    call.give(list)
}

fn unpack(call: &mut Call) -> Outcome {
    with_table(call, "unpack", |call, list| {
        let (first, last) = (call.int_unless_nil(1).unwrap_or(1), call.int_unless_nil(2));
        if last.is_none() && has(call, list, Metamethod::Length) {
            return call.defer_to("unpack");
        }
        let count = (last.unwrap_or_else(|| list.length()) - first + 1).max(0) as u32;
        call.charge(count);
        call.give_many(count as usize, |_, index| list.item(first + index as i32))
    })
}

fn select(call: &mut Call) -> Outcome {
    let count = call.count() as i32;
    if call.value(0).as_text().is_some_and(|text| text.starts_with(b"#")) {
        return call.give(count - 1);
    }
    let first = if call.int(0) < 0 { count + call.int(0) } else { call.int(0).min(count) };
    if first < 1 {
        return call.fail("bad argument #1 to 'select' (index out of range)");
    }
    call.give_many((count - first) as usize, |call, index| call.value(first as usize + index))
}

fn setmetatable(call: &mut Call) -> Outcome {
    with_table(call, "setmetatable", |call, table| {
        let metatable = call.value(1);
        if !metatable.is_nil() && metatable.as_table().is_none() {
            return call.bad_argument(1, "setmetatable", "nil or table");
        }
        if has(call, table, Metamethod::Metatable) {
            return call.fail("cannot change a protected metatable");
        }
        call.lua.set_metatable(table, metatable.as_table());
        call.give(table)
    })
}

fn getmetatable(call: &mut Call) -> Outcome {
    let disguise = call.lua.metamethod(call.value(0), Metamethod::Metatable);
    call.give(if disguise.is_nil() { call.value(0).as_table().and_then(Table::metatable).into() } else { disguise })
}

fn rawget(call: &mut Call) -> Outcome {
    call.work(call.value(1).text_length());
    with_table(call, "rawget", |call, table| call.give(table.get(call.value(1))))
}

fn rawset(call: &mut Call) -> Outcome {
    call.work(call.value(1).text_length());
    with_table(call, "rawset", |call, table| {
        if call.value(1).is_nil() {
            return call.fail("table index is nil");
        }
        call.lua.set(table, call.value(1), call.value(2));
        call.give(table)
    })
}

fn rawequal(call: &mut Call) -> Outcome {
    will_search(call, call.value(0), 1);
    call.give(call.value(0).equals(call.value(1)))
}

fn rawlen(call: &mut Call) -> Outcome {
    match call.value(0).kind() {
        Kind::Table(table) => call.give(table.length()),
        Kind::Text(text) => call.give(text.len() as i32),
        _ => call.bad_argument(0, "rawlen", "table or string"),
    }
}
