//! The queue between simulated clocks.

use super::super::resampler::Resampler;
use super::*;

const DEVICE_RATE: u32 = 48_000;
const LEVEL: i16 = 0x4000;

/// A game and a device, each waking a little late by its own clock. The game plays one constant level.
struct Simulation {
    queue: Queue,
    resampler: Resampler,
    period: Vec<f32>,
    /// The game's clock, as a multiple of the device's.
    game_speed: f64,
    frames: u32,
    periods: u32,
    random: u32,
}

/// What happened during a stretch of the simulation.
#[derive(Debug, Default)]
struct Outcome {
    /// Device periods that were not wholly at the game's level.
    gaps: usize,
    /// The most sound that stood ahead of a new frame.
    longest_wait: usize,
    /// The furthest that the reading speed strayed from the game's.
    wobble: f64,
}

impl Simulation {
    fn new(game_speed: f64, period: usize) -> Self {
        let (queue, resampler) = (Queue::default(), Resampler::new(DEVICE_RATE));
        Self { queue, resampler, period: vec![0.0; period], game_speed, frames: 0, periods: 0, random: 1 }
    }

    /// Frames are up to 4 ms late, and one in fifty up to 8 ms. The device is up to 1 ms late.
    fn run(&mut self, seconds: u32) -> Outcome {
        let mut outcome = Outcome::default();
        for _ in 0..seconds * 60 {
            let lateness = self.up_to(if self.frames.is_multiple_of(50) { 0.008 } else { 0.004 });
            let now = f64::from(self.frames) / 60.0 / self.game_speed + lateness;
            while f64::from(self.periods) * self.period.len() as f64 / f64::from(DEVICE_RATE) + self.up_to(0.001) < now
            {
                self.play_period();
                outcome.gaps += usize::from(self.period.iter().any(|sample| (sample - 0.5).abs() > 1e-4));
            }
            outcome.longest_wait = outcome.longest_wait.max(self.queue.waiting());
            outcome.wobble = outcome.wobble.max((f64::from(self.queue.speed()) - self.game_speed).abs());
            self.queue.push(&[LEVEL; 368][self.frames as usize % 2..]);
            self.frames += 1;
        }
        outcome
    }

    fn play_period(&mut self) {
        self.resampler.fill(&mut self.queue, &mut self.period);
        self.periods += 1;
    }

    fn up_to(&mut self, seconds: f64) -> f64 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        seconds * f64::from(self.random) / f64::from(u32::MAX)
    }
}

#[test]
fn clocks_half_a_percent_apart_cause_no_gap_and_no_growing_lag_in_ten_minutes() {
    for game_speed in [0.995, 1.0, 1.005] {
        let mut simulation = Simulation::new(game_speed, 512);
        let lead_in = simulation.run(1);
        let (settling, settled) = (simulation.run(29), simulation.run(570));
        assert!(lead_in.gaps <= 4 && settling.gaps + settled.gaps == 0);
        assert!(settling.longest_wait <= 40 * MILLISECOND && settled.longest_wait <= 30 * MILLISECOND);
        assert!(settled.wobble < 0.0015, "a wobble of 0.15% is under three cents");
    }
}

#[test]
fn a_device_with_long_periods_is_given_a_larger_reserve() {
    let mut simulation = Simulation::new(1.0, 2048);
    simulation.run(10);
    assert_eq!(simulation.run(60).gaps, 0);
}

#[test]
fn the_reserve_grows_on_a_second_stutter_and_shrinks_again() {
    let mut simulation = Simulation::new(1.0, 512);
    simulation.run(1);
    simulation.frames += 2;
    assert!(simulation.run(1).gaps > 0 && simulation.queue.reserve == LEAST_RESERVE);
    simulation.frames += 2;
    assert!(simulation.run(1).gaps > 0 && simulation.queue.reserve > LEAST_RESERVE);
    assert_eq!((simulation.run(10).gaps, simulation.queue.reserve), (0, LEAST_RESERVE));
}

#[test]
fn a_pause_is_silent_and_adds_no_lag() {
    let mut simulation = Simulation::new(1.0, 512);
    simulation.run(1);
    for _ in 0..50 {
        simulation.play_period();
    }
    assert_eq!(simulation.period, [0.0; 512]);
    simulation.frames += 32;
    assert!(simulation.run(5).longest_wait <= 35 * MILLISECOND);
}

#[test]
fn a_burst_is_dropped_rather_than_played_late() {
    let mut queue = Queue::default();
    for _ in 0..1000 {
        queue.push(&[LEVEL; 368]);
        assert!(queue.waiting() <= LEAST_RESERVE + MOST_EXCESS + 368);
    }
}

#[test]
fn starting_stopping_and_turning_down_do_not_click() {
    let mut queue = Queue::default();
    queue.push(&[LEVEL; 368]);
    let mut heard: Vec<f32> = (0..LEAST_RESERVE + 100).map(|_| queue.pop()).collect();
    queue.set_gain(0.5);
    heard.extend((0..400).map(|_| queue.pop()));
    assert_eq!([99, 200, 499].map(|index| heard[LEAST_RESERVE + index]), [0.5, 0.25, 0.0]);
    assert!(heard.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.04));
}
