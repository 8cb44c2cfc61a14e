//! `kart8 check`.

pub mod support;

use serde_json::{Value, json};
use support::Sandbox;

fn report(sandbox: &Sandbox, status: i32) -> Value {
    serde_json::from_str(&sandbox.run("check game.p8 --json").expect(status, &[]).stdout).unwrap()
}

fn undefined_names(code: &str) -> Vec<String> {
    let report = report(&Sandbox::with_cart(code), 0);
    report["warnings"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn sizes_are_given_in_total_and_for_each_file() {
    let sandbox = Sandbox::with_cart("a=1\n#include more.lua\nb=a+1");
    sandbox.write("more.lua", "print('♥')\n");
    let report = report(&sandbox, 0);
    assert_eq!(report["tokens"], 3 + 3 + 5);
    assert_eq!(report["files"][0]["tokens"], 3 + 5);
    assert_eq!((&report["files"][1]["file"], &report["files"][1]["characters"]), (&json!("more.lua"), &json!(11)));
    let table = sandbox.run("check").printed();
    assert!(table.contains("more.lua") && table.ends_with("game.p8: 0 errors, 0 warnings\n"), "{table}");
}

#[test]
fn a_no_break_space_is_named_once_in_each_file_and_beside_an_error() {
    let sandbox = Sandbox::with_cart("あるき=1\n#include pasted.lua");
    sandbox.write("pasted.lua", "x=1\n \u{a0}x=2\n\u{a0}x=3\n");
    let warning = json!({"message": "this file holds a no-break space", "file": "pasted.lua", "line": 2, "column": 2});
    assert_eq!(report(&sandbox, 0)["warnings"], json!([warning]));
    sandbox.write("pasted.lua", "\u{a0}cls()");
    sandbox.play("game.p8").expect(1, &["pasted.lua:1", "no-break space"]);
}

#[test]
fn the_cart_is_not_run() {
    assert!(!Sandbox::with_cart("printh('ran') assert(false)").run("check").printed().contains("ran"));
}

#[test]
fn syntax_errors_are_shown_with_their_line() {
    Sandbox::with_cart("x=1\ny=(2").run("check").expect(1, &["game.p8:5:", "y=(2"]);
    Sandbox::with_cart("goto nowhere").run("check").expect(1, &["nowhere"]);
    Sandbox::with_cart("#include gone.lua").run("check").expect(1, &["gone.lua"]);
    assert_eq!(report(&Sandbox::with_cart("\nx='open"), 1)["errors"][0]["line"], 5);
    Sandbox::default().run("check gone.p8").expect(2, &["gone.p8"]);
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    let sandbox = Sandbox::with_cart("score=0\nfunction f(speed) retcfill(scoer,sped) end");
    sandbox.run("check").expect(0, &["`rectfill`?", "`score`?", "`speed`?", "game.p8:5:28"]);
    assert_eq!(report(&sandbox, 0)["warnings"][1]["suggestion"], "score");
}

#[test]
fn only_names_that_cannot_have_a_value_are_reported() {
    assert_eq!(undefined_names("function f() return late,_,btn(❎),t() end late=1"), [""; 0]);
    assert_eq!(undefined_names("lives-=1 ?lives"), ["lives"]);
    assert_eq!(undefined_names("function f() return early end local early=1"), ["early"]);
    assert_eq!(undefined_names("p={hp=1} function f(_ENV) return hp,mana end"), ["mana"]);
    assert_eq!(undefined_names("for k in all(split'aa,bb') do _ENV[k]=0 end ?aa+bb+cc"), ["cc"]);
    assert_eq!(undefined_names("p={hp=1} ?hp"), ["hp"]);
}

#[test]
fn each_limit_is_exact() {
    let tokens = |count: usize| format!("a={{{}}}", "1,".repeat(count - 3));
    assert_eq!(report(&Sandbox::with_cart(&tokens(8192)), 0)["tokens"], 8192);
    Sandbox::with_cart(&tokens(8193)).run("check").expect(1, &["8193 tokens are 1 over"]);

    let length = |sandbox: &Sandbox| report(sandbox, 0)["characters"].as_u64().unwrap() as usize;
    let room = 65535 - length(&Sandbox::with_cart("--"));
    assert_eq!(length(&Sandbox::with_cart(&format!("--{}", "a".repeat(room)))), 65535);
    Sandbox::with_cart(&format!("--{}", "a".repeat(room + 1))).run("check").expect(1, &["characters are 1 over"]);

    let noise: String = (0..5000_u32).map(|n| format!("{:08x}", crc32fast::hash(n.to_string().as_bytes()))).collect();
    Sandbox::with_cart(&format!("--{noise}")).run("check").expect(1, &["compressed bytes are"]);
}

#[test]
fn every_error_is_shown_with_the_warnings_beside_them() {
    let sandbox = Sandbox::with_cart("x=)\nfunction _udpate() end\ny=(1 café)");
    let run = sandbox.run("check").expect(1, &["game.p8:4:3", "found 'café'", "`_update`?", "rule: misspelt-callback"]);
    assert!(run.stdout.ends_with("2 errors, 1 warning\n"), "{}", run.stdout);
    assert_eq!(report(&sandbox, 1)["warnings"][0]["rule"], "misspelt-callback");
}

#[test]
fn functions_are_listed_largest_first() {
    let sandbox = Sandbox::with_cart("function small() end\n#include more.lua");
    sandbox.write("more.lua", "o={}\nfunction o:large(a) return a end");
    let table = sandbox.run("check --functions").printed();
    assert!(
        table.starts_with("tokens  function\n     7  o:large  more.lua:2\n     3  small    game.p8:4\n"),
        "{table}"
    );
    assert_eq!(
        report(&sandbox, 0)["functions"][1],
        json!({"name": "small", "tokens": 3, "file": "game.p8", "line": 4})
    );
}

#[test]
fn a_cart_that_fits_only_with_our_compressor_is_warned() {
    let rules_with_noise = |words: u32| {
        let noise: String = (0..words).map(|n| format!("{:08x}", crc32fast::hash(n.to_string().as_bytes()))).collect();
        let report = report(&Sandbox::with_cart(&format!("--{noise}")), 0);
        (report["compressed"].as_u64().unwrap(), report["warnings"][0]["rule"].clone())
    };
    // 15616 / 1.043 is 14972.
    assert!(matches!(rules_with_noise(2750), (14000..=14972, Value::Null)), "{:?}", rules_with_noise(2750));
    assert!(
        matches!(rules_with_noise(2800), (14973..=15616, rule) if rule == "tight-fit"),
        "{:?}",
        rules_with_noise(2800)
    );
}

#[test]
fn the_manual_lists_every_rule() {
    let page = include_str!("../docs/testing.md");
    assert!(kart8_console::analysis::Rule::ALL.iter().all(|rule| page.contains(&format!("| `{}` |", rule.name()))));
}
