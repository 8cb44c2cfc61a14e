//! The ways in which a session is driven and shown, and what is done with its events.

pub mod dap;
pub mod diagnostics;
pub mod headless;
pub mod host;
pub mod live;
pub mod lsp;
pub mod outputs;
pub mod window;

mod capture_files;
mod encode;
mod repl;
