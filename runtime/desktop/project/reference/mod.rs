//! The API reference, read from its page of the manual so that the page and the editor's hints cannot disagree.

mod help;
mod page;
mod signature;
#[cfg(test)]
mod tests;

pub use help::{Help, Usage, callback_help, help, test_help, test_names};
use page::{Entry, PAGE, without_links};

/// The whole API as a `---@meta` file for the Lua language server.
pub fn definitions() -> String {
    let heading = "---@meta\n-- The console's API, for the Lua language server. It is not part of the cart.\n";
    let mut parts = vec![heading.to_owned()];
    for entry in page::entries(PAGE) {
        parts.extend(entry.names().map(|name| define(&entry, name)));
    }
    parts.push(page::constants(PAGE).map(|(name, value)| format!("{name} = {value}\n")).collect());
    parts.join("\n")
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
