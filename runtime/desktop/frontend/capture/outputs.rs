//! The files that the command line asks for.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result, bail};
use kart8_console::{Input, Picture};

use super::animation::Animation;
use super::still;
use super::trace::Trace;
use super::wav::Wav;
use crate::cli::OutputArgs;
use crate::frontend::notices::Notices;
use crate::frontend::script::Recorder;
use crate::frontend::session::Start;

type Buffered = BufWriter<File>;

/// The default writes nothing.
#[derive(Default)]
pub struct Outputs {
    record: Output<Recorder<Buffered>>,
    trace: Output<Trace<Buffered>>,
    gif: Output<Animation<Buffered>>,
    wav: Output<Wav<Buffered>>,
    screenshot: Output<Buffered>,
    serial: Output<Buffered>,
    scale: u8,
    faults: Faults,
}

impl Outputs {
    /// Opens every file at once, so that a wrong path shows before the run and not after it.
    pub fn create(args: &OutputArgs, scale: u8, start: &Start, cart_file: Option<&Path>) -> Result<Self> {
        let paths = [&args.record, &args.trace, &args.gif, &args.wav, &args.screenshot, &args.serial_out];
        for path in paths.into_iter().flatten() {
            if cart_file.is_some_and(|cart| path.canonicalize().is_ok_and(|path| path == cart)) {
                bail!("will not write to {}, which is the cart itself", path.display());
            }
        }
        Ok(Self {
            record: Output::create(&args.record, |file| Recorder::new(file, start))?,
            trace: Output::create(&args.trace, |file| Ok(Trace::new(file)))?,
            gif: Output::create(&args.gif, |file| Animation::new(file, scale))?,
            wav: Output::create(&args.wav, Wav::new)?,
            screenshot: Output::create(&args.screenshot, Ok)?,
            serial: Output::create(&args.serial_out, Ok)?,
            scale,
            faults: Faults::default(),
        })
    }

    pub fn record_input(&mut self, frame: u64, input: &Input, restart: bool) {
        self.record.write(&mut self.faults, |recorder| recorder.frame(frame, input, restart));
    }

    pub fn record_save(&mut self, path: &str, contents: &[u8]) {
        self.record.write(&mut self.faults, |recorder| recorder.save(path, contents));
    }

    pub fn write_serial(&mut self, bytes: &[u8]) {
        self.serial.write(&mut self.faults, |file| file.write_all(bytes));
    }

    /// A picture that has not changed must come in the same `Arc`.
    pub fn push(&mut self, frame: u64, picture: &Arc<Picture>, samples: &[i16], notices: &mut Notices) {
        self.trace.write(&mut self.faults, |trace| trace.push(frame, picture));
        self.gif.write(&mut self.faults, |gif| gif.push(picture));
        self.wav.write(&mut self.faults, |wav| wav.push(samples));
        if let Some(error) = self.faults.errors.get(self.faults.warned_of) {
            notices.warn(format!("{error:#}"));
            self.faults.warned_of += 1;
        }
    }

    /// Whether one of the files is a pipe whose reader has gone.
    pub fn is_closed(&self) -> bool {
        self.faults.closed
    }

    /// Completes every file, whichever of them fail.
    pub fn finish(self, frames: u64, last: &Picture) -> Result<()> {
        let Self { record, trace, gif, wav, screenshot, serial, scale, mut faults } = self;
        record.finish(&mut faults, |recorder| recorder.finish(frames));
        trace.finish(&mut faults, Trace::finish);
        gif.finish(&mut faults, Animation::finish);
        wav.finish(&mut faults, Wav::finish);
        screenshot.finish(&mut faults, |mut file| file.write_all(&still::to_png(last, scale)?).and(file.flush()));
        serial.finish(&mut faults, |mut file| file.flush());
        faults.errors.into_iter().next().map_or(Ok(()), Err)
    }
}

/// A file that may not have been asked for, and is given up at its first error.
struct Output<T>(Option<(T, PathBuf)>);

impl<T> Default for Output<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Output<T> {
    fn create(path: &Option<PathBuf>, begin: impl FnOnce(Buffered) -> io::Result<T>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self(None)) };
        let writer = File::create(path).map(BufWriter::new).and_then(begin).with_context(|| cannot_write(path))?;
        Ok(Self(Some((writer, path.clone()))))
    }

    fn write(&mut self, faults: &mut Faults, write: impl FnOnce(&mut T) -> io::Result<()>) {
        if let Some((writer, path)) = &mut self.0
            && let Err(error) = write(writer)
        {
            faults.note(path, error);
            self.0 = None;
        }
    }

    fn finish(self, faults: &mut Faults, finish: impl FnOnce(T) -> io::Result<()>) {
        if let Some((writer, path)) = self.0
            && let Err(error) = finish(writer)
        {
            faults.note(&path, error);
        }
    }
}

#[derive(Default)]
struct Faults {
    errors: Vec<Error>,
    warned_of: usize,
    closed: bool,
}

impl Faults {
    fn note(&mut self, path: &Path, error: io::Error) {
        if error.kind() == ErrorKind::BrokenPipe {
            self.closed = true;
        } else {
            self.errors.push(Error::new(error).context(cannot_write(path)));
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
