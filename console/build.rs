//! Builds stock Lua 5.2.4, configured by `src/lua/kart8.h`.

#![allow(clippy::disallowed_macros, clippy::disallowed_methods, reason = "this is how Cargo is spoken to")]

use std::env;

#[expect(unsafe_code, reason = "lua-src takes extra compiler flags only from the environment")]
fn main() {
    println!("cargo:rerun-if-changed=src/lua/kart8.h");
    // The path is relative because the flags are split at spaces, which a checkout's path may hold.
    let flags = format!("{} -Isrc/lua -DLUA_USER_H=<kart8.h>", env::var("CFLAGS").unwrap_or_default());
    // SAFETY: no other thread has been started.
    unsafe { env::set_var("CFLAGS", flags) };
    lua_src::Build::new().debug(false).opt_level("2").build(lua_src::Lua52).print_cargo_metadata();
}
