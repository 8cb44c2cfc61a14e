//! A checksum of every frame.

use std::io::{self, Write};
use std::sync::Arc;

use kart8_console::Picture;

const RGB_SIZE: usize = Picture::SIZE * Picture::SIZE * 3;

pub struct Trace {
    rgb: Box<[u8; RGB_SIZE]>,
    summed: Option<Arc<Picture>>,
    /// What follows the frame number while the picture stays the same.
    line_end: String,
}

impl Trace {
    pub fn new() -> Self {
        Self { rgb: Box::new([0; RGB_SIZE]), summed: None, line_end: String::new() }
    }

    pub fn push(&mut self, frame: u64, picture: &Arc<Picture>, out: &mut Vec<u8>) -> io::Result<()> {
        if !self.summed.as_ref().is_some_and(|summed| Arc::ptr_eq(summed, picture)) {
            picture.write_rgb(&mut self.rgb);
            self.line_end = format!(" {:08x}\n", crc32fast::hash(&*self.rgb));
            self.summed = Some(Arc::clone(picture));
        }
        write!(out, "{frame}{}", self.line_end)
    }
}
