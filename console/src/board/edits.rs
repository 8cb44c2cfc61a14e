//! What an editor has changed in a cart's data, whether or not its files have caught up.

use crate::cart::{Image, sheet};
use crate::hardware::address::ROM_END;

/// Bytes that lie over a cart's sprites, map, flags, music and sfx. See [`Machine::edit`](crate::Machine::edit).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edits {
    /// The cart that they belong to.
    pub path: String,
    /// The paths of the imported pictures that they belong to, in the order of
    /// [`Machine::imports`](crate::Machine::imports). A game that imports others keeps its own sprites.
    pub pictures: Vec<String>,
    bytes: Vec<Option<u8>>,
}

impl Edits {
    /// No edits yet.
    pub fn new(path: String, pictures: Vec<String>) -> Self {
        Self { path, pictures, bytes: vec![None; ROM_END] }
    }

    /// An address beyond the cart's data, which ends at 0x4300, is ignored.
    pub fn set(&mut self, address: usize, byte: u8) {
        if let Some(edited) = self.bytes.get_mut(address) {
            *edited = Some(byte);
        }
    }

    /// Each edited address with its byte, in rising order.
    pub fn bytes(&self) -> impl Iterator<Item = (usize, u8)> {
        self.bytes.iter().enumerate().filter_map(|(address, byte)| Some((address, (*byte)?)))
    }

    /// Changes a picture that is about to be imported with its top left corner at `left`, `top`.
    pub(crate) fn paint(&self, image: &mut Image, (left, top): (i32, i32)) {
        for (x, y) in sheet::positions() {
            if let Some(pair) = self.bytes[(y * sheet::SIDE + x) / 2]
                && let Ok(image_x) = usize::try_from(x as i64 - i64::from(left))
                && let Ok(image_y) = usize::try_from(y as i64 - i64::from(top))
                && image.pixel(image_x, image_y).is_some()
            {
                image.pixels[image_y * image.width + image_x] = sheet::pixel(&[pair], x % 2, 0);
            }
        }
    }
}
