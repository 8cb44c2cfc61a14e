//! The loop that takes the editor's messages.

use std::process::ExitCode;

use anyhow::Result;
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request;
use lsp_types::*;
use serde_json::{Value, json};

use super::client::Client;
use super::completion;
use super::diagnostics::{self, Published};
use super::documents::Document;
use super::hover;
use super::navigation;
use super::rename;
use super::sprite::Sheets;
use super::symbols;
use super::tokens;
use super::workspace::Workspace;
use crate::platform::terminal;

pub struct Server {
    connection: Connection,
    client: Client,
    workspace: Workspace,
    sheets: Sheets,
    published: Published,
    /// Something has changed since the diagnostics were last sent.
    is_stale: bool,
    is_shut_down: bool,
    requests_sent: i32,
}

impl Server {
    pub fn new(connection: Connection, client: Client) -> Self {
        Self {
            connection,
            workspace: Workspace::new(client.roots.clone()),
            client,
            sheets: Sheets::default(),
            published: Published::default(),
            is_stale: false,
            is_shut_down: false,
            requests_sent: 0,
        }
    }

    pub fn run(mut self) -> Result<ExitCode> {
        if self.client.watches_files {
            let options = json!({"watchers": [{"globPattern": "**/*.{p8,lua,png}"}]});
            let method = notification::DidChangeWatchedFiles::METHOD.to_owned();
            let registrations = vec![Registration { id: method.clone(), method, register_options: Some(options) }];
            self.ask::<request::RegisterCapability>(RegistrationParams { registrations })?;
        }
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Request(request) => {
                    let response = self.answer(request);
                    self.connection.sender.send(response.into())?;
                }
                Message::Notification(notification) if notification.method == notification::Exit::METHOD => break,
                Message::Notification(Notification { method, params }) => {
                    if let Err(error) = self.take_note(&method, params) {
                        terminal::say(&format!("warning: the editor's `{method}` is malformed: {error}"));
                    }
                }
                Message::Response(_) => {}
            }
            // Keys that come faster than the analysis are taken together.
            if self.is_stale && !self.is_shut_down && self.connection.receiver.is_empty() {
                self.publish()?;
            }
        }
        Ok(if self.is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn answer(&mut self, request: Request) -> Response {
        use request::{Request as _, *};

        let Self { client, workspace, sheets, .. } = self;
        match request.method.as_str() {
            _ if self.is_shut_down => failure(request, ErrorCode::InvalidRequest, "the server has been shut down"),
            Shutdown::METHOD => {
                self.is_shut_down = true;
                Response::new_ok(request.id, ())
            }
            Completion::METHOD => respond::<Completion>(request, |it| Ok(completion::complete(workspace, client, &it))),
            HoverRequest::METHOD => {
                respond::<HoverRequest>(request, |it| Ok(hover::hover(workspace, sheets, client, &it)))
            }
            SignatureHelpRequest::METHOD => {
                respond::<SignatureHelpRequest>(request, |it| Ok(hover::signatures(workspace, client, &it)))
            }
            GotoDefinition::METHOD => {
                respond::<GotoDefinition>(request, |it| Ok(navigation::definitions(workspace, &it)))
            }
            References::METHOD => respond::<References>(request, |it| Ok(Some(navigation::references(workspace, &it)))),
            DocumentHighlightRequest::METHOD => {
                respond::<DocumentHighlightRequest>(request, |it| Ok(Some(navigation::highlights(workspace, &it))))
            }
            DocumentSymbolRequest::METHOD => {
                respond::<DocumentSymbolRequest>(request, |it| Ok(Some(symbols::of_file(workspace, client, &it))))
            }
            WorkspaceSymbolRequest::METHOD => {
                respond::<WorkspaceSymbolRequest>(request, |it| Ok(Some(symbols::search(workspace, &it))))
            }
            PrepareRenameRequest::METHOD => {
                respond::<PrepareRenameRequest>(request, |it| rename::prepare(workspace, &it).map(Some))
            }
            Rename::METHOD => respond::<Rename>(request, |it| rename::rename(workspace, &it).map(Some)),
            CodeActionRequest::METHOD => {
                respond::<CodeActionRequest>(request, |it| Ok(Some(diagnostics::fixes(workspace, &it))))
            }
            CodeLensRequest::METHOD => {
                respond::<CodeLensRequest>(request, |it| Ok(Some(tokens::lenses(workspace, &it))))
            }
            InlayHintRequest::METHOD => {
                respond::<InlayHintRequest>(request, |it| Ok(Some(tokens::hints(workspace, &it))))
            }
            _ => failure(request, ErrorCode::MethodNotFound, "kart8 has no such method"),
        }
    }

    fn take_note(&mut self, method: &str, parameters: Value) -> serde_json::Result<()> {
        use notification::*;

        match method {
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, mut content_changes } =
                    serde_json::from_value(parameters)?;
                let VersionedTextDocumentIdentifier { uri, version } = text_document;
                if let Some(change) = content_changes.pop() {
                    self.workspace.edit(Document { uri, text: change.text.into(), version });
                }
                self.is_stale = true;
                return Ok(());
            }
            DidOpenTextDocument::METHOD => {
                let DidOpenTextDocumentParams { text_document } = serde_json::from_value(parameters)?;
                let TextDocumentItem { uri, version, text, .. } = text_document;
                self.workspace.edit(Document { uri, text: text.into(), version });
            }
            DidCloseTextDocument::METHOD => {
                let DidCloseTextDocumentParams { text_document } = serde_json::from_value(parameters)?;
                self.workspace.close(&text_document.uri);
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {}
            _ => return Ok(()),
        }
        self.workspace.reread();
        self.sheets.reread();
        self.is_stale = true;
        Ok(())
    }

    fn publish(&mut self) -> Result<()> {
        self.is_stale = false;
        for parameters in self.published.update(&mut self.workspace) {
            self.tell::<notification::PublishDiagnostics>(parameters)?;
        }
        for size in tokens::cart_sizes(&mut self.workspace) {
            self.tell::<tokens::CartSize>(size)?;
        }
        // An edit to one file changes the total that the others show.
        if self.client.refreshes_lenses {
            self.ask::<request::CodeLensRefresh>(())?;
        }
        if self.client.refreshes_hints && self.client.wants_hints() {
            self.ask::<request::InlayHintRefreshRequest>(())?;
        }
        Ok(())
    }

    fn tell<N: notification::Notification>(&self, parameters: N::Params) -> Result<()> {
        Ok(self.connection.sender.send(Notification::new(N::METHOD.to_owned(), parameters).into())?)
    }

    /// Sends a request whose answer does not matter.
    fn ask<R: request::Request>(&mut self, parameters: R::Params) -> Result<()> {
        self.requests_sent = self.requests_sent.wrapping_add(1);
        Ok(self
            .connection
            .sender
            .send(Request::new(self.requests_sent.into(), R::METHOD.to_owned(), parameters).into())?)
    }
}

/// An `Err` from `handle` is a refusal for the user to read.
fn respond<R: request::Request>(
    request: Request,
    handle: impl FnOnce(R::Params) -> Result<R::Result, String>,
) -> Response {
    match serde_json::from_value(request.params).map(handle) {
        Ok(Ok(result)) => Response::new_ok(request.id, result),
        Ok(Err(refusal)) => {
            Response::new_err(request.id, ErrorCode::RequestFailed as i32, terminal::escape_controls(&refusal))
        }
        Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}

fn failure(request: Request, code: ErrorCode, reason: &str) -> Response {
    Response::new_err(request.id, code as i32, format!("cannot answer {}: {reason}", request.method))
}
