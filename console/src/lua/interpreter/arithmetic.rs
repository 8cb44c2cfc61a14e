//! The loop's operators, on plain numbers.

use super::{Loop, Step, number};
use crate::hardware::fix::{Fix, Operator};
use crate::hardware::ram::Ram;
use crate::lua::layout::TValue;

impl Loop<'_, '_> {
    #[inline(always)]
    pub unsafe fn operate_rr(&mut self, operator: Operator) -> Step {
        self.operate(operator, number(self.b())?, number(self.c())?);
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn operate_rk(&mut self, operator: Operator) -> Step {
        self.operate(operator, number(self.b())?, self.literal());
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn operate_kr(&mut self, operator: Operator) -> Step {
        let right = number(self.b())?;
        self.operate(operator, self.literal(), right);
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn operate(&mut self, operator: Operator, left: Fix, right: Fix) {
        self.put(TValue::number(apply(operator, left, right, &self.call.board.ram)), operator.cycles());
    }

    /// `shift` takes a number's bits and the count in `c`.
    #[inline(always)]
    pub unsafe fn shift(&mut self, cycles: i32, shift: impl FnOnce(i32, u32) -> i32) -> Step {
        let raw = shift(number(self.b())?.raw(), u32::from(self.this().c) % 32);
        self.put(TValue::number(Fix::from_raw(raw)), cycles);
        Ok(())
    }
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
pub fn shift_towards_zero(raw: i32, count: u32) -> i32 {
    if raw >= 0 { raw >> count } else { ((raw.unsigned_abs() >> count) as i32).wrapping_neg() }
}
