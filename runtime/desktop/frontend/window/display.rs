//! The window itself. minifb has neither whole-number scaling nor a full screen, so both are made here.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use kart8_console::{Overlay, Picture, RGB};
use kart8_player::input::{MouseButton, Point};
use minifb::{MouseMode, Scale, ScaleMode, Window, WindowOptions};

use super::keys::Listener;
use crate::platform::terminal;

const NAME: &str = "kart8";
/// minifb does not tell when the window is uncovered, so a still picture is drawn again this often.
const REFRESH_INTERVAL: Duration = Duration::from_millis(250);

pub struct Display {
    surface: Surface,
    listener: Listener,
    /// The size to return to, while the screen is filled.
    windowed_size: Option<Size>,
    pixels: Vec<u32>,
}

type Size = (usize, usize);

/// A window and what it has been told, which starts afresh with each window.
struct Surface {
    window: Window,
    shown: Option<(Overlay, Size, Instant)>,
    title: String,
    cursor_hidden: bool,
    focused: bool,
}

impl Display {
    pub fn open(scale: u8, fill_screen: bool, listener: Listener) -> Result<Self> {
        let side = Picture::SIZE * usize::from(scale);
        let surface = Surface::open((side, side), false, &listener)
            .map_err(|error| anyhow!("{error}\nWithout a display, run the cart with --headless."))?;
        let mut display = Self { surface, listener, windowed_size: None, pixels: Vec::new() };
        if fill_screen && let Err(error) = display.toggle_fill() {
            terminal::say(&format!("warning: {error}"));
        }
        Ok(display)
    }

    /// Swaps the window for a borderless one as large as the screen, or back.
    pub fn toggle_fill(&mut self) -> Result<()> {
        let (size, to_return_to) = match self.windowed_size {
            Some(size) => (size, None),
            None => (screen_size()?, Some(self.surface.window.get_size())),
        };
        self.surface = Surface::open(size, to_return_to.is_some(), &self.listener)?;
        self.windowed_size = to_return_to;
        if to_return_to.is_some() {
            self.hide_cursor();
        }
        Ok(())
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
        let window = &self.surface.window;
        let position = window.get_unscaled_mouse_pos(MouseMode::Pass).unwrap_or_default();
        let canvas =
            self.surface.shown.as_ref().map_or((Picture::SIZE, Picture::SIZE), |(canvas, ..)| canvas_size(canvas));
        to_canvas(position, window.get_size(), canvas)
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

    /// There is no way back: each hiding leaks a little on X11, and a cart could cause one on every other frame.
    pub fn hide_cursor(&mut self) {
        if !self.surface.cursor_hidden {
            self.surface.cursor_hidden = true;
            self.surface.window.set_cursor_visibility(false);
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
        Ok(Self { window, shown: None, title: String::new(), cursor_hidden: false, focused: false })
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

fn whole_scale(window: Size, canvas: Size) -> usize {
    (window.0 / canvas.0).min(window.1 / canvas.1).max(1)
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
