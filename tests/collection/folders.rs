//! Which carts a folder offers, and what an input file's choices mean.

use kart8_console::cart::{Cart, Format};

use crate::support::Sandbox;

pub fn picture_cart(code: &str) -> Vec<u8> {
    Cart { code: code.into(), ..Cart::default() }.write(Format::Png).unwrap()
}

/// What the picker's first `count` carts print. Each must shut down.
pub fn play_each(sandbox: &Sandbox, folder: &str, count: usize) -> String {
    let turns = (0..count).map(|turn| format!("{turn}1 o\n{turn}2\n{turn}7 down\n{turn}8\n"));
    sandbox.write("input", turns.collect::<String>() + &format!("{count}0 end"));
    sandbox.play(&format!("{folder} --input input")).printed()
}

#[test]
fn whatever_would_play_is_found_at_any_depth_and_nothing_else() {
    let sandbox = Sandbox::default();
    let code = |name: &str| format!("printh'{name}' extcmd'shutdown'");
    sandbox.write("carts/a/celeste.p8 (1).png", picture_cart(&code("celeste")));
    sandbox.write("carts/a/porklike.png", picture_cart(&code("porklike")));
    sandbox.cart("carts/B/c/saved.p8.txt", &code("saved"));
    sandbox.write("carts/a/sheet.png", kart8_console::cart::sheet::to_image(&[0; 0x2000]).to_png().unwrap());
    for litter in ["a/notes.txt", "a/main.lua", "a/._porklike.p8", ".git/x.p8", "a/broken.zip"] {
        sandbox.write(&format!("carts/{litter}"), "printh'litter'");
    }
    std::fs::File::create(sandbox.path("carts/a/huge.zip")).unwrap().set_len(40 << 20).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", sandbox.path("carts/a/loop")).unwrap();
        std::os::unix::fs::symlink("self.p8", sandbox.path("carts/a/self.p8")).unwrap();
        assert!(sandbox.command("mkfifo").args(["carts/a/pipe.p8", "carts/a/pipe.png"]).status().unwrap().success());
    }
    assert_eq!(play_each(&sandbox, "carts", 4), "celeste\nporklike\nsaved\nceleste\n");
}

#[test]
fn buttons_in_an_input_file_choose_among_the_folders_own_carts_as_they_always_have() {
    let sandbox = Sandbox::default();
    for name in ["B.p8", "a.p8", "a/nested.p8", "a.p8.txt"] {
        sandbox.cart(&format!("carts/{name}"), &format!("printh'{name}' extcmd'shutdown'"));
    }
    assert_eq!(play_each(&sandbox, "carts", 3), "a.p8\nB.p8\na.p8\n");
}

#[test]
fn a_recording_from_the_library_names_its_carts_even_beside_a_game_p8() {
    let sandbox = Sandbox::default();
    for name in ["game.p8", "one.p8", "jam/two.p8"] {
        let code = format!("printh'{name}' function _update60() if(btn(5)) extcmd'shutdown'\nend");
        sandbox.cart(&format!("carts/{name}"), &code);
    }
    let recording = include_str!("../fixtures/library/recording.input");
    sandbox.write("input", recording);
    assert_eq!(sandbox.play("carts --input input --record again").printed(), "jam/two.p8\none.p8\n");
    assert_eq!(sandbox.read("again").lines().collect::<Vec<_>>(), recording.lines().collect::<Vec<_>>());
    sandbox.play("carts/one.p8 --input input").expect(2, &["a library is a folder or a zip"]);
}

#[test]
fn a_replay_finds_what_each_folders_carts_had_stored() {
    let sandbox = Sandbox::default();
    for (folder, step) in [("a", 1), ("b", 10)] {
        sandbox.cart(&format!("carts/{folder}/game.p8"), &format!("poke(0,@0+{step}) cstore() printh(@0)"));
    }
    sandbox.write("input", "0 cart=\"a/game.p8\"\n20 cart=\"b/game.p8\"\n40 end");
    assert_eq!(sandbox.play("carts --input input").printed(), "1\n10\n");
    assert_eq!(sandbox.play("carts --input input --record recorded").printed(), "2\n20\n");
    std::fs::rename(sandbox.path("carts"), sandbox.path("moved")).unwrap();
    assert_eq!(sandbox.play("moved --input recorded").printed(), "2\n20\n");
}

#[test]
fn an_input_file_cannot_choose_a_cart_outside_the_library() {
    let sandbox = Sandbox::with_cart("printh'outside'");
    sandbox.cart("carts/a.p8", "");
    sandbox.write("input", "0 cart=\"../game.p8\"\n5 end");
    assert_eq!(sandbox.play("carts --input input").expect(0, &["outside the library"]).stdout, "");
}

#[test]
fn the_library_needs_a_folder_until_one_has_been_browsed() {
    let sandbox = Sandbox::default();
    sandbox.play("--library").expect(2, &["name a folder"]);
    sandbox.write("data/library.toml", "version = ");
    sandbox.play("--library").expect(2, &["library.toml is damaged"]);
    sandbox.cart("mine/a.p8", "printh'a'");
    sandbox.write("data/library.toml", "version = 1\nfolder = 'mine'\nfavourites = []\nrecents = []");
    sandbox.write("input", "0 cart=\"a.p8\"");
    assert_eq!(sandbox.play("--library --input input").printed(), "a\n");
}
