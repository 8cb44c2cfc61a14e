//! Holds samples between two clocks that never quite agree: the game's and the sound device's.
//!
//! A little sound is always kept in hand. If that reserve strays from its target, the device reads slightly faster or
//! slower. All amounts are in the console's samples.

use std::collections::VecDeque;

use kart8_console::hardware::sound::SAMPLE_RATE;

const MILLISECOND: usize = SAMPLE_RATE as usize / 1000;
/// What should still be waiting when a frame arrives. It covers one device period and a late frame.
const LEAST_RESERVE: usize = 20 * MILLISECOND;
/// A system that keeps running dry is given more, a step at a time, up to this.
const MOST_RESERVE: usize = 84 * MILLISECOND;
const RESERVE_STEP: usize = 8 * MILLISECOND;
/// A step is taken back after this many frames that never came near needing it.
const CALM_FRAMES: u32 = 120;
/// A longer gap is a pause or a load, which no reserve should try to cover.
const LONGEST_STUTTER: usize = 50 * MILLISECOND;
/// More than this beyond the reserve is a burst, and is dropped rather than played late.
const MOST_EXCESS: usize = 30 * MILLISECOND;

const MOST_SPEED_CHANGE: f32 = 0.01;
/// The change of speed for each sample of excess: 0.05% for a millisecond.
const PULL: f32 = 0.0005 / MILLISECOND as f32;
/// The excess is averaged over about this many frames, so that jitter is not heard as a wobble.
const AVERAGED_FRAMES: f32 = 16.0;
/// A lasting pull is learnt as drift over about this many frames.
const LEARNING_FRAMES: f32 = 480.0;
/// Gaps, cuts and changes of volume are smoothed over this many samples.
const SMOOTHING: f32 = 32.0;

pub struct Queue {
    samples: VecDeque<i16>,
    reserve: usize,
    /// Silence still to play before the samples, which builds the reserve after a gap.
    lead_in: usize,
    /// Samples asked for since the queue ran dry.
    missed: usize,
    calm_frames: u32,
    /// Whether the queue has run dry since the last calm stretch. Once may be chance, and costs no lag.
    has_stuttered: bool,
    average_excess: f32,
    drift: f32,
    smoother: Smoother,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            samples: VecDeque::new(),
            reserve: LEAST_RESERVE,
            lead_in: 0,
            missed: usize::MAX,
            calm_frames: 0,
            has_stuttered: false,
            average_excess: 0.0,
            drift: 0.0,
            smoother: Smoother { gain: 1.0, wanted_gain: 1.0, last: 0.0, jump_from: 0.0, jump_left: 0.0 },
        }
    }
}

impl Queue {
    pub fn push(&mut self, frame: &[i16]) {
        let waiting = self.waiting();
        if self.missed > 0 {
            self.restart();
        } else if waiting > self.reserve + MOST_EXCESS.max(self.reserve) {
            self.lead_in = 0;
            self.samples.drain(..self.samples.len().saturating_sub(self.reserve));
            self.smoother.jump();
        } else {
            self.steer(waiting);
        }
        self.samples.extend(frame);
    }

    fn restart(&mut self) {
        if self.missed <= LONGEST_STUTTER && std::mem::replace(&mut self.has_stuttered, true) {
            self.reserve = (self.reserve + RESERVE_STEP).min(MOST_RESERVE);
        }
        (self.lead_in, self.missed, self.calm_frames) = (self.reserve, 0, 0);
    }

    fn steer(&mut self, waiting: usize) {
        self.average_excess += (waiting as f32 - self.reserve as f32 - self.average_excess) / AVERAGED_FRAMES;
        self.drift += self.average_excess * PULL / LEARNING_FRAMES;
        self.drift = self.drift.clamp(-MOST_SPEED_CHANGE, MOST_SPEED_CHANGE);

        self.calm_frames = if waiting > RESERVE_STEP * 3 / 2 { self.calm_frames + 1 } else { 0 };
        if self.calm_frames == CALM_FRAMES {
            self.reserve = (self.reserve - RESERVE_STEP).max(LEAST_RESERVE);
            (self.calm_frames, self.has_stuttered) = (0, false);
        }
    }

    fn waiting(&self) -> usize {
        self.lead_in + self.samples.len()
    }

    /// How fast the samples should be read, where 1 is their own rate.
    pub fn speed(&self) -> f32 {
        1.0 + (self.drift + self.average_excess * PULL).clamp(-MOST_SPEED_CHANGE, MOST_SPEED_CHANGE)
    }

    pub fn set_gain(&mut self, gain: f32) {
        self.smoother.wanted_gain = if gain > 0.0 { gain.min(1.0) } else { 0.0 };
    }

    /// The next sample, from -1 to 1, or silence if there is none.
    pub fn pop(&mut self) -> f32 {
        let sample = if self.lead_in > 0 {
            self.lead_in -= 1;
            if self.lead_in == 0 {
                self.smoother.jump();
            }
            0
        } else {
            self.samples.pop_front().unwrap_or_else(|| {
                if self.missed == 0 {
                    self.smoother.jump();
                }
                self.missed = self.missed.saturating_add(1);
                0
            })
        };
        self.smoother.smooth(f32::from(sample) / 32768.0)
    }
}

/// Turns the steps that would be heard as clicks into short slopes.
struct Smoother {
    gain: f32,
    wanted_gain: f32,
    last: f32,
    jump_from: f32,
    /// The share of `jump_from` in the output, which falls from 1 to 0.
    jump_left: f32,
}

impl Smoother {
    /// Says that the next sample does not follow on from the last.
    fn jump(&mut self) {
        (self.jump_from, self.jump_left) = (self.last, 1.0);
    }

    fn smooth(&mut self, sample: f32) -> f32 {
        self.jump_left = (self.jump_left - 1.0 / SMOOTHING).max(0.0);
        self.gain += (self.wanted_gain - self.gain).clamp(-1.0 / SMOOTHING, 1.0 / SMOOTHING);
        self.last = sample + (self.jump_from - sample) * self.jump_left;
        self.last * self.gain
    }
}

#[cfg(test)]
mod tests;
