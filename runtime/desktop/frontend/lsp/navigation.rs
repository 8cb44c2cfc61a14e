//! Going from a name to its definition and its other uses.

use lsp_types::*;

use super::uri;
use super::workspace::Workspace;

pub fn definitions(workspace: &mut Workspace, parameters: &GotoDefinitionParams) -> Option<GotoDefinitionResponse> {
    let (cart, cursor) = workspace.find_cursor(&parameters.text_document_position_params);
    let locations: Vec<_> =
        cart.analysis.definitions(cursor).into_iter().filter_map(|span| cart.location(span)).collect();
    (!locations.is_empty()).then_some(GotoDefinitionResponse::Array(locations))
}

/// In every cart that includes the file, and in their tests.
pub fn references(workspace: &mut Workspace, parameters: &ReferenceParams) -> Vec<Location> {
    let place = &parameters.text_document_position;
    let mut locations = Vec::new();
    for (cart, file) in workspace.find_all(&uri::to_path(&place.text_document.uri)) {
        let cursor = cart.cursor(file, place.position);
        let left_out =
            if parameters.context.include_declaration { Vec::new() } else { cart.analysis.definitions(cursor) };
        let spans = cart.analysis.references(cursor).into_iter().map(|reference| reference.span);
        locations
            .extend(spans.filter(|span| left_out.binary_search(span).is_err()).filter_map(|span| cart.location(span)));
    }
    locations.sort_by(|one, other| (one.uri.as_str(), one.range.start).cmp(&(other.uri.as_str(), other.range.start)));
    locations.dedup();
    locations
}

pub fn highlights(workspace: &mut Workspace, parameters: &DocumentHighlightParams) -> Vec<DocumentHighlight> {
    let (cart, cursor) = workspace.find_cursor(&parameters.text_document_position_params);
    let mut highlights = Vec::new();
    for reference in cart.analysis.references(cursor).iter().filter(|reference| reference.span.file == cursor.file) {
        let kind = if reference.is_write { DocumentHighlightKind::WRITE } else { DocumentHighlightKind::READ };
        highlights.push(DocumentHighlight { range: cart.range(reference.span), kind: Some(kind) });
    }
    highlights
}
