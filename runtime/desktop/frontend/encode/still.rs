//! Screenshots.

use std::io;

use kart8_console::Picture;
use kart8_console::hardware::palette::RGB;

use super::enlarge::enlarge;

/// A true-colour PNG, so that its pixels are the very bytes that a trace sums.
pub fn to_png(picture: &Picture, scale: u8) -> io::Result<Vec<u8>> {
    let indices = enlarge(&picture.to_indices(), Picture::SIZE, scale.into());
    let pixels: Vec<_> = indices.into_iter().map(|index| RGB[usize::from(index)]).collect();
    let side = Picture::SIZE as u32 * u32::from(scale);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    writer.finish()?;
    Ok(file)
}
