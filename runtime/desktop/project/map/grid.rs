//! A cart's map as a grid of sprite numbers, in which 0 is an empty cell.

use anyhow::{Result, bail, ensure};
use kart8_console::cart::{Cart, Image, sheet};
use kart8_console::hardware::address::{MAP, SHARED_MAP};

use crate::platform::terminal;

pub const WIDTH: usize = 128;
pub const HEIGHT: usize = 64;
/// The rows after these share their memory with the lower half of the sprite sheet.
pub const OWN_ROWS: usize = 32;
pub const SPRITE_SIZE: usize = 8;
pub const SHEET_COLUMNS: usize = 16;

/// The first `height` rows of the cart's map.
pub fn rows(cart: &Cart, height: usize) -> Vec<&[u8]> {
    (0..height).map(|y| &cart.data[address(0, y)..][..WIDTH]).collect()
}

/// Those rows as `map()` draws them on black.
pub fn draw(cart: &Cart, height: usize) -> Image {
    let mut pixels = Vec::new();
    for row in rows(cart, height) {
        for y in 0..SPRITE_SIZE {
            for &sprite in row {
                let left = usize::from(sprite) % SHEET_COLUMNS * SPRITE_SIZE;
                let top = usize::from(sprite) / SHEET_COLUMNS * SPRITE_SIZE;
                for x in 0..SPRITE_SIZE {
                    pixels.push(if sprite == 0 { 0 } else { sheet::pixel(&cart.data[..], left + x, top + y) });
                }
            }
        }
    }
    Image { width: WIDTH * SPRITE_SIZE, height: height * SPRITE_SIZE, pixels, off_palette: 0 }
}

/// The cells that an imported map covers.
pub struct Cells {
    /// Where the imported map's top left corner goes.
    left: i64,
    top: i64,
    sprites: Vec<Option<u8>>,
    /// How many tiles were flipped or rotated in Tiled, which a cart's map cannot express.
    pub flipped: usize,
}

impl Cells {
    pub fn at(left: u8, top: u8) -> Self {
        Self { left: left.into(), top: top.into(), sprites: vec![None; WIDTH * HEIGHT], flipped: 0 }
    }

    /// `x` and `y` count from the imported map's corner. Only an empty cell may lie outside the cart's map.
    pub fn set(&mut self, x: i64, y: i64, sprite: u8) -> Result<()> {
        let x = x + self.left;
        let y = y + self.top;
        if (0..WIDTH as i64).contains(&x) && (0..HEIGHT as i64).contains(&y) {
            self.sprites[y as usize * WIDTH + x as usize] = Some(sprite);
        } else if sprite != 0 {
            bail!("it has a tile at {x},{y}, outside the {WIDTH}x{HEIGHT} map");
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.sprites.iter().all(Option::is_none)
    }

    /// Replaces these cells of the cart's map.
    pub fn paste(&self, cart: &mut Cart) -> Result<()> {
        ensure!(!self.is_empty(), "it has no tiles");
        // A map that is merely drawn on a tall canvas must not wipe the sprites.
        let uses_shared_rows = self.sprites[OWN_ROWS * WIDTH..].iter().flatten().any(|&sprite| sprite != 0);
        let height = if uses_shared_rows { HEIGHT } else { OWN_ROWS };
        let sprites_before = cart.data[SHARED_MAP..MAP].to_vec();
        for (index, sprite) in self.sprites[..height * WIDTH].iter().enumerate() {
            if let Some(sprite) = *sprite {
                cart.data[address(index % WIDTH, index / WIDTH)] = sprite;
            }
        }
        if cart.data[SHARED_MAP..MAP] != sprites_before {
            terminal::say(
                "warning: map rows 32 to 63 share their memory with sprites 128 to 255, which have changed with them",
            );
        }
        if self.flipped > 0 {
            terminal::say(&format!("warning: a cart's map cannot flip or rotate tiles: {} left upright", self.flipped));
        }
        Ok(())
    }
}

fn address(x: usize, y: usize) -> usize {
    let start = if y < OWN_ROWS { MAP } else { SHARED_MAP };
    start + y % OWN_ROWS * WIDTH + x
}
