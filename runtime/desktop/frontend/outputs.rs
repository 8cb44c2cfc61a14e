//! The files that the command line asks for. They are brought up to date as the run goes, because the program may get
//! no warning of its end: Xlib exits on the spot when its server does.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, bail};
use clap::Args;
use kart8_console::Picture;
use kart8_player::recording::{self, RecordedText};
use kart8_player::{Events, Frame};

use super::encode::{self, Animation, Trace, Wav};
use crate::platform::growing_file::GrowingFile;
use crate::project::overwrite::is_same_file;

const UPDATE_INTERVAL: Duration = Duration::from_millis(100);
/// A screenshot is encoded whole each time, so it is taken only on one update in so many.
const UPDATES_A_SCREENSHOT: u64 = 30;

#[derive(Debug, Args)]
#[command(next_help_heading = "Files to write")]
pub struct OutputPaths {
    /// The input, so that --input repeats the run exactly
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// A line a frame: its number and the CRC-32 of its RGB bytes
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// The last frame
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// The whole run's pictures
    #[arg(long, value_name = "FILE.gif")]
    pub gif: Option<PathBuf>,
    /// The whole run's sound (22050 Hz, mono, 16 bits)
    #[arg(long, value_name = "FILE.wav")]
    pub wav: Option<PathBuf>,
    /// What the cart sends to serial channel 0x807
    #[arg(long, value_name = "FILE")]
    pub serial_out: Option<PathBuf>,
    /// A save state of the game as the run leaves it
    #[arg(long, value_name = "FILE")]
    pub save_state: Option<PathBuf>,
}

impl OutputPaths {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.record, &self.trace, &self.screenshot, &self.gif, &self.wav, &self.serial_out, &self.save_state]
            .into_iter()
            .flatten()
    }
}

pub struct Outputs {
    /// Each is given up at its first error.
    outputs: Vec<Output>,
    errors: Vec<Error>,
    /// How many of the errors the player has been warned of.
    warned_of: usize,
    has_lost_reader: bool,
    updates: u64,
    next_update: Instant,
}

struct Output {
    file: GrowingFile,
    content: Content,
}

enum Content {
    Recording { frames: u64, replaces_playback: bool },
    Trace(Trace),
    Screenshot { picture: Arc<Picture>, scale: u8 },
    Gif(Box<Animation>),
    Wav(Wav),
    Serial,
}

impl Outputs {
    /// Opens every file, or changes none. `playback` is the input file, which a recording may replace.
    pub fn open(paths: &OutputPaths, scale: u8, playback: Option<&Path>) -> Result<Self> {
        let replaces_playback = paths.record.as_deref().zip(playback).is_some_and(|(new, old)| is_same_file(new, old));
        let wanted = [
            (&paths.record, Content::Recording { frames: 0, replaces_playback }),
            (&paths.trace, Content::Trace(Trace::new())),
            (&paths.screenshot, Content::Screenshot { picture: Arc::default(), scale }),
            (&paths.gif, Content::Gif(Box::new(Animation::new(scale)?))),
            (&paths.wav, Content::Wav(Wav::default())),
            (&paths.serial_out, Content::Serial),
        ];
        let mut outputs = Vec::new();
        for (path, content) in wanted {
            let Some(path) = path else { continue };
            match Output::open(path, content, &outputs) {
                Ok(output) => outputs.push(output),
                Err(error) => {
                    for output in outputs {
                        output.file.abandon();
                    }
                    return Err(error);
                }
            }
        }
        let next_update = Instant::now() + UPDATE_INTERVAL;
        Ok(Self { outputs, errors: Vec::new(), warned_of: 0, has_lost_reader: false, updates: 0, next_update })
    }

    pub fn add_frame(&mut self, frame: &Frame) {
        self.with_each(|output| output.add_frame(frame));
    }

    pub fn add_recording(&mut self, text: &RecordedText) {
        for Output { file, content } in &mut self.outputs {
            if let Content::Recording { .. } = content {
                let (RecordedText::Whole(lines) | RecordedText::More(lines)) = text;
                if let RecordedText::Whole(_) = text {
                    file.start_over();
                }
                file.pending.extend(lines.as_bytes());
            }
        }
    }

    pub fn add_serial(&mut self, bytes: &[u8]) {
        for Output { file, content } in &mut self.outputs {
            if let Content::Serial = content {
                file.pending.extend(bytes);
            }
        }
    }

    /// Writes what has been added, if it is time to.
    pub fn update(&mut self, playback: PlaybackState, events: &mut Events) {
        if self.outputs.is_empty() && self.errors.is_empty() || Instant::now() < self.next_update {
            return;
        }
        let takes_screenshot = self.updates.is_multiple_of(UPDATES_A_SCREENSHOT);
        self.with_each(|output| match output.content {
            // The input file stays as it is until the recording has all that it held.
            Content::Recording { replaces_playback: true, .. } if playback == PlaybackState::Playing => Ok(()),
            // Going back in time may yet take lines back.
            Content::Recording { .. } if !output.file.is_plain() => Ok(()),
            Content::Screenshot { .. } if !takes_screenshot => Ok(()),
            _ if output.file.is_plain() => output.write_whole(),
            _ => output.file.update(&[]),
        });
        self.updates += 1;
        self.next_update = Instant::now() + UPDATE_INTERVAL;
        for error in &self.errors[self.warned_of..] {
            events.warn(format!("{error:#}"));
        }
        self.warned_of = self.errors.len();
    }

    /// Whether one of the files is a pipe whose reader has gone.
    pub fn has_lost_reader(&self) -> bool {
        self.has_lost_reader
    }

    /// Completes every file, whichever of them fail. After a rewind, the run ends before the last frame that was added.
    pub fn finish(mut self, last_frames: u64, last_picture: &Arc<Picture>) -> Result<()> {
        self.with_each(|output| {
            match &mut output.content {
                Content::Recording { frames, .. } => *frames = last_frames,
                Content::Screenshot { picture, .. } => *picture = Arc::clone(last_picture),
                _ => {}
            }
            output.write_whole()
        });
        self.errors.into_iter().next().map_or(Ok(()), Err)
    }

    fn with_each(&mut self, mut write: impl FnMut(&mut Output) -> io::Result<()>) {
        self.outputs.retain_mut(|output| {
            let Err(error) = write(output) else { return true };
            if error.kind() == ErrorKind::BrokenPipe {
                self.has_lost_reader = true;
            } else {
                self.errors.push(Error::new(error).context(cannot_write(output.file.path())));
            }
            false
        });
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlaybackState {
    Playing,
    Over,
}

impl Output {
    fn open(path: &Path, content: Content, others: &[Self]) -> Result<Self> {
        if others.iter().any(|other| is_same_file(other.file.path(), path)) {
            bail!("{}: another option writes to the same file", cannot_write(path));
        }
        let mut file = GrowingFile::open(path).with_context(|| cannot_write(path))?;
        if let Content::Wav(_) = content {
            file.pending = Wav::endless_header();
        }
        Ok(Self { file, content })
    }

    fn add_frame(&mut self, frame: &Frame) -> io::Result<()> {
        let pending = &mut self.file.pending;
        match &mut self.content {
            Content::Recording { frames, .. } => *frames = frame.number + 1,
            Content::Trace(trace) => trace.push(frame.number, &frame.picture, pending)?,
            Content::Screenshot { picture, .. } => *picture = Arc::clone(&frame.picture),
            Content::Gif(animation) => animation.push(&frame.picture, pending)?,
            Content::Wav(wav) => wav.push(&frame.samples, pending)?,
            Content::Serial => {}
        }
        Ok(())
    }

    /// Leaves a file that is complete as it stands.
    fn write_whole(&mut self) -> io::Result<()> {
        let file = &mut self.file;
        match &mut self.content {
            Content::Recording { frames, .. } => file.update(recording::last_line(*frames).as_bytes()),
            Content::Screenshot { picture, scale } => file.update(&encode::to_png(picture, *scale)?),
            Content::Gif(animation) => {
                let ending = animation.ending(&mut file.pending)?;
                file.update(&ending)
            }
            Content::Wav(wav) => {
                file.update(&[])?;
                file.correct_header(&wav.header())
            }
            Content::Trace(_) | Content::Serial => file.update(&[]),
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
