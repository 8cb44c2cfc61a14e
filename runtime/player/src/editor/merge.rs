//! Bringing together two lines of change to the same data.

use kart8_console::Edits;

use super::document::Data;

/// Both sides' changes, twice: the two differ only where the sides conflict.
pub struct Merged {
    pub preferring_ours: Box<Data>,
    pub preferring_theirs: Box<Data>,
}

impl Merged {
    /// Pixels and flags that share a byte are merged one by one.
    pub fn of(base: &Data, ours: &Data, theirs: &Data) -> Self {
        Self { preferring_ours: with_changes(theirs, base, ours), preferring_theirs: with_changes(ours, base, theirs) }
    }

    /// In bytes.
    pub fn conflicts(&self) -> usize {
        self.preferring_ours.iter().zip(self.preferring_theirs.iter()).filter(|(ours, theirs)| ours != theirs).count()
    }
}

/// `data` with whatever changed from `old` to `new`.
fn with_changes(data: &Data, old: &Data, new: &Data) -> Box<Data> {
    let mut changed = Box::new(*data);
    for (address, byte) in changed.iter_mut().enumerate() {
        let mask = Edits::changed_part(address, old[address], new[address]);
        *byte = *byte & !mask | new[address] & mask;
    }
    changed
}
