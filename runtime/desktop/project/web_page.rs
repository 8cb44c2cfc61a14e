//! A web page in one file: the template, scripts and module of `runtime/web`, and perhaps a game.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, include_dir};
use kart8_console::cart::Label;
use kart8_player::package::Rewinding;
use quick_xml::escape::escape;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const TEMPLATE: &str = include_str!("../../web/page/index.html");
const STYLE: &str = include_str!("../../web/page/style.css");
/// `runtime/web/build-module` makes it, so that building kart8 needs no tools for the web.
const MODULE: &[u8] = include_bytes!("../../web/kart8.wasm.gz");
static PAGE_FOLDER: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/runtime/web/page");

/// The colour behind the title of a game that has no label.
const NAVY: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageFormat {
    Html,
    /// An archive that holds it as `index.html`.
    Zip,
}

impl PageFormat {
    pub fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "html" | "htm" => Some(Self::Html),
            "zip" => Some(Self::Zip),
            _ => None,
        }
    }
}

pub struct WebPage<'a> {
    pub title: &'a str,
    pub label: Option<&'a Label>,
    /// Without one, the page plays the carts that it is given.
    pub package: Option<&'a [u8]>,
    pub rewinding: Rewinding,
}

impl WebPage<'_> {
    pub fn to_file(&self, format: PageFormat) -> Result<Vec<u8>> {
        let html = self.to_html()?;
        if format == PageFormat::Html {
            return Ok(html.into_bytes());
        }
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("index.html", SimpleFileOptions::default())?;
        archive.write_all(html.as_bytes())?;
        Ok(archive.finish()?.into_inner())
    }

    fn to_html(&self) -> Result<String> {
        let label = self.label.cloned().unwrap_or_else(|| Label::from_fn(|_, _| NAVY));
        let (game, hint, start) = match self.package {
            Some(package) => (base85(&gzip(package)?), "", "Play"),
            None => (String::new(), "Drop a cart here, with any files that it needs.", "Choose a cart"),
        };
        let rewinding = match self.rewinding {
            Rewinding::Offered => "offered",
            Rewinding::Withheld => "withheld",
        };
        Ok(fill(&BTreeMap::from([
            ("title", &*escape(self.title)),
            ("label", &data_url("image/png", &label.to_image().to_png()?)),
            ("hint", hint),
            ("start", start),
            ("rewinding", rewinding),
            ("style", STYLE),
            ("imports", &import_map()),
            ("game", &game),
            ("module", &base85(MODULE)),
        ])))
    }
}

/// In one pass, so that a title which looks like a blank stays as it is.
fn fill(blanks: &BTreeMap<&str, &str>) -> String {
    let mut html = String::new();
    for piece in TEMPLATE.split("{{") {
        match piece.split_once("}}") {
            Some((blank, rest)) => html.extend([blanks[blank], rest]),
            None => html += piece,
        }
    }
    html
}

/// Lets the scripts import each other, with no bundler and no other file.
fn import_map() -> String {
    let mut imports = BTreeMap::new();
    for file in PAGE_FOLDER.files() {
        if file.path().extension().is_some_and(|extension| extension == "js")
            && let Some(script) = file.contents_utf8()
        {
            let url = data_url("text/javascript", without_comments(script).as_bytes());
            imports.insert(format!("#page/{}", file.path().display()), url);
        }
    }
    serde_json::json!({ "imports": imports }).to_string()
}

/// Comments and indents are a third of the scripts. No string in them runs over several lines.
fn without_comments(script: &str) -> String {
    let mut code = String::new();
    for line in script.lines().map(str::trim_start) {
        let is_comment = line.starts_with("//") || line.starts_with("/**") || line.starts_with('*');
        if !is_comment {
            code += line;
        }
        code.push('\n');
    }
    code
}

fn data_url(media_type: &str, contents: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(contents))
}

/// What `payload.js` reads. It makes a page 40 kB smaller than base64 does, and unlike the usual alphabets it has no `<`
/// to end a script with. Up to four bytes become one digit more, the lowest first.
fn base85(bytes: &[u8]) -> String {
    let mut text = String::new();
    for group in bytes.chunks(4) {
        let mut value = group.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte));
        for _ in 0..=group.len() {
            let digit = char::from(b'(' + (value % 85) as u8);
            text.push(if digit == '<' { '~' } else { digit });
            value /= 85;
        }
    }
    text
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}
