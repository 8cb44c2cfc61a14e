//! The safe layer through which an API function reads its arguments and gives its results.

use super::calling::reserve;
use super::layout::*;
use super::nominal::VALUES_LIMIT;
use super::outcome::{Fault, Outcome};
use super::runtime::Runtime;
use super::stack_trace::Site;
use super::value::Value;
use crate::board::Board;
use crate::hardware::fix::Fix;

/// An API function.
pub type Native = for<'v> fn(&mut Call<'v>) -> Outcome;

/// A running task, and to an API function its own call.
pub struct Call<'v> {
    pub board: &'v mut Board,
    pub lua: &'v Runtime,
    pub(super) thread: *mut LuaState,
    /// `count` values on the thread's stack, after the function that was called.
    pub(super) arguments: *mut TValue,
    pub(super) count: usize,
    /// Cycles left before the interpreter pauses for housekeeping.
    pub(super) budget: i32,
    /// What the CPU's counter reads when the budget reaches 0.
    pub(super) clock_at_zero: i64,
    /// The rest of the slice, which the profiler keeps out of the budget so that the loop stops at every chance.
    pub(super) held_back: i32,
    pub(super) fault: Fault,
}

impl<'v> Call<'v> {
    /// How many arguments were passed, explicit nils included.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn optional(&self, index: usize) -> Option<Value<'v>> {
        // SAFETY: the index is checked, and nothing is collected during a call.
        (index < self.count).then(|| unsafe { Value::new(*self.arguments.add(index)) })
    }

    #[inline(always)]
    pub fn value(&self, index: usize) -> Value<'v> {
        self.optional(index).unwrap_or(Value::NIL)
    }

    /// An argument as a number: `None` if it is absent, and 0 if it is nil or anything else that is no number.
    #[inline(always)]
    pub fn optional_number(&self, index: usize) -> Option<Fix> {
        if index >= self.count {
            return None;
        }
        // SAFETY: the index is checked.
        let argument = unsafe { &*self.arguments.add(index) };
        Some(if argument.tag == tag::NUMBER { argument.as_number() } else { coerce(self.lua, argument) })
    }

    #[inline(always)]
    pub fn number(&self, index: usize) -> Fix {
        self.optional_number(index).unwrap_or(Fix::ZERO)
    }

    /// Runs `body` on the first `N` arguments, as [`number`](Self::number) gives them. When they are plain numbers
    /// this calls nothing else, which spares a small function from saving registers.
    #[inline(always)]
    pub fn with_numbers<const N: usize>(&mut self, body: impl FnOnce(&mut Self, [Fix; N]) -> Outcome) -> Outcome {
        #[cold]
        #[inline(never)]
        fn coercing<'v, const N: usize>(
            call: &mut Call<'v>,
            body: impl FnOnce(&mut Call<'v>, [Fix; N]) -> Outcome,
        ) -> Outcome {
            body(call, std::array::from_fn(|index| call.number(index)))
        }
        if self.count >= N {
            // SAFETY: the count is checked.
            let arguments = unsafe { &*self.arguments.cast::<[TValue; N]>() };
            if arguments.iter().all(|argument| argument.tag == tag::NUMBER) {
                return body(self, std::array::from_fn(|index| arguments[index].as_number()));
            }
        }
        coercing(self, body)
    }

    /// An argument, floored.
    #[inline(always)]
    pub fn int(&self, index: usize) -> i32 {
        self.number(index).to_int()
    }

    #[inline(always)]
    pub fn int_or(&self, index: usize, default: i32) -> i32 {
        self.optional_number(index).map_or(default, Fix::to_int)
    }

    /// For the few parameters to which an explicit nil means "absent".
    #[inline(always)]
    pub fn int_unless_nil(&self, index: usize) -> Option<i32> {
        (!self.value(index).is_nil()).then(|| self.int(index))
    }

    #[inline(always)]
    pub fn flag(&self, index: usize) -> bool {
        self.value(index).is_true()
    }

    /// A string, or a number as its text.
    #[inline]
    pub fn text(&self, index: usize) -> Option<&'v [u8]> {
        let value = self.value(index);
        if value.slot.tag == tag::NUMBER { self.lua.text(&value.slot.as_number().to_text()) } else { value }.as_text()
    }

    #[inline(always)]
    fn own_values(&self) -> *mut [TValue] {
        // SAFETY: the closure being called lies just before its arguments until a result replaces it.
        unsafe {
            let function = *self.arguments.sub(1);
            assert!(function.tag == tag::NATIVE, "a function's own values are out of reach once it has given a result");
            let closure = function.pointer::<CClosure>();
            std::ptr::slice_from_raw_parts_mut(values_of(closure), (*closure).value_count.into())
        }
    }

    /// The values that this function was made with.
    #[inline(always)]
    pub fn own<const N: usize>(&self) -> [Value<'v>; N] {
        let values = self.own_values();
        assert!(N <= values.len());
        // SAFETY: the length is checked, and a value is a slot.
        unsafe { values.cast::<[Value; N]>().read() }
    }

    #[inline(always)]
    pub fn set_own<const N: usize>(&mut self, new: [Value<'v>; N]) {
        let values = self.own_values();
        assert!(N <= values.len());
        for value in new {
            self.lua.assert_owns(value);
        }
        // SAFETY: as in `own`.
        unsafe { values.cast::<[Value; N]>().write(new) };
    }

    #[inline(always)]
    pub fn give(&mut self, result: impl Into<Value<'v>>) -> Outcome {
        self.give_each([result.into()])
    }

    #[inline(always)]
    pub fn give_each<const N: usize>(&mut self, results: [Value<'v>; N]) -> Outcome {
        const { assert!(N <= Outcome::MOST_DIRECT as usize) };
        for result in results {
            self.lua.assert_owns(result);
        }
        // SAFETY: results replace the function and its arguments, and Lua keeps five spare slots above every stack.
        unsafe { self.arguments.sub(1).cast::<[Value; N]>().write(results) };
        Outcome(N as u16)
    }

    /// Gives `count` results. `result` may read the arguments from its own index on, and the board.
    #[inline]
    pub fn give_many(&mut self, count: usize, mut result: impl FnMut(&Self, usize) -> Value<'v>) -> Outcome {
        let is_direct = count <= Outcome::MOST_DIRECT.into();
        if !is_direct {
            // SAFETY: the arguments lie on this thread's stack.
            match unsafe { reserve(self.thread, self.arguments, count) } {
                Ok(arguments) if arguments == self.arguments => {}
                Ok(moved) => {
                    // Whatever outcome follows, the loop must not go on with its pointers into the old stack.
                    self.arguments = moved;
                    self.end_slice();
                }
                Err(fault) => return self.raise(fault),
            }
        }
        for index in 0..count {
            let value = result(self, index);
            self.lua.assert_owns(value);
            // SAFETY: there is room, reserved or spare.
            unsafe { *self.arguments.sub(1).add(index) = value.slot };
        }
        if is_direct {
            return Outcome(count as u16);
        }
        self.count = count;
        Outcome::MANY
    }

    #[inline]
    pub fn give_text(&mut self, bytes: &[u8]) -> Outcome {
        if let Err(outcome) = self.will_allocate(bytes.len()) {
            return outcome;
        }
        self.give(self.lua.text(bytes))
    }

    /// To be called before allocating an amount, in nominal bytes, that the cart chooses.
    #[inline]
    pub fn will_allocate(&mut self, bytes: usize) -> Result<(), Outcome> {
        if bytes > VALUES_LIMIT {
            return Err(self.raise(Fault::heap_full()));
        }
        self.work(bytes);
        if self.lua.wants_housekeeping() {
            self.end_slice();
        }
        Ok(())
    }

    /// Charges the cart's CPU for the call.
    #[inline(always)]
    pub fn charge(&mut self, cycles: u32) {
        // Far more than a frame holds, and small enough that the budget cannot overflow.
        let cycles = cycles.min(1 << 24);
        self.budget -= cycles as i32;
        self.board.cpu.in_api += i64::from(cycles);
    }

    /// Gives back one of the cycles of the instruction that made the call.
    #[inline(always)]
    pub fn refund_cycle(&mut self) {
        // Not once the slice has ended, which nothing may undo.
        if self.budget >= 0 {
            self.budget += 1;
        } else {
            self.clock_at_zero -= 1;
        }
    }

    /// Notes bytes handled at no charge, so that endless such work still lets the frame end.
    #[inline]
    pub fn work(&mut self, bytes: usize) {
        self.board.cpu.add_host_work(bytes);
        if self.board.cpu.is_overworked() {
            self.end_slice();
        }
    }

    /// The CPU's counter, which the board itself learns only when the interpreter pauses.
    pub fn clock(&self) -> i64 {
        self.clock_at_zero - i64::from(self.budget)
    }

    /// Has the interpreter pause for housekeeping as soon as it can.
    pub(super) fn end_slice(&mut self) {
        self.clock_at_zero = self.clock() - 1;
        self.budget = -1;
        self.held_back = 0;
    }

    /// Passes the call on to a function of the prelude, which unlike Rust may run the cart's own code.
    #[cold]
    pub fn defer_to(&mut self, helper: &str) -> Outcome {
        let _ = self.give(self.lua.helper(helper));
        Outcome::DEFER
    }

    /// The same, with other arguments.
    #[cold]
    pub fn defer_with(&mut self, helper: &str, [first, second]: [Value<'v>; 2]) -> Outcome {
        let _ = self.give_each([self.lua.helper(helper), first, second]);
        self.count = 2;
        Outcome::DEFER
    }

    /// Resumes the coroutine in the first argument with the rest, and later gives what `coresume` gives.
    pub fn resume(&mut self) -> Outcome {
        match self.coroutine_status(self.value(0)) {
            Some("suspended") => Outcome::RESUME,
            Some(status) => {
                let state = if status == "dead" { status } else { "non-suspended" };
                let message = format!("corolib: cannot resume {state} coroutine");
                self.give_each([false.into(), self.lua.text(message.as_bytes())])
            }
            None => self.bad_argument(0, "coresume", "coroutine"),
        }
    }

    pub fn coroutine_status(&self, coroutine: Value<'v>) -> Option<&'static str> {
        let thread = (coroutine.slot.tag == tag::THREAD).then(|| coroutine.slot.pointer::<LuaState>())?;
        // SAFETY: the tag says that it is a thread.
        Some(match unsafe { (*thread).phase } {
            Phase::Fresh | Phase::Suspended => "suspended",
            Phase::Running if thread == self.thread => "running",
            Phase::Running => "normal",
            Phase::Dead => "dead",
        })
    }

    /// The calls under way in a coroutine, or in the running thread if it is none. Call it from the prelude only:
    /// the innermost frame's place is not kept up to date during an API call.
    pub fn sites(&self, coroutine: Value<'v>) -> Vec<Site> {
        let thread = if coroutine.slot.tag == tag::THREAD { coroutine.slot.pointer() } else { self.thread };
        // SAFETY: either way it is a live thread.
        unsafe { super::stack_trace::sites(thread) }
    }

    /// An error that is passed on word for word, as `assert`'s is.
    #[cold]
    pub fn fail_verbatim(&mut self, message: &[u8]) -> Outcome {
        self.raise(Fault { is_located: false, ..Fault::new(message) })
    }

    #[cold]
    pub fn fail(&mut self, message: impl Into<Vec<u8>>) -> Outcome {
        self.raise(Fault::new(message))
    }

    /// An error that no `coresume` catches.
    #[cold]
    pub fn fail_for_memory(&mut self, cause: &str) -> Outcome {
        self.raise(Fault::out_of_memory(cause))
    }

    #[cold]
    pub fn bad_argument(&mut self, index: usize, function: &str, expected: &str) -> Outcome {
        let given = self.optional(index).map_or("no value", Value::type_name);
        self.fail(format!("bad argument #{} to '{function}' ({expected} expected, got {given})", index + 1))
    }

    #[cold]
    fn raise(&mut self, fault: Fault) -> Outcome {
        self.fault = fault;
        Outcome::FAIL
    }
}

#[cold]
fn coerce(lua: &Runtime, argument: &TValue) -> Fix {
    // SAFETY: the value does not outlive the borrow of its slot.
    let argument = unsafe { Value::new(*argument) };
    lua.note_work(argument.parsing_work());
    argument.to_number().unwrap_or(Fix::ZERO)
}
