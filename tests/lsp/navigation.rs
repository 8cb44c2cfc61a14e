//! Definitions, references, symbols and renaming, across a project.

use serde_json::json;

use crate::editor::{Editor, items};
use crate::support::Sandbox;

/// Two carts that share `lib.lua`. The game also has a second tab and a test.
fn project() -> Editor {
    let sandbox = Sandbox::with_cart("#include lib.lua\n-->8\n?'🐱'..heal(1)");
    sandbox.cart("tools/viewer.p8", "#include ../lib.lua\nheal(2) taken=1");
    sandbox.write("lib.lua", "function heal(n) end");
    sandbox.write("tests/game.lua", "function test_it() heal(3) end");
    Editor::new(sandbox)
}

#[test]
fn definitions_and_references_cross_files_tabs_and_carts() {
    let mut editor = project();
    editor.type_in("game.p8", &editor.sandbox.read("game.p8").replace("heal", "he¦al"));
    let definitions = editor.ask("game.p8", "definition");
    assert_eq!(editor.places(&definitions), ["lib.lua 0:9-13"]);
    editor.type_in("game.p8", &editor.sandbox.read("game.p8").replace("lib", "l¦ib"));
    let definitions = editor.ask("game.p8", "definition");
    assert_eq!(editor.places(&definitions), ["lib.lua 0:0-0"]);

    editor.type_in("lib.lua", "\nfunction heal¦(n) end");
    let references = editor.ask("lib.lua", "references");
    let expected = ["game.p8 5:7-11", "lib.lua 1:9-13", "tests/game.lua 0:19-23", "tools/viewer.p8 4:0-4"];
    assert_eq!(editor.places(&references), expected);
    assert_eq!(editor.ask("lib.lua", "documentHighlight")[0]["kind"], 3);
}

#[test]
fn a_rename_reaches_every_cart_and_test_or_none() {
    let mut editor = project();
    editor.type_in("game.p8", &editor.sandbox.read("game.p8").replace("heal", "he¦al"));
    let edit = editor.try_ask("game.p8", "rename", json!({"newName": "cure"})).unwrap();
    let places = ["game.p8 5:7-11", "lib.lua 0:9-13", "tests/game.lua 0:19-23", "tools/viewer.p8 4:0-4"];
    assert_eq!(editor.edits(&edit), places.map(|place| format!("{place} cure")));

    let refusal = editor.try_ask("game.p8", "rename", json!({"newName": "taken"})).unwrap_err();
    assert!(refusal.message.contains("viewer.p8, which shares this code"), "{}", refusal.message);
    editor.type_in("lib.lua", "c¦ls()");
    assert!(
        editor.try_ask("lib.lua", "prepareRename", json!({})).unwrap_err().message.contains("`cls` means something")
    );
}

#[test]
fn symbols_nest_in_a_file_and_are_found_in_the_cart() {
    let mut editor = project();
    let found = editor.request("workspace/symbol", json!({"query": "HL"})).unwrap();
    assert_eq!(editor.places(&json!([found[0]["location"]])), ["lib.lua 0:0-20"]);

    editor.type_in("lib.lua", "ship={}\nfunction ship:fly()\n local function turn() end\nend\nlocal fuel");
    let symbols = editor.ask("lib.lua", "documentSymbol");
    assert_eq!(
        Vec::from_iter(items(&symbols).map(|symbol| symbol["name"].as_str().unwrap())),
        ["ship", "ship:fly", "fuel"]
    );
    assert_eq!((&symbols[1]["detail"], &symbols[1]["children"][0]["name"]), (&json!("7 tokens"), &json!("turn")));
}
