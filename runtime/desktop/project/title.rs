//! What a cart is called.

use std::path::Path;

use kart8_console::cart::Format;

/// A cart's name without its folder and extension.
pub fn title(path: impl AsRef<Path>) -> String {
    let mut name = file_name(path.as_ref());
    name.truncate(name.len() - Format::of(&name).map_or(0, |format| format.extension().len()));
    name
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
