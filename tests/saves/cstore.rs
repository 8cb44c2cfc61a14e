//! `cstore` data outside a run: moving with its cart, and `kart8 cstore`.

use std::fs;

use crate::support::Sandbox;

/// Counts its runs in its own data and in a cart that does not exist.
const COUNTER: &str = "reload(1,0,1,'slot') poke(0,@0+1,@1+1) cstore(0,0,1) cstore(0,1,1,'slot') printh(@0 ..' '..@1)";

/// A sandbox in which `a/game.p8` has run once.
fn played_once() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.cart("a/game.p8", COUNTER);
    assert_eq!(sandbox.play("a").printed(), "1 1\n");
    sandbox
}

fn rename(sandbox: &Sandbox, from: &str, to: &str) {
    fs::create_dir_all(sandbox.path(to).parent().unwrap()).unwrap();
    fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
}

#[test]
fn the_data_follows_a_renamed_folder_there_and_back() {
    let sandbox = played_once();
    rename(&sandbox, "a", "deep/b");
    assert_eq!(sandbox.play("deep/b").expect(0, &["followed"]).stdout, "2 2\n");
    rename(&sandbox, "deep/b", "a");
    assert_eq!(sandbox.play("a").printed(), "3 3\n");
    assert_eq!(sandbox.list("data/cstore").len(), 2);
}

#[test]
fn the_data_follows_a_cart_that_is_renamed_or_moved_alone() {
    let sandbox = played_once();
    for (from, to, printed) in
        [("a/game.p8", "a/new.p8", "2 2\n"), ("a/new.p8", "b/other.p8", "3 3\n"), ("b/other.p8", "a/game.p8", "4 4\n")]
    {
        rename(&sandbox, from, to);
        assert_eq!(sandbox.play(to).printed(), printed, "{to}");
    }
}

#[test]
fn the_data_follows_a_cart_that_was_edited_on_the_way() {
    let sandbox = played_once();
    if sandbox.path("a").metadata().unwrap().created().is_err() {
        return eprintln!("this disk keeps no dates of creation, so an edited cart cannot be recognised");
    }
    rename(&sandbox, "a", "b");
    fs::remove_file(sandbox.path("b/game.p8")).unwrap();
    sandbox.cart("b/game.p8", &format!("edited=true {COUNTER}"));
    sandbox.cart("a/game.p8", COUNTER);
    assert_eq!(sandbox.play("b").printed(), "2 2\n");
    assert_eq!(sandbox.play("a").printed(), "1 1\n");
}

#[test]
fn a_copy_starts_afresh_unless_its_original_is_gone() {
    let sandbox = played_once();
    sandbox.cart("copy/game.p8", COUNTER);
    sandbox.cart("moved/game.p8", COUNTER);
    sandbox.cart("stranger/game.p8", "printh(@0)");
    assert_eq!(sandbox.play("copy").printed(), "1 1\n");
    for _ in 0..3 {
        sandbox.play("a").expect(0, &[]);
    }
    fs::remove_dir_all(sandbox.path("a")).unwrap();
    assert_eq!(["stranger", "copy", "moved"].map(|cart| sandbox.play(cart).printed()), ["0\n", "2 2\n", "5 5\n"]);
}

#[test]
fn a_level_follows_though_only_its_editor_has_run() {
    let sandbox = Sandbox::default();
    sandbox.cart("a/editor.p8", "poke(0,7) cstore(0,0,1,'game.p8')");
    sandbox.cart("a/game.p8", "printh(@0)");
    sandbox.play("a/editor.p8").expect(0, &[]);
    rename(&sandbox, "a", "b");
    assert_eq!(sandbox.play("b").printed(), "7\n");
}

#[test]
fn convert_and_export_mention_the_data_until_it_is_written() {
    let sandbox = Sandbox::with_cart("printh(mget(3,1)) mset(3,1,42) cstore() -- café");
    sandbox.run("game.p8 --headless").expect(0, &[]);
    let commands = ["convert game.p8 out.p8.png", "export game.p8 map.csv", "export game.p8 play --exe"];
    for command in commands {
        sandbox.run(command).expect(0, &["kart8 cstore game.p8 --write", "--clear"]);
    }
    assert!(sandbox.run("cstore game.p8").printed().starts_with("game.p8: 1 stored byte in"));
    assert_eq!(sandbox.run("cstore game.p8 --write").printed(), "wrote 1 stored byte into game.p8\n");
    assert!(sandbox.read("game.p8").contains("-- café\n"));
    for command in commands {
        assert_eq!(sandbox.run(command).expect(0, &[]).stderr, "");
    }
    assert_eq!(sandbox.play("out.p8.png").printed(), "42\n");
}

#[test]
fn clearing_keeps_a_backup_and_leaves_the_cart_alone() {
    let sandbox = played_once();
    let cart = sandbox.read("a/game.p8");
    sandbox.run("convert a/game.p8 out.p8.png --data-dir data").expect(0, &["--data-dir data --write"]);
    assert_eq!(sandbox.run("cstore a --clear --data-dir data").printed().matches("backup").count(), 4);
    assert_eq!(sandbox.list("data/backups").len(), 2);
    assert!(sandbox.run("cstore a --data-dir data").printed().contains("no cstore data"));
    assert_eq!((sandbox.play("a").printed(), sandbox.read("a/game.p8")), ("1 1\n".into(), cart));
}

#[test]
fn data_that_a_cart_cannot_hold_is_kept() {
    let sandbox = Sandbox::default();
    sandbox.write("game.lua", "poke(0,@0+1) cstore() printh(@0)");
    sandbox.play("game.lua").expect(0, &[]);
    sandbox.run("cstore game.lua --write --data-dir data").expect(2, &["cannot write game.lua"]);
    assert_eq!(sandbox.play("game.lua").printed(), "2\n");
}
