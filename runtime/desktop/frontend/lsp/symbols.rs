//! The outline of a file, and the search for a name in the open carts.

use std::collections::HashSet;

use kart8_console::analysis::{NameKind, OutlineItem};
use lsp_types::*;

use super::cart::AnalysedCart;
use super::client::Client;
use super::workspace::Workspace;

pub fn of_file(
    workspace: &mut Workspace,
    client: &Client,
    parameters: &DocumentSymbolParams,
) -> DocumentSymbolResponse {
    let (cart, file) = workspace.find(&parameters.text_document.uri);
    let items = cart.outline_of(file);
    if client.nests_symbols {
        DocumentSymbolResponse::Nested(nest(&cart, &items))
    } else {
        DocumentSymbolResponse::Flat(items.iter().filter_map(|item| information(&cart, item)).collect())
    }
}

/// The names that hold the query's letters in order, in whatever case.
pub fn search(workspace: &mut Workspace, parameters: &WorkspaceSymbolParams) -> WorkspaceSymbolResponse {
    let query = parameters.query.to_lowercase();
    let is_match = |item: &OutlineItem| {
        let name = item.name.to_lowercase();
        let mut letters = name.chars();
        query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    for cart in workspace.current_carts() {
        for item in cart.analysis.outline().into_iter().filter(is_match) {
            if seen.insert((cart.identities[item.span.file].clone(), item.name_span.start)) {
                found.extend(information(&cart, &item));
            }
        }
    }
    WorkspaceSymbolResponse::Flat(found)
}

#[expect(deprecated, reason = "the protocol's type has that field")]
fn nest(cart: &AnalysedCart, mut items: &[OutlineItem]) -> Vec<DocumentSymbol> {
    let mut symbols = Vec::new();
    while let [item, rest @ ..] = items {
        let (inside, after) = rest.split_at(rest.iter().take_while(|inner| inner.span.end <= item.span.end).count());
        symbols.push(DocumentSymbol {
            name: item.name.clone(),
            detail: item.tokens.map(|tokens| format!("{tokens} tokens")),
            kind: kind(item),
            tags: None,
            deprecated: None,
            range: cart.range(item.span),
            selection_range: cart.range(item.name_span),
            children: (!inside.is_empty()).then(|| nest(cart, inside)),
        });
        items = after;
    }
    symbols
}

#[expect(deprecated, reason = "the protocol's type has that field")]
fn information(cart: &AnalysedCart, item: &OutlineItem) -> Option<SymbolInformation> {
    Some(SymbolInformation {
        name: item.name.clone(),
        kind: kind(item),
        tags: None,
        deprecated: None,
        location: cart.location(item.span)?,
        container_name: None,
    })
}

fn kind(item: &OutlineItem) -> SymbolKind {
    match item.kind {
        NameKind::Function if item.name.contains(':') => SymbolKind::METHOD,
        NameKind::Function => SymbolKind::FUNCTION,
        _ => SymbolKind::VARIABLE,
    }
}
