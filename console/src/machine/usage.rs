//! How much of the console a cart uses.

use std::collections::HashMap;

use super::Machine;
use crate::Location;
use crate::board::profile::{CyclesByFunction, Samples};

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

/// The cycles spent in one function, without and with the Lua functions that it calls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionProfile {
    /// The name that it was defined with.
    pub function: String,
    /// Where it starts.
    pub location: Location,
    /// As [`FunctionCost`] counts them.
    pub own_cycles: u64,
    /// With those of the functions and coroutines that it runs. A recursive call counts once.
    pub inclusive_cycles: u64,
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
        let sampled = self.whole_profile().into_iter().filter(|cost| cost.own_cycles > 0);
        sampled
            .map(|cost| FunctionCost { function: cost.function, location: cost.location, cycles: cost.own_cycles })
            .collect()
    }

    /// The same with inclusive costs.
    pub fn whole_profile(&self) -> Vec<FunctionProfile> {
        match &self.state.board.profile {
            Some(samples) => self.add_up(self.profile.clone(), &[&samples.earlier_passes, &samples.this_pass]),
            None => self.profile.clone(),
        }
    }

    /// The same for the update and draw that are under way or have just ended, which [`Usage::cpu`] measures.
    pub fn pass_profile(&self) -> Vec<FunctionProfile> {
        self.state
            .board
            .profile
            .as_ref()
            .map(|samples| self.add_up(Vec::new(), &[&samples.this_pass]))
            .unwrap_or_default()
    }

    /// Gives the samples their names, before the code that they point into is replaced.
    pub(super) fn settle_profile(&mut self) {
        if self.state.board.profile.is_some() {
            self.profile = self.whole_profile();
            self.state.board.profile = Some(Samples::default());
        }
    }

    fn add_up(&self, mut costs: Vec<FunctionProfile>, samples: &[&CyclesByFunction]) -> Vec<FunctionProfile> {
        let key = |cost: &FunctionProfile| (cost.function.clone(), cost.location.to_string());
        let mut places: HashMap<_, _> = costs.iter().map(key).zip(0..).collect();
        for (&site, cycles) in samples.iter().copied().flatten() {
            let Some(frame) = self.state.board.chunks.frame(site) else { continue };
            let cost = FunctionProfile {
                function: frame.function,
                location: frame.location,
                own_cycles: 0,
                inclusive_cycles: 0,
            };
            let place = *places.entry(key(&cost)).or_insert_with(|| {
                costs.push(cost);
                costs.len() - 1
            });
            costs[place].own_cycles += cycles.own;
            costs[place].inclusive_cycles += cycles.inclusive;
        }
        costs.sort_by(|a, b| b.own_cycles.cmp(&a.own_cycles).then_with(|| key(a).cmp(&key(b))));
        costs
    }
}
