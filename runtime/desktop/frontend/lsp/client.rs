//! What the editor can do, and so what it is offered.

use std::path::PathBuf;

use lsp_types::*;

use super::uri;

/// They take Markdown, but would show a picture's bytes.
const TEXT_ONLY_EDITORS: [&str; 6] = ["vim", "helix", "kak", "eglot", "emacs", "micro"];

pub struct Client {
    /// The folders that are open.
    pub roots: Vec<PathBuf>,
    pub markup: MarkupKind,
    pub shows_pictures: bool,
    pub nests_symbols: bool,
    pub watches_files: bool,
    pub refreshes_lenses: bool,
    pub refreshes_hints: bool,
    has_lenses: bool,
}

impl Client {
    pub fn new(parameters: &InitializeParams) -> Self {
        let text = parameters.capabilities.text_document.clone().unwrap_or_default();
        let workspace = parameters.capabilities.workspace.clone().unwrap_or_default();
        let formats = text.hover.and_then(|hover| hover.content_format).unwrap_or_default();
        let takes_markdown = formats.contains(&MarkupKind::Markdown);
        let name = parameters.client_info.as_ref().map(|info| info.name.to_lowercase()).unwrap_or_default();
        let folders = parameters.workspace_folders.iter().flatten().map(|folder| &folder.uri);
        #[expect(deprecated, reason = "editors with one folder may still send only this")]
        let roots = folders.chain(&parameters.root_uri).map(uri::to_path).collect();
        Self {
            roots,
            markup: if takes_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText },
            shows_pictures: takes_markdown && !TEXT_ONLY_EDITORS.iter().any(|editor| name.contains(editor)),
            nests_symbols: text.document_symbol.and_then(|it| it.hierarchical_document_symbol_support) == Some(true),
            watches_files: workspace.did_change_watched_files.and_then(|it| it.dynamic_registration) == Some(true),
            refreshes_lenses: workspace.code_lens.and_then(|it| it.refresh_support) == Some(true),
            refreshes_hints: workspace.inlay_hint.and_then(|it| it.refresh_support) == Some(true),
            has_lenses: text.code_lens.is_some(),
        }
    }

    /// Token counts come as lenses, or as hints where there are no lenses, so that no editor shows them twice.
    pub fn wants_hints(&self) -> bool {
        !self.has_lenses
    }

    pub fn server_capabilities(&self) -> ServerCapabilities {
        let characters = |all: &str| Some(all.chars().map(String::from).collect());
        ServerCapabilities {
            text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
                open_close: Some(true),
                change: Some(TextDocumentSyncKind::FULL),
                save: Some(TextDocumentSyncSaveOptions::Supported(true)),
                ..Default::default()
            })),
            completion_provider: Some(CompletionOptions { trigger_characters: characters(".:"), ..Default::default() }),
            signature_help_provider: Some(SignatureHelpOptions {
                trigger_characters: characters("(,"),
                ..Default::default()
            }),
            hover_provider: Some(true.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            code_action_provider: Some(true.into()),
            code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(false) }),
            inlay_hint_provider: self.wants_hints().then_some(OneOf::Left(true)),
            rename_provider: Some(OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: WorkDoneProgressOptions::default(),
            })),
            ..Default::default()
        }
    }
}
