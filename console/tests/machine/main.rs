//! The console as a host sees it. Expected values come from the manual, from recordings or from Lua 5.2's rules.

mod containment;
mod drawing;
mod edits;
mod input;
mod language;
mod live;
mod memory;
mod states;
mod storage;
mod timing;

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
    for _ in 0..frames {
        machine.step(&Input::holding(buttons));
    }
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

/// Files that a test can edit under a running machine.
#[derive(Clone, Default)]
struct SharedFiles(std::rc::Rc<std::cell::RefCell<MemoryFiles>>);

impl SharedFiles {
    fn write(&self, area: Area, path: &str, contents: impl Into<Vec<u8>>) {
        self.0.borrow_mut().insert(area, path, contents);
    }
}

impl Files for SharedFiles {
    fn read(&self, area: Area, path: &str) -> std::io::Result<Vec<u8>> {
        self.0.borrow().read(area, path)
    }

    fn list(&self, folder: &str) -> std::io::Result<Vec<String>> {
        self.0.borrow().list(folder)
    }
}

fn p8(code: &str, sections: &str) -> String {
    format!("pico-8 cartridge // http://www.pico-8.com\nversion 43\n__lua__\n{code}\n{sections}")
}

#[track_caller]
fn ask(machine: &mut Machine, expression: &str) -> String {
    machine.evaluate(expression).unwrap().join(" ")
}
