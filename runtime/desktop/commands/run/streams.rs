//! The files that the command line attaches to `serial`.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use kart8_console::cart::sheet;
use kart8_console::{Stream, Streams};

use super::args::RunArgs;
use crate::platform::disk::read_stream;

pub fn attach(args: &RunArgs) -> Result<Streams> {
    let mut streams = Streams { has_output_file: args.outputs.serial_out.is_some(), ..Streams::default() };
    if args.stdin {
        streams.standard_input = Stream::new(read_stream(io::stdin()).context("cannot read standard input")?);
    }
    if let Some(path) = &args.serial_in {
        streams.input_file = Stream::new(read_file(path)?);
    }
    if let Some(path) = &args.drop {
        let bytes = read_file(path)?;
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            let image = sheet::decode_png(&bytes).with_context(|| format!("cannot drop {}", path.display()))?;
            streams.dropped_image = Stream::of_image(&image);
        } else {
            streams.dropped_file = Stream::new(bytes);
        }
    }
    Ok(streams)
}

/// The user chose the file, so it may be a pipe.
fn read_file(path: &Path) -> Result<Vec<u8>> {
    File::open(path).and_then(read_stream).with_context(|| format!("cannot read {}", path.display()))
}
