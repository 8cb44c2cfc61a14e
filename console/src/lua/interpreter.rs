//! The instruction loop. It handles the common case of each instruction and leaves the rest to its caller.
//!
//! The costs charged are PICO-8's: 1 cycle for a copy, a constant or a simple operator, and 2 for most else.

use super::call::Call;
use super::instruction::{Instruction, Op, operands_of_get, operands_of_set};
use super::layout::*;
use super::metamethods::{has_metamethod, inherit, store_new};
use super::outcome::Outcome;
use super::runtime::Metamethod;
use super::{calling, closure, growth, nominal, table};
use crate::hardware::fix::{Fix, Operator};
use crate::hardware::ram::Ram;

/// Returning more values than a function can name is work, since their number has no bound.
const MOST_FREE_RESULTS: usize = 255;

/// Why the loop stopped. Except after `Budget`, the frame resumes after the instruction concerned.
pub enum Exit {
    Budget,
    /// The instruction has yet to be carried out.
    Slow,
    /// The function before [`Call::arguments`] has yet to be called.
    Call,
    /// The frame has yet to return [`Call::arguments`].
    Return,
    Native(Outcome),
    /// The one instruction that was asked for is done.
    Stepped,
    /// An observer has held up the next instruction.
    Suspended,
}

/// Runs the call's thread.
///
/// # Safety
/// The thread's innermost frame is that of a decoded Lua function.
#[inline(never)]
pub unsafe fn run(call: &mut Call) -> Exit {
    // SAFETY: the caller's promise.
    unsafe { interpret::<false>(call) }
}

/// The same, or just the next instruction.
///
/// # Safety
/// As for [`run`].
#[inline(always)]
pub unsafe fn interpret<const ONE_INSTRUCTION: bool>(call: &mut Call) -> Exit {
    // SAFETY: Lua's compiler keeps each operand within its frame's registers, its closure's variables and its
    // prototype's constants and code, and every use of a slot's bits follows a test of its tag. The stack moves only in
    // API functions, which then end the slice.
    unsafe {
        let thread = call.thread;
        let mut base = (*(*thread).frame).base;
        // The instruction being run, or between two the one before the next.
        let mut pc = (*(*thread).frame).resume_at.wrapping_sub(1);
        let mut closure = (*(*(*thread).frame).function).pointer::<LClosure>();
        let mut budget = call.budget;

        loop {
            pc = pc.wrapping_add(1);
            let this = pc;

            macro_rules! exit {
                ($reason:expr) => {
                    return leave_loop(call, pc, budget, $reason)
                };
            }
            macro_rules! register {
                ($offset:expr) => {
                    base.byte_add($offset as usize)
                };
            }
            macro_rules! variable {
                () => {
                    (**closure.byte_add((*this).b.into()).cast::<*mut UpVal>()).slot
                };
            }
            macro_rules! constant {
                () => {
                    (*(*closure).prototype).constants.byte_add((*this).a.into())
                };
            }
            macro_rules! expect {
                ($slot:expr, $tag:expr) => {{
                    let slot = $slot;
                    if (*slot).tag != $tag {
                        exit!(Exit::Slow);
                    }
                    *slot
                }};
            }
            macro_rules! number {
                ($offset:expr) => {
                    expect!(register!($offset), tag::NUMBER).as_number()
                };
            }
            macro_rules! table {
                ($slot:expr) => {
                    expect!($slot, tag::TABLE).pointer::<RawTable>()
                };
            }
            macro_rules! literal {
                () => {
                    Fix::from_raw((*this).payload as i32)
                };
            }
            macro_rules! put {
                ($value:expr, $cycles:expr) => {{
                    *register!((*this).a) = $value;
                    budget -= $cycles;
                }};
            }
            macro_rules! get {
                ($table:expr, $find:path, $key:expr, $key_slot:expr) => {{
                    let table = table!($table);
                    let entry = $find(table, $key);
                    if !entry.is_null() && !(*entry).is_nil() {
                        put!(*entry, 2);
                    } else if (*table).metatable.is_null() {
                        put!(TValue::NIL, 2);
                    } else {
                        let inherited = inherit(call.lua, table, $key_slot);
                        if inherited.is_null() {
                            exit!(Exit::Slow);
                        }
                        put!(*inherited, 2);
                    }
                }};
            }
            macro_rules! set {
                ($table:expr, $find:path, $key:expr, $key_slot:expr, $value:expr) => {{
                    let table = table!($table);
                    let entry = $find(table, $key);
                    if !entry.is_null() && !(*entry).is_nil() {
                        *entry = *$value;
                    } else if !store_new(call.lua, table, entry, $key_slot, $value) {
                        exit!(Exit::Slow);
                    }
                    budget -= 2;
                }};
            }
            macro_rules! by_name {
                ($access:ident, $table:expr $(, $value:expr)?) => {
                    $access!($table, table::find_field_again, ((*this).payload as *mut TString, &raw mut (*pc.cast_mut()).c),
                        TValue { bits: (*this).payload, tag: tag::SHORT_TEXT } $(, $value)?)
                };
            }
            macro_rules! by_number {
                ($access:ident, $table:expr $(, $value:expr)?) => {
                    $access!($table, table::find_number, literal!(), TValue::number(literal!()) $(, $value)?)
                };
            }
            // Comparing long strings is work, which only the slow path accounts for.
            macro_rules! by_key {
                ($access:ident, $table:expr, $key:expr $(, $value:expr)?) => {
                    match (*$key).tag {
                        tag::LONG_TEXT => exit!(Exit::Slow),
                        _ => $access!($table, table::find, $key, *$key $(, $value)?),
                    }
                };
            }
            macro_rules! by_register {
                ($access:ident, $table:expr $(, $value:expr)?) => {
                    by_key!($access, $table, register!((*this).c) $(, $value)?)
                };
            }
            macro_rules! operate {
                ($operator:expr, RR) => {
                    operate!($operator, number!((*this).b), number!((*this).c))
                };
                ($operator:expr, RK) => {
                    operate!($operator, number!((*this).b), literal!())
                };
                ($operator:expr, KR) => {
                    operate!($operator, literal!(), number!((*this).b))
                };
                ($operator:expr, $left:expr, $right:expr) => {{
                    let (left, right) = ($left, $right);
                    put!(TValue::number(apply($operator, left, right, &call.board.ram)), $operator.cycles());
                }};
            }
            macro_rules! shift {
                ($cycles:expr, |$raw:ident, $count:ident| $result:expr) => {{
                    let ($raw, $count) = (number!((*this).b).raw(), u32::from((*this).c) % 32);
                    put!(TValue::number(Fix::from_raw($result)), $cycles);
                }};
            }
            macro_rules! branch {
                ($holds:expr) => {{
                    pc = pc.byte_add(if $holds { (*this).a } else { (*this).c }.into());
                    budget -= 2;
                }};
            }
            macro_rules! equal {
                ($right:expr) => {{
                    let (left, right): (&TValue, &TValue) = (&*register!((*this).b), $right);
                    let is_identical = left.is_identical(right);
                    let may_still_be_equal = || match left.tag {
                        tag::TABLE => has_metamethod(call.lua, left.pointer(), Metamethod::Equal),
                        other => other == tag::LONG_TEXT,
                    };
                    if !is_identical && left.tag == right.tag && may_still_be_equal() {
                        exit!(Exit::Slow);
                    }
                    branch!(is_identical);
                }};
            }
            macro_rules! jump {
                ($cycles:expr) => {{
                    pc = pc.wrapping_byte_offset((*this).payload as isize);
                    spend!($cycles);
                }};
            }
            macro_rules! spend {
                ($cycles:expr) => {{
                    budget -= $cycles;
                    if budget < 0 {
                        exit!(Exit::Budget);
                    }
                }};
            }
            // Before a frame changes rather than after, so that the profiler blames the function that spent the cycles.
            macro_rules! pause_if_spent {
                () => {
                    if budget < 0 {
                        pc = pc.wrapping_sub(1);
                        exit!(Exit::Budget);
                    }
                };
            }
            macro_rules! argument_count {
                ($function:expr) => {
                    register!(std::mem::take(&mut (*thread).list_end)).offset_from_unsigned($function.add(1))
                };
            }
            macro_rules! invoke {
                ($function:expr, $count:expr) => {{
                    let (function, count): (*mut TValue, usize) = ($function, $count);
                    if (*function).tag == tag::NATIVE {
                        call.arguments = function.add(1);
                        call.count = count;
                        call.budget = budget;
                        let outcome = ((*(*function).pointer::<CClosure>()).function)(call);
                        budget = call.budget;
                        if outcome.0 != (*this).c {
                            if outcome.0 > Outcome::MOST_DIRECT {
                                budget -= 2;
                                exit!(Exit::Native(outcome));
                            }
                            let (base, results) = ((*(*thread).frame).base, call.arguments.sub(1));
                            calling::settle(thread, base, results, outcome.0.into(), (*this).c as i16);
                        }
                        spend!(2);
                    } else {
                        budget -= 2;
                        (*(*thread).frame).resume_at = pc.add(1);
                        if !calling::try_enter(thread, function, count, (*this).c as i16) {
                            call.arguments = function.add(1);
                            call.count = count;
                            exit!(Exit::Call);
                        }
                        base = function.add(1);
                        closure = (*function).pointer();
                        pc = (*(*closure).prototype).code.wrapping_sub(1);
                    }
                }};
            }
            macro_rules! leave {
                ($first:expr, $count:expr) => {{
                    let (first, count): (*mut TValue, usize) = ($first, $count);
                    let frame = (*thread).frame;
                    let (wanted, caller, results) = ((*frame).wanted, (*frame).previous, (*frame).function);
                    budget -= 2;
                    if wanted as usize != count && wanted < wanted::ALL {
                        call.arguments = first;
                        call.count = count;
                        exit!(Exit::Return);
                    }
                    for index in 0..count {
                        *results.add(index) = *first.add(index);
                    }
                    (*thread).frame = caller;
                    base = (*caller).base;
                    pc = (*caller).resume_at.sub(1);
                    closure = (*(*caller).function).pointer();
                    if wanted as usize != count {
                        calling::settle(thread, base, results, count, wanted);
                    }
                }};
            }

            match (*this).op {
                Op::Move => put!(*register!((*this).b), 1),
                Op::Load => put!(TValue { bits: (*this).payload, tag: (*this).c.into() }, 1),
                Op::LoadAndSkip => {
                    put!(TValue { bits: (*this).payload, tag: (*this).c.into() }, 1);
                    pc = pc.add(1);
                }
                Op::LoadNil => {
                    calling::clear(register!((*this).a), 0, (*this).b.into());
                    budget -= 1;
                }
                Op::GetVariable => put!(*variable!(), 2),
                Op::SetVariable => {
                    *variable!() = *register!((*this).a);
                    budget -= 2;
                }

                Op::GetGlobal => by_name!(get, variable!()),
                Op::GetField => by_name!(get, register!((*this).b)),
                Op::GetItem => by_number!(get, register!((*this).b)),
                Op::GetIndex => by_register!(get, register!((*this).b)),
                Op::GetVariableIndex => by_register!(get, variable!()),
                Op::Method => {
                    *register!((*this).a).add(1) = *register!((*this).b);
                    by_name!(get, register!((*this).a).add(1));
                }
                Op::GetAny => {
                    let [table, key] = operands_of_get(closure, base, pc);
                    by_key!(get, table, key);
                }
                Op::SetGlobal => by_name!(set, variable!(), register!((*this).a)),
                Op::SetGlobalToConstant => by_name!(set, variable!(), constant!()),
                Op::SetField => by_name!(set, register!((*this).b), register!((*this).a)),
                Op::SetFieldToConstant => by_name!(set, register!((*this).b), constant!()),
                Op::SetItem => by_number!(set, register!((*this).b), register!((*this).a)),
                Op::SetIndex => by_register!(set, register!((*this).b), register!((*this).a)),
                Op::SetIndexToConstant => by_register!(set, register!((*this).b), constant!()),
                Op::SetAny => {
                    let [table, key, value] = operands_of_set(closure, base, pc);
                    by_key!(set, table, key, value);
                }
                Op::NewTable => put!(TValue::object(growth::create(thread, (*this).b, (*this).c), tag::TABLE), 2),
                Op::SetList => {
                    let (table, count) = (table!(register!((*this).a)), usize::from((*this).b));
                    if (*this).payload + count > (*table).array_size as usize {
                        exit!(Exit::Slow);
                    }
                    for index in 0..count {
                        *(*table).array.add((*this).payload + index) = *register!((*this).a).add(1 + index);
                    }
                    budget -= 2;
                }

                Op::AddRR => operate!(Operator::Add, RR),
                Op::AddRK => operate!(Operator::Add, RK),
                Op::AddKR => operate!(Operator::Add, KR),
                Op::SubtractRR => operate!(Operator::Subtract, RR),
                Op::SubtractRK => operate!(Operator::Subtract, RK),
                Op::SubtractKR => operate!(Operator::Subtract, KR),
                Op::MultiplyRR => operate!(Operator::Multiply, RR),
                Op::MultiplyRK => operate!(Operator::Multiply, RK),
                Op::MultiplyKR => operate!(Operator::Multiply, KR),
                Op::DivideRR => operate!(Operator::Divide, RR),
                Op::DivideRK => operate!(Operator::Divide, RK),
                Op::DivideKR => operate!(Operator::Divide, KR),
                Op::ModuloRR => operate!(Operator::Modulo, RR),
                Op::ModuloRK => operate!(Operator::Modulo, RK),
                Op::FloorDivideRR => operate!(Operator::FloorDivide, RR),
                Op::FloorDivideRK => operate!(Operator::FloorDivide, RK),
                Op::AndRR => operate!(Operator::And, RR),
                Op::AndRK => operate!(Operator::And, RK),
                Op::OrRR => operate!(Operator::Or, RR),
                Op::OrRK => operate!(Operator::Or, RK),
                Op::XorRR => operate!(Operator::Xor, RR),
                Op::OperatorRR => operate!((*this).operator, RR),
                Op::OperatorRK => operate!((*this).operator, RK),
                Op::OperatorKR => operate!((*this).operator, KR),
                Op::Negate => operate!(Operator::Negate, number!((*this).b), Fix::ZERO),
                Op::Peek => operate!(Operator::Peek, number!((*this).b), Fix::ZERO),
                Op::DivideByPower => shift!(2, |raw, count| shift_towards_zero(raw, count)),
                Op::FloorDivideByPower => shift!(2, |raw, count| shift_towards_zero(raw, count) & !0xffff),
                Op::ModuloByPower => shift!(2, |raw, _count| raw & literal!().raw().wrapping_sub(1)),
                Op::ShiftLeftBy => shift!(1, |raw, count| raw << count),
                Op::ShiftRightBy => shift!(1, |raw, count| raw >> count),
                Op::ShiftRightLogicalBy => shift!(1, |raw, count| (raw as u32 >> count) as i32),
                Op::Not => put!(TValue::boolean(!(*register!((*this).b)).is_true()), 2),
                Op::Length => {
                    let value = *register!((*this).b);
                    let length =
                        if value.tag == tag::TABLE && !has_metamethod(call.lua, value.pointer(), Metamethod::Length) {
                            table::length(value.pointer()) as i32
                        } else if value.is_text() {
                            (*value.pointer::<TString>()).length as i32
                        } else {
                            exit!(Exit::Slow);
                        };
                    put!(TValue::number(Fix::from_int(length)), 2);
                }

                Op::Jump => jump!(i32::from((*this).a)),
                Op::CloseAndJump => {
                    calling::close_variables(thread, register!((*this).b));
                    jump!(i32::from((*this).a));
                }
                Op::EqualRK => branch!((*register!((*this).b)).is_identical(&TValue::number(literal!()))),
                Op::EqualRR => equal!(&*register!((*this).payload)),
                Op::EqualConstant => equal!(&*((*this).payload as *const TValue)),
                Op::LessRR => branch!(number!((*this).b) < number!((*this).payload)),
                Op::LessRK => branch!(number!((*this).b) < literal!()),
                Op::LessKR => branch!(literal!() < number!((*this).b)),
                Op::LessEqualRR => branch!(number!((*this).b) <= number!((*this).payload)),
                Op::LessEqualRK => branch!(number!((*this).b) <= literal!()),
                Op::LessEqualKR => branch!(literal!() <= number!((*this).b)),
                Op::Test => branch!((*register!((*this).b)).is_true()),
                Op::TestAndMove => {
                    let value = *register!((*this).b);
                    if value.is_true() == ((*this).c != 0) {
                        *register!((*this).payload) = value;
                        pc = pc.byte_add((*this).a.into());
                    } else {
                        pc = pc.add(1);
                    }
                    budget -= 2;
                }

                Op::Call => {
                    pause_if_spent!();
                    invoke!(register!((*this).a), (*this).b.into());
                }
                Op::CallList => {
                    pause_if_spent!();
                    invoke!(register!((*this).a), argument_count!(register!((*this).a)));
                }
                Op::TailCall => {
                    pause_if_spent!();
                    let function = register!((*this).a);
                    let count =
                        if (*this).b as i16 == wanted::ALL { argument_count!(function) } else { (*this).b.into() };
                    if calling::needs_true_tail_call(thread, function) {
                        call.arguments = function.add(1);
                        call.count = count;
                        budget -= 2;
                        exit!(Exit::Call);
                    }
                    invoke!(function, count);
                }
                Op::ReturnNothing => {
                    pause_if_spent!();
                    leave!(base, 0);
                }
                Op::ReturnOne => {
                    pause_if_spent!();
                    leave!(register!((*this).a), 1);
                }
                Op::Return => {
                    pause_if_spent!();
                    if (*this).payload != 0 {
                        calling::close_variables(thread, base);
                    }
                    let first = register!((*this).a);
                    let count =
                        if (*this).b as i16 == wanted::ALL { argument_count!(first.sub(1)) } else { (*this).b.into() };
                    if count > MOST_FREE_RESULTS {
                        call.budget = budget;
                        call.work(count * nominal::SLOT);
                        budget = call.budget;
                    }
                    leave!(first, count);
                }

                Op::ForStart => {
                    let counter = register!((*this).a);
                    if [0, 1, 2].iter().any(|&index| (*counter.add(index)).tag != tag::NUMBER) {
                        exit!(Exit::Slow);
                    }
                    budget -= 4;
                    if !start_loop(counter) {
                        pc = pc.byte_offset((*this).payload as isize).add(1);
                    }
                }
                Op::ForStep => {
                    let counter = register!((*this).a);
                    let turns_left = &mut (*counter.add(1)).bits;
                    if *turns_left != 0 {
                        *turns_left -= 1;
                        let next = TValue::number((*counter).as_number() + (*counter.add(2)).as_number());
                        (*counter).bits = next.bits;
                        *counter.add(3) = next;
                        jump!(2);
                    }
                }
                Op::ForIn => {
                    let function = register!((*this).a);
                    function.cast::<[TValue; 3]>().write(function.sub(3).cast::<[TValue; 3]>().read());
                    invoke!(function, 2);
                }
                Op::ForInStep => {
                    let control = register!((*this).a);
                    if !(*control.add(1)).is_nil() {
                        *control = *control.add(1);
                        jump!(2);
                    }
                }
                Op::Closure => {
                    let made = closure::instantiate(thread, (*this).payload as *mut Proto, closure, base);
                    put!(TValue::object(made, tag::CLOSURE), 2);
                }
                Op::Slow => exit!(Exit::Slow),
            }
            if ONE_INSTRUCTION {
                exit!(Exit::Stepped);
            }
        }
    }
}

/// Out of line, so that the loop keeps no registers for its many ways out.
#[cold]
#[inline(never)]
unsafe fn leave_loop(call: &mut Call, last: *const Instruction, budget: i32, reason: Exit) -> Exit {
    // SAFETY: the thread is the running one.
    unsafe { (*(*call.thread).frame).resume_at = last.wrapping_add(1) };
    call.budget = budget;
    reason
}

#[inline(always)]
pub fn apply(operator: Operator, left: Fix, right: Fix, ram: &Ram) -> Fix {
    let address = left.to_int() as u16;
    operator.apply(left, right).unwrap_or_else(|| match operator {
        Operator::Peek => Fix::from_int(ram.peek(address).into()),
        Operator::Peek2 => Fix::from_int(i16::from_le_bytes(ram.peek_bytes(address)).into()),
        _ => Fix::from_raw(i32::from_le_bytes(ram.peek_bytes(address))),
    })
}

#[inline(always)]
fn shift_towards_zero(raw: i32, count: u32) -> i32 {
    if raw >= 0 { raw >> count } else { ((raw.unsigned_abs() >> count) as i32).wrapping_neg() }
}

/// Prepares a numeric `for`, and tells whether it runs at all. The limit is replaced by the number of further turns,
/// which is why the counter cannot wrap past it.
#[inline(always)]
unsafe fn start_loop(counter: *mut TValue) -> bool {
    // SAFETY: a loop has four registers, the first three of them numbers.
    unsafe {
        let [first, limit, step] = [0, 1, 2].map(|index| (*counter.add(index)).as_number());
        let runs = if step > Fix::ZERO { first <= limit } else { step < Fix::ZERO && first >= limit };
        if runs {
            let span = first.raw().abs_diff(limit.raw());
            let turns = if step == Fix::ONE { span >> 16 } else { span / step.raw().unsigned_abs() };
            (*counter.add(1)).bits = turns as usize;
            *counter.add(3) = *counter;
        }
        runs
    }
}
