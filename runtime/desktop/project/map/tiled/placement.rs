//! From Tiled's tiles to sprites: each cell gets the sprite whose pixels Tiled shows there.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use kart8_console::cart::sheet;
use tiled::{ChunkData, Layer, LayerTileData, LayerType, Map, Orientation, TileLayer, Tileset};

use crate::project::map::grid::{self, Cells, SHEET_COLUMNS, SPRITE_SIZE};
use crate::project::overwrite::is_same_file;

/// A size or a place, in sprites.
#[derive(Clone, Copy, Default)]
struct Sprites {
    x: i64,
    y: i64,
}

/// Where a tileset's tiles are on the sprite sheet, and how they are drawn.
struct TileSource {
    corner: Sprites,
    tile_size: Sprites,
    columns: i64,
    offset: Sprites,
}

struct Placement<'a> {
    /// The size of a cell of Tiled's grid.
    cell_size: Sprites,
    /// For each tileset. One that cannot be used is no fault until a tile needs it.
    sources: Vec<Result<TileSource>>,
    cells: &'a mut Cells,
}

pub fn place(map: &Map, pictures: &[(PathBuf, (i32, i32))], cells: &mut Cells) -> Result<()> {
    ensure!(map.orientation == Orientation::Orthogonal, "it is {}, and a cart's map is orthogonal", map.orientation);
    let cell_size = tile_size(map.tile_width, map.tile_height)?;
    let sources = (0..map.tilesets().len()).map(|index| TileSource::new(map, index, pictures)).collect();

    let mut layers = Vec::new();
    for layer in map.layers() {
        collect_layers(layer, (0.0, 0.0), &mut layers);
    }
    let mut placement = Placement { cell_size, sources, cells };
    for (_, tiles, _) in &layers {
        placement.clear_under(tiles)?;
    }
    for (layer, tiles, offset) in &layers {
        placement.place_layer(tiles, *offset).with_context(|| format!("layer `{:.40}`", layer.name))?;
    }
    ensure!(!(map.infinite() && cells.is_empty()), "it is an infinite map with no tiles");
    Ok(())
}

/// The visible tile layers from the lowest up, each with its offset in pixels and those of its groups.
fn collect_layers<'m>(layer: Layer<'m>, offset: (f32, f32), found: &mut Vec<(Layer<'m>, TileLayer<'m>, (f32, f32))>) {
    if !layer.visible {
        return;
    }
    let offset = (offset.0 + layer.offset_x, offset.1 + layer.offset_y);
    match layer.layer_type() {
        LayerType::Tiles(tiles) => found.push((layer, tiles, offset)),
        LayerType::Group(group) => {
            for layer in group.layers() {
                collect_layers(layer, offset, found);
            }
        }
        LayerType::Objects(_) | LayerType::Image(_) => {}
    }
}

/// Each tile with its column and row, from the top left.
fn tiles_of(layer: &TileLayer) -> Vec<(i32, i32, LayerTileData)> {
    let mut tiles = Vec::new();
    let mut add = |left: i32, top: i32, width: u32, height: u32| {
        for y in top..top + height as i32 {
            for x in left..left + width as i32 {
                if let Some(tile) = layer.get_tile(x, y) {
                    tiles.push((x, y, *tile));
                }
            }
        }
    };
    match layer {
        TileLayer::Finite(finite) => add(0, 0, finite.width(), finite.height()),
        TileLayer::Infinite(infinite) => {
            for ((x, y), _) in infinite.chunks() {
                add(x * ChunkData::WIDTH as i32, y * ChunkData::HEIGHT as i32, ChunkData::WIDTH, ChunkData::HEIGHT);
            }
        }
    }
    tiles.sort_by_key(|&(x, y, _)| (y, x));
    tiles
}

impl Placement<'_> {
    /// An infinite layer reaches as far as its tiles do.
    fn clear_under(&mut self, layer: &TileLayer) -> Result<()> {
        let mut width = i64::from(layer.width().unwrap_or(0));
        let mut height = i64::from(layer.height().unwrap_or(0));
        for (x, y, _) in tiles_of(layer) {
            width = width.max(i64::from(x) + 1);
            height = height.max(i64::from(y) + 1);
        }
        for y in 0..(height * self.cell_size.y).min(grid::HEIGHT as i64) {
            for x in 0..(width * self.cell_size.x).min(grid::WIDTH as i64) {
                self.cells.set(x, y, 0)?;
            }
        }
        Ok(())
    }

    fn place_layer(&mut self, layer: &TileLayer, offset: (f32, f32)) -> Result<()> {
        for (column, row, tile) in tiles_of(layer) {
            let offset = Sprites::from_pixels(offset.0.into(), offset.1.into()).context("its offset")?;
            let source = match &self.sources[tile.tileset_index()] {
                Ok(source) => source,
                Err(cause) => bail!("the tile at {column},{row}: {cause:#}"),
            };
            let first = source.first_sprite(tile.id()).with_context(|| {
                format!(
                    "the tile at {column},{row} is not among the first 256 sprites: it lies beyond the 128x128 sheet"
                )
            })?;
            if tile.flip_h || tile.flip_v || tile.flip_d {
                self.cells.flipped += 1;
            }
            // A tile that is larger than the grid stands on its cell's bottom left corner.
            let left = i64::from(column) * self.cell_size.x + offset.x + source.offset.x;
            let top = (i64::from(row) + 1) * self.cell_size.y - source.tile_size.y + offset.y + source.offset.y;
            for y in 0..source.tile_size.y {
                for x in 0..source.tile_size.x {
                    self.cells.set(left + x, top + y, ((first.y + y) * SHEET_COLUMNS as i64 + first.x + x) as u8)?;
                }
            }
        }
        Ok(())
    }
}

impl TileSource {
    /// A tileset lies where the game imports its picture. Failing that, the first lies at the top left of the sheet.
    fn new(map: &Map, index: usize, pictures: &[(PathBuf, (i32, i32))]) -> Result<Self> {
        // The filter puts a tileset of its own before the map's.
        ensure!(index > 0, "it belongs to no tileset");
        let tileset = &map.tilesets()[index];
        Self::of(tileset, &map.tilesets()[1], pictures).with_context(|| format!("tileset `{:.40}`", tileset.name))
    }

    fn of(tileset: &Tileset, first: &Tileset, pictures: &[(PathBuf, (i32, i32))]) -> Result<Self> {
        let image = tileset.image.as_ref().context("it is a collection of pictures, and must be one sheet")?;
        ensure!(
            tileset.margin == 0 && tileset.spacing == 0,
            "it has a margin or spacing, and the sprite sheet has none"
        );
        let tile_size = tile_size(tileset.tile_width, tileset.tile_height)?;
        let columns = match tileset.columns {
            0 => i64::from(image.width) / i64::from(tileset.tile_width),
            columns => columns.into(),
        };
        ensure!(columns > 0, "it does not say how many columns it has");
        // Such a picture may as well be an enlarged sheet, and then each tile would be one sprite.
        ensure!(
            tile_size.x == 1 || columns * tile_size.x <= SHEET_COLUMNS as i64,
            "its {columns} columns of {}-pixel tiles are wider than the sheet, which has {} pixels",
            tileset.tile_width,
            sheet::SIDE
        );

        let shows_first =
            first.image.as_ref().is_some_and(|first| first.source == image.source && first.source.is_file());
        let corner = match pictures.iter().rfind(|(path, _)| is_same_file(path, &image.source)) {
            Some(&(_, (x, y))) => {
                Sprites::from_pixels(x.into(), y.into()).context("the place where the game imports it")?
            }
            None if std::ptr::eq(tileset, first) || shows_first => Sprites::default(),
            None => bail!(
                "a cart has one sprite sheet, so a second tileset must show the first one's picture, or one that the \
                 game imports"
            ),
        };
        let offset =
            Sprites::from_pixels(tileset.offset_x.into(), tileset.offset_y.into()).context("its drawing offset")?;
        Ok(Self { corner, tile_size, columns, offset })
    }

    /// The top left of a tile, if all of it is on the sheet.
    fn first_sprite(&self, tile: u32) -> Option<Sprites> {
        let x = self.corner.x + i64::from(tile) % self.columns * self.tile_size.x;
        let y = self.corner.y + i64::from(tile) / self.columns * self.tile_size.y;
        let fits = |start: i64, size: i64| start >= 0 && start + size <= SHEET_COLUMNS as i64;
        (fits(x, self.tile_size.x) && fits(y, self.tile_size.y)).then_some(Sprites { x, y })
    }
}

impl Sprites {
    fn from_pixels(x: f64, y: f64) -> Result<Self> {
        let size = SPRITE_SIZE as f64;
        ensure!(x % size == 0.0 && y % size == 0.0, "{x},{y} is not a multiple of {SPRITE_SIZE} pixels");
        Ok(Self { x: ((x / size) as i32).into(), y: ((y / size) as i32).into() })
    }
}

fn tile_size(width: u32, height: u32) -> Result<Sprites> {
    let fits = |side: u32| (1..=sheet::SIDE).contains(&(side as usize)) && side.is_multiple_of(SPRITE_SIZE as u32);
    ensure!(
        fits(width) && fits(height),
        "its tiles are {width}x{height} pixels, and each side must be a multiple of {SPRITE_SIZE}, up to {}",
        sheet::SIDE
    );
    Sprites::from_pixels(width.into(), height.into())
}
