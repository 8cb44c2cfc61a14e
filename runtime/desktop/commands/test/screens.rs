//! The pictures that `assert_screen` compares the screen with.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use kart8_console::Picture;
use kart8_console::cart::Image;
use kart8_console::hardware::palette;

use crate::commands::counted;
use crate::platform::disk;
use crate::platform::terminal;
use crate::project::CartFiles;
use crate::project::overwrite::{self, OutputKind};

const SIDE: usize = Picture::SIZE;
const BLACK: u8 = 0;
const DARK_BLUE: u8 = 1;
const RED: u8 = 8;

pub struct Screens {
    pub folder: PathBuf,
    /// The cart whose screens they are.
    pub cart: CartFiles,
    /// Whether a screen that differs is recorded, rather than refused.
    pub update: bool,
}

impl Screens {
    pub fn compare(&self, name: &str, picture: &Picture) -> Result<()> {
        let is_plain = |character: char| character.is_alphanumeric() || "_- ".contains(character);
        let name = name.strip_suffix(".png").unwrap_or(name);
        ensure!(!name.is_empty() && name.chars().all(is_plain), "a screen's name is letters, digits, spaces, _ and -");
        let [recorded, actual, diff] =
            ["png", "actual.png", "diff.png"].map(|end| self.folder.join(format!("{name}.{end}")));
        let screen = picture.to_indices().to_vec();
        let expected = read(&recorded);

        if !matches!(&expected, Ok(Some(expected)) if *expected == screen) {
            if !self.update {
                self.write(&actual, &screen)?;
                let (shown, actual) = (recorded.display(), actual.display());
                let Some(expected) = expected? else {
                    bail!("there is no {shown} yet: look at {actual}, and if it is right record it with --update");
                };
                let marked = mark_differences(&screen, &expected);
                self.write(&diff, &marked)?;
                let count = counted(marked.iter().filter(|&&colour| colour == RED).count(), "pixel");
                bail!("the screen differs from {shown} in {count}: see {actual} and {}", diff.display());
            }
            self.write(&recorded, &screen)?;
            terminal::say(&format!("recorded {}", recorded.display()));
        }
        // They are there only after a failure.
        let _ = [actual, diff].map(fs::remove_file);
        Ok(())
    }

    fn write(&self, path: &Path, pixels: &[u8]) -> Result<()> {
        overwrite::check(path, OutputKind::Other, &self.cart, &[])?;
        let png = Image { width: SIDE, height: SIDE, pixels: pixels.to_vec(), off_palette: 0 }.to_png()?;
        let written = fs::create_dir_all(&self.folder).and_then(|()| disk::write_atomically(path, &png));
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let cannot_read = || format!("cannot read {}", path.display());
    let file = match disk::read_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file.with_context(cannot_read)?,
    };
    let Image { width, height, pixels, off_palette } =
        Image::from_png(&file, palette::RGB.len()).with_context(cannot_read)?;
    ensure!((width, height) == (SIDE, SIDE), "{} is {width}x{height}, and the screen is 128x128", path.display());
    ensure!(off_palette == 0, "{} has colours that the screen cannot show", path.display());
    Ok(Some(pixels))
}

/// Red where they differ, over a dim outline of the rest.
fn mark_differences(screen: &[u8], expected: &[u8]) -> Vec<u8> {
    let mark = |index: usize| match screen[index] {
        colour if colour != expected[index] => RED,
        colour if [1, SIDE].iter().any(|step| screen.get(index + step).is_some_and(|&next| next != colour)) => {
            DARK_BLUE
        }
        _ => BLACK,
    };
    (0..screen.len()).map(mark).collect()
}
