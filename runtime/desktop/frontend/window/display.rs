//! The window itself. minifb has neither whole-number scaling nor a full screen, so both are made here.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use kart8_console::hardware::palette::RGB;
use kart8_console::{Mouse, Picture};
use minifb::{MouseButton, MouseMode, Scale, ScaleMode, Window, WindowOptions};

use super::keyboard::Listener;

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
    shown: Option<(Arc<Picture>, Size, Instant)>,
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
            crate::platform::terminal::say(&format!("warning: {error}"));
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

    pub fn mouse(&self) -> Mouse {
        let window = &self.surface.window;
        let (x, y) = window.get_unscaled_mouse_pos(MouseMode::Pass).unwrap_or_default();
        let (width, height) = window.get_size();
        let scale = whole_scale((width, height));
        let held =
            [MouseButton::Left, MouseButton::Right, MouseButton::Middle].map(|button| window.get_mouse_down(button));
        let turn = window.get_scroll_wheel().map_or(0.0, |(_, turn)| turn);
        Mouse {
            x: to_screen(x, width, scale),
            y: to_screen(y, height, scale),
            buttons: (0..).zip(held).map(|(bit, down)| u8::from(down) << bit).sum(),
            wheel: i8::from(turn > 0.0) - i8::from(turn < 0.0),
        }
    }

    pub fn set_title(&mut self, title: &str) {
        if self.surface.title != title {
            title.clone_into(&mut self.surface.title);
            self.surface.window.set_title(&if title.is_empty() {
                NAME.to_owned()
            } else {
                format!("{title} - {NAME}")
            });
        }
    }

    /// There is no way back: each hiding leaks a little on X11, and a cart could cause one on every other frame.
    pub fn hide_cursor(&mut self) {
        if !self.surface.cursor_hidden {
            self.surface.cursor_hidden = true;
            self.surface.window.set_cursor_visibility(false);
        }
    }

    /// Draws `picture` unless it is showing already, and tells whether it did.
    pub fn show(&mut self, picture: &Arc<Picture>) -> Result<bool> {
        let size = self.surface.window.get_size();
        if let Some((shown, shown_size, drawn)) = &self.surface.shown
            && Arc::ptr_eq(shown, picture)
            && *shown_size == size
            && drawn.elapsed() < REFRESH_INTERVAL
        {
            return Ok(false);
        }
        let scale = whole_scale(size);
        enlarge(picture, scale, &mut self.pixels);
        let side = Picture::SIZE * scale;
        self.surface.window.update_with_buffer(&self.pixels, side, side)?;
        self.surface.shown = Some((Arc::clone(picture), size, Instant::now()));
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

fn whole_scale((width, height): Size) -> usize {
    (width.min(height) / Picture::SIZE).max(1)
}

/// The console's pixel at a position along one side of the window. The borders count as the nearest pixel.
fn to_screen(position: f32, window_side: usize, scale: usize) -> i16 {
    let border = (window_side as i64 - (Picture::SIZE * scale) as i64) / 2;
    ((position as i64 - border) / scale as i64).clamp(0, Picture::SIZE as i64 - 1) as i16
}

fn enlarge(picture: &Picture, scale: usize, pixels: &mut Vec<u32>) {
    let colours = RGB.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
    let side = Picture::SIZE * scale;
    pixels.resize(side * side, 0);
    for (band, row) in pixels.chunks_exact_mut(side * scale).zip(picture.to_indices().chunks_exact(Picture::SIZE)) {
        let (first, rest) = band.split_at_mut(side);
        first.chunks_exact_mut(scale).zip(row).for_each(|(run, &index)| run.fill(colours[usize::from(index)]));
        rest.chunks_exact_mut(side).for_each(|line| line.copy_from_slice(first));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mouse_follows_the_centred_picture() {
        let scale = whole_scale((700, 400));
        assert_eq!(scale, 3);
        let positions = [0.0, 158.0, 160.9, 161.0, 541.0, 9000.0];
        assert_eq!(positions.map(|x| to_screen(x, 700, scale)), [0, 0, 0, 1, 127, 127]);
    }
}
