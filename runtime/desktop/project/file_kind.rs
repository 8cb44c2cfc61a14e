//! What `import` and `export` take a file to hold, going by its name.

use std::path::Path;

use anyhow::{Result, ensure};
use kart8_console::cart::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Cart(Format),
    Sheet,
    Label,
    MapPicture,
    MapCsv,
    MapJson,
    MapTmx,
    Sound,
    Midi,
}

impl FileKind {
    /// The first ending that fits decides.
    const ENDINGS: &[(&str, Self)] = &[
        ("label.png", Self::Label),
        (".map.png", Self::MapPicture),
        (".png", Self::Sheet),
        (".csv", Self::MapCsv),
        (".json", Self::MapJson),
        (".tmj", Self::MapJson),
        (".tmx", Self::MapTmx),
        (".wav", Self::Sound),
        (".mid", Self::Midi),
        (".midi", Self::Midi),
    ];

    pub fn of(file: &Path) -> Option<Self> {
        let name = file.to_string_lossy().to_ascii_lowercase();
        if let Some(format) = Format::of(&name) {
            return Some(Self::Cart(format));
        }
        Self::ENDINGS.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, kind)| kind)
    }

    /// The kind of a file that is given with `--label`.
    pub fn of_label(file: &Path) -> Result<Self> {
        let is_picture = matches!(Self::of(file), Some(Self::Sheet | Self::Label | Self::MapPicture));
        ensure!(is_picture, "--label needs a .png picture, which {} is not", file.display());
        Ok(Self::Label)
    }
}
