//! Games of several carts, which name each other by their ids on the forum.

use crate::folders::picture_cart;
use crate::support::Sandbox;

#[test]
fn a_part_is_found_anywhere_in_the_library_at_its_latest_revision() {
    let sandbox = Sandbox::default();
    sandbox.cart("carts/shooters/first.p8", "poke(0,5) cstore(0,0,1,'slot.p8') load('#Part_1',nil,'hi')");
    let part = |revision: u32| picture_cart(&format!("reload(0,0,1,'slot.p8') printh('{revision} '..stat(6)..@0)"));
    sandbox.write("carts/old/part_1-9.p8.png", part(9));
    sandbox.write("carts/new/part_1-10.p8 (1).png", part(10));
    sandbox.write("carts/new/part_1-11.p8.png", "half a download");
    sandbox.write("input", "0 cart=\"shooters/first.p8\"");
    let run = sandbox.play("carts --input input").expect(0, &[]);
    assert!(run.stdout == "10 hi5\n" && !run.stderr.contains("needs"), "{run:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_part_is_found_among_pico_8s_downloads_but_only_by_its_id() {
    let sandbox = Sandbox::with_cart("load(stat(6))");
    sandbox.write(".lexaloffle/pico-8/bbs/carts/part-2.p8.png", picture_cart("printh'part'"));
    sandbox.write(".lexaloffle/pico-8/bbs/1/10022.p8.png", picture_cart("printh'old'"));
    for (name, printed) in [("#part", "part\n"), ("#part-2", "part\n"), ("#10022", "old\n"), ("part-2", "")] {
        assert_eq!(sandbox.play(&format!("game.p8 --param {name}")).printed(), printed, "{name}");
    }
}

#[test]
fn a_missing_part_is_named_once_with_the_place_for_it() {
    let sandbox = Sandbox::with_cart("function _update() load'#poom_1' end");
    let run = sandbox.play("game.p8 --frames 20").expect(0, &["#poom_1: download poom_1.p8.png", "beside game.p8"]);
    assert_eq!(run.stderr.lines().count(), 1);
}

#[test]
fn nothing_is_missing_if_a_second_name_finds_the_part() {
    let sandbox = Sandbox::with_cart("load'#forum_name' load'level.p8'");
    sandbox.cart("level.p8", "printh'level'");
    let run = sandbox.play("game.p8");
    assert_eq!((&*run.stdout, &*run.stderr), ("level\n", ""));
}
