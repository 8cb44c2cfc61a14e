use super::{p8, read_p8, savings, with_code};
use crate::cart::{Format, MAX_CODE_SIZE, MAX_FILE_SIZE, MAX_INCLUDE_DEPTH, MAX_INCLUDES, Source};
use crate::{CartError, ErrorKind, MemoryFiles};

fn expand(code: &str, files: &MemoryFiles) -> Result<Source, CartError> {
    Source::expand(&read_p8(&format!("__lua__\n{code}\n")), "game.p8", files)
}

fn text(code: &str, files: &MemoryFiles) -> String {
    String::from_utf8_lossy(expand(code, files).unwrap().text()).into_owned()
}

fn refusal(code: &str, files: &MemoryFiles) -> String {
    let error = expand(code, files).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Syntax);
    format!("{} {}", error.location.unwrap(), error.message)
}

fn place(source: &Source, byte: u8) -> String {
    source.locate(source.text().iter().position(|&other| other == byte).unwrap()).to_string()
}

fn library() -> MemoryFiles {
    MemoryFiles::default()
        .with("a.lua", "a=1\n")
        .with("empty.lua", "")
        .with("bare.p8", "b=2")
        .with("Lib/Café Two.LUA", "c=3")
        .with("Lib/outer.lua", "#include a.lua\n#include inner.lua")
        .with("Lib/inner.lua", "i=4")
        .with("tabs.p8", p8("__lua__\nx=0\n-->8\ny=1\n-->8 \nz=2\n__gfx__\n1\n"))
        .with("packed.p8.png", with_code("p=5\n-->8\nq=6").write(Format::Png).unwrap())
}

#[test]
fn every_form_of_name_is_followed() {
    let cases = [
        ("#include a.lua", "a=1"),
        (" \t#INCLUDE\t./Lib/../a.lua  ", "a=1"),
        ("#include empty.lua", ""),
        ("#include bare.p8", "b=2"),
        ("#include Lib\\Café Two.LUA", "c=3"),
        ("#include lib/CAFÉ two.lua", "c=3"),
        ("#include Lib/outer.lua", "a=1\ni=4"),
        ("#include tabs.p8", "x=0\n-->8\ny=1\n-->8 \nz=2"),
        ("#include tabs.p8:0\n#include tabs.p8:2", "x=0\nz=2"),
        ("#include packed.p8.png:1", "q=6"),
    ];
    let files = library();
    for (code, expected) in cases {
        assert_eq!(text(code, &files), expected);
    }
}

#[test]
fn paths_start_at_the_carts_folder() {
    let cart = with_code("#include inner.lua\n#include ../a.lua");
    assert_eq!(Source::expand(&cart, "Lib/level.p8", &library()).unwrap().text(), b"i=4\na=1");
}

#[test]
fn strings_and_comments_hide_a_directive() {
    let files = library();
    let hiding = [("s=[[", "]]"), ("--[==[ ]]", "]==]"), ("s='\\", ""), ("s=\"\\z\n", ""), ("--[[", "")];
    for code in hiding.map(|(before, after)| format!("{before}\n#include a.lua\n{after}")) {
        assert_eq!(text(&code, &files), code);
    }
    for line in ["-- [[", "// [[ it's", "s='[[\\''", "s=[[\"]]", "n=\n#include", "n=\n#included"] {
        assert_eq!(text(&format!("{line}\n#include a.lua"), &files), format!("{line}\na=1"));
    }
}

#[test]
fn it_makes_no_difference_how_an_included_file_was_saved() {
    for file in savings("a=1\nb=2\n") {
        assert_eq!(text("#include a.lua\nc=3", &MemoryFiles::default().with("a.lua", file)), "a=1\nb=2\nc=3");
    }
}

#[test]
fn offsets_lead_back_to_the_authors_files() {
    let source = expand("m=1\n#include empty.lua\n#include Lib/outer.lua\n#include tabs.p8:2\n  n=2", &library());
    let source = source.unwrap();
    let expected = ["game.p8:4:1", "a.lua:1:1", "Lib/inner.lua:1:3", "tabs.p8:8:1", "game.p8:8:3"];
    assert_eq!(b"ma4zn".map(|byte| place(&source, byte)), expected);
    assert_eq!(source.locate(usize::MAX).to_string(), "game.p8:8:6");

    let pieces = source.pieces().filter(|(_, range)| !range.is_empty());
    let expected =
        [("game.p8", 4), ("empty.lua", 1), ("a.lua", 4), ("Lib/inner.lua", 4), ("tabs.p8", 4), ("game.p8", 5)];
    assert_eq!(pieces.map(|(file, range)| (file, range.len())).collect::<Vec<_>>(), expected);
    assert_eq!(Source::plain("repl", Vec::new()).locate(1).to_string(), "repl:1:1");
}

#[test]
fn a_line_is_shown_as_it_was_typed() {
    for (line, column) in [("s='⬅️♥' !", 9), ("s='café' !", 10)] {
        let source = expand(line, &library()).unwrap();
        let location = source.locate(source.text().len() - 1);
        assert_eq!((&location.source_line[..], location.column), (line, column));
    }
}

#[test]
fn a_failed_include_is_reported_at_its_line() {
    let files = library().with("b.lua", "\n#include c.lua").with("c.lua", "#include b.lua").with("bad.p8.png", "?");
    let cases = [
        ("\n  #include gone.lua", "game.p8:5:3 cannot include gone.lua: no such file"),
        ("#include tabs.p8:3", "game.p8:4:1 cannot include tab 3 of tabs.p8"),
        ("#include b.lua", "c.lua:1:1 circular include: b.lua"),
        ("#include bad.p8.png", "game.p8:4:1 cannot include bad.p8.png: not a PNG"),
        ("#include /a.lua", "game.p8:4:1 cannot include /a.lua: the path must be relative"),
    ];
    for (code, expected) in cases {
        assert!(refusal(code, &files).starts_with(expected), "{}", refusal(code, &files));
    }
}

#[test]
fn nesting_and_the_number_of_includes_are_limited() {
    let link = |files: MemoryFiles, depth| files.with(&format!("{depth}.lua"), format!("#include {}.lua", depth + 1));
    let files = (0..MAX_INCLUDE_DEPTH).fold(library(), link).with(&format!("{MAX_INCLUDE_DEPTH}.lua"), "x=1");
    assert_eq!(text("#include 1.lua", &files), "x=1");
    assert!(refusal("#include 0.lua", &files).contains("nested too deeply"));
    assert!(expand(&"#include empty.lua\n".repeat(MAX_INCLUDES), &files).is_ok());
    assert!(refusal(&"#include empty.lua\n".repeat(MAX_INCLUDES + 1), &files).contains("too many"));
}

#[test]
fn sizes_are_limited() {
    let files = MemoryFiles::default()
        .with("half.lua", " ".repeat(MAX_CODE_SIZE / 2))
        .with("over.lua", " ".repeat(MAX_FILE_SIZE + 1))
        .with("data.p8", p8(&format!("__gfx__\n{}", "0".repeat(MAX_FILE_SIZE - 100))));
    assert!(refusal(&"#include half.lua\n".repeat(3), &files).starts_with("game.p8:5:1 the code is too large"));
    assert!(refusal("#include over.lua", &files).contains("the file is too large"));
    assert!(refusal(&"#include data.p8\n".repeat(17), &files).contains("the included files are too large"));
}
