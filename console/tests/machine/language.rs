use super::*;

/// Each line of the file is `code --> results`, where the code shows its results with `p(...)`.
#[test]
fn cases_give_their_results() {
    let show = "function p(...) for i=1,select('#',...) do printh((select(i,...))) end end ";
    let cases = include_str!("language.txt").lines().filter_map(|line| line.split_once(" --> "));
    let wrong: Vec<_> = cases
        .filter_map(|(code, wanted)| {
            let mut machine = boot(&format!("{show}{}", code.replace('¶', "\n")));
            let printed = finish(&mut machine);
            let is_right = printed == wanted && *machine.status() == Status::Ended;
            (!is_right).then(|| format!("{code}\n  wanted {wanted}\n  got    {printed} {:?}", machine.status()))
        })
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn mistakes_are_named_and_placed() {
    let cases = [
        ("x=1\nif x then\n y=2\n", "2:1: syntax error: this 'if' has no 'end'"),
        ("x=(1+\n2", "1:3: syntax error: this '(' has no ')'"),
        ("if (x) f() end", "1:12: syntax error: this 'end' closes nothing: a one-line 'if' or 'while' takes no 'end'"),
        ("x='abc\n", "1:3: syntax error: this string is never closed"),
        ("x='\\q'", "1:4: syntax error: invalid escape sequence '\\q'"),
        ("x=1..y", "1:3: syntax error: malformed number '1..'"),
        ("--[[ open", "1:3: syntax error: this long comment is never closed"),
        ("local x+=1", "1:8: syntax error: expected '=' after a new local, found '+='"),
        ("while x then end", "1:9: syntax error: expected 'do', found 'then'"),
        ("x=1\ngoto nowhere\ny=2", "2:1: syntax error: no visible label 'nowhere' for <goto>"),
        ("function f() return ... end", "1:21: syntax error: cannot use '...' outside a vararg function"),
        ("x=1\n  y=x+z", "2:6: runtime error: attempt to perform arithmetic on global 'z' (a nil value)"),
        ("t={}\nt.a.b+=1", "2:6: runtime error: attempt to index field 'a' (a nil value)"),
        ("local t={} t:go()", "1:12: runtime error: attempt to call method 'go' (a nil value)"),
        ("x='a'..{}", "1:6: runtime error: attempt to concatenate a table value"),
        ("x={}&1", "1:5: runtime error: attempt to perform arithmetic on a table value"),
        ("x=1<'2'", "1:5: runtime error: attempt to compare number with string"),
        ("t={} t[nil]=1", "1:13: runtime error: table index is nil"),
        ("s='abc' s[1]='x'", "1:14: runtime error: attempt to index global 's' (a string value)"),
        ("for i=1,{} do end", "1:9: runtime error: 'for' limit must be a number"),
        ("add({},1,3)", "1:1: runtime error: bad argument #3 to 'add' (position out of bounds)"),
        ("\nassert(false,'oh no')", "2:1: runtime error: oh no"),
    ];
    let wrong: Vec<_> = cases
        .iter()
        .map(|(code, wanted)| (error_of(code).to_string(), format!("game.lua:{wanted}")))
        .filter(|(got, wanted)| got != wanted)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_runtime_error_has_the_stack_across_included_files() {
    let files = MemoryFiles::default()
        .with("game.lua", "#include lib.lua\nfunction _update()\n  ship:fly()\nend")
        .with("lib.lua", "ship={}\nfunction ship:fly()\n  self.x+=1\nend");
    let mut machine = boot_with(files);
    finish(&mut machine);
    let Status::Failed(error) = machine.status() else { panic!("the cart should fail") };
    let stack: Vec<_> = error.stack.iter().map(|frame| format!("{} {}", frame.function, frame.location)).collect();
    assert_eq!(stack, ["ship:fly lib.lua:3:9", "_update game.lua:3:3"]);
    assert_eq!(error.stack[0].location.source_line, "  self.x+=1");
}

#[test]
fn functions_with_more_constants_than_an_operand_can_name_still_work() {
    let filler: String = (0..300).map(|n| format!("g{n}={n}.5 ")).collect();
    let mut machine =
        boot(&format!("{filler} o={{v=2,get=function(s) return s.v end}} o.v+=1000 printh(o:get()&1023)"));
    assert_eq!(finish(&mut machine), "1002");
}

#[test]
fn a_cart_far_over_the_token_limit_runs() {
    let mut machine = boot(&format!("x=0 {} y=0{} printh(x..' '..y)", "x+=1 ".repeat(20_000), "+x".repeat(20_000)));
    assert_eq!(finish(&mut machine), format!("20000 {}", (20_000 * 20_000) as i16));
}

#[test]
fn a_fraction_within_six_steps_of_a_whole_number_prints_as_it() {
    assert_eq!(finish(&mut boot("printh(0x1.fff9) printh(0x1.fffa) printh(-0x1.fffa)")), "1.9999 2 -2");
}

#[test]
fn tonum_with_flag_4_gives_0_for_any_value_that_is_no_number() {
    assert_eq!(finish(&mut boot("printh(tonum(nil,4)..tonum({},4)..tonum(cos,4)..select('#',tonum({})))")), "0000");
}

#[test]
fn a_cart_id_with_illegal_characters_is_an_error() {
    assert!(error_of("load('#a;b')").message.contains("illegal character"));
    assert_eq!(finish(&mut boot("printh((load('#a_b-2')))")), "false");
}
