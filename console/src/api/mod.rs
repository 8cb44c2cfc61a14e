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

use crate::cart::Source;
use crate::dialect::{IMPLIED_NAMES, Program};
use crate::hardware::fix::Fix;
use crate::lua::{Native, Runtime, Table, Value};

pub use strings::plain_text;

type Chapter = &'static [(&'static str, Native)];

const CHAPTERS: [Chapter; 13] = [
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

/// Functions that only the prelude sees.
const INTERNAL: [Chapter; 4] = [main_loop::INTERNAL, math::INTERNAL, system::INTERNAL, text::INTERNAL];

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

/// The prelude captures each function that it uses, so a cart's own definitions cannot upset it.
fn prelude<'v>(lua: &'v Runtime, scopes: [Table<'v>; 2]) -> Value<'v> {
    let source = Source::plain("prelude", include_bytes!("prelude.lua").into());
    let program = Program::parse(source).expect("the prelude parses");
    let find = |name: &[u8]| scopes.iter().map(|scope| scope.get(lua.text(name))).find(|value| !value.is_nil());
    let mut names: Vec<_> = program.names().chain(IMPLIED_NAMES).collect();
    names.sort_unstable();
    names.dedup();
    names.retain(|name| find(name).is_some());
    let emitted = program.emit(&names);
    let code = lua.load(&emitted.text, 0, &|line| emitted.operator_on(line)).expect("the prelude compiles");
    let variables: Vec<_> = code.captured_names().map(|name| lua.variable(find(name).into())).collect();
    lua.closure(code, &variables)
}
