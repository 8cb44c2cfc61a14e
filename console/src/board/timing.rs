//! Console time, and the pace of the main loop.
//!
//! A *tick* is one frame at the cart's own rate. A *pass* is the work between two flips.

use crate::archive::{Archive, Stored};
use crate::hardware::cpu::{CYCLES_PER_FRAME, STORED_CYCLES};
use crate::hardware::fix::Fix;

/// A pass of the main loop that outlasts this many ticks is taken for a loop of the cart's own, which may be waiting
/// for a button or for time to pass. The number is a guess: well above a slow frame.
const LONGEST_PASS: u32 = 8;

#[derive(Clone)]
pub struct Timing {
    /// What `t()` counts.
    pub sixtieths: u32,
    pub is_60_fps: bool,
    pub stage: Stage,
    /// Frames that the cart sits out before it runs again.
    pub frames_to_wait: u32,
    /// The cart stopped at a flip, so its next tick begins a pass.
    pub has_flipped: bool,
    /// That flip was the host's and not the cart's, so it does not move `t()` on.
    pub is_paused_after_init: bool,
    pub has_latched: bool,
    /// Set by `holdframe`.
    pub holds_picture: bool,
    pub pass: Pass,
    /// The cycles of the previous pass.
    pub last_pass_cycles: i64,
    /// The main loop makes two updates for each draw.
    pub is_half_rate: bool,
    /// The updates of the finished passes. A pass of the cart's own loop counts as one.
    pub update_count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The top level, `_init`, or a loop of the cart's own.
    OwnCode,
    Update,
    Draw,
    BetweenPasses,
}

#[derive(Clone, Default)]
pub struct Pass {
    /// The CPU's counters when it began.
    pub started_at: i64,
    pub api_cycles_before: i64,
    pub last_update_at: i64,
    pub ticks: u32,
    pub updates: u32,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            // As recorded: the top level already sees 1/30 s.
            sixtieths: 2,
            is_60_fps: false,
            stage: Stage::OwnCode,
            frames_to_wait: 0,
            has_flipped: false,
            is_paused_after_init: false,
            has_latched: false,
            holds_picture: false,
            pass: Pass::default(),
            last_pass_cycles: 0,
            is_half_rate: false,
            update_count: 0,
        }
    }
}

impl Timing {
    pub fn frames_per_tick(&self) -> u32 {
        if self.is_60_fps { 1 } else { 2 }
    }

    pub fn cycles_per_tick(&self) -> i64 {
        CYCLES_PER_FRAME * i64::from(self.frames_per_tick())
    }

    pub fn seconds(&self) -> Fix {
        Fix::from_raw((i64::from(self.sixtieths) * 0x1_0000 / 60) as i32)
    }

    pub fn target_rate(&self) -> i32 {
        60 / self.frames_per_tick() as i32
    }

    /// Whether time and buttons move on although the cart has not flipped.
    pub fn runs_free(&self) -> bool {
        self.stage == Stage::OwnCode || self.pass.ticks > LONGEST_PASS
    }

    pub fn shows_unfinished_picture(&self) -> bool {
        self.stage != Stage::Draw && !self.holds_picture
    }

    /// Ends the pass. One with two updates takes two ticks, however little it cost.
    pub fn flip(&mut self, now: i64) {
        let ticks = 1 + self.pass.updates.saturating_sub(self.pass.ticks);
        self.frames_to_wait = ticks * self.frames_per_tick() - 1;
        self.update_count += u64::from(self.pass.updates.max(1));
        self.last_pass_cycles = now - self.pass.started_at;
        self.has_flipped = true;
        self.holds_picture = false;
    }
}

impl Stored for Timing {
    fn transfer(&mut self, archive: &mut Archive) {
        /// Far more than a pass makes, or than the frames that it then waits.
        const MOST_UPDATES: u32 = 255;
        let Self {
            sixtieths,
            is_60_fps,
            stage,
            frames_to_wait,
            has_flipped,
            is_paused_after_init,
            has_latched,
            holds_picture,
            pass,
            last_pass_cycles,
            is_half_rate,
            update_count,
        } = self;
        let Pass { started_at, api_cycles_before, last_update_at, ticks, updates } = pass;
        archive.each(&mut [sixtieths, stage, ticks]);
        archive.each(&mut [is_60_fps, has_flipped, is_paused_after_init, has_latched, holds_picture, is_half_rate]);
        for cycles in [started_at, api_cycles_before, last_update_at, last_pass_cycles] {
            archive.within(cycles, STORED_CYCLES);
        }
        archive.within(updates, 0..=MOST_UPDATES);
        archive.within(frames_to_wait, 0..=MOST_UPDATES);
        archive.within(update_count, 0..=i64::MAX as u64);
    }
}

impl Stored for Stage {
    fn transfer(&mut self, archive: &mut Archive) {
        const STAGES: [Stage; 4] = [Stage::OwnCode, Stage::Update, Stage::Draw, Stage::BetweenPasses];
        let mut index = STAGES.iter().position(|stage| stage == self).unwrap_or(STAGES.len());
        archive.within(&mut index, 0..=STAGES.len() - 1);
        *self = STAGES[index % STAGES.len()];
    }
}
