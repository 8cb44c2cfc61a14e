//! The pointer on X11. minifb keeps only its buttons' latest state, and so loses a quick click.

use anyhow::Result;
use kart8_player::input::{InputEvent, MouseButton};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    self, ChangeWindowAttributesAux, ConnectionExt, CreateGCAux, CreateWindowAux, EventMask, GrabMode, GrabStatus,
    Rectangle, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

use super::contract::Cursor;
use crate::frontend::window::viewport::{Position, Size};

const WHEEL_AWAY: u8 = 4;
const WHEEL_TOWARDS: u8 = 5;

/// Only one client may take a window's button presses, so this lays an invisible window of its own over minifb's.
pub struct Pointer {
    window: Window,
    cover: Window,
    /// minifb would make and leak one at each hiding.
    blank: xproto::Cursor,
    /// Where it is kept, while it is locked.
    anchor: Option<(i16, i16)>,
    events: Vec<(Position, Option<InputEvent>)>,
}

impl Pointer {
    pub fn over(window: Window, connection: &RustConnection) -> Result<Self> {
        let cover = connection.generate_id()?;
        // Its parent cuts it to size.
        let side = i16::MAX as u16;
        let attributes = CreateWindowAux::new().event_mask(clicks() | EventMask::BUTTON_MOTION);
        let class = WindowClass::INPUT_ONLY;
        connection.create_window(0, cover, window, 0, 0, side, side, 0, class, 0, &attributes)?.check()?;
        connection.map_window(cover)?.check()?;
        Ok(Self { window, cover, blank: blank_cursor(window, connection)?, anchor: None, events: Vec::new() })
    }

    pub fn note(&mut self, event: &Event) {
        let (x, y, event) = match event {
            Event::MotionNotify(motion) => (motion.event_x, motion.event_y, None),
            Event::ButtonPress(press) => (press.event_x, press.event_y, pressed(press.detail)),
            Event::ButtonRelease(end) => (end.event_x, end.event_y, button(end.detail).map(InputEvent::PointerUp)),
            _ => return,
        };
        self.events.push(((x.into(), y.into()), event));
    }

    pub fn take_events(&mut self) -> Vec<(Position, Option<InputEvent>)> {
        std::mem::take(&mut self.events)
    }

    pub fn set_cursor(&self, cursor: Cursor, connection: &RustConnection) -> Result<()> {
        let shape = if cursor == Cursor::Hidden { self.blank } else { NONE };
        connection.change_window_attributes(self.cover, &ChangeWindowAttributesAux::new().cursor(shape))?;
        Ok(())
    }

    /// Gives the motion since the last call. The grab is tried again at each, since the window manager may have one.
    pub fn hold(&mut self, (width, height): Size, connection: &RustConnection) -> Result<(i32, i32)> {
        let (x, y) = ((width / 2) as i16, (height / 2) as i16);
        if self.anchor != Some((x, y)) {
            let mode = GrabMode::ASYNC;
            let grab = connection.grab_pointer(
                false,
                self.cover,
                clicks(),
                mode,
                mode,
                self.window,
                self.blank,
                CURRENT_TIME,
            )?;
            if grab.reply()?.status == GrabStatus::SUCCESS {
                self.anchor = Some((x, y));
                connection.warp_pointer(NONE, self.window, 0, 0, 0, 0, x, y)?;
            }
            return Ok((0, 0));
        }
        let now = connection.query_pointer(self.window)?.reply()?;
        let (right, down) = (now.win_x.saturating_sub(x), now.win_y.saturating_sub(y));
        if (right, down) != (0, 0) {
            // Going back by so much, rather than to the middle, keeps the motion since the query.
            connection.warp_pointer(NONE, NONE, 0, 0, 0, 0, right.saturating_neg(), down.saturating_neg())?;
            connection.flush()?;
        }
        Ok((right.into(), down.into()))
    }

    pub fn release(&mut self, connection: &RustConnection) -> Result<()> {
        if self.anchor.take().is_some() {
            connection.ungrab_pointer(CURRENT_TIME)?;
        }
        Ok(())
    }
}

fn clicks() -> EventMask {
    EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE
}

fn blank_cursor(window: Window, connection: &RustConnection) -> Result<xproto::Cursor> {
    let (mask, pen, cursor) = (connection.generate_id()?, connection.generate_id()?, connection.generate_id()?);
    connection.create_pixmap(1, mask, window, 1, 1)?;
    connection.create_gc(pen, mask, &CreateGCAux::new().foreground(0))?;
    connection.poly_fill_rectangle(mask, pen, &[Rectangle { x: 0, y: 0, width: 1, height: 1 }])?;
    connection.create_cursor(cursor, mask, mask, 0, 0, 0, 0, 0, 0, 0, 0)?;
    Ok(cursor)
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
