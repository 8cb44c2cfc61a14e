//! Unsaved work in a form that outlasts a kill: JSON that lists each run of changed bytes, as it was and as it is.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::document::Data;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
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

/// The data before and after the lost edits, filled up with the data of today.
pub struct Recovered {
    pub saved: Box<Data>,
    pub edited: Box<Data>,
}

/// `None` if there is nothing to lose.
pub fn record(saved: &Data, edited: &Data) -> Option<Vec<u8>> {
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
    if changes.is_empty() { None } else { serde_json::to_vec(&Record { version: VERSION, changes }).ok() }
}

pub fn read(record: &[u8], today: &Data) -> Result<Recovered> {
    let Header { version } = serde_json::from_slice(record)?;
    ensure!(version == VERSION, "it has version {version}, and this kart8 reads version {VERSION}");
    let Record { changes, .. } = serde_json::from_slice(record)?;
    let mut recovered = Recovered { saved: Box::new(*today), edited: Box::new(*today) };
    for change in changes {
        for (data, text) in [(&mut recovered.saved, change.saved), (&mut recovered.edited, change.edited)] {
            let bytes = hex::decode(text)?;
            let place = data.get_mut(change.address..).and_then(|rest| rest.get_mut(..bytes.len()));
            place.context("a change lies outside the cart's data")?.copy_from_slice(&bytes);
        }
    }
    Ok(recovered)
}
