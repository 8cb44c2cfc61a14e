//! The player's settings file.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use directories::ProjectDirs;
use kart8_disk::DataFolder;
use kart8_player::capture::CaptureSettings;
use kart8_player::input::{BUTTON_NAMES, KeyBindings, PadBindings};
use kart8_player::ui::{Scaling, Setting};
use serde::Deserialize;
use toml_edit::{Document, DocumentMut, Item, Table, Value};

use crate::platform::disk;

const MAX_VOLUME: u8 = kart8_console::Machine::FULL_VOLUME;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub scale: Bounded<1, 32>,
    pub fill_screen: bool,
    pub scaling: Scaling,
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
            scaling: Scaling::default(),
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

/// One line of the file.
pub struct Entry {
    /// The tables that it lies in, from the outermost.
    tables: Vec<String>,
    name: &'static str,
    value: Value,
}

impl Entry {
    pub fn fill_screen(fills: bool) -> Self {
        Self { tables: Vec::new(), name: "fill_screen", value: fills.into() }
    }
}

impl From<Setting> for Entry {
    fn from(setting: Setting) -> Self {
        let (tables, name, value) = match setting {
            Setting::Volume(volume) => (vec![], "volume", i64::from(volume).into()),
            Setting::Scaling(scaling) => (vec![], "scaling", scaling.name().into()),
            Setting::Keys { player, button, keys } => (
                vec!["keys".to_owned(), format!("player{player}")],
                BUTTON_NAMES[button as usize],
                keys.iter().map(ToString::to_string).collect(),
            ),
            Setting::Pad { action, controls } => {
                (vec!["pad".to_owned()], action.name(), controls.iter().map(|control| control.name()).collect())
            }
        };
        Self { tables, name, value }
    }
}

/// Changes one entry, leaving comments, layout and line endings as they are. A file with a mistake is left alone.
pub fn store(path: &Path, entry: &Entry) -> Result<()> {
    let text = read_text(path)?;
    Settings::parse(&text, path)?;
    let document = Document::parse(text.as_str())?;
    let table = entry.tables.iter().try_fold(document.as_item(), |table, name| table.get(name));
    let edited = match table.and_then(|table| table.get(entry.name)?.span()) {
        Some(old) => format!("{}{}{}", &text[..old.start], entry.value, &text[old.end..]),
        None if entry.tables.is_empty() => with_line(&text, &document, &format!("{} = {}", entry.name, entry.value)),
        None => with_table_entry(&text, entry)?,
    };
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        disk::write_atomically(path, edited.as_bytes())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Adds a line after the last setting that belongs to no table, or else at the top.
fn with_line(text: &str, document: &Document<&str>, line: &str) -> String {
    let newline = newline_of(text);
    let Some(last) = document.iter().filter_map(|(_, item)| Some(item.as_value()?.span()?.end)).max() else {
        let (mark, settings) = split_byte_order_mark(text);
        return format!("{mark}{line}{newline}{settings}");
    };
    let (before, after) = text.split_at(text[last..].find(['\r', '\n']).map_or(text.len(), |length| last + length));
    format!("{before}{newline}{line}{after}")
}

/// Adds an entry to its table, however that is written, or else to a new table.
fn with_table_entry(text: &str, entry: &Entry) -> Result<String> {
    let (mark, settings) = split_byte_order_mark(text);
    let mut document: DocumentMut = settings.parse()?;
    let mut table = document.as_item_mut();
    for name in &entry.tables {
        let mut new = Table::new();
        new.set_implicit(true);
        let outer = table.as_table_like_mut().with_context(|| format!("`{name}` is in no table"))?;
        if !outer.contains_key(name) {
            outer.insert(name, Item::Table(new));
        }
        table = &mut table[name];
    }
    table[entry.name] = Item::Value(entry.value.clone());
    // toml_edit drops the mark, and writes its own line endings.
    Ok(format!("{mark}{}", document.to_string().replace("\r\n", "\n").replace('\n', newline_of(text))))
}

fn newline_of(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

fn split_byte_order_mark(text: &str) -> (&str, &str) {
    text.split_at(text.len() - text.trim_start_matches('\u{feff}').len())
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
    use kart8_player::input::{Binding, Key};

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
    fn a_plain_name_is_a_symbol_and_the_defaults_are_places() {
        let mut settings = parse("[keys.player0]\nup = 'z'\ndown = 'at-q'").unwrap();
        // As on AZERTY.
        for (place, symbol) in [(Key::W, Key::Z), (Key::Z, Key::W), (Key::Q, Key::A), (Key::A, Key::Q)] {
            settings.keys.layout.insert(place, symbol);
        }
        let meanings = |place| settings.keys.meanings(place).collect::<Vec<_>>();
        assert_eq!([Key::W, Key::Q, Key::Z].map(meanings), [[(0, Button::Up)], [(0, Button::Down)], [(0, Button::O)]]);
    }

    #[test]
    fn a_key_is_stored_in_its_table_however_that_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        let entry = Setting::Keys { player: 0, button: Button::O, keys: vec![Binding::at(Key::K)] }.into();
        for (before, after) in [
            ("", "[keys.player0]\no = [\"at-k\"]\n"),
            ("[keys.player0] # me\no  = 'a' # jump\n", "[keys.player0] # me\no  = [\"at-k\"] # jump\n"),
            (
                "\u{feff}[keys.player0]\r\nx='b' # run\r\n\r\n# pads\r\n[pad]\r\n",
                "\u{feff}[keys.player0]\r\nx='b' # run\r\no = [\"at-k\"]\r\n\r\n# pads\r\n[pad]\r\n",
            ),
            ("keys.player0.x = 'b'\n", "keys.player0.x = 'b'\nkeys.player0.o = [\"at-k\"]\n"),
            ("keys = {player1 = {}}\n", "keys = {player1 = {}, player0 = { o = [\"at-k\"] } }\n"),
            ("scale = 2 # big\n", "scale = 2 # big\n\n[keys.player0]\no = [\"at-k\"]\n"),
        ] {
            fs::write(&path, before).unwrap();
            store(&path, &entry).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), after);
            assert_eq!(Settings::read(&path).unwrap().keys.keys(0, Button::O), [Binding::Place(Key::K)]);
        }
    }

    #[test]
    fn a_file_with_a_mistake_is_not_rewritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        for damaged in [&b"volume = 8\n[keys"[..], b"volume = 8\nscael = 2", b"volume = 8 # \xff"] {
            fs::write(&path, damaged).unwrap();
            assert!(store(&path, &Setting::Volume(3).into()).is_err());
            assert_eq!(fs::read(&path).unwrap(), damaged);
        }
    }

    #[test]
    fn storing_the_volume_keeps_the_rest_of_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/settings.toml");
        store(&path, &Setting::Volume(1).into()).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "volume = 1\n");
        for (before, after) in [
            ("# mine\nvolume  = 8 # loud\n\nscale=2\n", "# mine\nvolume  = 3 # loud\n\nscale=2\n"),
            ("scale=2\n[pad] # mine\no = 'east'\n", "scale=2\nvolume = 3\n[pad] # mine\no = 'east'\n"),
            ("\u{feff}# mine\r\nvolume=8\r\nscale=2\n", "\u{feff}# mine\r\nvolume=3\r\nscale=2\n"),
            ("scale=2 # big\r\n\r\n[pad]\r\n", "scale=2 # big\r\nvolume = 3\r\n\r\n[pad]\r\n"),
            ("\u{feff}[pad]\r\no = 'east'", "\u{feff}volume = 3\r\n[pad]\r\no = 'east'"),
        ] {
            fs::write(&path, before).unwrap();
            store(&path, &Setting::Volume(3).into()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), after);
        }
    }
}
