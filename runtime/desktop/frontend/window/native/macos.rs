//! macOS. minifb lets Cmd-Q end the process behind our back, and does not notice when the focus goes.

#![expect(unsafe_code, reason = "the view comes as a raw pointer, and a delegate is a class of Objective-C's")]

use std::cell::Cell;

use anyhow::Result;
use objc2::rc::Retained;
use objc2::runtime::{NSObject, NSObjectProtocol, ProtocolObject};
use objc2::{DefinedClass, MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationTerminateReply, NSView, NSWindow, NSWindowCollectionBehavior,
    NSWindowStyleMask,
};
use objc2_core_graphics::{CGAssociateMouseAndMouseCursorPosition, CGGetLastMouseDelta};
use raw_window_handle::{RawWindowHandle, WindowHandle};

use super::contract::{Extent, Native};
use crate::frontend::window::viewport::Size;

define_class!(
    // SAFETY: `NSObject` asks nothing of a subclass, and this one has no `Drop`.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    #[ivars = Cell<bool>]
    /// Turns Quit, from the menu, the Dock or Cmd-Q, into a flag, so that the run ends as when its window is closed.
    struct QuitCatcher;

    // SAFETY: the protocol asks nothing that `NSObject` does not give.
    unsafe impl NSObjectProtocol for QuitCatcher {}

    // SAFETY: the one method has the protocol's signature.
    unsafe impl NSApplicationDelegate for QuitCatcher {
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            self.ivars().set(true);
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

pub struct MacOs {
    application: Retained<NSApplication>,
    window: Retained<NSWindow>,
    /// The application holds its delegate only weakly.
    quit_catcher: Retained<QuitCatcher>,
    is_pointer_locked: bool,
}

impl MacOs {
    pub fn attach(handle: WindowHandle) -> Option<Self> {
        let RawWindowHandle::AppKit(handle) = handle.as_raw() else { return None };
        let main_thread = MainThreadMarker::new()?;
        // SAFETY: a `WindowHandle` points to an `NSView` for as long as it is borrowed, and this is the main thread.
        let window = unsafe { handle.ns_view.cast::<NSView>().as_ref() }.window()?;
        window.setCollectionBehavior(window.collectionBehavior() | NSWindowCollectionBehavior::FullScreenPrimary);
        window.setStyleMask(window.styleMask() | NSWindowStyleMask::Miniaturizable);

        let unready = QuitCatcher::alloc(main_thread).set_ivars(Cell::new(false));
        // SAFETY: `NSObject`'s `init` takes nothing, and returns the object.
        let quit_catcher: Retained<QuitCatcher> = unsafe { msg_send![super(unready), init] };
        let application = NSApplication::sharedApplication(main_thread);
        application.setDelegate(Some(ProtocolObject::from_ref(&*quit_catcher)));
        Some(Self { application, window, quit_catcher, is_pointer_locked: false })
    }
}

impl Native for MacOs {
    fn is_open(&self, window: &minifb::Window) -> bool {
        window.is_open() && !self.quit_catcher.ivars().get()
    }

    fn has_focus(&mut self, _: &mut minifb::Window) -> bool {
        self.window.isKeyWindow()
    }

    fn is_minimised(&self) -> bool {
        self.window.isMiniaturized() || self.application.isHidden()
    }

    fn extent(&self) -> Extent {
        if self.window.styleMask().contains(NSWindowStyleMask::FullScreen) {
            Extent::FullScreen
        } else {
            Extent::Window
        }
    }

    fn set_extent(&mut self, extent: Extent) -> Result<()> {
        if extent != self.extent() {
            self.window.toggleFullScreen(None);
        }
        Ok(())
    }

    fn can_lock_pointer(&self) -> bool {
        true
    }

    /// The pointer stays where it is, so it is locked only once it is over the window, where a click does no harm.
    fn hold_pointer(&mut self, (width, height): Size) -> (i32, i32) {
        let (mut right, mut down) = (0, 0);
        // SAFETY: both numbers outlive the call.
        unsafe { CGGetLastMouseDelta(&mut right, &mut down) };
        if self.is_pointer_locked {
            return (right, down);
        }
        let place = self.window.mouseLocationOutsideOfEventStream();
        if (0.0..width as f64).contains(&place.x) && (0.0..height as f64).contains(&place.y) {
            CGAssociateMouseAndMouseCursorPosition(false);
            self.is_pointer_locked = true;
        }
        (0, 0)
    }

    fn release_pointer(&mut self) {
        if std::mem::take(&mut self.is_pointer_locked) {
            CGAssociateMouseAndMouseCursorPosition(true);
        }
    }
}
