//! `cartdata` and `cstore` saves, between the console and the host's storage.

mod run_saves;
mod shared_save;
mod store;
#[cfg(test)]
mod tests;

pub use run_saves::RunSaves;
pub use store::{MemorySaves, SaveStore};
