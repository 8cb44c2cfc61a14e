//! The loop's calls and returns.

use std::mem;

use super::{Exit, Loop, Step};
use crate::lua::layout::*;
use crate::lua::outcome::Outcome;
use crate::lua::{calling, nominal};

/// Returning more values than a function can name is work, since their number has no bound.
const MOST_FREE_RESULTS: usize = 255;

impl Loop<'_, '_> {
    #[inline(always)]
    pub unsafe fn call(&mut self) -> Step {
        self.pause_if_spent()?;
        self.invoke(self.a(), self.this().b.into())
    }

    #[inline(always)]
    pub unsafe fn call_with_list(&mut self) -> Step {
        self.pause_if_spent()?;
        let function = self.a();
        let count = self.take_list(function.add(1));
        self.invoke(function, count)
    }

    #[inline(always)]
    pub unsafe fn tail_call(&mut self) -> Step {
        self.pause_if_spent()?;
        let function = self.a();
        let count = self.count_from(function.add(1));
        if calling::needs_true_tail_call(self.thread, function) {
            self.budget -= 2;
            return self.hand_over(function.add(1), count, Exit::Call);
        }
        self.invoke(function, count)
    }

    #[inline(always)]
    pub unsafe fn invoke(&mut self, function: *mut TValue, count: usize) -> Step {
        if (*function).tag == tag::NATIVE {
            return self.invoke_native(function, count);
        }
        self.budget -= 2;
        (*(*self.thread).frame).resume_at = self.pc.add(1);
        if !calling::try_enter(self.thread, function, count, self.this().c as i16) {
            return self.hand_over(function.add(1), count, Exit::Call);
        }
        self.base = function.add(1);
        self.closure = (*function).pointer();
        self.pc = (*(*self.closure).prototype).code.wrapping_sub(1);
        Ok(())
    }

    #[inline(always)]
    unsafe fn invoke_native(&mut self, function: *mut TValue, count: usize) -> Step {
        self.call.arguments = function.add(1);
        self.call.count = count;
        self.call.budget = self.budget;
        let outcome = ((*(*function).pointer::<CClosure>()).function)(self.call);
        self.budget = self.call.budget;
        if outcome.0 != self.this().c {
            if outcome.0 > Outcome::MOST_DIRECT {
                self.budget -= 2;
                return Err(Exit::Native(outcome));
            }
            let (base, results) = ((*(*self.thread).frame).base, self.call.arguments.sub(1));
            calling::settle(self.thread, base, results, outcome.0.into(), self.this().c as i16);
        }
        self.spend(2)
    }

    #[inline(always)]
    pub unsafe fn return_fixed(&mut self, first: *mut TValue, count: usize) -> Step {
        self.pause_if_spent()?;
        self.leave(first, count)
    }

    #[inline(always)]
    pub unsafe fn return_any(&mut self) -> Step {
        self.pause_if_spent()?;
        if self.this().payload != 0 {
            calling::close_variables(self.thread, self.base);
        }
        let first = self.a();
        let count = self.count_from(first);
        if count > MOST_FREE_RESULTS {
            self.call.budget = self.budget;
            self.call.work(count * nominal::SLOT);
            self.budget = self.call.budget;
        }
        self.leave(first, count)
    }

    #[inline(always)]
    unsafe fn leave(&mut self, first: *mut TValue, count: usize) -> Step {
        let frame = (*self.thread).frame;
        let (wanted, caller, results) = ((*frame).wanted, (*frame).previous, (*frame).function);
        self.budget -= 2;
        if wanted as usize != count && wanted < wanted::ALL {
            return self.hand_over(first, count, Exit::Return);
        }
        for index in 0..count {
            *results.add(index) = *first.add(index);
        }
        (*self.thread).frame = caller;
        self.base = (*caller).base;
        self.pc = (*caller).resume_at.sub(1);
        self.closure = (*(*caller).function).pointer();
        if wanted as usize != count {
            calling::settle(self.thread, self.base, results, count, wanted);
        }
        Ok(())
    }

    /// Before a frame changes rather than after, so that the profiler blames the function that spent the cycles.
    #[inline(always)]
    fn pause_if_spent(&mut self) -> Step {
        if self.budget < 0 {
            self.pc = self.pc.wrapping_sub(1);
            return Err(Exit::Budget);
        }
        Ok(())
    }

    /// How many values the instruction passes on.
    #[inline(always)]
    unsafe fn count_from(&mut self, first: *mut TValue) -> usize {
        if self.this().b as i16 == wanted::ALL { self.take_list(first) } else { self.this().b.into() }
    }

    /// Closes the open list, and tells its length.
    #[inline(always)]
    unsafe fn take_list(&mut self, first: *mut TValue) -> usize {
        self.base.byte_add(mem::take(&mut (*self.thread).list_end) as usize).offset_from_unsigned(first)
    }

    /// Leaves a call or a return, with its values, to the loop's caller.
    #[inline(always)]
    fn hand_over(&mut self, first: *mut TValue, count: usize, exit: Exit) -> Step {
        self.call.arguments = first;
        self.call.count = count;
        Err(exit)
    }
}
