//! The cycle counter behind `stat(1)`, and the end of each frame.

use std::ops::RangeInclusive;

use crate::archive::{Archive, Stored};

/// The cycles in 1/60 s, at 2^23 a second.
pub const CYCLES_PER_FRAME: i64 = (1 << 23) / 60;

/// What a save state may hold: centuries of cycles, and still far from overflow.
pub const STORED_CYCLES: RangeInclusive<i64> = -(1 << 56)..=1 << 56;

/// How many bytes the host will copy, scan or collect for a cart in one frame. PICO-8 charges little or nothing for
/// such work, so the cycles alone would let a cart keep the host busy for seconds.
const HOST_WORK_PER_FRAME: usize = 8 << 20;

#[derive(Clone, Debug, Default)]
pub struct Cpu {
    /// Cycles spent since the cart started.
    pub now: i64,
    /// The part of them spent inside API calls.
    pub in_api: i64,
    /// The value of `now` at which the cart is interrupted.
    pub deadline: i64,
    host_work: usize,
}

impl Cpu {
    /// Lets the cart run for this many more cycles.
    pub fn allow(&mut self, cycles: i64) {
        self.deadline = self.now + cycles;
        self.host_work = 0;
    }

    /// Notes work that is free to the cart but not to the host.
    #[inline]
    pub fn add_host_work(&mut self, bytes: usize) {
        self.host_work = self.host_work.saturating_add(bytes);
    }

    #[inline]
    pub fn is_overworked(&self) -> bool {
        self.host_work > HOST_WORK_PER_FRAME
    }

    pub fn is_spent(&self) -> bool {
        self.now >= self.deadline || self.is_overworked()
    }
}

impl Stored for Cpu {
    fn transfer(&mut self, archive: &mut Archive) {
        // Host work starts from 0 whenever the cart is allowed to run.
        let Self { now, in_api, deadline, host_work: _ } = self;
        for cycles in [now, in_api, deadline] {
            archive.within(cycles, STORED_CYCLES);
        }
    }
}
