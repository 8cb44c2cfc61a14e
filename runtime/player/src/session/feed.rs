//! Each frame's input: the playback's while it lasts, and then the player's.

use std::mem::take;

use kart8_console::{Clock, Input};

use super::calendar::Calendar;
use crate::recording::{Playback, Recording};

pub struct InputFeed {
    playback: Playback,
    first_clock: Clock,
    calendar: Calendar,
    /// Whether the player has asked for a restart before the next frame.
    restart_is_due: bool,
    /// Whether the cart has a date that the calendar knows nothing of, from a save state.
    pub date_is_stale: bool,
    /// The cart of the library that the player has asked for.
    pub choice: Option<String>,
    /// For each frame that a debugger has gone back over, the next one last: its input, and whether it restarted.
    pub future: Vec<(Input, bool)>,
}

/// All that a frame depends on.
pub struct FrameInput {
    pub input: Input,
    /// The cart is restarted first.
    pub restarts: bool,
    /// The path of a cart of the library, which starts in place of whatever is showing.
    pub choice: Option<String>,
    /// The date, for a cart that starts on this frame.
    pub date: Clock,
}

impl InputFeed {
    pub fn new(recording: Recording, first_clock: Clock) -> Self {
        let calendar = Calendar::new(0, first_clock);
        Self {
            playback: Playback::new(recording),
            first_clock,
            calendar,
            restart_is_due: false,
            date_is_stale: false,
            choice: None,
            future: Vec::new(),
        }
    }

    /// `frame` must be the one after the last, or the one given to [`Self::seek`].
    pub fn next(&mut self, frame: u64, live: Option<Input>) -> FrameInput {
        let is_live = self.playback.is_exhausted();
        let cue = self.playback.advance(frame);
        let (kept, restarted) = self.future.pop().unzip();
        let restarts = take(&mut self.restart_is_due) || cue.restart || restarted == Some(true);
        let choice = self.choice.take().or_else(|| cue.cart.clone());
        let input = match (kept, live) {
            (Some(input), _) => input,
            (None, Some(mut input)) if is_live => {
                let is_due = take(&mut self.date_is_stale) || restarts;
                input.clock = input.clock.filter(|&real| is_due || self.calendar.has_strayed(frame, real));
                // What the last line holds down stays down.
                for (held, played) in input.buttons.iter_mut().zip(cue.input.buttons) {
                    held.0 |= played.0;
                }
                input
            }
            _ => cue.input.clone(),
        };
        if let Some(clock) = input.clock {
            self.calendar = Calendar::new(frame, clock);
        }
        FrameInput { input, restarts, choice, date: self.calendar.on_frame(frame) }
    }

    /// `last_clock` is when the date was last set before `frame`, and to what.
    pub fn seek(&mut self, frame: u64, last_clock: Option<(u64, Clock)>) {
        self.playback.seek(frame);
        let (set_on_frame, clock) = last_clock.unwrap_or((0, self.first_clock));
        self.calendar = Calendar::new(set_on_frame, clock);
    }

    pub fn request_restart(&mut self) {
        self.restart_is_due = true;
        self.future.clear();
    }

    pub fn restart_is_due(&self) -> bool {
        self.restart_is_due
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }
}
