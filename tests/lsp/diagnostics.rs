//! Mistakes, as the author types, in whichever file of whichever cart.

use serde_json::json;

use crate::editor::{Editor, HEADER, items};
use crate::support::Sandbox;

const NONE: [&str; 0] = [];

#[test]
fn unsaved_text_has_every_mistake_marked_in_utf16_columns() {
    let mut editor = Editor::new(Sandbox::with_cart("x=1"));
    editor.type_in("game.p8", &format!("{HEADER}print('🐱⬅️é',gone)\nx=)\nif x y=1\n__gfx__\n0+"));
    assert_eq!(editor.problems("game.p8"), ["3:14-18 undefined-global", "4:2-3 error", "5:5-6 error"]);
    editor.open_saved("game.p8");
    assert_eq!(editor.problems("game.p8"), NONE);
}

#[test]
fn an_included_file_finds_its_cart_without_a_folder_being_open() {
    for (cart, include, file) in [
        ("game.p8", "src/my é.lua", "src/my é.lua"),
        ("game/a.p8", "../shared/lib.lua", "shared/lib.lua"),
        ("game.p8", "LIB.LUA", "lib.lua"),
    ] {
        let sandbox = Sandbox::default();
        sandbox.cart(cart, &format!("speed=1\n#include {include}\nfly()"));
        sandbox.write(file, "");
        let mut editor = Editor::introduced_as(sandbox, json!({"capabilities": {}}));
        editor.type_in(file, "function fly() return speed end");
        assert_eq!([editor.problems(file), editor.problems(cart)], [NONE, NONE], "{include}");
        editor.type_in(file, "function flap() return speed end");
        assert_eq!(editor.problems(cart), ["5:0-3 undefined-global"]);
        editor.tell_about(file, "didClose", cart);
        assert_eq!(editor.problems(cart), NONE);
    }
}

#[test]
fn a_file_joins_its_cart_as_soon_as_the_include_is_typed() {
    let mut editor = Editor::new(Sandbox::with_cart("speed=1"));
    editor.type_in("new.lua", "?speed");
    assert_eq!(editor.problems("new.lua"), ["0:1-6 undefined-global"]);
    editor.type_in("game.p8", &format!("{HEADER}speed=1\n#include new.lua"));
    assert_eq!([editor.problems("new.lua"), editor.problems("game.p8")], [NONE, NONE]);
    editor.type_in("game.p8", &format!("{HEADER}speed=1\n#include old.lua"));
    assert_eq!(
        [editor.problems("new.lua"), editor.problems("game.p8")],
        [["0:1-6 undefined-global"], ["4:0-16 error"]]
    );
    editor.sandbox.write("old.lua", "a=1");
    editor.tell_about("game.p8", "didSave", "game.p8");
    assert_eq!(editor.problems("game.p8"), NONE);
}

#[test]
fn a_new_project_and_one_from_the_first_release_are_clean() {
    let sandbox = Sandbox::default();
    sandbox.run("new now").expect(0, &[]);
    let fixture = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/project");
    for name in ["game.p8", "main.lua", "tests/game.lua", ".kart8/console.lua", ".kart8/test.lua"] {
        sandbox.write(&format!("then/{name}"), std::fs::read(fixture.join(name)).unwrap());
    }
    let mut editor = Editor::new(sandbox);
    for project in ["now", "then"] {
        for name in ["tests/game.lua", "main.lua", "game.p8", ".kart8/console.lua", ".kart8/test.lua"] {
            let name = format!("{project}/{name}");
            editor.open_saved(&name);
            assert_eq!(editor.problems(&name), NONE, "{name}");
        }
    }
    editor.type_in("now/tests/game.lua", "function test_a() step() assert_eq(score,scoer) end");
    assert_eq!(editor.problems("now/tests/game.lua"), ["0:41-46 undefined-global"]);
}

#[test]
fn a_cart_over_a_limit_is_warned_where_it_passes_it() {
    let mut editor = Editor::new(Sandbox::default());
    editor.type_in("game.lua", &format!("a={{{}}}\nb=1", "1,".repeat(8189)));
    assert_eq!(editor.problems("game.lua"), ["1:0-1 warning"]);
}

#[test]
fn quick_fixes_mend_or_silence() {
    let mut editor = Editor::new(Sandbox::default());
    editor.type_in("game.lua", "score=0\n print('♥🐱'..scoer..scoer)");
    let actions = editor.ask("game.lua", "codeAction");
    let titles: Vec<_> = items(&actions).map(|action| action["title"].as_str().unwrap()).collect();
    assert_eq!(titles, ["Change to `score`", "Declare `scoer` as a global", "Ignore undefined-global on this line"]);
    assert_eq!(editor.edits(&actions[0]["edit"]), ["game.lua 1:14-19 score", "game.lua 1:21-26 score"]);
    assert_eq!(editor.edits(&actions[1]["edit"]), ["game.lua 1:1-1 -- kart8: global scoer\n "]);
}
