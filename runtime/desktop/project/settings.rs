//! The player's settings file.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use directories::ProjectDirs;
use kart8_disk::DataFolder;
use kart8_player::capture::CaptureSettings;
use kart8_player::input::{KeyBindings, PadBindings};
use serde::Deserialize;
use toml_edit::{Document, Item};

use crate::platform::disk;

const MAX_VOLUME: u8 = kart8_console::Machine::FULL_VOLUME;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub scale: Bounded<1, 32>,
    pub fill_screen: bool,
    pub volume: Bounded<0, MAX_VOLUME>,
    pub capture_scale: Bounded<1, 16>,
    pub gif_seconds: Bounded<1, 120>,
    pub keys: KeyBindings,
    pub pad: PadBindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: Bounded(4),
            fill_screen: false,
            volume: Bounded(MAX_VOLUME),
            capture_scale: Bounded(CaptureSettings::default().scale),
            gif_seconds: Bounded(CaptureSettings::default().gif_seconds),
            keys: KeyBindings::default(),
            pad: PadBindings::default(),
        }
    }
}

impl Settings {
    /// A missing file gives the defaults.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?, path)
    }

    fn parse(text: &str, path: &Path) -> Result<Self> {
        toml::from_str(text).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let index = text.bytes().take(start).filter(|byte| *byte == b'\n').count();
            let line = text.lines().nth(index).unwrap_or_default();
            anyhow!("{}, line {}: {}\n  {} | {line}", path.display(), index + 1, error.message(), index + 1)
        })
    }
}

/// The platform's folders for this program, if the user has a home.
fn platform_folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "kart8")
}

/// The folder that the user has named, or else the platform's.
pub fn data_folder(named: Option<&Path>) -> Result<DataFolder> {
    if let Some(named) = named {
        return Ok(DataFolder::new(named));
    }
    let folders = platform_folders().context("there is no home folder for saves; name a place with --data-dir")?;
    Ok(DataFolder::new(folders.data_dir()))
}

pub fn default_path() -> Option<PathBuf> {
    Some(platform_folders()?.config_dir().join("settings.toml"))
}

/// Changes the volume in the file, leaving comments, layout and line endings as they are.
pub fn store_volume(path: &Path, volume: u8) -> Result<()> {
    let text = read_text(path)?;
    let document = Document::parse(text.as_str())?;
    let edited = match document.get("volume").and_then(Item::span) {
        Some(old) => format!("{}{volume}{}", &text[..old.start], &text[old.end..]),
        None => with_line(&text, &document, &format!("volume = {volume}")),
    };
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    Ok(disk::write_atomically(path, edited.as_bytes())?)
}

/// Adds a line after the last setting that belongs to no table, or else at the top.
fn with_line(text: &str, document: &Document<&str>, line: &str) -> String {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let Some(last) = document.iter().filter_map(|(_, item)| Some(item.as_value()?.span()?.end)).max() else {
        let settings = text.trim_start_matches('\u{feff}');
        return format!("{}{line}{newline}{settings}", &text[..text.len() - settings.len()]);
    };
    let (before, after) = text.split_at(text[last..].find(['\r', '\n']).map_or(text.len(), |length| last + length));
    format!("{before}{newline}{line}{after}")
}

fn read_text(path: &Path) -> Result<String> {
    let text = match disk::read_file(path) {
        Ok(bytes) => String::from_utf8(bytes).map_err(anyhow::Error::from),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(error.into()),
    };
    text.with_context(|| format!("cannot read the settings file {}", path.display()))
}

/// A whole number from `LOW` to `HIGH`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Bounded<const LOW: u8, const HIGH: u8>(pub u8);

impl<const LOW: u8, const HIGH: u8> TryFrom<toml::Value> for Bounded<LOW, HIGH> {
    type Error = anyhow::Error;

    fn try_from(value: toml::Value) -> Result<Self> {
        match value.as_integer().and_then(|number| u8::try_from(number).ok()) {
            Some(number) if (LOW..=HIGH).contains(&number) => Ok(Self(number)),
            _ => bail!("expected a whole number from {LOW} to {HIGH}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use kart8_console::Button;
    use kart8_player::input::Key;

    use super::*;

    fn parse(text: &str) -> Result<Settings> {
        Settings::parse(text, Path::new("settings.toml"))
    }

    #[test]
    fn the_example_in_the_manual_is_valid() {
        let manual = include_str!("../../../docs/playing.md");
        let example = manual.split("```toml").nth(1).unwrap().split("```").next().unwrap();
        assert_eq!(parse(example).unwrap().scale.0, 5);
    }

    #[test]
    fn a_key_that_is_bound_loses_its_default_meaning() {
        let settings = parse("[keys.player0]\nleft = 'a'\nright = ['d', 'Right']").unwrap();
        let meanings = |key| settings.keys.meanings(key).collect::<Vec<_>>();
        assert_eq!(meanings(Key::A), [(0, Button::Left)]);
        assert_eq!(meanings(Key::D), [(0, Button::Right)]);
        assert_eq!(meanings(Key::Left), []);
        assert_eq!(meanings(Key::Q), [(1, Button::X)]);
    }

    #[test]
    fn storing_the_volume_keeps_the_rest_of_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.toml");
        store_volume(&path, 1).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "volume = 1\n");
        for (before, after) in [
            ("# mine\nvolume  = 8 # loud\n\nscale=2\n", "# mine\nvolume  = 3 # loud\n\nscale=2\n"),
            ("scale=2\n[pad] # mine\no = 'east'\n", "scale=2\nvolume = 3\n[pad] # mine\no = 'east'\n"),
            ("\u{feff}# mine\r\nvolume=8\r\nscale=2\n", "\u{feff}# mine\r\nvolume=3\r\nscale=2\n"),
            ("scale=2 # big\r\n\r\n[pad]\r\n", "scale=2 # big\r\nvolume = 3\r\n\r\n[pad]\r\n"),
            ("\u{feff}[pad]\r\no = 'east'", "\u{feff}volume = 3\r\n[pad]\r\no = 'east'"),
        ] {
            fs::write(&path, before).unwrap();
            store_volume(&path, 3).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), after);
        }
    }
}
