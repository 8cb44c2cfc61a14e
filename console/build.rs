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
    let lua = lua_src::Build::new().debug(false).opt_level("2").build(lua_src::Lua52);
    if env::var("TARGET").is_ok_and(|target| target.ends_with("windows-gnu")) {
        // mlua names Lua's libraries after GNU ld has passed the archive, and that linker does not go back for them.
        println!("cargo:rustc-link-search=native={}", lua.lib_dir().display());
        println!("cargo:rustc-link-lib=static:+whole-archive=lua5.2");
    } else {
        lua.print_cargo_metadata();
    }
}
