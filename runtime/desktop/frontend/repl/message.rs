//! What the thread that reads standard input tells the game's.

use std::sync::mpsc::Sender;

pub enum Message {
    Line(String),
    /// The editor wants the names that may follow `path`.
    Complete {
        path: Vec<String>,
        reply: Sender<Vec<String>>,
    },
    /// A pipe has run out.
    End,
}
