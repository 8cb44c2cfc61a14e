//! `--profile` and `:profile`: where a cart's CPU budget goes.

use std::cmp::Reverse;
use std::fmt::Write;
use std::path::Path;

use kart8_console::hardware::cpu::CYCLES_PER_FRAME;
use kart8_console::{FunctionProfile, Input, Machine};

const MOST_FUNCTIONS: usize = 20;
/// In the lists after the first.
const FEW_FUNCTIONS: usize = 10;

#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// Those in which the cart was running.
    frames: u64,
    peak: Option<Peak>,
    peak_memory: usize,
    /// Dearest first. It is filled in for a report.
    costs: Vec<FunctionProfile>,
}

/// The dearest update and draw.
#[derive(Clone, Debug)]
struct Peak {
    /// As a share of the budget.
    cpu: f64,
    /// The one on which they ended.
    frame: u64,
    /// The cycles of that budget.
    budget: u64,
    costs: Vec<FunctionProfile>,
}

impl Profile {
    /// Runs a frame that counts.
    pub(crate) fn step(&mut self, machine: &mut Machine, input: &Input, frame: u64) {
        machine.start_profile();
        machine.step(input);
        let usage = machine.usage();
        self.frames += 1;
        self.peak_memory = self.peak_memory.max(usage.memory);
        if machine.is_at_rest() && self.peak.as_ref().is_none_or(|peak| usage.cpu > peak.cpu) {
            let budget = machine.frames_per_update() * CYCLES_PER_FRAME.unsigned_abs();
            self.peak = Some(Peak { cpu: usage.cpu, frame, budget, costs: machine.pass_profile() });
        }
    }

    /// All that has been gathered so far.
    pub(crate) fn so_far(&self, machine: &Machine) -> Self {
        Self { costs: machine.whole_profile(), ..self.clone() }
    }

    /// `folder` is the cart's folder as the user would write it.
    pub fn report(&self, folder: &Path) -> String {
        let budget = self.frames.max(1) * CYCLES_PER_FRAME.unsigned_abs();
        let own = |costs: &[FunctionProfile]| share(costs.iter().map(|cost| cost.own_cycles).sum(), budget);
        let mut text = format!("profile of {} frames, in shares of the CPU budget\n", self.frames);
        let (listed, rest) = self.costs.split_at(self.costs.len().min(MOST_FUNCTIONS));
        list(&mut text, listed, folder, |cost| share(cost.own_cycles, budget));
        if !rest.is_empty() {
            let _ = writeln!(text, "{}  in {} more", own(rest), rest.len());
        }
        let _ = writeln!(text, "{}  on average", own(&self.costs));

        let mut inclusive = self.costs.clone();
        inclusive.sort_by_key(|cost| Reverse(cost.inclusive_cycles));
        inclusive.truncate(FEW_FUNCTIONS);
        text += "inclusive: with the functions that they call\n";
        list(&mut text, &inclusive, folder, |cost| share(cost.inclusive_cycles, budget));

        if let Some(Peak { cpu, frame, budget, costs }) = &self.peak {
            let _ = writeln!(text, "{:6.1}%  at the peak, frame {frame}, of which own and inclusive:", cpu * 100.0);
            let both =
                |cost: &FunctionProfile| share(cost.own_cycles, *budget) + &share(cost.inclusive_cycles, *budget);
            list(&mut text, &dearest_either_way(costs), folder, both);
        }
        text + &format!("peak memory: {} KiB, garbage included", self.peak_memory.div_ceil(1024))
    }
}

/// Those that spend the most themselves, and then the callers that answer for the most.
fn dearest_either_way(costs: &[FunctionProfile]) -> Vec<FunctionProfile> {
    let mut costs = costs.to_vec();
    if let Some(callers) = costs.get_mut(FEW_FUNCTIONS / 2..) {
        callers.sort_by_key(|cost| Reverse(cost.inclusive_cycles));
    }
    costs.truncate(FEW_FUNCTIONS);
    costs
}

fn share(cycles: u64, budget: u64) -> String {
    format!("{:6.1}%", cycles as f64 * 100.0 / budget as f64)
}

fn list(text: &mut String, costs: &[FunctionProfile], folder: &Path, figures: impl Fn(&FunctionProfile) -> String) {
    let width = costs.iter().map(|cost| cost.function.chars().count()).max().unwrap_or(0).min(40);
    for cost in costs {
        let file = folder.join(&cost.location.file);
        let _ =
            writeln!(text, "{}  {:width$.40}  {}:{}", figures(cost), cost.function, file.display(), cost.location.line);
    }
}
