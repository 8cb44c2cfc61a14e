//! Changing a cart's file without disturbing the rest of it.

use super::{Cart, Format, FormatError, p8scii, picture, rom, text};

/// Reads the cart in `file`, lets `change` alter its data, code or label, and gives the new file.
///
/// A `.p8` keeps every other row and section byte for byte, a `.p8.png` keeps its picture, and unchanged code is not
/// compressed again.
///
/// ```
/// use kart8_console::cart::{Cart, Label, edit};
///
/// let file = b"pico-8 cartridge\r\nversion 43\r\n__lua__\r\ncls()\r\n";
/// let edited = edit("game.p8", file, |cart| cart.label = Some(Label::from_fn(|_, _| 8)))?;
/// assert!(edited.starts_with(file));
/// assert!(Cart::read("game.p8", &edited)?.label.is_some());
/// # Ok::<(), kart8_console::cart::FormatError>(())
/// ```
pub fn edit(path: &str, file: &[u8], change: impl FnOnce(&mut Cart)) -> Result<Vec<u8>, FormatError> {
    let before = Cart::read(path, file)?;
    let mut after = before.clone();
    change(&mut after);
    let format = Format::detect(path, file)?;
    match format {
        _ if after == before => Ok(file.to_vec()),
        Format::Text => text::rewrite(file, &before, &after),
        Format::Png => picture::rewrite(file, &before, &after),
        _ if after.label != before.label => Err(FormatError::CannotHold { format, what: "a label" }),
        Format::Rom => rom::rewrite(file, &before, &after),
        Format::Lua if after.data != before.data => {
            Err(FormatError::CannotHold { format, what: "sprites, a map or sounds" })
        }
        Format::Lua => after.write(format),
    }
}

/// `file` with other code, and all else as it was. A text format holds `code` just as it is typed, where [`edit`] would
/// write an `é` as the two P8SCII characters that it stands for.
pub fn replace_code(path: &str, file: &[u8], code: &str) -> Result<Vec<u8>, FormatError> {
    match Format::detect(path, file)? {
        Format::Text => text::rewrite_code(file, code),
        Format::Lua => Ok(text::write_code(code)),
        Format::Png | Format::Rom => edit(path, file, |cart| cart.code = p8scii::decode(code.as_bytes())),
    }
}
