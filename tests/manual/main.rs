//! The manual against the product.

mod commands;
mod guides;
mod snippets;
#[path = "../support/mod.rs"]
pub mod support;

/// The language and the contents of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}
