//! `kart8 convert`, `import` and `export`, run as a user runs them.

pub mod support;

use std::fs;

use kart8_console::cart::{Cart, Image, Label};
use kart8_console::hardware::address::{MAP, SHARED_MAP};
use support::{PROGRAM, Sandbox};

const HEADER: &str = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n";
/// A row of an sfx lasts this many samples for each unit of its speed.
const TICK: u32 = 183;

struct Project(Sandbox);

impl Project {
    /// A folder whose `game.p8` has these sections.
    fn new(sections: &str) -> Self {
        let project = Self(Sandbox::default());
        project.write("game.p8", format!("{HEADER}{sections}"));
        project
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        self.0.write(name, contents);
    }

    fn has(&self, name: &str) -> bool {
        self.0.path(name).exists()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path(name)).unwrap()
    }

    fn cart(&self, name: &str) -> Cart {
        Cart::read(name, &self.read(name)).unwrap()
    }

    fn picture(&self, name: &str) -> Image {
        Image::from_png(&self.read(name), 32).unwrap()
    }

    fn samples(&self, name: &str) -> u32 {
        let mut wav = hound::WavReader::open(self.0.path(name)).unwrap();
        assert_eq!((wav.spec().sample_rate, wav.spec().channels), (22_050, 1));
        assert!(wav.samples::<i16>().any(|sample| sample.unwrap() > 1000), "{name} is silent");
        wav.len()
    }

    /// Standard error of a command that must end with `status`.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> String {
        let output = self.0.command(PROGRAM).args(arguments.split(' ')).output().unwrap();
        let messages = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "kart8 {arguments}: {messages}");
        messages
    }

    #[track_caller]
    fn run_quietly(&self, arguments: &str) {
        assert_eq!(self.run(arguments, 0), "");
    }

    #[track_caller]
    fn expect(&self, arguments: &str, status: i32, message: &str) {
        let messages = self.run(arguments, status);
        assert!(messages.contains(message), "kart8 {arguments}: {messages}");
    }
}

fn plain_png(width: usize, height: usize, colour: u8) -> Vec<u8> {
    Image { width, height, pixels: vec![colour; width * height], off_palette: 0 }.to_png().unwrap()
}

#[test]
fn a_cart_passes_through_every_format() {
    let project = Project::new("__lua__\nprint('♥')\n__gfx__\n123\n__label__\n8v\n__map__\n0102\n");
    for arguments in ["game.p8 a.P8.PNG", "a.P8.PNG b.p8", "b.p8 c.p8.rom", "c.p8.rom d.p8"] {
        project.run_quietly(&format!("convert {arguments}"));
    }
    assert_eq!(project.cart("b.p8"), project.cart("game.p8"));
    assert_eq!(project.cart("d.p8"), Cart { label: None, ..project.cart("game.p8") });
}

#[test]
fn includes_are_flattened_unless_they_would_still_be_found() {
    let project = Project::new("__lua__\n#include src/main.lua\n");
    project.write("src/main.lua", "x=1\r\n");
    for (output, code) in
        [("a.p8.png", "x=1"), ("a.lua", "x=1"), ("src/a.p8", "x=1"), ("a.p8", "#include src/main.lua")]
    {
        project.run_quietly(&format!("convert game.p8 {output}"));
        assert_eq!(project.cart(output).code, code.as_bytes());
    }
    project.write("src/broken.p8", format!("{HEADER}__lua__\n#include gone.lua\n"));
    project.expect("convert src/broken.p8 b.p8.png", 1, "broken.p8:4:1");
}

#[test]
fn code_that_does_not_fit_leaves_the_old_file() {
    let numbers = (0..6000_u32).map(|n| format!("{:x},", crc32fast::hash(&n.to_le_bytes())));
    let project = Project::new(&format!("__lua__\n{}\n", numbers.collect::<String>()));
    project.write("game.p8.png", "old");
    project.expect("convert game.p8 game.p8.png", 1, "bytes over the limit of 15616");
    assert_eq!(project.read("game.p8.png"), b"old");
}

#[test]
fn bad_usage_and_bad_files_are_named_and_change_nothing() {
    let project = Project::new("__lua__\nx=1\n");
    let before = project.read("game.p8");
    project.write("empty.p8", "");
    project.write("text.png", "hello");
    project.write("small.png", plain_png(8, 8, 1));
    let cases = [
        ("convert gone.p8 a.p8", "cannot read gone.p8"),
        ("convert empty.p8 a.p8", "empty.p8: the file is empty"),
        ("convert small.png a.p8", "the picture is 8x8"),
        ("convert game.p8 a.png", "must end in .p8"),
        ("convert game.p8 gone/a.p8", "cannot write gone/a.p8"),
        ("import game.p8 text.png", "not a PNG"),
        ("import game.p8 small.png --label", "a label is 128x128"),
        ("import game.p8 empty.p8", "it is a cart"),
        ("export game.p8 a.txt", "must end in .png"),
        ("export game.p8 game.p8", "the cart itself"),
        ("export game.p8 label.png", "has no label"),
        ("export game.p8 a.csv --label", "--label needs"),
        ("export game.p8 a.png --rows 3", "--rows needs"),
        ("export game.p8 a.png --sfx 1", "need a .wav"),
        ("export game.p8 a.wav", "no sfx"),
        ("export game.p8 a.wav --music 3", "pattern 3 is empty"),
        ("export game.p8 a.wav --sfx 64", "64"),
    ];
    for (arguments, message) in cases {
        project.expect(arguments, 2, message);
    }
    assert_eq!(project.read("game.p8"), before);
}

#[test]
fn sprites_and_the_label_go_out_and_come_back() {
    let project = Project::new("__gfx__\n12f\n__label__\n8v\n");
    project.run_quietly("export game.p8 sheet.png");
    project.run_quietly("export game.p8 my-label.png");
    assert_eq!(project.picture("sheet.png").pixels[..4], [1, 2, 15, 0]);
    assert_eq!(project.picture("my-label.png").pixels[..3], [8, 31, 0]);

    let blank = format!("\u{feff}{HEADER}__lua__\nx=1 \n__meta:note__\nkept\n").replace('\n', "\r\n");
    project.write("blank.p8", &blank);
    project.run_quietly("convert blank.p8 blank.p8.png");
    for cart in ["blank.p8", "blank.p8.png"] {
        project.run_quietly(&format!("import {cart} sheet.png"));
        project.run_quietly(&format!("import {cart} my-label.png"));
        assert_eq!(project.cart(cart).data, project.cart("game.p8").data);
        assert_eq!(project.cart(cart).label, project.cart("game.p8").label);
    }
    assert!(project.read("blank.p8").starts_with(blank.as_bytes()));
}

#[test]
fn a_picture_that_does_not_fit_exactly_is_imported_with_a_warning() {
    let project = Project::new("");
    project.write("navy.png", plain_png(2, 2, 17));
    project.expect("import game.p8 navy.png -x 3 -y 1", 0, "4 pixels of navy.png are outside the palette");
    assert_eq!(project.cart("game.p8").data[64..68], [0, 0x10, 0x01, 0]);
    project.write("shot.png", plain_png(384, 384, 9));
    project.expect("import game.p8 shot.png", 0, "beyond the 128x128 sheet");
    project.run_quietly("import game.p8 shot.png --label");
    assert_eq!(project.cart("game.p8").label, Some(Label::from_fn(|_, _| 9)));
}

#[test]
fn the_map_goes_out_and_comes_back() {
    let project = Project::new(&format!("__gfx__\n100000007\n{}a2\n__map__\n0100ff\n", "0\n".repeat(63)));
    for file in ["a.csv", "a.json --rows 64", "a.map.png"] {
        project.run_quietly(&format!("export game.p8 {file}"));
    }
    let csv = String::from_utf8(project.read("a.csv")).unwrap();
    assert!(csv.starts_with("1,0,255,0,") && csv.lines().count() == 32);
    let json: serde_json::Value = serde_json::from_slice(&project.read("a.json")).unwrap();
    assert_eq!([0, 1, 2, 128 * 32].map(|cell| json["layers"][0]["data"][cell].clone()), [2, 0, 256, 0x2b]);
    assert_eq!(project.picture(json["tilesets"][0]["image"].as_str().unwrap()).pixels[8], 7);
    let picture = project.picture("a.map.png");
    assert_eq!((picture.width, picture.height, picture.pixels[0], picture.pixels[8]), (1024, 256, 7, 0));

    project.write("blank.p8", HEADER);
    project.run_quietly("import blank.p8 a.csv");
    assert_eq!(project.cart("blank.p8").data[MAP..], project.cart("game.p8").data[MAP..]);
    project.write("blank.p8", HEADER);
    project.expect("import blank.p8 a.json", 0, "sprites 128 to 255");
    assert_eq!(project.cart("blank.p8").data[SHARED_MAP..], project.cart("game.p8").data[SHARED_MAP..]);
}

#[test]
fn a_csv_map_is_read_however_it_was_saved() {
    for csv in
        ["1,-1,3\n4,5.0,6e+00\n", "\u{feff}sep=;\r\n1;;3\r\n\"4\";5;6", "1\t0\t3\n4\t5\t6\n\n", "1, 0, 3,\n4, 5, 6,\n"]
    {
        let project = Project::new("__map__\n09090909\n");
        project.write("MAP.CSV", csv);
        project.run_quietly("import game.p8 MAP.CSV");
        let data = project.cart("game.p8").data;
        assert_eq!((&data[MAP..][..4], &data[MAP + 128..][..3]), (&[1, 0, 3, 9][..], &[4, 5, 6][..]), "{csv}");
    }
}

#[test]
fn an_empty_lower_half_leaves_the_sprites_alone() {
    let project = Project::new(&format!("__gfx__\n{}", "77\n".repeat(128)));
    project.write("tall.csv", format!("5\n{}", "-1\n".repeat(99)));
    project.run_quietly("import game.p8 tall.csv");
    let data = project.cart("game.p8").data;
    assert_eq!([data[MAP], data[SHARED_MAP]], [5, 0x77]);
}

#[test]
fn tiled_layers_are_merged() {
    let project = Project::new("");
    let layer =
        |data: [u32; 3], visible| serde_json::json!({"width": 3, "height": 1, "data": data, "visible": visible});
    let map = serde_json::json!({
        "tilesets": [{"firstgid": 10}],
        "layers": [layer([11, 12, 0], true), {"layers": [layer([0, 0x8000_000f, 0], true)]}, layer([19; 3], false), {}],
    });
    project.write("map.tmj", map.to_string());
    project.expect("import game.p8 map.tmj -x 1", 0, "1 left upright");
    assert_eq!(project.cart("game.p8").data[MAP..][..4], [0, 1, 5, 0]);
}

#[test]
fn a_map_that_cannot_be_held_is_refused() {
    let project = Project::new("");
    let layer = |data| format!(r#"{{"layers": [{{"width": 1, "height": 1, "data": {data}}}]}}"#);
    let cases = [
        ("a.csv", "1,2\n3,256\n".to_owned(), "line 2, cell 2: `256`"),
        ("a.csv", "1,".repeat(129), "128,0, outside"),
        ("a.csv", "1.5".to_owned(), "`1.5` is not"),
        ("a.csv", "-2".to_owned(), "`-2` is not"),
        ("a.csv", String::new(), "no tiles"),
        ("a.json", "{}".to_owned(), "not a Tiled map"),
        ("a.json", r#"{"layers": [], "infinite": true}"#.to_owned(), "infinite"),
        ("a.json", layer("\"AQ?A\""), "Base64"),
        ("a.json", layer("[1, 2]"), "but has 2 tiles"),
        ("a.json", layer("[257]"), "first 256"),
    ];
    for (name, contents, message) in cases {
        project.write(name, contents);
        project.expect(&format!("import game.p8 {name}"), 2, message);
    }
    assert_eq!(project.read("game.p8"), HEADER.as_bytes());
}

#[test]
fn sounds_are_as_long_as_their_notes() {
    // Sfx 1 and 2 have speeds 1 and 2. Patterns 0 and 1 loop, and pattern 2 is a tune of its own.
    let sfx = format!("__sfx__\n00\n00010000{0}\n00020000{0}\n", "18050".repeat(32));
    let project = Project::new(&format!("{sfx}__music__\n01 01424344\n02 02424344\n00 01424344\n"));
    for arguments in ["a.wav --sfx 2", "b.wav", "c.wav --music 2", "sfx%d.wav", "tune%d.wav --music"] {
        project.run_quietly(&format!("export game.p8 {arguments}"));
    }
    let names = ["a.wav", "b.wav", "c.wav", "sfx1.wav", "sfx2.wav", "tune0.wav", "tune2.wav"];
    assert_eq!(names.map(|name| project.samples(name)), [2, 3, 1, 1, 2, 3, 1].map(|speed| 32 * speed * TICK));
    assert!(!project.has("sfx0.wav") && !project.has("tune1.wav"));
}
