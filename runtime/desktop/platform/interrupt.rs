//! Ctrl-C and requests to terminate, turned into a flag that the frame loops watch.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long a run has to finish its files before another signal ends it by force. `timeout` signals twice at once.
const GRACE: Duration = Duration::from_secs(2);
const KILLED_BY_INTERRUPT: i32 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Must come before any other thread is started.
pub fn listen() {
    #[cfg(target_os = "linux")]
    respect_nohup();
    let mut first = None;
    // Without a handler the signal keeps its usual effect, which is no reason to refuse a game.
    let _ = ctrlc::set_handler(move || {
        REQUESTED.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
            std::process::exit(KILLED_BY_INTERRUPT);
        }
    });
}

/// The handler takes in hang-ups too, and so would undo `nohup`. Blocking them, which later threads inherit, keeps it.
#[cfg(target_os = "linux")]
fn respect_nohup() {
    use nix::sys::signal::{SigSet, Signal};
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    if ignored.is_some_and(|signals| signals & 1 << (Signal::SIGHUP as u32 - 1) != 0) {
        // It fails only for a set that is not valid.
        let _ = SigSet::from(Signal::SIGHUP).thread_block();
    }
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
