//! A user's carts and the files that belong to them.

mod bundled;
mod cart_files;
pub mod conversion;
mod disk_files;
pub mod drafts;
mod file_kind;
pub mod gather;
pub mod map;
mod opened;
pub mod overwrite;
pub mod package;
pub mod reference;
mod target;

pub use cart_files::CartFiles;
pub use file_kind::FileKind;
pub use opened::Project;
pub use target::{Target, title};
