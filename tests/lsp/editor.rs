//! The editor's side of the conversation.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::support::{PROGRAM, Process, Run, Sandbox};

/// Only a hang takes this long.
const TIMEOUT: Duration = Duration::from_secs(60);
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
pub const HEADER: &str = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n";

pub struct Editor {
    pub sandbox: Sandbox,
    pub capabilities: Value,
    process: Process,
    messages: Receiver<Message>,
    requests: i32,
    /// The version of each open file, and where its `¦` was.
    open: HashMap<String, (i32, Value)>,
    /// The latest list for each file, and the version that it is of.
    published: HashMap<String, Value>,
}

impl Editor {
    /// One that takes Markdown, with the sandbox as its folder.
    pub fn new(sandbox: Sandbox) -> Self {
        let text = json!({"hover": {"contentFormat": ["markdown"]}, "documentSymbol": {"hierarchicalDocumentSymbolSupport": true}});
        let root = uri(&sandbox, "");
        Self::introduced_as(sandbox, json!({"capabilities": {"textDocument": text}, "rootUri": root}))
    }

    pub fn introduced_as(sandbox: Sandbox, introduction: Value) -> Self {
        let mut process = Process::spawn(sandbox.command(PROGRAM).args(["lsp", "--stdio"]).stdin(Stdio::piped()));
        let mut output = BufReader::new(process.child().stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(
            move || while Message::read(&mut output).unwrap().is_some_and(|message| sender.send(message).is_ok()) {},
        );
        let (open, published) = Default::default();
        let mut editor = Self { sandbox, capabilities: Value::Null, process, messages, requests: 0, open, published };
        editor.capabilities = editor.request("initialize", introduction).unwrap()["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.process.child().stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        let message = Message::from(Notification::new(method.to_owned(), parameters));
        message.write(self.process.child().stdin.as_mut().unwrap()).unwrap();
    }

    pub fn request(&mut self, method: &str, parameters: Value) -> Result<Value, ResponseError> {
        self.requests += 1;
        let message = Message::from(Request::new(self.requests.into(), method.to_owned(), parameters));
        message.write(self.process.child().stdin.as_mut().unwrap()).unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result;
            }
        }
    }

    fn receive(&mut self) -> Message {
        let message = self.messages.recv_timeout(TIMEOUT).expect("a message from the server");
        if let Message::Notification(Notification { method, params }) = &message
            && method == "textDocument/publishDiagnostics"
        {
            self.published.insert(self.name(&params["uri"]), params.clone());
        }
        message
    }

    /// Opens a file with this text, or changes it, and waits for the diagnostics. `¦` places the cursor.
    pub fn type_in(&mut self, name: &str, marked: &str) {
        let before = marked.split('¦').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({"line": before.matches('\n').count(), "character": column});
        let (uri, text) = (uri(&self.sandbox, name), marked.replace('¦', ""));
        let version = self.open.get(name).map_or(1, |(version, _)| version + 1);
        if self.open.insert(name.to_owned(), (version, position)).is_none() {
            let document = json!({"uri": uri, "languageId": "lua", "version": version, "text": text});
            self.notify("textDocument/didOpen", json!({"textDocument": document}));
        } else {
            let change = json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]});
            self.notify("textDocument/didChange", change);
        }
        while self.published.get(name).is_none_or(|list| list["version"] != version) {
            self.receive();
        }
    }

    pub fn open_saved(&mut self, name: &str) {
        self.type_in(name, &self.sandbox.read(name));
    }

    /// Sends a notification about a file, and waits until `other` has new diagnostics.
    pub fn tell_about(&mut self, name: &str, event: &str, other: &str) {
        self.settle();
        self.published.remove(other);
        self.notify(&format!("textDocument/{event}"), json!({"textDocument": {"uri": uri(&self.sandbox, name)}}));
        while !self.published.contains_key(other) {
            self.receive();
        }
    }

    /// Whatever the server was sending comes before its next answer.
    fn settle(&mut self) {
        self.request("test/nothing", json!({})).unwrap_err();
    }

    /// Asks about an open file at its cursor.
    pub fn try_ask(&mut self, name: &str, method: &str, mut more: Value) -> Result<Value, ResponseError> {
        more["textDocument"] = json!({"uri": uri(&self.sandbox, name)});
        more["position"] = self.open[name].1.clone();
        self.request(&format!("textDocument/{method}"), more)
    }

    pub fn ask(&mut self, name: &str, method: &str) -> Value {
        let range = json!({"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}});
        let more = json!({"context": {"includeDeclaration": true, "diagnostics": []}, "range": range});
        let needs_more = ["references", "codeAction", "inlayHint"].contains(&method);
        self.try_ask(name, method, if needs_more { more } else { json!({}) }).unwrap()
    }

    /// Each as `line:start-end severity code`.
    pub fn problems(&mut self, name: &str) -> Vec<String> {
        self.settle();
        let describe = |problem: &Value| {
            let severity = if problem["severity"] == 1 { "error" } else { "warning" };
            format!("{} {}", range(&problem["range"]), problem["code"].as_str().unwrap_or(severity))
        };
        self.published.get(name).map(|list| items(&list["diagnostics"]).map(describe).collect()).unwrap_or_default()
    }

    /// Each as `file line:start-end`.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        items(locations)
            .map(|location| format!("{} {}", self.name(&location["uri"]), range(&location["range"])))
            .collect()
    }

    /// Each as `file line:start-end text`.
    pub fn edits(&self, edit: &Value) -> Vec<String> {
        let mut found = Vec::new();
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let name = self.name(&json!(uri));
            found.extend(
                items(edits)
                    .map(|edit| format!("{name} {} {}", range(&edit["range"]), edit["newText"].as_str().unwrap())),
            );
        }
        found.sort();
        found
    }

    fn name(&self, address: &Value) -> String {
        let address = address.as_str().unwrap();
        let name = address.strip_prefix(&uri(&self.sandbox, "")).unwrap_or(address);
        percent_decode_str(name).decode_utf8().unwrap().into_owned()
    }

    /// Closes the server's input, and waits for it to end.
    pub fn finish(self) -> Run {
        self.process.wait()
    }
}

fn uri(sandbox: &Sandbox, name: &str) -> String {
    if name.starts_with("untitled:") {
        return name.to_owned();
    }
    let path = sandbox.path(name).to_str().unwrap().replace('\\', "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap_or_else(|| panic!("no list: {list}")).iter()
}

/// Lines and columns count from 0.
pub fn range(range: &Value) -> String {
    format!("{}:{}-{}", range["start"]["line"], range["start"]["character"], range["end"]["character"])
}
