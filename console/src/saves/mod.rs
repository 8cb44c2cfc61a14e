//! The files of the data folder, for a host that does more with them than keep them.

pub(crate) mod cart_data;
mod stored;

pub use stored::StoredData;

use crate::hardware::address::{CART_DATA_SIZE, ROM_END};

pub(crate) const CSTORE_FOLDER: &str = "cstore/";

/// Where the data folder keeps what `cstore` has written to a cart.
///
/// `folder_identity` is what [`Files::folder_identity`](crate::Files::folder_identity) gives.
pub fn cstore_path(folder_identity: &str, cart_path: &str) -> String {
    format!("{CSTORE_FOLDER}{}.txt", cart_hash(folder_identity, cart_path))
}

/// Where the data folder keeps a cart's save states, without a final slash.
pub fn states_folder(folder_identity: &str, cart_path: &str) -> String {
    let stem = cart_path.rsplit('/').next().unwrap_or_default().split('.').next().unwrap_or_default();
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' };
    let name: String = stem.chars().take(32).map(plain).collect();
    format!("states/{name}-{:.12}", cart_hash(folder_identity, cart_path))
}

fn cart_hash(folder_identity: &str, cart_path: &str) -> String {
    sha1_smol::Sha1::from(format!("{folder_identity}\n{cart_path}")).digest().to_string()
}

/// A save as the parts that a cart sets one by one, so that a host can merge the saves of two runs.
///
/// ```
/// use kart8_console::saves::Slots;
///
/// let mut slots = Slots::empty("cdata/game.p8d.txt");
/// slots.values_mut()[0] = 0x1_8000;
/// assert!(slots.to_file().starts_with(b"00018000"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slots {
    kind: Kind,
    values: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    CartData,
    Cstore,
}

impl Slots {
    /// What a cart finds when there is no file at `path`.
    pub fn empty(path: &str) -> Self {
        if path.starts_with(CSTORE_FOLDER) {
            Self { kind: Kind::Cstore, values: vec![0; ROM_END] }
        } else {
            Self { kind: Kind::CartData, values: vec![0; CART_DATA_SIZE / 4] }
        }
    }

    /// `None` if the file is damaged.
    pub fn parse(path: &str, file: &[u8]) -> Option<Self> {
        let kind = Self::empty(path).kind;
        let values = match kind {
            Kind::CartData => cart_data::to_values(&cart_data::parse(file)?),
            Kind::Cstore => StoredData::parse(file)?.to_values(),
        };
        Some(Self { kind, values })
    }

    /// One for each number of `cartdata`, or each address of `cstore`. An unused slot holds 0.
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// Take new values from another version of the same save.
    pub fn values_mut(&mut self) -> &mut [u32] {
        &mut self.values
    }

    /// The save as the console would write it.
    pub fn to_file(&self) -> Vec<u8> {
        match self.kind {
            Kind::CartData => cart_data::format(&cart_data::from_values(&self.values)),
            Kind::Cstore => StoredData::from_values(&self.values).to_file(),
        }
    }
}

/// An editor may have added a byte order mark.
fn text_of(file: &[u8]) -> Option<&str> {
    Some(str::from_utf8(file).ok()?.trim_start_matches('\u{feff}'))
}
