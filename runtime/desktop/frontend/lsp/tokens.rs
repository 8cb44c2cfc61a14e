//! Token counts: each function's, and the cart's against the limits.

use kart8_console::analysis::{Size, Span};
use lsp_types::notification::Notification;
use lsp_types::*;
use serde::{Deserialize, Serialize};

use super::cart::{AnalysedCart, Extent};
use super::workspace::Workspace;

/// Our own addition to the protocol, for a status bar. It comes for each open file after each change.
pub enum CartSize {}

impl Notification for CartSize {
    type Params = CartSizeParams;
    const METHOD: &'static str = "kart8/cartSize";
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CartSizeParams {
    uri: Uri,
    tokens: usize,
    token_limit: usize,
    summary: String,
}

pub fn cart_sizes(workspace: &mut Workspace) -> Vec<CartSizeParams> {
    let mut sizes = Vec::new();
    for document in workspace.documents() {
        let (cart, _) = workspace.find(&document.uri);
        let tokens = cart.analysis.size().tokens;
        sizes.push(CartSizeParams {
            uri: document.uri,
            tokens,
            token_limit: Size::LIMITS.tokens,
            summary: summary(&cart),
        });
    }
    sizes
}

pub fn lenses(workspace: &mut Workspace, parameters: &CodeLensParams) -> Vec<CodeLens> {
    let (cart, file) = workspace.find(&parameters.text_document.uri);
    let lens = |(span, title)| CodeLens {
        range: cart.range(span),
        command: Some(Command::new(title, String::new(), None)),
        data: None,
    };
    counts(&cart, file).into_iter().map(lens).collect()
}

/// Each at the end of its line.
pub fn hints(workspace: &mut Workspace, parameters: &InlayHintParams) -> Vec<InlayHint> {
    let (cart, file) = workspace.find(&parameters.text_document.uri);
    let source = &cart.analysis.files()[file];
    let mut hints = Vec::new();
    for (span, label) in counts(&cart, file) {
        let line = source.line_at(span.start);
        if (parameters.range.start.line..=parameters.range.end.line).contains(&(line as u32)) {
            hints.push(InlayHint {
                position: cart.position(file, source.line(line).end),
                label: label.into(),
                padding_left: Some(true),
                padding_right: None,
                kind: None,
                text_edits: None,
                tooltip: None,
                data: None,
            });
        }
    }
    hints
}

/// The total at the top, and then each named function's count. Tests cost nothing.
fn counts(cart: &AnalysedCart, file: usize) -> Vec<(Span, String)> {
    if cart.extent == Extent::WithTests {
        return Vec::new();
    }
    let top = if file == 0 { cart.analysis.first_line() } else { Span { file, start: 0, end: 0 } };
    let mut counts = vec![(top, summary(cart))];
    for item in cart.outline_of(file) {
        counts.extend(item.tokens.map(|tokens| (item.name_span, format!("{tokens} tokens"))));
    }
    counts
}

fn summary(cart: &AnalysedCart) -> String {
    let (size, limits) = (cart.analysis.size(), Size::LIMITS);
    format!(
        "{}: {}/{} tokens, {}/{} characters, {}/{} compressed",
        cart.analysis.files()[0].path,
        size.tokens,
        limits.tokens,
        size.characters,
        limits.characters,
        size.compressed,
        limits.compressed
    )
}
