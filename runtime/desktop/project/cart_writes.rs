//! The real files that a tool cart writes with `cstore`, `save` and `export`, once the user has allowed it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use kart8_console::cart::{self, Cart, Format, Source, sheet};
use kart8_console::saves::StoredData;
use kart8_console::{Area, FileWrite, Files};
use kart8_disk::DataFolder;
use kart8_player::{Events, SaveStore};

use super::cart_files::CartFiles;
use super::file_kind::FileKind;
use super::map::{csv, grid};
use super::overwrite::{self, OutputKind};
use super::{cstore, sound};
use crate::platform::disk;
use crate::platform::folder::Folder;

/// The option that gives [`Writes::Allowed`].
pub const OPTION: &str = "--allow-writes";

/// Whether a cart may replace the files in its folder that it did not make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writes {
    Refused,
    Allowed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Served {
    Done,
    /// There has been a warning.
    Failed,
}

/// Does what the cart asks, or warns once for each of its functions.
pub fn serve(write: &FileWrite, files: &CartFiles, data: &DataFolder, writes: Writes, events: &mut Events) -> Served {
    let (function, path) = match write {
        // Storing into itself is how a game saves, and a game with no folder has only the data folder.
        FileWrite::Cstore { is_running: true, .. } if writes == Writes::Refused => return Served::Done,
        FileWrite::Cstore { .. } if files.disk().is_none() => return Served::Done,
        // A part that was found by its id only seems to lie in this folder.
        FileWrite::Cstore { path, .. } if path.starts_with('#') => return Served::Done,
        FileWrite::Cstore { path, .. } => ("cstore", path),
        FileWrite::Save { path, .. } => ("save", path),
        FileWrite::Export { path, .. } => ("export", path),
        _ => return Served::Done,
    };
    let Some(disk) = files.disk() else {
        events.warn_once(function, format!("{path} is not written: this cart has no folder of its own"));
        return Served::Failed;
    };
    if writes == Writes::Refused {
        let fate = if function == "cstore" { "; its data is kept in the data folder" } else { "" };
        let text = format!("{path} is not written{fate}. To let this cart write files, run it with {OPTION}");
        events.warn_once(function, text);
        return Served::Failed;
    }
    let tool = Tool { files, folder: disk.folder(), data };
    let written = match write {
        FileWrite::Cstore { save, data: stored, .. } => tool.store(path, stored, save),
        FileWrite::Save { source, cart, .. } => tool.save(path, source, cart),
        FileWrite::Export { is_label: true, cart, .. } => tool.export_label(path, cart),
        FileWrite::Export { cart, .. } => tool.export(path, cart),
        _ => Ok(()),
    };
    let Err(error) = written else { return Served::Done };
    events.warn_once(path, format!("{path} is not written: {error:#}"));
    Served::Failed
}

/// A cart that may write in its folder.
struct Tool<'a> {
    files: &'a CartFiles,
    folder: &'a Folder,
    data: &'a DataFolder,
}

impl Tool<'_> {
    fn store(&self, path: &str, stored: &StoredData, save: &str) -> Result<()> {
        let mut cart = cstore::write_into_cart(self.folder, path, stored)?;
        // The data folder's copy would go on lying over the cart after the file was put back or deleted.
        let _lock = self.data.lock();
        if let Ok(file) = self.data.read(save)
            && StoredData::parse(&file).is_some_and(|kept| kept.apply(&mut cart.data) == 0)
        {
            self.data.remove(save)?;
        }
        Ok(())
    }

    /// A `.p8` beside the running one keeps its text and its includes. Any other cart must stand alone.
    fn save(&self, path: &str, source: &str, cart: &Cart) -> Result<()> {
        let place = self.folder.place(path)?;
        let original = self.folder.find(source)?;
        let file = self.files.read(Area::Cart, source)?;
        let edited_file = || {
            cart::edit(source, &file, |saved| {
                saved.data.clone_from(&cart.data);
                saved.label.clone_from(&cart.label);
            })
        };
        if overwrite::is_same_file(&place, &original) {
            return Ok(disk::write_atomically(&place, &edited_file()?)?);
        }
        let format = Format::of(path).context("it is not named as a cart")?;
        let is_text = format == Format::Text && Format::detect(source, &file)? == format;
        let contents = if is_text && place.parent() == original.parent() {
            edited_file()?
        } else {
            let code = Source::expand(cart, source, self.files)?.text().to_vec();
            Cart { code, ..cart.clone() }.write(format)?
        };
        self.replace(path, OutputKind::Cart(format), &contents)
    }

    fn export(&self, path: &str, cart: &Cart) -> Result<()> {
        match FileKind::of(Path::new(path)) {
            Some(FileKind::Label) => self.export_label(path, cart),
            Some(FileKind::Sheet) if !path.to_ascii_lowercase().ends_with(".lua.png") => {
                self.replace(path, OutputKind::Sheet, &sheet::to_image(&cart.data[..]).to_png()?)
            }
            Some(FileKind::MapPicture) => {
                self.replace(path, OutputKind::Other, &grid::draw(cart, grid::OWN_ROWS).to_png()?)
            }
            Some(FileKind::MapCsv) => {
                self.replace(path, OutputKind::Other, csv::format(&grid::rows(cart, grid::OWN_ROWS)).as_bytes())
            }
            Some(FileKind::Sound) => {
                for (name, wav) in sound::render(cart, Path::new(path), sound::SoundChoice::default())? {
                    self.replace(&name.to_string_lossy(), OutputKind::Other, &wav)?;
                }
                Ok(())
            }
            _ => bail!("a running cart can export only carts, .png, .map.png, .csv and .wav files; see kart8 export"),
        }
    }

    fn export_label(&self, path: &str, cart: &Cart) -> Result<()> {
        FileKind::of_label(Path::new(path))?;
        let label = cart.label.as_ref().context("the cart has no label")?;
        self.replace(path, OutputKind::Other, &label.to_image().to_png()?)
    }

    /// A file that no cart made is replaced only by its own kind, and is backed up.
    fn replace(&self, path: &str, kind: OutputKind, contents: &[u8]) -> Result<()> {
        let place = self.folder.place(path)?;
        let is_as_named = FileKind::of(&place) == FileKind::of(Path::new(path));
        if place.exists() && !(is_as_named && self.data.is_cart_made(&place)) {
            // A sprite editor saves the very picture that it imports.
            let is_picture = is_as_named && Cart::read(path, &disk::read_file(&place)?).is_err();
            if kind != OutputKind::Sheet || !is_picture {
                overwrite::check(&place, kind, self.files, &[])?;
            }
            let name = place.file_name().unwrap_or_default().to_string_lossy();
            self.data.keep_copy(&place, &name).context("the old file cannot be backed up")?;
        }
        Ok(self.data.replace_cart_made(&place, contents)?)
    }
}
