//! `kart8 test`.

pub mod support;

use support::{Run, Sandbox};

/// Counts its updates and presses, and walks a red dot.
const WALKER: &str = "local x=0
function _init() updates,presses=0,0 end
function _update() updates+=1 if (btn(1)) x+=1
 if (btnp(5)) presses+=1
end
function _draw() cls() pset(x,0,8) end";

fn run_tests(cart: &str, tests: &str) -> Run {
    let sandbox = Sandbox::with_cart(cart);
    sandbox.write("tests/game.lua", tests);
    sandbox.run("test")
}

#[track_caller]
fn assert_ends_with(run: &Run, summary: &str) {
    assert_eq!(run.stdout.lines().last(), Some(summary), "{}{}", run.stdout, run.stderr);
}

#[test]
fn each_test_starts_after_init_and_before_any_update() {
    let tests = "function test_one() assert_eq(updates,0) first=rnd() step(5) assert_eq(updates,5) printh(first) end
        local function test_two() assert_eq(updates,0) assert_eq(first,nil) printh(rnd()) end
        test_three=function() step() assert_eq(updates,1) end
        test_data={}";
    let slow_init = WALKER.replace("updates,presses=0,0", "for i=1,3000 do cls() end updates,presses=0,0");
    for cart in [
        WALKER,
        &WALKER.replace("_update", "_update60"),
        &WALKER.replace("function _init", "local function _init"),
        &slow_init,
    ] {
        let run = run_tests(cart, tests).expect(0, &[]);
        assert_ends_with(&run, "3 passed, 0 failed");
        let lines: Vec<_> = run.stdout.lines().collect();
        assert_eq!(lines[0], lines[2], "the seed is fixed");
    }
}

#[test]
fn a_test_sees_the_times_that_a_run_does() {
    for update in ["_update", "_update60"] {
        let cart = format!("function _init() printh(t()) end function {update}() printh(t()) end");
        let played = Sandbox::with_cart(&cart).play("game.p8 --frames 8").printed();
        let tested = run_tests(&cart, "function test_it() step(3) end").printed();
        assert!(played.lines().take(4).eq(tested.lines().take(4)), "{played}\n{tested}");
    }
}

#[test]
fn buttons_reach_the_cart() {
    let tests = "function test_hold() hold(➡️) step(3) hold() step(3) assert_eq(x,3) assert_eq(pget(3,0),8) end
        function test_press() hold(➡️) press(❎) press(❎) assert_eq({presses,updates,x},{2,4,4}) end
        function test_players() hold_for_player(1,⬅️,⬆️) step() assert_eq(btn(),0x500) end";
    for cart in [WALKER, &WALKER.replace("_update", "_update60")] {
        assert_ends_with(&run_tests(cart, tests), "3 passed, 0 failed");
    }
}

#[test]
fn the_cart_keeps_its_own_names() {
    let cart = "step,test,assert,type=3,4,5,6 n=0 function _update() n+=step+test end function test_helper() end";
    let tests = "function test_it() step() test.step() test_helper() assert(n==14) assert_eq(_ENV.step,3) end";
    assert_ends_with(&run_tests(cart, tests), "1 passed, 0 failed");
}

#[test]
fn failures_name_their_line_and_spell_their_values() {
    let tests = "function test_a() assert_eq({1,{y=2}},{1,{y=3}},'place') end
function test_b() assert(false,'no luck') end
function test_c() hold('left') end
function test_d() assert_eq(0x0.0001,0) end
function test_e() local a,b={},{} a.me,b.me=a,b assert_eq(a,b) end
function test_f() assert_eq({1,2},{1}) end";
    let phrases = [
        "place: the tables differ at [2].y",
        "{1, {y=3}}",
        "tests/game.lua:1:",
        "no luck",
        "tests/game.lua:2:",
        "a button is one of",
        "tests/game.lua:3:",
        "got 0 (0x0000.0001)",
    ];
    let run = run_tests(WALKER, tests).expect(1, &phrases);
    assert_ends_with(&run, "1 passed, 5 failed");
    assert!(!run.stderr.contains("API") && !run.stderr.contains("__kart8"), "{}", run.stderr);
}

#[test]
fn a_fault_of_the_cart_or_the_file_is_a_failure() {
    let stepping = "\nfunction test_it() step(2) end";
    run_tests("function _update() boom() end", stepping).expect(1, &["game.p8:4:", "tests/game.lua:2"]);
    run_tests("function _init() boom() end function _draw() end", stepping).expect(1, &["game.p8:4:"]);
    run_tests("function _draw()", stepping).expect(1, &["syntax error", "game.p8:4:"]);
    run_tests("function _update() run() end", stepping).expect(1, &["run() or load()", "tests/game.lua:2"]);
    run_tests(WALKER, "function test_it()\nx=").expect(1, &["syntax error", "tests/game.lua:2:"]);
    run_tests(WALKER, "function test_it() end\nfunction test_it() end").expect(1, &["defined twice"]);
    run_tests(WALKER, "function test_it() stop() assert(false) end").expect(1, &["stop()"]);
}

#[test]
fn nothing_endless_hangs() {
    let tests = "function test_loop() while true do end end
        function test_steps() while true do step(100) end end
        function test_after() step() end";
    assert_ends_with(&run_tests("function _update() end", tests).expect(1, &["endless"]), "1 passed, 2 failed");
    run_tests("function _init() ::a:: flip() goto a end function _draw() end", tests).expect(1, &["endless"]);
}

#[test]
fn a_cart_with_a_loop_of_its_own_can_be_stepped() {
    let run = run_tests("n=0 ::a:: n+=1 flip() goto a", "function test_it() step(4) assert_eq(n,5) end");
    assert_ends_with(&run, "1 passed, 0 failed");
}

#[test]
fn saves_stay_in_memory() {
    let sandbox = Sandbox::with_cart("cartdata('mine') function _update() dset(0,dget(0)+1) end");
    sandbox.write("tests/a.lua", "function test_a() step(90) assert_eq(dget(0),90) end test_b=test_a");
    assert_ends_with(&sandbox.run("test"), "2 passed, 0 failed");
    assert_eq!(sandbox.list(""), ["game.p8", "tests"]);
}

#[test]
fn screens_are_recorded_and_compared() {
    let sandbox = Sandbox::with_cart(WALKER);
    sandbox.write("tests/look.lua", "function test_dot() hold(➡️) step(2) assert_screen('dot') end");
    sandbox.run("test").expect(1, &["--update"]);
    sandbox.run("test --update").expect(0, &["recorded"]);
    assert_eq!(sandbox.image("tests/screens/dot.png").pixel(2, 0), Some(8));
    sandbox.run("test").expect(0, &[]);

    sandbox.cart("game.p8", &WALKER.replace("x+=1", "x+=2"));
    sandbox.run("test").expect(1, &["in 2 pixels", "tests/look.lua:1:"]);
    assert_eq!(sandbox.image("tests/screens/dot.actual.png").pixel(4, 0), Some(8));
    let diff = sandbox.image("tests/screens/dot.diff.png").pixels;
    assert_eq!(Vec::from_iter((0..diff.len()).filter(|&index| diff[index] == 8)), [2, 4]);

    sandbox.cart("game.p8", WALKER);
    sandbox.run("test").expect(0, &[]);
    assert_eq!(sandbox.list("tests/screens"), ["dot.png"]);
    sandbox.write("tests/look.lua", "function test_dot() assert_screen('../dot') end");
    sandbox.run("test --update").expect(1, &["name is letters"]);
}

#[test]
fn tests_are_found_from_carts_folders_and_files() {
    let sandbox = Sandbox::default();
    for (cart, tests) in
        [("pair/a", "pair/tests/a"), ("pair/b", "pair/tests/b_more"), ("deep/er/c", "deep/er/tests/any")]
    {
        sandbox.cart(&format!("{cart}.p8"), &format!("name='{cart}'"));
        let stem = cart.replace('/', "_");
        sandbox.write(&format!("{tests}.lua"), format!("#include shared.lua\nfunction test_{stem}() is('{cart}') end"));
    }
    for folder in ["pair", "deep/er"] {
        sandbox.write(&format!("{folder}/tests/shared.lua"), "function is(wanted) assert_eq(name,wanted) end");
    }
    sandbox.run("convert pair/a.p8 pair/a.p8.png").expect(0, &[]);
    let cases = [
        ("", 3),
        ("pair", 2),
        ("pair/tests", 2),
        ("pair/a.p8", 1),
        ("pair/a.p8.png", 1),
        ("pair/tests/b_more.lua deep deep", 2),
        ("--filter pair_b", 1),
    ];
    for (arguments, count) in cases {
        assert_ends_with(&sandbox.run(&format!("test {arguments}")), &format!("{count} passed, 0 failed"));
    }
    sandbox.run("test --filter nothing").expect(2, &["no test has"]);
    sandbox.run("test missing").expect(2, &["cannot read missing"]);
    Sandbox::default().run("test").expect(2, &["found no tests"]);
}
