//! Coroutines. The interpreter does the switching.

use super::Chapter;
use crate::lua::{Call, Outcome};

pub const FUNCTIONS: Chapter = &[
    ("cocreate", cocreate),
    ("coresume", |call| call.resume()),
    ("costatus", costatus),
    ("yield", |_| Outcome::YIELD),
];

fn cocreate(call: &mut Call) -> Outcome {
    if !call.value(0).is_function() {
        return call.bad_argument(0, "cocreate", "function");
    }
    call.give(call.lua.coroutine(call.value(0)))
}

fn costatus(call: &mut Call) -> Outcome {
    match call.coroutine_status(call.value(0)) {
        Some(status) => call.give(call.lua.text(status.as_bytes())),
        None => call.bad_argument(0, "costatus", "coroutine"),
    }
}
