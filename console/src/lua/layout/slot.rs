//! A value as Lua stores it, and the tags that say what it holds.

use crate::hardware::fix::Fix;

pub mod tag {
    pub(super) const COLLECTABLE: u32 = 0x40;

    pub const NIL: u32 = 0;
    pub const BOOLEAN: u32 = 1;
    pub const NUMBER: u32 = 3;
    /// Interned, so equal exactly when identical.
    pub const SHORT_TEXT: u32 = 4 | COLLECTABLE;
    pub const LONG_TEXT: u32 = 0x14 | COLLECTABLE;
    pub const TABLE: u32 = 5 | COLLECTABLE;
    pub const CLOSURE: u32 = 6 | COLLECTABLE;
    pub const NATIVE: u32 = 0x26 | COLLECTABLE;
    pub const THREAD: u32 = 8 | COLLECTABLE;
    pub const PROTOTYPE: u32 = 9 | COLLECTABLE;
    /// Never seen by a cart, but the collector follows it like any other object.
    pub const VARIABLE: u32 = 10 | COLLECTABLE;
    /// The key of a cleared entry whose object has been collected. If that was a string, the bits are its hash.
    pub const DEAD_KEY: u32 = 11;

    pub const fn of_object(header_tag: u8) -> u32 {
        header_tag as u32 | COLLECTABLE
    }

    pub const fn for_header(tag: u32) -> u8 {
        (tag & !COLLECTABLE) as u8
    }
}

/// What a *slot* of a stack or a table holds. Only the low 32 bits of a number or boolean mean anything.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct TValue {
    pub bits: usize,
    pub tag: u32,
}

impl TValue {
    pub const NIL: Self = Self { bits: 0, tag: tag::NIL };

    #[inline(always)]
    pub const fn number(number: Fix) -> Self {
        Self { bits: number.raw() as u32 as usize, tag: tag::NUMBER }
    }

    #[inline(always)]
    pub const fn boolean(truth: bool) -> Self {
        Self { bits: truth as usize, tag: tag::BOOLEAN }
    }

    #[inline(always)]
    pub fn object<T>(pointer: *mut T, tag: u32) -> Self {
        Self { bits: pointer as usize, tag }
    }

    #[inline(always)]
    pub const fn as_number(&self) -> Fix {
        Fix::from_raw(self.bits as i32)
    }

    #[inline(always)]
    pub const fn pointer<T>(&self) -> *mut T {
        self.bits as *mut T
    }

    #[inline(always)]
    pub const fn is_nil(&self) -> bool {
        self.tag == tag::NIL
    }

    #[inline(always)]
    pub const fn is_true(&self) -> bool {
        self.tag > tag::BOOLEAN || (self.tag == tag::BOOLEAN && self.bits as u32 != 0)
    }

    #[inline(always)]
    pub const fn is_collectable(&self) -> bool {
        self.tag & tag::COLLECTABLE != 0
    }

    #[inline(always)]
    pub const fn is_text(&self) -> bool {
        matches!(self.tag, tag::SHORT_TEXT | tag::LONG_TEXT)
    }

    #[inline(always)]
    pub const fn is_function(&self) -> bool {
        matches!(self.tag, tag::CLOSURE | tag::NATIVE)
    }

    /// Raw equality, except that two long strings are identical only if they are the same object.
    #[inline(always)]
    pub const fn is_identical(&self, other: &Self) -> bool {
        self.tag == other.tag
            && match self.tag {
                tag::NIL => true,
                tag::BOOLEAN | tag::NUMBER => self.bits as u32 == other.bits as u32,
                _ => self.bits == other.bits,
            }
    }
}
