//! The instructions that the interpreter runs, and those of Lua's that they come from.
//!
//! Each of Lua's instructions becomes exactly one of ours, so line numbers and jumps carry over. Ours cover the common
//! operands; the slow path, and Lua's own error messages, still read the original.
//! The unsafe functions need a live, decoded closure, one of its instructions, and the base of the frame that runs it.

use super::layout::{LClosure, Proto, TValue, variables_of};
use crate::hardware::fix::Operator;

/// `a`, `b` and `c` are byte offsets of registers unless the [`Op`] says otherwise.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Instruction {
    pub op: Op,
    /// For arithmetic, which the original may only have stood in for.
    pub operator: Operator,
    pub a: u16,
    pub b: u16,
    pub c: u16,
    /// A constant's bits, a second register, or the distance of a jump in bytes.
    pub payload: usize,
}

/// In the names of arithmetic and comparisons, `R` is a register and `K` a constant number in the payload.
/// A test skips `a` bytes of instructions when it holds and `c` when it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Op {
    Move,
    /// `c` is the tag.
    Load,
    LoadAndSkip,
    /// `b` is how many.
    LoadNil,
    /// In these five, `b` is the variable's byte offset in the closure.
    GetVariable, SetVariable, GetGlobal, SetGlobal, SetGlobalToConstant,
    /// `b` is the table, `a` the value and `c` or the payload the key. A constant's `a` is among the constants.
    /// Where the payload is a name, `c` remembers the node in which it was last found.
    GetField, GetIndex, GetItem, GetVariableIndex, SetField, SetFieldToConstant, SetIndex, SetIndexToConstant, SetItem,
    Method,
    /// Their operands are read from the original.
    GetAny, SetAny,
    /// `b` and `c` are the sizes of the array and the hash.
    NewTable,
    /// `b` items follow the table, and the payload is the first one's position.
    SetList,
    AddRR, AddRK, AddKR, SubtractRR, SubtractRK, SubtractKR, MultiplyRR, MultiplyRK, MultiplyKR,
    DivideRR, DivideRK, DivideKR, ModuloRR, ModuloRK, FloorDivideRR, FloorDivideRK,
    /// Division by a constant power of two, whose exponent is `c`.
    DivideByPower, ModuloByPower, FloorDivideByPower,
    AndRR, AndRK, OrRR, OrRK, XorRR,
    /// Shifts by a constant `c`, from 0 to 31.
    ShiftLeftBy, ShiftRightBy, ShiftRightLogicalBy,
    OperatorRR, OperatorRK, OperatorKR,
    Negate, Peek, Not, Length,
    /// `a` is the cost, which is 0 after a test; `b` is the first register whose variable to close.
    Jump, CloseAndJump,
    EqualRR, EqualRK, EqualConstant, LessRR, LessRK, LessKR, LessEqualRR, LessEqualRK, LessEqualKR, Test,
    /// If the truth of `b` is `c`, copies it to the register in the payload and skips `a` bytes.
    TestAndMove,
    /// `b` is the number of arguments or results, or all ones for the open list, and `c` the number wanted.
    /// A return has variables to close if its payload is not 0.
    Call, CallList, TailCall, ReturnNothing, ReturnOne, Return,
    /// A call of a `for`'s iterator.
    ForIn,
    ForInStep, ForStart, ForStep,
    /// The payload is the prototype.
    Closure,
    Slow,
    /// A *pair* stands in place of its first instruction, and goes on into the second without a dispatch. The second
    /// stays as it is, so either can be jumped to or stopped at. These are the commonest in published carts.
    MoveThenMove, MoveThenLoad, MoveThenCall, LoadThenLoad, LoadThenCall, VariableThenMove, VariableThenLoad,
    VariableThenVariable, VariableThenGlobal, VariableThenField, GlobalThenMove, GlobalThenLoad, GlobalThenGlobal,
    GlobalThenField, GlobalThenIndex, GlobalThenAdd, GlobalThenSubtract, GlobalThenMultiply, GlobalThenCall,
    FieldThenField, FieldThenAdd, FieldThenSubtract, ItemThenItem, SetGlobalThenGlobal, AddThenAdd, AddThenGlobal,
    SubtractThenSubtract, MultiplyThenAdd,
}

impl Op {
    /// The pair that this makes with the instruction after it, or else itself.
    pub fn paired_with(self, next: Self) -> Self {
        use Op::*;
        match (self, next) {
            (Move, Move) => MoveThenMove,
            (Move, Load) => MoveThenLoad,
            (Move, Call) => MoveThenCall,
            (Load, Load) => LoadThenLoad,
            (Load, Call) => LoadThenCall,
            (GetVariable, Move) => VariableThenMove,
            (GetVariable, Load) => VariableThenLoad,
            (GetVariable, GetVariable) => VariableThenVariable,
            (GetVariable, GetGlobal) => VariableThenGlobal,
            (GetVariable, GetField) => VariableThenField,
            (GetGlobal, Move) => GlobalThenMove,
            (GetGlobal, Load) => GlobalThenLoad,
            (GetGlobal, GetGlobal) => GlobalThenGlobal,
            (GetGlobal, GetField) => GlobalThenField,
            (GetGlobal, GetIndex) => GlobalThenIndex,
            (GetGlobal, AddRR) => GlobalThenAdd,
            (GetGlobal, SubtractRR) => GlobalThenSubtract,
            (GetGlobal, MultiplyRR) => GlobalThenMultiply,
            (GetGlobal, Call) => GlobalThenCall,
            (GetField, GetField) => FieldThenField,
            (GetField, AddRR) => FieldThenAdd,
            (GetField, SubtractRR) => FieldThenSubtract,
            (GetItem, GetItem) => ItemThenItem,
            (SetGlobal, GetGlobal) => SetGlobalThenGlobal,
            (AddRR, AddRR) => AddThenAdd,
            (AddRR, GetGlobal) => AddThenGlobal,
            (SubtractRR, SubtractRR) => SubtractThenSubtract,
            (MultiplyRR, AddRR) => MultiplyThenAdd,
            _ => self,
        }
    }
}

/// One of Lua's own instructions, as lopcodes.h lays it out.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Original(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Opcode {
    Move, LoadK, LoadKX, LoadBool, LoadNil, GetUpval, GetTabUp, GetTable, SetTabUp, SetUpval, SetTable, NewTable,
    Method, Add, Sub, Mul, Div, Mod, Pow, Unm, Not, Len, Concat, Jmp, Eq, Lt, Le, Test, TestSet, Call, TailCall, Return,
    ForLoop, ForPrep, TForCall, TForLoop, SetList, Closure, Vararg, ExtraArg,
}

/// The bit of a `b` or `c` operand that makes it an index of a constant.
pub const CONSTANT: usize = 0x100;
/// How many items of a table constructor each `SetList` stores.
pub const ITEMS_PER_LIST: usize = 50;

impl Original {
    pub fn opcode(self) -> Opcode {
        use Opcode::*;
        #[rustfmt::skip]
        const OPCODES: [Opcode; 40] = [
            Move, LoadK, LoadKX, LoadBool, LoadNil, GetUpval, GetTabUp, GetTable, SetTabUp, SetUpval, SetTable,
            NewTable, Method, Add, Sub, Mul, Div, Mod, Pow, Unm, Not, Len, Concat, Jmp, Eq, Lt, Le, Test, TestSet, Call,
            TailCall, Return, ForLoop, ForPrep, TForCall, TForLoop, SetList, Closure, Vararg, ExtraArg,
        ];
        OPCODES[self.0 as usize & 0x3f]
    }

    pub fn a(self) -> usize {
        (self.0 >> 6 & 0xff) as usize
    }

    pub fn b(self) -> usize {
        (self.0 >> 23) as usize
    }

    pub fn c(self) -> usize {
        (self.0 >> 14 & 0x1ff) as usize
    }

    pub fn bx(self) -> usize {
        (self.0 >> 14) as usize
    }

    pub fn ax(self) -> usize {
        (self.0 >> 6) as usize
    }

    pub fn jump(self) -> isize {
        self.bx() as isize - 0x1_ffff
    }
}

/// Lua's instructions, which follow ours.
///
/// # Safety
/// The prototype has been decoded.
#[inline]
pub unsafe fn originals(prototype: *mut Proto) -> *mut Original {
    // SAFETY: `decode_all` allocated room for both.
    unsafe { (*prototype).code.add((*prototype).instruction_count as usize).cast() }
}

#[inline]
pub unsafe fn original_of(closure: *mut LClosure, instruction: *const Instruction) -> Original {
    // SAFETY: the instruction belongs to the closure's code.
    unsafe { *originals((*closure).prototype).offset(instruction.offset_from((*(*closure).prototype).code)) }
}

/// The register or constant that a field of one of Lua's instructions names.
#[inline]
pub unsafe fn operand(closure: *mut LClosure, base: *mut TValue, field: usize) -> *mut TValue {
    // SAFETY: the compiler made the index.
    unsafe { if field < CONSTANT { base.add(field) } else { (*(*closure).prototype).constants.add(field - CONSTANT) } }
}

/// The object and the key.
#[inline]
pub unsafe fn operands_of_get(
    closure: *mut LClosure,
    base: *mut TValue,
    instruction: *const Instruction,
) -> [*mut TValue; 2] {
    // SAFETY: the compiler made the indices.
    unsafe {
        let original = original_of(closure, instruction);
        let object = match original.opcode() {
            Opcode::GetTabUp => (**variables_of(closure).add(original.b())).slot,
            _ => base.add(original.b()),
        };
        [object, operand(closure, base, original.c())]
    }
}

/// The object, the key and the value.
#[inline]
pub unsafe fn operands_of_set(
    closure: *mut LClosure,
    base: *mut TValue,
    instruction: *const Instruction,
) -> [*mut TValue; 3] {
    // SAFETY: the compiler made the indices.
    unsafe {
        let original = original_of(closure, instruction);
        let object = match original.opcode() {
            Opcode::SetTabUp => (**variables_of(closure).add(original.a())).slot,
            _ => base.add(original.a()),
        };
        [object, operand(closure, base, original.b()), operand(closure, base, original.c())]
    }
}
