//! Tiled's JSON map format, in which 0 is no tile and a tileset counts from its `firstgid`.

use anyhow::{Context, Result, bail, ensure};
use kart8_console::cart::{lines, sheet};
use serde::Deserialize;
use serde_json::json;

use super::map::{SHEET_COLUMNS, TILE_SIZE, Tiles, WIDTH};

/// Merges the visible tile layers, the upper over the lower. The first tileset stands for the sprite sheet.
pub fn parse(file: &[u8]) -> Result<Tiles> {
    let map: Map = serde_json::from_slice(&lines::to_utf8(file)?).context("it is not a Tiled map")?;
    ensure!(!map.infinite, "the map is infinite: clear Infinite in Tiled's map properties");
    let first = map.tilesets.iter().map(|tileset| tileset.firstgid).min().unwrap_or(1);
    let mut tiles = Tiles::default();
    merge(&map.layers, first, &mut tiles)?;
    Ok(tiles)
}

/// `tileset` is the path from the map to a picture of the sprite sheet.
pub fn format(tiles: &Tiles, tileset: &str) -> String {
    let number = |&sprite: &u8| if sprite == 0 { 0 } else { u32::from(sprite) + 1 };
    let data: Vec<_> = tiles.rows.iter().flatten().map(number).collect();
    let height = tiles.rows.len();
    let map = json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": WIDTH, "height": height, "tilewidth": TILE_SIZE, "tileheight": TILE_SIZE,
        "backgroundcolor": "#000000", "nextlayerid": 2, "nextobjectid": 1,
        "layers": [{
            "type": "tilelayer", "id": 1, "name": "map", "visible": true, "opacity": 1,
            "x": 0, "y": 0, "width": WIDTH, "height": height, "data": data,
        }],
        "tilesets": [{
            "firstgid": 1, "name": "sprites", "image": tileset, "imagewidth": sheet::SIDE, "imageheight": sheet::SIDE,
            "tilewidth": TILE_SIZE, "tileheight": TILE_SIZE, "columns": SHEET_COLUMNS, "tilecount": 256,
            "margin": 0, "spacing": 0,
        }],
    });
    format!("{map}\n")
}

#[derive(Deserialize)]
struct Map {
    layers: Vec<Layer>,
    #[serde(default)]
    tilesets: Vec<Tileset>,
    #[serde(default)]
    infinite: bool,
}

#[derive(Deserialize)]
struct Tileset {
    firstgid: u32,
}

/// A tile layer has `data`, a group has `layers`, and the other kinds have neither.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    name: String,
    visible: Option<bool>,
    width: usize,
    height: usize,
    data: Option<serde_json::Value>,
    layers: Vec<Layer>,
}

fn merge(layers: &[Layer], first: u32, tiles: &mut Tiles) -> Result<()> {
    for layer in layers.iter().filter(|layer| layer.visible != Some(false)) {
        merge_tiles(layer, first, tiles).with_context(|| format!("layer `{:.40}`", layer.name))?;
        merge(&layer.layers, first, tiles)?;
    }
    Ok(())
}

fn merge_tiles(layer: &Layer, first: u32, tiles: &mut Tiles) -> Result<()> {
    let Layer { width, height, data: Some(ref data), .. } = *layer else { return Ok(()) };
    if data.is_string() {
        bail!("its tiles are in Base64: set Tile Layer Format to CSV in Tiled's map properties");
    }
    let numbers = Vec::<u32>::deserialize(data)?;
    let is_whole = width > 0 && width.checked_mul(height) == Some(numbers.len());
    ensure!(is_whole, "it is {width}x{height}, but has {} tiles", numbers.len());

    tiles.rows.resize(tiles.rows.len().max(height), Vec::new());
    for (y, row) in numbers.chunks(width).enumerate() {
        if tiles.rows[y].len() < width {
            tiles.rows[y].resize(width, 0);
        }
        for (x, &number) in row.iter().enumerate().filter(|&(_, &number)| number != 0) {
            let sprite = tiles.sprite(number, first);
            tiles.rows[y][x] =
                sprite.with_context(|| format!("the tile at {x},{y} is not among the first tileset's first 256"))?;
        }
    }
    Ok(())
}
