//! What a cart writes: limits, damage and failing disks.

pub mod support;

use std::fs;

use support::Sandbox;
use support::console::Console;

const SAVE: &str = "data/cdata/t.p8d.txt";
const COUNT_RUNS: &str = "cartdata('t') dset(0,dget(0)+1) printh(dget(0))";
const SAVE_EVERY_SECOND: &str = "cartdata('t') for i=1,5 do dset(0,i) for j=1,40 do flip() end end printh('done')";

#[test]
fn a_save_lasts_from_run_to_run() {
    let sandbox = Sandbox::with_cart(COUNT_RUNS);
    assert_eq!([1, 2].map(|_| sandbox.play("game.p8").printed()), ["1\n", "2\n"]);
    assert_eq!(sandbox.list("data/cdata"), ["t.p8d.txt"]);
}

#[cfg(target_os = "linux")]
#[test]
fn saves_go_to_the_platforms_data_folder() {
    let sandbox = Sandbox::with_cart(COUNT_RUNS);
    sandbox.run("game.p8 --headless").expect(0, &[]);
    assert_eq!(sandbox.list("kart8/cdata"), ["t.p8d.txt"]);
}

#[test]
fn each_damaged_save_is_set_aside() {
    let sandbox = Sandbox::with_cart(COUNT_RUNS);
    for damage in ["first damage", "second damage"] {
        sandbox.write(SAVE, damage);
        assert_eq!(sandbox.play("game.p8").expect(0, &["damaged", "set aside"]).stdout, "1\n");
    }
    assert_eq!(sandbox.read(&format!("{SAVE}.damaged")), "first damage");
    assert_eq!(sandbox.read(&format!("{SAVE}.damaged-2")), "second damage");
    assert_eq!(sandbox.play("game.p8").printed(), "2\n");
}

#[test]
fn a_save_that_cannot_be_read_is_not_written_over() {
    let sandbox = Sandbox::with_cart(COUNT_RUNS);
    sandbox.write(SAVE, vec![b'0'; 5 << 20]);
    assert_eq!(sandbox.play("game.p8").expect(0, &["warning"]).stdout, "1\n");
    let size = |name: &String| sandbox.read(&format!("data/cdata/{name}")).len();
    assert!(sandbox.list("data/cdata").iter().any(|name| size(name) == 5 << 20));
}

#[test]
fn a_kill_leaves_a_whole_save() {
    let sandbox = Sandbox::with_cart("cartdata('t') n=0 function _update60() n=n%255+1 memset(0x5e00,n,256) end");
    for _ in 0..10 {
        let before = fs::read(sandbox.path(SAVE)).ok();
        let process = sandbox.start("game.p8");
        support::wait_until("it saves", || fs::read(sandbox.path(SAVE)).ok() != before);
        drop(process);
        let save = sandbox.read(SAVE);
        assert_eq!(save, (save[..2].repeat(32) + "\n").repeat(8));
    }
}

#[test]
fn an_unusable_data_folder_warns_once_and_the_game_goes_on() {
    let sandbox = Sandbox::with_cart(SAVE_EVERY_SECOND);
    sandbox.write("data", "a file in the way");
    let run = sandbox.play("game.p8").expect(0, &[]);
    assert_eq!((run.stderr.matches("cannot save").count(), &*run.stdout), (1, "done\n"), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn a_full_disk_warns_once_and_keeps_the_old_save() {
    let sandbox = Sandbox::with_cart(COUNT_RUNS);
    sandbox.play("game.p8").expect(0, &[]);
    let old = sandbox.read(SAVE);
    sandbox.cart("game.p8", SAVE_EVERY_SECOND);
    // With a size limit of nothing, files can be made but not written, as on a full disk.
    let program = support::program_in_shell();
    let script = format!("trap '' XFSZ; ulimit -f 0; exec {program} game.p8 --headless --data-dir data");
    let run = support::Process::spawn(sandbox.command("sh").args(["-c", &script])).wait().expect(0, &[]);
    assert_eq!((run.stderr.matches("cannot save").count(), &*run.stdout), (1, "done\n"), "{}", run.stderr);
    assert_eq!(sandbox.read(SAVE), old);
    assert_eq!(sandbox.list("data/cdata"), ["t.p8d.txt"]);
}

#[test]
fn cstore_never_rewrites_the_cart_and_has_a_limit() {
    let sandbox = Sandbox::with_cart("poke(0,1) cstore() for i=1,300 do cstore(0,0,1,'f'..i..'.p8') end");
    let cart = sandbox.read("game.p8");
    sandbox.play("game.p8").expect(1, &["at most 64 carts"]);
    assert_eq!(sandbox.read("game.p8"), cart);
    assert_eq!(sandbox.list(""), ["data", "game.p8"]);
    assert_eq!(sandbox.list("data/cstore").len(), 64);
}

#[test]
fn a_cart_that_keeps_restarting_cannot_make_saves_without_end() {
    let sandbox = Sandbox::with_cart("n=(tonum(stat(6)) or 0)+1 cartdata('s'..n) dset(0,1) if(n<300) run(tostr(n))");
    sandbox.play("game.p8").expect(0, &["256 save files a run"]);
    assert_eq!(sandbox.list("data/cdata").len(), 256);
}

#[test]
fn logs_are_appended_or_replaced_beside_the_cart() {
    let sandbox = Sandbox::default();
    sandbox.cart("dir/game.p8", "printh('a','log') printh('b','log') printh('c','new') printh('d','new',true)");
    assert_eq!(sandbox.play("dir").printed(), "");
    assert_eq!([sandbox.read("dir/log.p8l"), sandbox.read("dir/new.p8l")], ["a\nb\n", "d\n"]);
}

#[test]
fn logs_have_limits() {
    let sandbox = Sandbox::default();
    sandbox.cart("many/game.p8", "for i=1,100 do printh('x','log'..i) end");
    assert_eq!(sandbox.play("many").expect(0, &["64 log files a minute"]).stderr.lines().count(), 1);
    assert_eq!(sandbox.list("many").len(), 1 + 64);

    sandbox.cart("long/game.p8", "s='x' for i=1,14 do s..=s end for i=1,700 do printh(s,'log') flip() end");
    sandbox.play("long").expect(0, &["10 MB of logs a minute"]);
    assert!((9 << 20..=10 << 20).contains(&sandbox.read("long/log.p8l").len()));
}

#[test]
fn a_frame_yields_one_screenshot_of_a_bounded_size() {
    let sandbox = Sandbox::with_cart("for i=1,50 do extcmd('screen',200) end");
    sandbox.play("game.p8 --frames 1").expect(0, &[]);
    assert_eq!(sandbox.list("data/captures"), ["game_0.png"]);
    assert_eq!(sandbox.image("data/captures/game_0.png").width, 8 * 128);
}

#[cfg(unix)]
#[test]
fn the_users_own_links_in_the_data_folder_work() {
    for (link, target, file) in [
        ("data/cdata", "../shared", "shared/t.p8d.txt"),
        (SAVE, "../../shared/mine.txt", "shared/mine.txt"),
        ("data", "shared", "shared/cdata/t.p8d.txt"),
    ] {
        let sandbox = Sandbox::with_cart(&format!("{COUNT_RUNS} extcmd'screen'"));
        fs::create_dir_all(sandbox.path("shared")).unwrap();
        fs::create_dir_all(sandbox.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
        std::os::unix::fs::symlink(sandbox.path("pictures"), sandbox.path("data/captures")).unwrap();
        assert_eq!([1, 2].map(|_| sandbox.play("game.p8").printed()), ["1\n", "2\n"], "{link}");
        assert!(sandbox.read(file).starts_with("0002"));

        sandbox.write(file, "damage");
        assert_eq!(sandbox.play("game.p8").expect(0, &["set aside"]).stdout, "1\n");
        assert_eq!(sandbox.read(&format!("{file}.damaged")), "damage");
        assert!(sandbox.path(link).is_symlink() && sandbox.read(file).starts_with("0001"));
        assert_eq!(sandbox.list("pictures").len(), 3);
    }
}

/// Sets the slot and the byte that its parameter names, after 100 frames.
const SET_ONE: &str = "cartdata('t') n=tonum(stat(6)) printh(dget(0)..dget(1)..' '..@0 ..@1) f=0
    function _update60() f+=1 if (f==100 and n) dset(n,n+1) poke(n,n+1) cstore()\nend";

#[test]
fn two_runs_keep_each_others_saves_even_through_a_rewind() {
    let mut first = Console::paused(Sandbox::with_cart(SET_ONE), "--param 0");
    let saved = |console: &Console| console.sandbox.play("game.p8 --frames 1").printed();
    first.sandbox.play("game.p8 --param 1 --frames 130").expect(0, &[]);
    first.command(":step 130");
    assert_eq!(saved(&first), "12 12\n");
    first.command(":rewind 100");
    assert_eq!(saved(&first), "02 02\n");
    let sandbox = first.quit(0);
    assert!(sandbox.read("data/backups/t.p8d.txt.1").starts_with("0001000000020000"));
}

#[test]
fn a_quick_load_leaves_what_another_run_has_saved_since() {
    let mut first = Console::paused(Sandbox::with_cart(SET_ONE), "--param 0");
    // The quick-save falls between the dset and the moment at which that reaches the disk.
    for command in [":step 105", ":save", ":step 60"] {
        first.command(command);
    }
    first.sandbox.cart("other.p8", "cartdata('t') printh(dget(0)) dset(0,9)");
    assert_eq!(first.sandbox.play("other.p8").printed(), "1\n");
    for command in [":load", ":step 60", ":rewind 150"] {
        first.command(command);
    }
    assert_eq!(first.quit(0).play("other.p8").printed(), "9\n");
}

#[test]
fn runs_that_save_at_the_same_time_lose_nothing() {
    let sandbox = Sandbox::with_cart("cartdata('t') n=0 function _update60() n+=1 dset(tonum(stat(6)),n) end");
    let runs = [0, 1, 2].map(|slot| sandbox.start(&format!("game.p8 --param {slot} --frames 1200")));
    for run in runs {
        run.wait().expect(0, &[]);
    }
    assert!(sandbox.read(SAVE).starts_with(&"04b00000".repeat(3)), "{}", sandbox.read(SAVE));
}
