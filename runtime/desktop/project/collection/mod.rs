//! A folder or a zip file of carts, with all that lies below it.

mod background;
mod carts;
mod parts;
mod shelf;
mod walk;

pub use background::DiskCatalogue;
pub use carts::{Collection, bare_name};
pub use parts::Parts;
pub use shelf::Shelf;
