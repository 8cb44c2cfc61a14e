//! The captures that a key or a cart asks for, each in a new file of the data folder.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::Result;
use kart8_console::cart::{self, Label};
use kart8_console::hardware::sound::SAMPLE_RATE;
use kart8_console::{Capture, Picture};

use super::animation::Animation;
use super::still;
use super::wav::Wav;
use crate::frontend::notices::Notices;
use crate::frontend::settings::Settings;
use crate::platform::disk;
use crate::platform::folder::Folder;

const FOLDER: &str = "captures";
/// How many files carts may ask for in a run. The player's own keys have no limit.
const MAX_CART_CAPTURES: usize = 1000;
const MAX_CART_SCALE: u8 = 8;
const MAX_AUDIO_SAMPLES: usize = 10 * 60 * SAMPLE_RATE as usize;
const MAX_NAME_LENGTH: usize = 48;

pub struct Album {
    data: Folder,
    name: String,
    scale: u8,
    /// The last seconds, an entry a frame.
    film: VecDeque<Arc<Picture>>,
    film_length: usize,
    audio: Option<Vec<i16>>,
    /// A GIF takes long enough to compress that the game would stutter.
    developing: Option<JoinHandle<io::Result<PathBuf>>>,
    cart_captures: usize,
    /// What the cart has asked for during this frame.
    wishes: Vec<Capture>,
}

impl Album {
    pub fn new(data: Folder, settings: &Settings) -> Self {
        Self {
            data,
            name: file_stem(""),
            scale: settings.capture_scale.0,
            film: VecDeque::new(),
            film_length: usize::from(settings.gif_seconds.0) * 60,
            audio: None,
            developing: None,
            cart_captures: 0,
            wishes: Vec::new(),
        }
    }

    pub fn set_name(&mut self, name: &str) {
        self.name = file_stem(name);
    }

    /// Notes a cart's request, to be met when the frame's picture is known.
    pub fn wish(&mut self, capture: Capture) {
        self.wishes.push(capture);
    }

    pub fn push(&mut self, picture: &Arc<Picture>, samples: &[i16], notices: &mut Notices) {
        if self.film.len() == self.film_length {
            self.film.pop_front();
        }
        self.film.push_back(Arc::clone(picture));
        if !self.wishes.is_empty() {
            self.grant_wishes(picture, notices);
        }
        if let Some(audio) = self.audio.as_mut().filter(|audio| audio.len() < MAX_AUDIO_SAMPLES) {
            audio.extend(samples);
        }
        if self.developing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish(notices);
        }
    }

    /// A frame has one picture, so it yields one file of each kind however often the cart asks.
    fn grant_wishes(&mut self, picture: &Picture, notices: &mut Notices) {
        let mut granted = Vec::new();
        for mut wish in std::mem::take(&mut self.wishes) {
            if let Capture::Screenshot { scale } | Capture::SaveVideo { scale } = &mut wish {
                *scale = scale.filter(|scale| *scale > 0).map(|scale| scale.min(MAX_CART_SCALE));
            }
            if !matches!(wish, Capture::Name(_) | Capture::StartVideo | Capture::StartAudio) {
                if granted.contains(&std::mem::discriminant(&wish)) {
                    continue;
                }
                if self.cart_captures == MAX_CART_CAPTURES {
                    let text = format!("the cart has reached the limit of {MAX_CART_CAPTURES} captures a run");
                    notices.warn_once("capture count", text);
                    continue;
                }
                granted.push(std::mem::discriminant(&wish));
                self.cart_captures += 1;
            }
            if let Err(error) = self.take(wish, picture, notices) {
                notices.warn_once("capturing", self.describe_failure(&error));
            }
        }
    }

    /// Meets the player's own request.
    pub fn capture(&mut self, capture: Capture, picture: &Picture, notices: &mut Notices) {
        if let Err(error) = self.take(capture, picture, notices) {
            notices.warn(self.describe_failure(&error));
        }
    }

    fn take(&mut self, capture: Capture, picture: &Picture, notices: &mut Notices) -> io::Result<()> {
        match capture {
            Capture::Name(name) => self.set_name(&name),
            Capture::Screenshot { scale } => self.save_still("", picture, scale.unwrap_or(self.scale), notices)?,
            Capture::Label => self.save_still("_label", picture, 1, notices)?,
            Capture::StartVideo => self.film.clear(),
            Capture::SaveVideo { scale } => self.save_video(scale.unwrap_or(self.scale), notices)?,
            Capture::StartAudio => self.audio = Some(Vec::new()),
            Capture::SaveAudio => self.save_audio(notices)?,
            _ => {}
        }
        Ok(())
    }

    /// Makes `picture` the label in a cart's file, after saving the label that it had.
    pub fn replace_label(&mut self, file: &Path, picture: &Picture, notices: &mut Notices) -> Result<()> {
        let mut old = None;
        let label = Label::from_fn(|x, y| picture.pixel(x, y));
        let edited =
            cart::edit(&file.to_string_lossy(), &disk::read_file(file)?, |cart| old = cart.label.replace(label))?;
        if let Some(old) = old {
            self.save_still("_old_label", &Picture::from_indices(old.pixels()), 1, notices)?;
        }
        disk::write_atomically(file, &edited)?;
        notices.tell("label captured", &format!("captured the label of {}", file.display()));
        Ok(())
    }

    /// Waits for the GIF that is being written.
    pub fn finish(&mut self, notices: &mut Notices) {
        match self.developing.take().and_then(|job| job.join().ok()) {
            Some(Ok(path)) => announce(&path, notices),
            Some(Err(error)) => notices.warn_once("filming", self.describe_failure(&error)),
            None => {}
        }
    }

    fn save_still(&self, suffix: &str, picture: &Picture, scale: u8, notices: &mut Notices) -> io::Result<()> {
        let png = still::to_png(picture, scale)?;
        let path = self.new_file(suffix, "png")?.fill(|mut file| file.write_all(&png).and(file.flush()))?;
        announce(&path, notices);
        Ok(())
    }

    fn save_video(&mut self, scale: u8, notices: &mut Notices) -> io::Result<()> {
        self.finish(notices);
        if self.film.is_empty() {
            return Ok(());
        }
        let file = self.new_file("", "gif")?;
        let film = std::mem::take(&mut self.film);
        let develop = move |file| {
            let mut animation = Animation::new(file, scale)?;
            film.iter().try_for_each(|picture| animation.push(picture))?;
            animation.finish()
        };
        self.developing = Some(thread::Builder::new().spawn(|| file.fill(develop))?);
        Ok(())
    }

    fn save_audio(&mut self, notices: &mut Notices) -> io::Result<()> {
        let Some(samples) = self.audio.take() else { return Ok(()) };
        let path = self.new_file("", "wav")?.fill(|file| {
            let mut wav = Wav::new(file)?;
            wav.push(&samples)?;
            wav.finish()
        })?;
        announce(&path, notices);
        Ok(())
    }

    /// Claims the lowest number that is free, even against another running copy.
    fn new_file(&self, suffix: &str, extension: &str) -> io::Result<NewFile> {
        let first_guess = self.data.make_place(&format!("{FOLDER}/{}", self.name))?;
        let mut number = 0u64;
        loop {
            let path = first_guess.with_file_name(format!("{}{suffix}_{number}.{extension}", self.name));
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
    fn fill(self, write: impl FnOnce(BufWriter<File>) -> io::Result<()>) -> io::Result<PathBuf> {
        write(BufWriter::new(self.file)).inspect_err(|_| drop(fs::remove_file(&self.path)))?;
        Ok(self.path)
    }
}

fn announce(path: &Path, notices: &mut Notices) {
    let name = path.file_name().unwrap_or_default().display();
    notices.tell(format!("saved {name}"), &format!("saved {}", path.display()));
}

/// A name that is safe on every platform. Captures are always numbered, so PICO-8's `%d` is dropped.
fn file_stem(wish: &str) -> String {
    let safe = |character: char| if character.is_alphanumeric() || character == '-' { character } else { '_' };
    let name: String = wish.replace("%d", "").chars().take(MAX_NAME_LENGTH).map(safe).collect();
    match name.trim_matches(['_', '-']) {
        "" => "kart8".to_owned(),
        name => name.to_owned(),
    }
}
