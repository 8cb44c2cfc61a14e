//! Where the canvas lies in the window, and enlarging it to there. minifb's own scaling blurs.

use kart8_console::{Overlay, RGB};
use kart8_player::input::Point;
use kart8_player::ui::Scaling;

/// A width and a height.
pub type Size = (usize, usize);
/// In the window's pixels.
pub type Position = (f32, f32);

/// The canvas is centred in the window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Viewport {
    window: Size,
    canvas: Size,
    scaling: Scaling,
    /// Of the enlarged canvas.
    pub size: Size,
}

impl Viewport {
    pub fn new(window: Size, canvas: Size, scaling: Scaling) -> Self {
        let scale = whole_scale(window, canvas);
        let mut size = (canvas.0 * scale, canvas.1 * scale);
        if scaling == Scaling::Fit {
            let width = window.0.min(window.1 * canvas.0 / canvas.1);
            size = size.max((width, width * canvas.1 / canvas.0));
        }
        Self { window, canvas, scaling, size }
    }

    pub fn in_window(self, window: Size) -> Self {
        Self::new(window, self.canvas, self.scaling)
    }

    /// A position on a border lies outside the canvas.
    pub fn to_canvas(self, position: Position) -> Point {
        let along = |position: f32, window: usize, size: usize, canvas: usize| {
            let border = (window as i64 - size as i64) / 2;
            ((i64::from(position as i32) - border) * canvas as i64).div_euclid(size as i64) as i32
        };
        Point {
            x: along(position.0, self.window.0, self.size.0, self.canvas.0),
            y: along(position.1, self.window.1, self.size.1, self.canvas.1),
        }
    }

    pub fn enlarge(self, canvas: &Overlay, pixels: &mut Vec<u32>) {
        let colours = RGB.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        let (width, height) = self.size;
        let column_edges = edges(self.canvas.0, width);
        pixels.resize(width * height, 0);
        for (row, lines) in canvas.pixels().chunks_exact(self.canvas.0).zip(edges(self.canvas.1, height).windows(2)) {
            let (first, rest) = pixels[lines[0] * width..lines[1] * width].split_at_mut(width);
            for (&index, run) in row.iter().zip(column_edges.windows(2)) {
                first[run[0]..run[1]].fill(colours[usize::from(index) % colours.len()]);
            }
            for line in rest.chunks_exact_mut(width) {
                line.copy_from_slice(first);
            }
        }
    }
}

/// Where each of `count` pixels begins when they are spread over `length`, and where the last ends.
fn edges(count: usize, length: usize) -> Vec<usize> {
    (0..=count).map(|index| (index * length).div_ceil(count)).collect()
}

pub fn whole_scale(window: Size, canvas: Size) -> usize {
    (window.0 / canvas.0).min(window.1 / canvas.1).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mouse_follows_the_centred_picture() {
        let viewport = Viewport::new((700, 400), (128, 128), Scaling::Whole);
        assert_eq!(viewport.size, (384, 384));
        let positions = [157.0, 158.0, 160.9, 161.0, 541.0, 542.0];
        assert_eq!(positions.map(|x| viewport.to_canvas((x, 0.0)).x), [-1, 0, 0, 1, 127, 128]);
    }

    #[test]
    fn a_fitted_picture_reaches_the_edges_and_the_mouse_is_on_the_pixel_that_it_shows() {
        let viewport = Viewport::new((700, 400), (128, 128), Scaling::Fit);
        assert_eq!(viewport.size, (400, 400));
        let (mut canvas, mut pixels) = (Overlay::blank(0), Vec::new());
        canvas.set_pixel(77, 127, 7);
        viewport.enlarge(&canvas, &mut pixels);
        for (index, &pixel) in pixels.iter().enumerate() {
            let point = viewport.to_canvas(((150 + index % 400) as f32, (index / 400) as f32));
            assert_eq!(pixel != 0, point == Point { x: 77, y: 127 });
        }
        assert_eq!(Viewport::new((50, 0), (128, 128), Scaling::Fit).size, (128, 128));
    }
}
