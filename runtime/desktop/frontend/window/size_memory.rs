//! The sizes that the player last gave the window, kept in the data folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::sizes::{Shape, Sizes};
use super::viewport::Size;
use crate::platform::disk;

const FILE: &str = "window.toml";
const VERSION: u32 = 1;
/// Where the screen's own size is not known.
const LARGEST: Size = (7680, 4320);

pub struct SizeMemory {
    path: PathBuf,
    stored: Stored,
}

#[derive(Deserialize, Serialize)]
struct Stored {
    version: u32,
    /// The settings' scale at the time. Someone who has changed that since expects it to count.
    scale: u8,
    square: Option<Size>,
    wide: Option<Size>,
}

impl SizeMemory {
    /// A file that cannot be read is as good as none, for it holds nothing that a drag does not give back.
    pub fn read(data_folder: &Path, scale: u8) -> Self {
        let path = data_folder.join(FILE);
        let stored = disk::read_file(&path).ok().and_then(|bytes| toml::from_slice::<Stored>(&bytes).ok());
        let stored = stored.filter(|stored| stored.version == VERSION && stored.scale == scale);
        Self { path, stored: stored.unwrap_or(Stored { version: VERSION, scale, square: None, wide: None }) }
    }

    /// The screen may be smaller than it was.
    pub fn recall(&self, sizes: &mut Sizes) {
        let largest = sizes.screen.unwrap_or(LARGEST);
        for (shape, stored, size) in
            [(Shape::Square, self.stored.square, &mut sizes.square), (Shape::Wide, self.stored.wide, &mut sizes.wide)]
        {
            if let Some((width, height)) = stored {
                let least = shape.canvas();
                *size = (width.min(largest.0).max(least.0), height.min(largest.1).max(least.1));
            }
        }
    }

    pub fn keep(&mut self, shape: Shape, size: Size) -> Result<()> {
        match shape {
            Shape::Square => self.stored.square = Some(size),
            Shape::Wide => self.stored.wide = Some(size),
        }
        let text = toml::to_string(&self.stored)?;
        let write = || {
            self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
            disk::write_atomically(&self.path, text.as_bytes())
        };
        write().with_context(|| format!("cannot keep the window's size in {}", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_sizes_hold_within_the_screen_until_the_scale_is_changed() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/window-1");
        let recalled = |scale, screen| {
            let mut sizes = Sizes::new(Shape::Square, scale, screen);
            SizeMemory::read(&folder, scale).recall(&mut sizes);
            (sizes.square, sizes.wide)
        };
        assert_eq!(recalled(4, None), ((700, 400), (1000, 700)));
        assert_eq!(recalled(4, Some((800, 600))), ((700, 400), (800, 600)));
        assert_eq!(recalled(2, None), ((256, 256), (832, 480)));
    }
}
