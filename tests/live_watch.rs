//! `--watch`: files are edited under the running program.

pub mod support;

use std::fs;

use support::Sandbox;
use support::console::Console;

const COUNTER: &str = "step=1\nfunction _init() x=0 printh('init') end\nfunction _update60()\n x+=step\nend";

/// A cart that is paused after ten frames.
fn watch(code: &str, options: &str) -> Console {
    watch_in(Sandbox::with_cart(code), options)
}

fn watch_in(sandbox: Sandbox, options: &str) -> Console {
    let mut console = Console::paused(sandbox, options);
    assert_eq!(console.command(":step 9"), 10);
    console.printed();
    console
}

#[test]
fn a_patch_keeps_globals_locals_and_ram_and_skips_init() {
    let code = "g=0 local l=0 function _init() printh'init' end
        function _update60() g+=1 l+=1 poke(0x8000,@0x8000+1) printh('old') end";
    let mut console = watch(code, "--watch");
    console.edit("'old'", "'new'", "patched at frame 10: 1 function");
    console.command(":step 2");
    assert_eq!(console.printed(), "new new");
    assert_eq!(console.ask("g,l,@0x8000"), "12 12 12");
    console.edit("'init'", "'again'", "_init runs again only on a restart");
    assert_eq!(console.printed(), "");
}

#[test]
fn an_edited_function_takes_effect_wherever_it_is_held() {
    let code = "function global() return 'old' end local function near() return 'old' end
        function play() said=global()..near()..object.field()..object.inherited..bullets[1]:update() end
        function shoot(n) add(bullets,{update=function(self) n+=1 return 'old'..n end}) end
        function _init()
          _update60,bullets=play,{}
          object=setmetatable({field=function() return 'old' end},{__index=function() return 'old' end})
          shoot(100)
        end";
    let mut console = watch(code, "--watch");
    console.edit("'old'", "'x'", "patched");
    console.edit("said=", "said='!'..", "patched");
    console.command(":step");
    assert_eq!(console.ask("said"), "\"!xxxxx111\"");
}

#[test]
fn a_suspended_coroutine_finishes_its_call_in_the_old_code() {
    let code = "function walk() for i=1,11 do printh('old'..i) yield() end end
        c=cocreate(function() while true do walk() end end) function _update60() coresume(c) end";
    let mut console = watch(code, "--watch");
    console.edit("old", "new", "patched");
    console.command(":step 2");
    assert_eq!(console.printed(), "old11 new1");
}

#[test]
fn an_edited_value_is_named_and_an_added_printh_is_heard_once() {
    let mut console = watch("score=0 gravity=0.25 function _update60() score+=1 end", "--watch");
    console.edit("gravity=0.25", "gravity=0.5 printh('added')", "patched at frame 10: gravity 0.25 -> 0.5");
    assert_eq!(console.printed(), "added");
    assert_eq!(console.ask("score,gravity"), "10 0.5");
}

#[test]
fn only_edited_bytes_of_each_kind_of_data_reach_ram() {
    let data = "__gfx__\n1122\n__gff__\n0102\n__map__\n0304\n__sfx__\n00050000\n__music__\n00 06424344";
    let code = "function _init() sset(0,0,9) fset(0,9) mset(0,0,9) end function _update60() end";
    let mut console = watch(&format!("{code}\n{data}"), "--watch");
    let edited = "__gfx__\n1133\n__gff__\n0105\n__map__\n0306\n__sfx__\n00070000\n__music__\n00 08424344";
    console.edit(data, edited, "5 data bytes");
    assert_eq!(console.ask("sget(0,0),fget(0),mget(0,0)"), "9 9 9");
    assert_eq!(console.ask("sget(2,0),fget(1),mget(1,0),@0x3241,@0x3100"), "3 5 6 7 8");
}

#[test]
fn an_imported_picture_is_watched() {
    let sandbox = Sandbox::with_cart("import('sheet.png') function _update60() end");
    let draw = |sandbox: &Sandbox, colour: char| {
        sandbox.cart("art.p8", &format!("__gfx__\n{colour}"));
        let _ = fs::remove_file(sandbox.path("next.png"));
        sandbox.run("export art.p8 next.png").expect(0, &[]);
        fs::rename(sandbox.path("next.png"), sandbox.path("sheet.png")).unwrap();
    };
    draw(&sandbox, '8');
    let mut console = watch_in(sandbox, "--watch");
    draw(&console.sandbox, 'c');
    console.expect("1 data byte");
    assert_eq!(console.ask("sget(0,0)"), "12");
}

#[test]
fn includes_are_followed_however_they_are_saved() {
    let sandbox = Sandbox::with_cart("#include code/main.lua\nfunction _update60() end");
    sandbox.write("code/main.lua", "n=1");
    let mut console = watch_in(sandbox, "--watch");
    let (main, spare) = (console.sandbox.path("code/main.lua"), console.sandbox.path("code/main.lua~"));

    fs::write(&spare, "n=2").unwrap();
    fs::rename(&spare, &main).unwrap();
    console.expect("patched");
    assert_eq!(console.ask("n"), "2");

    fs::rename(&main, &spare).unwrap();
    fs::write(&main, "n=3").unwrap();
    console.expect("patched");
    assert_eq!(console.ask("n"), "3");

    console.edit_file("code/main.lua", "n=3", "#include ../later/new.lua", "cannot include");
    console.sandbox.write("later/new.lua", "n=4");
    console.expect("patched");
    assert_eq!(console.ask("n"), "4");
}

#[test]
fn a_cart_in_its_own_loop_is_replayed() {
    let mut console = Console::paused(Sandbox::with_cart("x=0 ::top:: x+=1 flip() goto top"), "--watch");
    console.command(":step 9");
    let x: u32 = console.ask("x").parse().unwrap();
    let said = console.edit("x+=1", "x+=3", "replayed to frame 19");
    assert!(said.contains("cannot patch, so replaying: the cart is not in the main loop"), "{said}");
    assert_eq!(console.ask("x"), (3 * x).to_string());
}

#[test]
fn an_edit_to_a_call_that_never_returns_is_replayed() {
    let code = "function amount() return 1 end function _update60() x=0 while true do x+=amount() flip() end end";
    let mut console = watch(code, "--watch");
    console.edit("return 1", "return 2", "patched");
    console.edit("x=0", "x=100", "an edited function is in a loop of its own");
    assert_eq!(console.ask("x"), "120");
}

#[test]
fn a_long_replay_shows_progress_and_gives_way_to_a_newer_save() {
    let mut console = watch("work=1 x=0 function _update60() x+=1 for i=1,work do t={i} end end", "--watch=replay");
    console.command(":step 29990");
    console.edit("work=1 ", "work=9999 ", "replaying: ");
    console.edit("work=9999 x=0", "work=1 x=5", "replayed to frame 30000");
    assert_eq!(console.ask("x"), "30005");
}

#[test]
fn a_patch_that_fails_at_once_is_replayed() {
    let code = "x=0
        function _update60() road=road or {length=1} x+=road.length end";
    let mut console = watch(code, "--watch");
    let said = console.edit("{length=1} x+=", "{length=5,lanes=2} x+=road.lanes*", "replayed to frame 10");
    assert!(said.contains("the patched cart fails at once (game.p8:5:"), "{said}");
    assert_eq!(console.ask("x"), "100");
}

#[test]
fn replay_runs_new_code_through_the_same_input_and_seed_in_silence() {
    let sandbox = Sandbox::with_cart("x=0 luck=rnd() function _update60() if (btn(1)) x+=1 printh(x)\nend");
    sandbox.write("input", "3 right\n7\n");
    let mut console = watch_in(sandbox, "--watch=replay --input input");
    let luck = console.ask("luck");
    console.edit("x+=1", "x+=10", "replayed to frame 10");
    assert_eq!(console.printed(), "");
    assert_eq!(console.ask("x,luck"), format!("40 {luck}"));
}

#[test]
fn restart_starts_afresh_but_not_with_a_syntax_error() {
    let mut console = watch(COUNTER, "--watch=restart");
    console.edit("step=1", "step=", "syntax error");
    assert_eq!(console.ask("x"), "10");
    console.edit("step=\n", "step=5\n", "restarted");
    assert_eq!(console.printed(), "init");
    assert_eq!(console.ask("x"), "5");
}

#[test]
fn a_syntax_error_leaves_the_old_code_running() {
    for method in ["patch", "replay"] {
        let mut console = watch(COUNTER, &format!("--watch={method}"));
        assert!(console.edit("x+=step", "x+=step+*", "game.p8:7").contains("syntax error"));
        console.command(":step");
        assert_eq!(console.ask("x"), "11");
        console.edit("+*", "", "frame 11");
    }
}

#[test]
fn a_runtime_error_freezes_and_the_fix_carries_on_from_before_that_update() {
    let code = "x=0 function _update() x+=1 end function _draw() if (x==20) crash()\nend";
    let mut console = Console::start(Sandbox::with_cart(code), "--watch");
    console.expect("runtime error");
    console.command(":step 30");
    console.edit("crash()", "crash(", "syntax error");
    assert_eq!(console.ask("x"), "20");
    console.edit("crash(", "printh('mended')", "patched");
    assert_eq!(console.ask("x"), "19");
    console.send(":resume");
    console.expect_printed("mended");
    console.quit(0);
}

#[test]
fn an_edit_with_a_bug_costs_nothing() {
    let mut console = watch(COUNTER, "--watch");
    console.send("x=500");
    console.printed();
    console.edit("x+=step", "x+=stpe", "error: attempt to perform arithmetic on global 'stpe'");
    console.expect("-->");
    console.command(":step 5");
    console.edit("stpe", "step*2", "patched at frame 10");
    console.command(":step");
    assert_eq!(console.ask("x"), "502");
}

#[test]
fn a_late_error_from_old_data_is_cured_by_saving_again() {
    let code = "x=0 function _update60() car=car or {speed=1} x+=1 if (x>50) y=car.speed*x\nend";
    let mut console = watch(code, "--watch");
    console.edit("speed=1}", "speed=1,boost=2}", "1 object made earlier has no boost (ctrl-b or :replay");
    console.edit("car.speed", "car.boost", "patched");
    console.send(":step 50");
    console.expect("runtime error");
    console.edit("speed", "speed", "replayed to frame 50");
    console.command(":step");
    assert_eq!(console.ask("y"), "102");
}

#[test]
fn a_cart_that_never_started_or_has_ended_runs_again() {
    let console = Console::start(Sandbox::with_cart("printh('one'"), "--watch");
    console.expect("syntax error");
    console.edit("'one'", "'one'..nil)", "runtime error");
    console.edit("..nil", "", "restarted");
    console.expect_printed("one");
    console.edit("one", "two", "restarted");
    console.expect_printed("two");
    console.quit(0);
}

#[test]
fn notices_and_comments_leave_every_frame_as_it_would_have_been() {
    let code = "function _update60() circ(rnd(128),rnd(128),9,rnd(16)) end";
    let mut console = watch(code, "--watch --trace watched");
    console.edit("function", "? function", "syntax error");
    console.edit("? function", "-- a note\nfunction", "nothing to change");
    assert_eq!(console.command(":step 90"), 100);
    let sandbox = console.quit(0);
    sandbox.play("game.p8 --seed 1 --frames 100 --trace plain").expect(0, &[]);
    let last_frames = |file| sandbox.read(file).lines().rev().take(99).map(str::to_owned).collect::<Vec<_>>();
    assert_eq!(last_frames("watched"), last_frames("plain"));
}

#[test]
fn a_bundled_cart_cannot_be_watched() {
    Sandbox::default().play("racer --watch").expect(2, &["no files to watch"]);
}

#[test]
fn an_emptied_include_is_no_edit() {
    let sandbox = Sandbox::with_cart("#include data.lua\nfunction _update60() end");
    sandbox.write("data.lua", "hero={pace=1}");
    let mut console = watch_in(sandbox, "--watch");
    console.send("held=hero");
    console.edit_file("data.lua", "hero={pace=1}", "", "data.lua is empty, so the save is ignored");
    console.sandbox.write("data.lua", "hero={pace=2}");
    console.expect("hero.pace 1 -> 2");
    assert_eq!(console.ask("held.pace"), "2");
}

#[test]
fn a_coroutine_that_would_loop_on_in_old_code_is_replayed() {
    let code = "function patrol() while on_duty do said='old' yield() end end
        on_duty,job=true,cocreate(patrol) function _update60() coresume(job) end";
    let mut console = watch(code, "--watch");
    let said = console.edit("'old'", "'new'", "replayed to frame 10");
    assert!(said.contains("a coroutine would loop on in the old code of patrol"), "{said}");
    assert_eq!(console.ask("said"), "\"new\"");
}
