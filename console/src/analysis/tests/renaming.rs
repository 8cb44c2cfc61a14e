use super::*;

fn renamed(code: &str, name: &str) -> Result<String, RenameRefusal> {
    let (analysis, cursor) = analyse(code);
    Ok(apply(&analysis, 0, &analysis.rename(cursor, name)?))
}

#[test]
fn only_what_means_the_same_is_renamed() {
    let cases = [
        ("¦a=1 function f(a) return a end t={a=a} ?'a'..a -- a", "z=1 function f(a) return a end t={a=z} ?'a'..z -- a"),
        ("local a=1 local ¦a=a+1 ?a", "local a=1 local z=a+1 ?z"),
        ("?'⬅️é' local ¦♥x=1 ?♥x", "?'⬅️é' local z=1 ?z"),
        ("p={¦hp=1} function p:f() self.hp-=1 end hp=1 ?'hp'", "p={z=1} function p:f() self.z-=1 end hp=1 ?'hp'"),
        ("p={¦hp=1} for k,v in pairs(p) do q[k]=v end", "p={z=1} for k,v in pairs(p) do q[k]=v end"),
        ("::¦a:: goto a", "::z:: goto z"),
        ("¦a=1 ?_ENV.a", "z=1 ?_ENV.z"),
        ("¦g=1 m={__index=_ENV} function f(_ENV) x+=g end", "z=1 m={__index=_ENV} function f(_ENV) x+=z end"),
        (
            "function _init() ¦t=0 end function _update() t+=1 end",
            "function _init() z=0 end function _update() z+=1 end",
        ),
    ];
    for (code, expected) in cases {
        assert_eq!(renamed(code, "z").as_deref(), Ok(expected));
    }
}

#[test]
fn whatever_might_break_is_refused() {
    let cases = [
        ("a=1 ¦ ", "z", "no name"),
        ("¦a=1 b=)", "z", "game.lua:1:7"),
        ("#include gone.lua\n¦a=1", "z", "game.lua:1:1"),
        ("¦a=1", "end", "cannot be a name"),
        ("¦a=1", "2b", "cannot be a name"),
        ("¦a=1", "b c", "cannot be a name"),
        ("¦a=1", "", "cannot be a name"),
        ("¦a=1 b=2", "b", "in use"),
        ("¦a=1 function f(b) return a end", "b", "in use"),
        ("b=1 local ¦a ?b", "b", "in use"),
        ("local ¦a ?1", "print", "in use"),
        ("function o:f() local ¦a return self end", "self", "in use"),
        ("p={¦a=1,b=2}", "b", "in use"),
        ("::¦a:: ::b::", "b", "in use"),
        ("n=0¦a=1", "x1", "neighbours"),
        ("¦a=1", "spr", "console"),
        ("¦a=1", "_draw", "console"),
        ("local ¦a=1", "_ENV", "console"),
        ("function ¦_init() end", "z", "console"),
        ("local function ¦_init() end", "z", "console"),
        ("¦cls()", "z", "console"),
        ("¦♥=1", "z", "console"),
        ("old=flip function ¦flip() end", "z", "console"),
        ("¦t=0 ?t()", "z", "console"),
        ("local ¦print=printh ?1", "z", "console"),
        ("function o:f() return ¦self end", "z", "console"),
        ("m={¦__index=1}", "z", "console"),
        ("¦a1=1 ?_ENV['a'..1]", "z", "table of globals"),
        ("¦a=1 ?stat(0)", "z", "memory in use"),
        ("¦a=1 g=_ENV", "z", "table of globals"),
        ("¦a=1 function f(_ENV) a=2 end", "z", "whatever `_ENV`"),
        ("¦a=1 p={a=2} function f(_ENV) return a end", "z", "field of that name"),
        ("¦a=1 p={z=2} function f(_ENV) return a end", "z", "field of that name"),
        ("p={¦hp=2} function f(_ENV) return hp end", "z", "global of that name"),
        ("p={¦hp=2} ?p['hp']", "z", "may spell"),
        ("p={¦hp=2} for k in all(split'mp,hp') do p[k]=0 end", "z", "may spell"),
        ("p={¦hp1=2} ?p['hp'..i]", "z", "may spell"),
        ("p={¦hp=2} p['z']=1", "z", "may spell"),
        ("p={¦hp=2} for k in pairs(p) do ?k\nend", "z", "keys"),
    ];
    for (code, name, reason) in cases {
        let refusal = renamed(code, name).expect_err(code).to_string();
        assert!(refusal.contains(reason), "{code}: {refusal}");
    }
}

#[test]
fn a_name_in_a_picture_cannot_be_renamed() {
    let packed = Cart { code: b"a=1".to_vec(), ..Cart::default() }.write(Format::Rom).unwrap();
    let files = MemoryFiles::default().with("game.lua", "?a\n#include lib.p8.rom").with("lib.p8.rom", packed);
    let refusal = Analysis::of(&files, "game.lua").rename(Cursor { file: 0, offset: 1 }, "z");
    assert_eq!(refusal, Err(RenameRefusal::NotEditable("lib.p8.rom".to_owned())));
}
