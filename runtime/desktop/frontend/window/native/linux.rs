//! Steering minifb's choice of X11 or Wayland, which it takes from the environment alone.

use std::env;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;

use nix::unistd::dup2_stdout;
use x11rb::connection::Connection;

use crate::frontend::window::viewport::Size;

/// Prefers X11, where a window has a title bar, a full screen and keys by position. Gives its screen's size.
///
/// It also turns input methods off: minifb crashes on one that is not running, and a running one swallows keys.
#[expect(unsafe_code, reason = "minifb takes these choices from the environment alone")]
pub fn choose_desktop() -> Option<Size> {
    let (connection, number) = x11rb::connect(None).ok()?;
    // SAFETY: Rust's own reads of the environment are locked against this, so only C code on another thread could race
    // with it. The threads that run any, for sound and gamepads, are started once the window is open.
    unsafe {
        env::set_var("XMODIFIERS", "@im=none");
        env::remove_var("WAYLAND_DISPLAY");
        env::remove_var("WAYLAND_SOCKET");
    }
    let screen = connection.setup().roots.get(number)?;
    Some((screen.width_in_pixels.into(), screen.height_in_pixels.into()))
}

/// Opens a window without minifb's remarks on Wayland reaching standard output, which is the cart's.
pub fn quietly<T>(open: impl FnOnce() -> T) -> T {
    // Other threads wait for the lock, and so lose nothing.
    let mut stdout = io::stdout().lock();
    let mut divert = || -> io::Result<_> {
        stdout.flush()?;
        let original = stdout.as_fd().try_clone_to_owned()?;
        dup2_stdout(File::options().write(true).open("/dev/null")?)?;
        Ok(original)
    };
    let original = divert();
    let opened = open();
    if let Ok(original) = original {
        // Both descriptors are open, so it cannot fail.
        let _ = dup2_stdout(original);
    }
    opened
}
