//! How large the window is for the game alone, and with the editors.

use kart8_console::Picture;
use kart8_player::editor::layout::CANVAS;

/// A width and a height.
pub type Size = (usize, usize);

const EDITOR_CANVAS: Size = (CANVAS.width as usize, CANVAS.height as usize);
/// The console's font is hard to read any smaller.
const LEAST_EDITOR_SCALE: usize = 2;

pub struct Sizes {
    pub is_editing: bool,
    game: Size,
    editors: Size,
}

impl Sizes {
    /// Unless it is chosen, the editors' scale is a little below the game's, for their canvas is so much larger. It is
    /// smaller still if the `screen` is known to need that.
    pub fn new(scale: u8, editor_scale: Option<u8>, screen: Option<Size>) -> Self {
        let scale = usize::from(scale);
        let largest = screen.map_or(usize::MAX, |screen| whole_scale(screen, EDITOR_CANVAS));
        let editor_scale = editor_scale.map_or((scale * 3 / 4).max(LEAST_EDITOR_SCALE).min(largest), usize::from);
        Self {
            is_editing: false,
            game: (Picture::SIZE * scale, Picture::SIZE * scale),
            editors: (EDITOR_CANVAS.0 * editor_scale, EDITOR_CANVAS.1 * editor_scale),
        }
    }

    pub fn wanted(&self) -> Size {
        if self.is_editing { self.editors } else { self.game }
    }

    /// The user may have resized the window.
    pub fn remember(&mut self, window: Size) {
        if self.is_editing {
            self.editors = window;
        } else {
            self.game = window;
        }
    }

    /// Opens or closes the editors. A window that is large enough for them already stays as it is.
    pub fn toggle(&mut self) {
        self.is_editing = !self.is_editing;
        if self.is_editing
            && whole_scale(self.game, EDITOR_CANVAS) >= whole_scale(self.editors, EDITOR_CANVAS).max(LEAST_EDITOR_SCALE)
        {
            self.editors = self.game;
        }
    }
}

pub fn whole_scale(window: Size, canvas: Size) -> usize {
    (window.0 / canvas.0).min(window.1 / canvas.1).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_grows_for_the_editors_unless_it_has_room() {
        let mut sizes = Sizes::new(4, None, None);
        sizes.toggle();
        assert_eq!(sizes.wanted(), (1248, 720));
        sizes.toggle();
        assert_eq!(sizes.wanted(), (512, 512));
        sizes.remember((1920, 1050));
        sizes.toggle();
        assert_eq!(sizes.wanted(), (1920, 1050));
    }

    #[test]
    fn the_editors_fit_a_small_screen() {
        let mut sizes = Sizes::new(4, None, Some((1024, 768)));
        sizes.toggle();
        assert_eq!(sizes.wanted(), (832, 480));
    }
}
