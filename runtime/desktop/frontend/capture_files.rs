//! Storing the captures that a key or a cart asks for.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, ensure};
use kart8_console::Picture;
use kart8_console::cart::{self, Format, Label};
use kart8_player::Events;
use kart8_player::capture::{CaptureName, Captured, Content, Destination, Requester, VideoTiming};

use super::encode::{self, Animation, Wav};
use crate::platform::disk;
use crate::platform::folder::Folder;
use crate::project::cart_writes::{self, Writes};
use crate::project::overwrite::{self, OutputKind};
use crate::project::{CartFiles, DataFolder};

const FOLDER: &str = "captures";

pub struct CaptureFiles {
    data: DataFolder,
    writes: Writes,
    /// Where they go, if not into the data folder.
    pub folder: Option<PathBuf>,
    /// The files that this run has written under a name that the cart chose, which it may replace again.
    replaceable: BTreeSet<PathBuf>,
    /// A GIF takes long enough to compress that the game would stutter.
    gif_writer: Option<JoinHandle<Result<PathBuf>>>,
}

impl CaptureFiles {
    pub fn new(data: DataFolder, writes: Writes) -> Self {
        Self { data, writes, folder: None, replaceable: BTreeSet::new(), gif_writer: None }
    }

    /// The player's own label goes into `cart_file`, if that is a `.p8` file.
    pub fn store(
        &mut self,
        captured: Captured,
        cart: Option<&CartFiles>,
        cart_file: Option<&Path>,
        events: &mut Events,
    ) {
        let requester = captured.requester;
        if let (Content::Label(picture), Some(file)) = (&captured.content, cart_file)
            && Self::goes_into(&captured, file)
        {
            if let Err(error) = self.replace_label(file, &captured.name, picture, events) {
                events.warn(format!("cannot put the label into {}: {error:#}", file.display()));
            }
        } else if let Err(error) = self.write(captured, cart, events) {
            match requester {
                Requester::Player => events.warn(format!("{error:#}")),
                Requester::Cart => events.warn_once("capturing", format!("{error:#}")),
            }
        }
    }

    pub fn goes_into(captured: &Captured, cart_file: &Path) -> bool {
        matches!((&captured.content, captured.requester), (Content::Label(_), Requester::Player))
            && Format::of(&cart_file.to_string_lossy()) == Some(Format::Text)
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
            Some(Err(error)) => events.warn_once("gif", format!("{error:#}")),
            None => {}
        }
    }

    fn write(&mut self, captured: Captured, cart: Option<&CartFiles>, events: &mut Events) -> Result<()> {
        let Captured { mut name, folder, content, .. } = captured;
        let extension = match content {
            Content::Screenshot { .. } | Content::Label(_) => "png",
            Content::Video { .. } => "gif",
            Content::Audio(_) => "wav",
        };
        match content {
            Content::Label(_) => name = CaptureName::numbered(&format!("{}_label", name.stem())),
            Content::Video { .. } => self.finish(events),
            _ => {}
        }
        let cart = cart.filter(|_| folder == Destination::BesideCart);
        let file = self.claim(&name, extension, cart, events)?;
        if let Content::Video { .. } = content {
            self.gif_writer = Some(thread::Builder::new().spawn(move || file.fill(&content))?);
        } else {
            announce(&file.fill(&content)?, events);
        }
        Ok(())
    }

    /// Makes `picture` the label in a cart's file, after saving the label that it had.
    fn replace_label(&mut self, file: &Path, name: &CaptureName, picture: &Picture, events: &mut Events) -> Result<()> {
        let mut old = None;
        let label = Label::from_fn(|x, y| picture.pixel(x, y));
        let edited =
            cart::edit(&file.to_string_lossy(), &disk::read_file(file)?, |cart| old = cart.label.replace(label))?;
        if let Some(old) = old {
            let name = CaptureName::numbered(&format!("{}_old_label", name.stem()));
            let content = Content::Label(Arc::new(Picture::from_indices(old.pixels())));
            announce(&self.claim(&name, "png", None, events)?.fill(&content)?, events);
        }
        disk::write_atomically(file, &edited)?;
        events.tell("label captured", format!("captured the label of {}", file.display()));
        Ok(())
    }

    /// Finds the file to write, beside `cart` if that is given and has a folder. One that may not be replaced gets a
    /// numbered neighbour.
    fn claim(
        &mut self,
        name: &CaptureName,
        extension: &str,
        cart: Option<&CartFiles>,
        events: &mut Events,
    ) -> Result<CaptureFile> {
        let cannot_write = |folder: &Path| format!("cannot write a capture in {}", folder.display());
        let beside_cart =
            cart.and_then(|cart| Some(cart.disk()?.folder().root().join(&cart.cart).parent()?.to_owned()));
        let folder = match (beside_cart, &self.folder) {
            (Some(folder), _) => folder,
            (None, Some(folder)) => {
                fs::create_dir_all(folder).map(|()| folder.clone()).with_context(|| cannot_write(folder))?
            }
            (None, None) => {
                self.data.make_folder(FOLDER).with_context(|| cannot_write(&self.data.root().join(FOLDER)))?
            }
        };
        let (before, after) = match name {
            CaptureName::Numbered { before, after } => (before.clone(), after.as_str()),
            CaptureName::Fixed(stem) => {
                let name = format!("{stem}.{extension}");
                match self.make_way(&folder, &name, cart) {
                    Ok(path) => return Ok(CaptureFile::Named(path, self.data.clone())),
                    Err(error) => events.warn_once(&name, format!("{name} is not replaced: {error:#}")),
                }
                (format!("{stem}_"), "")
            }
        };
        let path = claim_number(&folder, &before, &format!("{after}.{extension}"));
        Ok(CaptureFile::Numbered(path.with_context(|| cannot_write(&folder))?))
    }

    /// A file that no cart made is backed up, and beside the cart it is replaced only with the user's leave.
    fn make_way(&mut self, folder: &Path, name: &str, cart: Option<&CartFiles>) -> Result<PathBuf> {
        let cart = cart.filter(|cart| cart.disk().is_some());
        let path = if cart.is_some() || self.folder.is_some() {
            Folder::new(folder).place(name)?
        } else {
            self.data.locate(&format!("{FOLDER}/{name}"))?
        };
        if path.exists() && !self.replaceable.contains(&path) {
            ensure!(path.is_file(), disk::not_a_file());
            let is_cart_made = self.data.is_cart_made(&path);
            if let Some(cart) = cart {
                overwrite::check(&path, OutputKind::Other, cart, &[])?;
                let is_allowed = is_cart_made || self.writes == Writes::Allowed;
                ensure!(
                    is_allowed,
                    "no cart made it. To let this cart replace it, run it with {}",
                    cart_writes::OPTION
                );
            }
            if !is_cart_made {
                self.data.keep_copy(&path, name).context("it cannot be backed up")?;
            }
        }
        self.replaceable.insert(path.clone());
        Ok(path)
    }
}

/// Creates the file with the lowest number that is free, even against another running copy.
fn claim_number(folder: &Path, before: &str, after: &str) -> io::Result<PathBuf> {
    let mut number = 0u64;
    loop {
        let path = folder.join(format!("{before}{number}{after}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| path),
        }
    }
}

enum CaptureFile {
    /// It has just been created.
    Numbered(PathBuf),
    /// It may exist, and is to be marked as a cart's in this data folder.
    Named(PathBuf, DataFolder),
}

impl CaptureFile {
    /// Leaves no half-written file behind.
    fn fill(self, content: &Content) -> Result<PathBuf> {
        let (Self::Numbered(path) | Self::Named(path, _)) = &self;
        let written = encode(content).and_then(|bytes| match &self {
            Self::Numbered(_) => fs::write(path, bytes),
            Self::Named(_, data) => data.replace_cart_made(path, &bytes),
        });
        if written.is_err() && matches!(self, Self::Numbered(_)) {
            let _ = fs::remove_file(path);
        }
        written.with_context(|| format!("cannot write a capture to {}", path.display()))?;
        Ok(path.clone())
    }
}

fn encode(content: &Content) -> io::Result<Vec<u8>> {
    match content {
        Content::Screenshot { picture, scale } => encode::to_png(picture, *scale),
        Content::Label(picture) => encode::to_png(picture, 1),
        Content::Video { pictures, timing: VideoTiming::Sixtieths, scale } => Animation::encode(pictures, *scale),
        Content::Video { pictures, timing: VideoTiming::Flips, scale } => Animation::encode_each(pictures, *scale),
        Content::Audio(samples) => Wav::encode(samples),
    }
}

fn announce(path: &Path, events: &mut Events) {
    let name = path.file_name().unwrap_or_default().display();
    events.tell(format!("saved {name}"), format!("saved {}", path.display()));
}
