//! A cart's map as a grid of sprite numbers.

use anyhow::{Result, bail, ensure};
use kart8_console::cart::{Cart, Image};
use kart8_console::hardware::address::{MAP, SHARED_MAP};

use super::warn;

/// Rows of sprite numbers, in which 0 is an empty cell.
#[derive(Debug, Default)]
pub struct Tiles {
    pub rows: Vec<Vec<u8>>,
    /// How many were flipped or rotated in Tiled, which a cart's map cannot express.
    pub flipped: usize,
}

pub const WIDTH: usize = 128;
pub const HEIGHT: usize = 64;
/// The rows after these share their memory with the lower half of the sprite sheet.
pub const OWN_ROWS: usize = 32;
pub const TILE_SIZE: usize = 8;
pub const SHEET_COLUMNS: usize = 16;

/// Tiled keeps a tile's flips in the top four bits of its number.
const FLIP_BITS: u32 = 0xf000_0000;

impl Tiles {
    /// The first `height` rows of the cart's map.
    pub fn of(cart: &Cart, height: usize) -> Self {
        Self { rows: (0..height).map(|y| cart.data[address(0, y)..][..WIDTH].to_vec()).collect(), flipped: 0 }
    }

    /// The sprite for a number of Tiled's, in a tileset that counts from `first`.
    pub fn sprite(&mut self, number: u32, first: u32) -> Option<u8> {
        self.flipped += usize::from(number & FLIP_BITS != 0);
        u8::try_from((number & !FLIP_BITS).checked_sub(first)?).ok()
    }

    /// Replaces the part of the cart's map that these cover when their top left corner is at `left`, `top`.
    pub fn paste(&self, cart: &mut Cart, left: usize, top: usize) -> Result<()> {
        ensure!(self.rows.iter().any(|row| !row.is_empty()), "it has no tiles");
        let rows = (top..).zip(&self.rows);
        let cells = rows.flat_map(|(y, row)| (left..).zip(row).map(move |(x, &tile)| (x, y, tile)));
        // A map that is merely drawn on a tall canvas must not wipe the sprites.
        let height = if cells.clone().any(|(_, y, tile)| y >= OWN_ROWS && tile != 0) { HEIGHT } else { OWN_ROWS };
        let mut overwrites_sprites = false;
        for (x, y, tile) in cells {
            if x < WIDTH && y < height {
                let old = std::mem::replace(&mut cart.data[address(x, y)], tile);
                overwrites_sprites |= y >= OWN_ROWS && old != tile;
            } else if tile != 0 {
                bail!("it has a tile at {x},{y}, outside the {WIDTH}x{HEIGHT} map");
            }
        }
        if overwrites_sprites {
            warn("map rows 32 to 63 share their memory with sprites 128 to 255, which have changed with them");
        }
        if self.flipped > 0 {
            warn(&format!("a cart's map cannot flip or rotate tiles: {} left upright", self.flipped));
        }
        Ok(())
    }

    /// The map as `map()` draws it on black.
    pub fn draw(&self, sheet: &Image) -> Image {
        let (width, height) = (WIDTH * TILE_SIZE, self.rows.len() * TILE_SIZE);
        let colour = |x: usize, y: usize| {
            let sprite = usize::from(*self.rows[y / TILE_SIZE].get(x / TILE_SIZE).filter(|&&sprite| sprite != 0)?);
            let (left, top) = (sprite % SHEET_COLUMNS * TILE_SIZE, sprite / SHEET_COLUMNS * TILE_SIZE);
            sheet.pixel(left + x % TILE_SIZE, top + y % TILE_SIZE)
        };
        let pixels = (0..width * height).map(|index| colour(index % width, index / width).unwrap_or(0)).collect();
        Image { width, height, pixels, off_palette: 0 }
    }
}

fn address(x: usize, y: usize) -> usize {
    let start = if y < OWN_ROWS { MAP } else { SHARED_MAP };
    start + y % OWN_ROWS * WIDTH + x
}
