//! Doing what the console asks.

use std::fs;
use std::io::ErrorKind;

use anyhow::Result;
use kart8_console::Request;

use super::Session;
use crate::platform::folder::Folder;

/// Where bundled carts, which have no folder of their own, keep their logs.
const BUNDLED_LOGS: &str = "logs";

impl Session {
    /// Carries out what the cart has asked for since the last call.
    pub(super) fn serve_requests(&mut self) {
        let Some(game) = &mut self.game else { return };
        let requests = game.machine.take_requests();
        self.serve_all(requests);
    }

    pub(super) fn serve_all(&mut self, requests: Vec<Request>) {
        for (path, contents) in self.saves.borrow_mut().take_first_reads() {
            self.outputs.record_save(&path, &contents);
        }
        if requests.is_empty() {
            return;
        }
        requests.into_iter().for_each(|request| self.serve(request));
        self.saves.borrow_mut().write_out(&mut self.notices);
        match self.stdout.flush() {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.stopped = true,
            Err(error) => self.notices.warn_once("printing", format!("cannot write to standard output: {error}")),
            Ok(()) => {}
        }
    }

    /// The last text that the cart has written to `@clip` since the previous call.
    pub fn take_text_to_copy(&mut self) -> Option<String> {
        self.text_to_copy.take()
    }

    fn serve(&mut self, request: Request) {
        match request {
            Request::Print(text) => self.stdout.push(text.as_bytes()),
            Request::Output(bytes) => self.stdout.push(&bytes),
            Request::FileOutput(bytes) => self.outputs.write_serial(&bytes),
            Request::Log { path, text, overwrite } => {
                if let Err(error) = self.log(&path, &text, overwrite) {
                    self.notices.warn_once(&error.to_string(), format!("cannot write the log {path:.200}: {error}"));
                }
            }
            Request::Copy(text) => self.text_to_copy = Some(text),
            Request::Save { path, contents } => self.saves.borrow_mut().store(path, contents, &mut self.notices),
            Request::SetAside { path } => self.saves.borrow_mut().set_aside(&path, &mut self.notices),
            Request::Warning(text) => self.notices.warn_once(&text, format!("{text:.500}")),
            Request::Title(title) => self.set_title(&title),
            Request::Volume(volume) => self.start.volume = volume,
            Request::Capture(capture) => self.album.wish(capture),
            Request::Leave | Request::Shutdown if self.picker.is_some() => self.leaving = true,
            Request::Shutdown => self.stopped = true,
            _ => {}
        }
    }

    fn log(&mut self, path: &str, text: &str, overwrite: bool) -> Result<()> {
        if let Some(disk) = self.game.as_ref().and_then(|game| game.source.disk()) {
            return self.logs.write(disk.folder(), path, text, overwrite);
        }
        let folder = self.data.root().join(BUNDLED_LOGS);
        fs::create_dir_all(&folder)?;
        self.logs.write(&Folder::new(folder), path, text, overwrite)
    }
}
