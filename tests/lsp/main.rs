//! `kart8 lsp`, driven through the protocol as an editor drives it.

#[path = "../support/mod.rs"]
pub mod support;

mod diagnostics;
mod editor;
mod help;
mod navigation;
mod protocol;
