//! A module for each command, with its arguments.

pub mod check;
pub mod convert;
pub mod cstore;
pub mod dap;
pub mod edit;
pub mod export;
pub mod import;
pub mod lsp;
pub mod new;
pub mod run;
pub mod test;
pub mod web_player;

/// `1 test`, `2 tests`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
