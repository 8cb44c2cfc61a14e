//! Turns Lua's bytecode, once, into instructions that are quicker to run.

use std::{ptr, slice};

use super::instruction::*;
use super::layout::*;
use super::table::LAST_INDEX;
use crate::hardware::fix::{Fix, Operator};

/// Decodes a prototype and all inside it. `operator_on` gives the dialect's operator that a line stands for.
///
/// # Safety
/// The prototype is fresh from Lua's compiler.
pub unsafe fn decode_all(
    thread: *mut LuaState,
    prototype: *mut Proto,
    chunk: u32,
    operator_on: &dyn Fn(u32) -> Option<Operator>,
) {
    // SAFETY: a fresh prototype has `code_words` instructions with a line each. Lua frees `code` by that same count.
    unsafe {
        let count = (*prototype).code_words as usize;
        let code = slice::from_raw_parts((*prototype).code.cast::<Original>(), count);
        let size = count * (size_of::<Instruction>() + size_of::<Original>());
        let decoded = luaM_realloc_(thread, ptr::null_mut(), 0, size).cast::<Instruction>();
        let children = (0..(*prototype).child_count as usize).map(move |index| *(*prototype).children.add(index));
        let closes_variables = children.clone().any(|child| {
            (0..(*child).capture_count as usize).any(|index| (*(*child).captures.add(index)).is_register != 0)
        });
        let decoder = Decoder { prototype, code, closes_variables };
        for index in 0..count {
            decoded.add(index).write(decoder.decode(index, || operator_on(*(*prototype).lines.add(index))));
        }
        for index in 1..count {
            let (first, second) = (decoded.add(index - 1), decoded.add(index));
            (*first).op = (*first).op.paired_with((*second).op);
        }
        ptr::copy_nonoverlapping(code.as_ptr(), decoded.add(count).cast(), count);
        luaM_realloc_(thread, (*prototype).code.cast(), size_of_val(code), 0);
        (*prototype).code = decoded;
        (*prototype).code_words = (size / size_of::<u32>()) as u32;
        (*prototype).chunk = chunk;
        for child in children {
            decode_all(thread, child, chunk, operator_on);
        }
    }
}

struct Decoder<'a> {
    prototype: *mut Proto,
    code: &'a [Original],
    /// Whether any closure made here captures one of this function's registers.
    closes_variables: bool,
}

#[derive(Clone, Copy)]
enum Operand {
    Register(u16),
    Number(Fix),
    Name(usize),
    OtherConstant,
}

/// A larger table is made on the slow path, which looks at the heap afterwards.
const LARGEST_QUICK_TABLE: u16 = 32;

const SLOW: Instruction = instruction(Op::Slow, 0, 0, 0, 0);
const STEP: usize = size_of::<Instruction>();

const fn instruction(op: Op, a: u16, b: u16, c: u16, payload: usize) -> Instruction {
    Instruction { op, operator: Operator::Add, a, b, c, payload }
}

fn register(index: usize) -> u16 {
    (index % CONSTANT * size_of::<TValue>()) as u16
}

fn variable(index: usize) -> u16 {
    (std::mem::offset_of!(LClosure, variables) + index * size_of::<usize>()) as u16
}

fn distance(instructions: isize) -> usize {
    (instructions * STEP as isize) as usize
}

fn bits(number: Fix) -> usize {
    TValue::number(number).bits
}

impl Decoder<'_> {
    fn decode(&self, index: usize, extended: impl Fn() -> Option<Operator>) -> Instruction {
        let original = self.code[index];
        let (a, b, c) = (original.a(), original.b(), original.c());
        let simple = |op, b, c| instruction(op, register(a), b, c, 0);
        let jumping = |op, instructions| instruction(op, register(a), 0, c as u16, distance(instructions));
        // A count is stored plus one, so that 0 can mean "all", which becomes `wanted::ALL`.
        let count = |stored: usize| (stored as u16).wrapping_sub(1);
        match original.opcode() {
            Opcode::Move => simple(Op::Move, register(b), 0),
            Opcode::LoadK => load(Op::Load, a, self.constant(original.bx())),
            Opcode::LoadBool => load(if c == 0 { Op::Load } else { Op::LoadAndSkip }, a, TValue::boolean(b != 0)),
            Opcode::LoadKX => load(Op::LoadAndSkip, a, self.constant(self.code[index + 1].ax())),
            Opcode::LoadNil if b == 0 => load(Op::Load, a, TValue::NIL),
            Opcode::LoadNil => simple(Op::LoadNil, b as u16 + 1, 0),
            Opcode::GetUpval => simple(Op::GetVariable, variable(b), 0),
            Opcode::SetUpval => simple(Op::SetVariable, variable(b), 0),
            Opcode::GetTabUp | Opcode::GetTable | Opcode::Method => self.get(original),
            Opcode::SetTabUp | Opcode::SetTable => self.set(original),
            Opcode::NewTable => {
                // SAFETY: plain arithmetic.
                let size = |encoded| unsafe { luaO_fb2int(encoded as i32) }.min(LAST_INDEX as i32) as u16;
                let op = if size(b).max(size(c)) <= LARGEST_QUICK_TABLE { Op::NewTable } else { Op::Slow };
                simple(op, size(b), size(c))
            }
            Opcode::SetList if b > 0 && c > 0 => {
                instruction(Op::SetList, register(a), b as u16, 0, (c - 1) * ITEMS_PER_LIST)
            }
            Opcode::Add => self.arithmetic(original, extended().unwrap_or(Operator::Add)),
            Opcode::Sub => self.arithmetic(original, Operator::Subtract),
            Opcode::Mul => self.arithmetic(original, Operator::Multiply),
            Opcode::Div => self.arithmetic(original, extended().unwrap_or(Operator::Divide)),
            Opcode::Mod => self.arithmetic(original, Operator::Modulo),
            Opcode::Pow => self.arithmetic(original, Operator::Power),
            Opcode::Unm => Instruction { operator: Operator::Negate, ..simple(Op::Negate, register(b), 0) },
            Opcode::Len => match extended() {
                None => simple(Op::Length, register(b), 0),
                Some(operator @ Operator::Peek) => Instruction { operator, ..simple(Op::Peek, register(b), 0) },
                Some(operator) => Instruction { operator, ..simple(Op::OperatorRR, register(b), register(b)) },
            },
            Opcode::Not => simple(Op::Not, register(b), 0),
            Opcode::Jmp => {
                let cost = if index > 0 && is_test(self.code[index - 1].opcode()) { 0 } else { 2 };
                let op = if a == 0 { Op::Jump } else { Op::CloseAndJump };
                instruction(op, cost, register(a.saturating_sub(1)), 0, distance(original.jump()))
            }
            Opcode::Eq | Opcode::Lt | Opcode::Le | Opcode::Test | Opcode::TestSet => {
                self.test(original, self.code[index + 1])
            }
            Opcode::TailCall => simple(Op::TailCall, count(b), count(0)),
            Opcode::Call => simple(if b == 0 { Op::CallList } else { Op::Call }, count(b), count(c)),
            Opcode::Return if b == 1 && !self.closes_variables => simple(Op::ReturnNothing, 0, 0),
            Opcode::Return if b == 2 && !self.closes_variables => simple(Op::ReturnOne, 1, 0),
            Opcode::Return => Instruction { payload: self.closes_variables.into(), ..simple(Op::Return, count(b), 0) },
            Opcode::ForPrep => jumping(Op::ForStart, original.jump()),
            Opcode::ForLoop => jumping(Op::ForStep, original.jump()),
            // The iterator is called like any function, on a copy that follows the three hidden registers.
            Opcode::TForCall => instruction(Op::ForIn, register(a) + register(3), 2, c as u16, 0),
            Opcode::TForLoop => jumping(Op::ForInStep, original.jump()),
            Opcode::Closure => {
                // SAFETY: the compiler made this index.
                let child = unsafe { *(*self.prototype).children.add(original.bx()) };
                instruction(Op::Closure, register(a), 0, 0, child as usize)
            }
            Opcode::Concat | Opcode::SetList | Opcode::Vararg | Opcode::ExtraArg => SLOW,
        }
    }

    fn constant(&self, index: usize) -> TValue {
        // SAFETY: the compiler made this index.
        unsafe { *(*self.prototype).constants.add(index) }
    }

    fn operand(&self, field: usize) -> Operand {
        if field < CONSTANT {
            return Operand::Register(register(field));
        }
        let constant = self.constant(field - CONSTANT);
        match constant.tag {
            tag::NUMBER => Operand::Number(constant.as_number()),
            tag::SHORT_TEXT => Operand::Name(constant.bits),
            _ => Operand::OtherConstant,
        }
    }

    fn get(&self, original: Original) -> Instruction {
        let (target, table) = (register(original.a()), original.b());
        match (original.opcode(), self.operand(original.c())) {
            (Opcode::GetTabUp, Operand::Name(name)) => instruction(Op::GetGlobal, target, variable(table), 0, name),
            (Opcode::GetTabUp, Operand::Register(key)) => {
                instruction(Op::GetVariableIndex, target, variable(table), key, 0)
            }
            (Opcode::GetTable, Operand::Name(name)) => instruction(Op::GetField, target, register(table), 0, name),
            (Opcode::GetTable, Operand::Register(key)) => instruction(Op::GetIndex, target, register(table), key, 0),
            (Opcode::GetTable, Operand::Number(key)) => instruction(Op::GetItem, target, register(table), 0, bits(key)),
            (Opcode::Method, Operand::Name(name)) => instruction(Op::Method, target, register(table), 0, name),
            (Opcode::Method, _) => SLOW,
            _ => instruction(Op::GetAny, target, 0, 0, 0),
        }
    }

    fn set(&self, original: Original) -> Instruction {
        let (table, value) = (original.a(), register(original.c()));
        let pick = |from_register, from_constant| if original.c() < CONSTANT { from_register } else { from_constant };
        match (original.opcode(), self.operand(original.b())) {
            (Opcode::SetTabUp, Operand::Name(name)) => {
                instruction(pick(Op::SetGlobal, Op::SetGlobalToConstant), value, variable(table), 0, name)
            }
            (Opcode::SetTable, Operand::Name(name)) => {
                instruction(pick(Op::SetField, Op::SetFieldToConstant), value, register(table), 0, name)
            }
            (Opcode::SetTable, Operand::Register(key)) => {
                instruction(pick(Op::SetIndex, Op::SetIndexToConstant), value, register(table), key, 0)
            }
            (Opcode::SetTable, Operand::Number(key)) => {
                instruction(pick(Op::SetItem, Op::SetAny), value, register(table), 0, bits(key))
            }
            _ => instruction(Op::SetAny, 0, 0, 0, 0),
        }
    }

    fn arithmetic(&self, original: Original, operator: Operator) -> Instruction {
        use Op::*;
        let [with_registers, with_right_constant, with_left_constant] = match operator {
            Operator::Add => [AddRR, AddRK, AddKR],
            Operator::Subtract => [SubtractRR, SubtractRK, SubtractKR],
            Operator::Multiply => [MultiplyRR, MultiplyRK, MultiplyKR],
            Operator::Divide => [DivideRR, DivideRK, DivideKR],
            Operator::Modulo => [ModuloRR, ModuloRK, OperatorKR],
            Operator::FloorDivide => [FloorDivideRR, FloorDivideRK, OperatorKR],
            Operator::And => [AndRR, AndRK, OperatorKR],
            Operator::Or => [OrRR, OrRK, OperatorKR],
            Operator::Xor => [XorRR, OperatorRK, OperatorKR],
            _ => [OperatorRR, OperatorRK, OperatorKR],
        };
        let target = register(original.a());
        let decoded = match (self.operand(original.b()), self.operand(original.c())) {
            (Operand::Register(left), Operand::Register(right)) => instruction(with_registers, target, left, right, 0),
            (Operand::Register(left), Operand::Number(right)) => {
                let (op, count) = as_shift(operator, right).unwrap_or((with_right_constant, 0));
                instruction(op, target, left, count, bits(right))
            }
            (Operand::Number(left), Operand::Register(right)) => {
                instruction(with_left_constant, target, right, 0, bits(left))
            }
            _ => SLOW,
        };
        Instruction { operator, ..decoded }
    }

    /// A test and the jump after it. The test leaps straight to the target, unless the jump has more to do: close
    /// variables, or look at the CPU budget on its way back.
    fn test(&self, original: Original, jump: Original) -> Instruction {
        let is_direct = jump.a() == 0 && jump.jump() >= 0;
        let taken = if is_direct { u16::try_from(distance(jump.jump() + 1)).unwrap_or(0) } else { 0 };
        let skipped = STEP as u16;
        let branch = |op, jump_if: usize, b, payload| match jump_if {
            0 => instruction(op, skipped, b, taken, payload),
            _ => instruction(op, taken, b, skipped, payload),
        };
        let (a, b, c) = (original.a(), original.b(), original.c());
        let [with_registers, with_right_constant, with_left_constant] = match original.opcode() {
            Opcode::Test => return branch(Op::Test, c, register(a), 0),
            Opcode::TestSet => return instruction(Op::TestAndMove, taken, register(b), c as u16, register(a).into()),
            Opcode::Eq => [Op::EqualRR, Op::EqualRK, Op::EqualRK],
            Opcode::Lt => [Op::LessRR, Op::LessRK, Op::LessKR],
            _ => [Op::LessEqualRR, Op::LessEqualRK, Op::LessEqualKR],
        };
        let is_equality = original.opcode() == Opcode::Eq;
        match (self.operand(b), self.operand(c)) {
            (Operand::Register(left), Operand::Register(right)) => branch(with_registers, a, left, right.into()),
            (Operand::Register(left), Operand::Number(right)) => branch(with_right_constant, a, left, bits(right)),
            (Operand::Number(left), Operand::Register(right)) => branch(with_left_constant, a, right, bits(left)),
            (Operand::Register(value), _) | (_, Operand::Register(value)) if is_equality => {
                // SAFETY: the compiler made this index, and the constants never move again.
                let constant = unsafe { (*self.prototype).constants.add(b.max(c) - CONSTANT) };
                branch(Op::EqualConstant, a, value, constant as usize)
            }
            _ => branch(Op::Slow, a, 0, 0),
        }
    }
}

fn load(op: Op, target: usize, constant: TValue) -> Instruction {
    instruction(op, register(target), 0, constant.tag as u16, constant.bits)
}

fn is_test(opcode: Opcode) -> bool {
    matches!(opcode, Opcode::Eq | Opcode::Lt | Opcode::Le | Opcode::Test | Opcode::TestSet)
}

/// The shift, and its count, that does the work of an operator with this right operand.
fn as_shift(operator: Operator, right: Fix) -> Option<(Op, u16)> {
    let whole = right.to_int();
    let exponent = (right.fraction() == 0 && whole > 0 && whole.count_ones() == 1).then(|| whole.ilog2() as u16);
    let count = (0..32).contains(&whole).then_some(whole as u16);
    match operator {
        Operator::Divide => Some((Op::DivideByPower, exponent?)),
        Operator::Modulo => Some((Op::ModuloByPower, exponent?)),
        Operator::FloorDivide => Some((Op::FloorDivideByPower, exponent?)),
        Operator::ShiftLeft => Some((Op::ShiftLeftBy, count?)),
        Operator::ShiftRight => Some((Op::ShiftRightBy, count?)),
        Operator::ShiftRightLogical => Some((Op::ShiftRightLogicalBy, count?)),
        _ => None,
    }
}
