//! How the drawing functions read their arguments. The pixels themselves are tested beside the hardware.

use super::*;

/// Each case is code that shows its results with `p(...)`, and those results.
const CASES: &[(&str, &str)] = &[
    ("pset(1.9,'2',8) pset(-.5,0) p(pget(1,2.5),pget(0,0),pget(),color(),color())", "8 0 0 8 6"),
    ("cls(5) pset(0,0,nil) color(9) pset(1,0) pset(2,0,{}) p(pget(0,0),pget(1,0),pget(2,0))", "0 9 0"),
    ("color(3) rectfill('2',2,0,0) rectfill(1,1,1,1,4) p(pget(2,2),pget(1,1),pget(3,3))", "3 4 0"),
    ("camera(-1.5,3) p(camera()) p(camera())", "-2 3 0 0"),
    ("clip(1,2,30,40) clip(0,0,9,9,true) p(clip(5)) p(clip())", "1 2 8 7 0 0 128 128"),
    ("pal({8,9,[16]=3}) pal({[2]=-2},1) p(@0x5f00,@0x5f02,@0x5f12)", "19 9 254"),
    ("p(pal(3,4),pal(3,5)) pal(3,9,1) pal(0) p(@0x5f03,@0x5f13) pal(nil) p(@0x5f13)", "3 4 3 9 3"),
    ("p(palt(0,false),palt(0x4000),palt(),palt(1,true))", "true 0 16384 false"),
    ("fset(2,11) fset(2,4,true) fset(2,0,false) p(fget(2),fget(2,1),fget(2,9),fget(256))", "26 true false 0"),
    ("line(9) line(0,0) line(3,0) line(3,3,8) p(pget(2,0),pget(3,2))", "9 8"),
    ("circ(9,9) p(pget(13,9),pget(14,9))", "6 0"),
    ("sset(8,0,7) sset(9,0) spr(1,0,0,1,1,true) sspr(8,0,2,1,0,9) p(pget(7,0),pget(6,0),pget(1,9))", "7 6 6"),
    ("pal(0,9) palt(0,false) sspr(0,-1,2,2,0,0,4,4) p(pget(0,0),pget(3,3))", "9 9"),
    ("sset(8,0,7) mset(1,0,257) map(0,0,0,0,nil,nil) map(0,0,0,8,0,9) p(mget(1,0),pget(8,0),pget(8,8))", "1 7 0"),
    ("sset(9,0,7) mset(0,0,1) tline(0,0,7,0) tline(16) tline(0,1,7,1,1,0,0,0) p(pget(1,0),pget(7,1))", "7 7"),
    ("p(print('ab',1,2)) p(print(12,8)) p(cursor())", "9 8 9 14 1 14 8"),
    ("p(print(setmetatable({},{__tostring=function() return 'abc' end}),0,0))", "12 6"),
    ("local start=t() p(print('a\\^3b',0,0)) p(t()>start)", "8 6 true"),
];

#[test]
fn arguments_have_their_defaults_and_results() {
    for (code, wanted) in CASES {
        let mut machine = boot(&format!("function p(...) foreach({{...}},printh) end {code}"));
        assert_eq!(finish(&mut machine), *wanted, "{code}");
    }
}

#[test]
fn delayed_text_appears_over_several_frames() {
    let mut machine = boot("?'\\^d9ll',0,0,7");
    let inked = |machine: &Machine| [0, 4].map(|x| machine.picture().pixel(x, 0));
    play(&mut machine, 4);
    assert_eq!(inked(&machine), [7, 0]);
    finish(&mut machine);
    assert_eq!(inked(&machine), [7, 7]);
}
