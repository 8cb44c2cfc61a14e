//! Arithmetic, bits and random numbers.

use super::Chapter;
use crate::hardware::fix::Fix;
use crate::hardware::random;
use crate::lua::{Call, Outcome, Value};

pub const FUNCTIONS: Chapter = &[
    ("flr", flr),
    ("ceil", |call| unary(call, Fix::ceil)),
    ("abs", |call| unary(call, Fix::abs)),
    ("sgn", |call| unary(call, |x| if x < Fix::ZERO { -Fix::ONE } else { Fix::ONE })),
    ("sin", |call| unary(call, Fix::sin)),
    ("cos", |call| unary(call, Fix::cos)),
    ("atan2", |call| binary(call, Fix::atan2)),
    ("sqrt", sqrt),
    ("min", |call| binary(call, Fix::min)),
    ("max", |call| binary(call, Fix::max)),
    ("mid", mid),
    ("band", |call| binary(call, |a, b| a & b)),
    ("bor", |call| binary(call, |a, b| a | b)),
    ("bxor", |call| binary(call, |a, b| a ^ b)),
    ("bnot", |call| unary(call, |x| !x)),
    ("shl", |call| binary(call, Fix::shift_left)),
    ("shr", |call| binary(call, Fix::shift_right)),
    ("lshr", |call| binary(call, Fix::shift_right_logical)),
    ("rotl", |call| binary(call, Fix::rotate_left)),
    ("rotr", |call| binary(call, Fix::rotate_right)),
    ("rnd", rnd),
    ("srand", srand),
];

pub const INTERNAL: Chapter = &[("logged_rnd", logged_rnd)];

#[inline(always)]
fn unary(call: &mut Call, function: impl Fn(Fix) -> Fix) -> Outcome {
    call.with_numbers(|call, [x]| call.give(function(x)))
}

#[inline(always)]
fn binary(call: &mut Call, function: impl Fn(Fix, Fix) -> Fix) -> Outcome {
    call.with_numbers(|call, [a, b]| call.give(function(a, b)))
}

/// Three readings show a loop with `flr` to be a cycle cheaper than its instructions.
fn flr(call: &mut Call) -> Outcome {
    call.refund_cycle();
    unary(call, Fix::floor)
}

fn sqrt(call: &mut Call) -> Outcome {
    call.charge(28);
    unary(call, Fix::sqrt)
}

fn mid(call: &mut Call) -> Outcome {
    call.with_numbers(|call, [a, b, c]| call.give(a.min(b).max(a.max(b).min(c))))
}

fn rnd(call: &mut Call) -> Outcome {
    if call.board.draws.is_some() { call.defer_to("rnd") } else { draw(call) }
}

/// Called from the prelude, where the places of the calls under way are known.
fn logged_rnd(call: &mut Call) -> Outcome {
    let sites = call.sites(Value::NIL);
    call.work(sites.len() * 64);
    call.board.before_draw(&sites);
    let outcome = draw(call);
    call.board.after_draw();
    outcome
}

#[inline(always)]
fn draw(call: &mut Call) -> Outcome {
    call.charge(8);
    if let Some(table) = call.value(0).as_table() {
        let position = random::position(&mut call.board.ram, table.length() as u32);
        return call.give(position.map(|position| table.item(position as i32 + 1)));
    }
    let limit = call.optional_number(0).unwrap_or(Fix::ONE);
    let number = random::below(&mut call.board.ram, limit);
    call.give(number)
}

fn srand(call: &mut Call) -> Outcome {
    let seed = call.number(0);
    random::seed(&mut call.board.ram, seed);
    Outcome::NOTHING
}
