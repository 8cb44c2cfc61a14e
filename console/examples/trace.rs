//! Plays carts under button mashing, and prints a hash of all that each one showed, played and printed.
//! The lines must be the same on every host.
//!
//! Usage: `trace FRAMES CART...`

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

fn trace(cart: &Path, frames: usize) -> Result<String, Box<dyn Error>> {
    let folder = Folder(cart.parent().ok_or("not a file")?.to_owned());
    let name = cart.file_name().ok_or("not a file")?.to_string_lossy();
    let mut machine = Machine::new(folder, &name, Options::default())?;
    let mut hash = Sha1::new();
    for frame in 0..frames {
        machine.step(&Input::holding(MASHING[frame / 20 % MASHING.len()]));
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
    let mut arguments = env::args().skip(1);
    let frames = arguments.next().ok_or("usage: trace FRAMES CART...")?.parse()?;
    for cart in arguments {
        let line = trace(Path::new(&cart), frames).map_err(|error| format!("{cart}: {error}"))?;
        println!("{line} {cart}");
    }
    Ok(())
}
