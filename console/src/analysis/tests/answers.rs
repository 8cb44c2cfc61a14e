use super::*;
use crate::Fix;

/// The names of the author's that are offered.
fn offered(code: &str) -> Vec<String> {
    let (analysis, cursor) = analyse(code);
    let Some(Completions::Words { choices, .. }) = analysis.completions(cursor) else { return vec!["none".to_owned()] };
    let is_own = |kind| !matches!(kind, NameKind::BuiltIn | NameKind::Callback | NameKind::Keyword | NameKind::Glyph);
    choices.into_iter().filter(|choice| is_own(choice.kind)).map(|choice| choice.text).collect()
}

#[test]
fn completion_offers_what_is_in_sight() {
    let cases = [
        ("g=1 local a function f(b) local c ¦ local d end local e", "c b a g f"),
        ("do local a end for i=1,2 do end x¦", ""),
        ("for i=1,2 do\n ¦\nend", "i"),
        ("o={} function o:f(a)\n if a then\n local b\n ¦", "b a self o"),
        ("local a=¦", ""),
        ("p={x=1} e={hp=1} p.y=2 p.¦", "x y"),
        ("p={x=1} function f(o) o.hp=1 end\nfunction g()\n p.h¦\nend", "x hp"),
        ("p={x=1} e={hp=1} function f(o) o.¦ end", "x hp"),
        ("p={x=1,pos={y=1}} local q=p.pos q.¦", "y"),
        ("p={x=1} l={} add(l,{hp=1}) for e in all(l) do e.¦ end", "hp x"),
        ("p={} p=make() e={hp=1} p.¦", "hp"),
        ("e={hp=1} p={x=1} function p:fly() self.¦ end", "x fly"),
        ("p={x=1} function p:fly() end p:¦", "fly"),
        ("::top:: goto ¦", "top"),
        ("a=1 -- ¦", "none"),
        ("a=1 -- note\n¦", "a"),
        ("a=1.¦", "none"),
    ];
    for (code, names) in cases {
        assert_eq!(offered(code).join(" "), names, "{code}");
    }
}

#[test]
fn completion_knows_where_a_carts_code_is() {
    let at = |text: &str| {
        let (analysis, cursor) = analyse_files(&[("game.p8", &format!("{HEADER}{text}"))]);
        match analysis.completions(cursor)? {
            Completions::Words { typed, .. } => Some(format!("word {}", text_of(&analysis, typed))),
            Completions::IncludePath { typed } => Some(format!("path {}", text_of(&analysis, typed))),
        }
    };
    assert_eq!(at("¦").as_deref(), Some("word "));
    assert_eq!(at("a=b\n¦").as_deref(), Some("word "));
    assert_eq!(at("?'♥' ♥en¦").as_deref(), Some("word ♥en"));
    assert_eq!(at("?'press le¦'").as_deref(), Some("word le"));
    assert_eq!(at(" #include lib/a¦").as_deref(), Some("path lib/a"));
    assert_eq!(at("a=1\n__gfx__\n00¦"), None);
}

fn definition(code: &str) -> Definition {
    let (analysis, cursor) = analyse(code);
    let Subject::Defined(definition) = analysis.describe(cursor).unwrap().subject else { panic!("{code}") };
    definition
}

#[test]
fn a_function_is_described_by_the_comment_above_it() {
    let fly =
        definition("-- not this\n\n--- flies\n-- kart8: ignore\n-- far\nfunction ship:fly(x,...) end ship:fl¦y()");
    assert_eq!((&fly.name[..], &fly.comment[..], fly.tokens), ("ship:fly", "flies\nfar", Some(6)));
    assert_eq!(fly.parameters.unwrap(), ["x", "..."]);
    assert_eq!(definition("--[[ one\n two ]]\nlocal f=function() end ¦f()").comment, "one\ntwo");
    assert_eq!(definition("a=1 -- of a\nfunction f() end ¦f()").comment, "");
    assert_eq!(definition("-->8\nfunction f() end ¦f()").comment, "");

    let gravity = definition("g=1/4 -- pulls\n?¦g");
    assert_eq!((gravity.line.as_deref(), &gravity.comment[..]), (Some("g=1/4"), "pulls"));
    assert_eq!(gravity.value, Some(Fix::ratio(1, 4)));
    assert_eq!(definition("g=1 g+=1 ?¦g").value, None);
}

#[test]
fn numerals_and_sprites_are_told_apart() {
    let describe = |code| {
        let (analysis, cursor) = analyse(code);
        analysis.describe(cursor).unwrap()
    };
    assert_eq!(describe("a=-¦1.5").subject, Subject::Number(Fix::ratio(-3, 2)));
    assert_eq!(describe("a=b-¦2").subject, Subject::Number(Fix::from_int(2)));
    assert_eq!(describe("t=0 ¦t()").subject, Subject::BuiltIn("t".to_owned()));
    for code in ["spr(¦7,1,1)", "spr(¦7+n)", "mset(1,1,¦7)", "s=¦7 spr(s)", "p={s=7} spr(p.¦s)", "sprites={cat=¦7}"]
    {
        assert_eq!(describe(code).sprite, Some(7), "{code}");
    }
    for code in ["spr(1,¦7,1)", "s=¦7 sfx(s)", "spr(¦700)"] {
        assert_eq!(describe(code).sprite, None, "{code}");
    }
}

#[test]
fn the_open_call_is_found() {
    let cases = [
        ("spr(¦", "spr 0"),
        ("spr(1,flr(a,b),{1,2},¦)", "spr 3"),
        ("spr(1,(a+¦", "spr 1"),
        ("spr(1,flr(¦))", "flr 0"),
        ("spr(1,'a,¦b')", "spr 1"),
        ("menuitem(1,function() if a then f(1,2) end end,¦", "menuitem 2"),
        ("?'a',¦", "print 1"),
        ("?'a'\n¦", ""),
        ("spr(1)¦", ""),
        ("foreach(t,function(a) ¦ end)", ""),
        ("function f(a,¦) end", ""),
        ("o={} function o:f(a) end o.f(¦", "self,a 0"),
        ("o={f=function(me,a) end} o:f(¦", "a 0"),
    ];
    for (code, expected) in cases {
        let (analysis, cursor) = analyse(code);
        let found = analysis.call_at(cursor).map(|call| match call.callee {
            Subject::BuiltIn(name) => format!("{name} {}", call.argument),
            Subject::Defined(own) => format!("{} {}", own.parameters.unwrap().join(","), call.argument),
            other => panic!("{other:?}"),
        });
        assert_eq!(found.unwrap_or_default(), expected, "{code}");
    }
}

#[test]
fn a_definition_is_the_one_that_a_reader_means() {
    let cases = [
        ("x=1 local x=2 ?¦x", vec![10]),
        ("local x=1 local x=¦x", vec![6]),
        ("function f() x=2 end x=1 ?¦x", vec![21]),
        ("local f function f() end ¦f()", vec![17]),
        ("a={x=1} b={x=2} ?b.¦x", vec![11]),
        ("a={x=1} b={x=2} ?c.¦x", vec![3, 11]),
        ("a={x=1} function f(_ENV) ?¦x\nend", vec![3]),
        ("goto ¦a ::a::", vec![9]),
        ("repeat local a until ¦a", vec![13]),
    ];
    for (code, starts) in cases {
        let (analysis, cursor) = analyse(code);
        assert_eq!(Vec::from_iter(analysis.definitions(cursor).iter().map(|span| span.start)), starts, "{code}");
    }
}

#[test]
fn names_are_followed_through_tabs_includes_and_scripts() {
    let library = format!("{HEADER}hp=0\n-->8\nlocal hp=1\n__gfx__\n");
    let cart = format!("{HEADER}#include lib.p8:1\n-->8\n?hp\n");
    let (analysis, cursor) = analyse_files(&[("game.p8", &cart), ("lib.p8", &library), ("tests/a.lua", "step(h¦p)")]);
    let places = analysis.references(cursor).into_iter().map(|it| analysis.locate(it.span).to_string());
    assert_eq!(Vec::from_iter(places), ["game.p8:6:2", "lib.p8:6:7", "tests/a.lua:1:6"]);
    assert_eq!(
        analysis.definitions(Cursor { file: 0, offset: HEADER.len() + 10 }),
        [Span { file: 1, start: 0, end: 0 }]
    );
    assert_eq!((analysis.tokens(), analysis.diagnostics()), (5, Vec::new()));
}
