//! Input files: what was pressed on which frame, and all else that a run depends on.

mod parse;
mod record;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use kart8_console::{Clock, Input};

pub use record::Recorder;

/// Room for a day of mouse movement.
const MAX_SCRIPT_SIZE: u64 = 128 << 20;

/// In the order of their bits in `stat(34)`.
const MOUSE_BUTTON_NAMES: [&str; 3] = ["left", "right", "middle"];

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    pub seed: Option<u32>,
    pub clock: Option<Clock>,
    pub parameter: Option<String>,
    pub volume: Option<u8>,
    /// If present, the run sees these saves alone and writes none to disk.
    pub saves: Option<BTreeMap<String, Vec<u8>>>,
    /// In rising order of frame.
    pub cues: Vec<Cue>,
}

/// One numbered line. What it holds down stays down until the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cue {
    pub frame: u64,
    pub input: Input,
    /// The cart is restarted before this frame.
    pub restart: bool,
    /// The run was over before this frame.
    pub end: bool,
}

impl Script {
    /// The file may be a pipe.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let size = File::open(path).and_then(|file| file.take(MAX_SCRIPT_SIZE).read_to_end(&mut bytes));
        let size = size.with_context(|| format!("cannot read the input file {}", path.display()))? as u64;
        ensure!(size < MAX_SCRIPT_SIZE, "{} is over the limit of {} MiB", path.display(), MAX_SCRIPT_SIZE >> 20);
        parse::parse(&String::from_utf8_lossy(&bytes), path)
    }
}

/// Walks through cues, a frame at a time.
pub struct Playback {
    cues: Vec<Cue>,
    /// The index of the first that has not been reached.
    next: usize,
    current: Cue,
    /// The frame of the last restart or end.
    outlasts_until: Option<u64>,
}

impl Playback {
    pub fn new(cues: Vec<Cue>) -> Self {
        let outlasts_until =
            cues.iter().rfind(|cue| cue.restart || cue.end).map(|cue| cue.frame.saturating_add(u64::from(!cue.end)));
        Self { cues, next: 0, current: Cue::default(), outlasts_until }
    }

    /// The cue for `frame`, which must be the one after the last asked for.
    pub fn advance(&mut self, frame: u64) -> &Cue {
        match self.cues.get(self.next).filter(|cue| cue.frame <= frame) {
            Some(cue) => (self.current, self.next) = (cue.clone(), self.next + 1),
            None => self.current.keep_only_held(),
        }
        &self.current
    }

    /// Makes `frame` the next to be asked for.
    pub fn seek(&mut self, frame: u64) {
        self.next = self.cues.partition_point(|cue| cue.frame < frame);
        self.current = self.cues[..self.next].last().cloned().unwrap_or_default();
    }

    pub fn is_exhausted(&self) -> bool {
        self.next == self.cues.len()
    }

    /// Whether `frame` is to be run even if the cart has stopped, because a restart or the end is still to come.
    pub fn outlasts_the_cart(&self, frame: u64) -> bool {
        self.outlasts_until.is_some_and(|until| frame < until)
    }

    pub fn ends_at(&self, frame: u64) -> bool {
        self.cues.get(self.next).is_some_and(|cue| cue.end && cue.frame == frame)
    }
}

impl Cue {
    /// Drops what lasts for one frame only.
    fn keep_only_held(&mut self) {
        self.input.keep_only_held();
        self.restart = false;
        self.end = false;
    }
}

#[cfg(test)]
mod tests {
    use kart8_console::{Buttons, Mouse};
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::frontend::session::Start;

    fn any_clock() -> impl Strategy<Value = Clock> {
        any::<(i64, i32)>().prop_map(|(unix_seconds, utc_offset)| Clock { unix_seconds, utc_offset })
    }

    fn any_input() -> impl Strategy<Value = Input> {
        let mouse = (any::<i16>(), 0..2i16, 0..8u8, -1..=1i8);
        let texts = ("(?s).{0,4}", prop::option::of("(?s).{0,4}"));
        let parts = (any::<[u8; 8]>(), mouse, vec(any::<u8>(), 0..3), texts, prop::option::of(any_clock()));
        let busy = parts.prop_map(|(bits, (x, y, buttons, wheel), keys, (typed, pasted), clock)| Input {
            buttons: bits.map(|bits| Buttons(bits & 0x7f)),
            mouse: Mouse { x, y, buttons, wheel },
            keys,
            typed,
            pasted,
            clock,
        });
        prop_oneof![Just(Input::default()), busy]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

        #[test]
        fn what_is_recorded_plays_back(
            spans in vec((any_input(), any::<bool>(), 1..4usize), 0..12),
            (seed, clock, parameter) in (any::<u32>(), any_clock(), "(?s).{0,8}"),
            (save_path, save) in ("(?s).{1,8}", vec(any::<u8>(), 0..8)),
        ) {
            let frames: Vec<_> = spans.iter().flat_map(|span| std::iter::repeat_n(span, span.2)).collect();
            let mut text = Vec::new();
            let start = Start { seed, clock, parameter: parameter.clone(), volume: 3 };
            let mut recorder = Recorder::new(&mut text, &start).unwrap();
            for (frame, (input, restart, _)) in (0..).zip(&frames) {
                recorder.frame(frame, input, *restart).unwrap();
            }
            recorder.save(&save_path, &save).unwrap();
            recorder.finish(frames.len() as u64).unwrap();

            let script = parse::parse(str::from_utf8(&text).unwrap(), Path::new("")).unwrap();
            prop_assert_eq!((script.seed, script.clock, script.volume), (Some(seed), Some(clock), Some(3)));
            prop_assert_eq!(script.parameter.unwrap_or_default(), parameter);
            prop_assert_eq!(script.saves, Some(BTreeMap::from([(save_path, save)])));
            let mut playback = Playback::new(script.cues);
            for (frame, (input, restart, _)) in (0..).zip(&frames) {
                let cue = playback.advance(frame);
                prop_assert_eq!((&cue.input, &cue.restart), (input, restart));
            }
            prop_assert!(playback.ends_at(frames.len() as u64));
        }

        #[test]
        fn any_text_is_a_script_or_an_error(text in "([0-9] |seed |save |param |type=|key=|mouse=|x:|[\"\\\\,#é\n0-9a])*") {
            if let Err(error) = parse::parse(&text, Path::new("f")) {
                prop_assert!(error.to_string().starts_with("f, line "));
            }
        }
    }
}
