//! The instruction loop. It handles the common case of each instruction and leaves the rest to its caller.
//!
//! The costs charged are PICO-8's: 1 cycle for a copy, a constant or a simple operator, and 2 for most else.
//!
//! Each method of [`Loop`] needs `pc` to be an instruction of the kind that it is written for. That is enough: Lua's
//! compiler keeps each operand within its frame's registers, its closure's variables and its prototype's constants and
//! code, every use of a slot's bits follows a test of its tag, and the stack moves only in API functions, which then
//! end the slice. All of them are inlined, so that the loop's fields stay in the processor's registers.

#![expect(unsafe_op_in_unsafe_fn, reason = "every line here is sound for the one reason above")]

mod arithmetic;
mod branches;
mod calls;
mod tables;

pub use arithmetic::apply;

use super::call::Call;
use super::instruction::{Instruction, Op};
use super::layout::*;
use super::outcome::Outcome;
use super::{calling, closure};
use crate::hardware::fix::{Fix, Operator};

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
    interpret::<false>(call)
}

/// The same, or just the next instruction.
///
/// # Safety
/// As for [`run`].
#[inline(always)]
pub unsafe fn interpret<const ONE_INSTRUCTION: bool>(call: &mut Call) -> Exit {
    let (thread, budget) = (call.thread, call.budget);
    let frame = (*thread).frame;
    let closure = (*(*frame).function).pointer();
    let mut state = Loop { call, thread, base: (*frame).base, closure, pc: (*frame).resume_at, budget };
    loop {
        if let Err(exit) = state.execute::<ONE_INSTRUCTION>() {
            return leave_loop(state.call, state.pc, state.budget, exit);
        }
    }
}

/// Out of line, so that the loop keeps no registers for its many ways out.
#[cold]
#[inline(never)]
unsafe fn leave_loop(call: &mut Call, last: *const Instruction, budget: i32, reason: Exit) -> Exit {
    (*(*call.thread).frame).resume_at = last.wrapping_add(1);
    call.budget = budget;
    reason
}

struct Loop<'a, 'v> {
    call: &'a mut Call<'v>,
    thread: *mut LuaState,
    /// The innermost frame's first register, and its function.
    base: *mut TValue,
    closure: *mut LClosure,
    /// The instruction being run, or once it has jumped, the one before the next.
    pc: *const Instruction,
    budget: i32,
}

type Step = Result<(), Exit>;

impl Loop<'_, '_> {
    #[inline(always)]
    unsafe fn execute<const ONE_INSTRUCTION: bool>(&mut self) -> Step {
        use Operator::*;
        macro_rules! pair {
            ($first:expr, $second:expr) => {{
                $first?;
                self.advance::<ONE_INSTRUCTION>()?;
                $second?
            }};
        }
        match self.this().op {
            Op::Move => self.copy()?,
            Op::Load => self.load()?,
            Op::LoadAndSkip => {
                self.load()?;
                self.pc = self.pc.add(1);
            }
            Op::LoadNil => {
                calling::clear(self.a(), 0, self.this().b.into());
                self.budget -= 1;
            }
            Op::GetVariable => self.get_variable()?,
            Op::SetVariable => {
                *self.variable() = *self.a();
                self.budget -= 2;
            }
            Op::Closure => {
                let made =
                    closure::instantiate(self.thread, self.this().payload as *mut Proto, self.closure, self.base);
                self.put(TValue::object(made, tag::CLOSURE), 2);
            }

            Op::GetGlobal => self.get_global()?,
            Op::GetField => self.get_field(self.b())?,
            Op::GetItem => self.get_item()?,
            Op::GetIndex => self.get_index(self.b(), self.c())?,
            Op::GetVariableIndex => self.get_index(self.variable(), self.c())?,
            Op::GetAny => self.get_any()?,
            Op::Method => {
                *self.a().add(1) = *self.b();
                self.get_field(self.a().add(1))?;
            }
            Op::SetGlobal => self.set_field(self.variable(), self.a())?,
            Op::SetGlobalToConstant => self.set_field(self.variable(), self.constant())?,
            Op::SetField => self.set_field(self.b(), self.a())?,
            Op::SetFieldToConstant => self.set_field(self.b(), self.constant())?,
            Op::SetItem => self.set_item()?,
            Op::SetIndex => self.set_index(self.b(), self.c(), self.a())?,
            Op::SetIndexToConstant => self.set_index(self.b(), self.c(), self.constant())?,
            Op::SetAny => self.set_any()?,
            Op::NewTable => self.new_table(),
            Op::SetList => self.set_list()?,
            Op::Length => self.length()?,

            Op::AddRR => self.operate_rr(Add)?,
            Op::AddRK => self.operate_rk(Add)?,
            Op::AddKR => self.operate_kr(Add)?,
            Op::SubtractRR => self.operate_rr(Subtract)?,
            Op::SubtractRK => self.operate_rk(Subtract)?,
            Op::SubtractKR => self.operate_kr(Subtract)?,
            Op::MultiplyRR => self.operate_rr(Multiply)?,
            Op::MultiplyRK => self.operate_rk(Multiply)?,
            Op::MultiplyKR => self.operate_kr(Multiply)?,
            Op::DivideRR => self.operate_rr(Divide)?,
            Op::DivideRK => self.operate_rk(Divide)?,
            Op::DivideKR => self.operate_kr(Divide)?,
            Op::ModuloRR => self.operate_rr(Modulo)?,
            Op::ModuloRK => self.operate_rk(Modulo)?,
            Op::FloorDivideRR => self.operate_rr(FloorDivide)?,
            Op::FloorDivideRK => self.operate_rk(FloorDivide)?,
            Op::AndRR => self.operate_rr(And)?,
            Op::AndRK => self.operate_rk(And)?,
            Op::OrRR => self.operate_rr(Or)?,
            Op::OrRK => self.operate_rk(Or)?,
            Op::XorRR => self.operate_rr(Xor)?,
            Op::OperatorRR => self.operate_rr(self.this().operator)?,
            Op::OperatorRK => self.operate_rk(self.this().operator)?,
            Op::OperatorKR => self.operate_kr(self.this().operator)?,
            Op::Negate => self.operate(Negate, number(self.b())?, Fix::ZERO),
            Op::Peek => self.operate(Peek, number(self.b())?, Fix::ZERO),
            Op::DivideByPower => self.shift(2, arithmetic::shift_towards_zero)?,
            Op::FloorDivideByPower => {
                self.shift(2, |raw, count| arithmetic::shift_towards_zero(raw, count) & !0xffff)?
            }
            Op::ModuloByPower => {
                let mask = self.literal().raw().wrapping_sub(1);
                self.shift(2, |raw, _| raw & mask)?;
            }
            Op::ShiftLeftBy => self.shift(1, |raw, count| raw << count)?,
            Op::ShiftRightBy => self.shift(1, |raw, count| raw >> count)?,
            Op::ShiftRightLogicalBy => self.shift(1, |raw, count| (raw as u32 >> count) as i32)?,
            Op::Not => self.put(TValue::boolean(!(*self.b()).is_true()), 2),

            Op::Jump => self.jump(self.this().a.into())?,
            Op::CloseAndJump => {
                calling::close_variables(self.thread, self.b());
                self.jump(self.this().a.into())?;
            }
            Op::EqualRK => self.branch((*self.b()).is_identical(&TValue::number(self.literal()))),
            Op::EqualRR => self.equal(self.second())?,
            Op::EqualConstant => self.equal(self.this().payload as *const TValue)?,
            Op::LessRR => self.branch(number(self.b())? < number(self.second())?),
            Op::LessRK => self.branch(number(self.b())? < self.literal()),
            Op::LessKR => self.branch(number(self.b())? > self.literal()),
            Op::LessEqualRR => self.branch(number(self.b())? <= number(self.second())?),
            Op::LessEqualRK => self.branch(number(self.b())? <= self.literal()),
            Op::LessEqualKR => self.branch(number(self.b())? >= self.literal()),
            Op::Test => self.test(),
            Op::TestAndMove => self.test_and_move(),
            Op::ForStart => self.for_start()?,
            Op::ForStep => self.for_step()?,
            Op::ForIn => self.for_in()?,
            Op::ForInStep => self.for_in_step()?,

            Op::Call => self.call()?,
            Op::CallList => self.call_with_list()?,
            Op::TailCall => self.tail_call()?,
            Op::ReturnNothing => self.return_fixed(self.base, 0)?,
            Op::ReturnOne => self.return_fixed(self.a(), 1)?,
            Op::Return => self.return_any()?,

            Op::Slow => return Err(Exit::Slow),

            Op::MoveThenMove => pair!(self.copy(), self.copy()),
            Op::MoveThenLoad => pair!(self.copy(), self.load()),
            Op::MoveThenCall => pair!(self.copy(), self.call()),
            Op::LoadThenLoad => pair!(self.load(), self.load()),
            Op::LoadThenCall => pair!(self.load(), self.call()),
            Op::VariableThenMove => pair!(self.get_variable(), self.copy()),
            Op::VariableThenLoad => pair!(self.get_variable(), self.load()),
            Op::VariableThenVariable => pair!(self.get_variable(), self.get_variable()),
            Op::VariableThenGlobal => pair!(self.get_variable(), self.get_global()),
            Op::VariableThenField => pair!(self.get_variable(), self.get_field(self.b())),
            Op::GlobalThenMove => pair!(self.get_global(), self.copy()),
            Op::GlobalThenLoad => pair!(self.get_global(), self.load()),
            Op::GlobalThenGlobal => pair!(self.get_global(), self.get_global()),
            Op::GlobalThenField => pair!(self.get_global(), self.get_field(self.b())),
            Op::GlobalThenIndex => pair!(self.get_global(), self.get_index(self.b(), self.c())),
            Op::GlobalThenAdd => pair!(self.get_global(), self.operate_rr(Add)),
            Op::GlobalThenSubtract => pair!(self.get_global(), self.operate_rr(Subtract)),
            Op::GlobalThenMultiply => pair!(self.get_global(), self.operate_rr(Multiply)),
            Op::GlobalThenCall => pair!(self.get_global(), self.call()),
            Op::FieldThenField => pair!(self.get_field(self.b()), self.get_field(self.b())),
            Op::FieldThenAdd => pair!(self.get_field(self.b()), self.operate_rr(Add)),
            Op::FieldThenSubtract => pair!(self.get_field(self.b()), self.operate_rr(Subtract)),
            Op::ItemThenItem => pair!(self.get_item(), self.get_item()),
            Op::SetGlobalThenGlobal => pair!(self.set_field(self.variable(), self.a()), self.get_global()),
            Op::AddThenAdd => pair!(self.operate_rr(Add), self.operate_rr(Add)),
            Op::AddThenGlobal => pair!(self.operate_rr(Add), self.get_global()),
            Op::SubtractThenSubtract => pair!(self.operate_rr(Subtract), self.operate_rr(Subtract)),
            Op::MultiplyThenAdd => pair!(self.operate_rr(Multiply), self.operate_rr(Add)),
        }
        self.advance::<ONE_INSTRUCTION>()
    }

    #[inline(always)]
    fn advance<const ONE_INSTRUCTION: bool>(&mut self) -> Step {
        if ONE_INSTRUCTION {
            return Err(Exit::Stepped);
        }
        self.pc = self.pc.wrapping_add(1);
        Ok(())
    }

    #[inline(always)]
    unsafe fn copy(&mut self) -> Step {
        self.put(*self.b(), 1);
        Ok(())
    }

    #[inline(always)]
    unsafe fn load(&mut self) -> Step {
        self.put(TValue { bits: self.this().payload, tag: self.this().c.into() }, 1);
        Ok(())
    }

    #[inline(always)]
    unsafe fn get_variable(&mut self) -> Step {
        self.put(*self.variable(), 2);
        Ok(())
    }

    /// Ends the instruction with its result.
    #[inline(always)]
    unsafe fn put(&mut self, value: TValue, cycles: i32) {
        *self.a() = value;
        self.budget -= cycles;
    }

    #[inline(always)]
    fn spend(&mut self, cycles: i32) -> Step {
        self.budget -= cycles;
        if self.budget < 0 { Err(Exit::Budget) } else { Ok(()) }
    }

    #[inline(always)]
    unsafe fn this(&self) -> Instruction {
        *self.pc
    }

    #[inline(always)]
    unsafe fn a(&self) -> *mut TValue {
        self.base.byte_add(self.this().a.into())
    }

    #[inline(always)]
    unsafe fn b(&self) -> *mut TValue {
        self.base.byte_add(self.this().b.into())
    }

    #[inline(always)]
    unsafe fn c(&self) -> *mut TValue {
        self.base.byte_add(self.this().c.into())
    }

    /// The register in a test's payload.
    #[inline(always)]
    unsafe fn second(&self) -> *mut TValue {
        self.base.byte_add(self.this().payload)
    }

    #[inline(always)]
    unsafe fn variable(&self) -> *mut TValue {
        (**self.closure.byte_add(self.this().b.into()).cast::<*mut UpVal>()).slot
    }

    #[inline(always)]
    unsafe fn constant(&self) -> *mut TValue {
        (*(*self.closure).prototype).constants.byte_add(self.this().a.into())
    }

    #[inline(always)]
    unsafe fn literal(&self) -> Fix {
        Fix::from_raw(self.this().payload as i32)
    }
}

#[inline(always)]
unsafe fn number(slot: *const TValue) -> Result<Fix, Exit> {
    if (*slot).tag == tag::NUMBER { Ok((*slot).as_number()) } else { Err(Exit::Slow) }
}
