//! How large the window is for the game alone, and for the wide canvas of the editors.

use kart8_console::{Overlay, Picture};
use kart8_player::editor::layout::CANVAS;

use super::viewport::{Size, whole_scale};

/// The console's font is hard to read any smaller.
const LEAST_WIDE_SCALE: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Square,
    Wide,
}

impl Shape {
    pub fn of(canvas: &Overlay) -> Self {
        if canvas.width() as usize == Picture::SIZE { Self::Square } else { Self::Wide }
    }

    pub fn canvas(self) -> Size {
        match self {
            Self::Square => (Picture::SIZE, Picture::SIZE),
            Self::Wide => (CANVAS.width as usize, CANVAS.height as usize),
        }
    }

    pub fn times(self, scale: impl Into<usize>) -> Size {
        let ((width, height), scale) = (self.canvas(), scale.into());
        (width * scale, height * scale)
    }
}

pub struct Sizes {
    /// The one that the window has.
    pub shape: Shape,
    pub square: Size,
    pub wide: Size,
    pub screen: Option<Size>,
}

impl Sizes {
    /// The wide canvas's scale is a little below the game's, for it is so much larger. It is smaller still if the `screen`
    /// is known to need that.
    pub fn new(shape: Shape, scale: u8, screen: Option<Size>) -> Self {
        let largest = screen.map_or(usize::MAX, |screen| whole_scale(screen, Shape::Wide.canvas()));
        let wide_scale = (usize::from(scale) * 3 / 4).max(LEAST_WIDE_SCALE).min(largest);
        Self { shape, square: Shape::Square.times(scale), wide: Shape::Wide.times(wide_scale), screen }
    }

    pub fn wanted(&self) -> Size {
        match self.shape {
            Shape::Square => self.square,
            Shape::Wide => self.wide,
        }
    }

    pub fn remember(&mut self, window: Size) {
        match self.shape {
            Shape::Square => self.square = window,
            Shape::Wide => self.wide = window,
        }
    }

    /// A window that is large enough for the wide canvas already stays as it is.
    pub fn change_shape(&mut self, shape: Shape) {
        self.shape = shape;
        let scale = |window| whole_scale(window, Shape::Wide.canvas());
        if shape == Shape::Wide && scale(self.square) >= scale(self.wide).max(LEAST_WIDE_SCALE) {
            self.wide = self.square;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_grows_for_the_editors_unless_it_has_room() {
        let mut sizes = Sizes::new(Shape::Square, 4, None);
        sizes.change_shape(Shape::Wide);
        assert_eq!(sizes.wanted(), (1248, 720));
        sizes.change_shape(Shape::Square);
        assert_eq!(sizes.wanted(), (512, 512));
        sizes.remember((1920, 1050));
        sizes.change_shape(Shape::Wide);
        assert_eq!(sizes.wanted(), (1920, 1050));
    }

    #[test]
    fn the_editors_fit_a_small_screen() {
        assert_eq!(Sizes::new(Shape::Wide, 4, Some((1024, 768))).wanted(), (832, 480));
    }
}
