//! Ctrl-C and requests to terminate, turned into a flag that the frame loops watch.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long a run has to finish its files before another signal ends it by force. `timeout` signals twice at once.
const GRACE: Duration = Duration::from_secs(2);
const KILLED_BY_INTERRUPT: i32 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    let mut first = None;
    // Without a handler the signal keeps its usual effect, which is no reason to refuse a game.
    let _ = ctrlc::set_handler(move || {
        REQUESTED.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
            std::process::exit(KILLED_BY_INTERRUPT);
        }
    });
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
