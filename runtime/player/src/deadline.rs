//! The host's say in how much work goes into one tick.

pub trait Deadline {
    /// Whether work that can wait for the next tick should now do so.
    fn has_passed(&self) -> bool;
}

/// Every tick finishes all the work that is waiting.
pub struct NoDeadline;

impl Deadline for NoDeadline {
    fn has_passed(&self) -> bool {
        false
    }
}
