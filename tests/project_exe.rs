//! `kart8 export --exe`.

pub mod support;

use std::env::consts::EXE_SUFFIX;
use std::fs;

use kart8_console::cart::Image;
use support::{Run, Sandbox};

fn run_exported(sandbox: &Sandbox, name: &str, arguments: &str) -> Run {
    let program = sandbox.path(&format!("{name}{EXE_SUFFIX}"));
    sandbox.command(program).arg("--headless").args(arguments.split_whitespace()).output().unwrap().into()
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
    let mut program = fs::read(&path).unwrap();
    *program.iter_mut().nth_back(20).unwrap() ^= 1;
    fs::write(&path, program).unwrap();
    // It cannot start while another test's child still holds the file open.
    let mut output = None;
    support::wait_until("the program starts", || {
        output = sandbox.command(&path).arg("--headless").output().ok();
        output.is_some()
    });
    Run::from(output.unwrap()).expect(2, &["damaged"]);
}
