//! The CPU and memory meter.

use std::collections::VecDeque;

use kart8_console::hardware::text::font::LINE_HEIGHT;
use kart8_console::{Overlay, Usage};

use super::hotkeys::Action;
use super::layer::{Context, Handled, Layer};
use super::status::complaint_height;
use crate::input::InputEvent;
use crate::session::Session;
use crate::text::{MARGIN, colour, glyphs};

const WIDTH: i32 = 60;
/// The height of a bar that uses the whole budget, and of the graph.
const BUDGET_HEIGHT: i32 = 12;
const GRAPH_HEIGHT: i32 = 16;
const TEXT_HEIGHT: i32 = 2 * LINE_HEIGHT;
/// From this share of the budget a bar is a warning.
const NEARLY_FULL: f64 = 0.8;
const MEMORY_LIMIT: usize = 2 << 20;

#[derive(Default)]
pub struct Meter {
    /// `None` while it is hidden.
    graph: Option<Graph>,
    /// The session's frame at the last sample.
    measured_at: Option<u64>,
}

impl Layer for Meter {
    fn handle(&mut self, event: &mut InputEvent, _: &mut Context) -> Handled {
        if Action::pressed(event) != Some(Action::Meter) {
            return Handled::No;
        }
        *self = Self { graph: self.graph.is_none().then(Graph::default), measured_at: None };
        Handled::Yes
    }

    fn after_tick(&mut self, context: &mut Context) {
        let frame = Some(context.session.frame());
        if let (Some(graph), Some(machine)) = (&mut self.graph, context.session.machine())
            && self.measured_at != frame
        {
            self.measured_at = frame;
            graph.push(machine.usage());
        }
    }

    fn draw(&self, canvas: &mut Overlay, session: &Session) {
        if let Some(graph) = &self.graph
            && session.failure().is_none()
        {
            graph.draw(canvas, complaint_height(session));
        }
    }
}

/// A sample for each frame, the latest last.
#[derive(Default)]
struct Graph(VecDeque<Usage>);

impl Graph {
    fn push(&mut self, usage: Usage) {
        if self.0.len() == WIDTH as usize {
            self.0.pop_front();
        }
        self.0.push_back(usage);
    }

    /// Draws at the left edge, from `top` down.
    fn draw(&self, canvas: &mut Overlay, top: i32) {
        let Some(now) = self.0.back() else { return };
        canvas.fill_rect(0, top, WIDTH + 2 * MARGIN, TEXT_HEIGHT + GRAPH_HEIGHT + 2 * MARGIN, colour::BLACK);
        let top = top + MARGIN;
        let bottom = top + TEXT_HEIGHT + GRAPH_HEIGHT;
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
        let mut meter = Graph::default();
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
