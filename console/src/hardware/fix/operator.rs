//! The dialect's operators on numbers.

use super::Fix;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    FloorDivide,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightLogical,
    RotateLeft,
    RotateRight,
    Negate,
    Complement,
    Peek,
    Peek2,
    Peek4,
}

impl Operator {
    /// Save states number them in this order.
    #[rustfmt::skip]
    pub const ALL: [Self; 20] = [
        Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Modulo, Self::Power, Self::FloorDivide, Self::And,
        Self::Or, Self::Xor, Self::ShiftLeft, Self::ShiftRight, Self::ShiftRightLogical, Self::RotateLeft,
        Self::RotateRight, Self::Negate, Self::Complement, Self::Peek, Self::Peek2, Self::Peek4,
    ];

    /// The result, or `None` for the operators that read memory. Prefix operators ignore `b`.
    #[inline(always)]
    pub fn apply(self, a: Fix, b: Fix) -> Option<Fix> {
        Some(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Modulo => a % b,
            Self::Power => a.pow(b),
            Self::FloorDivide => a.floor_div(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a.shift_left(b),
            Self::ShiftRight => a.shift_right(b),
            Self::ShiftRightLogical => a.shift_right_logical(b),
            Self::RotateLeft => a.rotate_left(b),
            Self::RotateRight => a.rotate_right(b),
            Self::Negate => -a,
            Self::Complement => !a,
            Self::Peek | Self::Peek2 | Self::Peek4 => return None,
        })
    }

    /// What it costs the console's CPU. The figure for `^` is a guess: "several tens".
    #[inline(always)]
    pub const fn cycles(self) -> i32 {
        match self {
            Self::Multiply | Self::Divide | Self::Modulo | Self::FloorDivide => 2,
            Self::Power => 20,
            _ => 1,
        }
    }

    pub const fn metamethod(self) -> &'static str {
        match self {
            Self::Add => "__add",
            Self::Subtract => "__sub",
            Self::Multiply => "__mul",
            Self::Divide => "__div",
            Self::Modulo => "__mod",
            Self::Power => "__pow",
            Self::FloorDivide => "__idiv",
            Self::And => "__and",
            Self::Or => "__or",
            Self::Xor => "__xor",
            Self::ShiftLeft => "__shl",
            Self::ShiftRight => "__shr",
            Self::ShiftRightLogical => "__lshr",
            Self::RotateLeft => "__rotl",
            Self::RotateRight => "__rotr",
            Self::Negate => "__unm",
            Self::Complement => "__not",
            Self::Peek => "__peek",
            Self::Peek2 => "__peek2",
            Self::Peek4 => "__peek4",
        }
    }
}
