//! `.p8`: a header, then sections of text.

mod read;
mod section;
mod write;

pub use read::{has_header, read, read_code, typed_code};
pub use write::{rewrite, rewrite_code, write, write_code};

/// The last version with one digit of flags for each sprite, and 64 rows in `__map__`.
const LAST_EARLY_VERSION: u8 = 2;
