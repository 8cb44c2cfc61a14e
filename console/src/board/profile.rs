//! Where a cart's cycles go.

use std::collections::HashMap;
use std::mem;

use crate::lua::Site;

/// Calls further out than this get no inclusive share, so that deep recursion stays quick to profile.
const DEEPEST: usize = 256;

/// Keyed by the place where the function starts.
pub type CyclesByFunction = HashMap<Site, Cycles>;

#[derive(Clone, Copy, Default)]
pub struct Cycles {
    pub own: u64,
    pub inclusive: u64,
}

/// Cycles by function, counted at every call, return and turn of a loop.
#[derive(Clone, Default)]
pub struct Samples {
    pub earlier_passes: CyclesByFunction,
    pub this_pass: CyclesByFunction,
    functions: Vec<Site>,
}

impl Samples {
    /// `calls` are those under way, innermost first.
    #[inline(never)]
    pub fn sample(&mut self, calls: impl Iterator<Item = Site>, cycles: i64) {
        self.functions.clear();
        for site in calls.filter(|site| site.chunk != 0).take(DEEPEST) {
            let function = Site { line: site.function_line, ..site };
            if self.functions.iter().rev().any(|&counted| counted == function) {
                continue;
            }
            let total = self.this_pass.entry(function).or_default();
            total.inclusive += cycles.unsigned_abs();
            if self.functions.is_empty() {
                total.own += cycles.unsigned_abs();
            }
            self.functions.push(function);
        }
    }

    pub fn begin_pass(&mut self) {
        for (function, cycles) in mem::take(&mut self.this_pass) {
            let total = self.earlier_passes.entry(function).or_default();
            total.own += cycles.own;
            total.inclusive += cycles.inclusive;
        }
    }
}
