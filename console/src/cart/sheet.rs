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
    let offset = |position: usize, start: i32| usize::try_from(position as i64 - i64::from(start)).ok();
    for index in 0..(SIDE * SIDE).min(sheet.len() * 2) {
        let source = offset(index % SIDE, x).zip(offset(index / SIDE, y));
        if let Some(colour) = source.and_then(|(x, y)| image.pixel(x, y)) {
            let shift = index % 2 * 4;
            sheet[index / 2] = sheet[index / 2] & !(15 << shift) | (colour & 15) << shift;
        }
    }
}

/// The sheet that `sheet` begins with.
pub fn to_image(sheet: &[u8]) -> Image {
    let mut pixels: Vec<u8> = sheet.iter().flat_map(|pair| [pair & 15, pair >> 4]).take(SIDE * SIDE).collect();
    pixels.resize(SIDE * SIDE, 0);
    Image { width: SIDE, height: SIDE, pixels, off_palette: 0 }
}
