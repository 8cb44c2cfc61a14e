//! The date as carts see it: it advances with frames, and is set right only when it has strayed.

use kart8_console::Clock;

pub struct Calendar {
    clock: Clock,
    set_on_frame: u64,
}

impl Calendar {
    /// It shows `clock` on `frame`.
    pub fn new(frame: u64, clock: Clock) -> Self {
        Self { clock, set_on_frame: frame }
    }

    pub fn on_frame(&self, frame: u64) -> Clock {
        let elapsed = frame.saturating_sub(self.set_on_frame) / 60;
        Clock { unix_seconds: self.clock.unix_seconds.saturating_add_unsigned(elapsed), ..self.clock }
    }

    /// It is compared with the real time once a second.
    pub fn has_strayed(&self, frame: u64, real: Clock) -> bool {
        let ours = self.on_frame(frame);
        let differs = real.unix_seconds.abs_diff(ours.unix_seconds) > 1 || real.utc_offset != ours.utc_offset;
        frame.is_multiple_of(60) && differs
    }
}
