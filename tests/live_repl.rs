//! `--repl`, time travel and `--profile`.

pub mod support;

use std::collections::BTreeMap;
use std::fs::File;

use support::console::Console;
use support::{PROGRAM, Run, Sandbox};

const COUNTER: &str = "local x=0 function _update60() x+=1 end";

fn pipe(code: &str, lines: &str, options: &str) -> Run {
    let sandbox = Sandbox::with_cart(code);
    sandbox.write("lines", lines);
    let mut command = sandbox.command(PROGRAM);
    command.args(["game.p8", "--headless", "--repl"]).args(options.split_whitespace());
    command.stdin(File::open(sandbox.path("lines")).unwrap()).output().unwrap().into()
}

#[test]
fn piped_lines_see_the_started_cart_and_end_the_run() {
    let code = "local lives=3 function _init() hero={x=1.5,bag={'key'}} end function _update() end";
    let run = pipe(code, "hero\nlives+=1\n\nlives,nil\r\n1+\nnope()\n:nope\nlives", "");
    let run = run.expect(0, &["syntax error", "global 'nope'", "there is no command :nope"]);
    assert_eq!(run.stdout, "{bag={\"key\"}, x=1.5}\n4\tnil\n4\n");
}

#[test]
fn a_frame_limit_outlasts_the_pipe_even_if_it_paused_the_game() {
    let run = pipe("function _update60() if (t()>0.4 and go) printh(go) go=nil\nend", ":pause\ngo=7", "--frames 40");
    assert_eq!(run.printed(), "7\n");
}

#[test]
fn an_error_or_an_endless_loop_leaves_the_game_unharmed() {
    let mut console = Console::paused(Sandbox::with_cart(COUNTER), "");
    console.send("x=100 nope()");
    console.expect("runtime error");
    console.send("x=200 while true do end");
    console.expect("endless");
    console.command(":step");
    assert_eq!(console.ask("x"), "2");
}

#[test]
fn steps_are_the_carts_own_frames_and_resume_lets_it_run() {
    let code = "x=0 function _update() x+=1 if (x==100) printh('arrived')\nend";
    let mut console = Console::paused(Sandbox::with_cart(code), "");
    assert_eq!((console.command(":step 95"), console.ask("x")), (191, "96".into()));
    assert_eq!((console.command(":rewind 2"), console.ask("x")), (187, "94".into()));
    console.send(":resume");
    console.expect_printed("arrived");
}

#[test]
fn rewinding_reaches_a_minute_back_and_prints_nothing_twice() {
    let mut console = Console::paused(Sandbox::with_cart("x=0 function _update60() x+=1 printh(x) end"), "");
    console.command(":step 5000");
    console.printed();
    assert_eq!(console.command(":rewind 3600"), 1401);
    assert_eq!(console.printed(), "");
    assert_eq!(console.ask("x"), "1401");
}

#[test]
fn rewinding_undoes_entries_and_restarts() {
    let mut console = Console::paused(Sandbox::with_cart(COUNTER), "");
    console.command(":step 9");
    console.send("x=100");
    console.command(":step 10");
    assert_eq!(console.command(":restart"), 21);
    assert_eq!((console.command(":rewind 6"), console.ask("x")), (15, "105".into()));
    assert_eq!((console.command(":rewind 6"), console.ask("x")), (9, "9".into()));
}

#[test]
fn going_back_to_before_an_edit_plays_on_with_the_new_code() {
    let mut console = Console::paused(Sandbox::with_cart(COUNTER), "--watch");
    console.command(":step 9");
    console.command(":save");
    console.command(":step 10");
    console.edit("x+=1", "x+=100", "patched at frame 20");
    for (command, frame) in [(":rewind 15", 5), (":load", 10)] {
        assert_eq!(console.command(command), frame);
        console.expect(&format!("patched at frame {frame}"));
        console.command(":step");
        assert_eq!(console.ask("x"), (frame + 100).to_string());
    }
}

#[test]
fn rewinding_leaves_an_error_behind() {
    let mut console = Console::start(Sandbox::with_cart("x=0 function _update60() x+=1 assert(x!=5) end"), "");
    console.expect("runtime error");
    console.command(":step 9000");
    assert_eq!((console.command(":rewind 2"), console.ask("x")), (3, "3".into()));
    console.quit(0);
}

#[test]
fn saves_on_disk_follow_the_run_back() {
    let code = "cartdata('best') x=0 function _update60() x+=1 if (x%100==0) dset(0,x)\nend";
    let mut console = Console::paused(Sandbox::with_cart(code), "");
    let best = |console: &Console| console.sandbox.read("data/cdata/best.p8d.txt")[..4].to_owned();
    console.command(":step 249");
    assert_eq!(best(&console), "00c8");
    console.command(":rewind 100");
    assert_eq!(best(&console), "0064");
    console.command(":rewind 100");
    assert_eq!(console.quit(0).list("data/cdata"), [""; 0]);
}

#[test]
fn a_recording_holds_the_timeline_that_survived() {
    let sandbox = Sandbox::with_cart("function _update60() cls() print(btn()..' '..stat(32)..' '..rnd()) end");
    sandbox.write("script", "5 left\n20 x mouse=3,4\n50 restart\n70 up\n90\n");
    let mut console = Console::paused(sandbox, "--input script --record input --trace live");
    let commands = [":step 29", ":restart", ":step 9", ":save", ":step 60", ":rewind 75", ":restart", ":load"];
    for command in commands {
        console.command(command);
    }
    assert_eq!(console.command(":step 60"), 100);
    let sandbox = console.quit(0);
    sandbox.play("game.p8 --input input --trace replayed").expect(0, &[]);

    // The last line for each frame number is the one that stood, except where the quick-load skipped ahead.
    let frames = |file| -> BTreeMap<u64, String> {
        let parse = |line: &str| line.split_once(' ').map(|(frame, sum)| (frame.parse().unwrap(), sum.to_owned()));
        sandbox.read(file).lines().filter_map(parse).filter(|(frame, _)| *frame != 25).collect()
    };
    assert_eq!((frames("replayed").len(), frames("replayed")), (99, frames("live")));
}

#[test]
fn a_recording_warns_of_what_it_cannot_hold() {
    pipe(COUNTER, "x=5", "--record input").expect(0, &["may not repeat a run with REPL entries"]);
}

#[test]
fn the_profile_names_the_dearest_function_first_and_the_peak_frame() {
    let code = "function light() for i=1,500 do end end\nfunction heavy(n) for i=1,n do end end
        f=0 function _update60() light() heavy(f==40 and 30000 or 5000) f+=1 end";
    let run = Sandbox::with_cart(code).play("game.p8 --profile --frames 100").expect(0, &["at the peak, frame 40"]);
    let lines: Vec<Vec<_>> = run.stderr.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((&lines[1][1..], &lines[2][1..]), (&["heavy", "game.p8:5"][..], &["light", "game.p8:4"][..]));
    assert_eq!(run.stdout, "");
}
