//! The window itself. minifb has neither whole-number scaling nor a full screen, so both are made here.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use kart8_console::{Overlay, Picture, RGB};
use kart8_player::input::{InputEvent, MouseButton, Point};
use minifb::{MouseMode, Scale, ScaleMode, Window, WindowOptions};

use super::keys::Listener;
use super::sizes::{Size, Sizes, whole_scale};
#[cfg(target_os = "linux")]
use super::x11_pointer::X11Pointer;
use crate::platform::terminal;

const NAME: &str = "kart8";
/// minifb does not tell when the window is uncovered, so a still picture is drawn again this often.
const REFRESH_INTERVAL: Duration = Duration::from_millis(250);

pub struct Display {
    surface: Surface,
    listener: Listener,
    sizes: Sizes,
    /// The screen's size, while it is filled.
    filled: Option<Size>,
    pixels: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cursor {
    Shown,
    Hidden,
}

/// A window and what it has been told, which starts afresh with each window.
struct Surface {
    #[cfg(target_os = "linux")]
    x11_pointer: Option<X11Pointer>,
    window: Window,
    shown: Option<(Overlay, Size, Instant)>,
    title: String,
    cursor: Cursor,
    focused: bool,
}

impl Display {
    pub fn open(sizes: Sizes, fill_screen: bool, listener: Listener) -> Result<Self> {
        let surface = Surface::open(sizes.wanted(), false, &listener)
            .map_err(|error| anyhow!("{error}\nWithout a display, run the cart with --headless."))?;
        let mut display = Self { surface, listener, sizes, filled: None, pixels: Vec::new() };
        if fill_screen && let Err(error) = display.toggle_fill() {
            terminal::say(&format!("warning: {error}"));
        }
        Ok(display)
    }

    /// Swaps the window for a borderless one as large as the screen, or back.
    pub fn toggle_fill(&mut self) -> Result<()> {
        self.remember_size();
        self.replace_window(if self.fills_screen() { None } else { Some(screen_size()?) })
    }

    /// Swaps the window for one just like it.
    pub fn reopen(&mut self) -> Result<()> {
        self.remember_size();
        self.replace_window(self.filled)
    }

    /// Swaps the window if the editors have opened or closed and need another size, and tells whether it did. minifb
    /// cannot resize one.
    pub fn make_room_for(&mut self, canvas: &Overlay) -> Result<bool> {
        if self.is_editing() == (canvas_size(canvas) != (Picture::SIZE, Picture::SIZE)) {
            return Ok(false);
        }
        self.remember_size();
        self.sizes.toggle();
        let is_needed = !self.fills_screen() && self.sizes.wanted() != self.surface.window.get_size();
        if is_needed {
            self.replace_window(None)?;
        }
        Ok(is_needed)
    }

    fn remember_size(&mut self) {
        if !self.fills_screen() {
            self.sizes.remember(self.surface.window.get_size());
        }
    }

    fn replace_window(&mut self, filled: Option<Size>) -> Result<()> {
        self.surface = Surface::open(filled.unwrap_or(self.sizes.wanted()), filled.is_some(), &self.listener)?;
        self.filled = filled;
        Ok(())
    }

    pub fn fills_screen(&self) -> bool {
        self.filled.is_some()
    }

    pub fn is_editing(&self) -> bool {
        self.sizes.is_editing
    }

    pub fn is_open(&self) -> bool {
        self.surface.window.is_open()
    }

    pub fn poll(&mut self) {
        self.surface.window.update();
    }

    /// Whether the focus has gone since the last call. macOS may report it the wrong way round.
    pub fn lost_focus(&mut self) -> bool {
        let focused = self.surface.window.is_active();
        std::mem::replace(&mut self.surface.focused, focused) != focused && (!focused || cfg!(target_os = "macos"))
    }

    /// In pixels of the canvas that is showing.
    pub fn pointer(&self) -> Point {
        self.on_canvas(self.surface.window.get_unscaled_mouse_pos(MouseMode::Pass).unwrap_or_default())
    }

    /// The pointer's drags, clicks and turns since the last call, where the platform reports each of them.
    #[cfg(target_os = "linux")]
    pub fn take_pointer_events(&self) -> Option<Vec<(Point, Option<InputEvent>)>> {
        let events = self.surface.x11_pointer.as_ref()?.take_events();
        Some(events.into_iter().map(|(position, event)| (self.on_canvas(position), event)).collect())
    }

    #[cfg(not(target_os = "linux"))]
    pub fn take_pointer_events(&self) -> Option<Vec<(Point, Option<InputEvent>)>> {
        None
    }

    fn on_canvas(&self, position: (f32, f32)) -> Point {
        let canvas =
            self.surface.shown.as_ref().map_or((Picture::SIZE, Picture::SIZE), |(canvas, ..)| canvas_size(canvas));
        to_canvas(position, self.surface.window.get_size(), canvas)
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
        let (_, turn) = self.surface.window.get_scroll_wheel()?;
        (turn != 0.0).then_some(turn.signum() as i8)
    }

    pub fn set_title(&mut self, title: &str) {
        if self.surface.title == title {
            return;
        }
        title.clone_into(&mut self.surface.title);
        let title = terminal::escape_controls(title).replace(['\n', '\t'], " ");
        self.surface.window.set_title(&if title.is_empty() { NAME.to_owned() } else { format!("{title} - {NAME}") });
    }

    /// Each hiding leaks a little on X11, so nothing that a cart does may show it again.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        if self.surface.cursor != cursor {
            self.surface.cursor = cursor;
            self.surface.window.set_cursor_visibility(cursor == Cursor::Shown);
        }
    }

    /// Draws `canvas` unless it is showing already, and tells whether it did.
    pub fn show(&mut self, canvas: Overlay) -> Result<bool> {
        let size = self.surface.window.get_size();
        if let Some((shown, shown_size, drawn)) = &self.surface.shown
            && *shown == canvas
            && *shown_size == size
            && drawn.elapsed() < REFRESH_INTERVAL
        {
            return Ok(false);
        }
        let (width, height) = canvas_size(&canvas);
        let scale = whole_scale(size, (width, height));
        enlarge(&canvas, scale, &mut self.pixels);
        self.surface.window.update_with_buffer(&self.pixels, width * scale, height * scale)?;
        self.surface.shown = Some((canvas, size, Instant::now()));
        Ok(true)
    }
}

impl Surface {
    fn open((width, height): Size, filling: bool, listener: &Listener) -> Result<Self> {
        let options = WindowOptions {
            resize: !filling,
            borderless: filling,
            title: !filling,
            scale_mode: ScaleMode::Center,
            ..WindowOptions::default()
        };
        let mut window =
            Window::new(NAME, width, height, options).map_err(|error| anyhow!("cannot open a window ({error})"))?;
        if filling {
            window.set_position(0, 0);
        }
        window.set_target_fps(0);
        window.set_input_callback(Box::new(listener.clone()));
        Ok(Self {
            #[cfg(target_os = "linux")]
            x11_pointer: X11Pointer::over(&window),
            window,
            shown: None,
            title: String::new(),
            cursor: Cursor::Shown,
            focused: false,
        })
    }
}

/// minifb tells the screen's size only by fitting a window to it: a flat one finds the width, a tall one the height.
fn screen_size() -> Result<Size> {
    let options = WindowOptions { scale: Scale::FitScreen, none: true, ..WindowOptions::default() };
    let fitted = |width, height| Window::new(NAME, width, height, options).map(|window| window.get_size());
    let size = (fitted(4, 1)?.0, fitted(1, 2)?.1);
    ensure!(
        size.0.min(size.1) >= 2 * Picture::SIZE,
        "this desktop hides the screen's size; maximise the window instead"
    );
    Ok(size)
}

fn canvas_size(canvas: &Overlay) -> Size {
    (canvas.width() as usize, canvas.height() as usize)
}

/// The canvas is centred in the window, so a position on a border lies outside it.
fn to_canvas(position: (f32, f32), window: Size, canvas: Size) -> Point {
    let scale = whole_scale(window, canvas) as i32;
    let along = |position: f32, window_side: usize, canvas_side: usize| {
        let border = (window_side as i32 - canvas_side as i32 * scale) / 2;
        (position as i32).saturating_sub(border).div_euclid(scale)
    };
    Point { x: along(position.0, window.0, canvas.0), y: along(position.1, window.1, canvas.1) }
}

fn enlarge(canvas: &Overlay, scale: usize, pixels: &mut Vec<u32>) {
    let colours = RGB.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
    let (width, height) = canvas_size(canvas);
    let line_length = width * scale;
    pixels.resize(line_length * height * scale, 0);
    for (band, row) in pixels.chunks_exact_mut(line_length * scale).zip(canvas.pixels().chunks_exact(width)) {
        let (first, rest) = band.split_at_mut(line_length);
        for (run, &index) in first.chunks_exact_mut(scale).zip(row) {
            run.fill(colours[usize::from(index) % colours.len()]);
        }
        for line in rest.chunks_exact_mut(line_length) {
            line.copy_from_slice(first);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mouse_follows_the_centred_picture() {
        assert_eq!(whole_scale((700, 400), (128, 128)), 3);
        let positions = [157.0, 158.0, 160.9, 161.0, 541.0, 542.0];
        assert_eq!(positions.map(|x| to_canvas((x, 0.0), (700, 400), (128, 128)).x), [-1, 0, 0, 1, 127, 128]);
    }
}
