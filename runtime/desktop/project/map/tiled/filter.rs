//! Cutting a map or tileset down to what places tiles, and checking its sizes.
//!
//! The `tiled` crate trusts its input. It panics on a layer that is too short, inflates and allocates without limit,
//! needs the templates of objects that are of no use here, and cannot read tiles that are written as XML elements.

use std::collections::BTreeMap;
use std::io::{self, Read};

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};

/// In all layers together.
const MAX_TILES: u64 = 2 << 20;
/// The crate stores the chunks of an infinite map in squares of this side.
const CHUNK_SIDE: u64 = 16;
const MAX_TILESETS: usize = 64;
const MAX_DEPTH: usize = 32;
const BYTES_PER_TILE: u64 = 4;

/// Stands first, so that a tile whose number is below every real tileset's is reported rather than dropped.
const NO_TILESET: &str = r#"<tileset firstgid="1" tilecount="0" columns="0" tilewidth="8" tileheight="8"></tileset>"#;

pub fn filter(xml: &str) -> Result<Vec<u8>> {
    let mut reader = quick_xml::Reader::from_str(xml);
    reader.expand_empty_elements(true);
    let mut filter = Filter::default();
    loop {
        match reader.read_event().context("it is not valid XML")? {
            Event::Start(start) => {
                let children = filter.open(Element::read(&start)?)?;
                if children == Children::Skip {
                    reader.read_to_end(start.name()).context("it is not valid XML")?;
                }
            }
            Event::Text(text) => filter.tiles += &text.unescape()?,
            Event::CData(text) => filter.tiles += &String::from_utf8_lossy(&text),
            Event::End(_) => filter.close()?,
            Event::Eof => break,
            _ => {}
        }
    }
    ensure!(filter.open.is_empty(), "the file is truncated: it ends too early");
    Ok(filter.output.into_bytes())
}

#[derive(Default)]
struct Filter {
    output: String,
    open: Vec<Element>,
    /// The contents of the `data` or `chunk` that is open.
    tiles: String,
    tile_count: u64,
    tileset_count: usize,
}

#[derive(PartialEq, Eq)]
enum Children {
    Read,
    Skip,
}

struct Element {
    name: String,
    attributes: BTreeMap<String, String>,
    /// It is a `data` whose tiles are XML elements.
    lists_tiles: bool,
}

impl Filter {
    fn open(&mut self, mut element: Element) -> Result<Children> {
        let parent = self.open.last().map_or("", |parent| parent.name.as_str());
        match (parent, element.name.as_str()) {
            ("", "map") | ("map" | "group", "layer" | "group") | ("tileset", "tileoffset") | ("data", "chunk") => {}
            ("" | "map", "tileset") => {
                self.tileset_count += 1;
                ensure!(self.tileset_count <= MAX_TILESETS, "it has too many tilesets: the limit is {MAX_TILESETS}");
                if element.get("source").is_some() {
                    // The crate expects no end tag here.
                    self.output += &format!("<{}/>", element.tag());
                    return Ok(Children::Skip);
                }
                element.set("tilecount", "0");
                element.set_default("columns", "0");
            }
            ("tileset", "image") => {
                element.set_default("source", "");
                element.set_default("width", "0");
                element.set("height", "0");
            }
            ("layer", "data") => {
                element.lists_tiles = element.get("encoding").is_none();
                element.set_default("encoding", "csv");
            }
            ("data" | "chunk", "tile") => {
                if self.innermost("data").is_some_and(|data| data.lists_tiles) {
                    self.tiles += element.get("gid").unwrap_or("0");
                    self.tiles.push(',');
                }
                return Ok(Children::Skip);
            }
            _ => return Ok(Children::Skip),
        }
        ensure!(self.open.len() < MAX_DEPTH, "its groups are nested too deeply: the limit is {}", MAX_DEPTH - 3);
        self.output += &format!("<{}>", element.tag());
        if element.name == "map" {
            self.output += NO_TILESET;
        }
        self.tiles.clear();
        self.open.push(element);
        Ok(Children::Read)
    }

    fn close(&mut self) -> Result<()> {
        let is_infinite = self.innermost("map").and_then(|map| map.get("infinite")) == Some("1");
        let holder_of_tiles = if is_infinite { "chunk" } else { "data" };
        if self.open.last().is_some_and(|element| element.name == holder_of_tiles) {
            let name = self.innermost("layer").and_then(|layer| layer.get("name")).unwrap_or_default().to_owned();
            self.write_tiles().with_context(|| format!("layer `{name:.40}`"))?;
        }
        if let Some(element) = self.open.pop() {
            self.output += &format!("</{}>", element.name);
        }
        Ok(())
    }

    fn write_tiles(&mut self) -> Result<()> {
        let chunk = self.innermost("chunk");
        let area = chunk.or(self.innermost("layer")).context("its tiles are in no layer")?;
        let width = u64::from(area.number::<u16>("width")?);
        let height = u64::from(area.number::<u16>("height")?);
        let mut stored = width * height;
        if let Some(chunk) = chunk {
            chunk.number::<i16>("x")?;
            chunk.number::<i16>("y")?;
            stored = width.next_multiple_of(CHUNK_SIDE) * height.next_multiple_of(CHUNK_SIDE);
        }
        self.tile_count += stored;
        ensure!(self.tile_count <= MAX_TILES, "the map is too large: the limit is {MAX_TILES} tiles in all layers");

        let data = self.innermost("data").context("its tiles are in no data")?;
        let tiles = Vec::from_iter(self.tiles.split_whitespace());
        let tiles = tiles.join(if data.get("encoding") == Some("csv") { " " } else { "" });
        let tiles = tiles.trim_end_matches([',', ' ']);
        let count = count_tiles(data, tiles, width * height)?;
        ensure!(
            count <= width * height || data.get("compression").is_none(),
            "it has more than {width}x{height} tiles"
        );
        ensure!(count == width * height, "it is {width}x{height}, but has {count} tiles");
        self.output += &escape(tiles);
        Ok(())
    }

    fn innermost(&self, name: &str) -> Option<&Element> {
        self.open.iter().rfind(|element| element.name == name)
    }
}

/// Inflates no further than one tile past `expected`.
fn count_tiles(data: &Element, tiles: &str, expected: u64) -> Result<u64> {
    let bytes = match data.get("encoding").unwrap_or_default() {
        "csv" => return Ok(tiles.split_terminator(',').count() as u64),
        "base64" => BASE64_STANDARD.decode(tiles).context("its tiles are not valid Base64")?,
        other => bail!("its tiles are in the unknown encoding `{other:.20}`"),
    };
    let inflated: Box<dyn Read> = match data.get("compression") {
        None => return Ok(bytes.len() as u64 / BYTES_PER_TILE),
        Some("zlib") => Box::new(ZlibDecoder::new(&bytes[..])),
        Some("gzip") => Box::new(GzDecoder::new(&bytes[..])),
        Some("zstd") => Box::new(zstd::Decoder::new(&bytes[..])?),
        Some(other) => bail!("its tiles are in the unknown compression `{other:.20}`"),
    };
    let size = io::copy(&mut inflated.take((expected + 1) * BYTES_PER_TILE), &mut io::sink());
    Ok(size.context("its compressed tiles are corrupt")? / BYTES_PER_TILE)
}

impl Element {
    /// An empty attribute counts as none.
    fn read(start: &BytesStart) -> Result<Self> {
        let mut attributes = BTreeMap::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.context("it is not valid XML")?;
            let value = attribute.unescape_value().context("it is not valid XML")?;
            if !value.is_empty() {
                attributes.insert(String::from_utf8_lossy(attribute.key.as_ref()).into_owned(), value.into_owned());
            }
        }
        Ok(Self { name: String::from_utf8_lossy(start.name().as_ref()).into_owned(), attributes, lists_tiles: false })
    }

    fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute).map(String::as_str)
    }

    fn number<T: std::str::FromStr>(&self, attribute: &str) -> Result<T> {
        let value = self.get(attribute).unwrap_or_default();
        value.parse().ok().with_context(|| format!("`{value:.20}` is out of range for its {attribute}"))
    }

    fn set(&mut self, attribute: &str, value: &str) {
        self.attributes.insert(attribute.to_owned(), value.to_owned());
    }

    fn set_default(&mut self, attribute: &str, value: &str) {
        if self.get(attribute).is_none() {
            self.set(attribute, value);
        }
    }

    /// Its name and attributes.
    fn tag(&self) -> String {
        let mut tag = self.name.clone();
        for (attribute, value) in &self.attributes {
            tag += &format!(r#" {attribute}="{}""#, escape(value));
        }
        tag
    }
}
