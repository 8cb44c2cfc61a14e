//! The running program: frames, time, stopping, and starting other carts.

use std::rc::Rc;

use super::{Chapter, plain_text};
use crate::Request;
use crate::board::{Breadcrumb, LONGEST_LABEL, Launch, MENU_SLOTS, MOST_BREADCRUMBS, MenuItem, Signal};
use crate::cart::p8scii;
use crate::lua::{Call, Kind, Outcome, Table, Value};

pub const FUNCTIONS: Chapter = &[
    ("flip", flip),
    ("holdframe", holdframe),
    ("_set_fps", set_fps),
    ("time", |call| call.give(call.board.timing.seconds())),
    ("reset", reset),
    ("stop", stop),
    ("assert", assert),
    ("trace", |call| call.defer_to("trace")),
    ("run", run),
    ("load", load),
    ("menuitem", menuitem),
];

pub const INTERNAL: Chapter = &[
    ("stack_trace", stack_trace),
    ("collect_garbage", |_| Outcome::COLLECT),
    ("raw_metatable", |call| call.give(call.value(0).as_table().and_then(Table::metatable))),
];

const LONGEST_SHOWN_NAME: usize = 100;
/// What the host is taken to spend on looking for a file.
pub const FILE_WORK: usize = 256 << 10;

fn signal(call: &mut Call, signal: Signal) -> Outcome {
    call.board.signal = Some(signal);
    Outcome::PAUSE
}

pub fn launch(call: &mut Call, launch: Option<Launch>) -> Outcome {
    launch.map_or(Outcome::NOTHING, |launch| signal(call, Signal::Launch(launch)))
}

pub fn flip(call: &mut Call) -> Outcome {
    signal(call, Signal::Flip)
}

fn holdframe(call: &mut Call) -> Outcome {
    call.board.timing.holds_picture = true;
    Outcome::NOTHING
}

fn set_fps(call: &mut Call) -> Outcome {
    call.board.timing.is_60_fps = call.int(0) == 60;
    Outcome::NOTHING
}

fn reset(call: &mut Call) -> Outcome {
    call.board.reset_state();
    Outcome::NOTHING
}

pub fn stop(call: &mut Call) -> Outcome {
    if call.value(0).is_nil() { signal(call, Signal::Halt) } else { call.defer_to("stop") }
}

fn assert(call: &mut Call) -> Outcome {
    if call.flag(0) {
        return call.give_many(call.count(), |call, index| call.value(index));
    }
    let message = if call.value(1).is_nil() { b"assertion failed!" } else { plain_text(call.lua, call.value(1)) };
    call.fail_verbatim(message)
}

/// `trace([coroutine,] [message, [levels to skip]])`
fn stack_trace(call: &mut Call) -> Outcome {
    let first = usize::from(matches!(call.value(0).kind(), Kind::Coroutine));
    let sites = call.sites(call.value(0));
    let skipped = (call.int_or(first + 1, 1) - 1).clamp(0, sites.len() as i32) as usize;
    let mut lines: Vec<_> = call.text(first).map(<[u8]>::to_vec).into_iter().collect();
    for frame in call.board.chunks.stack(&sites[skipped..]) {
        let line = format!("in {} at {}:{}", frame.function, frame.location.file, frame.location.line);
        call.work(1024 + 8 * frame.location.source_line.len());
        lines.push(p8scii::decode(line.as_bytes()));
    }
    call.work(sites.len() * 64);
    call.give_text(&lines.join(&b'\n'))
}

fn run(call: &mut Call) -> Outcome {
    let parameter = call.text(0).map_or_else(|| call.board.cart.parameter.clone(), Rc::from);
    let again = call.board.launch_of(&call.board.cart.path, parameter);
    launch(call, again)
}

fn load(call: &mut Call) -> Outcome {
    call.work(FILE_WORK);
    let name = call.text(0).unwrap_or_default();
    let is_illegal = |byte: &u8| byte.is_ascii_punctuation() && !b"_-./".contains(byte);
    if name.strip_prefix(b"#").is_some_and(|id| id.iter().any(is_illegal)) {
        return call.fail("bad argument #1 to 'load' (illegal character in a cart's id)");
    }
    let path = call.board.library.find_cart(&call.board.cart.path, name);
    let Some(next) = path.and_then(|path| call.board.launch_of(&path, call.text(2).unwrap_or_default().into())) else {
        let missing = p8scii::as_typed(&name[..name.len().min(LONGEST_SHOWN_NAME)]);
        if !missing.is_empty() {
            call.board.requests.push(Request::MissingCart(missing));
        }
        let reason: &[u8] = if name.starts_with(b"#") { b"no local copy of that cart" } else { b"could not load" };
        return call.give_each([false.into(), call.lua.text(reason)]);
    };
    // Games try several names for one part, so as to work both from the forum and from files.
    call.board.requests.retain(|request| !matches!(request, Request::MissingCart(_)));
    if let Some(label) = call.text(1).filter(|label| !label.is_empty()) {
        let trail = &mut call.board.breadcrumbs;
        trail.drain(..trail.len().saturating_sub(MOST_BREADCRUMBS - 1));
        trail.push(Breadcrumb {
            label: label[..label.len().min(2 * LONGEST_LABEL)].to_vec(),
            path: call.board.cart.path.clone(),
        });
    }
    launch(call, Some(next))
}

fn menuitem(call: &mut Call) -> Outcome {
    let running = call.board.cart.menu_callback;
    let index = call.int_unless_nil(0);
    let slot = index.map_or(running, |index| ((index & 0xff) as usize).checked_sub(1));
    let Some(slot) = slot.filter(|&slot| slot < MENU_SLOTS) else { return Outcome::NOTHING };
    let (label, callback) = (call.text(1), call.value(2));
    let item = &mut call.board.cart.menu_items[slot];
    let masked = index.map(|index| (index >> 8) as u8).or(item.as_ref().map(|item| item.masked)).unwrap_or(0);
    *item = label.map(|label| MenuItem { label: label[..label.len().min(LONGEST_LABEL)].to_vec(), masked });
    if running.is_none() || !callback.is_nil() {
        call.lua.set(
            call.lua.registry_table("menu"),
            (slot as i32).into(),
            if callback.is_function() { callback } else { Value::NIL },
        );
    }
    Outcome::NOTHING
}
