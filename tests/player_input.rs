//! Scripted input, and recordings that repeat a run.

pub mod support;

use std::collections::BTreeSet;

use support::Sandbox;

#[test]
fn buttons_are_held_from_their_frame_until_the_next_line() {
    let sandbox = Sandbox::with_cart("function _update60() printh(btn()..' '..tostr(btn(2,7))) end");
    sandbox.write("input", "\u{feff}# a comment\r\n1 left x  # two\r\n\r\n3 right:1 up:7\r\n4");
    let printed = sandbox.play("game.p8 --input input --frames 5").printed();
    assert_eq!(printed, "0 false\n33 false\n33 false\n512 true\n0 false\n");
}

#[test]
fn the_mouse_and_the_keyboard_can_be_scripted() {
    let sandbox = Sandbox::with_cart(
        "poke(0x5f2d,1) function _update60()
          local typed='' while(stat(30)) typed..=stat(31)
          printh(stat(32)..','..stat(33)..' '..stat(34)..' '..stat(36)..' '..tostr(stat(28,44))..' '..typed)
         end",
    );
    sandbox.write("input", "1 mouse=3,4 click=right wheel=up key=space type=\"a #\\\"\"\n3\n4 end");
    let printed = sandbox.play("game.p8 --input input").printed();
    assert_eq!(printed, "0,0 0 0 false \n3,4 2 1 true a #\"\n3,4 2 0 true \n3,4 0 0 false \n");
}

#[test]
fn a_mistake_names_its_line() {
    let sandbox = Sandbox::with_cart("");
    for (line, cause) in [
        ("20 jump", "found `jump` but expected a button (left, right"),
        ("5 o", "must rise"),
        ("20 o:8", "a player from 0 to 7"),
        ("20 mouse=3", "a position"),
        ("20 key=any", "a key ("),
        ("20 type=\"open", "closing quote"),
        ("left 20", "starts with a frame number"),
        ("99999999999999999999999", "a frame number"),
        ("save \"a\" 123", "hexadecimal"),
    ] {
        sandbox.write("input", format!("# first\n10 x\n{line}\n"));
        sandbox.play("game.p8 --input input").expect(2, &["input, line 3: ", cause]);
    }
    sandbox.play("game.p8 --input missing").expect(2, &["cannot read the input file missing"]);
}

#[test]
fn a_recording_repeats_the_run_and_leaves_the_real_saves_alone() {
    let sandbox = Sandbox::with_cart(
        "cartdata('t') dset(0,dget(0)+1)
         printh(dget(0)..stat(6)..stat(90)..stat(95))
         function _draw() cls() print(rnd()..' '..btn()) end",
    );
    const SAVE: &str = "data/cdata/t.p8d.txt";
    sandbox.write("input", "5 left\n9 o:1\n20 restart\n30 pause\n32\n");
    // The first time round there is no save to embed, and the replay must not find the one made since.
    for first_count in ["1", "3"] {
        let played =
            sandbox.play("game.p8 --param hello --frames 50 --input input --record run --trace first").printed();
        assert!(played.starts_with(first_count) && played.lines().count() == 2, "{played}");
        let save = sandbox.read(SAVE);
        assert_eq!(sandbox.play("game.p8 --input run --record again --trace second").printed(), played);
        assert_eq!(sandbox.read("second"), sandbox.read("first"));
        let lines = |name| sandbox.read(name).lines().map(str::to_owned).collect::<BTreeSet<_>>();
        assert_eq!(lines("again"), lines("run"));
        assert_eq!(sandbox.read(SAVE), save);
    }
}

#[test]
fn a_recording_brings_what_cstore_kept_to_another_folder() {
    let sandbox = Sandbox::default();
    for cart in ["here/game.p8", "there/game.p8"] {
        sandbox.cart(cart, "printh(peek(0)) poke(0,peek(0)+1) cstore(0,0,1)");
    }
    assert_eq!(sandbox.play("here").printed(), "0\n");
    assert_eq!(sandbox.play("here --record run").printed(), "1\n");
    assert_eq!(sandbox.play("there --input run").printed(), "1\n");
    assert_eq!(sandbox.play("there").printed(), "0\n");
}

#[test]
fn a_restart_revives_a_cart_that_has_ended() {
    let sandbox = Sandbox::with_cart("printh('boot')");
    sandbox.write("input", "10 restart");
    assert_eq!(sandbox.play("game.p8 --input input").printed(), "boot\nboot\n");
}

#[test]
fn the_command_line_outranks_the_file() {
    let sandbox = Sandbox::with_cart("printh(stat(6)..' '..stat(80)..' '..stat(93)..' '..rnd())");
    sandbox.write("input", "seed 1\nparam \"file\"\nclock 0,7200\n");
    let from_file = sandbox.play("game.p8 --input input").printed();
    assert!(from_file.starts_with("file 1970 2 "), "{from_file}");
    assert_eq!(sandbox.play("game.p8 --input input --param own").printed(), from_file.replace("file", "own"));
    assert_ne!(sandbox.play("game.p8 --input input --seed 2").printed(), from_file);
}
