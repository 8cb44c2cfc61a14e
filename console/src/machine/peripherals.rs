//! What reaches a cart besides its [`Input`](crate::Input): dropped files and a locked pointer. As with
//! [`Machine::ram_mut`], a snapshot holds their effects, but a run that is repeated needs them again.

use super::Machine;
use crate::Stream;
use crate::cart::Image;
use crate::hardware::address::{DEVKIT, devkit};

impl Machine {
    /// Puts a file on `serial` channel 0x800, in place of what was left of the last.
    pub fn drop_file(&mut self, contents: &[u8]) {
        self.state.board.streams.dropped_file = Stream::new(contents);
    }

    /// Puts a picture on `serial` channel 0x802, in place of what was left of the last.
    pub fn drop_image(&mut self, image: &Image) {
        self.state.board.streams.dropped_image = Stream::of_image(image);
    }

    /// Whether the cart asks the host to hold the pointer, and to report its motion to [`Self::move_locked_pointer`].
    pub fn wants_pointer_lock(&self) -> bool {
        self.wants_keyboard() && self.state.board.ram[DEVKIT] & devkit::POINTER_LOCK != 0
    }

    /// Where the last frame's input had the mouse. A host that records its input can report a locked pointer by adding
    /// the motion to this, without bounds and wrapping: the cart gets that motion, and a cursor that stays on the screen.
    pub fn mouse_position(&self) -> (i16, i16) {
        self.state.board.controls.sampled_position()
    }

    /// Adds to what `stat(38)` and `stat(39)` give in the next update. The distances are in the host's pixels.
    pub fn move_locked_pointer(&mut self, right: i16, down: i16) {
        let (x, y) = self.state.board.controls.locked_motion.get_or_insert_default();
        *x = x.saturating_add(right);
        *y = y.saturating_add(down);
    }
}
