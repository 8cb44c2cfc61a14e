//! Help for what is under the cursor, and for the call around it.

use kart8_console::analysis::CallSite;
use lsp_types::*;

use super::client::Client;
use super::page::{self, Page};
use super::sprite::{self, Sheets};
use super::workspace::Workspace;
use crate::project::reference::Usage;

pub fn hover(
    workspace: &mut Workspace,
    sheets: &mut Sheets,
    client: &Client,
    parameters: &HoverParams,
) -> Option<Hover> {
    let (cart, cursor) = workspace.find_cursor(&parameters.text_document_position_params);
    let description = cart.analysis.describe(cursor)?;
    let mut page = Page::new(&client.markup);
    page.subject(&description.subject);
    if let Some(number) = description.sprite
        && let Some(picture) = sheets.sprite(&cart, number)
    {
        page.markdown(&format!("Sprite {number}"));
        match sprite::as_address(&picture).filter(|_| client.shows_pictures) {
            Some(address) => page.markdown(&format!("![sprite {number}]({address})")),
            None => page.code("text", &sprite::as_digits(&picture)),
        }
    }
    let content = Some(page.finish()).filter(|content| !content.value.is_empty())?;
    Some(Hover { contents: HoverContents::Markup(content), range: Some(cart.range(description.span)) })
}

pub fn signatures(
    workspace: &mut Workspace,
    client: &Client,
    parameters: &SignatureHelpParams,
) -> Option<SignatureHelp> {
    let (cart, cursor) = workspace.find_cursor(&parameters.text_document_position_params);
    let CallSite { callee, argument, .. } = cart.analysis.call_at(cursor)?;
    let usages = page::usages(&callee);
    let active = usages.iter().position(|usage| parameter_for(usage, argument) < usage.parameters.len()).unwrap_or(0);
    let mut page = Page::new(&client.markup);
    page.explanation(&callee);
    let documentation = page.into_documentation();
    let signature = |usage: &Usage| SignatureInformation {
        label: usage.label(),
        documentation: documentation.clone(),
        parameters: Some(parameters_of(usage)),
        active_parameter: Some(parameter_for(usage, argument) as u32),
    };
    Some(SignatureHelp {
        active_parameter: Some(parameter_for(usages.get(active)?, argument) as u32),
        active_signature: Some(active as u32),
        signatures: usages.iter().map(signature).collect(),
    })
}

/// `...` takes all the arguments that are left.
fn parameter_for(usage: &Usage, argument: usize) -> usize {
    let rest = usage.parameters.iter().position(|parameter| parameter.starts_with("..."));
    rest.map_or(argument, |rest| rest.min(argument))
}

/// By their places in the label, since `x` may also be part of `box`.
fn parameters_of(usage: &Usage) -> Vec<ParameterInformation> {
    let length = |text: &str| text.encode_utf16().count() as u32;
    let mut start = length(&usage.name) + length("(");
    let mut parameters = Vec::new();
    for parameter in &usage.parameters {
        let end = start + length(parameter);
        parameters
            .push(ParameterInformation { label: ParameterLabel::LabelOffsets([start, end]), documentation: None });
        start = end + length(", ");
    }
    parameters
}
