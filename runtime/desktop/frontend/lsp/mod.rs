//! The language server. `kart8_console::analysis` knows the answers; this finds each file's cart and speaks the protocol.

mod cart;
mod client;
mod completion;
mod diagnostics;
mod documents;
mod hover;
mod navigation;
mod page;
mod rename;
mod search;
mod server;
mod sprite;
mod symbols;
mod tokens;
mod uri;
mod workspace;

use std::process::ExitCode;

use anyhow::{Context, Result};
use lsp_server::Connection;
use lsp_types::{InitializeParams, InitializeResult, ServerInfo};

use client::Client;
use server::Server;

/// Serves the editor on standard input and output. As the protocol asks, it is a failure to end without `shutdown`.
pub fn serve() -> Result<ExitCode> {
    let (connection, threads) = Connection::stdio();
    let (id, parameters) = connection.initialize_start().context("no editor introduced itself on standard input")?;
    let parameters: InitializeParams =
        serde_json::from_value(parameters).context("the editor's `initialize` is malformed")?;
    let client = Client::new(&parameters);
    let info = ServerInfo { name: "kart8".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    let result = InitializeResult { capabilities: client.server_capabilities(), server_info: Some(info) };
    connection.initialize_finish(id, serde_json::to_value(result)?)?;

    let status = Server::new(connection, client).run()?;
    threads.join().context("cannot understand the editor")?;
    Ok(status)
}
