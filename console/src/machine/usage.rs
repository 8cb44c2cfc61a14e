//! How much of the console a cart uses.

use std::collections::HashMap;

use super::Machine;
use crate::Location;
use crate::board::profile::Samples;

/// How much of the console a cart uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Usage {
    /// The last finished update and draw, or the present ones if they are already dearer, where 1 is the whole budget.
    pub cpu: f64,
    /// The bytes of Lua values, garbage included. PICO-8 allows 2 MiB.
    pub memory: usize,
    /// 15, 30 or 60.
    pub frame_rate: u8,
}

/// The cycles spent in one function, its API calls included but not the Lua functions that it calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionCost {
    /// The name that it was defined with.
    pub function: String,
    /// Where it starts.
    pub location: Location,
    /// Of the console's CPU.
    pub cycles: u64,
}

impl Machine {
    /// The figures for a meter.
    pub fn usage(&self) -> Usage {
        let (timing, now) = (&self.state.board.timing, self.state.board.cpu.now);
        let cycles = if timing.has_flipped {
            timing.last_pass_cycles
        } else {
            timing.last_pass_cycles.max(now - timing.pass.started_at)
        };
        Usage {
            cpu: cycles as f64 / timing.cycles_per_tick() as f64,
            memory: self.lua.memory_used(),
            frame_rate: timing.target_rate() as u8 >> u8::from(timing.is_half_rate),
        }
    }

    /// Starts sampling where the cycles go. The run is the same with it as without.
    pub fn start_profile(&mut self) {
        self.state.board.profile.get_or_insert_default();
    }

    /// Stops sampling, and keeps what has been gathered.
    pub fn stop_profile(&mut self) {
        self.settle_profile();
        self.state.board.profile = None;
    }

    /// The functions sampled since [`start_profile`](Self::start_profile), dearest first.
    pub fn profile(&mut self) -> Vec<FunctionCost> {
        self.settle_profile();
        let mut costs = self.profile.clone();
        costs.sort_by(|a, b| b.cycles.cmp(&a.cycles).then_with(|| a.function.cmp(&b.function)));
        costs
    }

    /// Gives the samples their names, before the code that they point into is replaced.
    pub(super) fn settle_profile(&mut self) {
        let board = &mut self.state.board;
        let Some(Samples { cycles }) = board.profile.as_mut().map(std::mem::take) else { return };
        let key = |cost: &FunctionCost| (cost.function.clone(), cost.location.to_string());
        let mut places: HashMap<_, _> = self.profile.iter().map(key).zip(0..).collect();
        for (frame, cycles) in cycles.into_iter().filter_map(|(site, cycles)| Some((board.chunks.frame(site)?, cycles)))
        {
            let cost = FunctionCost { function: frame.function, location: frame.location, cycles: 0 };
            let place = *places.entry(key(&cost)).or_insert_with(|| {
                self.profile.push(cost);
                self.profile.len() - 1
            });
            self.profile[place].cycles += cycles.unsigned_abs();
        }
    }
}
