//! The functions that carts call, a file for each chapter of the manual.

mod audio;
mod capture;
mod coroutines;
mod export;
mod graphics;
mod host;
mod input;
mod main_loop;
mod map;
mod math;
mod memory;
mod stat;
mod strings;
mod system;
mod tables;
mod text;

use std::sync::OnceLock;

use crate::cart::Source;
use crate::dialect::{Emitted, IMPLIED_NAMES, Program};
use crate::hardware::fix::Fix;
use crate::lua::{Builtins, Native, Runtime, Table, Value};

pub use strings::plain_text;

type Chapter = &'static [(&'static str, Native)];

// Statics, since a save state knows a function by its address, of which each use of a constant may have its own.
static CHAPTERS: [Chapter; 13] = [
    audio::FUNCTIONS,
    coroutines::FUNCTIONS,
    graphics::FUNCTIONS,
    host::FUNCTIONS,
    input::FUNCTIONS,
    map::FUNCTIONS,
    math::FUNCTIONS,
    memory::FUNCTIONS,
    stat::FUNCTIONS,
    strings::FUNCTIONS,
    system::FUNCTIONS,
    tables::FUNCTIONS,
    text::FUNCTIONS,
];

/// Functions that only the prelude sees. The preludes in save states call them too, so none may be removed.
static INTERNAL: [Chapter; 4] = [main_loop::INTERNAL, math::INTERNAL, system::INTERNAL, text::INTERNAL];

/// These are also locals ahead of a cart's code, so they stay in sight under any `_ENV`.
#[rustfmt::skip]
pub const PREDECLARED: [&str; 58] = [
    "add", "atan2", "band", "bnot", "bor", "bxor", "ceil", "chr", "circ", "circfill", "clip", "color", "cos", "del",
    "deli", "fget", "fillp", "flr", "fset", "line", "lshr", "max", "memcpy", "memset", "mget", "mid", "min", "mset",
    "ord", "oval", "ovalfill", "pal", "palt", "peek", "peek2", "peek4", "pget", "poke", "poke2", "poke4", "pset", "rect",
    "rectfill", "rotl", "rotr", "sget", "shl", "shr", "sin", "spr", "srand", "sset", "sspr", "sub", "time", "tline",
    "tonum", "tostr",
];

/// The values of the glyphs from byte 0x80 on: fill patterns, and the six buttons.
#[rustfmt::skip]
const GLYPHS: [u32; 26] = [
    0x0000_8000, 0x5a5a_8000, 0x511f_8000, 3 << 16, 0x7d7d_8000, 0xb81d_8000, 0xf99f_8000, 0x51bf_8000, 0xb5bf_8000,
    0x999f_8000, 0xb11f_8000, 0, 0xa0e0_8000, 0x9b3f_8000, 4 << 16, 0xb1bf_8000, 0xf5ff_8000, 1 << 16, 0xb15f_8000,
    0x1b1f_8000, 2 << 16, 0xf5bf_8000, 0x7adf_8000, 5 << 16, 0x0f0f_8000, 0x5555_8000,
];

/// Fills a new state's globals, and returns the prelude, which adds the rest when it is run.
pub fn install(lua: &Runtime) -> Value<'_> {
    let (globals, internal) = (lua.registry_table("globals"), lua.registry_table("internal"));
    let define = |table, name: &str, value| lua.set(table, lua.text(name.as_bytes()), value);
    for &(name, function) in CHAPTERS.into_iter().flatten() {
        define(globals, name, lua.native(function, []));
    }
    for &(name, function) in INTERNAL.into_iter().flatten() {
        define(internal, name, lua.native(function, []));
    }
    for (name, function) in tables::iterator_makers(lua, globals) {
        define(globals, name, function);
    }
    for (glyph, raw) in (0x80..).zip(GLYPHS) {
        lua.set(globals, lua.text(&[glyph]), Fix::from_raw(raw as i32).into());
    }
    define(internal, "_ENV", globals.into());
    define(internal, "helpers", lua.registry_table("helpers").into());
    prelude(lua, [internal, globals])
}

static PRELUDE: OnceLock<Emitted> = OnceLock::new();

/// # Panics
/// Before the first [`install`].
pub fn emitted_prelude() -> &'static Emitted {
    PRELUDE.get().expect("a machine has installed the API")
}

/// The prelude captures each function that it uses, so a cart's own definitions cannot upset it.
fn prelude<'v>(lua: &'v Runtime, scopes: [Table<'v>; 2]) -> Value<'v> {
    let find = |name: &[u8]| scopes.iter().map(|&scope| lua.field(scope, name)).find(|value| !value.is_nil());
    let emitted = PRELUDE.get_or_init(|| {
        let source = Source::plain("prelude", include_bytes!("prelude.lua").into());
        let program = Program::parse(source).expect("the prelude parses");
        let mut names: Vec<_> = program.names().chain(IMPLIED_NAMES).collect();
        names.sort_unstable();
        names.dedup();
        names.retain(|name| find(name).is_some());
        program.emit(&names)
    });
    let code = lua.load(&emitted.text, 0, &|line| emitted.operator_on(line)).expect("the prelude compiles");
    let variables: Vec<_> = code.captured_names().map(|name| lua.variable(find(name).into())).collect();
    lua.closure(code, &variables)
}

/// The API's functions by the names that save states hold.
pub struct Api;

fn plain_functions() -> impl Iterator<Item = &'static (&'static str, Native)> {
    CHAPTERS.iter().chain(&INTERNAL).copied().flatten()
}

impl Builtins for Api {
    fn name_of(&self, function: Native, serial: u32) -> Option<&'static str> {
        // Functions that do the same may share an address, but `install` makes each with its own serial.
        let installed = plain_functions().nth(serial.wrapping_sub(1) as usize);
        let mut candidates = installed.into_iter().chain(&tables::ITERATORS).chain(plain_functions());
        candidates.find(|&&(_, candidate)| std::ptr::fn_addr_eq(candidate, function)).map(|&(name, _)| name)
    }

    fn make<'v>(&self, lua: &'v Runtime, name: &[u8]) -> Option<Value<'v>> {
        let is_named = |(candidate, _): &&(&str, Native)| candidate.as_bytes() == name;
        if let Some(&(name, function)) = tables::ITERATORS.iter().find(is_named) {
            return Some(tables::blank_iterator(lua, name, function));
        }
        plain_functions().find(is_named).map(|&(_, function)| lua.native(function, []))
    }
}
