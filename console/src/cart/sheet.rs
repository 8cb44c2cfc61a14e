//! The sprite sheet as a picture.

use super::{FormatError, Image};

/// The sheet's width and height in pixels.
pub const SIDE: usize = 128;

/// Fits a PNG to the 16 colours that a sprite can have.
pub fn decode_png(file: &[u8]) -> Result<Image, FormatError> {
    Image::from_png(file, 16)
}

/// Draws `image` with its top left corner at `x`, `y` into the sheet that `sheet` begins with, clipped to its edges.
pub fn paste(image: &Image, sheet: &mut [u8], x: i32, y: i32) {
    for (sheet_x, sheet_y) in positions().take(sheet.len() * 2) {
        if let Ok(image_x) = usize::try_from(sheet_x as i64 - i64::from(x))
            && let Ok(image_y) = usize::try_from(sheet_y as i64 - i64::from(y))
            && let Some(colour) = image.pixel(image_x, image_y)
        {
            set_pixel(sheet, sheet_x, sheet_y, colour);
        }
    }
}

/// The sheet that `sheet` begins with.
pub fn to_image(sheet: &[u8]) -> Image {
    let mut pixels: Vec<u8> = sheet.iter().flat_map(|pair| [pair & 15, pair >> 4]).take(SIDE * SIDE).collect();
    pixels.resize(SIDE * SIDE, 0);
    Image { width: SIDE, height: SIDE, pixels, off_palette: 0 }
}

/// Each x and y of the sheet, row by row.
pub(crate) fn positions() -> impl Iterator<Item = (usize, usize)> {
    (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE))
}

/// The colour at `x`, `y`.
///
/// # Panics
/// If `sheet` ends before that pixel.
pub fn pixel(sheet: &[u8], x: usize, y: usize) -> u8 {
    sheet[(y * SIDE + x) / 2] >> (x % 2 * 4) & 15
}

/// Changes the colour at `x`, `y`.
///
/// # Panics
/// If `sheet` ends before that pixel.
pub fn set_pixel(sheet: &mut [u8], x: usize, y: usize, colour: u8) {
    let pair = &mut sheet[(y * SIDE + x) / 2];
    let shift = x % 2 * 4;
    *pair = *pair & !(15 << shift) | (colour & 15) << shift;
}
