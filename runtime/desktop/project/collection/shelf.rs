//! `library.toml` in the data folder: the favourites, the recent carts, and the folder that was last opened.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use kart8_disk::DataFolder;
use kart8_player::library::Mark;
use kart8_player::{Events, SaveStore};
use serde::{Deserialize, Serialize};

const FILE: &str = "library.toml";
/// The same again, for when the first is damaged.
const COPY: &str = "backups/library.toml";
const VERSION: u32 = 1;
const MOST_RECENTS: usize = 100;

/// Paths are whole, so one shelf serves every library.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shelf {
    version: u32,
    pub folder: Option<PathBuf>,
    pub favourites: Vec<PathBuf>,
    /// The latest first.
    pub recents: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

enum Stored {
    Whole(Shelf),
    Missing,
    Damaged,
}

impl Shelf {
    /// It writes nothing, and leaves a damaged file for the library to set aside.
    pub fn last_folder(data: &DataFolder) -> Result<Option<PathBuf>> {
        match (read(data, FILE)?, read(data, COPY)) {
            (Stored::Whole(shelf), _) | (Stored::Damaged, Ok(Stored::Whole(shelf))) => Ok(shelf.folder),
            (Stored::Damaged, _) => bail!("{} is damaged", data.describe(FILE)),
            (Stored::Missing, _) => Ok(None),
        }
    }

    /// Reads the shelf afresh, lets `change` work on it and stores any difference, all under the data folder's lock.
    pub fn update(data: &DataFolder, events: &mut Events, change: impl FnOnce(&mut Self)) -> Result<Self> {
        let _lock = data.lock();
        let stored = match read(data, FILE)? {
            Stored::Whole(shelf) => Some(shelf),
            Stored::Missing => Some(Self::default()),
            Stored::Damaged => None,
        };
        let mut shelf = match &stored {
            Some(shelf) => shelf.clone(),
            None => recover(data, events)?,
        };
        change(&mut shelf);
        if stored.as_ref() != Some(&shelf) {
            shelf.version = VERSION;
            let text = toml::to_string_pretty(&shelf)?;
            data.write(FILE, text.as_bytes()).with_context(|| format!("cannot write {}", data.describe(FILE)))?;
            // The change itself is safe without it.
            let _ = data.write(COPY, text.as_bytes());
        }
        Ok(shelf)
    }

    pub fn mark(&mut self, cart: PathBuf, mark: Mark) {
        let list = if mark == Mark::Played { &mut self.recents } else { &mut self.favourites };
        list.retain(|other| *other != cart);
        if mark != Mark::NotFavourite {
            list.insert(0, cart);
        }
        self.recents.truncate(MOST_RECENTS);
    }
}

fn read(data: &DataFolder, path: &str) -> Result<Stored> {
    let file = match data.read(path) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Stored::Missing),
        Err(error) => bail!("cannot read {}: {error}", data.describe(path)),
    };
    let Ok(Versioned { version }) = toml::from_slice(&file) else { return Ok(Stored::Damaged) };
    ensure!(version <= VERSION, "{} has version {version}, which needs a newer kart8", data.describe(path));
    Ok(toml::from_slice(&file).map_or(Stored::Damaged, Stored::Whole))
}

/// Sets the damaged file aside, and gives what the copy holds.
fn recover(data: &DataFolder, events: &mut Events) -> Result<Shelf> {
    let aside = data.set_aside(FILE).with_context(|| format!("{} is damaged", data.describe(FILE)))?;
    let (shelf, outcome) = match read(data, COPY) {
        Ok(Stored::Whole(shelf)) => (shelf, "the favourites come from its backup"),
        _ => (Shelf::default(), "the favourites start afresh"),
    };
    events.warn(format!("{FILE} was damaged, and is kept as {aside}: {outcome}"));
    Ok(shelf)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn update(data: &DataFolder, cart: &str, mark: Mark) -> Result<Shelf> {
        Shelf::update(data, &mut Events::default(), |shelf| shelf.mark(cart.into(), mark))
    }

    #[test]
    fn the_first_version_opens_whole() {
        let top = tempfile::tempdir().unwrap();
        let fixture = include_str!("../../../../tests/fixtures/library/library.toml");
        let typed_on_windows = format!("\u{feff}{}", fixture.replace('\n', "\r\n"));
        for text in [fixture, &typed_on_windows] {
            fs::write(top.path().join(FILE), text).unwrap();
            let shelf = Shelf::update(&DataFolder::new(top.path()), &mut Events::default(), |_| {}).unwrap();
            assert_eq!(shelf.folder, Some("/carts".into()));
            assert_eq!(shelf.favourites, ["/carts/café.p8.png"].map(PathBuf::from));
            assert_eq!(shelf.recents, ["/carts/jam.zip/jam/main.p8", "/carts/café.p8.png"].map(PathBuf::from));
        }
    }

    #[test]
    fn runs_at_the_same_time_keep_each_others_marks() {
        let top = tempfile::tempdir().unwrap();
        let data = &DataFolder::new(top.path());
        std::thread::scope(|scope| {
            for run in 0..4 {
                scope.spawn(move || {
                    for cart in 0..5 {
                        update(data, &format!("{run}-{cart}"), Mark::Favourite).unwrap();
                    }
                });
            }
        });
        assert_eq!(update(data, "0-0", Mark::NotFavourite).unwrap().favourites.len(), 19);
    }

    #[test]
    fn a_damaged_file_is_kept_and_its_copy_takes_over() {
        for damage in ["", "version = 1\n", "version = 1\nfavourites = [\"a", "\0\0\0"] {
            let top = tempfile::tempdir().unwrap();
            let data = DataFolder::new(top.path());
            update(&data, "a", Mark::Favourite).unwrap();
            fs::write(top.path().join(FILE), damage).unwrap();
            assert_eq!(update(&data, "b", Mark::Favourite).unwrap().favourites, ["b", "a"].map(PathBuf::from));
            assert_eq!(fs::read_to_string(top.path().join("library.toml.damaged")).unwrap(), damage);
        }
    }

    #[test]
    fn a_later_version_is_left_alone() {
        let top = tempfile::tempdir().unwrap();
        fs::write(top.path().join(FILE), "version = 2\nstars = 5").unwrap();
        let error = update(&DataFolder::new(top.path()), "a", Mark::Played).unwrap_err();
        assert!(error.to_string().contains("needs a newer kart8"), "{error}");
        assert_eq!(fs::read_to_string(top.path().join(FILE)).unwrap(), "version = 2\nstars = 5");
    }
}
