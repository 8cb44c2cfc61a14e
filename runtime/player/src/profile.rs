//! `--profile`: where a cart's CPU budget goes.

use std::fmt::Write;
use std::path::Path;

use kart8_console::hardware::cpu::CYCLES_PER_FRAME;
use kart8_console::{FunctionCost, Input, Machine};

const MOST_FUNCTIONS: usize = 20;

#[derive(Debug, Default)]
pub struct Profile {
    /// Those in which the cart was running.
    frames: u64,
    /// The dearest update and draw as a share of the budget, and the frame on which they ended.
    peak: Option<(f64, u64)>,
    peak_memory: usize,
    /// Dearest first. It is filled in when the game is over.
    costs: Vec<FunctionCost>,
}

impl Profile {
    /// Runs a frame that counts.
    pub(crate) fn step(&mut self, machine: &mut Machine, input: &Input, frame: u64) {
        machine.start_profile();
        machine.step(input);
        let usage = machine.usage();
        self.frames += 1;
        self.peak_memory = self.peak_memory.max(usage.memory);
        if machine.is_at_rest() && self.peak.is_none_or(|(cpu, _)| usage.cpu > cpu) {
            self.peak = Some((usage.cpu, frame));
        }
    }

    pub(crate) fn finish(self, machine: &mut Machine) -> Self {
        Self { costs: machine.profile(), ..self }
    }

    /// `folder` is the cart's folder as the user would write it.
    pub fn report(&self, folder: &Path) -> String {
        let costs = &self.costs;
        let total: u64 = costs.iter().map(|cost| cost.cycles).sum();
        let budget = (self.frames.max(1) * CYCLES_PER_FRAME.unsigned_abs()) as f64;
        let percent = |cycles: u64| cycles as f64 * 100.0 / budget;
        let mut text = format!("profile of {} frames, in shares of the CPU budget\n", self.frames);
        let (listed, rest) = costs.split_at(costs.len().min(MOST_FUNCTIONS));
        let width = listed.iter().map(|cost| cost.function.chars().count()).max().unwrap_or(0).min(40);
        for FunctionCost { function, location, cycles } in listed {
            let file = folder.join(&location.file);
            let _ =
                writeln!(text, "{:6.1}%  {function:width$.40}  {}:{}", percent(*cycles), file.display(), location.line);
        }
        if !rest.is_empty() {
            let cycles = rest.iter().map(|cost| cost.cycles).sum();
            let _ = writeln!(text, "{:6.1}%  in {} more", percent(cycles), rest.len());
        }
        let _ = writeln!(text, "{:6.1}%  on average", percent(total));
        if let Some((cpu, frame)) = self.peak {
            let _ = writeln!(text, "{:6.1}%  at the peak, frame {frame}", cpu * 100.0);
        }
        text + &format!("peak memory: {} KiB, garbage included", self.peak_memory.div_ceil(1024))
    }
}
