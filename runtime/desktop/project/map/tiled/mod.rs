//! Tiled's maps. The `tiled` crate reads them, once [`json`] has turned JSON into XML and [`filter`] has checked that.

mod filter;
pub mod json;
mod placement;

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use kart8_console::cart::lines;
use tiled::{Loader, ResourceReader};

use super::grid::{Cells, SPRITE_SIZE};
use crate::platform::{disk, terminal};

/// Merges the visible tile layers, the upper over the lower.
///
/// `pictures` are the files that the game imports, each with the place of its corner on the sprite sheet.
pub fn read(path: &Path, file: &[u8], pictures: &[(PathBuf, (i32, i32))], cells: &mut Cells) -> Result<()> {
    let xml = to_checked_xml(file, json::map_to_xml)?;
    let mut loader = Loader::with_reader(Documents { map: Some(xml), missing: Vec::new() });
    let map = loader.load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path, err } => anyhow!("its tileset {}: {err}", path.display()),
        other => anyhow!("it is not a Tiled map: {other}"),
    })?;
    for tileset in &loader.reader().missing {
        let missing = format!("the tileset {} is missing", tileset.display());
        ensure!([map.tile_width, map.tile_height] == [SPRITE_SIZE as u32; 2], missing);
        terminal::say(&format!("warning: {missing}, so it counts as 16 columns of 8x8 tiles"));
    }
    placement::place(&map, pictures, cells)
}

/// Gives the map, and then the tilesets that it names.
struct Documents {
    map: Option<Vec<u8>>,
    /// The tilesets for which the sprite sheet had to stand in.
    missing: Vec<PathBuf>,
}

impl ResourceReader for Documents {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        if let Some(map) = self.map.take() {
            return Ok(Cursor::new(map));
        }
        let file = match disk::read_file(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.missing.push(path.to_owned());
                b"{}".to_vec()
            }
            file => file?,
        };
        let xml = to_checked_xml(&file, json::tileset_to_xml);
        xml.map(Cursor::new).map_err(|error| io::Error::other(format!("{error:#}")))
    }
}

/// Either kind of map may name either kind of tileset.
fn to_checked_xml(file: &[u8], from_json: fn(&[u8]) -> Result<String>) -> Result<Vec<u8>> {
    let text = lines::to_utf8(file)?;
    match text.trim_ascii_start().first().context("the file is empty")? {
        b'<' => filter::filter(&String::from_utf8_lossy(&text)),
        _ => filter::filter(&from_json(&text)?),
    }
}
