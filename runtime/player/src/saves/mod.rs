//! `cartdata` and `cstore` saves, between the console and the host's storage.

mod run_saves;
mod store;

pub use run_saves::RunSaves;
pub use store::{MemorySaves, SaveStore};
