//! X11, through a connection of our own beside minifb's.

use anyhow::Result;
use kart8_player::input::InputEvent;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, Window,
};
use x11rb::rust_connection::RustConnection;

use super::contract::{Cursor, Extent, Native};
use super::x11_keyboard::Keyboard;
use super::x11_pointer::Pointer;
use crate::frontend::window::keys::Keystroke;
use crate::frontend::window::viewport::{Position, Size};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_SUPPORTED,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_HIDDEN,
    }
}

/// A request fails only when the server has gone, at which Xlib ends the program. So most errors are dropped here.
pub struct X11 {
    connection: RustConnection,
    atoms: Atoms,
    window: Window,
    root: Window,
    keyboard: Keyboard,
    pointer: Pointer,
    /// The window manager's `_NET_WM_STATE`.
    states: Vec<Atom>,
    /// Where the window was, while it fills the screen without a window manager's help.
    former_place: Option<ConfigureWindowAux>,
    is_unmapped: bool,
    /// With no window manager the focus never comes or goes.
    has_lost_focus: bool,
}

impl X11 {
    pub fn attach(window: Window) -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        let keys = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::KEYMAP_STATE | EventMask::FOCUS_CHANGE;
        let wanted = keys | EventMask::STRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE;
        let keyboard = Keyboard::new(&connection)?;
        connection.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(wanted))?.check()?;
        let atoms = Atoms::new(&connection)?.reply()?;
        Ok(Self {
            pointer: Pointer::over(window, &connection)?,
            root: connection.setup().roots[screen].root,
            connection,
            atoms,
            window,
            keyboard,
            states: Vec::new(),
            former_place: None,
            is_unmapped: false,
            has_lost_focus: false,
        })
    }

    fn atoms_in(&self, window: Window, property: Atom) -> Result<Vec<Atom>> {
        let reply = self.connection.get_property(false, window, property, AtomEnum::ATOM, 0, 4096)?.reply()?;
        Ok(reply.value32().into_iter().flatten().collect())
    }

    fn place_of(&self, window: Window) -> Result<ConfigureWindowAux> {
        let place = self.connection.get_geometry(window)?.reply()?;
        let corner = ConfigureWindowAux::new().x(i32::from(place.x)).y(i32::from(place.y));
        Ok(corner.width(u32::from(place.width)).height(u32::from(place.height)))
    }
}

impl Native for X11 {
    fn poll(&mut self) {
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            match &event {
                Event::MapNotify(_) => self.is_unmapped = false,
                Event::UnmapNotify(_) => self.is_unmapped = true,
                Event::FocusIn(_) => self.has_lost_focus = false,
                Event::FocusOut(_) => self.has_lost_focus = true,
                Event::PropertyNotify(change) if change.atom == self.atoms._NET_WM_STATE => {
                    self.states = self.atoms_in(self.window, change.atom).unwrap_or_default();
                }
                _ => {}
            }
            self.keyboard.note(&event, &self.connection);
            self.pointer.note(&event);
        }
        let _ = self.connection.flush();
    }

    fn has_focus(&mut self, _: &mut minifb::Window) -> bool {
        !self.has_lost_focus
    }

    fn is_minimised(&self) -> bool {
        self.is_unmapped || self.states.contains(&self.atoms._NET_WM_STATE_HIDDEN)
    }

    fn extent(&self) -> Extent {
        let is_full = self.former_place.is_some() || self.states.contains(&self.atoms._NET_WM_STATE_FULLSCREEN);
        if is_full { Extent::FullScreen } else { Extent::Window }
    }

    fn set_extent(&mut self, extent: Extent) -> Result<()> {
        const FROM_AN_APPLICATION: u32 = 1;
        let full_screen = self.atoms._NET_WM_STATE_FULLSCREEN;
        if let Some(place) = self.former_place.take_if(|_| extent == Extent::Window) {
            self.connection.configure_window(self.window, &place)?;
        } else if self.atoms_in(self.root, self.atoms._NET_SUPPORTED)?.contains(&full_screen) {
            let data = [u32::from(extent == Extent::FullScreen), full_screen, 0, FROM_AN_APPLICATION, 0];
            let message = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, data);
            let to_the_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            self.connection.send_event(false, self.root, to_the_manager, message)?;
        } else if extent != self.extent() {
            self.former_place = Some(self.place_of(self.window)?);
            self.connection.configure_window(self.window, &self.place_of(self.root)?)?;
        }
        Ok(self.connection.flush()?)
    }

    fn resize(&mut self, (width, height): Size) -> bool {
        let size = ConfigureWindowAux::new().width(width as u32).height(height as u32);
        self.connection.configure_window(self.window, &size).is_ok()
    }

    fn keystrokes(&mut self, heard: Vec<Keystroke>) -> Vec<Keystroke> {
        self.keyboard.take_keystrokes(heard)
    }

    fn take_pointer_events(&mut self) -> Option<Vec<(Position, Option<InputEvent>)>> {
        Some(self.pointer.take_events())
    }

    fn set_cursor(&mut self, _: &mut minifb::Window, cursor: Cursor) {
        let _ = self.pointer.set_cursor(cursor, &self.connection);
    }

    fn can_lock_pointer(&self) -> bool {
        true
    }

    fn hold_pointer(&mut self, window: Size) -> (i32, i32) {
        self.pointer.hold(window, &self.connection).unwrap_or_default()
    }

    fn release_pointer(&mut self) {
        let _ = self.pointer.release(&self.connection);
    }
}
