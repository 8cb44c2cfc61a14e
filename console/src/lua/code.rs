//! Compiled function literals, and loading them.

use std::iter;
use std::marker::PhantomData;

use mlua::ffi;

use super::decode::decode_all;
use super::layout::*;
use super::nominal::{self, CODE_LIMIT};
use super::runtime::Runtime;
use super::stack_trace::Site;
use super::sweep::discard_c_objects;
use super::value::{Value, bytes_of};
use crate::hardware::fix::Operator;

/// A compiled function literal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code<'v>(pub(super) *mut Proto, pub(super) PhantomData<&'v ()>);

impl Runtime {
    /// Compiles text that holds one function literal at its top level, and gives that literal.
    /// An error comes as a line and a message.
    pub fn load(
        &self,
        text: &[u8],
        chunk: u32,
        operator_on: &dyn Fn(u32) -> Option<Operator>,
    ) -> Result<Code<'_>, (u32, Vec<u8>)> {
        let main = self.roots.main;
        // SAFETY: Lua catches its compiler's errors, and leaves a closure or a message on the stack.
        unsafe {
            let older = (*(*main).global).all_objects;
            let status =
                ffi::luaL_loadbufferx(main.cast(), text.as_ptr().cast(), text.len(), c"=".as_ptr(), c"t".as_ptr());
            (*main).top = (*main).top.sub(1);
            let result = Value::new(*(*main).top);
            let outer = if status == ffi::LUA_OK { Code::of(result) } else { None };
            discard_c_objects(main, older);
            // What C has allocated is counted, or freed, by a collection before anything runs.
            (*self.heap.books()).tally.collect_at = 0;
            let Some(outer) = outer else {
                let message = result.as_text().unwrap_or_default();
                return Err(split_line(message).unwrap_or((1, message.to_vec())));
            };
            let size = (*self.heap.books()).tally.code + outer.nominal_size();
            self.roots.peak_code.set(self.roots.peak_code.get().max(size));
            if size > CODE_LIMIT {
                return Err((1, b"the compiled code does not fit in memory".to_vec()));
            }
            if (*outer.0).child_count != 1 {
                return Err((1, b"the text is not one function".to_vec()));
            }
            let literal = *(*outer.0).children;
            decode_all(main, literal, chunk, operator_on);
            Ok(Code(literal, PhantomData))
        }
    }

    /// The uncollected objects with a tag.
    pub(super) fn objects<T>(&self, wanted: u32) -> impl Iterator<Item = *mut T> {
        let link = |object: *mut GCheader| (!object.is_null()).then_some(object);
        // SAFETY: the list holds every collectable object; new ones join at its head, behind the walk.
        unsafe {
            let objects =
                iter::successors(link((*(*self.roots.main).global).all_objects), move |&object| link((*object).next));
            objects.filter(move |&object| tag::of_object((*object).tag) == wanted).map(<*mut GCheader>::cast)
        }
    }
}

impl<'v> Code<'v> {
    pub fn site(self) -> Site {
        // SAFETY: the prototype lives for `'v`.
        unsafe { Site { chunk: (*self.0).chunk, line: (*self.0).first_line, function_line: (*self.0).first_line } }
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        // SAFETY: as in `site`; the indices are in range.
        unsafe {
            (0..(*self.0).child_count as usize).map(move |index| Self(*(*self.0).children.add(index), PhantomData))
        }
    }

    fn nominal_size(self) -> usize {
        // SAFETY: as in `site`.
        nominal::prototype(unsafe { &*self.0 }) + self.children().map(Self::nominal_size).sum::<usize>()
    }

    pub fn captured_names(self) -> impl Iterator<Item = &'v [u8]> {
        // SAFETY: as in `children`.
        unsafe {
            (0..(*self.0).capture_count as usize).map(move |index| bytes_of((*(*self.0).captures.add(index)).name))
        }
    }

    pub fn of(function: Value<'v>) -> Option<Self> {
        // SAFETY: the tag says that it is a closure, which lives for `'v`.
        let code = || Self(unsafe { (*function.slot.pointer::<LClosure>()).prototype }, PhantomData);
        (function.slot.tag == tag::CLOSURE).then(code)
    }
}

/// Splits `:12: message`.
fn split_line(message: &[u8]) -> Option<(u32, Vec<u8>)> {
    let mut parts = message.splitn(3, |&byte| byte == b':').skip(1);
    Some((str::from_utf8(parts.next()?).ok()?.parse().ok()?, parts.next()?.trim_ascii().to_vec()))
}
