//! The longest frame of carts that try to hold up the host. It fails if any takes over 100 ms.

#![expect(clippy::disallowed_types, clippy::disallowed_macros, reason = "this is a host, not the console")]

use std::process::ExitCode;
use std::time::{Duration, Instant};

use kart8_console::{Input, Machine, Options, Status};

const LIMIT: Duration = Duration::from_millis(100);
const FRAMES: usize = 60;
/// Each frame counts at its best of this many runs, which leaves out what else the host was doing.
const RUNS: usize = 3;

/// Carts too long to write out.
fn generated() -> [(&'static str, String); 2] {
    let names: Vec<_> = (0..190).map(|index| format!("v{index}")).collect();
    let names = names.join(",");
    [
        ("large constructors", format!("while true do local t={{nil{}}} end", ",nil".repeat(32_000))),
        (
            "many captured variables",
            format!("local {names} while true do local i f=function() return i,{names} end end"),
        ),
    ]
}

fn longest_frame(code: &str) -> Duration {
    let mut frames = [Duration::MAX; FRAMES];
    for _ in 0..RUNS {
        let mut machine = Machine::from_bytes("game.lua", code, Options::default()).expect("the cart loads");
        for best in &mut frames {
            let start = Instant::now();
            machine.step(&Input::default());
            *best = start.elapsed().min(*best);
        }
        assert_eq!(*machine.status(), Status::Running, "{code}");
    }
    frames.into_iter().max().unwrap_or_default()
}

fn main() -> ExitCode {
    let lines = include_str!("stalls.txt").lines().filter(|line| !line.starts_with('#'));
    let written = lines.filter_map(|line| line.split_once(": ")).map(|(name, code)| (name, code.to_owned()));
    let mut worst = Duration::ZERO;
    for (name, code) in written.chain(generated()) {
        let longest = longest_frame(&code);
        println!("{:6.1} ms  {name}", longest.as_secs_f64() * 1000.0);
        worst = worst.max(longest);
    }
    if worst > LIMIT { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
