//! Pictures and sound, written to files.

mod album;
mod animation;
mod outputs;
mod still;
mod trace;
mod wav;

pub use album::Album;
pub use outputs::Outputs;

use kart8_console::Picture;

/// Repeats each of the `width`-pixel rows `scale` times in both directions.
fn enlarge(pixels: &[u8], width: usize, scale: usize) -> Vec<u8> {
    let mut enlarged = Vec::with_capacity(pixels.len() * scale * scale);
    for row in pixels.chunks_exact(width) {
        let start = enlarged.len();
        row.iter().for_each(|&pixel| enlarged.extend(std::iter::repeat_n(pixel, scale)));
        (1..scale).for_each(|_| enlarged.extend_from_within(start..start + width * scale));
    }
    enlarged
}

const PIXELS: usize = Picture::SIZE * Picture::SIZE;
