//! Measures hot reload on other people's carts: `reload_survey SEED COUNT CART...`
//!
//! Each cart is played with seeded buttons and saved halfway, once with a comment added and COUNT times with one number
//! changed. A line tells what became of each save.

#![expect(clippy::disallowed_methods, clippy::disallowed_macros, reason = "this is a host, not the console")]

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs, io};

use kart8_console::cart::{Cart, Format, Source};
use kart8_console::dialect::counted_tokens;
use kart8_console::{Area, Button, Files, Input, Machine, Options, PatchError, Status};

const HALFWAY: u64 = 300;
const END: u64 = 900;
/// The player replays an edit that fails within this many frames.
const TRIAL_FRAMES: u64 = 12;
const CART: &str = "survey.p8";

/// A cart's folder, with the edited cart in memory.
#[derive(Clone)]
struct Folder {
    path: PathBuf,
    edited: Rc<RefCell<Vec<u8>>>,
}

impl Files for Folder {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        match area {
            Area::Data => Err(io::ErrorKind::NotFound.into()),
            _ if path == CART => Ok(self.edited.borrow().clone()),
            _ => fs::read(self.path.join(path)),
        }
    }

    fn list(&self, _: &str) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }
}

impl Folder {
    fn save(&self, cart: &Cart, code: Vec<u8>) {
        *self.edited.borrow_mut() = Cart { code, ..cart.clone() }.write(Format::Text).unwrap();
    }

    fn start(&self) -> Machine {
        Machine::new(self.clone(), CART, Options::default()).unwrap()
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [seed, count, carts @ ..] = &arguments[..] else { panic!("usage: reload_survey SEED COUNT CART...") };
    let seed: u64 = seed.parse().unwrap();
    for path in carts {
        survey(Path::new(path), seed..seed + count.parse::<u64>().unwrap());
    }
}

fn survey(path: &Path, seeds: std::ops::Range<u64>) {
    let tell = |outcome: String| println!("{outcome}\t{}", path.display());
    let folder = Folder { path: path.parent().unwrap().to_owned(), edited: Rc::default() };
    let name = path.file_name().unwrap().to_str().unwrap();
    let cart = Cart::read(name, &fs::read(path).unwrap()).unwrap();
    let Ok(source) = Source::expand(&cart, name, &folder) else { return tell("unreadable".into()) };
    let code = source.text();
    folder.save(&cart, code.to_vec());
    let mut machine = folder.start();
    play(&mut machine, HALFWAY);
    let halfway = machine.snapshot();
    let undisturbed = play(&mut machine, END);
    let fails_unedited = has_failed(&machine);

    machine.restore(&halfway);
    folder.save(&cart, [b"-- a comment\n", code].concat());
    let is_identical = machine.patch().is_ok() && play(&mut machine, END) == undisturbed;
    tell(format!("comment\t{}", if is_identical { "identical" } else { "differs" }));

    let numbers = numbers(&source);
    for seed in seeds.filter(|_| !numbers.is_empty()) {
        let (start, number) = numbers[(scramble(seed ^ (code.len() as u64) << 32) % numbers.len() as u64) as usize];
        let end = start + code[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let new_number = [number + 1, number * 2 + 2, number.abs_diff(1)][(seed % 3) as usize];
        folder.save(&cart, [&code[..start], new_number.to_string().as_bytes(), &code[end..]].concat());
        machine.restore(&halfway);
        let outcome = try_number(&mut machine, &folder, fails_unedited);
        tell(format!("number\t{outcome}\tseed {seed}, line {}: {number} to {new_number}", source.locate(start).line));
    }
}

fn try_number(machine: &mut Machine, folder: &Folder, fails_unedited: bool) -> String {
    let report = match machine.begin_patch().and_then(|pending| machine.finish_patch(pending)) {
        Ok(report) => [report.changes, report.misses].concat().join(", "),
        Err(PatchError::NeedsReplay(reason)) => return format!("replayed\t{reason}"),
        Err(error) => return format!("refused\t{error}"),
    };
    play(machine, END);
    let Status::Failed(error) = machine.status() else { return format!("patched\t{report}") };
    let mut fresh = folder.start();
    play(&mut fresh, END);
    let outcome = if has_failed(&fresh) || fails_unedited {
        "fails by itself"
    } else if machine.frame() <= HALFWAY + TRIAL_FRAMES {
        "replayed"
    } else {
        "FAILS"
    };
    format!("{outcome}\t{error} at frame {} after {report}", machine.frame())
}

/// The offset and the whole part of each decimal numeral.
fn numbers(source: &Source) -> Vec<(usize, u32)> {
    let mut numbers = Vec::new();
    for start in counted_tokens(source).unwrap_or_default() {
        let start = start + usize::from(source.text()[start] == b'-');
        let rest = &source.text()[start..];
        let digits = &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()];
        let is_decimal = !matches!(rest, [b'0', b'x' | b'X' | b'b' | b'B', ..]);
        if is_decimal && let Ok(number) = String::from_utf8_lossy(digits).parse() {
            numbers.push((start, number));
        }
    }
    numbers
}

/// Plays up to a frame or an error, and gives every picture and sample.
fn play(machine: &mut Machine, until: u64) -> Vec<(kart8_console::Picture, Vec<i16>)> {
    let mut frames = Vec::new();
    while machine.frame() < until && !has_failed(machine) {
        let random = scramble(machine.frame() / 20);
        let mut buttons = vec![[Button::Left, Button::Right, Button::Up, Button::Down][random as usize % 4]];
        if machine.frame() % 20 < 8 {
            buttons.push([Button::O, Button::X][(random >> 8) as usize % 2]);
        }
        machine.step(&Input::holding(&buttons));
        machine.take_requests();
        frames.push((machine.picture().clone(), machine.samples().to_vec()));
    }
    frames
}

fn has_failed(machine: &Machine) -> bool {
    matches!(machine.status(), Status::Failed(_))
}

/// SplitMix64.
fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
