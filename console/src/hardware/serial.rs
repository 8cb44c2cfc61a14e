//! The byte streams between `serial` and the host.

use std::rc::Rc;

use crate::archive::{Archive, Stored};
use crate::cart::Image;

/// The channels of `serial`.
pub mod channel {
    pub const DROPPED_FILE: i32 = 0x800;
    pub const DROPPED_IMAGE: i32 = 0x802;
    pub const STANDARD_INPUT: i32 = 0x804;
    pub const STANDARD_OUTPUT: i32 = 0x805;
    pub const INPUT_FILE: i32 = 0x806;
    pub const OUTPUT_FILE: i32 = 0x807;
    pub const PCM: i32 = 0x808;
}

/// The manual's 64 KiB a second, at 2^23 cycles a second.
pub const CYCLES_PER_BYTE: u32 = 128;

/// What the host has attached. Each stream is whole from the start, so that reading never waits and a run repeats.
#[derive(Clone, Debug, Default)]
pub struct Streams {
    /// Channel 0x800.
    pub dropped_file: Stream,
    /// Channel 0x802.
    pub dropped_image: Stream,
    /// Channel 0x804.
    pub standard_input: Stream,
    /// Channel 0x806.
    pub input_file: Stream,
    /// Whether the host takes [`Request::FileOutput`](crate::Request::FileOutput).
    pub has_output_file: bool,
}

impl Streams {
    pub(crate) fn source(&mut self, channel: i32) -> Option<&mut Stream> {
        match channel {
            channel::DROPPED_FILE => Some(&mut self.dropped_file),
            channel::DROPPED_IMAGE => Some(&mut self.dropped_image),
            channel::STANDARD_INPUT => Some(&mut self.standard_input),
            channel::INPUT_FILE => Some(&mut self.input_file),
            _ => None,
        }
    }
}

/// Bytes for a cart to read, and how far it has got.
#[derive(Clone, Debug, Default)]
pub struct Stream {
    bytes: Rc<[u8]>,
    position: usize,
}

impl Stream {
    /// A stream that has yet to be read.
    pub fn new(bytes: impl Into<Rc<[u8]>>) -> Self {
        Self { bytes: bytes.into(), position: 0 }
    }

    /// The width and height as little-endian words, and then a byte for each pixel.
    pub fn of_image(image: &Image) -> Self {
        let size = [image.width, image.height].map(|side| (side as u16).to_le_bytes());
        Self::new([size.as_flattened(), &image.pixels].concat())
    }

    pub(crate) fn has_more(&self) -> bool {
        self.position < self.bytes.len()
    }

    pub(crate) fn take(&mut self, most: usize) -> &[u8] {
        let start = self.position;
        self.position = self.bytes.len().min(start.saturating_add(most));
        &self.bytes[start..self.position]
    }
}

impl Stored for Streams {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { dropped_file, dropped_image, standard_input, input_file, has_output_file: _ } = self;
        for dropped in [dropped_file, dropped_image] {
            *dropped = Stream::new(dropped.take(usize::MAX));
            dropped.bytes.transfer(archive);
        }
        // The host attaches these again, and the cart goes on where it was in them.
        for attached in [standard_input, input_file] {
            attached.position.transfer(archive);
            attached.position = attached.position.min(attached.bytes.len());
        }
    }
}
