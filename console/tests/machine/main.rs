//! The console as a host sees it. Expected values come from the manual, from recordings or from Lua 5.2's rules.

mod drawing;
mod language;

use kart8_console::*;

/// A machine with `code` as its cart, `game.lua`.
fn boot(code: &str) -> Machine {
    boot_with(MemoryFiles::default().with("game.lua", code))
}

fn boot_with(files: impl Files + 'static) -> Machine {
    Machine::new(files, "game.lua", Options::default()).unwrap()
}

/// Steps with the buttons held, and gives what was printed, lines joined by spaces.
fn hold(machine: &mut Machine, buttons: &[Button], frames: usize) -> String {
    (0..frames).for_each(|_| machine.step(&Input::holding(buttons)));
    let printed = machine.take_requests().into_iter().filter_map(|request| match request {
        Request::Print(line) => Some(line.trim_end_matches('\n').to_owned()),
        _ => None,
    });
    printed.collect::<Vec<_>>().join(" ")
}

fn play(machine: &mut Machine, frames: usize) -> String {
    hold(machine, &[], frames)
}

/// Runs a cart until it stops.
fn finish(machine: &mut Machine) -> String {
    while *machine.status() == Status::Running && machine.frame() < 20_000 {
        machine.step(&Input::default());
    }
    play(machine, 0)
}

#[track_caller]
fn error_of(code: &str) -> CartError {
    let mut machine = boot(code);
    finish(&mut machine);
    match machine.status() {
        Status::Failed(error) => error.clone(),
        other => panic!("{code}\nshould fail, but is {other:?}"),
    }
}
