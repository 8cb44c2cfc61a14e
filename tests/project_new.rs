//! `kart8 new`, and what a newcomer does next.

pub mod support;

use std::fs;

use kart8_console::cart::Cart;
use support::Sandbox;

fn cart(sandbox: &Sandbox, name: &str) -> Cart {
    Cart::read(name, &fs::read(sandbox.path(name)).unwrap()).unwrap()
}

#[test]
fn a_newcomer_gets_from_nothing_to_a_cart_that_stands_alone() {
    let sandbox = Sandbox::default();
    assert!(sandbox.run("new My-Game").printed().contains("kart8 run My-Game --watch"));
    assert!(sandbox.run("check My-Game").printed().ends_with("0 errors, 0 warnings\n"));
    assert!(sandbox.run("test My-Game").printed().ends_with("5 passed, 0 failed\n"));
    assert_eq!(sandbox.run("convert My-Game/game.p8 shared.p8.png").expect(0, &[]).stderr, "");
    let (title, shared) = (sandbox.image("My-Game/tests/screens/title.png"), cart(&sandbox, "shared.p8.png"));
    assert_eq!(shared.title()[0], b"my game");
    assert_eq!(shared.label.unwrap().to_image(), title);

    fs::remove_dir_all(sandbox.path("My-Game")).unwrap();
    assert_eq!(sandbox.play("shared.p8.png --frames 30 --screenshot shot.png").expect(0, &[]).stderr, "");
    assert_eq!(sandbox.image("shot.png"), title);
}

#[test]
fn the_editor_gets_definitions_of_both_apis() {
    let sandbox = Sandbox::default();
    sandbox.run("new .").expect(0, &[]);
    let settings: serde_json::Value = serde_json::from_str(&sandbox.read(".luarc.json")).unwrap();
    let library = settings["workspace.library"][0].as_str().unwrap();
    assert!(sandbox.read(&format!("{library}/console.lua")).contains("function spr("));

    let definitions = sandbox.read(&format!("{library}/test.lua"));
    sandbox.write("tests/game.lua", "function test_list() for name in pairs(test) do printh(name) end end");
    let listing = sandbox.run("test").printed();
    let names: Vec<_> = listing.lines().filter(|line| !line.contains(' ') && *line != "assert").collect();
    assert_eq!(names.len(), 6);
    assert!(names.iter().all(|name| definitions.contains(&format!("function {name}("))), "{names:?}");
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::default();
    sandbox.write("game/README.md", "mine");
    sandbox.run("new game").expect(2, &["README.md exists already"]);
    assert_eq!((sandbox.list("game"), sandbox.read("game/README.md")), (vec!["README.md".into()], "mine".into()));
    sandbox.run("new game/README.md").expect(2, &["cannot make the folder"]);
}

#[test]
fn conversion_stores_the_imports_that_are_certain() {
    let sandbox = Sandbox::with_cart("a=1 import'dot.png -x 4'b=2\nfunction _init() import('dot.png',8,1) end");
    let dot = kart8_console::cart::Image { width: 1, height: 1, pixels: vec![9], off_palette: 0 };
    sandbox.write("dot.png", dot.to_png().unwrap());
    assert_eq!(sandbox.run("convert game.p8 out.p8.rom").expect(0, &[]).stderr, "");
    let converted = cart(&sandbox, "out.p8.rom");
    assert_eq!([converted.data[0], converted.data[2], converted.data[64 + 4]], [0, 9, 9]);
    assert_eq!(converted.code.trim_ascii_end(), b"a=1  b=2\nfunction _init()   end");

    sandbox.cart("game.p8", "if (a) import'dot.png'\nimport(name)\nimport'gone.png'");
    sandbox.run("convert game.p8 out.p8.rom").expect(0, &["game.p8:4: this import", "game.p8:5:", "import gone.png"]);
    let (converted, original) = (cart(&sandbox, "out.p8.rom"), cart(&sandbox, "game.p8"));
    assert_eq!((converted.code, converted.data), (original.code, original.data));
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_project_is_made_whole_or_not_at_all() {
    let sandbox = Sandbox::default();
    sandbox.write("kept/notes.txt", "mine");
    for folder in ["deep/er/game", "kept"] {
        let script = format!("trap '' XFSZ; ulimit -f 40; exec {} new {folder}", support::program_in_shell());
        let output = sandbox.command("sh").args(["-c", &script]).output().unwrap();
        support::Run::from(output).expect(2, &["nothing was written", "cannot write"]);
    }
    assert_eq!([sandbox.list(""), sandbox.list("kept")], [["kept"], ["notes.txt"]]);
    sandbox.run("new deep/er/game").expect(0, &[]);
}

#[test]
fn editors_are_set_up_as_the_manual_says_and_a_folders_own_set_up_is_kept() {
    let sandbox = Sandbox::default();
    sandbox.write(".vscode/settings.json", "{}");
    sandbox.run("new .").expect(0, &["settings.json exists already"]);
    assert_eq!(sandbox.read(".vscode/settings.json"), "{}");
    for name in [".nvim.lua", ".helix/languages.toml"] {
        assert!(include_str!("../docs/code-editors.md").contains(&sandbox.read(name)), "{name}");
    }
    sandbox.run("new fresh").expect(0, &[]);
    assert!(sandbox.read("fresh/.vscode/settings.json").contains("kart8-cart"));
}
