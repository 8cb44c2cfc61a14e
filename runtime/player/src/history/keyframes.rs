//! Snapshots of the recent past. The frames between them are reached by running the recorded input again.

use std::rc::Rc;

use kart8_console::{Machine, Snapshot};

/// The frames from one keyframe to the next, while memory allows.
const INTERVAL: u64 = 60;
/// How many frames back they reach.
pub const HORIZON: u64 = 60 * 60;
/// The same for a cart whose snapshots overflow the budget.
const SHORT_HORIZON: u64 = 30 * 60;

/// In rising order of frame.
#[derive(Default)]
pub struct Keyframes(Vec<Keyframe>);

#[derive(Clone)]
pub struct Keyframe {
    pub frame: u64,
    pub snapshot: Rc<Snapshot>,
    /// Of the files that its code came from.
    pub revision: u32,
    /// The next frame at which something other than input changed the machine. Running on from here is true so far.
    holds_until: Option<u64>,
}

impl Keyframe {
    pub fn of(machine: &Machine, frame: u64, revision: u32) -> Self {
        Self { frame, snapshot: Rc::new(machine.snapshot()), revision, holds_until: None }
    }
}

impl Keyframes {
    pub fn is_due(&self, frame: u64) -> bool {
        self.0.last().is_none_or(|last| frame >= last.frame + INTERVAL)
    }

    pub fn push(&mut self, keyframe: Keyframe) {
        self.0.push(keyframe);
    }

    /// Adds a keyframe that input alone does not lead to, since the machine was changed at frame `changed_at`.
    pub fn push_after_change(&mut self, keyframe: Keyframe, changed_at: u64) {
        self.0.pop_if(|last| last.frame == keyframe.frame);
        if let Some(last) = self.0.last_mut() {
            last.holds_until.get_or_insert(changed_at);
        }
        self.push(keyframe);
    }

    /// Forgets what comes after `frame`. Gives the keyframe to start from, and the nearest frame that it leads to.
    pub fn cut(&mut self, frame: u64) -> Option<(Keyframe, u64)> {
        self.0.truncate(self.0.partition_point(|keyframe| keyframe.frame <= frame).max(1));
        let last = self.0.last_mut()?;
        let reached = frame.clamp(last.frame, last.holds_until.take().unwrap_or(u64::MAX));
        Some((last.clone(), reached))
    }

    /// Forgets what is too old, and spaces out the rest until it fits into `budget` bytes. The latest always stays.
    pub fn thin(&mut self, budget: usize) {
        while let [first, second, ..] = &self.0[..] {
            let is_over_budget = self.0.iter().map(|keyframe| keyframe.snapshot.size()).sum::<usize>() > budget;
            let horizon = if is_over_budget { SHORT_HORIZON } else { HORIZON };
            if self.age(second) >= horizon || self.age(first) > 2 * HORIZON {
                self.0.remove(0);
            } else if is_over_budget {
                self.remove_least_missed();
            } else {
                break;
            }
        }
    }

    /// A gap matters less the further back it lies.
    fn remove_least_missed(&mut self) {
        let harm = |index: usize| {
            let gap = self.0[index + 1].frame - self.0[index - 1].frame;
            gap * HORIZON / (self.age(&self.0[index]) + SHORT_HORIZON / 2)
        };
        let index = (1..self.0.len() - 1).min_by_key(|&index| harm(index)).unwrap_or(0);
        let removed = self.0.remove(index);
        if let Some(previous) = self.0[..index].last_mut() {
            previous.holds_until = previous.holds_until.or(removed.holds_until);
        }
    }

    fn age(&self, keyframe: &Keyframe) -> u64 {
        self.0.last().map_or(0, |last| last.frame - keyframe.frame)
    }
}

#[cfg(test)]
mod tests {
    use kart8_console::{MemoryFiles, Options};

    use super::*;

    fn any_keyframe() -> Keyframe {
        let machine = Machine::new(MemoryFiles::default().with("a.lua", "x=1"), "a.lua", Options::default()).unwrap();
        Keyframe::of(&machine, 0, 0)
    }

    #[test]
    fn half_a_minute_stays_within_reach_however_few_snapshots_fit() {
        let keyframe = any_keyframe();
        for room in [2, 3, 5, 20, 1000] {
            let mut keyframes = Keyframes::default();
            for frame in (0..2 * HORIZON).step_by(INTERVAL as usize) {
                keyframes.push(Keyframe { frame, ..keyframe.clone() });
                keyframes.thin(room * keyframe.snapshot.size());
                assert!(keyframes.0.len() <= room.min(61));
                assert!(keyframes.0[0].frame <= frame.saturating_sub(SHORT_HORIZON), "{room} at {frame}");
            }
        }
    }

    #[test]
    fn going_back_never_runs_across_a_change_whose_keyframe_is_gone() {
        let keyframe = any_keyframe();
        let mut keyframes = Keyframes::default();
        keyframes.push(keyframe.clone());
        keyframes.push_after_change(Keyframe { frame: 40, ..keyframe.clone() }, 40);
        keyframes.push(Keyframe { frame: 100, ..keyframe.clone() });
        keyframes.thin(2 * keyframe.snapshot.size());
        assert_eq!(keyframes.cut(70).map(|(from, reached)| (from.frame, reached)), Some((0, 40)));
    }
}
