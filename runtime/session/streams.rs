//! The files that the command line attaches to `serial`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use kart8_console::cart::{MAX_FILE_SIZE, sheet};
use kart8_console::{Stream, Streams};

use crate::cli::RunArgs;

pub fn attach(args: &RunArgs) -> Result<Streams> {
    let mut streams = Streams { has_output_file: args.outputs.serial_out.is_some(), ..Streams::default() };
    if args.stdin {
        streams.standard_input = Stream::new(read_all(io::stdin()).context("cannot read standard input")?);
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
    File::open(path).map_err(Into::into).and_then(read_all).with_context(|| format!("cannot read {}", path.display()))
}

fn read_all(source: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_FILE_SIZE, "it is larger than the file size limit of {} MiB", MAX_FILE_SIZE >> 20);
    Ok(bytes)
}
