//! What outlives a run: saves, stored data and the files that carts write.

mod cart_writes;
mod cstore;
mod states;
mod stored_formats;
#[path = "../support/mod.rs"]
pub mod support;
