//! `kart8 export` of a whole game. `runtime/web/tests` plays the pages in a browser.

pub mod support;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{Cursor, read_to_string};

use kart8_console::cart::Image;
use support::{Run, Sandbox, program_file};

fn run_exported(sandbox: &Sandbox, name: &str, arguments: &str) -> Run {
    let program = sandbox.path(&format!("{name}{EXE_SUFFIX}"));
    // It cannot start while another test's child still holds the file open.
    let mut output = None;
    support::wait_until("the program starts", || {
        output = sandbox.command(&program).arg("--headless").args(arguments.split_whitespace()).output().ok();
        output.is_some()
    });
    output.unwrap().into()
}

#[test]
fn the_program_needs_none_of_its_files() {
    let sandbox = Sandbox::default();
    let dot = Image { width: 1, height: 1, pixels: vec![9], off_palette: 0 };
    sandbox.cart(
        "src/game/game.p8",
        "#include ../shared.lua\nimport'dot.png' printh(sget(0,0)..stat(6)) load'levels/two'",
    );
    sandbox.write("src/shared.lua", "printh('shared')");
    sandbox.write("src/game/dot.png", dot.to_png().unwrap());
    sandbox.cart("src/game/levels/two.p8", "reload(0,0,1,'data.p8') printh(@0) load('thr'..'ee')");
    sandbox.write("src/game/levels/data.p8", "pico-8 cartridge\nversion 43\n__gfx__\n70\n");
    sandbox.cart("src/game/levels/three.p8", "printh('three')");
    sandbox.cart("src/game/unused.p8", "printh('unused')");

    sandbox.run("export src/game/game.p8 play --exe").expect(0, &["two.p8:4", "--with"]);
    let export = sandbox.run("export src/game/game.p8 play --exe --with src/game/levels/three.p8").expect(0, &[]);
    assert!(export.stderr.is_empty() && !export.stdout.contains("unused"), "{export:?}");
    fs::remove_dir_all(sandbox.path("src")).unwrap();
    assert_eq!(run_exported(&sandbox, "play", "--param ! --data-dir data").printed(), "shared\n9!\n7\nthree\n");
    run_exported(&sandbox, "play", "other.p8").expect(2, &["only its own game"]);
}

/// Only there does the sandbox stand in for the home folder.
#[cfg(unix)]
#[test]
fn each_game_keeps_its_own_saves() {
    let sandbox = Sandbox::with_cart("cartdata('same') dset(0,dget(0)+1) printh(dget(0))");
    for name in ["one", "two"] {
        sandbox.run(&format!("export game.p8 {name} --exe")).expect(0, &[]);
    }
    let counts = ["one", "one", "two"].map(|name| run_exported(&sandbox, name, "").printed());
    assert_eq!(counts, ["1\n", "2\n", "1\n"]);
    assert_eq!(sandbox.run("game.p8 --headless").printed(), "1\n");
}

#[test]
fn mistakes_are_named() {
    let sandbox = Sandbox::with_cart("load'gone'");
    sandbox.run("export game.p8 play --exe").expect(0, &["game.p8:4: there is no cart 'gone'"]);
    sandbox.run("export game.p8 play --exe --with gone.p8").expect(2, &["cannot read gone.p8"]);
    sandbox.cart("inner/game.p8", "x=(");
    sandbox.run("export inner/game.p8 play --exe --with game.p8").expect(2, &["outside the cart's folder"]);
    sandbox.run("export inner/game.p8 broken --exe").expect(1, &["syntax error"]);
    assert!(!sandbox.list("").iter().any(|name| name.starts_with("broken")));
    if cfg!(unix) {
        sandbox.run("export game.p8 game.p8 --exe").expect(2, &["a name for a cart"]);
    }
}

#[test]
fn a_damaged_game_is_refused() {
    let sandbox = Sandbox::with_cart("printh('ran')");
    sandbox.run("export game.p8 play --exe").expect(0, &[]);
    let path = sandbox.path(&format!("play{EXE_SUFFIX}"));
    let whole = fs::read(&path).unwrap();
    let flipped = |from_end: usize| {
        let mut program = whole.clone();
        *program.iter_mut().nth_back(from_end).unwrap() ^= 1;
        program
    };
    let mut damaged = vec![flipped(20)];
    // There a program cannot be marked as carrying a game.
    if !cfg!(target_os = "macos") {
        let without_game = whole[..fs::metadata(program_file()).unwrap().len() as usize].to_vec();
        damaged.extend([flipped(3), whole[..whole.len() - 1].to_vec(), without_game, [&whole, &b"\n"[..]].concat()]);
    }
    for program in damaged {
        fs::write(&path, program).unwrap();
        run_exported(&sandbox, "play", "--frames 1").expect(2, &["damaged"]);
    }
}

#[test]
fn a_game_without_rewinding_has_no_prompt_to_rewind_at() {
    let sandbox = Sandbox::with_cart("printh('ran')");
    sandbox.run("export game.p8 strict --exe --no-rewind").expect(0, &[]);
    assert_eq!(run_exported(&sandbox, "strict", "--data-dir data").printed(), "ran\n");
    run_exported(&sandbox, "strict", "--repl").expect(2, &["exported without --repl"]);
}

#[test]
fn a_game_goes_into_another_kart8() {
    let sandbox = Sandbox::with_cart("printh('ran')");
    let own = fs::read(program_file()).unwrap();
    sandbox.write("other", &own);
    sandbox.run("export game.p8 play --exe --runtime other").expect(0, &[]);
    assert_eq!(run_exported(&sandbox, "play", "--data-dir data").printed(), "ran\n");
    sandbox.run(&format!("export game.p8 again --exe --runtime play{EXE_SUFFIX}")).expect(2, &["a game already"]);
    for wrong in ["game.p8", "."] {
        sandbox.run(&format!("export game.p8 again --exe --runtime {wrong}")).expect(2, &["not a kart8 program"]);
    }

    // It begins as Windows programs do.
    sandbox.write("kart8.exe", [b"MZ", &own[2..]].concat());
    for name in ["windows", "windows.exe"] {
        let run = sandbox.run(&format!("export game.p8 {name} --exe --runtime kart8.exe")).expect(0, &[]);
        assert_eq!((&*run.stdout, &*run.stderr), ("windows.exe holds game.p8\n", ""));
    }
    sandbox.run("export game.p8 kart8 --exe --runtime kart8.exe").expect(2, &["it is the input kart8.exe"]);
}

#[test]
fn a_zip_holds_the_page_as_its_index() {
    let sandbox = Sandbox::with_cart("-- <b>{{game}}\n");
    for file in ["game.HTML", "game.zip"] {
        assert!(sandbox.run(&format!("export game.p8 {file}")).printed().starts_with(&format!("{file} holds game.p8")));
    }
    let page = sandbox.read("game.HTML");
    assert!(page.contains("<title>&lt;b&gt;{{game}}</title>"));
    let mut archive = zip::ZipArchive::new(Cursor::new(fs::read(sandbox.path("game.zip")).unwrap())).unwrap();
    assert_eq!(archive.len(), 1);
    assert!(read_to_string(archive.by_name("index.html").unwrap()).unwrap() == page);
}

#[test]
fn the_racers_page_is_small() {
    let sandbox = Sandbox::default();
    assert_eq!(sandbox.run("export racer racer.html").expect(0, &[]).stderr, "");
    let size = sandbox.read("racer.html").len();
    assert!(size < 700_000, "{size} bytes");
}

#[test]
fn a_pages_saves_are_named_for_its_game() {
    let sandbox = Sandbox::default();
    for (cart, code, options, name) in [
        ("any/moth.p8", "-- a title", "", "moth"),
        ("any/game.p8", "-- moth 2 (v1.3b)", "", "moth 2"),
        ("moths/main.p8", "--------", "", "moths"),
        ("any/moth.p8", "", "--name other", "other"),
    ] {
        sandbox.cart(cart, code);
        let printed = sandbox.run(&format!("export {cart} index.html {options}")).printed();
        assert!(printed.contains(&format!("under the name \"{name}\"")), "{printed}");
    }
}

#[test]
fn options_that_do_not_fit_the_file_are_refused() {
    let sandbox = Sandbox::with_cart("");
    sandbox.run("export game.p8 sheet.png --rewind").expect(2, &["--rewind needs a whole game"]);
    sandbox.run("export game.p8 game.html --rows 64").expect(2, &["cannot be used with a whole game"]);
    sandbox.run("export game.p8 game.html --runtime game.p8").expect(2, &["--exe"]);
    sandbox.run("export game.p8 play --exe --name ../up").expect(2, &["a name is"]);
    sandbox.run("web-player game.p8").expect(2, &["must end in .html or .zip"]);
    assert_eq!(sandbox.list(""), ["game.p8"]);
}
