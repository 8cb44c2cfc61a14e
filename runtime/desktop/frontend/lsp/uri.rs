//! Between the protocol's addresses and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Text that has never been saved gets a bare name, which no folder holds.
pub fn to_path(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.as_str().strip_prefix("file:") else {
        return uri.as_str().replace(['/', '\\', ':'], "-").into();
    };
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let path = rest
        .strip_prefix("//localhost/")
        .or(rest.strip_prefix("///"))
        .map_or(rest.to_string(), |path| format!("/{path}"));
    match path.as_bytes() {
        [b'/', _, b':', ..] if cfg!(windows) => path[1..].into(),
        _ => path.into(),
    }
}

pub fn from_path(path: &Path) -> Option<Uri> {
    let mut text = path.to_str()?.to_owned();
    if cfg!(windows) {
        text = text.trim_start_matches(r"\\?\").replace('\\', "/");
    }
    let start = match text.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", utf8_percent_encode(&text, ESCAPED)).parse().ok()
}
