//! The picture on the front of a cart.

use super::Image;

/// 128 by 128 pixels, each an index into [`palette::RGB`](crate::hardware::palette::RGB).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label(Box<[u8; Self::SIDE * Self::SIDE]>);

impl Label {
    /// The width and the height.
    pub const SIDE: usize = 128;

    /// Asks for the colour at each x and y. Only its lowest five bits count.
    pub fn from_fn(mut colour: impl FnMut(usize, usize) -> u8) -> Self {
        Self(Box::new(std::array::from_fn(|index| colour(index % Self::SIDE, index / Self::SIDE) & 31)))
    }

    /// The top left of `image`, filled up with black.
    pub fn from_image(image: &Image) -> Self {
        Self::from_fn(|x, y| image.pixel(x, y).unwrap_or(0))
    }

    /// Row by row.
    pub fn pixels(&self) -> &[u8; Self::SIDE * Self::SIDE] {
        &self.0
    }

    /// The label as an ordinary picture.
    pub fn to_image(&self) -> Image {
        Image { width: Self::SIDE, height: Self::SIDE, pixels: self.0.to_vec(), off_palette: 0 }
    }
}
