//! The CPU and memory meter.

use std::collections::VecDeque;

use kart8_console::hardware::text::font::LINE_HEIGHT;
use kart8_console::{Overlay, Usage};

use crate::frontend::lettering::{MARGIN, colour, glyphs};

const WIDTH: i32 = 60;
/// The height of a bar that uses the whole budget, and of the graph.
const BUDGET_HEIGHT: i32 = 12;
const GRAPH_HEIGHT: i32 = 16;
const TEXT_HEIGHT: i32 = 2 * LINE_HEIGHT;
/// From this share of the budget a bar is a warning.
const NEARLY_FULL: f64 = 0.8;
const MEMORY_LIMIT: usize = 2 << 20;

/// A sample for each frame, the latest last.
#[derive(Default)]
pub struct Meter(VecDeque<Usage>);

impl Meter {
    pub fn push(&mut self, usage: Usage) {
        if self.0.len() == WIDTH as usize {
            self.0.pop_front();
        }
        self.0.push_back(usage);
    }

    /// Draws at the left edge, from `top` down.
    pub fn draw(&self, canvas: &mut Overlay, top: i32) {
        let Some(now) = self.0.back() else { return };
        canvas.fill_rect(0, top, WIDTH + 2 * MARGIN, TEXT_HEIGHT + GRAPH_HEIGHT + 2 * MARGIN, colour::BLACK);
        let (top, bottom) = (top + MARGIN, top + MARGIN + TEXT_HEIGHT + GRAPH_HEIGHT);
        let cpu = format!("cpu {:3.0}% {:2}fps", (now.cpu * 100.0).min(999.0), now.frame_rate);
        canvas.text(MARGIN, top, &glyphs(&cpu), colour_of(now.cpu));
        let memory = format!("mem {:4} kib", now.memory.div_ceil(1024));
        let memory_colour = if now.memory > MEMORY_LIMIT { colour::RED } else { colour::GREY };
        canvas.text(MARGIN, top + LINE_HEIGHT, &glyphs(&memory), memory_colour);
        for (x, usage) in (MARGIN..MARGIN + WIDTH).rev().zip(self.0.iter().rev()) {
            let height = ((usage.cpu * f64::from(BUDGET_HEIGHT)).ceil() as i32).min(GRAPH_HEIGHT);
            canvas.fill_rect(x, bottom - height, 1, height, colour_of(usage.cpu));
        }
        canvas.fill_rect(MARGIN, bottom - BUDGET_HEIGHT - 1, WIDTH, 1, colour::LAVENDER);
    }
}

fn colour_of(cpu: f64) -> u8 {
    match cpu {
        ..NEARLY_FULL => colour::GREEN,
        ..=1.0 => colour::YELLOW,
        _ => colour::RED,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_bar_is_rightmost_and_passes_the_line_when_over_budget() {
        let mut meter = Meter::default();
        for cpu in [0.5; 100].into_iter().chain([9.0]) {
            meter.push(Usage { cpu, memory: 0, frame_rate: 60 });
        }
        let mut canvas = Overlay::blank(colour::NAVY);
        meter.draw(&mut canvas, 0);
        let picture = canvas.to_picture();
        let height = |x, colour| (14..32).filter(|&y| picture.pixel(x, y) == colour).count();
        assert_eq!((height(2, colour::GREEN), height(60, colour::GREEN), height(61, colour::RED)), (6, 6, 15));
    }
}
