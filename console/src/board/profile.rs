//! Where a cart's cycles go.

use std::collections::HashMap;

use crate::lua::Site;

/// Cycles by function, counted at every call, return and turn of a loop.
#[derive(Clone, Default)]
pub struct Samples {
    /// Keyed by the place where the function starts.
    pub cycles: HashMap<Site, i64>,
}

impl Samples {
    pub fn sample(&mut self, site: Option<Site>, cycles: i64) {
        if let Some(site) = site {
            *self.cycles.entry(Site { line: site.function_line, ..site }).or_default() += cycles;
        }
    }
}
