//! Tiled's JSON format, in which 0 is no tile and a tileset counts from its `firstgid`.

use anyhow::{Context, Result};
use kart8_console::cart::sheet;
use quick_xml::escape::escape;
use serde::Deserialize;
use serde_json::json;

use crate::project::map::grid::{SHEET_COLUMNS, SPRITE_SIZE, WIDTH};

/// `tileset` is the path from the map to a picture of the sprite sheet.
pub fn format(rows: &[&[u8]], tileset: &str) -> String {
    let number = |&sprite: &u8| if sprite == 0 { 0 } else { u32::from(sprite) + 1 };
    let data: Vec<_> = rows.iter().copied().flatten().map(number).collect();
    let height = rows.len();
    let map = json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": WIDTH, "height": height, "tilewidth": SPRITE_SIZE, "tileheight": SPRITE_SIZE,
        "backgroundcolor": "#000000", "nextlayerid": 2, "nextobjectid": 1,
        "layers": [{
            "type": "tilelayer", "id": 1, "name": "map", "visible": true, "opacity": 1,
            "x": 0, "y": 0, "width": WIDTH, "height": height, "data": data,
        }],
        "tilesets": [{
            "firstgid": 1, "name": "sprites", "image": tileset, "imagewidth": sheet::SIDE, "imageheight": sheet::SIDE,
            "tilewidth": SPRITE_SIZE, "tileheight": SPRITE_SIZE, "columns": SHEET_COLUMNS, "tilecount": 256,
            "margin": 0, "spacing": 0,
        }],
    });
    format!("{map}\n")
}

/// The same map as TMX. Whatever a script leaves out is as in a map of the sprite sheet.
pub(super) fn map_to_xml(file: &[u8]) -> Result<String> {
    let mut map: Map = serde_json::from_slice(file).context("it is not a Tiled map")?;
    if map.tilesets.is_empty() {
        map.tilesets.push(Tileset::default());
    }
    map.tilesets.sort_by_key(|tileset| tileset.firstgid);

    let Map { tilewidth, tileheight, .. } = map;
    let orientation = escape(map.orientation.as_deref().unwrap_or("orthogonal"));
    let infinite = u8::from(map.infinite);
    let mut xml = format!(
        r#"<map version="1.10" orientation="{orientation}" infinite="{infinite}" width="0" height="0"
        tilewidth="{tilewidth}" tileheight="{tileheight}">"#
    );
    for tileset in &mut map.tilesets {
        tileset.tilewidth.get_or_insert(tilewidth);
        tileset.tileheight.get_or_insert(tileheight);
        xml += &tileset.to_xml();
    }
    for layer in &map.layers {
        layer.write_xml(&mut xml);
    }
    Ok(xml + "</map>")
}

pub(super) fn tileset_to_xml(file: &[u8]) -> Result<String> {
    Ok(serde_json::from_slice::<Tileset>(file).context("it is not a Tiled tileset")?.to_xml())
}

#[derive(Deserialize)]
struct Map {
    layers: Vec<Layer>,
    #[serde(default)]
    tilesets: Vec<Tileset>,
    #[serde(default)]
    infinite: bool,
    orientation: Option<String>,
    #[serde(default = "sprite_size")]
    tilewidth: usize,
    #[serde(default = "sprite_size")]
    tileheight: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tileset {
    firstgid: Option<u32>,
    source: Option<String>,
    name: String,
    tilewidth: Option<usize>,
    tileheight: Option<usize>,
    columns: Option<usize>,
    margin: u32,
    spacing: u32,
    image: String,
    imagewidth: Option<usize>,
    tileoffset: Offset,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Offset {
    x: i32,
    y: i32,
}

/// A tile layer has `data` or `chunks`, a group has `layers`, and the other kinds have none of them.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    name: String,
    visible: Option<bool>,
    offsetx: f32,
    offsety: f32,
    width: u32,
    height: u32,
    encoding: Option<String>,
    compression: String,
    data: Option<Data>,
    chunks: Vec<Chunk>,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
struct Chunk {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    data: Data,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a layer's data must be a list of tile numbers, or Base64")]
enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

fn sprite_size() -> usize {
    SPRITE_SIZE
}

impl Tileset {
    fn to_xml(&self) -> String {
        let first = self.firstgid.unwrap_or(1);
        if let Some(source) = &self.source {
            return format!(r#"<tileset firstgid="{first}" source="{}"/>"#, escape(source));
        }
        let Self { margin, spacing, tileoffset: Offset { x, y }, .. } = self;
        let name = escape(&self.name);
        let width = self.tilewidth.unwrap_or(SPRITE_SIZE);
        let height = self.tileheight.unwrap_or(SPRITE_SIZE);
        let columns = self.columns.unwrap_or(0);
        let image_width = self.imagewidth.unwrap_or(sheet::SIDE);
        // Tiled gives a collection of separate pictures 0 columns.
        let image = match self.columns {
            Some(0) if self.image.is_empty() => String::new(),
            _ => format!(r#"<image source="{}" width="{image_width}"/>"#, escape(&self.image)),
        };
        format!(
            r#"<tileset firstgid="{first}" name="{name}" tilewidth="{width}" tileheight="{height}" columns="{columns}"
            margin="{margin}" spacing="{spacing}"><tileoffset x="{x}" y="{y}"/>{image}</tileset>"#
        )
    }
}

impl Layer {
    fn write_xml(&self, xml: &mut String) {
        let Self { offsetx, offsety, width, height, .. } = self;
        let name = escape(&self.name);
        let visible = u8::from(self.visible != Some(false));
        let attributes = format!(r#"name="{name}" visible="{visible}" offsetx="{offsetx}" offsety="{offsety}""#);

        let Some(data) = self.data.as_ref().or(self.chunks.first().map(|chunk| &chunk.data)) else {
            *xml += &format!("<group {attributes}>");
            for layer in &self.layers {
                layer.write_xml(xml);
            }
            *xml += "</group>";
            return;
        };
        *xml += &format!(r#"<layer {attributes} width="{width}" height="{height}">"#);
        *xml += &match data {
            Data::Numbers(_) => r#"<data encoding="csv">"#.to_owned(),
            Data::Base64(_) => {
                let encoding = escape(self.encoding.as_deref().unwrap_or("base64"));
                format!(r#"<data encoding="{encoding}" compression="{}">"#, escape(&self.compression))
            }
        };
        if let Some(data) = &self.data {
            *xml += &data.to_text();
        }
        for Chunk { x, y, width, height, data } in &self.chunks {
            *xml += &format!(r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">{}</chunk>"#, data.to_text());
        }
        *xml += "</data></layer>";
    }
}

impl Data {
    fn to_text(&self) -> String {
        match self {
            Self::Numbers(numbers) => Vec::from_iter(numbers.iter().map(u32::to_string)).join(","),
            Self::Base64(text) => escape(text).into_owned(),
        }
    }
}
