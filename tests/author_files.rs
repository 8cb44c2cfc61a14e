//! Every command sees a cart as the running game does, and none destroys an author's files.

pub mod support;

use std::collections::BTreeMap;
use std::fs;

use kart8_console::cart::{Cart, Format, Image, sheet};
use kart8_console::hardware::address::{MAP, SFX, SHARED_MAP};
use support::Sandbox;

const HEADER: &str = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n";

fn block(width: usize, height: usize, colour: u8) -> Vec<u8> {
    Image { width, height, pixels: vec![colour; width * height], off_palette: 0 }.to_png().unwrap()
}

fn bytes(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(name)).unwrap()
}

fn cart(sandbox: &Sandbox, name: &str) -> Cart {
    Cart::read(name, &bytes(sandbox, name)).unwrap()
}

/// The files at the top of the sandbox.
fn contents(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let files = sandbox.list("").into_iter().filter(|name| sandbox.path(name).is_file());
    files.map(|name| (name.clone(), bytes(sandbox, &name))).collect()
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, phrases: &[&str]) {
    let before = contents(sandbox);
    sandbox.run(arguments).expect(2, phrases);
    assert!(contents(sandbox) == before, "kart8 {arguments} changed a file");
}

#[test]
fn exports_show_the_imported_art() {
    let sandbox = Sandbox::default();
    sandbox.run("new a").expect(0, &[]);
    let saved = bytes(&sandbox, "a/sprites.png");
    let art = sandbox.image("a/sprites.png");
    sandbox.write("one.csv", "1");
    sandbox.run("import a/game.p8 one.csv").expect(0, &[]);
    for file in ["a/sprites.png", "sheet.png", "level.tmj", "level.map.png"] {
        assert_eq!(sandbox.run(&format!("export a/game.p8 {file}")).expect(0, &[]).stderr, "");
    }
    assert_eq!(bytes(&sandbox, "a/sprites.png"), saved);
    assert_eq!([sandbox.image("sheet.png"), sandbox.image("level.tiles.png")], [art.clone(), art.clone()]);
    let map = sandbox.image("level.map.png");
    let hero: Vec<_> = (0..64).map(|index| art.pixel(8 + index % 8, index / 8)).collect();
    assert!(hero.iter().any(|&colour| colour != Some(0)));
    assert_eq!(hero, Vec::from_iter((0..64).map(|index| map.pixel(index % 8, index / 8))));
}

#[test]
fn an_imported_picture_goes_where_the_game_reads_its_sprites() {
    let sandbox = Sandbox::with_cart("#include src/art.lua\nfor x=0,5 do printh(sget(x,0)) end");
    sandbox.write("src/art.lua", "import'a.png' for x=2,2 do import('art/'..'b.png',x,0) end");
    sandbox.write("a.png", block(3, 1, 1));
    sandbox.write("art/b.png", block(2, 2, 2));
    sandbox.write("hero.png", block(4, 1, 8));
    assert!(sandbox.run("import game.p8 hero.png -x 1").printed().contains("Changed art/b.png"));
    assert_eq!(sandbox.play("game.p8").printed(), "1\n8\n8\n8\n8\n0\n");
    assert_eq!([sandbox.image("a.png").pixels, sandbox.image("art/b.png").pixels], [&[1, 8, 1][..], &[8, 8, 2, 2]]);
    assert_eq!(cart(&sandbox, "game.p8").data[..3], [0, 0, 8]);

    sandbox.run("convert game.p8 out.p8.rom").expect(0, &["will still need its file"]);
    assert_eq!(cart(&sandbox, "out.p8.rom").data[..3], [0x81, 0x88, 8]);
    assert!(sandbox.run("export game.p8 play --exe").printed().contains("art/b.png"));
    assert_refused(&sandbox, "import game.p8 a.png -x 1", &["a.png itself"]);
}

#[test]
fn the_lower_map_goes_through_the_picture_that_covers_it() {
    let sandbox = Sandbox::with_cart("import'sheet.png' printh(mget(0,32))");
    sandbox.write("sheet.png", block(128, 128, 0));
    sandbox.write("low.csv", "33");
    sandbox.run("import game.p8 low.csv -y 32").expect(0, &["sprites 128 to 255"]);
    assert_eq!(sandbox.play("game.p8").printed(), "33\n");
    assert_eq!(cart(&sandbox, "game.p8").data[SHARED_MAP], 0);
    sandbox.run("export game.p8 all.csv --rows 64").expect(0, &[]);
    assert!(sandbox.read("all.csv").lines().nth(32).unwrap().starts_with("33,0,"));
}

#[test]
fn broken_code_stops_only_what_depends_on_its_pictures() {
    let sandbox = Sandbox::with_cart("import'a.png' x=(");
    sandbox.write("a.png", block(1, 1, 1));
    sandbox.write("b.png", block(1, 1, 2));
    sandbox.write("one.csv", "7");
    for arguments in ["export game.p8 a.png", "export game.p8 c.png", "import game.p8 b.png"] {
        sandbox.run(arguments).expect(1, &["syntax error"]);
    }
    sandbox.run("import game.p8 one.csv").expect(0, &[]);
    sandbox.run("convert game.p8 out.p8.png").expect(0, &["no imported picture is stored"]);
    assert_eq!((cart(&sandbox, "game.p8").data[MAP], sandbox.image("a.png").pixels), (7, vec![1]));
}

#[test]
fn code_replaces_only_code() {
    let sandbox = Sandbox::default();
    let file = |code: &str| {
        format!("{HEADER}__lua__\n{code}\n__gfx__\n12\n__label__\n8\n__sfx__\n00020000\n__meta:x__\nkept\n")
            .replace('\n', "\r\n")
    };
    sandbox.write("b.p8", file("x=1"));
    for output in ["b.lua", "b.p8.png", "b.p8.rom"] {
        sandbox.run(&format!("convert b.p8 {output}")).expect(0, &[]);
    }
    sandbox.write("b.lua", "x=2\n");
    for output in ["b.p8", "b.p8.png", "b.p8.rom"] {
        sandbox.run(&format!("convert b.lua {output}")).expect(0, &[]);
        let Cart { code, data, .. } = cart(&sandbox, output);
        assert_eq!((&code[..], data[0], data[SFX + 65]), (&b"x=2"[..], 0x21, 2), "{output}");
    }
    assert_eq!(sandbox.read("b.p8"), file("x=2"));
    assert!(cart(&sandbox, "b.p8.png").label.is_some());

    let whole = cart(&sandbox, "b.p8");
    sandbox.run("convert b.p8.rom b.p8").expect(0, &[]);
    assert_eq!(cart(&sandbox, "b.p8"), whole);

    sandbox.write("future.p8", HEADER.replace("43", "99"));
    assert_refused(&sandbox, "convert b.lua future.p8", &["future.p8", "version 99"]);
}

#[test]
fn text_stays_as_typed_between_text_formats() {
    const CODE: &str = "-- café れた ♥ 𝘢\ns='ñ⬅️' -- 日本";
    let sandbox = Sandbox::with_cart(&format!("{CODE}\n#include é.lua"));
    sandbox.write("é.lua", "é=1 import'dot.png' -- ü★\r\n");
    sandbox.write("dot.png", block(1, 1, 9));
    fs::create_dir(sandbox.path("out")).unwrap();
    for arguments in ["game.p8 a.lua", "game.p8 out/a.p8", "a.lua b.p8", "a.lua out/b.lua"] {
        sandbox.run(&format!("convert {arguments}")).expect(0, &[]);
    }
    let code = format!("{CODE}\né=1 import'dot.png' -- ü★\n");
    assert_eq!([sandbox.read("a.lua"), sandbox.read("out/b.lua")], [&code[..]; 2]);
    assert_eq!(sandbox.read("b.p8"), format!("{HEADER}__lua__\n{code}"));
    assert!(sandbox.read("out/a.p8").contains(&format!("{CODE}\né=1   -- ü★\n")));
}

#[test]
fn text_stays_as_typed_in_errors() {
    let sandbox = Sandbox::with_cart("assert(false,'café ♥') -- ü");
    sandbox.play("game.p8").expect(1, &["error: café ♥", "'café ♥') -- ü"]);
    sandbox.cart("game.p8", "x='♥' café() -- すきなの");
    sandbox.play("game.p8").expect(1, &["'café'", "game.p8:4:", "x='♥' café() -- すきなの"]);
    sandbox.cart("game.p8", "function été() x=nil+1 end été()");
    sandbox.play("game.p8").expect(1, &["in été at"]);
    sandbox.cart("game.p8", "x=(1 café)");
    sandbox.play("game.p8").expect(1, &["found 'café'"]);
    sandbox.cart("game.p8", "x=naïve");
    sandbox.run("check").expect(0, &["`naïve` is read"]);
    sandbox.cart("game.p8", "assert(false,'れた')");
    sandbox.play("game.p8").expect(1, &["error: れた", "(false,'れた')"]);
}

#[test]
fn files_are_found_by_the_names_that_were_typed() {
    let sandbox = Sandbox::with_cart("import'décor/café.png' printh(sget(0,0)) import'où.png' load'été'");
    sandbox.write("décor/café.png", block(1, 1, 9));
    sandbox.cart("été.p8", "printh'loaded'");
    assert_eq!(sandbox.play("game.p8").expect(0, &["cannot import où.png"]).stdout, "9\nloaded\n");
    assert!(sandbox.run("export game.p8 play --exe").printed().contains("décor/café.png, game.p8, été.p8"));
}

#[cfg(unix)]
#[test]
fn recording_a_screen_spares_the_art() {
    let sandbox = Sandbox::with_cart("import'art.png' function _draw() end");
    sandbox.write("art.png", block(1, 1, 9));
    sandbox.write("tests/game.lua", "function test_screen() assert_screen('shot') end");
    fs::create_dir(sandbox.path("tests/screens")).unwrap();
    std::os::unix::fs::symlink(sandbox.path("art.png"), sandbox.path("tests/screens/shot.png")).unwrap();
    sandbox.run("test --update").expect(1, &["imports it"]);
    assert_eq!(bytes(&sandbox, "art.png"), block(1, 1, 9));
}

/// A cart with something for each kind of export, an include of each kind, and pictures imported in several ways.
fn full_project() -> Sandbox {
    let sandbox = Sandbox::default();
    let code = "#include util.lua\n#include tools.p8\n#include data.csv\n#include data.wav\nimport('hero.png',8,8)";
    let sound = format!("__sfx__\n00010000{}\n", "18050".repeat(32));
    sandbox.write("game.p8", format!("{HEADER}__lua__\n{code}\n__label__\n8\n{sound}"));
    sandbox.write(
        "util.lua",
        "later={'a.tiles.png'} function next_level() import(later[1]) end import('my'..'label.png')",
    );
    sandbox.cart("tools.p8", "x=1");
    for name in ["data.csv", "data.wav"] {
        sandbox.write(name, "y=2");
    }
    for name in ["hero.png", "a.tiles.png", "mylabel.png"] {
        sandbox.write(name, block(2, 2, 3));
    }
    sandbox
}

#[test]
fn a_carts_own_files_are_never_replaced() {
    let sandbox = full_project();
    for file in ["util.lua", "tools.p8", "data.csv", "data.wav"] {
        assert_refused(&sandbox, &format!("export game.p8 {file}"), &[file, "game.p8 includes it"]);
    }
    assert_refused(&sandbox, "convert game.p8 util.lua", &["util.lua", "game.p8 includes it"]);
    for file in ["hero.png", "mylabel.png", "hero.png --label"] {
        assert_refused(&sandbox, &format!("export game.p8 {file}"), &["game.p8 imports it"]);
    }
    assert_refused(&sandbox, "export game.p8 a.tmj", &["a.tiles.png"]);
    if cfg!(unix) {
        assert_refused(&sandbox, "export game.p8 hero.png --exe", &["hero.png"]);
    }

    // They matter most when the cart is broken.
    sandbox.write("game.p8", sandbox.read("game.p8").replace("#include util", "x=(\n#include gone.lua\n#include util"));
    assert_refused(&sandbox, "export game.p8 data.wav", &["includes it"]);
    assert_refused(&sandbox, "export game.p8 hero.png --label", &["imports it"]);
}

#[test]
fn other_carts_files_are_replaced_only_by_their_own_kind() {
    let sandbox = full_project();
    sandbox.write("other/game.p8", format!("{HEADER}__gfx__\n7\n__label__\n8\n"));
    sandbox.write("download.png", Cart::default().write(Format::Png).unwrap());
    assert_refused(&sandbox, "export other/game.p8 download.png", &["download.png", "holds a .p8.png cart"]);
    assert_refused(&sandbox, "export other/game.p8 hero.png --label", &["imports it"]);
    assert_refused(&sandbox, "export other/game.p8 data.csv", &["includes it"]);
    sandbox.write("empty.p8", "");
    for arguments in [
        "convert game.p8 empty.p8",
        "export other/game.p8 hero.png",
        "convert other/game.p8 tools.p8",
        "convert game.p8 game.p8",
    ] {
        sandbox.run(arguments).expect(0, &[]);
    }
    assert_eq!(sandbox.image("hero.png"), sheet::to_image(&cart(&sandbox, "tools.p8").data[..]));
}

#[cfg(unix)]
#[test]
fn links_count() {
    use std::os::unix::fs::symlink;
    let sandbox = full_project();
    sandbox.cart("other.p8", "z=3");
    for target in ["game.p8", "util.lua", "hero.png", "other.p8"] {
        for output in ["x.lua", "x.p8.rom", "x.png", "x.csv", "x.wav"] {
            for link in [symlink, fs::hard_link] {
                link(sandbox.path(target), sandbox.path(output)).unwrap();
                // Replacing one name of another cart by a cart leaves that cart as it is.
                let is_harmless = (target, output) == ("other.p8", "x.p8.rom") && !sandbox.path(output).is_symlink();
                if !is_harmless {
                    assert_refused(&sandbox, &format!("export game.p8 {output}"), &[output]);
                }
                fs::remove_file(sandbox.path(output)).unwrap();
            }
        }
    }
}

#[test]
fn a_series_is_written_whole_or_not_at_all() {
    let sandbox = Sandbox::default();
    let sfx = format!("00010000{}\n", "18050".repeat(32));
    sandbox.write("game.p8", format!("{HEADER}__sfx__\n{sfx}{sfx}"));
    fs::create_dir(sandbox.path("sfx1.wav")).unwrap();
    assert_refused(&sandbox, "export game.p8 sfx%d.wav", &["sfx1.wav"]);
}

#[test]
fn a_misleading_name_gets_a_warning_that_says_what_was_made() {
    let sandbox = Sandbox::with_cart("x=1");
    sandbox.run("export game.p8 x.lua.png").expect(0, &["warning: x.lua.png is the sprite sheet"]);
    if cfg!(target_os = "linux") {
        sandbox.run("export game.p8 game.exe --exe").expect(0, &["warning: game.exe is a Linux program"]);
        assert_eq!(sandbox.run("export game.p8 game-1.2 --exe").expect(0, &[]).stderr, "");
    }
}

#[test]
fn embedded_files_from_outside_the_folder_are_named() {
    let sandbox = Sandbox::default();
    sandbox.cart("game/game.p8", "#include main.lua\n#include ../note.txt");
    sandbox.write("game/main.lua", "x=1");
    sandbox.write("note.txt", "y=2");
    for command in ["convert game/game.p8 a.p8.png", "convert game/game.p8 a.lua", "export game/game.p8 a.p8"] {
        let run = sandbox.run(command).expect(0, &["holds ../note.txt, from outside the cart's folder"]);
        assert!(run.stdout.contains("holds ../note.txt, main.lua") && !run.stderr.contains("main.lua"), "{run:?}");
    }
    assert!(sandbox.run("export game/game.p8 play --exe").printed().contains("../note.txt is from outside"));

    #[cfg(unix)]
    {
        sandbox.cart("game/game.p8", "#include link.lua");
        std::os::unix::fs::symlink("../note.txt", sandbox.path("game/link.lua")).unwrap();
        sandbox.run("convert game/game.p8 a.p8.png").expect(0, &["link.lua, from outside", "note.txt"]);
    }
}
