//! Unsaved work in a form that outlasts a kill: JSON that lists each run of changed bytes, as it was and as it is.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::document::Data;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    has_conflict: bool,
    changes: Vec<Change>,
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Change {
    address: usize,
    /// In hex.
    saved: String,
    /// In hex.
    edited: String,
}

/// The data before and after the edits. Read from a record, it is filled up with the data of today.
pub struct Unsaved {
    pub saved: Box<Data>,
    pub edited: Box<Data>,
    /// Whether the edits have overruled a change in the files, of which saving must keep a copy.
    pub has_conflict: bool,
}

impl Unsaved {
    /// `None` if there is nothing to lose.
    pub fn to_record(&self) -> Option<Vec<u8>> {
        let Self { saved, edited, has_conflict } = self;
        if saved == edited {
            return None;
        }
        let addresses: Vec<_> = (0..saved.len()).filter(|&address| saved[address] != edited[address]).collect();
        let mut changes = Vec::new();
        for run in addresses.chunk_by(|one, next| one + 1 == *next) {
            let range = run[0]..run[0] + run.len();
            changes.push(Change {
                address: range.start,
                saved: hex::encode(&saved[range.clone()]),
                edited: hex::encode(&edited[range]),
            });
        }
        serde_json::to_vec(&Record { version: VERSION, has_conflict: *has_conflict, changes }).ok()
    }

    pub fn read(record: &[u8], today: &Data) -> Result<Self> {
        let Header { version } = serde_json::from_slice(record)?;
        ensure!(version == VERSION, "it has version {version}, and this kart8 reads version {VERSION}");
        let Record { changes, has_conflict, .. } = serde_json::from_slice(record)?;
        let mut unsaved = Self { saved: Box::new(*today), edited: Box::new(*today), has_conflict };
        for change in changes {
            for (data, text) in [(&mut unsaved.saved, change.saved), (&mut unsaved.edited, change.edited)] {
                let bytes = hex::decode(text)?;
                let place = data.get_mut(change.address..).and_then(|rest| rest.get_mut(..bytes.len()));
                place.context("a change lies outside the cart's data")?.copy_from_slice(&bytes);
            }
        }
        Ok(unsaved)
    }
}
