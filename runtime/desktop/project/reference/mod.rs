//! The API reference, read from its page of the manual so that the page and the editor's hints cannot disagree.

mod page;
mod signature;
#[cfg(test)]
mod tests;

use page::Entry;

const PAGE: &str = include_str!("../../../../docs/api.md");

/// The whole API as a `---@meta` file for the Lua language server.
pub fn definitions() -> String {
    let functions =
        page::entries(PAGE).flat_map(|entry| Vec::from_iter(entry.names().map(|name| define(&entry, name))));
    let constants = page::constants(PAGE).map(|(name, value)| format!("{name} = {value}\n")).collect();
    let heading =
        "---@meta\n-- The console's API, for the Lua language server. It is not part of the cart.\n".to_owned();
    Vec::from_iter([heading].into_iter().chain(functions).chain([constants])).join("\n")
}

/// The first signature that has the name declares the function, and any others overload it.
fn define(entry: &Entry, name: &str) -> String {
    let mut signatures = entry.signatures.iter().filter(|signature| signature.names.contains(&name));
    let Some(main) = signatures.next() else { return String::new() };
    let help = format!("{}\n\n```lua\n{}```", without_links(entry.description), entry.example);
    let comments =
        help.lines().map(str::to_owned).chain(main.annotations()).chain(signatures.map(|other| other.overload()));
    comments.map(|line| format!("---{line}\n")).chain([main.declaration(name)]).collect()
}

/// Links lead to other parts of the manual, which an editor cannot follow.
fn without_links(text: &str) -> String {
    let link =
        text.split_once("](").and_then(|(before, after)| Some((before.rsplit_once('[')?, after.split_once(')')?.1)));
    match link {
        Some(((before, label), after)) => format!("{before}{label}{}", without_links(after)),
        None => text.to_owned(),
    }
}
