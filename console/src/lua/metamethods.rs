//! The slow path of each instruction: coercions, metamethods and errors, by Lua 5.2's rules.
//!
//! Every function needs a thread whose frame resumes just after the instruction concerned.

use std::cmp::Ordering;
use std::{ptr, slice};

use super::call::Call;
use super::calling::{self, reserve};
use super::instruction::*;
use super::interpreter::apply;
use super::layout::*;
use super::outcome::Fault;
use super::runtime::{Metamethod, Runtime};
use super::type_error::type_error;
use super::value::{Kind, Table, Value};
use super::{growth, nominal, table};
use crate::hardware::fix::Fix;

/// Lua's own limit on a chain of `__index` or `__newindex` tables.
const LONGEST_CHAIN: usize = 100;
/// A longer chain is left to the slow path, which counts each link as work.
const LONGEST_QUICK_CHAIN: usize = 6;
const WORK_PER_LINK: usize = 16;

/// What `text[i]` and each `..` cost beyond other instructions. A reading gives only the sum of these and `tostr`'s.
const CHARACTER_CYCLES: i32 = 4;
const CONCATENATION_CYCLES: i32 = 8;

#[inline(always)]
pub unsafe fn has_metamethod(lua: &Runtime, table: *mut RawTable, which: Metamethod) -> bool {
    // SAFETY: the table is live.
    unsafe { !(*table).metatable.is_null() && !lua.metamethod(Table::new(table).into(), which).is_nil() }
}

/// What a table that lacks `key` gets from its `__index` tables, or null if that takes more than a few tables.
#[inline(never)]
pub unsafe fn inherit(lua: &Runtime, mut table: *mut RawTable, key: TValue) -> *const TValue {
    for _ in 0..LONGEST_QUICK_CHAIN {
        // SAFETY: each table is reached from a live one.
        unsafe {
            let parent = lua.metamethod(Table::new(table).into(), Metamethod::Index).slot;
            if parent.tag != tag::TABLE {
                return if parent.is_nil() { &luaO_nilobject_ } else { ptr::null() };
            }
            table = parent.pointer();
            let entry = table::find(table, &key);
            if !entry.is_null() && !(*entry).is_nil() {
                return entry;
            }
        }
    }
    ptr::null()
}

/// Stores under a key that the table lacks, unless that takes a metamethod or is an error.
#[inline(never)]
pub unsafe fn store_new(
    lua: &Runtime,
    table: *mut RawTable,
    entry: *mut TValue,
    key: TValue,
    value: *const TValue,
) -> bool {
    // SAFETY: `entry` was just found for this key, which is not nil.
    unsafe {
        let is_plain = !key.is_nil() && !has_metamethod(lua, table, Metamethod::NewIndex);
        if is_plain {
            table::store(lua.roots.main, table, entry, key, *value);
        }
        is_plain
    }
}

/// Carries out the instruction that the loop has just left, or enters the metamethod that will.
pub unsafe fn finish_instruction(call: &mut Call) -> Result<(), Fault> {
    // SAFETY: the operands are those that Lua's compiler wrote for this frame.
    unsafe {
        let frame = (*call.thread).frame;
        let closure = (*(*frame).function).pointer::<LClosure>();
        let (base, this) = ((*frame).base, (*frame).resume_at.sub(1));
        let original = original_of(closure, this);
        let operand = |field| super::instruction::operand(closure, base, field);
        call.budget -= 2;
        let mut slow = SlowPath { call, frame, this: *this, target: base.add(original.a()) };
        match original.opcode() {
            Opcode::GetTabUp | Opcode::GetTable | Opcode::Method => {
                let [object, key] = operands_of_get(closure, base, this);
                let key = Value::new(*key);
                if original.opcode() == Opcode::Method {
                    *slow.target.add(1) = *object;
                }
                slow.get(object, key)
            }
            Opcode::SetTabUp | Opcode::SetTable => {
                let [object, key, value] = operands_of_set(closure, base, this);
                slow.set(object, Value::new(*key), Value::new(*value))
            }
            Opcode::Len if slow.this.op == Op::Length => slow.length(operand(original.b())),
            Opcode::Unm | Opcode::Len => slow.arithmetic(operand(original.b()), operand(original.b())),
            Opcode::Concat => slow.concatenate(base.add(original.b()), original.c() - original.b() + 1),
            Opcode::Eq => slow.equal(Value::new(*operand(original.b())), Value::new(*operand(original.c()))),
            Opcode::Lt | Opcode::Le => {
                let [left, right] = [original.b(), original.c()].map(|field| Value::new(*operand(field)));
                slow.order(left, right, original.opcode() == Opcode::Le)
            }
            Opcode::NewTable => slow.new_table(),
            Opcode::ForPrep => slow.coerce_loop(),
            Opcode::Vararg => slow.extra_arguments(original.b() as i16 - 1),
            Opcode::SetList => {
                let mut block = original.c();
                if block == 0 {
                    block = original_of(closure, this.add(1)).ax();
                    (*frame).resume_at = this.add(2);
                }
                slow.fill_list(original.b(), (block - 1) * ITEMS_PER_LIST);
                Ok(())
            }
            _ => slow.arithmetic(operand(original.b()), operand(original.c())),
        }
    }
}

/// Hands a metamethod's result to the instruction that called it, in the frame that is innermost again.
pub unsafe fn take_result(thread: *mut LuaState, wanted: i16, destination: usize, result: TValue) {
    // SAFETY: the destination was a register of this frame.
    unsafe {
        let frame = (*thread).frame;
        if wanted == wanted::STORED {
            *(*frame).base.byte_add(destination) = result;
        } else {
            branch(frame, result.is_true() == (wanted == wanted::BRANCH));
        }
    }
}

unsafe fn branch(frame: *mut CallInfo, holds: bool) {
    // SAFETY: the frame resumes just after a test.
    unsafe {
        let test = *(*frame).resume_at.sub(1);
        (*frame).resume_at = (*frame).resume_at.byte_add(if holds { test.a } else { test.c }.into());
    }
}

/// Made only by [`finish_instruction`], so its pointers are the live ones of the innermost frame. Operands are passed
/// as pointers where an error may name them.
struct SlowPath<'a, 'v> {
    call: &'a mut Call<'v>,
    frame: *mut CallInfo,
    this: Instruction,
    target: *mut TValue,
}

impl<'v> SlowPath<'_, 'v> {
    fn put(&mut self, value: Value<'v>) -> Result<(), Fault> {
        // SAFETY: the target is a register, and the stack has not moved.
        unsafe { *self.target = value.slot };
        Ok(())
    }

    fn branch(&mut self, holds: bool) -> Result<(), Fault> {
        // SAFETY: only tests call this.
        unsafe { branch(self.frame, holds) };
        Ok(())
    }

    /// Enters `function[0]` with the rest as arguments, above this frame's registers.
    fn enter(&mut self, function: &[Value<'v>], wanted: i16) -> Result<(), Fault> {
        // SAFETY: room is reserved, and the values do not lie on the stack.
        unsafe {
            let (thread, destination) = (self.call.thread, self.target.byte_offset_from_unsigned((*self.frame).base));
            let place = reserve(thread, (*self.frame).top, function.len())?;
            ptr::copy_nonoverlapping(function.as_ptr().cast(), place, function.len());
            calling::enter(self.call.lua, thread, place, function.len() - 1, wanted)?;
            (*(*thread).frame).destination = destination;
        }
        Ok(())
    }

    fn either_metamethod(&self, left: Value<'v>, right: Value<'v>, which: Metamethod) -> Option<Value<'v>> {
        [left, right].into_iter().map(|value| self.call.lua.metamethod(value, which)).find(|handler| !handler.is_nil())
    }

    /// Only at the start of a chain of metatables does the object have a name.
    fn cannot_index(&self, operand: *mut TValue, object: Value<'v>, depth: usize) -> Fault {
        // SAFETY: either is a live slot.
        unsafe { type_error(self.call.thread, if depth == 0 { operand } else { &object.slot }, c"index") }
    }

    unsafe fn get(&mut self, operand: *mut TValue, key: Value<'v>) -> Result<(), Fault> {
        // SAFETY: the operand is live.
        let mut object = unsafe { Value::new(*operand) };
        for depth in 0..LONGEST_CHAIN {
            self.call.work(WORK_PER_LINK + key.text_length());
            let table = match object.kind() {
                Kind::Table(table) => table,
                Kind::Text(text) => {
                    self.call.budget -= CHARACTER_CYCLES;
                    self.call.work(key.parsing_work());
                    return self.put(character(text, key).map(|byte| self.call.lua.text(&[byte])).into());
                }
                _ => return Err(self.cannot_index(operand, object, depth)),
            };
            let (value, handler) = (table.get(key), self.call.lua.metamethod(object, Metamethod::Index));
            if !value.is_nil() || handler.is_nil() {
                return self.put(value);
            }
            if handler.is_function() {
                return self.enter(&[handler, object, key], wanted::STORED);
            }
            object = handler;
        }
        Err(Fault::new("loop in gettable"))
    }

    unsafe fn set(&mut self, operand: *mut TValue, key: Value<'v>, value: Value<'v>) -> Result<(), Fault> {
        // SAFETY: the operand is live.
        let mut object = unsafe { Value::new(*operand) };
        for depth in 0..LONGEST_CHAIN {
            self.call.work(WORK_PER_LINK + key.text_length());
            let Some(table) = object.as_table() else {
                return Err(self.cannot_index(operand, object, depth));
            };
            let handler = self.call.lua.metamethod(object, Metamethod::NewIndex);
            if handler.is_nil() || !table.get(key).is_nil() {
                self.call.lua.set(table, key, value);
                return if key.is_nil() { Err(Fault::new("table index is nil")) } else { Ok(()) };
            }
            if handler.is_function() {
                // SAFETY: any register will do, since no result is kept.
                self.target = unsafe { (*self.frame).base };
                return self.enter(&[handler, object, key, value], 0);
            }
            object = handler;
        }
        Err(Fault::new("loop in settable"))
    }

    unsafe fn length(&mut self, operand: *mut TValue) -> Result<(), Fault> {
        // SAFETY: the operand is live.
        unsafe {
            let value = Value::new(*operand);
            match self.either_metamethod(value, value, Metamethod::Length) {
                Some(handler) => self.enter(&[handler, value, value], wanted::STORED),
                None => Err(type_error(self.call.thread, operand, c"get length of")),
            }
        }
    }

    unsafe fn arithmetic(&mut self, left_operand: *mut TValue, right_operand: *mut TValue) -> Result<(), Fault> {
        // SAFETY: the operands are live.
        let (left, right) = unsafe { (Value::new(*left_operand), Value::new(*right_operand)) };
        let operator = self.this.operator;
        self.call.work(left.parsing_work() + right.parsing_work());
        if let Some((left, right)) = left.to_number().zip(right.to_number()) {
            return self.put(apply(operator, left, right, &self.call.board.ram).into());
        }
        let mut handlers = [left, right].into_iter().map(|value| self.call.lua.operator_metamethod(value, operator));
        if let Some(handler) = handlers.find(|handler| !handler.is_nil()) {
            return self.enter(&[handler, left, right], wanted::STORED);
        }
        let culprit = if left.to_number().is_none() { left_operand } else { right_operand };
        // SAFETY: as above.
        Err(unsafe { type_error(self.call.thread, culprit, c"perform arithmetic on") })
    }

    unsafe fn concatenate(&mut self, first: *mut TValue, count: usize) -> Result<(), Fault> {
        // SAFETY: the operands are consecutive registers, which are not written while this is in use.
        let parts: &[Value<'v>] = unsafe { slice::from_raw_parts(first.cast(), count) };
        let is_plain = |part: &Value| part.slot.is_text() || part.slot.tag == tag::NUMBER;
        let lua = self.call.lua;
        if let Some(last_odd) = parts.iter().rposition(|part| !is_plain(part)) {
            let handler =
                parts.iter().map(|&part| lua.metamethod(part, Metamethod::Concat)).find(|handler| !handler.is_nil());
            let Some(handler) = handler else {
                // Lua works from the right, but blames the left of a pair first.
                let culprit = if last_odd == count - 1 && !is_plain(&parts[count - 2]) { count - 2 } else { last_odd };
                // SAFETY: it is one of the operands.
                return Err(unsafe { type_error(self.call.thread, first.add(culprit), c"concatenate") });
            };
            let function = if count == 2 { handler } else { lua.helper("concatenate") };
            return self.enter(&[&[function], parts].concat(), wanted::STORED);
        }
        let length: usize = parts.iter().map(|part| part.text_length()).sum();
        self.call.will_allocate(length).map_err(|_| Fault::heap_full())?;
        let mut joined = lua.scratch.borrow_mut();
        joined.clear();
        for part in parts {
            joined.extend_from_slice(part.as_text().unwrap_or(&part.slot.as_number().to_text()));
        }
        // Each character is said to add "a little": how little is a guess, made low.
        self.call.budget -= CONCATENATION_CYCLES * (count as i32 - 1) + (joined.len() / 64) as i32;
        self.put(lua.text(&joined))
    }

    fn equal(&mut self, left: Value<'v>, right: Value<'v>) -> Result<(), Fault> {
        self.call.work(left.text_length());
        let [handler, other] = [left, right].map(|value| self.call.lua.metamethod(value, Metamethod::Equal));
        if left.equals(right) || handler.is_nil() || !handler.equals(other) {
            return self.branch(left.equals(right));
        }
        self.enter(&[handler, left, right], wanted::BRANCH)
    }

    fn order(&mut self, left: Value<'v>, right: Value<'v>, or_equal: bool) -> Result<(), Fault> {
        let ordering = match (left.kind(), right.kind()) {
            (Kind::Number(left), Kind::Number(right)) => Some(left.cmp(&right)),
            (Kind::Text(left), Kind::Text(right)) => {
                self.call.work(left.len().min(right.len()));
                Some(left.cmp(right))
            }
            _ => None,
        };
        if let Some(ordering) = ordering {
            return self.branch(ordering == Ordering::Less || (or_equal && ordering == Ordering::Equal));
        }
        if let Some(handler) =
            self.either_metamethod(left, right, if or_equal { Metamethod::LessEqual } else { Metamethod::Less })
        {
            return self.enter(&[handler, left, right], wanted::BRANCH);
        }
        if let Some(handler) = self.either_metamethod(right, left, Metamethod::Less) {
            return self.enter(&[handler, right, left], wanted::OPPOSITE_BRANCH);
        }
        Err(Fault::new(match (left.type_name(), right.type_name()) {
            (left, right) if left == right => format!("attempt to compare two {left} values"),
            (left, right) => format!("attempt to compare {left} with {right}"),
        }))
    }

    fn new_table(&mut self) -> Result<(), Fault> {
        let (array_size, node_count) = (self.this.b, self.this.c);
        self.call.work(usize::from(array_size) * nominal::SLOT + usize::from(node_count) * nominal::NODE);
        self.put(self.call.lua.table(array_size, node_count).into())
    }

    /// Turns the strings among a loop's three values into numbers, and has the instruction run again.
    fn coerce_loop(&mut self) -> Result<(), Fault> {
        // SAFETY: the three values follow the target.
        unsafe {
            for (index, role) in ["initial value", "limit", "step"].into_iter().enumerate() {
                let value = Value::new(*self.target.add(index));
                self.call.work(value.parsing_work());
                let number = value.to_number();
                *self.target.add(index) =
                    TValue::number(number.ok_or_else(|| Fault::new(format!("'for' {role} must be a number")))?);
            }
            (*self.frame).resume_at = (*self.frame).resume_at.sub(1);
        }
        Ok(())
    }

    /// `...`
    fn extra_arguments(&mut self, wanted: i16) -> Result<(), Fault> {
        // SAFETY: the extra arguments lie just below the registers, and room is reserved for their copy.
        unsafe {
            let (thread, frame) = (self.call.thread, self.frame);
            let parameters = (*(*(*(*frame).function).pointer::<LClosure>()).prototype).parameter_count;
            let count = (*frame).base.offset_from_unsigned((*frame).function) - 1 - usize::from(parameters);
            let given = count.min(wanted as usize);
            let target = reserve(thread, self.target, given)?;
            ptr::copy_nonoverlapping((*frame).base.sub(count), target, given);
            calling::settle(thread, (*frame).base, target, given, wanted);
            self.call.work(given * nominal::SLOT);
        }
        Ok(())
    }

    /// Stores a constructor's items from position `before + 1` on. A `count` of 0 means the open list.
    fn fill_list(&mut self, mut count: usize, before: usize) {
        // SAFETY: the target is the table being built, and the items follow it.
        unsafe {
            let (thread, table, items) = (self.call.thread, (*self.target).pointer::<RawTable>(), self.target.add(1));
            if count == 0 {
                count = (*self.frame)
                    .base
                    .byte_add(std::mem::take(&mut (*thread).list_end) as usize)
                    .offset_from_unsigned(items);
            }
            let array_size = (before + count).min(table::LAST_INDEX as usize) as u32;
            growth::reserve_array(thread, table, array_size);
            for index in 0..count {
                let key = Fix::from_int((before + index + 1) as i32);
                table::store(thread, table, table::find_number(table, key), TValue::number(key), *items.add(index));
            }
            self.call.work(count * nominal::SLOT);
        }
    }
}

/// `text[key]`, counting from the end if the key is negative.
fn character(text: &[u8], key: Value) -> Option<u8> {
    let position = key.to_number()?.to_int() as isize;
    let index =
        if position < 0 { text.len().checked_add_signed(position)? } else { (position as usize).checked_sub(1)? };
    text.get(index).copied()
}
