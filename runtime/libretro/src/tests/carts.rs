//! Loading, pictures, sound, saves and failures.

use std::fs;

use kart8_console::cart::{Cart, Format};
use libretro_sys::{DEVICE_ID_JOYPAD_START, DEVICE_JOYPAD};

use super::frontend::{Frontend, HOST, system_info};
use crate::exports::{retro_cheat_reset, retro_reset, retro_unload_game, with_instance};

const RED: u32 = 0xff004d;
const MAROON: u32 = 0x7e2553;
const COUNTS_RUNS: &str = "cartdata'runs' dset(0,dget(0)+1) poke(0x4300,dget(0)) function _draw() end";

#[test]
fn the_info_file_agrees_with_the_core() {
    let info = include_str!("../../kart8_libretro.info");
    for (key, value) in ["corename", "display_version", "supported_extensions"].into_iter().zip(system_info()) {
        assert!(info.contains(&format!("{key} = \"{value}\"")), "{key}");
    }
}

#[test]
fn every_format_plays() {
    let frontend = Frontend::new();
    let code = "cls() pset(3,2,8)";
    frontend.write("game.lua", code);
    let cart = Cart::read("game.lua", code.as_bytes()).unwrap();
    let names = ["game.p8", "game.p8.png", "game.p8.rom"];
    for name in names {
        frontend.write(name, cart.write(Format::of(name).unwrap()).unwrap());
    }
    fs::copy(frontend.path("game.p8.png"), frontend.path("jeu d'été.png")).unwrap();
    for name in names.into_iter().chain(["game.lua", "jeu d'été.png"]) {
        assert!(frontend.load(name), "{name}: {}", frontend.take_messages());
        frontend.run(2);
        assert_eq!(frontend.pixels()[2 * 128..][2..5], [0, RED, 0], "{name}");
    }
}

#[test]
fn what_is_no_cart_is_refused_with_a_reason() {
    let frontend = Frontend::new();
    frontend.write("photo.png", b"\x89PNG\r\n\x1a\n");
    for (name, reason) in [("photo.png", "cannot load photo.png: "), ("gone.p8", "cannot read ")] {
        assert!(!frontend.load(name));
        assert!(frontend.take_messages().starts_with(reason), "{name}");
    }
    frontend.run(1);
    assert_eq!(frontend.save_state(), None);
}

#[test]
fn includes_and_other_carts_are_found_but_nothing_else_outside() {
    let frontend = Frontend::new();
    frontend.write("shared.lua", "poke(0x4300,1)");
    frontend.write_cart("outside.p8", "poke(0x4301,99)");
    frontend.write_cart("carts/game.p8", "#include ../shared.lua\nload'../outside.p8' load('levels/two',nil,'7')");
    frontend.write_cart("carts/levels/two.p8", "poke(0x4301,tonum(stat(6)))");
    assert!(frontend.load("carts/game.p8"));
    frontend.run(5);
    assert_eq!(frontend.peek(0x4300), [1, 7]);
}

#[test]
fn a_second_of_frames_brings_a_second_of_sound() {
    let frontend = Frontend::playing("poke2(0x3200,0x0e18) poke(0x3241,255) sfx(0) function _draw() end");
    frontend.run(60);
    let sound = HOST.with_borrow(|host| host.sound.clone());
    assert_eq!(sound.len(), 22050);
    assert!(sound.iter().all(|[left, right]| left == right));
    assert!(sound.iter().any(|[left, _]| *left > 4000));
}

#[test]
fn saves_outlast_a_reset_and_an_unload_in_the_front_ends_folder() {
    let frontend = Frontend::playing(COUNTS_RUNS);
    frontend.run(2);
    retro_reset();
    frontend.run(2);
    assert!(frontend.load("carts/game.p8"));
    frontend.run(2);
    assert_eq!(frontend.peek(0x4300), [3]);
    assert!(fs::read_to_string(frontend.path("saves/kart8/cdata/runs.p8d.txt")).unwrap().starts_with("00020000"));
}

#[test]
fn cstore_lasts_and_leaves_the_cart_alone() {
    let frontend = Frontend::playing("poke(0,@0+1) cstore(0,0,1)");
    let cart = fs::read(frontend.path("carts/game.p8")).unwrap();
    frontend.run(5);
    assert!(frontend.load("carts/game.p8"));
    frontend.run(5);
    assert_eq!(frontend.peek(0), [2]);
    assert_eq!(fs::read(frontend.path("carts/game.p8")).unwrap(), cart);
    assert_eq!(frontend.take_messages(), "");
}

#[test]
fn without_a_folder_for_saves_they_go_beside_the_cart() {
    let frontend = Frontend::playing(COUNTS_RUNS);
    HOST.with_borrow_mut(|host| host.save_folder = None);
    retro_reset();
    frontend.run(2);
    retro_unload_game();
    assert!(frontend.path("carts/kart8/cdata/runs.p8d.txt").exists());
}

#[test]
fn a_save_that_fails_is_reported() {
    let frontend = Frontend::playing(COUNTS_RUNS);
    frontend.write("saves", "a file in the way");
    frontend.run(61);
    assert!(frontend.take_messages().contains("cannot save"));
}

#[test]
fn an_error_is_shown_and_start_restarts() {
    for code in ["x=", "function _draw() nothing() end"] {
        let frontend = Frontend::playing(code);
        frontend.run(3);
        assert_eq!(frontend.pixels()[0], MAROON, "the error screen's heading");
        frontend.write_cart("carts/game.p8", "function _draw() cls(8) end");
        for value in [1, 0] {
            frontend.set_input([0, DEVICE_JOYPAD, 0, DEVICE_ID_JOYPAD_START], value);
            frontend.run(4);
        }
        assert_eq!(frontend.pixels(), [RED; 128 * 128]);
    }
}

#[test]
fn a_cart_that_shuts_down_is_saved_first() {
    let frontend = Frontend::playing(&format!("{COUNTS_RUNS} extcmd'shutdown'"));
    frontend.run(5);
    assert_eq!(HOST.with_borrow(|host| host.shutdowns), 1);
    assert!(frontend.path("saves/kart8/cdata/runs.p8d.txt").exists());
    assert_eq!(frontend.save_state(), None);
}

#[test]
fn a_panic_ends_the_game_and_not_the_front_end() {
    let frontend = Frontend::playing("function _draw() cls(8) end");
    assert!(!with_instance::<bool>(|_| panic!("on\0purpose")));
    assert!(frontend.take_messages().contains("a bug of its own (on␀purpose)"));
    frontend.run(1);
    assert_eq!(frontend.pixels(), [0; 128 * 128]);
    retro_reset();
    frontend.run(3);
    assert_eq!(frontend.pixels()[0], RED);
}

#[test]
fn the_front_end_can_write_ram_and_hold_it_with_codes() {
    let frontend = Frontend::playing("function _update60() poke(0x4300,@0x4300+1,@0x4301+1) end");
    frontend.run(5);
    frontend.poke(0x4300, 100);
    frontend.set_cheat(0, true, c"0x4301:0A + ffff:7");
    frontend.run(3);
    assert_eq!((frontend.peek(0x4300), frontend.peek(0xffff)), ([103, 11], [7]));
    frontend.set_cheat(0, false, c"4301:0a");
    frontend.set_cheat(1, true, c"4300:00");
    retro_cheat_reset();
    frontend.run(2);
    assert_eq!(frontend.peek(0x4300), [105, 13]);
    for code in [c"", c"4300", c"10000:01", c"4300:100", c"4300:01+x"] {
        frontend.set_cheat(0, true, code);
        assert!(frontend.take_messages().contains("ADDRESS:BYTE"), "{code:?}");
    }
}
