//! Where minifb falls short, each platform is reached through the window's native handle.

mod contract;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
mod x11_keyboard;
#[cfg(target_os = "linux")]
mod x11_pointer;

use minifb::{HasWindowHandle, Window};
use raw_window_handle::RawWindowHandle;

pub use contract::{Cursor, Extent, Native};
#[cfg(target_os = "linux")]
pub use linux::{choose_desktop, quietly};

use super::keys::Listener;

/// Must come before any window. Gives the screen's size, if that is known.
#[cfg(not(target_os = "linux"))]
pub fn choose_desktop() -> Option<super::viewport::Size> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn quietly<T>(open: impl FnOnce() -> T) -> T {
    open()
}

/// The result must be dropped before the window is.
#[cfg_attr(not(windows), expect(unused_variables, reason = "only Windows has keys that the listener must be sent"))]
pub fn attach(window: &Window, listener: &Listener) -> Box<dyn Native> {
    fn boxed(native: impl Native + 'static) -> Box<dyn Native> {
        Box::new(native)
    }
    let native = window.window_handle().ok().and_then(|handle| match handle.as_raw() {
        #[cfg(target_os = "linux")]
        RawWindowHandle::Xlib(handle) => x11::X11::attach(handle.window as u32).ok().map(boxed),
        #[cfg(target_os = "linux")]
        RawWindowHandle::Wayland(_) => Some(boxed(wayland::Wayland::default())),
        #[cfg(windows)]
        RawWindowHandle::Win32(_) => windows::Windows::attach(handle, listener.clone()).map(boxed),
        #[cfg(target_os = "macos")]
        RawWindowHandle::AppKit(_) => macos::MacOs::attach(handle).map(boxed),
        _ => None,
    });
    native.unwrap_or_else(|| boxed(contract::Plain))
}
