//! The editor at the other end: reading its messages on a thread, and writing ours.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

const LONGEST_MESSAGE: u64 = 16 << 20;
const LONGEST_HEADER: u64 = 4096;
/// How far the input is read ahead.
const WAITING_MESSAGES: usize = 64;

pub struct Client {
    messages: Receiver<Result<Value, String>>,
    next: Option<Result<Value, String>>,
    sent: u64,
    is_lost: bool,
}

pub struct Request {
    pub seq: i64,
    pub command: String,
    pub arguments: Value,
}

impl Client {
    pub fn open() -> Self {
        let (sender, messages) = mpsc::sync_channel(WAITING_MESSAGES);
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(message)) = read_message(&mut input)
                && sender.send(message).is_ok()
            {}
        });
        Self { messages, next: None, sent: 0, is_lost: false }
    }

    /// Whether it has closed either stream.
    pub fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// Returns once there is a message, or after `patience`.
    pub fn wait(&mut self, patience: Duration) {
        if self.next.is_none() {
            match self.messages.recv_timeout(patience) {
                Ok(message) => self.next = Some(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => self.is_lost = true,
            }
        }
    }

    /// The next request that has come. Whatever else has come before it is refused.
    pub fn next_request(&mut self) -> Option<Request> {
        loop {
            self.wait(Duration::ZERO);
            let (mut message, mistake) = match self.next.take()? {
                Ok(message) => {
                    (message, "a request is an object with a seq, a command and the type \"request\"".into())
                }
                Err(mistake) => (Value::Null, mistake),
            };
            let (seq, command) = (message["seq"].as_i64(), message["command"].as_str().map(str::to_owned));
            let is_request = seq.is_some() && command.is_some() && message["type"] == "request";
            let arguments = message.get_mut("arguments").map(Value::take).filter(|arguments| !arguments.is_null());
            let arguments = arguments.unwrap_or_else(|| json!({}));
            let request = Request { seq: seq.unwrap_or(0), command: command.unwrap_or_default(), arguments };
            if is_request {
                return Some(request);
            }
            self.respond(&request, Err(anyhow::Error::msg(mistake)));
        }
    }

    pub fn respond(&mut self, request: &Request, outcome: Result<Value>) {
        let mut response = match outcome {
            Ok(body) => json!({ "success": true, "body": body }),
            Err(error) => json!({ "success": false, "message": format!("{error:#}"), "body": {} }),
        };
        response["type"] = "response".into();
        response["request_seq"] = request.seq.into();
        response["command"] = request.command.as_str().into();
        self.send(response);
    }

    pub fn notify(&mut self, event: &str, body: Value) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }

    fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        drop_nulls(&mut message);
        let text = message.to_string();
        let mut output = io::stdout().lock();
        let written = write!(output, "Content-Length: {}\r\n\r\n{text}", text.len()).and_then(|()| output.flush());
        self.is_lost |= written.is_err();
    }
}

/// The protocol leaves out what is absent. Only a `dataId` may be null.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, field| !field.is_null() || name == "dataId");
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// A message or what is wrong with it, and `None` at the end of the input.
fn read_message(input: &mut impl BufRead) -> io::Result<Option<Result<Value, String>>> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if line.is_empty() && has_headers {
            break;
        }
        has_headers |= !line.is_empty();
        // The body of a message without a length runs into the next one's header.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse::<u64>().ok();
        }
    }
    let Some(length) = length else { return Ok(Some(Err("the message has no Content-Length".into()))) };
    if length > LONGEST_MESSAGE {
        return Ok(Some(Err(format!("the message is over the limit of {} MiB", LONGEST_MESSAGE >> 20))));
    }
    let mut body = vec![0; length as usize];
    input.read_exact(&mut body)?;
    Ok(Some(serde_json::from_slice(&body).map_err(|error| format!("the message is not JSON: {error}"))))
}
