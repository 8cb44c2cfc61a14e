//! The pointer's buttons on X11, as events. minifb keeps only their latest state, and so loses a quick click.

use kart8_player::input::{InputEvent, MouseButton};
use minifb::{HasWindowHandle, Window};
use raw_window_handle::RawWindowHandle;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

const WHEEL_AWAY: u8 = 4;
const WHEEL_TOWARDS: u8 = 5;

/// Only one client may take a window's button presses, so this lays an invisible window of its own over minifb's.
pub struct X11Pointer(RustConnection);

impl X11Pointer {
    /// `None` unless the window is one of X11's.
    pub fn over(window: &Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        let (connection, _) = x11rb::connect(None).ok()?;
        let cover = connection.generate_id().ok()?;
        let parent = handle.window as u32;
        // Its parent cuts it to size.
        let side = i16::MAX as u16;
        let wanted = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::BUTTON_MOTION;
        let attributes = CreateWindowAux::new().event_mask(wanted);
        let class = WindowClass::INPUT_ONLY;
        connection.create_window(0, cover, parent, 0, 0, side, side, 0, class, 0, &attributes).ok()?.check().ok()?;
        connection.map_window(cover).ok()?.check().ok()?;
        Some(Self(connection))
    }

    /// Where in the window each drag, click and turn of the wheel since the last call was, and which of the last two.
    pub fn take_events(&self) -> Vec<((f32, f32), Option<InputEvent>)> {
        let mut events = Vec::new();
        while let Ok(Some(event)) = self.0.poll_for_event() {
            let (x, y, event) = match event {
                Event::MotionNotify(motion) => (motion.event_x, motion.event_y, None),
                Event::ButtonPress(press) => (press.event_x, press.event_y, pressed(press.detail)),
                Event::ButtonRelease(end) => (end.event_x, end.event_y, button(end.detail).map(InputEvent::PointerUp)),
                _ => continue,
            };
            events.push(((x.into(), y.into()), event));
        }
        events
    }
}

fn pressed(number: u8) -> Option<InputEvent> {
    match number {
        WHEEL_AWAY => Some(InputEvent::Wheel(1)),
        WHEEL_TOWARDS => Some(InputEvent::Wheel(-1)),
        _ => button(number).map(InputEvent::PointerDown),
    }
}

fn button(number: u8) -> Option<MouseButton> {
    match number {
        1 => Some(MouseButton::Left),
        2 => Some(MouseButton::Middle),
        3 => Some(MouseButton::Right),
        _ => None,
    }
}
