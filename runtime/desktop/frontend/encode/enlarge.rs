//! Whole-number scaling.

/// Repeats each of the `width`-pixel rows `scale` times in both directions.
pub fn enlarge(pixels: &[u8], width: usize, scale: usize) -> Vec<u8> {
    let mut enlarged = Vec::with_capacity(pixels.len() * scale * scale);
    for row in pixels.chunks_exact(width) {
        let start = enlarged.len();
        for &pixel in row {
            enlarged.extend(std::iter::repeat_n(pixel, scale));
        }
        for _ in 1..scale {
            enlarged.extend_from_within(start..start + width * scale);
        }
    }
    enlarged
}
