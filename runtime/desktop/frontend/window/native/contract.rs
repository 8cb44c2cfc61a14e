//! What the window needs from a platform beyond minifb.

use anyhow::{Result, bail};
use kart8_player::input::InputEvent;
use minifb::Window;

use crate::frontend::window::keys::Keystroke;
use crate::frontend::window::viewport::{Position, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cursor {
    Shown,
    Hidden,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Window,
    FullScreen,
}

/// The defaults are what minifb gives by itself.
pub trait Native {
    /// Takes in what has happened. It follows each of minifb's own looks.
    fn poll(&mut self) {}

    fn is_open(&self, window: &Window) -> bool {
        window.is_open()
    }

    fn has_focus(&mut self, window: &mut Window) -> bool {
        window.is_active()
    }

    fn is_minimised(&self) -> bool {
        false
    }

    fn extent(&self) -> Extent {
        Extent::Window
    }

    fn set_extent(&mut self, _extent: Extent) -> Result<()> {
        bail!("kart8 cannot fill the screen on this desktop; use the desktop's own key for that")
    }

    /// Tells whether it could.
    fn resize(&mut self, _size: Size) -> bool {
        false
    }

    /// What has really been done on the keyboard, given what minifb has heard.
    fn keystrokes(&mut self, heard: Vec<Keystroke>) -> Vec<Keystroke> {
        heard
    }

    /// Where each drag, click and turn of the wheel since the last call was, and which of the last two. `None` where only
    /// the pointer's present state is known.
    fn take_pointer_events(&mut self) -> Option<Vec<(Position, Option<InputEvent>)>> {
        None
    }

    /// Above 0 is away from the player.
    fn wheel(&self, window: &Window) -> f32 {
        window.get_scroll_wheel().map_or(0.0, |(_, turn)| turn)
    }

    fn set_cursor(&mut self, window: &mut Window, cursor: Cursor) {
        window.set_cursor_visibility(cursor == Cursor::Shown);
    }

    fn can_lock_pointer(&self) -> bool {
        false
    }

    /// Keeps the pointer in the window, and gives its motion since the last call.
    fn hold_pointer(&mut self, _window: Size) -> (i32, i32) {
        (0, 0)
    }

    fn release_pointer(&mut self) {}
}

/// Where kart8 knows no more than minifb.
pub struct Plain;

impl Native for Plain {}
