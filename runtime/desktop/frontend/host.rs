//! What every front end does with a session's events: standard streams, logs, captures and output files.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::mpsc::Sender;

use anyhow::{Context, Result};
use kart8_console::{CartError, FileWrite, Machine};
use kart8_player::{Command, Event, Events, Notice, Session, Severity};

use super::capture_files::CaptureFiles;
use super::diagnostics;
use super::outputs::{Outputs, PlaybackState};
use crate::platform::exit_status::{CANNOT_PROCEED, CART_AT_FAULT};
use crate::platform::terminal::{self, CartOutput};
use crate::platform::{disk, interrupt};
use crate::project::cart_writes::{self, Served, Writes};
use crate::project::logs::{LogMode, Logs};
use crate::project::{DataFolder, OfferedCarts};

pub struct Host {
    /// Whether to say where each command has left the run. Someone who only plays has the picture to go by.
    pub tells_positions: bool,
    /// Takes all that would go to the standard streams, which are a debug adapter's.
    pub relay: Option<Sender<Event>>,
    /// Where to write a save state at the end.
    pub state_file: Option<PathBuf>,
    /// Whether a file that the cart cannot write fails the run.
    pub is_script: bool,
    has_failed_to_write: bool,
    carts: Rc<OfferedCarts>,
    data: DataFolder,
    writes: Writes,
    stdout: CartOutput,
    logs: Logs,
    captures: CaptureFiles,
    outputs: Outputs,
}

impl Host {
    pub fn new(carts: Rc<OfferedCarts>, data: DataFolder, writes: Writes, outputs: Outputs) -> Self {
        let logs = Logs::new(data.clone(), writes);
        let captures = CaptureFiles::new(data.clone(), writes);
        Self {
            tells_positions: false,
            relay: None,
            state_file: None,
            is_script: false,
            has_failed_to_write: false,
            carts,
            data,
            writes,
            stdout: CartOutput::new(),
            logs,
            captures,
            outputs,
        }
    }

    pub fn put_captures_in(&mut self, folder: &Path) {
        self.captures.folder = Some(folder.to_owned());
    }

    /// Handles all the events that are waiting.
    pub fn serve(&mut self, session: &mut Session) {
        while let Some(event) = session.next_event() {
            self.handle(event, session);
        }
        self.settle(session);
    }

    pub fn handle(&mut self, event: Event, session: &mut Session) {
        match event {
            Event::Frame(frame) => self.outputs.add_frame(&frame),
            Event::Recording(text) => self.outputs.add_recording(&text),
            Event::SerialOutput(bytes) => self.outputs.add_serial(&bytes),
            Event::Print(bytes) if self.relay.is_none() => self.stdout.push(&bytes),
            Event::Answer(Ok(values)) if !values.is_empty() => self.stdout.push((values.join("\t") + "\n").as_bytes()),
            Event::Log { path, text, overwrite } => {
                let mode = if overwrite { LogMode::Replace } else { LogMode::Append };
                self.log(&path, &text, mode, session.events());
            }
            Event::Write(write) => self.write_for_cart(&write, session.events()),
            Event::Capture(captured) => {
                let cart_file = session.machine().and_then(|machine| self.carts.find(machine.cart_path()));
                self.captures.store(captured, self.carts.chosen().as_ref(), cart_file.as_deref(), session.events());
            }
            other => {
                // Standard error must not overtake what the cart has printed.
                self.flush_stdout(session);
                match &self.relay {
                    // The adapter outlives the run.
                    Some(relay) => _ = relay.send(other),
                    None => self.report(other, session),
                }
            }
        }
    }

    /// The cart's file, if handling `event` would change it at the player's key.
    pub fn cart_rewritten_by(&self, event: &Event, session: &Session) -> Option<PathBuf> {
        let Event::Capture(captured) = event else { return None };
        self.carts.find(session.machine()?.cart_path()).filter(|file| CaptureFiles::goes_into(captured, file))
    }

    /// Must follow each batch of events.
    pub fn settle(&mut self, session: &mut Session) {
        self.flush_stdout(session);
        self.captures.poll(session.events());
        let playback = if session.is_playing_back() { PlaybackState::Playing } else { PlaybackState::Over };
        self.outputs.update(playback, session.events());
        if self.outputs.has_lost_reader() || interrupt::requested() {
            session.send(Command::Quit);
        }
    }

    /// Completes saves, captures and output files.
    pub fn finish(mut self, mut session: Session) -> Result<ExitCode> {
        session.finish();
        self.serve(&mut session);
        self.carts.remember_all(&session.machine().map(Machine::dependencies).unwrap_or_default());
        self.captures.finish(session.events());
        self.serve(&mut session);
        let state = self.write_state(&mut session);
        self.outputs.finish(session.frame(), session.picture()).and(state)?;
        Ok(if session.failure().is_some() {
            ExitCode::from(CART_AT_FAULT)
        } else if self.is_script && self.has_failed_to_write {
            ExitCode::from(CANNOT_PROCEED)
        } else {
            ExitCode::SUCCESS
        })
    }

    /// The state of a cart that has failed is of no use, and its exit status already tells that.
    fn write_state(&self, session: &mut Session) -> Result<()> {
        let Some(path) = &self.state_file else { return Ok(()) };
        if session.failure().is_some() {
            terminal::say(&format!("warning: the state {} is not written, since the cart has failed", path.display()));
            return Ok(());
        }
        let written = session.states().save().and_then(|state| Ok(disk::write_atomically(path, &state)?));
        written.with_context(|| format!("cannot write the state {}", path.display()))
    }

    fn report(&self, event: Event, session: &Session) {
        match event {
            Event::Notice(Notice { severity, full: Some(text), .. }) => terminal::say(&match severity {
                Severity::Information => text,
                Severity::Warning => format!("warning: {text}"),
                Severity::Error => format!("error: {text}"),
            }),
            Event::Failure(error) => {
                let machine = session.machine().filter(|_| session.failure() == Some(&error));
                diagnostics::report_with_locals(&error, machine, &self.carts.shown_folder());
            }
            Event::Stopped(stopped) => {
                let call = session.machine().and_then(|machine| machine.calls(0..1).pop());
                diagnostics::report_stop(&stopped.describe(), call, &self.carts.shown_folder());
            }
            Event::Answer(Err(error)) => self.report_entry(error),
            Event::Position(position, frame) if self.tells_positions => {
                terminal::say(&format!("{position} frame {frame}"))
            }
            Event::Profile(profile) => terminal::say(&profile.report(&self.carts.shown_folder())),
            _ => {}
        }
    }

    /// The entry itself is no file, and no call worth listing.
    fn report_entry(&self, mut error: CartError) {
        if error.location.as_ref().is_none_or(|location| location.file == Machine::ENTRY_FILE) {
            error.stack.clear();
            diagnostics::report(&error, Path::new(""));
        } else {
            error.stack.retain(|call| call.location.file != Machine::ENTRY_FILE);
            diagnostics::report(&error, &self.carts.shown_folder());
        }
    }

    fn flush_stdout(&mut self, session: &mut Session) {
        match self.stdout.flush() {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => session.send(Command::Quit),
            Err(error) => session.events().warn_once("printing", format!("cannot write to standard output: {error}")),
            Ok(()) => {}
        }
    }

    fn log(&mut self, path: &str, text: &str, mode: LogMode, events: &mut Events) {
        if let Some(cart) = self.carts.chosen()
            && let Err(error) = self.logs.write(&cart, path, text, mode)
        {
            events.warn_once(&error.to_string(), format!("cannot write the log {path:.200}: {error}"));
        }
    }

    fn write_for_cart(&mut self, write: &FileWrite, events: &mut Events) {
        let Some(cart) = self.carts.chosen() else { return };
        self.has_failed_to_write |= cart_writes::serve(write, &cart, &self.data, self.writes, events) == Served::Failed;
        if let FileWrite::Cstore { path, .. } = write {
            self.carts.remember_stored(path);
        }
    }
}
