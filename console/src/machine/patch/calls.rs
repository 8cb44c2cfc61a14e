//! Calls that were under way when their functions were edited. They finish in the old code.

use std::collections::HashSet;
use std::ops::Range;

use crate::board::chunks::{Chunks, Version};
use crate::lua::{Runtime, Site, Task};

pub struct OldCall<'a> {
    version: &'a Version,
    function: usize,
    pub place: CallPlace,
    /// It, or a call that it has made, is in or ahead of a loop that has no count.
    pub may_loop: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallPlace {
    MainLoop,
    Coroutine,
}

/// Garbage must have been collected, or coroutines that the game has dropped would count.
pub fn old_calls<'a>(lua: &Runtime, chunks: &'a Chunks) -> Vec<OldCall<'a>> {
    let Some(latest) = chunks.get(chunks.cart).map(|chunk| &*chunk.version) else { return Vec::new() };
    let mut stacks = vec![(CallPlace::MainLoop, lua.sites(Task::Cart))];
    stacks.extend(lua.suspended_sites().into_iter().map(|sites| (CallPlace::Coroutine, sites)));
    let mut seen = HashSet::new();
    let mut calls = Vec::new();
    for (place, sites) in stacks {
        let mut may_loop = false;
        for site in sites {
            let Some((version, function, token)) = locate(chunks, site) else { continue };
            may_loop |= version.symbols().functions[function].end_of_open_loops.is_some_and(|end| token < end);
            let is_new = seen.insert((site.chunk, function, place == CallPlace::MainLoop, may_loop));
            if is_new && !std::ptr::eq(version, latest) && !is_unchanged(version, function, latest) {
                calls.push(OldCall { version, function, place, may_loop });
            }
        }
    }
    calls
}

impl<'a> OldCall<'a> {
    pub fn title(&self) -> String {
        self.version.symbols().functions[self.function].title()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a [u8]> {
        self.version.program.names_in(body(self.version, self.function))
    }
}

fn locate(chunks: &Chunks, site: Site) -> Option<(&Version, usize, u32)> {
    let chunk = chunks.get(site.chunk).filter(|chunk| chunk.version.is_cart)?;
    Some((&chunk.version, chunk.function_on(site.function_line)?, chunk.emitted.token_on(site.line)))
}

fn is_unchanged(version: &Version, function: usize, latest: &Version) -> bool {
    let mut functions = 0..latest.symbols().functions.len();
    let Some(successor) = functions.find(|&index| latest.identity(index) == version.identity(function)) else {
        return false;
    };
    let old = body(version, function).map(|token| version.program.spelling(token));
    old.eq(body(latest, successor).map(|token| latest.program.spelling(token)))
}

/// A function's tokens from its parameters on.
fn body(version: &Version, function: usize) -> Range<u32> {
    let tokens = version.symbols().functions[function].tokens.clone();
    tokens.clone().find(|&token| version.program.spelling(token) == b"(").unwrap_or(tokens.start)..tokens.end
}
