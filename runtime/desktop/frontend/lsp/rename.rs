//! Renaming, in every cart that shares the files that change.

use std::collections::HashSet;

use kart8_console::analysis::{Cursor, RenameRefusal};
use lsp_types::*;

use super::cart::AnalysedCart;
use super::uri;
use super::workspace::Workspace;

pub fn prepare(workspace: &mut Workspace, place: &TextDocumentPositionParams) -> Result<PrepareRenameResponse, String> {
    let (cart, cursor) = workspace.find_cursor(place);
    let span = cart.analysis.renamable(cursor).map_err(|refusal| format!("cannot rename: {refusal}"))?;
    Ok(PrepareRenameResponse::Range(cart.range(span)))
}

/// An edit in a file that another cart includes renames the name there too, which may reach further carts.
pub fn rename(workspace: &mut Workspace, parameters: &RenameParams) -> Result<WorkspaceEdit, String> {
    // Not every editor tells of changes to files that it has not opened.
    workspace.reread();
    let place = &parameters.text_document_position;
    prepare(workspace, place)?;
    let (first_cart, cursor) = workspace.find_cursor(place);
    let mut pending = vec![(uri::to_path(&place.text_document.uri), vec![cursor.offset])];
    let mut renamed = HashSet::new();
    let mut whole = WorkspaceEdit::default();
    while let Some((path, offsets)) = pending.pop() {
        for (cart, file) in workspace.find_all(&path) {
            for &offset in &offsets {
                if renamed.contains(&(cart.identities[0].clone(), file, offset)) {
                    continue;
                }
                let edits = match cart.analysis.rename(Cursor { file, offset }, &parameters.new_name) {
                    Ok(edits) => edits,
                    // This cart includes only another tab of the file.
                    Err(RenameRefusal::NoName) => continue,
                    Err(refusal) => return Err(explain(&refusal, &cart, &first_cart)),
                };
                cart.add_edits(&edits, &mut whole);
                renamed.extend(edits.iter().map(|edit| (cart.identities[0].clone(), edit.span.file, edit.span.start)));
                for in_one_file in edits.chunk_by(|one, other| one.span.file == other.span.file) {
                    let offsets = in_one_file.iter().map(|edit| edit.span.start).collect();
                    pending.push((cart.path(in_one_file[0].span.file), offsets));
                }
            }
        }
    }
    Ok(whole)
}

fn explain(refusal: &RenameRefusal, cart: &AnalysedCart, first_cart: &AnalysedCart) -> String {
    if cart.identities[0] == first_cart.identities[0] {
        format!("cannot rename: {refusal}")
    } else {
        format!("cannot rename in {}, which shares this code: {refusal}", cart.analysis.files()[0].path)
    }
}
