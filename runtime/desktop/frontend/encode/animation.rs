//! Moving pictures as a GIF file.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use gif::{Encoder, EncodingError, Frame, Repeat};
use kart8_console::Picture;
use kart8_console::hardware::palette::RGB;

use super::enlarge::enlarge;

const PIXELS: usize = Picture::SIZE * Picture::SIZE;
/// In hundredths of a second. Browsers slow down anything shorter, so a 60 fps cart loses one picture in three.
const MIN_DELAY: u64 = 2;
const MAX_DELAY: u64 = 60_000;
/// The 33.3 frames a second of PICO-8's GIFs.
const FLIP_DELAY: u16 = 3;

pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    scale: u16,
    frames: u64,
    /// The picture whose delay is not yet known.
    pending: Arc<Picture>,
    /// Hundredths of a second written so far.
    written_time: u64,
    written: Box<[u8; PIXELS]>,
}

impl Animation {
    /// Each picture lasts 1/60 s.
    pub fn encode(pictures: &[Arc<Picture>], scale: u8) -> io::Result<Vec<u8>> {
        let mut animation = Self::new(scale)?;
        let mut file = Vec::new();
        for picture in pictures {
            animation.push(picture, &mut file)?;
        }
        let ending = animation.ending(&mut file)?;
        Ok([file, ending].concat())
    }

    /// Each picture is one frame, even if it looks like the one before.
    pub fn encode_each(pictures: &[Arc<Picture>], scale: u8) -> io::Result<Vec<u8>> {
        let mut animation = Self::new(scale)?;
        for picture in pictures {
            animation.pending = Arc::clone(picture);
            let frame = Frame { delay: FLIP_DELAY, ..animation.pending_frame() };
            animation.encoder.write_frame(&frame).map_err(to_io)?;
            *animation.written = picture.to_indices();
        }
        animation.encoder.into_inner().map_err(to_io)
    }

    pub fn new(scale: u8) -> io::Result<Self> {
        let mut encoder = new_encoder(scale.into())?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        let written = Box::new([u8::MAX; PIXELS]);
        Ok(Self { encoder, scale: scale.into(), frames: 0, pending: Arc::default(), written_time: 0, written })
    }

    /// Adds 1/60 s. The bytes that can no longer change go to `out`.
    pub fn push(&mut self, picture: &Arc<Picture>, out: &mut Vec<u8>) -> io::Result<()> {
        let due = if Arc::ptr_eq(&self.pending, picture) { MAX_DELAY } else { MIN_DELAY };
        if self.pending_delay() >= due {
            self.encoder.write_frame(&self.pending_frame()).map_err(to_io)?;
            self.written_time += self.pending_delay();
            *self.written = self.pending.to_indices();
            out.append(self.encoder.get_mut());
        }
        self.pending = Arc::clone(picture);
        self.frames += 1;
        Ok(())
    }

    /// What would complete the file after `out`, if there were no more pictures.
    pub fn ending(&mut self, out: &mut Vec<u8>) -> io::Result<Vec<u8>> {
        out.append(self.encoder.get_mut());
        let mut encoder = new_encoder(self.scale)?;
        encoder.get_mut().clear();
        encoder.write_frame(&self.pending_frame()).map_err(to_io)?;
        encoder.into_inner().map_err(to_io)
    }

    fn pending_delay(&self) -> u64 {
        self.frames * 100 / 60 - self.written_time
    }

    /// The rectangle that differs from the picture before.
    fn pending_frame(&self) -> Frame<'static> {
        const SIZE: usize = Picture::SIZE;
        let pixels = self.pending.to_indices();
        let differs = |x, y| pixels[y * SIZE + x] != self.written[y * SIZE + x];
        let rows = extent(|y| (0..SIZE).any(|x| differs(x, y)));
        let columns = extent(|x| rows.clone().any(|y| differs(x, y)));
        let patch: Vec<_> = rows.clone().flat_map(|y| &pixels[y * SIZE..][columns.clone()]).copied().collect();
        let delay = self.pending_delay();
        let scaled = |length: usize| length as u16 * self.scale;
        Frame {
            delay: delay.max(MIN_DELAY) as u16,
            left: scaled(columns.start),
            top: scaled(rows.start),
            width: scaled(columns.len()),
            height: scaled(rows.len()),
            buffer: enlarge(&patch, columns.len(), self.scale.into()).into(),
            ..Frame::default()
        }
    }
}

fn new_encoder(scale: u16) -> io::Result<Encoder<Vec<u8>>> {
    let side = Picture::SIZE as u16 * scale;
    Encoder::new(Vec::new(), side, side, RGB.as_flattened()).map_err(to_io)
}

/// The shortest range that holds every changed line. A frame of a GIF cannot be empty.
fn extent(changed: impl Fn(usize) -> bool) -> Range<usize> {
    let first = (0..Picture::SIZE).find(|&line| changed(line)).unwrap_or(0);
    let last = (first..Picture::SIZE).rfind(|&line| changed(line)).unwrap_or(first);
    first..last + 1
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
