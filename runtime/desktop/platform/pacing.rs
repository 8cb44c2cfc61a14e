//! Sixty frames a second by the clock. minifb's own pacing oversleeps.

use std::time::{Duration, Instant};

use kart8_player::Deadline;

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// After a longer stall the game resumes, and does not race through the lost time.
const MAX_CATCH_UP: u32 = 4;

/// How long one tick may spend on work that can wait for the next.
pub struct Slice(Instant);

impl Slice {
    pub fn begin() -> Self {
        Self(Instant::now() + Duration::from_millis(15))
    }
}

impl Deadline for Slice {
    fn has_passed(&self) -> bool {
        Instant::now() >= self.0
    }
}

pub struct Pacer {
    deadline: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { deadline: now }
    }

    /// When the next frame is due.
    pub fn deadline(&self) -> Instant {
        self.deadline
    }

    /// How many frames to run now.
    pub fn take_due(&mut self, now: Instant) -> u32 {
        let mut due = 0;
        while self.deadline <= now {
            if due == MAX_CATCH_UP {
                self.deadline = now + FRAME;
                return 1;
            }
            self.deadline += FRAME;
            due += 1;
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn late_wakings_do_not_add_up() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let (mut frames, mut wakings) = (0, 0);
        while pacer.deadline() < start + Duration::from_secs(600) {
            wakings += 1;
            frames += pacer.take_due(pacer.deadline() + Duration::from_millis(wakings % 7 * 6));
        }
        assert!((36_000..=36_003).contains(&frames), "{frames}");
    }

    #[test]
    fn a_long_stall_is_forgotten() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let later = start + Duration::from_secs(5);
        assert_eq!(pacer.take_due(later), 1);
        assert_eq!(pacer.deadline(), later + FRAME);
    }
}
