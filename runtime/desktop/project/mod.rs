//! A user's carts and the files that belong to them.

mod bundled;
mod cart_files;
pub mod conversion;
mod disk_files;
pub mod drafts;
mod file_kind;
pub mod gather;
pub mod logs;
pub mod map;
mod offered_carts;
mod opened;
pub mod overwrite;
pub mod package;
pub mod reference;
mod save_folder;
pub mod settings;
mod target;
mod title;

pub use cart_files::CartFiles;
pub use file_kind::FileKind;
pub use offered_carts::OfferedCarts;
pub use opened::Project;
pub use save_folder::SaveFolder;
pub use target::Target;
pub use title::title;
