//! What hot reload needs: finding live closures and variables, and swapping their code.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::ptr;

use super::closure::{Function, Variable, fill};
use super::code::Code;
use super::layout::*;
use super::runtime::Runtime;
use super::stack_trace::{frames, instruction_index, prototype_of};
use super::task::Task;
use super::value::bytes_of;

/// A closure that no call is running, so that its code can be swapped.
#[derive(Clone, Copy)]
pub struct IdleFunction<'v>(Function<'v>);

impl<'v> IdleFunction<'v> {
    pub fn function(self) -> Function<'v> {
        self.0
    }
}

impl Runtime {
    /// The locals now in scope in the function that a task began with, in the order of their declaration.
    pub fn outermost_locals(&self, task: Task) -> Vec<(&[u8], Variable<'_>)> {
        let thread = self.roots.tasks[task as usize].get().root;
        // SAFETY: the registry keeps the task's thread alive. Locals in scope take the first registers, in order.
        unsafe {
            let Some(frame) = (!thread.is_null()).then(|| frames(thread).last()).flatten() else { return Vec::new() };
            let prototype = prototype_of(frame);
            let position = instruction_index(frame) as u32;
            let locals = (0..(*prototype).local_count as usize).map(|index| &*(*prototype).locals.add(index));
            let in_scope = locals.filter(|local| (local.first_instruction..local.end_instruction).contains(&position));
            let variable = |register| Variable(luaF_findupval(thread, (*frame).base.add(register)), PhantomData);
            in_scope.enumerate().map(|(register, local)| (bytes_of(local.name), variable(register))).collect()
        }
    }

    /// Every Lua closure, garbage included. Calls under way are first given private copies of theirs, so that
    /// [`recode`](Self::recode) leaves them to finish in the code that they began in.
    pub fn closures_for_patching(&self) -> Vec<IdleFunction<'_>> {
        let closures = self.objects(tag::CLOSURE).map(|closure| IdleFunction(Function(closure, PhantomData))).collect();
        // SAFETY: each thread is live, and a Lua frame's function is a closure.
        unsafe {
            for frame in self.objects(tag::THREAD).flat_map(|thread| frames(thread)) {
                let function = Function((*(*frame).function).pointer(), PhantomData);
                let variables: Vec<_> = function.variables().map(|(_, variable)| variable).collect();
                *(*frame).function = self.closure(function.code(), &variables).slot;
            }
        }
        closures
    }

    /// The chunks of which some code has not been collected.
    pub fn chunks_in_use(&self) -> HashSet<u32> {
        self.objects(tag::PROTOTYPE).map(|prototype| Code(prototype, PhantomData).site().chunk).collect()
    }

    /// Gives a closure new code in place, so that everything that holds it sees the change. If it has no room for
    /// the variables, it becomes a `forwarder`, whose one variable is the function to call.
    pub fn recode<'v>(
        &'v self,
        IdleFunction(function): IdleFunction<'v>,
        code: Code<'v>,
        variables: &[Variable<'v>],
        forwarder: Code<'v>,
    ) {
        self.assert_holds(function.0);
        self.assert_holds(code.0);
        self.assert_holds(forwarder.0);
        for variable in variables {
            self.assert_holds(variable.0);
        }
        // SAFETY: every closure has room for one variable, and this one is not being run.
        unsafe {
            (*(*function.0).prototype).last_closure = ptr::null_mut();
            if variables.len() <= (*function.0).variable_count.into() {
                fill(function.0, code, variables);
            } else {
                fill(function.0, forwarder, &[self.variable(self.closure(code, variables))]);
            }
        }
    }
}
