//! The lines of a text file, however an editor saved it.

use std::borrow::Cow;

use super::FormatError;

const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

/// One line of a text file.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Without its ending.
    pub text: &'a [u8],
    /// Empty on a last line that has none.
    pub ending: &'a [u8],
}

impl Line<'_> {
    /// Whether it holds only white space.
    pub fn is_blank(&self) -> bool {
        self.text.trim_ascii().is_empty()
    }
}

/// Splits at LF or CRLF. A lone CR is a P8SCII character, unless the file has no other line ending.
pub fn split(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let separator = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    text.split_inclusive(move |&byte| byte == separator).map(move |line| {
        let ending = if line.ends_with(b"\r\n") { 2 } else { usize::from(line.ends_with(&[separator])) };
        let (text, ending) = line.split_at(line.len() - ending);
        Line { text, ending }
    })
}

/// The file without its byte order mark, in UTF-8 if it was in UTF-16.
pub fn to_utf8(file: &[u8]) -> Result<Cow<'_, [u8]>, FormatError> {
    let Some(unit) = utf16_order(file) else {
        return Ok(Cow::Borrowed(file.strip_prefix(UTF8_BOM).unwrap_or(file)));
    };
    let (pairs, []) = file.as_chunks() else { return Err(FormatError::Truncated) };
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    let text = text.ok().filter(|text| !text.contains('\0')).ok_or(FormatError::NotText)?;
    Ok(Cow::Owned(text.trim_start_matches('\u{feff}').into()))
}

pub(super) fn is_utf16(file: &[u8]) -> bool {
    utf16_order(file).is_some()
}

fn utf16_order(file: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match file {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}
