//! Saves in the browser's storage, which all the pages of an origin share.
//!
//! A key is `kart8/1/`, where 1 is the version of this scheme, and then the path that the desktop would use in its data
//! folder. The value is that file.

use std::io::{self, ErrorKind};

use kart8_player::SaveStore;

use crate::imports;

const ROOT: &str = "kart8/1";
const VOLUME: &str = "volume";

#[derive(Clone)]
pub struct Storage {
    folder: String,
}

impl Storage {
    pub fn of_game(name: &str) -> Self {
        Self { folder: format!("{ROOT}/games/{name}") }
    }

    /// For the carts that are dropped on a player, which may read each other's saves as they do on the desktop.
    pub fn shared() -> Self {
        Self { folder: ROOT.to_owned() }
    }

    pub fn volume(&self) -> Option<u8> {
        str::from_utf8(&self.read(VOLUME).ok()?).ok()?.parse().ok()
    }

    /// Losing it is not worth a warning.
    pub fn keep_volume(&self, volume: u8) {
        let _ = self.write(VOLUME, volume.to_string().as_bytes());
    }

    fn key(&self, path: &str) -> String {
        format!("{}/{path}", self.folder)
    }
}

impl SaveStore for Storage {
    /// Blocked storage holds nothing, so that the one warning comes when something is lost.
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        imports::read(&self.key(path)).map_err(|_| ErrorKind::NotFound.into())
    }

    fn write(&self, path: &str, contents: &[u8]) -> io::Result<()> {
        imports::write(&self.key(path), contents)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        imports::remove(&self.key(path))
    }

    fn set_aside(&self, path: &str) -> io::Result<String> {
        let name = format!("{path}.damaged");
        self.write(&name, &self.read(path)?)?;
        self.remove(path)?;
        Ok(name)
    }
}
