//! Carts and saves on disk, for the hosts that have one: the program and the libretro core.

pub mod disk;
pub mod file_id;
pub mod folder;

mod data_folder;
mod disk_files;

pub use data_folder::DataFolder;
pub use disk_files::DiskFiles;
