//! The screen's size, which X11 tells without the window that minifb would open to find it.

use x11rb::connection::Connection;

use super::sizes::Size;

pub fn size() -> Option<Size> {
    let (connection, number) = x11rb::connect(None).ok()?;
    let screen = connection.setup().roots.get(number)?;
    Some((screen.width_in_pixels.into(), screen.height_in_pixels.into()))
}
