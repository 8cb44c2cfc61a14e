//! The window itself: minifb's, with what the platform adds.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use kart8_console::Overlay;
use kart8_player::input::{InputEvent, MouseButton, Point};
use kart8_player::ui::Scaling;
use minifb::{MouseMode, ScaleMode, Window, WindowOptions};

use super::keys::{Keystroke, Listener};
use super::native::{self, Cursor, Extent, Native};
use super::size_watch::SizeWatch;
use super::sizes::{Shape, Sizes};
use super::viewport::{Position, Size, Viewport, whole_scale};
use crate::platform::terminal;

const NAME: &str = "kart8";
/// minifb does not tell when the window is uncovered, so a still picture is drawn again this often.
const REFRESH_INTERVAL: Duration = Duration::from_millis(250);

pub struct Display {
    surface: Surface,
    listener: Listener,
    sizes: Sizes,
    watch: SizeWatch,
    /// What the player has made it, until that is taken.
    new_size: Option<(Shape, Size)>,
    asked_size: Option<Size>,
    /// Whether the last picture was drawn in another place than the one before.
    has_moved_picture: bool,
    pixels: Vec<u32>,
}

/// A window and what it has been told, which starts afresh with each window.
struct Surface {
    /// It comes first, to be dropped first.
    native: Box<dyn Native>,
    window: Window,
    shown: Option<(Overlay, Viewport, Instant)>,
    title: String,
    cursor: Cursor,
    /// While the pointer is locked, its motion that has yet to be taken.
    locked_motion: Option<(i32, i32)>,
}

impl Display {
    pub fn open(sizes: Sizes, extent: Extent, listener: Listener) -> Result<Self> {
        let mut surface = Surface::open(sizes.wanted(), &listener)
            .map_err(|error| anyhow!("{error}\nWithout a display, run the cart with --headless."))?;
        if extent == Extent::FullScreen
            && let Err(error) = surface.native.set_extent(extent)
        {
            terminal::say(&format!("warning: {error}"));
        }
        let watch = SizeWatch::new(sizes.wanted());
        Ok(Self {
            surface,
            listener,
            sizes,
            watch,
            new_size: None,
            asked_size: None,
            has_moved_picture: false,
            pixels: Vec::new(),
        })
    }

    pub fn extent(&self) -> Extent {
        self.surface.native.extent()
    }

    /// Gives the one that it has asked for.
    pub fn toggle_extent(&mut self) -> Result<Extent> {
        self.settle_now();
        let extent = if self.extent() == Extent::Window { Extent::FullScreen } else { Extent::Window };
        self.surface.native.set_extent(extent)?;
        Ok(extent)
    }

    /// Swaps the window for one just like it.
    pub fn reopen(&mut self) -> Result<()> {
        let extent = self.extent();
        self.watch = SizeWatch::new(self.sizes.wanted());
        self.surface = Surface::open(self.sizes.wanted(), &self.listener)?;
        if extent == Extent::FullScreen { self.surface.native.set_extent(extent) } else { Ok(()) }
    }

    /// Gives the window the size that has been asked for, or that `shape` needs. Tells whether it is a new window: one
    /// of another shape is, so that the desktop finds a place for it.
    pub fn make_room_for(&mut self, shape: Option<Shape>) -> Result<bool> {
        if self.watch.has_met_full_screen() {
            return Ok(false);
        }
        if let Some(size) = self.asked_size.take() {
            self.remember(Some(size));
            if self.surface.native.resize(size) {
                return Ok(false);
            }
        } else if let Some(shape) = shape.filter(|&shape| shape != self.sizes.shape) {
            self.settle_now();
            self.sizes.change_shape(shape);
        } else {
            return Ok(false);
        }
        let is_needed = self.sizes.wanted() != self.surface.window.get_size();
        if is_needed {
            self.reopen()?;
        }
        Ok(is_needed)
    }

    /// How often the game's picture fits, if the player may choose that just now.
    pub fn window_scale(&self) -> Option<u8> {
        let is_free = self.extent() == Extent::Window && self.sizes.shape == Shape::Square;
        is_free.then(|| whole_scale(self.surface.window.get_size(), Shape::Square.canvas()) as u8)
    }

    pub fn ask_for_scale(&mut self, scale: u8) {
        let largest = self.sizes.screen.map_or(usize::MAX, |screen| whole_scale(screen, Shape::Square.canvas()));
        self.asked_size = Some(Shape::Square.times(largest.min(scale.into())));
    }

    /// Whether the picture lies where it did, so that a pointer that is elsewhere on it has really moved.
    pub fn is_settled(&self) -> bool {
        self.watch.is_settled() && !self.has_moved_picture
    }

    /// Takes the present size for the player's choice, without waiting to see whether it lasts.
    pub fn settle_now(&mut self) {
        let size = self.watch.settle();
        self.remember(size);
    }

    fn remember(&mut self, size: Option<Size>) {
        if let Some(size) = size.filter(|&size| size != self.sizes.wanted()) {
            self.sizes.remember(size);
            self.new_size = Some((self.sizes.shape, size));
        }
    }

    pub fn take_new_size(&mut self) -> Option<(Shape, Size)> {
        self.new_size.take()
    }

    pub fn shows_wide_canvas(&self) -> bool {
        self.surface.shown.as_ref().map_or(self.sizes.shape, |(canvas, ..)| Shape::of(canvas)) == Shape::Wide
    }

    pub fn is_open(&self) -> bool {
        self.surface.native.is_open(&self.surface.window)
    }

    pub fn is_minimised(&self) -> bool {
        self.surface.native.is_minimised()
    }

    pub fn has_focus(&mut self) -> bool {
        self.surface.native.has_focus(&mut self.surface.window)
    }

    pub fn poll(&mut self) {
        self.surface.window.update();
        self.surface.follow_update();
        if !self.is_minimised() {
            let size = self.watch.see(self.surface.window.get_size(), self.extent(), Instant::now());
            self.remember(size);
        }
    }

    pub fn keystrokes(&mut self, heard: Vec<Keystroke>) -> Vec<Keystroke> {
        self.surface.native.keystrokes(heard)
    }

    /// In pixels of the canvas that is showing.
    pub fn pointer(&self) -> Point {
        self.on_canvas(self.surface.window.get_unscaled_mouse_pos(MouseMode::Pass).unwrap_or_default())
    }

    /// The pointer's drags, clicks and turns since the last call, where the platform reports each of them.
    pub fn take_pointer_events(&mut self) -> Option<Vec<(Point, Option<InputEvent>)>> {
        let events = self.surface.native.take_pointer_events()?;
        Some(events.into_iter().map(|(position, event)| (self.on_canvas(position), event)).collect())
    }

    fn on_canvas(&self, position: Position) -> Point {
        let window = self.surface.window.get_size();
        let viewport = match &self.surface.shown {
            Some((_, viewport, _)) => viewport.in_window(window),
            None => Viewport::new(window, self.sizes.shape.canvas(), Scaling::Whole),
        };
        viewport.to_canvas(position)
    }

    pub fn is_down(&self, button: MouseButton) -> bool {
        self.surface.window.get_mouse_down(match button {
            MouseButton::Left => minifb::MouseButton::Left,
            MouseButton::Right => minifb::MouseButton::Right,
            MouseButton::Middle => minifb::MouseButton::Middle,
        })
    }

    /// Which way the wheel has just turned, if it has.
    pub fn wheel(&self) -> Option<i8> {
        let turn = self.surface.native.wheel(&self.surface.window);
        (turn != 0.0).then_some(turn.signum() as i8)
    }

    /// A window in the background lets the pointer go, whatever is wanted.
    pub fn lock_pointer(&mut self, is_wanted: bool) {
        if is_wanted && self.surface.native.can_lock_pointer() && self.has_focus() && !self.is_minimised() {
            self.surface.locked_motion.get_or_insert_default();
        } else if self.surface.locked_motion.take().is_some() {
            self.surface.native.release_pointer();
        }
    }

    /// `None` where the pointer cannot be locked.
    pub fn take_locked_motion(&mut self) -> Option<(i16, i16)> {
        let (right, down) = self.surface.locked_motion.as_mut().map(std::mem::take).unwrap_or_default();
        let narrow = |distance: i32| distance.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let is_possible = self.surface.native.can_lock_pointer() && !self.shows_wide_canvas();
        is_possible.then(|| (narrow(right), narrow(down)))
    }

    pub fn set_title(&mut self, title: &str) {
        if self.surface.title == title {
            return;
        }
        title.clone_into(&mut self.surface.title);
        let title = terminal::escape_controls(title).replace(['\n', '\t'], " ");
        self.surface.window.set_title(&if title.is_empty() { NAME.to_owned() } else { format!("{title} - {NAME}") });
    }

    /// Windows and macOS would hide it beyond the picture too, as on the title bar.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        let is_inside = self.surface.window.get_unscaled_mouse_pos(MouseMode::Discard).is_some();
        let is_locked = self.surface.locked_motion.is_some();
        self.surface.set_cursor(if is_inside || is_locked { cursor } else { Cursor::Shown });
    }

    /// Draws `canvas` unless it is showing already, and tells whether it did.
    pub fn show(&mut self, canvas: Overlay, scaling: Scaling) -> Result<bool> {
        let size = (canvas.width() as usize, canvas.height() as usize);
        let viewport = Viewport::new(self.surface.window.get_size(), size, scaling);
        let is_showing = self.surface.shown.as_ref().is_some_and(|(shown, place, drawn)| {
            *shown == canvas && *place == viewport && drawn.elapsed() < REFRESH_INTERVAL
        });
        self.has_moved_picture = self.surface.shown.as_ref().is_some_and(|(_, place, _)| *place != viewport);
        if is_showing || self.is_minimised() {
            return Ok(false);
        }
        viewport.enlarge(&canvas, &mut self.pixels);
        self.surface.window.update_with_buffer(&self.pixels, viewport.size.0, viewport.size.1)?;
        self.surface.follow_update();
        self.surface.shown = Some((canvas, viewport, Instant::now()));
        Ok(true)
    }
}

impl Surface {
    fn open((width, height): Size, listener: &Listener) -> Result<Self> {
        let options = WindowOptions { resize: true, scale_mode: ScaleMode::Center, ..WindowOptions::default() };
        let mut window = native::quietly(|| Window::new(NAME, width, height, options))
            .map_err(|error| anyhow!("cannot open a window ({error})"))?;
        window.set_target_fps(0);
        window.set_input_callback(Box::new(listener.clone()));
        let native = native::attach(&window, listener);
        Ok(Self { native, window, shown: None, title: String::new(), cursor: Cursor::Shown, locked_motion: None })
    }

    fn follow_update(&mut self) {
        self.native.poll();
        if let Some((right, down)) = &mut self.locked_motion {
            let motion = self.native.hold_pointer(self.window.get_size());
            *right += motion.0;
            *down += motion.1;
        }
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.native.set_cursor(&mut self.window, cursor);
        }
    }
}

impl Drop for Surface {
    /// On Windows and macOS, both outlast the window.
    fn drop(&mut self) {
        self.native.release_pointer();
        self.set_cursor(Cursor::Shown);
    }
}
