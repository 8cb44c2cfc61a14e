//! What surrounds a save state, and stays the same in every version: a signature, the version, a length and a checksum.

use crate::Machine;
use crate::archive::{Archive, Flaw};
use crate::lua::UNKNOWN_BUILTIN;

/// Its line ends show when a file has been treated as text.
const SIGNATURE: &[u8; 12] = b"kart8state\r\n";
const VERSION: u32 = 1;
const HEADER_SIZE: usize = SIGNATURE.len() + 3 * size_of::<u32>();

/// Why a save state cannot be written or loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StateError {
    /// The bytes are something else.
    #[error("it is not a kart8 save state")]
    NotAState,
    /// Its end is missing.
    #[error("the state is cut short")]
    Truncated,
    /// With the name of the first part that makes no sense.
    #[error("the state is damaged: there is a fault in its {0}")]
    Damaged(&'static str),
    /// Its format, or a function that it holds, is unknown.
    #[error("the state was written by a newer version of kart8")]
    Newer,
    /// With the name of that cart's file.
    #[error("the state is of another cart, {0}")]
    OtherCart(String),
    /// It would pass [`Machine::MAX_STATE_SIZE`].
    #[error("the state exceeds the limit of {} MiB", Machine::MAX_STATE_SIZE >> 20)]
    TooLarge,
    /// A debugger has begun a frame and not ended it.
    #[error("the debugger has stopped the cart within a frame")]
    WithinFrame,
    /// With the name of a part that holds what no state can.
    #[error("a state cannot hold the game's {0} just now")]
    Unwritable(&'static str),
}

impl StateError {
    pub(super) fn of(flaw: Flaw) -> Self {
        if flaw == UNKNOWN_BUILTIN { Self::Newer } else { Self::Damaged(flaw) }
    }
}

pub fn open_to_write() -> Archive<'static> {
    Archive::writing(vec![0; HEADER_SIZE])
}

/// Fills in the header.
pub fn seal(mut bytes: Vec<u8>) -> Result<Vec<u8>, StateError> {
    if bytes.len() > Machine::MAX_STATE_SIZE {
        return Err(StateError::TooLarge);
    }
    let (header, body) = bytes.split_at_mut(HEADER_SIZE);
    let numbers = [VERSION, body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    header.copy_from_slice(&[SIGNATURE, numbers.as_flattened()].concat());
    Ok(bytes)
}

pub fn open_to_read(bytes: &[u8]) -> Result<Archive<'_>, StateError> {
    let Some((header, rest)) = bytes.split_at_checked(HEADER_SIZE).filter(|_| bytes.starts_with(SIGNATURE)) else {
        let is_a_beginning = !bytes.is_empty() && bytes.iter().zip(SIGNATURE).all(|(found, wanted)| found == wanted);
        return Err(if is_a_beginning { StateError::Truncated } else { StateError::NotAState });
    };
    let numbers = header[SIGNATURE.len()..].as_chunks().0;
    let [version, length, checksum] = [0, 1, 2].map(|index| u32::from_le_bytes(numbers[index]));
    if version > VERSION {
        return Err(StateError::Newer);
    }
    if version == 0 || length as usize > Machine::MAX_STATE_SIZE - HEADER_SIZE {
        return Err(StateError::Damaged("header"));
    }
    let body = rest.get(..length as usize).ok_or(StateError::Truncated)?;
    if crc32fast::hash(body) != checksum {
        return Err(StateError::Damaged("checksum"));
    }
    Ok(Archive::reading(body))
}
