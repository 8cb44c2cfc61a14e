//! Completion, hover, signatures and token counts.

use base64::prelude::{BASE64_STANDARD, Engine};
use kart8_console::cart::Image;
use serde_json::{Value, json};

use crate::editor::{Editor, HEADER, items, range};
use crate::support::Sandbox;

fn hover(editor: &mut Editor, name: &str, text: &str) -> String {
    editor.type_in(name, text);
    editor.ask(name, "hover")["contents"]["value"].as_str().unwrap().to_owned()
}

fn labelled(list: &Value, label: &str) -> Value {
    items(list).find(|item| item["label"] == label).unwrap_or_else(|| panic!("no {label}")).clone()
}

#[test]
fn completion_has_the_carts_names_the_api_and_glyphs_even_in_broken_code() {
    let sandbox = Sandbox::with_cart("-- goes up\nfunction jump(height) end\n#include main.lua");
    let mut editor = Editor::new(sandbox);
    editor.type_in("main.lua", "function f(speed)\n x=)\n if btn(le¦");
    let list = editor.ask("main.lua", "completion");
    assert_eq!(list[0]["label"], "speed");
    let (jump, left) = (labelled(&list, "jump"), labelled(&list, "⬅️ left"));
    assert_eq!((&jump["detail"], &jump["documentation"]["value"]), (&json!("jump(height)"), &json!("goes up")));
    assert_eq!(labelled(&list, "cls")["detail"], "cls(colour?: integer)");
    assert_eq!((&left["filterText"], &left["textEdit"]["newText"]), (&json!("left"), &json!("⬅️")));
    assert_eq!(range(&left["textEdit"]["range"]), "2:8-10");
}

#[test]
fn include_paths_are_completed_folder_by_folder() {
    let sandbox = Sandbox::with_cart("");
    for name in ["a.lua", "notes.md", "lib/b.lua", ".hidden/c.lua"] {
        sandbox.write(name, "");
    }
    let mut editor = Editor::new(sandbox);
    let mut offered = |typed: &str| {
        editor.type_in("game.p8", &format!("{HEADER}#include {typed}¦"));
        let list = editor.ask("game.p8", "completion");
        Vec::from_iter(items(&list).map(|item| format!("{} {}", range(&item["textEdit"]["range"]), item["label"])))
    };
    assert_eq!(offered(""), ["3:9-9 \"a.lua\"", "3:9-9 \"lib/\""]);
    assert_eq!(offered("lib/b"), ["3:13-14 \"b.lua\""]);
}

#[test]
fn hover_quotes_the_manual_and_the_author() {
    let mut editor = Editor::new(Sandbox::with_cart(""));
    let flr = hover(&mut editor, "a.lua", "?'⬅️🐱'..fl¦r(1)");
    assert!(flr.starts_with("```lua\nflr(x: number) -> integer\n```\n\nRounds down"), "{flr}");
    let own = hover(&mut editor, "a.lua", "-- <b>[x](y)\nfunction jump(a,b) end ju¦mp()");
    assert_eq!(own, "```lua\nfunction jump(a, b)\n```\n\n\\<b>\\[x\\](y)\n\n5 tokens");
    // 0.1 is cut to 6553/65536.
    assert_eq!(hover(&mut editor, "a.lua", "x=0.¦1"), "`0x0000.1999` in 16.16 bits, which is 0.0999908447265625");
    assert!(hover(&mut editor, "a.lua", "function _up¦date60() end").contains("60 times a second"));
    assert!(hover(&mut editor, "a.lua", "btn(¦❎)").contains("`5`"));
    editor.sandbox.write("tests/game.lua", "");
    assert!(hover(&mut editor, "tests/game.lua", "pre¦ss(❎)").starts_with("```lua\npress(b, ...)"));
}

#[test]
fn a_sprites_number_shows_it_as_the_game_does() {
    let sandbox = Sandbox::with_cart("");
    sandbox.write("dot.png", Image { width: 1, height: 1, pixels: vec![9], off_palette: 0 }.to_png().unwrap());
    let cart = format!("{HEADER}import('dot.png',9,0)\nspr(¦1,0,0)\n__gfx__\n00000000c1\n");
    let mut editor = Editor::new(sandbox);
    let text = hover(&mut editor, "game.p8", &cart);
    let png = text.split_once("data:image/png;base64,").unwrap().1.trim_end_matches(')');
    let picture = Image::from_png(&BASE64_STANDARD.decode(png).unwrap(), 16).unwrap();
    assert_eq!([0, 8, 16].map(|x| picture.pixel(x, 0).unwrap()), [12, 9, 0]);

    let text = json!({"hover": {"contentFormat": ["markdown"]}});
    let introduction = json!({"capabilities": {"textDocument": text}, "clientInfo": {"name": "Neovim"}});
    let mut editor = Editor::introduced_as(editor.sandbox, introduction);
    assert!(hover(&mut editor, "game.p8", &cart).contains("```text\ncc99 . . . . . .\n"));
}

#[test]
fn a_signature_marks_the_argument_being_typed() {
    let mut editor = Editor::new(Sandbox::default());
    let mut marked = |code: &str| {
        editor.type_in("a.lua", code);
        let help = editor.ask("a.lua", "signatureHelp");
        let signature = &help["signatures"][help["activeSignature"].as_u64().unwrap() as usize];
        let ends = &signature["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"];
        let label: Vec<_> = signature["label"].as_str().unwrap().encode_utf16().collect();
        String::from_utf16(&label[ends[0].as_u64().unwrap() as usize..ends[1].as_u64().unwrap() as usize]).unwrap()
    };
    assert_eq!(marked("circ(1,flr(2),¦"), "radius?: number");
    assert_eq!(marked("poke(0,1,2,3,¦)"), "...: integer");
    assert_eq!(marked("function 🐱go(box,x) end 🐱go(1,¦"), "x");
}

#[test]
fn tokens_are_counted_for_each_function_and_the_whole_cart() {
    let mut editor = Editor::new(Sandbox::with_cart("a=1\n#include main.lua"));
    editor.type_in("main.lua", "\nfunction f(x)\n return -1\nend");
    let lenses = editor.ask("main.lua", "codeLens");
    let titles: Vec<_> = items(&lenses).map(|lens| lens["command"]["title"].as_str().unwrap()).collect();
    assert!(titles[0].starts_with("game.p8: 9/8192 tokens, 33/65535 characters"), "{titles:?}");
    assert_eq!((titles[1], &range(&lenses[1]["range"])[..]), ("6 tokens", "1:9-10"));

    editor.type_in("main.lua", "\nfunction f(x)\n return x+\nend");
    let hints = editor.ask("main.lua", "inlayHint");
    assert_eq!((&hints[1]["label"], &hints[1]["position"]), (&json!("7 tokens"), &json!({"line": 1, "character": 13})));
}
