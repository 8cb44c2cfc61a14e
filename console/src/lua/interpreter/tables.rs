//! The loop's reading and writing of tables.

use super::{Exit, Loop, Step};
use crate::hardware::fix::Fix;
use crate::lua::instruction::{operands_of_get, operands_of_set};
use crate::lua::layout::*;
use crate::lua::metamethods::{has_metamethod, inherit, store_new};
use crate::lua::runtime::Metamethod;
use crate::lua::{growth, table};

impl Loop<'_, '_> {
    #[inline(always)]
    pub unsafe fn get_global(&mut self) -> Step {
        self.get_field(self.variable())
    }

    #[inline(always)]
    pub unsafe fn get_field(&mut self, object: *const TValue) -> Step {
        let table = table_in(object)?;
        self.get(table, self.find_field(table), self.name())
    }

    #[inline(always)]
    pub unsafe fn get_item(&mut self) -> Step {
        let table = table_in(self.b())?;
        self.get(table, table::find_number(table, self.literal()), TValue::number(self.literal()))
    }

    #[inline(always)]
    pub unsafe fn get_index(&mut self, object: *const TValue, key: *const TValue) -> Step {
        let table = table_in(object)?;
        self.get(table, find(table, key)?, *key)
    }

    #[inline(always)]
    pub unsafe fn get_any(&mut self) -> Step {
        let [object, key] = operands_of_get(self.closure, self.base, self.pc);
        self.get_index(object, key)
    }

    #[inline(always)]
    pub unsafe fn set_field(&mut self, object: *const TValue, value: *const TValue) -> Step {
        let table = table_in(object)?;
        self.set(table, self.find_field(table), self.name(), value)
    }

    #[inline(always)]
    pub unsafe fn set_item(&mut self) -> Step {
        let table = table_in(self.b())?;
        self.set(table, table::find_number(table, self.literal()), TValue::number(self.literal()), self.a())
    }

    #[inline(always)]
    pub unsafe fn set_index(&mut self, object: *const TValue, key: *const TValue, value: *const TValue) -> Step {
        let table = table_in(object)?;
        self.set(table, find(table, key)?, *key, value)
    }

    #[inline(always)]
    pub unsafe fn set_any(&mut self) -> Step {
        let [object, key, value] = operands_of_set(self.closure, self.base, self.pc);
        self.set_index(object, key, value)
    }

    #[inline(always)]
    pub unsafe fn new_table(&mut self) {
        self.put(TValue::object(growth::create(self.thread, self.this().b, self.this().c), tag::TABLE), 2);
    }

    #[inline(always)]
    pub unsafe fn set_list(&mut self) -> Step {
        let (table, items) = (table_in(self.a())?, self.a().add(1));
        let (first, count) = (self.this().payload, usize::from(self.this().b));
        if first + count > (*table).array_size as usize {
            return Err(Exit::Slow);
        }
        for index in 0..count {
            *(*table).array.add(first + index) = *items.add(index);
        }
        self.budget -= 2;
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn length(&mut self) -> Step {
        let value = *self.b();
        let length = if value.tag == tag::TABLE && !has_metamethod(self.call.lua, value.pointer(), Metamethod::Length) {
            table::length(value.pointer()) as i32
        } else if value.is_text() {
            (*value.pointer::<TString>()).length as i32
        } else {
            return Err(Exit::Slow);
        };
        self.put(TValue::number(Fix::from_int(length)), 2);
        Ok(())
    }

    /// `entry` is what the table has for the key, or null.
    #[inline(always)]
    unsafe fn get(&mut self, table: *mut RawTable, entry: *mut TValue, key: TValue) -> Step {
        if !entry.is_null() && !(*entry).is_nil() {
            self.put(*entry, 2);
        } else if (*table).metatable.is_null() {
            self.put(TValue::NIL, 2);
        } else {
            let inherited = inherit(self.call.lua, table, key);
            if inherited.is_null() {
                return Err(Exit::Slow);
            }
            self.put(*inherited, 2);
        }
        Ok(())
    }

    #[inline(always)]
    unsafe fn set(&mut self, table: *mut RawTable, entry: *mut TValue, key: TValue, value: *const TValue) -> Step {
        if !entry.is_null() && !(*entry).is_nil() {
            *entry = *value;
        } else if !store_new(self.call.lua, table, entry, key, value) {
            return Err(Exit::Slow);
        }
        self.budget -= 2;
        Ok(())
    }

    #[inline(always)]
    unsafe fn name(&self) -> TValue {
        TValue { bits: self.this().payload, tag: tag::SHORT_TEXT }
    }

    #[inline(always)]
    unsafe fn find_field(&self, table: *mut RawTable) -> *mut TValue {
        table::find_field_again(table, self.name().pointer(), &raw mut (*self.pc.cast_mut()).c)
    }
}

#[inline(always)]
unsafe fn table_in(slot: *const TValue) -> Result<*mut RawTable, Exit> {
    if (*slot).tag == tag::TABLE { Ok((*slot).pointer()) } else { Err(Exit::Slow) }
}

/// Comparing long strings is work, which only the slow path accounts for.
#[inline(always)]
unsafe fn find(table: *mut RawTable, key: *const TValue) -> Result<*mut TValue, Exit> {
    if (*key).tag == tag::LONG_TEXT { Err(Exit::Slow) } else { Ok(table::find(table, key)) }
}
