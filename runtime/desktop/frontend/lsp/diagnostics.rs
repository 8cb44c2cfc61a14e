//! Errors and warnings, and their quick fixes.

use std::collections::BTreeMap;

use kart8_console::analysis::{self, QuickFix, Rule, Severity, Span};
use lsp_types::*;

use super::cart::{AnalysedCart, Extent};
use super::workspace::Workspace;
use crate::platform::terminal::escape_controls;

/// No editor is the better for more in one file.
const MOST_IN_A_FILE: usize = 1000;

/// What the editor is showing.
#[derive(Default)]
pub struct Published(BTreeMap<String, PublishDiagnosticsParams>);

impl Published {
    /// What to send: every open file's list, and the lists that have changed for the rest of their carts.
    pub fn update(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let mut current = BTreeMap::new();
        let mut carts = Vec::new();
        for document in workspace.documents() {
            let (cart, file) = workspace.find(&document.uri);
            let list =
                PublishDiagnosticsParams::new(document.uri.clone(), of_file(&cart, file), Some(document.version));
            current.insert(document.uri.to_string(), list);
            carts.push(cart);
        }
        // With the tests, a cart may seem to use what it does not, so only the cart alone speaks for closed files.
        for cart in carts.iter().filter(|cart| cart.extent == Extent::CartAlone) {
            for file in 0..cart.identities.len() {
                if let Some(uri) = cart.uri(file) {
                    let list = || PublishDiagnosticsParams::new(uri.clone(), of_file(cart, file), None);
                    current.entry(uri.to_string()).or_insert_with(list);
                }
            }
        }
        current.retain(|_, list| list.version.is_some() || !list.diagnostics.is_empty());

        let gone = self.0.iter().filter(|(uri, _)| !current.contains_key(*uri));
        let mut updates: Vec<_> =
            gone.map(|(_, list)| PublishDiagnosticsParams::new(list.uri.clone(), Vec::new(), None)).collect();
        let changed = current.iter().filter(|(uri, list)| list.version.is_some() || self.0.get(*uri) != Some(list));
        updates.extend(changed.map(|(_, list)| list.clone()));
        self.0 = current;
        updates
    }
}

/// Each diagnostic at each of its spans in a file.
fn marks(cart: &AnalysedCart, file: usize) -> impl Iterator<Item = (&analysis::Diagnostic, Span)> {
    let all = cart.diagnostics().iter().flat_map(|diagnostic| diagnostic.spans().map(move |span| (diagnostic, span)));
    all.filter(move |(_, span)| span.file == file)
}

fn of_file(cart: &AnalysedCart, file: usize) -> Vec<Diagnostic> {
    let mut marks: Vec<_> = marks(cart, file).collect();
    marks.sort_by_key(|(diagnostic, _)| diagnostic.severity != Severity::Error);
    marks.truncate(MOST_IN_A_FILE);
    marks.sort_by_key(|&(_, span)| span);
    marks.into_iter().map(|(diagnostic, span)| convert(cart, diagnostic, span)).collect()
}

/// A cart that is over a limit still runs, so that is only a warning here.
fn convert(cart: &AnalysedCart, diagnostic: &analysis::Diagnostic, span: Span) -> Diagnostic {
    let message = match &diagnostic.advice {
        Some(advice) => format!("{}; {advice}", diagnostic.message),
        None => diagnostic.message.clone(),
    };
    Diagnostic {
        range: cart.range(span),
        severity: Some(if diagnostic.severity == Severity::Error {
            DiagnosticSeverity::ERROR
        } else {
            DiagnosticSeverity::WARNING
        }),
        code: diagnostic.rule.map(|rule| NumberOrString::String(rule.name().to_owned())),
        source: Some("kart8".to_owned()),
        message: escape_controls(&message),
        tags: (diagnostic.rule == Some(Rule::UnusedLocal)).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}

/// For the warnings on the lines of the range: cures first, then the comments that would silence them.
pub fn fixes(workspace: &mut Workspace, parameters: &CodeActionParams) -> CodeActionResponse {
    let is_wanted = |kind: &CodeActionKind| [CodeActionKind::QUICKFIX, CodeActionKind::EMPTY].contains(kind);
    if parameters.context.only.as_ref().is_some_and(|kinds| !kinds.iter().any(is_wanted)) {
        return Vec::new();
    }
    let (cart, file) = workspace.find(&parameters.text_document.uri);
    let source = &cart.analysis.files()[file];
    let start = source.line(parameters.range.start.line as usize).start;
    let end = source.line(parameters.range.end.line as usize).end;
    let (mut cures, mut silencers) = (Vec::new(), Vec::new());
    for (diagnostic, span) in
        marks(&cart, file).filter(|(_, span)| span.start <= end && start <= span.end).take(MOST_IN_A_FILE)
    {
        let action = |fix: &QuickFix| {
            let mut edit = WorkspaceEdit::default();
            cart.add_edits(&fix.edits, &mut edit);
            CodeAction {
                title: escape_controls(&fix.title),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![convert(&cart, diagnostic, span)]),
                edit: Some(edit),
                ..CodeAction::default()
            }
        };
        // One fix mends a diagnostic at all of its spans.
        if let Some(fix) = &diagnostic.fix
            && !cures.iter().any(|(known, _)| std::ptr::eq(*known, fix))
            && fix.edits.iter().all(|edit| cart.analysis.files()[edit.span.file].is_editable)
        {
            cures.push((fix, CodeAction { is_preferred: Some(true), ..action(fix) }));
        }
        for fix in cart.analysis.silencers(diagnostic, span) {
            if !silencers.iter().any(|(known, _)| *known == fix) {
                silencers.push((fix.clone(), action(&fix)));
            }
        }
    }
    let actions = cures.into_iter().map(|(_, action)| action).chain(silencers.into_iter().map(|(_, action)| action));
    actions.map(CodeActionOrCommand::CodeAction).collect()
}
