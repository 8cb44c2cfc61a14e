//! Carts in zip files.

use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::folders::play_each;
use crate::support::Sandbox;

/// The text of a `.p8` is its code.
fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        let header = if name.ends_with(".p8") { "pico-8 cartridge\nversion 43\n__lua__\n" } else { "" };
        writeln!(zip, "{header}{text}").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_game_plays_with_its_includes_and_parts_whatever_surrounds_it() {
    let sandbox = Sandbox::default();
    let game = [
        ("jam v2/carts/title.p8", "#include ../lib/shared.lua\nsay'title' load'level'"),
        ("jam v2/carts/level.p8", "#include ../lib/shared.lua\nsay(#ls())"),
        ("jam v2/carts/data.p8", ""),
        ("jam v2\\lib\\shared.lua", "function say(text) printh(text) end"),
        ("__MACOSX/jam v2/carts/._title.p8", "litter"),
        ("jam v2/carts/._level.p8", "litter"),
        ("../game.p8", "printh'outside'"),
    ];
    sandbox.write("download.ZIP", zip(&game));
    assert_eq!(sandbox.play("download.ZIP").printed(), "title\n3\n");
    sandbox.run("check download.ZIP").expect(0, &[]);
}

#[test]
fn a_name_tells_the_game_and_otherwise_there_is_a_choice() {
    let sandbox = Sandbox::default();
    let games = zip(&[("top/b.p8", "printh'b' extcmd'shutdown'"), ("top/a.p8", "printh'a' extcmd'shutdown'")]);
    sandbox.write("b.zip", &games);
    sandbox.write("both.zip", &games);
    assert_eq!(sandbox.play("b.zip").printed(), "b\n");
    assert_eq!(sandbox.play("both.zip/top/b.p8").printed(), "b\n");
    assert_eq!(play_each(&sandbox, "both.zip", 2), "a\nb\n");
    sandbox.run("check both.zip").expect(2, &["several carts"]);
    sandbox.play("both.zip/c.p8").expect(2, &["the zip holds no such file"]);
}

#[test]
fn a_zip_without_a_playable_cart_says_why() {
    let sandbox = Sandbox::with_cart("");
    sandbox.run("export game.p8 page.zip").expect(0, &[]);
    sandbox.write("notes.zip", zip(&[("notes.txt", "")]));
    sandbox.write("bomb.zip", zip(&[("bomb.p8", &" ".repeat(5 << 20))]));
    sandbox.write("cut.zip", &zip(&[("a.p8", "")])[..60]);
    for (name, cause) in [("page", "a web page"), ("notes", "no carts"), ("bomb", "4 MiB"), ("cut", "cut short")] {
        sandbox.play(&format!("{name}.zip")).expect(2, &[cause]);
    }
}

#[test]
fn a_cart_in_a_zip_reaches_nothing_outside_and_no_output_replaces_the_zip() {
    let sandbox = Sandbox::with_cart("printh'outside'");
    sandbox.write("secret.lua", "printh'secret'");
    let file = zip(&[("a.p8", "#include ../secret.lua"), ("b/b.p8", "load'../../game.p8'")]);
    sandbox.write("two.zip", &file);
    sandbox.play("two.zip/a.p8").expect(1, &["secret.lua"]);
    assert_eq!(sandbox.play("two.zip/b/b.p8").printed(), "");
    sandbox.run("export two.zip/b/b.p8 two.zip").expect(2, &["cannot write two.zip"]);
    sandbox.play("two.zip/b/b.p8 --trace two.zip").expect(2, &["cannot write two.zip"]);
    sandbox.run("export game.p8 two.zip").expect(2, &["a zip of carts"]);
    assert_eq!(fs::read(sandbox.path("two.zip")).unwrap(), file);
}

#[test]
fn what_carts_in_zips_store_stays_apart_and_follows_the_zip() {
    let sandbox = Sandbox::default();
    let counter = |name: &str| format!("poke(0,@0+1) cstore() printh(@0) --{name}");
    sandbox.write("one.zip", zip(&[("a/game.p8", &counter("a")), ("b/game.p8", &counter("b"))]));
    sandbox.write("two.zip", zip(&[("a/game.p8", &counter("c"))]));
    let count = |cart: &str| sandbox.play(cart).printed();
    let carts = ["one.zip/a/game.p8", "one.zip/a/game.p8", "one.zip/b/game.p8", "two.zip", "two.zip"];
    assert_eq!(carts.map(count), ["1\n", "2\n", "1\n", "1\n", "2\n"]);
    fs::rename(sandbox.path("two.zip"), sandbox.path("renamed.zip")).unwrap();
    assert_eq!(count("renamed.zip"), "3\n");
}
