//! The loop's jumps, tests and `for`s.

use super::{Exit, Loop, Step, number};
use crate::hardware::fix::Fix;
use crate::lua::layout::*;
use crate::lua::metamethods::has_metamethod;
use crate::lua::runtime::Metamethod;

impl Loop<'_, '_> {
    #[inline(always)]
    pub unsafe fn jump(&mut self, cycles: i32) -> Step {
        self.pc = self.pc.wrapping_byte_offset(self.this().payload as isize);
        self.spend(cycles)
    }

    #[inline(always)]
    pub unsafe fn branch(&mut self, holds: bool) {
        self.pc = self.pc.byte_add(if holds { (*self.pc).a } else { (*self.pc).c }.into());
        self.budget -= 2;
    }

    #[inline(always)]
    pub unsafe fn test(&mut self) {
        self.branch((*self.b()).is_true());
    }

    #[inline(always)]
    pub unsafe fn equal(&mut self, right: *const TValue) -> Step {
        let (left, right) = (&*self.b(), &*right);
        let is_identical = left.is_identical(right);
        let may_still_be_equal = || match left.tag {
            tag::TABLE => has_metamethod(self.call.lua, left.pointer(), Metamethod::Equal),
            other => other == tag::LONG_TEXT,
        };
        if !is_identical && left.tag == right.tag && may_still_be_equal() {
            return Err(Exit::Slow);
        }
        self.branch(is_identical);
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn test_and_move(&mut self) {
        let value = *self.b();
        if value.is_true() == (self.this().c != 0) {
            *self.second() = value;
            self.pc = self.pc.byte_add(self.this().a.into());
        } else {
            self.pc = self.pc.add(1);
        }
        self.budget -= 2;
    }

    /// The limit is replaced by the number of further turns, which is why the counter cannot wrap past it.
    #[inline(always)]
    pub unsafe fn for_start(&mut self) -> Step {
        let counter = self.a();
        let (first, limit, step) = (number(counter)?, number(counter.add(1))?, number(counter.add(2))?);
        self.budget -= 4;
        let runs = if step > Fix::ZERO { first <= limit } else { step < Fix::ZERO && first >= limit };
        if runs {
            let span = first.raw().abs_diff(limit.raw());
            let turns = if step == Fix::ONE { span >> 16 } else { span / step.raw().unsigned_abs() };
            (*counter.add(1)).bits = turns as usize;
            *counter.add(3) = *counter;
        } else {
            self.pc = self.pc.byte_offset(self.this().payload as isize).add(1);
        }
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn for_step(&mut self) -> Step {
        let counter = self.a();
        let turns_left = &mut (*counter.add(1)).bits;
        if *turns_left == 0 {
            return Ok(());
        }
        *turns_left -= 1;
        let next = TValue::number((*counter).as_number() + (*counter.add(2)).as_number());
        (*counter).bits = next.bits;
        *counter.add(3) = next;
        self.jump(2)
    }

    #[inline(always)]
    pub unsafe fn for_in(&mut self) -> Step {
        let function = self.a();
        function.cast::<[TValue; 3]>().write(function.sub(3).cast::<[TValue; 3]>().read());
        self.invoke(function, 2)
    }

    #[inline(always)]
    pub unsafe fn for_in_step(&mut self) -> Step {
        let control = self.a();
        if (*control.add(1)).is_nil() {
            return Ok(());
        }
        *control = *control.add(1);
        self.jump(2)
    }
}
