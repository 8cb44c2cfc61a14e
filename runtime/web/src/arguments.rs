//! Bytes on their way into the module. The page fills a buffer for each before it makes the call that takes them.

use std::cell::RefCell;
use std::collections::VecDeque;

thread_local! {
    static WAITING: RefCell<VecDeque<Vec<u8>>> = RefCell::default();
}

/// Adds a buffer, and gives its address.
pub fn add(length: usize) -> *mut u8 {
    WAITING.with_borrow_mut(|waiting| waiting.push_back_mut(vec![0; length]).as_mut_ptr())
}

pub fn take() -> Option<Vec<u8>> {
    WAITING.with_borrow_mut(VecDeque::pop_front)
}

pub fn take_text() -> Option<String> {
    Some(String::from_utf8_lossy(&take()?).into_owned())
}
