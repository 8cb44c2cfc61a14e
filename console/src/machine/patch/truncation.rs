//! Tells a file that is only half written from an edit. Either may compile.

use std::collections::{BTreeMap, HashSet};

use crate::board::chunks::Version;
use crate::board::{Board, Rom};
use crate::cart::{Cart, p8scii};
use crate::dialect::Program;
use crate::lua::Runtime;
use crate::{Area, Files};

const UPDATE_CALLBACKS: [&str; 2] = ["_update", "_update60"];
/// Code whose last tokens are still this many of the old ones has not been cut short.
const SAME_ENDING: usize = 8;

type Tokens<'a> = Vec<&'a [u8]>;

/// Why the new code cannot be all that its author meant to save.
pub fn of_code(board: &Board, lua: &Runtime, old: &Version, new: &Version) -> Option<String> {
    let (old_all, old_files) = tokens_by_file(&old.program);
    let (new_all, new_files) = tokens_by_file(&new.program);
    let is_blank = |file| board.library.read(Area::Include, file).is_ok_and(|bytes| bytes.trim_ascii().is_empty());
    let mut parts = Vec::new();
    for (&file, new_tokens) in new_files.iter().filter(|(file, _)| **file != board.cart.path) {
        let Some(old_tokens) = old_files.get(file) else { continue };
        if new_tokens.is_empty() && !old_tokens.is_empty() && is_blank(file) {
            return Some(format!("{file} is empty"));
        }
        parts.push((file, old_tokens, new_tokens));
    }
    if new_all.is_empty() && !old_all.is_empty() {
        return Some(format!("{} has no code", board.cart.path));
    }
    parts.push((&board.cart.path, &old_all, &new_all));
    parts.into_iter().find_map(|(file, old_tokens, new_tokens)| {
        let name = needed_definition(lua, old, new, lost_ending(old_tokens, new_tokens)?)?;
        Some(format!("{file} looks half written, as it ends before it defines {name}"))
    })
}

/// Why the new sprites, map and sounds cannot be all there.
pub fn of_data(board: &Board, new: &Rom) -> Option<String> {
    let (path, old, blank) = (&board.cart.path, &*board.cart.authored, Cart::default().data);
    let has_only_lost = old != new && (0..new.len()).all(|at| new[at] == old[at] || new[at] == blank[at]);
    if !has_only_lost || !path.ends_with(".p8") {
        return None;
    }
    let file = board.library.read(Area::Cart, path).ok()?;
    let lines: Vec<_> = file.split(|&byte| byte == b'\n').collect();
    let stops_in_a_line =
        matches!(lines[..], [.., before, last] if (1..before.trim_ascii().len()).contains(&last.len()));
    let has_data = lines.iter().any(|line| line.starts_with(b"__") && !line.starts_with(b"__lua__"));
    let has_lost_it_all = !has_data && board.cart.imports.is_empty();
    (has_data && stops_in_a_line || has_lost_it_all)
        .then(|| format!("{path} looks half written, as it ends before its data does"))
}

/// The tokens that authors wrote: all in order, and those of each file.
fn tokens_by_file(program: &Program) -> (Tokens<'_>, BTreeMap<&str, Tokens<'_>>) {
    let mut all = Vec::new();
    let mut files: BTreeMap<_, Tokens> = BTreeMap::new();
    let mut tokens = program.token_indices().filter(|&token| !program.spelling(token).is_empty()).peekable();
    for (file, range) in program.source().pieces() {
        let of_file = files.entry(file).or_default();
        while let Some(token) = tokens.next_if(|&token| program.offset_of(token) < range.end) {
            of_file.push(program.spelling(token));
            all.push(program.spelling(token));
        }
    }
    (all, files)
}

/// The old tokens that followed the place where the code now ends, if it has been cut short.
fn lost_ending<'a>(old: &'a [&'a [u8]], new: &[&[u8]]) -> Option<&'a [&'a [u8]]> {
    if new.len() >= old.len() || new.ends_with(&old[old.len().saturating_sub(SAME_ENDING)..]) {
        return None;
    }
    let end = match new.len().checked_sub(SAME_ENDING) {
        Some(start) => old.windows(SAME_ENDING).position(|window| *window == new[start..])? + SAME_ENDING,
        None => new.len(),
    };
    Some(&old[end..])
}

/// Something that was defined among the lost tokens, and that the cart cannot do without.
fn needed_definition<'a>(lua: &Runtime, old: &'a Version, new: &Version, lost: &[&[u8]]) -> Option<&'a str> {
    let lost: HashSet<_> = lost.iter().map(|name| p8scii::encode(name)).collect();
    let defined: HashSet<_> = new.definitions().collect();
    let written = new.symbols().globals.iter().filter(|global| global.offset < new.program.source().text().len());
    let used: HashSet<_> = written.map(|global| global.name.as_str()).collect();
    let has_update = UPDATE_CALLBACKS.iter().any(|name| defined.contains(name));
    let builtins = lua.registry_table("builtins").entries().filter_map(|(name, _)| name.as_text());
    let dispensable: HashSet<_> = builtins.chain(tested_names(&new.program)).map(p8scii::encode).collect();
    let is_needed = |name: &str| {
        let is_callback = UPDATE_CALLBACKS.contains(&name) || name == "_draw";
        (is_callback && !has_update) || (used.contains(name) && !dispensable.contains(name))
    };
    old.definitions().find(|name| lost.contains(*name) && !defined.contains(name) && is_needed(name))
}

/// Names that the code may be asking about before it uses them, as in `if (cheat) cheat()`.
fn tested_names(program: &Program) -> impl Iterator<Item = &[u8]> {
    let is_tested = |&token: &u32| {
        let (before, after) = (program.spelling(token - 1), program.spelling(token + 1));
        matches!(after, b"and" | b"or" | b"then" | b"==" | b"~=" | b"!=") || (before == b"(" && after == b")")
    };
    (1..program.token_indices().end - 1).filter(is_tested).map(|token| program.spelling(token))
}
