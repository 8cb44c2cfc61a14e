//! Plays carts under button mashing, and prints a hash of all that each one showed, played and printed.
//! The lines must be the same on every host.
//!
//! Usage: `trace [--save-at FRAME FOLDER | --resume FOLDER] FRAMES CART...`
//!
//! `--save-at` writes each cart's state into the folder at that frame, and `--resume` goes on from it. Either way the
//! hash covers only the later frames, so the two must print the same lines, on any two hosts.

#![expect(clippy::disallowed_methods, clippy::disallowed_macros, reason = "this is a host, not the console")]

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use kart8_console::{Area, Button, Files, Input, Machine, Options, Request, Status};
use sha1_smol::Sha1;

/// Each is held for 20 frames, in turn.
const MASHING: [&[Button]; 7] = [
    &[Button::O],
    &[],
    &[Button::X, Button::Right],
    &[Button::Down],
    &[Button::O, Button::Left],
    &[Button::Up],
    &[Button::O, Button::X],
];

const USAGE: &str = "usage: trace [--save-at FRAME FOLDER | --resume FOLDER] FRAMES CART...";

enum States {
    None,
    SaveAt(u64, PathBuf),
    Resume(PathBuf),
}

/// A cart's folder, without saves.
struct Folder(PathBuf);

impl Files for Folder {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        if area == Area::Data { Err(io::ErrorKind::NotFound.into()) } else { fs::read(self.0.join(path)) }
    }

    fn list(&self, _: &str) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }
}

/// `number` tells the cart's state from that of a namesake.
fn trace(cart: &Path, number: usize, frames: u64, states: &States) -> Result<String, Box<dyn Error>> {
    let folder = Folder(cart.parent().ok_or("not a file")?.to_owned());
    let name = cart.file_name().ok_or("not a file")?.to_string_lossy();
    let mut machine = Machine::new(folder, &name, Options::default())?;
    let mut hash = Sha1::new();
    let state_name = format!("{number}-{name}.state");
    if let States::Resume(folder) = states {
        machine.load_state(&fs::read(folder.join(&state_name))?)?;
    }
    for frame in machine.frame()..frames {
        if let States::SaveAt(wanted, folder) = states
            && frame == *wanted
        {
            fs::create_dir_all(folder)?;
            fs::write(folder.join(&state_name), machine.save_state()?)?;
            hash.reset();
        }
        machine.step(&Input::holding(MASHING[frame as usize / 20 % MASHING.len()]));
        hash.update(&machine.picture().to_indices());
        hash.update(&machine.samples().iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>());
        hash.update(format!("{:?}", machine.usage()).as_bytes());
        for request in machine.take_requests() {
            if let Request::Print(line) = request {
                hash.update(line.as_bytes());
            }
        }
    }
    let ending = match machine.status() {
        Status::Running => "running",
        Status::Ended => "ended",
        Status::Failed(_) => "failed",
    };
    Ok(format!("{} {ending}", hash.digest()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1).peekable();
    let flag = arguments.next_if(|argument| argument.starts_with("--"));
    let mut next = || arguments.next().ok_or(USAGE);
    let states = match flag.as_deref() {
        None => States::None,
        Some("--save-at") => States::SaveAt(next()?.parse()?, next()?.into()),
        Some("--resume") => States::Resume(next()?.into()),
        Some(_) => return Err(USAGE.into()),
    };
    let frames = next()?.parse()?;
    for (number, cart) in arguments.enumerate() {
        let line = trace(Path::new(&cart), number, frames, &states).map_err(|error| format!("{cart}: {error}"))?;
        println!("{line} {cart}");
    }
    Ok(())
}
