//! A user's carts and the files that belong to them.

mod archive;
mod bundled;
mod cart_files;
pub mod cart_writes;
pub mod collection;
pub mod conversion;
pub mod cstore;
pub mod drafts;
mod file_kind;
pub mod game_mark;
pub mod gather;
pub mod logs;
pub mod map;
mod offered_carts;
mod opened;
pub mod overwrite;
mod pico8_folders;
pub mod reference;
pub mod settings;
pub mod sound;
pub mod suites;
mod target;
mod title;
pub mod web_page;
mod workspace;
mod zip_files;
mod zipped_game;

pub use cart_files::CartFiles;
pub use file_kind::FileKind;
pub use kart8_disk::DataFolder;
pub use offered_carts::OfferedCarts;
pub use opened::Project;
pub use pico8_folders::Pico8Folders;
pub use target::Target;
pub use title::title;
pub use workspace::DiskWorkspace;
