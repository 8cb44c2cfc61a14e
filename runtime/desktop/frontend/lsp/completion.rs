//! What the editor offers as the author types.

use kart8_console::Files;
use kart8_console::analysis::{Completion, Completions, NameKind, Span, Subject};
use kart8_console::cart::Format;
use lsp_types::*;

use super::cart::AnalysedCart;
use super::client::Client;
use super::page::{self, Page};
use super::workspace::Workspace;
use crate::project::reference::{self, Usage};

pub fn complete(
    workspace: &mut Workspace,
    client: &Client,
    parameters: &CompletionParams,
) -> Option<CompletionResponse> {
    let (cart, cursor) = workspace.find_cursor(&parameters.text_document_position);
    let mut items = match cart.analysis.completions(cursor)? {
        Completions::Words { typed, choices } => {
            let range = cart.range(typed);
            choices.iter().map(|choice| word(&cart, client, choice, range)).collect()
        }
        Completions::IncludePath { typed } => paths(&cart, typed),
        _ => return None,
    };
    for (rank, item) in items.iter_mut().enumerate() {
        item.sort_text = Some(format!("{rank:06}"));
    }
    Some(CompletionResponse::Array(items))
}

fn word(cart: &AnalysedCart, client: &Client, choice: &Completion, range: Range) -> CompletionItem {
    let kind = match choice.kind {
        NameKind::Function | NameKind::BuiltIn | NameKind::Callback => CompletionItemKind::FUNCTION,
        NameKind::Field => CompletionItemKind::FIELD,
        NameKind::Glyph => CompletionItemKind::CONSTANT,
        NameKind::Keyword => CompletionItemKind::KEYWORD,
        NameKind::Label => CompletionItemKind::REFERENCE,
        _ => CompletionItemKind::VARIABLE,
    };
    let mut item = item(&choice.text, kind, range);
    if let Some(name) = choice.glyph_name {
        item.label = format!("{} {name}", choice.text);
        item.filter_text = Some(name.to_owned());
    }
    let name = choice.text.clone();
    let subject = match (choice.kind, choice.defined_at) {
        (NameKind::Function, Some(cursor)) => cart.analysis.describe(cursor).map(|description| description.subject),
        (NameKind::BuiltIn, _) if reference::help(&name).is_none() => Some(Subject::Provided(name)),
        (NameKind::BuiltIn | NameKind::Glyph | NameKind::Callback, _) => Some(Subject::BuiltIn(name)),
        _ => None,
    };
    if let Some(subject) = subject {
        let mut page = Page::new(&client.markup);
        page.explanation(&subject);
        item.documentation = page.into_documentation();
        item.detail = page::usages(&subject).first().map(Usage::label);
    }
    item
}

/// The folders and the files of code in the folder that has been typed so far.
fn paths(cart: &AnalysedCart, typed: Span) -> Vec<CompletionItem> {
    let file = &cart.analysis.files()[typed.file];
    let path = &file.text[typed.start..typed.end];
    let folder = &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    let range = cart.range(Span { start: typed.start + folder.len(), ..typed });
    let mut items = Vec::new();
    for name in cart.files.list(&folder.replace('\\', "/")).unwrap_or_default() {
        let is_code = matches!(Format::of(&name), Some(Format::Lua | Format::Text));
        let kind = if name.ends_with('/') { CompletionItemKind::FOLDER } else { CompletionItemKind::FILE };
        if (is_code || kind == CompletionItemKind::FOLDER)
            && !name.starts_with('.')
            && file.path != format!("{folder}{name}")
        {
            items.push(item(&name, kind, range));
        }
    }
    items
}

fn item(text: &str, kind: CompletionItemKind, range: Range) -> CompletionItem {
    CompletionItem {
        label: text.to_owned(),
        kind: Some(kind),
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, text.to_owned()))),
        ..CompletionItem::default()
    }
}
