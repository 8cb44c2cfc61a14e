use std::io::Cursor;

use png::{BitDepth, ColorType};

use super::*;
use crate::MemoryFiles;
use crate::cart::image::Rgba;
use crate::cart::{Format, Image};
use crate::hardware::address::{MAP, SHARED_MAP};

fn block(width: usize, height: usize, colour: u8) -> Vec<u8> {
    Image { width, height, pixels: vec![colour; width * height], off_palette: 0 }.to_png().unwrap()
}

/// `game.p8`, whose own first pixels are 5, beside two pictures of 2 by 2.
fn game(code: &str) -> MemoryFiles {
    let cart = format!("pico-8 cartridge\nversion 43\n__lua__\n{code}\n__gfx__\n55555\n");
    MemoryFiles::default().with("game.p8", cart).with("a.png", block(2, 2, 1)).with("b.png", block(2, 2, 2))
}

fn read(files: &MemoryFiles) -> Assets {
    Assets::read(files, "game.p8", &Imports::find(files.clone(), "game.p8").unwrap().at_start).unwrap()
}

fn top_row(assets: &Assets) -> [u8; 5] {
    std::array::from_fn(|x| sheet::pixel(&assets.cart().data[..], x, 0))
}

fn paint(assets: &Assets, pixels: &[(usize, usize, u8)]) -> Result<Vec<ChangedFile>, AssetError> {
    assets.edit(|cart| {
        for &(x, y, colour) in pixels {
            sheet::set_pixel(&mut cart.data[..], x, y, colour);
        }
    })
}

fn rgba(file: &[u8]) -> Vec<[u8; 4]> {
    Rgba::decode(file, |_, _| Ok(())).unwrap().pixels
}

#[test]
fn pictures_lie_as_the_starting_game_puts_them() {
    let cases = [
        ("import'a.png' import('b.png',1,0)", [1, 2, 2, 5, 5]),
        ("function _init() import'b.png -x 1' end import'a.png'", [1, 2, 2, 5, 5]),
        ("for i,n in ipairs{'a','b'} do import(n..'.png',i*2-2) end", [1, 1, 2, 2, 5]),
        ("function art() import('a.png',-1,-1) end function _init() flip() art() end", [1, 5, 5, 5, 5]),
        ("function _draw() import'b.png' end", [2, 2, 5, 5, 5]),
        ("function _update() if (btn(4)) import'a.png' end", [5; 5]),
        ("crash() import'a.png'", [1, 1, 5, 5, 5]),
        ("import'a.png' while true do flip() end", [1, 1, 5, 5, 5]),
        ("import'gone.png' sset(0,0,7)", [5; 5]),
        ("x=( -- important", [5; 5]),
        ("for x=0,199 do import('a.png',x%100*2,x\\100*2) end", [1; 5]),
    ];
    for (code, expected) in cases {
        assert_eq!(top_row(&read(&game(code))), expected, "{code}");
    }
}

#[test]
fn code_that_imports_must_compile() {
    for code in ["import'a.png' x=(", "#include gone.lua\nimport'a.png'"] {
        assert!(matches!(Imports::find(game(code), "game.p8"), Err(AssetError::Code(_))), "{code}");
    }
}

#[test]
fn each_pixel_goes_back_to_where_it_came_from() {
    let mut files = game("import'a.png' import('b.png',1,0)");
    let assets = read(&files);
    assert_eq!((assets.pictures()[1].columns.clone(), assets.pictures()[1].rows.clone()), (1..3, 0..2));
    assert_eq!(paint(&assets, &[]).unwrap(), []);

    let changed = paint(&assets, &[(1, 0, 8), (3, 0, 9)]).unwrap();
    assert_eq!(changed.iter().map(|file| &file.path).collect::<Vec<_>>(), ["b.png", "game.p8"]);
    assert_eq!(sheet::decode_png(&changed[0].contents).unwrap().pixels, [8, 2, 2, 2]);
    assert_eq!(Cart::read("game.p8", &changed[1].contents).unwrap().data[..3], [0x55, 0x95, 0x05]);
    for file in changed {
        files.insert(Area::Cart, &file.path, file.contents);
    }
    assert_eq!(top_row(&read(&files)), [1, 8, 2, 9, 5]);
}

#[test]
fn the_lower_map_goes_to_the_picture_that_covers_it() {
    let assets = read(&game("import('a.png',0,64)"));
    let changed = assets.edit(|cart| {
        cart.data[SHARED_MAP] = 0x43;
        cart.data[MAP] = 7;
    });
    let changed = changed.unwrap();
    assert_eq!(sheet::decode_png(&changed[0].contents).unwrap().pixels, [3, 4, 1, 1]);
    let cart = Cart::read("game.p8", &changed[1].contents).unwrap();
    assert_eq!([cart.data[SHARED_MAP], cart.data[MAP]], [0, 7]);
}

#[test]
fn other_pixels_keep_their_exact_colours_and_transparency() {
    let pixels = vec![[1, 2, 3, 200], [9, 9, 9, 0], [255, 0, 77, 255], [255, 0, 77, 255]];
    let files = game("import'a.png'").with("a.png", Rgba { width: 4, height: 1, pixels }.encode().unwrap());
    let changed = paint(&read(&files), &[(2, 0, 0), (3, 0, 9)]).unwrap();
    assert_eq!(rgba(&changed[0].contents), [[1, 2, 3, 200], [9, 9, 9, 0], [9, 9, 9, 0], [255, 163, 0, 255]]);
}

#[test]
fn an_indexed_picture_keeps_its_palette_and_notes() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 2);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Two);
    encoder.set_palette(&[0, 0, 0, 255, 0, 77, 1, 2, 3][..]);
    encoder.add_text_chunk("Author".into(), "me".into()).unwrap();
    encoder.write_header().unwrap().write_image_data(&[0b0001_1000, 0b1001_0000]).unwrap();

    let changed = paint(&read(&game("import'a.png'").with("a.png", file)), &[(0, 0, 8), (1, 1, 9)]).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(&changed[0].contents)).read_info().unwrap();
    let mut indices = [0; 6];
    reader.next_frame(&mut indices).unwrap();
    assert_eq!(indices, [1, 1, 2, 2, 3, 0]);
    assert_eq!(reader.info().palette.as_deref().unwrap(), [0, 0, 0, 255, 0, 77, 1, 2, 3, 255, 163, 0]);
    assert_eq!(reader.info().uncompressed_latin1_text[0].text, "me");
}

#[test]
fn a_change_that_a_picture_cannot_take_is_refused() {
    let twice = read(&game("import'a.png' import('a.png',2)"));
    assert!(matches!(paint(&twice, &[(0, 0, 8), (2, 0, 9)]), Err(AssetError::Conflict(_))));

    let cart = game("import'a.png'").with("a.png", Cart::default().write(Format::Png).unwrap());
    assert!(matches!(paint(&read(&cart), &[(0, 0, 8)]), Err(AssetError::PictureIsCart(_))));

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_animated(1, 0).unwrap();
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    let animated = game("import'a.png'").with("a.png", file);
    assert!(matches!(paint(&read(&animated), &[(0, 0, 8)]), Err(AssetError::Animated(_))));
}
