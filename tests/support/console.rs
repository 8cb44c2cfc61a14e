//! A run in real time that a test talks to. Every wait is for a line of its output.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use super::{PROGRAM, Process, Sandbox, TIMEOUT};

pub struct Console {
    pub sandbox: Sandbox,
    process: Process,
    stdout: Receiver<String>,
    stderr: Receiver<String>,
}

impl Console {
    /// Runs `game.p8` headless, with a REPL.
    pub fn start(sandbox: Sandbox, options: &str) -> Self {
        let mut command = sandbox.command(PROGRAM);
        command.args("game.p8 --headless --repl --seed 1 --data-dir data".split(' ')).args(options.split_whitespace());
        let mut process = Process::spawn(command.stdin(Stdio::piped()));
        let child = process.child();
        let (stdout, stderr) = (lines_of(child.stdout.take().unwrap()), lines_of(child.stderr.take().unwrap()));
        Self { sandbox, process, stdout, stderr }
    }

    /// Like [`Self::start`], and pauses it at the end of its first frame.
    pub fn paused(sandbox: Sandbox, options: &str) -> Self {
        let mut console = Self::start(sandbox, options);
        assert_eq!(console.command(":rewind 9999"), 1);
        console
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.process.child().stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Gives the frame that the command reports.
    #[track_caller]
    pub fn command(&mut self, command: &str) -> u64 {
        self.send(command);
        self.expect(" frame ").rsplit(' ').next().unwrap().parse().unwrap()
    }

    /// Gives the values of expressions, joined by spaces. What the cart printed before is skipped.
    #[track_caller]
    pub fn ask(&mut self, expressions: &str) -> String {
        self.send(&format!("'answer',{expressions}"));
        let lines = read_until(&self.stdout, "\"answer\"\t");
        lines.last().unwrap().split('\t').skip(1).collect::<Vec<_>>().join(" ")
    }

    /// Gives all that has been printed since the last look, joined by spaces.
    #[track_caller]
    pub fn printed(&mut self) -> String {
        self.send("'so far'");
        let lines = read_until(&self.stdout, "\"so far\"");
        lines[..lines.len() - 1].join(" ")
    }

    /// Waits for a line of standard output that holds `phrase`.
    #[track_caller]
    pub fn expect_printed(&self, phrase: &str) {
        read_until(&self.stdout, phrase);
    }

    /// Gives standard error up to the first line that holds `phrase`.
    #[track_caller]
    pub fn expect(&self, phrase: &str) -> String {
        read_until(&self.stderr, phrase).join("\n")
    }

    /// Replaces text in a file, and waits for `phrase` on standard error.
    #[track_caller]
    pub fn edit_file(&self, file: &str, from: &str, to: &str, phrase: &str) -> String {
        let text = self.sandbox.read(file);
        assert!(text.contains(from), "no {from:?} in:\n{text}");
        self.sandbox.write(file, text.replace(from, to));
        self.expect(phrase)
    }

    #[track_caller]
    pub fn edit(&self, from: &str, to: &str, phrase: &str) -> String {
        self.edit_file("game.p8", from, to, phrase)
    }

    #[track_caller]
    pub fn quit(mut self, status: i32) -> Sandbox {
        self.send(":quit");
        self.process.wait().expect(status, &[]);
        self.sandbox
    }
}

fn lines_of(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || BufReader::new(pipe).lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    lines
}

#[track_caller]
fn read_until(source: &Receiver<String>, phrase: &str) -> Vec<String> {
    let (mut lines, deadline) = (Vec::<String>::new(), Instant::now() + TIMEOUT);
    while !lines.last().is_some_and(|line| line.contains(phrase)) {
        match source.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => lines.push(line),
            Err(error) => panic!("no {phrase:?} ({error}) in:\n{}", lines.join("\n")),
        }
    }
    lines
}
