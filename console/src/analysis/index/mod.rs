//! What each name in the code means, and where else it stands.

mod expression;
mod resolver;
mod statement;
mod tables;

pub use tables::*;

use crate::dialect::token::Token;
use crate::dialect::tree::Block;
use resolver::Resolver;

/// `units` are the cart and then its scripts, each with the offset at which it ends.
pub fn resolve(text: &[u8], tokens: &[Token], units: &[(Block, usize)], provided: &[String]) -> Index {
    let mut resolver = Resolver::new(text, tokens);
    for (index, (block, end)) in units.iter().enumerate() {
        if index == 0 {
            resolver.statements(block);
            continue;
        }
        resolver.scope(*end + 1, |resolver| {
            for name in provided {
                resolver.declare_implicit(name.as_bytes(), SymbolKind::Provided, units[index - 1].1 + 1);
            }
            resolver.statements(block);
        });
    }
    resolver.index
}
