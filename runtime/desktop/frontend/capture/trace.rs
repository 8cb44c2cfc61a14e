//! A checksum of every frame.

use std::io::{self, Write};
use std::sync::Arc;

use kart8_console::Picture;

use super::PIXELS;

pub struct Trace<W> {
    file: W,
    rgb: Box<[u8; PIXELS * 3]>,
    summed: Option<Arc<Picture>>,
    /// What follows the frame number while the picture stays the same.
    line_end: String,
}

impl<W: Write> Trace<W> {
    pub fn new(file: W) -> Self {
        Self { file, rgb: Box::new([0; PIXELS * 3]), summed: None, line_end: String::new() }
    }

    pub fn push(&mut self, frame: u64, picture: &Arc<Picture>) -> io::Result<()> {
        if !self.summed.as_ref().is_some_and(|summed| Arc::ptr_eq(summed, picture)) {
            picture.write_rgb(&mut self.rgb);
            self.line_end = format!(" {:08x}\n", crc32fast::hash(&*self.rgb));
            self.summed = Some(Arc::clone(picture));
        }
        write!(self.file, "{frame}{}", self.line_end)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.flush()
    }
}
