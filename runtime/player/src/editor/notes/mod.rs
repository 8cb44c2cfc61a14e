//! What the sfx and music editors share: the brush, the tracker's cursor and keys, previews and the list of sfx.

pub mod brush;
pub mod cell;
pub mod clipboard;
pub mod cursor;
pub mod help;
pub mod page;
pub mod palette;
pub mod piano;
pub mod slots;
pub mod spinner;
pub mod stroke;
pub mod studio;
pub mod sweep;
pub mod toolbar;
