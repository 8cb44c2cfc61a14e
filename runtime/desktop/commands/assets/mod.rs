//! `kart8 convert`, `import` and `export`: moving carts and their parts to and from other programs.

mod convert;
mod export;
mod flatten;
mod gather;
mod import;
mod map;
mod program;
mod sound;
mod tiled_csv;
mod tiled_json;

pub use convert::{ConvertArgs, convert};
pub use export::{ExportArgs, export};
pub use import::{ImportArgs, import};

use std::path::Path;

use anyhow::{Context, Result, ensure};
use kart8_console::cart::{Cart, Format};

use crate::platform::disk;
use crate::platform::terminal;

/// What a file holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Cart,
    Sheet,
    Label,
    MapPicture,
    MapCsv,
    MapJson,
    Sound,
}

impl Kind {
    /// The first ending that fits decides.
    const ENDINGS: [(&str, Self); 7] = [
        ("label.png", Self::Label),
        (".map.png", Self::MapPicture),
        (".png", Self::Sheet),
        (".csv", Self::MapCsv),
        (".json", Self::MapJson),
        (".tmj", Self::MapJson),
        (".wav", Self::Sound),
    ];

    /// `as_label` is the `--label` option.
    fn of(file: &Path, as_label: bool) -> Result<Option<Self>> {
        let name = file.to_string_lossy().to_ascii_lowercase();
        let by_ending = || Self::ENDINGS.into_iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, kind)| kind);
        let kind = Format::of(&name).map(|_| Self::Cart).or_else(by_ending);
        let is_picture = matches!(kind, Some(Self::Sheet | Self::Label | Self::MapPicture));
        ensure!(is_picture || !as_label, "--label needs a .png picture, which {} is not", file.display());
        Ok(if as_label { Some(Self::Label) } else { kind })
    }
}

/// The cart, and the file that it was read from.
fn read_cart(path: &Path) -> Result<(Cart, Vec<u8>)> {
    let file = read(path)?;
    let cart = Cart::read(&path.to_string_lossy(), &file).with_context(|| format!("cannot read {}", path.display()))?;
    Ok((cart, file))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    disk::read_file(path).with_context(|| format!("cannot read {}", path.display()))
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    disk::write_atomically(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn warn(message: &str) {
    terminal::say(&format!("warning: {message}"));
}
