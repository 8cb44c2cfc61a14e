//! The Debug Adapter Protocol, on standard input and output.

mod adapter;
mod breakpoints;
mod client;
mod inspection;
mod requests;
mod sources;

pub use adapter::Adapter;
pub use requests::Launch;
