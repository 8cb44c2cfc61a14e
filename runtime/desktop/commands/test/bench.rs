//! A booted cart, and the host's side of the functions in `api.lua`.

use anyhow::Result;
use kart8_console::cart::{Source, p8scii};
use kart8_console::dialect::Program;
use kart8_console::{Buttons, CartError, Input, Machine, Options, Request, ScriptStep, ScriptValue, Snapshot, Status};

use super::screens::Screens;
use super::test_file::TestFile;
use crate::platform::terminal::{self, CartOutput};
use crate::project::Project;

const API: &str = include_str!("api.lua");
const API_FILE: &str = "<test API>";
/// The global in which the API waits for test files.
const MARK: &str = "__kart8";

const FRAMES_A_MINUTE: u64 = 60 * 60;
/// In minutes of console time. Anything longer counts as endless.
const LONGEST_BOOT: u64 = 1;
const LONGEST_TEST: u64 = 15;

pub struct Bench {
    machine: Machine,
    booted: Snapshot,
}

impl Bench {
    /// Runs the cart's top level and `_init`. The inner error is the cart's.
    pub fn boot(project: &Project) -> Result<Result<Self, CartError>> {
        let source = &project.files;
        let options = Options { pauses_after_init: true, ..Options::default() };
        let mut machine = source.trusting_includes(|| Machine::new(source.clone(), &source.cart, options))?;
        if let Status::Failed(error) = machine.status() {
            return Ok(Err(error.clone()));
        }
        Ok(start(&mut machine, has_callbacks(project)).map(|()| Self { booted: machine.snapshot(), machine }))
    }

    /// Runs one test from the moment of booting. Gives `false` if `name` turns out to be no function.
    pub fn run(&mut self, test_file: &TestFile, name: &str, screens: &Screens) -> Result<bool, CartError> {
        self.machine.restore(&self.booted);
        self.machine.start_script(test_file.calling(name)?)?;
        let outcome = self.serve(screens);
        pass_on_output(&mut self.machine);
        outcome.map_err(|mut error| {
            error.stack.retain(|call| {
                call.location.file != API_FILE && !test_file.is_call(&call.location.file, call.location.line)
            });
            error.location = error.stack.first().map(|call| call.location.clone()).or(error.location);
            error
        })
    }

    fn serve(&mut self, screens: &Screens) -> Result<bool, CartError> {
        use ScriptValue::{Number, Text};
        let mut frames = 0;
        loop {
            let request = match self.machine.resume_script()? {
                ScriptStep::Returned(values) => match values[..] {
                    [ScriptValue::Boolean(is_function)] => return Ok(is_function),
                    _ => return Err(CartError::unlocated("stop() was called, so the test never reached its end")),
                },
                ScriptStep::Yielded(request) => request,
            };
            // Taken now, because a cart that restarts takes the test's stack with it.
            let here = self.machine.script_error("");
            let failure = |message: String| CartError { message, ..here.clone() };
            let mut spend = |cost: u64| {
                frames += cost.max(1);
                let is_endless = frames > LONGEST_TEST * FRAMES_A_MINUTE;
                let message =
                    || format!("the test goes on past {LONGEST_TEST} minutes of console time; is a loop endless?");
                if is_endless { Err(failure(message())) } else { Ok(()) }
            };
            match &request[..] {
                [Text(verb), Number(updates), Number(rate), held @ ..] if verb == "step" => {
                    let count = u64::from(updates.to_int().unsigned_abs()) * if rate.to_int() == 60 { 1 } else { 2 };
                    spend(count)?;
                    self.step(count, &holding(held)).map_err(|mut error| {
                        error.stack.extend(here.stack.iter().cloned());
                        error
                    })?;
                }
                [Text(verb), Text(name)] if verb == "screen" => {
                    spend(60)?;
                    screens.compare(name, self.machine.picture()).map_err(|error| failure(format!("{error:#}")))?;
                }
                [Text(verb), actual, expected, Text(path), message] if verb == "unequal" => {
                    return Err(failure(describe_difference(actual, expected, path, message)));
                }
                _ => return Err(failure("there is no coroutine to yield from; step() lets a frame pass".to_owned())),
            }
        }
    }

    fn step(&mut self, frames: u64, input: &Input) -> Result<(), CartError> {
        for _ in 0..frames {
            run_frame(&mut self.machine, input)?;
            pass_on_output(&mut self.machine);
        }
        check_for_restart(&mut self.machine)
    }
}

/// A cart without them runs a loop of its own, and so never finishes starting.
fn has_callbacks(Project { files, cart, .. }: &Project) -> bool {
    let program = files.trusting_includes(|| Source::expand(cart, &files.cart, files)).and_then(Program::parse);
    program.is_ok_and(|program| program.names().any(|name| matches!(name, b"_update" | b"_update60" | b"_draw")))
}

fn start(machine: &mut Machine, waits_for_init: bool) -> Result<(), CartError> {
    machine.start_script(Source::plain(API_FILE, p8scii::decode(API.as_bytes())))?;
    machine.resume_script()?;
    for _ in 0..LONGEST_BOOT * FRAMES_A_MINUTE {
        run_frame(machine, &Input::default())?;
        pass_on_output(machine);
        check_for_restart(machine)?;
        if machine.is_paused_after_init() || !waits_for_init || *machine.status() == Status::Ended {
            return Ok(());
        }
    }
    Err(CartError::unlocated(
        "the top level and _init have not finished after a minute of console time; is a loop endless?",
    ))
}

fn run_frame(machine: &mut Machine, input: &Input) -> Result<(), CartError> {
    machine.step(input);
    match machine.status() {
        Status::Failed(error) => Err(error.clone()),
        _ => Ok(()),
    }
}

fn check_for_restart(machine: &mut Machine) -> Result<(), CartError> {
    if machine.names_in(&[MARK]).is_empty() {
        return Err(CartError::unlocated(
            "the cart called run() or load(), which a test cannot outlast; replace them in the test",
        ));
    }
    Ok(())
}

/// Shows what the cart has printed. Saves and logs go nowhere.
fn pass_on_output(machine: &mut Machine) {
    for request in machine.take_requests() {
        match request {
            Request::Print(line) => {
                let mut output = CartOutput::new();
                output.push(line.as_bytes());
                // The line that reports the test will meet the same failure.
                let _ = output.flush();
            }
            Request::Warning(warning) => terminal::say(&format!("warning: {warning}")),
            _ => {}
        }
    }
}

fn holding(players: &[ScriptValue]) -> Input {
    let mut input = Input::default();
    for (buttons, held) in input.buttons.iter_mut().zip(players) {
        if let ScriptValue::Number(bits) = held {
            *buttons = Buttons(bits.to_int() as u8);
        }
    }
    input
}

fn describe_difference(actual: &ScriptValue, expected: &ScriptValue, path: &str, message: &ScriptValue) -> String {
    let looks_alike = inspect(actual) == inspect(expected);
    let [actual, expected] = [actual, expected].map(|value| match value {
        ScriptValue::Number(number) if looks_alike => {
            format!("{number} (0x{:04x}.{:04x})", number.raw() as u32 >> 16, number.raw() as u16)
        }
        _ => inspect(value),
    });
    let opening = if let ScriptValue::Text(message) = message { format!("{message}: ") } else { String::new() };
    match path {
        "" => format!("{opening}expected {expected}, got {actual}"),
        _ => format!("{opening}the tables differ at {path}\nexpected {expected}\ngot      {actual}"),
    }
}

fn inspect(value: &ScriptValue) -> String {
    match value {
        ScriptValue::Nil => "nil".to_owned(),
        ScriptValue::Boolean(truth) => truth.to_string(),
        ScriptValue::Number(number) => number.to_string(),
        ScriptValue::Text(text) => format!("\"{}\"", text.replace('\n', "\\n")),
        ScriptValue::Other(shown) => shown.clone(),
    }
}
