//! Sfx and music as WAV files.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use kart8_console::cart::Cart;
use kart8_console::hardware::address::PATTERN_SIZE;
use kart8_console::hardware::ram::Ram;
use kart8_console::hardware::sound::score::{PATTERN_COUNT, Pattern, SFX_COUNT, Sfx};
use kart8_console::hardware::sound::{SAMPLE_RATE, render_music, render_sfx};

/// Which kind of sound is asked for, if either, and with which number, if any.
#[derive(Clone, Copy, Default)]
pub struct SoundChoice {
    pub sfx: Option<Option<u8>>,
    pub music: Option<Option<u8>>,
}

/// The WAV files that `file` stands for.
///
/// With no choice, a name with `%d` gets the sfx. Any other gets the first tune, or failing that the first sfx.
pub fn render(cart: &Cart, file: &Path, choice: SoundChoice) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut ram = Ram::default();
    ram.write(0, &cart.data[..]);
    let is_series = numbered(file, 0) != file;
    let tunes = tunes(&ram);
    let is_music = choice.music.is_some() || (choice.sfx.is_none() && !is_series && !tunes.is_empty());
    let mut numbers = match choice.music.or(choice.sfx).flatten() {
        Some(number) => vec![number],
        None if is_music => tunes,
        None => (0..SFX_COUNT).filter(|&sfx| has_notes(&ram, sfx)).collect(),
    };
    if numbers.is_empty() {
        bail!("the cart has no {}", if is_music { "music" } else { "sfx with notes" });
    }
    if !is_series {
        numbers.truncate(1);
    }
    let mut files = Vec::new();
    for number in numbers {
        let samples = if is_music { render_music(&ram, number) } else { render_sfx(&ram, number) };
        ensure!(!samples.is_empty(), "{} {number} is empty", if is_music { "music pattern" } else { "sfx" });
        files.push((numbered(file, number), wav(&samples)?));
    }
    Ok(files)
}

fn numbered(file: &Path, number: u8) -> PathBuf {
    match file.file_name().and_then(|name| name.to_str()) {
        Some(name) => file.with_file_name(name.replace("%D", "%d").replace("%d", &number.to_string())),
        None => file.to_owned(),
    }
}

fn has_notes(ram: &Ram, sfx: u8) -> bool {
    let sfx = Sfx::new(ram, sfx);
    !sfx.is_drawn_waveform() && !sfx.is_silent_from(0)
}

/// The patterns that play something, and that the one before does not lead into.
fn tunes(ram: &Ram) -> Vec<u8> {
    let mut starts = Vec::new();
    let mut is_reached = false;
    for number in 0..PATTERN_COUNT {
        let pattern = Pattern::new(ram, number);
        let sounds: Vec<_> = (0..PATTERN_SIZE).filter_map(|channel| pattern.sfx(channel)).collect();
        if !is_reached && sounds.iter().any(|&sfx| has_notes(ram, sfx)) {
            starts.push(number);
            is_reached = true;
        }
        if sounds.is_empty() || pattern.loops_back() || pattern.stops() {
            is_reached = false;
        }
    }
    starts
}

fn wav(samples: &[i16]) -> Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    for &sample in samples {
        writer.write_sample(sample)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}
