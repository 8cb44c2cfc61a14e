//! A session's configuration, from the command line, the input file and the settings, in that order of rank.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use kart8_player::Config;
use kart8_player::capture::CaptureSettings;
use kart8_player::recording::{Recording, Start};

use super::args::RunArgs;
use super::streams;
use crate::frontend::window::Date;
use crate::platform::clock;
use crate::project::settings::Settings;

pub fn configure(args: &RunArgs, settings: &Settings) -> Result<(Config, Date)> {
    let playback = args.input.as_deref().map(read_recording).transpose()?.unwrap_or_default();
    let header = &playback.header;
    let seed = args.seed.or(header.seed);
    let fixed_clock = header.clock.or(seed.and(Some(Start::FIXED_CLOCK)));
    let start = Start {
        seed: seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32),
        clock: fixed_clock.unwrap_or_else(clock::now),
        parameter: args.param.as_ref().or(header.parameter.as_ref()).cloned().unwrap_or_default(),
        volume: args.switches.volume.or(header.volume).unwrap_or(settings.volume.0),
        has_library: header.has_library,
    };
    let config = Config {
        start,
        playback,
        streams: streams::attach(args)?,
        captures: CaptureSettings {
            scale: args.switches.screenshot_scale.unwrap_or(settings.capture_scale.0),
            gif_scale: args.switches.gif_scale.unwrap_or(settings.capture_scale.0),
            gif_seconds: args.switches.gif_seconds.unwrap_or(settings.gif_seconds.0),
        },
        frame_limit: args.frames,
        watch: args.live.watch.map(Into::into),
        keeps_history: !args.headless || args.live.watch.is_some() || args.live.repl,
        is_in_page: false,
        is_recorded: args.outputs.record.is_some(),
        is_profiled: args.live.profile,
    };
    Ok((config, if fixed_clock.is_some() { Date::Fixed } else { Date::Real }))
}

/// The file may be a pipe.
fn read_recording(path: &Path) -> Result<Recording> {
    let cannot_read = || format!("cannot read the input file {}", path.display());
    let too_large = || format!("{} is over the limit of {} MiB", path.display(), Recording::MAX_SIZE >> 20);
    let file = File::open(path).with_context(cannot_read)?;
    let size = file.metadata().with_context(cannot_read)?.len();
    ensure!(size < Recording::MAX_SIZE, too_large());
    let mut text = Vec::with_capacity(size as usize);
    file.take(Recording::MAX_SIZE).read_to_end(&mut text).with_context(cannot_read)?;
    ensure!((text.len() as u64) < Recording::MAX_SIZE, too_large());
    Recording::parse(text, &path.to_string_lossy())
}
