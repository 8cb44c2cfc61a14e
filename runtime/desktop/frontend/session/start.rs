//! What a run depends on besides its carts, saves and input.

use std::hash::{BuildHasher, RandomState};

use kart8_console::Clock;

use crate::cli::RunArgs;
use crate::frontend::script::Script;
use crate::frontend::settings::Settings;

/// The date of a run with a fixed seed: noon on 1 January 2025, UTC.
const FIXED_CLOCK: Clock = Clock { unix_seconds: 1_735_732_800, utc_offset: 0 };

#[derive(Clone, Debug)]
pub struct Start {
    pub seed: u32,
    pub clock: Clock,
    pub parameter: String,
    /// The pause menu shows it, so it is part of the picture.
    pub volume: u8,
}

impl Start {
    /// The command line outranks the input file.
    pub fn new(args: &RunArgs, script: &Script, settings: &Settings) -> Self {
        let seed = args.seed.or(script.seed);
        Self {
            seed: seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32),
            clock: script.clock.or(seed.and(Some(FIXED_CLOCK))).unwrap_or_else(real_clock),
            parameter: args.param.as_ref().or(script.parameter.as_ref()).cloned().unwrap_or_default(),
            volume: script.volume.unwrap_or(settings.volume.0),
        }
    }
}

/// The date as carts see it: it advances with frames, and is set right only when it has strayed.
pub struct Calendar {
    clock: Clock,
    set_on_frame: u64,
    follows_real_time: bool,
}

impl Calendar {
    pub fn new(clock: Clock, follows_real_time: bool) -> Self {
        Self { clock, set_on_frame: 0, follows_real_time }
    }

    pub fn on_frame(&self, frame: u64) -> Clock {
        let elapsed = frame.saturating_sub(self.set_on_frame) / 60;
        Clock { unix_seconds: self.clock.unix_seconds.saturating_add_unsigned(elapsed), ..self.clock }
    }

    pub fn set(&mut self, frame: u64, clock: Clock) {
        (self.set_on_frame, self.clock) = (frame, clock);
    }

    /// The real time, if the carts should be told of it. It is looked at once a second.
    pub fn correction(&self, frame: u64, restarting: bool) -> Option<Clock> {
        let real = (self.follows_real_time && (restarting || frame.is_multiple_of(60))).then(real_clock)?;
        let ours = self.on_frame(frame);
        let strayed = real.unix_seconds.abs_diff(ours.unix_seconds) > 1 || real.utc_offset != ours.utc_offset;
        (restarting || strayed).then_some(real)
    }
}

fn real_clock() -> Clock {
    let now = jiff::ZonedDateTime::now();
    Clock { unix_seconds: now.timestamp().as_second(), utc_offset: now.offset().seconds() }
}
