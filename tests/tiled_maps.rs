//! `kart8 import` of Tiled's maps: each tile lands rightly, or the cause is named.

pub mod support;

use std::fs;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use kart8_console::cart::{Cart, Image};
use kart8_console::hardware::address::MAP;
use serde_json::json;
use support::Sandbox;

fn tileset(first: u32, tile_size: u32, columns: u32, picture: &str) -> String {
    let width = tile_size * columns;
    format!(
        r#"<tileset firstgid="{first}" name="{picture}" tilewidth="{tile_size}" tileheight="{tile_size}"
        tilecount="64" columns="{columns}"><image source="{picture}" width="{width}" height="64"/></tileset>"#
    )
}

fn sheet() -> String {
    tileset(1, 8, 16, "sheet.png")
}

/// Of 2 by 1 tiles.
fn layer(attributes: &str, tiles: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="1" {attributes}><data encoding="csv">{tiles}</data></layer>"#)
}

fn tmx(tile_size: u32, body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="{tile_size}"
        tileheight="{tile_size}" infinite="0">{body}</map>"#
    )
}

/// Imports a map, and gives the top left of the cart's.
#[track_caller]
fn import(sandbox: &Sandbox, name: &str, map: &str, warnings: &[&str]) -> [[u8; 4]; 2] {
    sandbox.write(name, map);
    let run = sandbox.run(&format!("import game.p8 {name}")).expect(0, warnings);
    assert_eq!(run.stderr.is_empty(), warnings.is_empty(), "{}", run.stderr);
    let data = Cart::read("game.p8", &fs::read(sandbox.path("game.p8")).unwrap()).unwrap().data;
    [0, 128].map(|row| data[MAP + row..][..4].try_into().unwrap())
}

#[track_caller]
fn imported(name: &str, map: &str) -> [[u8; 4]; 2] {
    import(&Sandbox::with_cart(""), name, map, &[])
}

fn compress(compression: &str, bytes: &[u8]) -> String {
    let mut compressed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut compressed, Compression::fast()).write_all(bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut compressed, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => compressed = zstd::encode_all(bytes, 1).unwrap(),
        _ => compressed = bytes.to_vec(),
    }
    BASE64_STANDARD.encode(compressed)
}

#[test]
fn every_layer_encoding_is_read() {
    let expected = [[1, 17, 0, 0], [0; 4]];
    let with_data = |data: &str| tmx(8, &format!(r#"{}<layer width="2" height="1">{data}</layer>"#, sheet()));
    assert_eq!(imported("a.tmx", &with_data("<data encoding=\"csv\">\r\n2,18\r\n</data>")), expected);
    assert_eq!(imported("a.TMX", &with_data("<data>\n <tile gid=\"2\"/>\n <tile gid=\"18\"/>\n</data>")), expected);
    for compression in ["", "zlib", "gzip", "zstd"] {
        let text = compress(compression, &[2, 0, 0, 0, 18, 0, 0, 0]);
        let data = format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {text}\n</data>");
        assert_eq!(imported("a.tmx", &with_data(&data)), expected, "{compression}");
        let layer = json!({"width": 2, "height": 1, "encoding": "base64", "compression": compression, "data": text});
        assert_eq!(imported("a.tmj", &json!({"layers": [layer]}).to_string()), expected, "{compression}");
    }
}

#[test]
fn tiles_become_the_sprites_that_they_show() {
    let cases = [
        // Tile 9 of a 16-pixel sheet is the second of its second row.
        (tmx(16, &(tileset(1, 16, 8, "a.png") + &layer("", "2,10"))), [[2, 3, 34, 35], [18, 19, 50, 51]]),
        (tmx(8, &(tileset(1, 8, 8, "a.png") + &layer("", "8,10"))), [[7, 17, 0, 0], [0; 4]]),
        (tmx(8, &(sheet() + &layer(r#"offsetx="16" offsety="8""#, "2,3"))), [[0; 4], [0, 0, 1, 2]]),
        (
            tmx(8, &format!(r#"{}<group offsetx="16">{}</group>"#, sheet(), layer(r#"offsetx="-8""#, "2,3"))),
            [[0, 1, 2, 0], [0; 4]],
        ),
        (tmx(8, &(tileset(1, 16, 8, "a.png") + &layer(r#"offsety="8""#, "0,2"))), [[0, 2, 3, 0], [0, 18, 19, 0]]),
        // What is hidden or unused does not matter.
        (
            tmx(8, &(sheet() + &tileset(257, 5, 3, "b.png") + &layer("", "2,3") + &layer(r#"visible="0""#, "257,0"))),
            [[1, 2, 0, 0], [0; 4]],
        ),
        (
            tmx(
                8,
                &(sheet() + &layer("", "2,3") + r#"<objectgroup><object id="1" template="gone.tx"/></objectgroup>"#),
            ),
            [[1, 2, 0, 0], [0; 4]],
        ),
    ];
    for (map, expected) in cases {
        assert_eq!(imported("a.tmx", &map), expected, "{map}");
    }
    let map = json!({
        "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "columns": 4}],
        "layers": [{"width": 1, "height": 1, "data": [6], "offsetx": 8}],
    });
    assert_eq!(imported("a.json", &map.to_string()), [[0, 34, 35, 0], [0, 50, 51, 0]]);
}

#[test]
fn an_infinite_map_is_read_from_its_origin() {
    let chunk = r#"<chunk x="1" y="1" width="2" height="1">2,3</chunk>"#;
    let map = tmx(8, &(sheet() + &layer("", chunk))).replace(r#"infinite="0""#, r#"infinite="1""#);
    assert_eq!(imported("a.tmx", &map), [[0; 4], [0, 1, 2, 0]]);
    let chunk = json!({"x": 1, "y": 1, "width": 2, "height": 1, "data": [2, 3]});
    let map = json!({"infinite": true, "layers": [{"chunks": [chunk]}]});
    assert_eq!(imported("a.tmj", &map.to_string()), [[0; 4], [0, 1, 2, 0]]);
}

#[test]
fn a_tileset_may_be_a_file_of_either_format() {
    let sandbox = Sandbox::with_cart("");
    sandbox.write("maps/narrow.tsx", tileset(1, 8, 8, "a.png"));
    sandbox.write("maps/narrow.tsj", json!({"columns": 4, "image": "a.png"}).to_string());
    let xml = |source: &str| tmx(8, &format!(r#"<tileset firstgid="1" source="{source}"/>{}"#, layer("", "10,0")));
    let json = json!({"tilesets": [{"firstgid": 1, "source": "narrow.tsx"}], "layers": [{"width": 1, "height": 1, "data": [11]}]});
    assert_eq!(import(&sandbox, "maps/a.tmx", &xml("narrow.tsx"), &[])[0][0], 17);
    assert_eq!(import(&sandbox, "maps/a.tmx", &xml("narrow.tsj"), &[])[0][0], 33);
    assert_eq!(import(&sandbox, "maps/a.tmj", &json.to_string(), &[])[0][0], 18);
    assert_eq!(import(&sandbox, "maps/a.tmx", &xml("gone.tsx"), &["gone.tsx is missing"])[0][0], 9);
}

#[test]
fn a_tileset_lies_where_the_game_imports_its_picture() {
    let sandbox = Sandbox::with_cart("import('props.png',64,8)");
    sandbox.write("props.png", Image { width: 16, height: 16, pixels: vec![1; 256], off_palette: 0 }.to_png().unwrap());
    let map = tmx(8, &(sheet() + &tileset(257, 8, 2, "props.png") + &layer("", "2,260")));
    assert_eq!(import(&sandbox, "a.tmx", &map, &[])[0], [1, 2 * 16 + 9, 0, 0]);
}

#[test]
fn what_cannot_be_placed_is_named() {
    let plain = tmx(8, &(sheet() + &layer("", "2,3")));
    let bomb = format!(r#"encoding="base64" compression="zstd">{}"#, compress("zstd", &vec![0; 1 << 24]));
    let cases = [
        (tmx(8, &(sheet() + &tileset(257, 8, 2, "b.png") + &layer("", "2,257"))), "second tileset"),
        (tmx(8, &(sheet() + &layer(r#"offsetx="3""#, "2,3"))), "offset: 3,0 is not a multiple of 8"),
        (tmx(8, &(sheet() + &layer(r#"offsetx="-8""#, "2,3"))), "-1,0, outside"),
        (tmx(12, &(sheet() + &layer("", "2,3"))), "12x12"),
        (tmx(16, &(tileset(1, 16, 16, "a.png") + &layer("", "2,3"))), "wider than the sheet"),
        (tmx(8, &(tileset(1, 8, 32, "a.png") + &layer("", "2,17"))), "beyond the 128x128 sheet"),
        (tmx(8, &(tileset(5, 8, 16, "a.png") + &layer("", "2,6"))), "no tileset"),
        (tmx(16, &(r#"<tileset firstgid="1" source="gone.tsx"/>"#.to_owned() + &layer("", "2,3"))), "is missing"),
        (plain.replace("tilecount", r#"spacing="1" tilecount"#), "spacing"),
        (plain.replace("<image", "<unknown"), "collection"),
        (plain.replace("orthogonal", "isometric"), "isometric"),
        (plain.replace("2,3", "2"), "is 2x1, but has 1 tiles"),
        (plain.replace(r#"encoding="csv">2,3"#, &bomb), "more than 2x1 tiles"),
        (plain.replace(r#"width="2" height="1" "#, r#"width="60000" height="60000" "#), "too large"),
        (tmx(8, &("<group>".repeat(9999) + &"</group>".repeat(9999))), "nested too deeply"),
        (plain.replace("</map>", ""), "truncated"),
        ("<html></html>".to_owned(), "not a Tiled map"),
    ];
    let sandbox = Sandbox::with_cart("");
    let before = sandbox.read("game.p8");
    for (map, cause) in cases {
        sandbox.write("a.tmx", map);
        sandbox.run("import game.p8 a.tmx").expect(2, &[cause]);
    }
    assert_eq!(sandbox.read("game.p8"), before);
    assert_eq!(imported("a.tmx", &plain.replace(r#"tilecount="64""#, r#"tilecount="4000000000""#))[0], [1, 2, 0, 0]);
}
