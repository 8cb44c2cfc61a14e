//! A sprite's picture, as the game shows it.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use kart8_console::assets::{Assets, Import, Imports};
use kart8_console::cart::{Image, sheet};

use super::cart::AnalysedCart;

const SIDE: usize = 8;
const ENLARGEMENT: usize = 8;

/// What each cart imports. Finding out starts the cart, so it is done once for each save; and half-typed code cannot
/// start, so the last answer stands until there is a better one.
#[derive(Default)]
pub struct Sheets {
    imports: HashMap<PathBuf, Vec<Import>>,
    fresh: HashSet<PathBuf>,
}

impl Sheets {
    pub fn reread(&mut self) {
        self.fresh.clear();
    }

    pub fn sprite(&mut self, cart: &AnalysedCart, number: u8) -> Option<Image> {
        let (key, name) = (&cart.identities[0], &cart.analysis.files()[0].path);
        if !self.fresh.contains(key)
            && let Ok(imports) = Imports::find(cart.files.clone(), name)
        {
            self.imports.insert(key.clone(), imports.at_start);
            self.fresh.insert(key.clone());
        }
        let assets = Assets::read(&cart.files, name, self.imports.get(key)?).ok()?;
        let columns = sheet::SIDE / SIDE;
        let (left, top) = (usize::from(number) % columns * SIDE, usize::from(number) / columns * SIDE);
        Some(square(SIDE, |x, y| sheet::pixel(&assets.cart().data[..], left + x, top + y)))
    }
}

/// A `data:` address of an enlarged PNG.
pub fn as_address(sprite: &Image) -> Option<String> {
    let enlarged = square(SIDE * ENLARGEMENT, |x, y| sprite.pixel(x / ENLARGEMENT, y / ENLARGEMENT).unwrap_or(0));
    Some(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(enlarged.to_png().ok()?)))
}

/// Each pixel's colour in hexadecimal, twice so that it is square. The see-through ones are dots.
pub fn as_digits(sprite: &Image) -> String {
    let digits = |&colour: &u8| if colour == 0 { " .".to_owned() } else { format!("{colour:x}{colour:x}") };
    sprite.pixels.chunks(SIDE).map(|row| row.iter().map(digits).collect::<String>() + "\n").collect()
}

fn square(side: usize, colour: impl Fn(usize, usize) -> u8) -> Image {
    let pixels = (0..side * side).map(|index| colour(index % side, index / side)).collect();
    Image { width: side, height: side, pixels, off_palette: 0 }
}
