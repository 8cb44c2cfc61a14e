//! Windows. minifb's key table has no Alt, it swallows Alt-F4, and its borderless style has a caption.

#![expect(unsafe_code, reason = "every call of the Windows API is")]
#![allow(clippy::missing_const_for_thread_local, reason = "on the GNU target it overlooks the `const`")]

use std::cell::RefCell;
use std::ptr::{null, null_mut};

use anyhow::{Result, ensure};
use kart8_player::input::Key;
use raw_window_handle::{RawWindowHandle, WindowHandle};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, POINT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    ClientToScreen, GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{VK_F4, VK_MENU};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    AdjustWindowRect, ClipCursor, DefWindowProcW, GWL_STYLE, GetCursorPos, GetWindowLongW, GetWindowPlacement,
    IsIconic, KF_EXTENDED, SWP_FRAMECHANGED, SWP_NOMOVE, SWP_NOSIZE, SWP_NOZORDER, SetCursorPos, SetWindowLongW,
    SetWindowPlacement, SetWindowPos, WINDOWPLACEMENT, WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN, WM_SYSKEYUP,
    WS_OVERLAPPEDWINDOW,
};

use super::contract::{Extent, Native};
use crate::frontend::window::keys::{Keystroke, Listener};
use crate::frontend::window::viewport::Size;

thread_local! {
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

/// Windows checks each handle that it is given, so a call on a window that has been closed only fails.
pub struct Windows {
    window: HWND,
    /// Where the window was, while it fills the screen.
    former_place: Option<WINDOWPLACEMENT>,
    held: Option<Held>,
}

/// A locked pointer, in the screen's pixels.
#[derive(Clone, Copy)]
struct Held {
    middle: (i32, i32),
    /// Where it was left. Moving it to the middle may be refused, which must not pass for motion.
    last: (i32, i32),
}

impl Windows {
    pub fn attach(handle: WindowHandle, listener: Listener) -> Option<Self> {
        let RawWindowHandle::Win32(handle) = handle.as_raw() else { return None };
        let window = handle.hwnd.get() as HWND;
        LISTENER.set(Some(listener));
        // SAFETY: the window is this thread's, and the procedure has no data of its own that could go before it.
        let is_attached = unsafe { SetWindowSubclass(window, Some(take_message), 0, 0) } != 0;
        is_attached.then_some(Self { window, former_place: None, held: None })
    }

    fn fill_screen(&mut self) -> Result<()> {
        let mut place = WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
        let mut monitor = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
        // SAFETY: each structure outlives the call that fills it, and states its own size.
        let is_known = unsafe {
            GetWindowPlacement(self.window, &mut place) != 0
                && GetMonitorInfoW(MonitorFromWindow(self.window, MONITOR_DEFAULTTONEAREST), &mut monitor) != 0
        };
        ensure!(is_known, "cannot fill the screen: {}", std::io::Error::last_os_error());
        self.former_place = Some(place);
        self.set_style(self.style() & !WS_OVERLAPPEDWINDOW);
        self.place(monitor.rcMonitor, SWP_FRAMECHANGED);
        Ok(())
    }

    fn style(&self) -> u32 {
        // SAFETY: it takes no pointer.
        unsafe { GetWindowLongW(self.window, GWL_STYLE) as u32 }
    }

    fn set_style(&self, style: u32) {
        // SAFETY: the style is plain bits. minifb holds no borrow of its state while the resulting messages are sent.
        unsafe { SetWindowLongW(self.window, GWL_STYLE, style as i32) };
    }

    fn place(&self, RECT { left, top, right, bottom }: RECT, flags: u32) {
        // SAFETY: it takes no pointer, and a null window is the top of the order.
        unsafe { SetWindowPos(self.window, null_mut(), left, top, right - left, bottom - top, flags) };
    }
}

impl Native for Windows {
    fn is_minimised(&self) -> bool {
        // SAFETY: it takes no pointer.
        unsafe { IsIconic(self.window) != 0 }
    }

    fn extent(&self) -> Extent {
        if self.former_place.is_some() { Extent::FullScreen } else { Extent::Window }
    }

    fn set_extent(&mut self, extent: Extent) -> Result<()> {
        if let Some(place) = self.former_place.take_if(|_| extent == Extent::Window) {
            self.set_style(self.style() | WS_OVERLAPPEDWINDOW);
            self.place(RECT::default(), SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER);
            // SAFETY: `place` outlives the call, and Windows itself filled it.
            unsafe { SetWindowPlacement(self.window, &place) };
        } else if extent != self.extent() {
            self.fill_screen()?;
        }
        Ok(())
    }

    fn resize(&mut self, (width, height): Size) -> bool {
        let mut frame = RECT { left: 0, top: 0, right: width as i32, bottom: height as i32 };
        // SAFETY: `frame` outlives the call.
        unsafe { AdjustWindowRect(&mut frame, self.style(), 0) };
        self.place(frame, SWP_NOMOVE | SWP_NOZORDER);
        true
    }

    fn can_lock_pointer(&self) -> bool {
        true
    }

    fn hold_pointer(&mut self, (width, height): Size) -> (i32, i32) {
        let (mut corner, mut now) = (POINT::default(), POINT::default());
        // SAFETY: both points outlive the calls.
        if unsafe { ClientToScreen(self.window, &mut corner) == 0 || GetCursorPos(&mut now) == 0 } {
            return (0, 0);
        }
        let inside =
            RECT { left: corner.x, top: corner.y, right: corner.x + width as i32, bottom: corner.y + height as i32 };
        let (x, y) = (inside.left.midpoint(inside.right), inside.top.midpoint(inside.bottom));
        let middle = (x, y);
        let last = self.held.filter(|held| held.middle == middle).map(|held| held.last);
        let mut after = now;
        if last.is_none() || (now.x, now.y) != middle {
            // SAFETY: `inside` and `after` outlive the calls.
            unsafe {
                ClipCursor(&inside);
                SetCursorPos(x, y);
                GetCursorPos(&mut after);
            }
        }
        self.held = Some(Held { middle, last: (after.x, after.y) });
        last.map_or((0, 0), |(x, y)| (now.x - x, now.y - y))
    }

    fn release_pointer(&mut self) {
        if self.held.take().is_some() {
            // SAFETY: null stands for the whole screen.
            unsafe { ClipCursor(null()) };
        }
    }
}

/// Sees each of the window's messages before minifb does.
///
/// # Safety
/// The arguments must be a message that Windows has sent to the window.
unsafe extern "system" fn take_message(
    window: HWND,
    message: u32,
    wparam: WPARAM,
    lparam: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    if matches!(message, WM_KEYDOWN | WM_SYSKEYDOWN | WM_KEYUP | WM_SYSKEYUP) && wparam == WPARAM::from(VK_MENU) {
        let key = if (lparam >> 16) as u32 & KF_EXTENDED != 0 { Key::RightAlt } else { Key::LeftAlt };
        let keystroke =
            if matches!(message, WM_KEYUP | WM_SYSKEYUP) { Keystroke::Up(key) } else { Keystroke::Down(key) };
        LISTENER.with_borrow(|listener| listener.as_ref().map(|listener| listener.0.send(keystroke)));
    }
    // SAFETY: the message is passed on as it came.
    unsafe {
        if message == WM_SYSKEYDOWN && wparam == WPARAM::from(VK_F4) {
            DefWindowProcW(window, message, wparam, lparam)
        } else {
            DefSubclassProc(window, message, wparam, lparam)
        }
    }
}
