//! Storing the captures that a key or a cart asks for, each in a new file of the data folder.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::Result;
use kart8_console::Picture;
use kart8_console::cart::{self, Format, Label};
use kart8_player::Events;
use kart8_player::capture::{Captured, Content, Requester};

use super::encode::{self, Animation, Wav};
use crate::platform::disk;
use crate::platform::folder::Folder;

const FOLDER: &str = "captures";

pub struct CaptureFolder {
    data: Folder,
    /// A GIF takes long enough to compress that the game would stutter.
    gif_writer: Option<JoinHandle<io::Result<PathBuf>>>,
}

impl CaptureFolder {
    pub fn new(data: Folder) -> Self {
        Self { data, gif_writer: None }
    }

    /// The player's own label goes into `cart_file`, if that is a `.p8` file.
    pub fn store(&mut self, captured: Captured, cart_file: Option<&Path>, events: &mut Events) {
        let Captured { name, requester, content } = captured;
        if let (Content::Label(picture), Requester::Player, Some(file)) = (&content, requester, cart_file)
            && Format::of(&file.to_string_lossy()) == Some(Format::Text)
        {
            if let Err(error) = self.replace_label(file, &name, picture, events) {
                events.warn(format!("cannot put the label into {}: {error:#}", file.display()));
            }
        } else if let Err(error) = self.write(&name, content, events) {
            match requester {
                Requester::Player => events.warn(self.describe_failure(&error)),
                Requester::Cart => events.warn_once("capturing", self.describe_failure(&error)),
            }
        }
    }

    /// Reports on the GIF that was being written, if it is done.
    pub fn poll(&mut self, events: &mut Events) {
        if self.gif_writer.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish(events);
        }
    }

    /// Waits for the GIF that is being written.
    pub fn finish(&mut self, events: &mut Events) {
        match self.gif_writer.take().and_then(|writer| writer.join().ok()) {
            Some(Ok(path)) => announce(&path, events),
            Some(Err(error)) => events.warn_once("gif", self.describe_failure(&error)),
            None => {}
        }
    }

    fn write(&mut self, name: &str, content: Content, events: &mut Events) -> io::Result<()> {
        let path = match content {
            Content::Screenshot { picture, scale } => {
                self.new_file(name, "png")?.fill(encode::to_png(&picture, scale))?
            }
            Content::Label(picture) => {
                self.new_file(&format!("{name}_label"), "png")?.fill(encode::to_png(&picture, 1))?
            }
            Content::Audio(samples) => self.new_file(name, "wav")?.fill(Wav::encode(&samples))?,
            Content::Video { pictures, scale } => {
                self.finish(events);
                let file = self.new_file(name, "gif")?;
                let write = move || file.fill(Animation::encode(&pictures, scale));
                self.gif_writer = Some(thread::Builder::new().spawn(write)?);
                return Ok(());
            }
        };
        announce(&path, events);
        Ok(())
    }

    /// Makes `picture` the label in a cart's file, after saving the label that it had.
    fn replace_label(&mut self, file: &Path, name: &str, picture: &Picture, events: &mut Events) -> Result<()> {
        let mut old = None;
        let label = Label::from_fn(|x, y| picture.pixel(x, y));
        let edited =
            cart::edit(&file.to_string_lossy(), &disk::read_file(file)?, |cart| old = cart.label.replace(label))?;
        if let Some(old) = old {
            let picture = Arc::new(Picture::from_indices(old.pixels()));
            self.write(&format!("{name}_old"), Content::Label(picture), events)?;
        }
        disk::write_atomically(file, &edited)?;
        events.tell("label captured", format!("captured the label of {}", file.display()));
        Ok(())
    }

    /// Claims the lowest number that is free, even against another running copy.
    fn new_file(&self, name: &str, extension: &str) -> io::Result<NewFile> {
        let first_guess = self.data.make_place(&format!("{FOLDER}/{name}"))?;
        let mut number = 0u64;
        loop {
            let path = first_guess.with_file_name(format!("{name}_{number}.{extension}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                created => return Ok(NewFile { file: created?, path }),
            }
        }
    }

    fn describe_failure(&self, error: &io::Error) -> String {
        format!("cannot write a capture in {}: {error}", self.data.root().join(FOLDER).display())
    }
}

struct NewFile {
    file: File,
    path: PathBuf,
}

impl NewFile {
    /// Leaves no half-written file behind.
    fn fill(mut self, contents: io::Result<Vec<u8>>) -> io::Result<PathBuf> {
        if let Err(error) = contents.and_then(|contents| self.file.write_all(&contents)) {
            let _ = fs::remove_file(&self.path);
            return Err(error);
        }
        Ok(self.path)
    }
}

fn announce(path: &Path, events: &mut Events) {
    let name = path.file_name().unwrap_or_default().display();
    events.tell(format!("saved {name}"), format!("saved {}", path.display()));
}
