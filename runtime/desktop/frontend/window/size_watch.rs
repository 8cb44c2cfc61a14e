//! Telling a size that the player has chosen from those of a drag, and of the way to and from the full screen.

use std::time::{Duration, Instant};

use super::native::Extent;
use super::viewport::Size;

const SETTLING_TIME: Duration = Duration::from_millis(400);

pub struct SizeWatch {
    size: Size,
    extent: Extent,
    /// When either last changed, until they have settled.
    changed_at: Option<Instant>,
    has_met_full_screen: bool,
}

impl SizeWatch {
    pub fn new(size: Size) -> Self {
        Self { size, extent: Extent::Window, changed_at: None, has_met_full_screen: false }
    }

    /// Gives a size that has just settled. A desktop reports the size and the extent apart, in either order.
    pub fn see(&mut self, size: Size, extent: Extent, now: Instant) -> Option<Size> {
        self.has_met_full_screen |= extent == Extent::FullScreen;
        if (size, extent) != (self.size, self.extent) {
            self.size = size;
            self.extent = extent;
            self.changed_at = Some(now);
        }
        self.changed_at.filter(|&changed| now - changed >= SETTLING_TIME)?;
        let settled = self.settle();
        self.changed_at = None;
        self.has_met_full_screen = extent == Extent::FullScreen;
        settled
    }

    /// Gives the size that has yet to settle, unless the full screen may have brought it about.
    pub fn settle(&mut self) -> Option<Size> {
        self.changed_at.take_if(|_| !self.has_met_full_screen).map(|_| self.size)
    }

    pub fn is_settled(&self) -> bool {
        self.changed_at.is_none()
    }

    /// Whether the window fills the screen, or has yet to settle after that.
    pub fn has_met_full_screen(&self) -> bool {
        self.has_met_full_screen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_end_of_a_drag_counts() {
        use Extent::{FullScreen, Window};
        let (mut watch, start) = (SizeWatch::new((512, 512)), Instant::now());
        let drag = [(0, 600, Window), (100, 700, Window), (600, 700, Window)];
        let there = [(1000, 1920, Window), (1010, 1920, FullScreen), (2000, 1920, FullScreen)];
        let back = [(3000, 1920, Window), (3010, 700, Window), (4000, 700, Window)];
        let settled = [drag, there, back].concat().into_iter().filter_map(|(milliseconds, width, extent)| {
            watch.see((width, 512), extent, start + Duration::from_millis(milliseconds))
        });
        assert_eq!(settled.collect::<Vec<_>>(), [(700, 512)]);
        assert!(watch.is_settled() && !watch.has_met_full_screen());
    }
}
