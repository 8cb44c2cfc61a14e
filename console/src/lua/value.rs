//! Safe views of Lua's values.
//!
//! The collector runs only between instructions, never while one of these exists: the lifetime `'v` ends first.

use std::marker::PhantomData;
use std::{ptr, slice};

use super::layout::*;
use super::table;
use crate::hardware::fix::Fix;

/// Nothing longer is a numeral that anyone meant, and reading it would be free of charge.
const LONGEST_NUMERAL: usize = 256;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Value<'v> {
    pub(super) slot: TValue,
    lifetime: PhantomData<&'v ()>,
}

#[derive(Clone, Copy)]
pub enum Kind<'v> {
    Nil,
    Boolean(bool),
    Number(Fix),
    Text(&'v [u8]),
    Table(Table<'v>),
    Function,
    Coroutine,
}

impl<'v> Value<'v> {
    pub const NIL: Self = Self { slot: TValue::NIL, lifetime: PhantomData };

    /// # Safety
    /// Any object in the slot stays uncollected for `'v`.
    #[inline(always)]
    pub(super) unsafe fn new(slot: TValue) -> Self {
        Self { slot, lifetime: PhantomData }
    }

    #[inline(always)]
    pub fn kind(self) -> Kind<'v> {
        match self.slot.tag {
            tag::NUMBER => Kind::Number(self.slot.as_number()),
            tag::NIL => Kind::Nil,
            tag::BOOLEAN => Kind::Boolean(self.slot.is_true()),
            // SAFETY: a string never changes, and lives for `'v`.
            tag::SHORT_TEXT | tag::LONG_TEXT => Kind::Text(unsafe { bytes_of(self.slot.pointer()) }),
            tag::TABLE => Kind::Table(Table { raw: self.slot.pointer(), lifetime: PhantomData }),
            tag::THREAD => Kind::Coroutine,
            _ => Kind::Function,
        }
    }

    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self.slot.is_nil()
    }

    #[inline(always)]
    pub fn is_true(self) -> bool {
        self.slot.is_true()
    }

    #[inline(always)]
    pub fn is_function(self) -> bool {
        self.slot.is_function()
    }

    #[inline(always)]
    pub fn as_table(self) -> Option<Table<'v>> {
        (self.slot.tag == tag::TABLE).then(|| Table { raw: self.slot.pointer(), lifetime: PhantomData })
    }

    #[inline(always)]
    pub fn as_text(self) -> Option<&'v [u8]> {
        // SAFETY: as in `kind`.
        self.slot.is_text().then(|| unsafe { bytes_of(self.slot.pointer()) })
    }

    /// 0 for anything but a string.
    #[inline(always)]
    pub fn text_length(self) -> usize {
        self.as_text().map_or(0, <[u8]>::len)
    }

    /// A number, or a string that spells one.
    #[inline(always)]
    pub fn to_number(self) -> Option<Fix> {
        if self.slot.tag == tag::NUMBER { Some(self.slot.as_number()) } else { self.parse_number() }
    }

    #[cold]
    fn parse_number(self) -> Option<Fix> {
        self.as_text().filter(|text| text.len() <= LONGEST_NUMERAL).and_then(Fix::parse)
    }

    /// What [`to_number`](Self::to_number) costs the host.
    pub fn parsing_work(self) -> usize {
        4 * self.text_length().min(LONGEST_NUMERAL)
    }

    /// The same value, and for a long string the same object.
    #[inline(always)]
    pub fn is_identical(self, other: Self) -> bool {
        self.slot.is_identical(&other.slot)
    }

    /// `rawequal`.
    #[inline(always)]
    pub fn equals(self, other: Self) -> bool {
        self.slot.is_identical(&other.slot) || (self.slot.tag == tag::LONG_TEXT && self.as_text() == other.as_text())
    }

    pub fn type_name(self) -> &'static str {
        match self.kind() {
            Kind::Nil => "nil",
            Kind::Boolean(_) => "boolean",
            Kind::Number(_) => "number",
            Kind::Text(_) => "string",
            Kind::Table(_) => "table",
            Kind::Function => "function",
            Kind::Coroutine => "thread",
        }
    }
}

/// # Safety
/// The string stays uncollected for `'v`.
#[inline(always)]
pub(super) unsafe fn bytes_of<'v>(text: *mut TString) -> &'v [u8] {
    // SAFETY: the bytes follow the header.
    unsafe { slice::from_raw_parts(text.add(1).cast(), (*text).length) }
}

impl From<Fix> for Value<'_> {
    #[inline(always)]
    fn from(number: Fix) -> Self {
        Self { slot: TValue::number(number), lifetime: PhantomData }
    }
}

impl From<i32> for Value<'_> {
    #[inline(always)]
    fn from(whole: i32) -> Self {
        Fix::from_int(whole).into()
    }
}

impl From<u8> for Value<'_> {
    #[inline(always)]
    fn from(byte: u8) -> Self {
        i32::from(byte).into()
    }
}

impl From<bool> for Value<'_> {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        Self { slot: TValue::boolean(truth), lifetime: PhantomData }
    }
}

impl<'v> From<Table<'v>> for Value<'v> {
    #[inline(always)]
    fn from(table: Table<'v>) -> Self {
        Self { slot: TValue::object(table.raw, tag::TABLE), lifetime: PhantomData }
    }
}

impl<'v, T: Into<Value<'v>>> From<Option<T>> for Value<'v> {
    #[inline(always)]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NIL, Into::into)
    }
}

/// A table, seen without its metamethods. Storing needs the [`Runtime`](super::Runtime), since it may allocate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Table<'v> {
    pub(super) raw: *mut RawTable,
    lifetime: PhantomData<&'v ()>,
}

impl<'v> Table<'v> {
    /// # Safety
    /// The table stays uncollected for `'v`.
    #[inline(always)]
    pub(super) unsafe fn new(raw: *mut RawTable) -> Self {
        Self { raw, lifetime: PhantomData }
    }

    #[inline]
    pub fn get(self, key: Value<'v>) -> Value<'v> {
        // SAFETY: the table lives for `'v`, and so does whatever it holds.
        unsafe { Value::new(table::value_of(table::find(self.raw, &key.slot))) }
    }

    #[inline(always)]
    pub fn item(self, index: i32) -> Value<'v> {
        // SAFETY: as in `get`.
        unsafe { Value::new(table::value_of(table::find_number(self.raw, Fix::from_int(index)))) }
    }

    #[inline]
    pub fn length(self) -> i32 {
        // SAFETY: as in `get`.
        unsafe { table::length(self.raw) as i32 }
    }

    #[inline(always)]
    pub fn metatable(self) -> Option<Self> {
        // SAFETY: as in `get`.
        let raw = unsafe { (*self.raw).metatable };
        (!raw.is_null()).then_some(Self { raw, lifetime: PhantomData })
    }

    /// The entries that follow `key` in the order of `pairs`; `None` if the table has no such key.
    #[inline]
    pub fn entries_after(self, key: Value<'v>) -> Option<Entries<'v>> {
        // SAFETY: as in `get`.
        let position = unsafe { table::position_after(self.raw, &key.slot)? };
        Some(Entries { table: self, position })
    }

    pub fn entries(self) -> Entries<'v> {
        Entries { table: self, position: 0 }
    }

    /// Moves items `from..=to` one place up or down, if they and their new places all lie in the array part.
    #[inline]
    pub fn try_shift(self, from: i32, to: i32, by: i32) -> bool {
        // SAFETY: both ranges are checked against the array.
        unsafe {
            let last = (*self.raw).array_size.min(table::LAST_INDEX) as i32;
            let fits = by.unsigned_abs() == 1
                && 1 <= from
                && from <= to
                && to <= last
                && from.min(from + by) >= 1
                && to.max(to + by) <= last;
            if fits {
                let first = (*self.raw).array.add(from as usize - 1);
                ptr::copy(first, first.offset(by as isize), (to - from + 1) as usize);
            }
            fits
        }
    }
}

pub struct Entries<'v> {
    table: Table<'v>,
    position: usize,
}

impl Entries<'_> {
    /// How many places, full or empty, lie behind.
    pub fn position(&self) -> usize {
        self.position
    }
}

impl<'v> Iterator for Entries<'v> {
    type Item = (Value<'v>, Value<'v>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        // SAFETY: as in `Table::get`. The position is checked afresh, so the table may change in between.
        unsafe {
            let (key, value) = table::next_entry(self.table.raw, &mut self.position)?;
            Some((Value::new(key), Value::new(value)))
        }
    }
}
