//! A cart's sprites, map and sounds as the running game sees them, and the way back to the files that they came from.
//!
//! A game may `import()` pictures over its sprite sheet. [`Assets`] applies them, and sends each changed pixel back to
//! the picture that it came from.
//!
//! ```
//! use kart8_console::MemoryFiles;
//! use kart8_console::assets::{Assets, Imports};
//! use kart8_console::cart::Image;
//!
//! let dot = Image { width: 1, height: 1, pixels: vec![9], off_palette: 0 };
//! let files = MemoryFiles::default().with("game.lua", "import('dot.png')").with("dot.png", dot.to_png()?);
//! let imports = Imports::find(files.clone(), "game.lua")?;
//! let assets = Assets::read(&files, "game.lua", &imports.at_start)?;
//! assert_eq!(assets.cart().data[0], 9);
//!
//! let changed = assets.edit(|cart| cart.data[0] = 8)?;
//! assert_eq!(changed[0].path, "dot.png");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod imports;
mod repaint;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

pub use crate::board::Import;
pub use imports::{ImportCall, ImportTarget, Imports};

use crate::cart::{self, Cart, FormatError, sheet};
use crate::{Area, CartError, Files, LoadError};

/// A cart with its imported pictures applied, as its files were when they were read.
#[derive(Clone, Debug)]
pub struct Assets {
    path: String,
    /// The contents of the cart's file and of each picture's, by path.
    files: BTreeMap<String, Vec<u8>>,
    cart: Cart,
    pictures: Vec<ImportedPicture>,
}

/// A picture, and the part of the sprite sheet that it covers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImportedPicture {
    /// Its file, and where its top left corner lies.
    pub import: Import,
    /// In pixels of the sheet.
    pub columns: Range<usize>,
    /// In pixels of the sheet.
    pub rows: Range<usize>,
}

/// What a host must write for an edit to last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChangedFile {
    /// A path in [`Area::Cart`].
    pub path: String,
    /// The whole of the new file.
    pub contents: Vec<u8>,
}

/// Why a cart's assets cannot be read or changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AssetError {
    /// The cart or one of its pictures cannot be read.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// The code does not compile, so there is no telling what it imports.
    #[error(transparent)]
    Code(#[from] CartError),
    /// A file cannot hold the change.
    #[error("cannot change {path}: {cause}")]
    Unwritable {
        /// The cart or the picture.
        path: String,
        /// Why not.
        cause: FormatError,
    },
    /// One pixel of a picture would need two colours.
    #[error("cannot change {0}: it is imported at several places, and they would differ")]
    Conflict(String),
    /// The picture is a `.p8.png`.
    #[error("cannot change {0}: it is a cart, which painting on it would destroy")]
    PictureIsCart(String),
    /// The picture has frames after the one that is imported.
    #[error("cannot change {0}: it is animated, and its other frames would be lost")]
    Animated(String),
}

impl Assets {
    /// Reads the cart at `path`, and applies `imports` in order.
    ///
    /// They come from [`Imports::find`], or for a running game from [`Machine::imports`](crate::Machine::imports).
    pub fn read(files: &dyn Files, path: &str, imports: &[Import]) -> Result<Self, AssetError> {
        let (cart, file) = read_cart(files, path)?;
        let mut assets = Self {
            path: path.to_owned(),
            files: BTreeMap::from([(path.to_owned(), file)]),
            cart,
            pictures: Vec::new(),
        };
        for import in imports {
            let file = files.read(Area::Cart, &import.path).map_err(|cause| unreadable(&import.path, cause))?;
            let image = sheet::decode_png(&file).map_err(|cause| malformed(&import.path, cause))?;
            let (left, top) = import.corner;
            sheet::paste(&image, &mut assets.cart.data[..], left, top);
            assets.files.insert(import.path.clone(), file);
            assets.pictures.push(ImportedPicture {
                import: import.clone(),
                columns: clip(left, image.width),
                rows: clip(top, image.height),
            });
        }
        Ok(assets)
    }

    /// The cart with the pictures in its data.
    pub fn cart(&self) -> &Cart {
        &self.cart
    }

    /// In the order in which they are imported, so a later one covers an earlier.
    pub fn pictures(&self) -> &[ImportedPicture] {
        &self.pictures
    }

    /// The picture that a pixel of the sheet comes from, or `None` if it is the cart's own.
    pub fn picture_at(&self, x: usize, y: usize) -> Option<&ImportedPicture> {
        self.pictures.iter().rfind(|picture| picture.columns.contains(&x) && picture.rows.contains(&y))
    }

    /// Lets `change` alter a copy of [`cart`](Self::cart), and gives the files that must change with it.
    ///
    /// A changed pixel goes to the picture that it came from, and all else to the cart's file as [`cart::edit`] puts it
    /// there. Map rows 32 to 63 are pixels too.
    pub fn edit(&self, change: impl FnOnce(&mut Cart)) -> Result<Vec<ChangedFile>, AssetError> {
        let mut edited = self.cart.clone();
        change(&mut edited);

        let mut changed = Vec::new();
        for (path, pixels) in self.changed_pixels(&edited)? {
            if Cart::read(path, &self.files[path]).is_ok() {
                return Err(AssetError::PictureIsCart(path.to_owned()));
            }
            if repaint::is_animated(&self.files[path]) {
                return Err(AssetError::Animated(path.to_owned()));
            }
            let contents = repaint::repaint(&self.files[path], &pixels).map_err(|cause| unwritable(path, cause))?;
            changed.push(ChangedFile { path: path.to_owned(), contents });
        }

        let file = &self.files[&self.path];
        let contents = cart::edit(&self.path, file, |stored| {
            self.restore_covered_pixels(&mut edited, stored);
            *stored = edited;
        });
        let contents = contents.map_err(|cause| unwritable(&self.path, cause))?;
        if contents != *file {
            changed.push(ChangedFile { path: self.path.clone(), contents });
        }
        Ok(changed)
    }

    /// The new colours for each picture's file, by their places in that picture.
    fn changed_pixels(&self, edited: &Cart) -> Result<BTreeMap<&str, repaint::Pixels>, AssetError> {
        let mut changes = BTreeMap::<&str, repaint::Pixels>::new();
        for (x, y) in sheet::positions() {
            let colour = sheet::pixel(&edited.data[..], x, y);
            if colour != sheet::pixel(&self.cart.data[..], x, y)
                && let Some(ImportedPicture { import, .. }) = self.picture_at(x, y)
            {
                let (left, top) = import.corner;
                let place = ((x as i32 - left) as usize, (y as i32 - top) as usize);
                let earlier = changes.entry(&import.path).or_default().insert(place, colour);
                if earlier.is_some_and(|earlier| earlier != colour) {
                    return Err(AssetError::Conflict(import.path.clone()));
                }
            }
        }
        Ok(changes)
    }

    /// The cart's own pixels under a picture stay as they are stored.
    fn restore_covered_pixels(&self, edited: &mut Cart, stored: &Cart) {
        for (x, y) in sheet::positions() {
            if self.picture_at(x, y).is_some() {
                sheet::set_pixel(&mut edited.data[..], x, y, sheet::pixel(&stored.data[..], x, y));
            }
        }
    }
}

/// The cart, and the file that it was read from.
fn read_cart(files: &dyn Files, path: &str) -> Result<(Cart, Vec<u8>), LoadError> {
    let file = files.read(Area::Cart, path).map_err(|cause| unreadable(path, cause))?;
    let cart = Cart::read(path, &file).map_err(|cause| malformed(path, cause))?;
    Ok((cart, file))
}

/// What lies on the sheet of `length` pixels from `start`.
fn clip(start: i32, length: usize) -> Range<usize> {
    let on_sheet = |position: i64| position.clamp(0, sheet::SIDE as i64) as usize;
    on_sheet(start.into())..on_sheet(i64::from(start) + length as i64)
}

fn unreadable(path: &str, cause: io::Error) -> LoadError {
    LoadError::Unreadable { path: path.to_owned(), cause }
}

fn malformed(path: &str, cause: FormatError) -> LoadError {
    LoadError::Format { path: path.to_owned(), cause }
}

fn unwritable(path: &str, cause: FormatError) -> AssetError {
    AssetError::Unwritable { path: path.to_owned(), cause }
}
