//! Saving, merging, quitting, and coming back after a kill.

use kart8_console::cart::{Cart, Image, sheet};
use kart8_player::Command;
use kart8_player::editor::TabKind;
use kart8_player::ui::Quit;

use super::rig::*;

fn with_a_stroke() -> Rig {
    let mut rig = Rig::new(TabKind::Sprites, DRAWS_MAP);
    rig.click(pixel(0, 0));
    rig
}

fn change_outside(rig: &mut Rig, first_byte: u8) {
    rig.carts.insert(CART, cart_with(&format!("{DRAWS_MAP} --new"), |data| data[0] = first_byte));
}

#[test]
fn pasting_and_saving_change_sprite_0_and_no_other_byte() {
    let file = |first: &str| {
        let rows: String =
            (0..9).map(|row| format!("{}{}\r\n", if row < 8 { first } else { "12345678" }, "5".repeat(120))).collect();
        format!(
            "pico-8 cartridge\r\nversion 8\r\n__lua__\r\n-- é\r\n{DRAWS_MAP}\r\n__gfx__\r\n{rows}\r\n__meta:x__\r\nkept"
        )
    };
    let mut rig = Rig::with_files(TabKind::Sprites, &[(CART, file("00700700").as_bytes())]);
    rig.keys("ctrl+s");
    assert_eq!(rig.file(CART), file("00700700").as_bytes());
    rig.clipboard = format!("[gfx]0808{}[/gfx]", "0123abcd".repeat(8));
    rig.keys("ctrl+v ctrl+s");
    assert_eq!(String::from_utf8(rig.file(CART)).unwrap(), file("0123abcd"));
}

#[test]
fn each_pixel_goes_back_to_where_it_came_from() {
    let picture = Image { width: 2, height: 1, pixels: vec![9; 2], off_palette: 0 }.to_png().unwrap();
    let cart = cart_with(&format!("function _init() import('a.png') end {DRAWS_MAP}"), |data| data[0] = 0x11);
    let mut rig = Rig::with_files(TabKind::Sprites, &[(CART, &cart), ("a.png", &picture)]);
    rig.drag(&[pixel(1, 0), pixel(2, 0)]);
    rig.keys("ctrl+s");
    assert_eq!(sheet::decode_png(&rig.file("a.png")).unwrap().pixels, [9, 7]);
    assert_eq!(rig.stored(CART)[..2], [0x11, 0x07]);
    assert!(rig.notices().contains("saved a.png and game.p8"));
}

#[test]
fn a_lua_cart_is_saved_as_a_p8_that_includes_it() {
    let mut rig = Rig::with_files(TabKind::Sprites, &[("my game.lua", DRAWS_MAP.as_bytes())]);
    for x in 0..2 {
        rig.click(pixel(x, 0));
        rig.keys("ctrl+s");
    }
    assert_eq!(rig.file("my game.lua"), DRAWS_MAP.as_bytes());
    let cart = Cart::read("my game.p8", &rig.file("my game.p8")).unwrap();
    assert_eq!((cart.code.trim_ascii(), cart.data[0]), (&b"#include my game.lua"[..], 0x77));
    rig.keys("ctrl+r");
    assert_eq!(rig.pixels(2, 1), "77");
}

#[test]
fn a_change_from_outside_is_merged_pixel_by_pixel_whether_or_not_it_was_noticed() {
    for is_noticed in [true, false] {
        let mut rig = with_a_stroke();
        change_outside(&mut rig, 0x30);
        if is_noticed {
            rig.send(Command::Reload);
            rig.run(20);
            assert_eq!(rig.pixels(2, 1), "73");
        }
        rig.keys("ctrl+s");
        assert_eq!(rig.file(CART), cart_with(&format!("{DRAWS_MAP} --new"), |data| data[0] = 0x37));
        assert!(!rig.notices().contains("conflict"));
    }
}

#[test]
fn a_conflict_loses_neither_side() {
    let mut rig = with_a_stroke();
    change_outside(&mut rig, 0x33);
    let theirs = rig.file(CART);
    rig.keys("ctrl+s");
    assert_eq!(rig.stored(CART)[0], 0x37);
    assert_eq!(rig.file("game-conflict.p8"), theirs);
    rig.keys("ctrl+z");
    assert_eq!(rig.pixels(2, 1), "33");
}

#[test]
fn a_conflict_is_remembered_across_a_kill() {
    let mut killed = with_a_stroke();
    change_outside(&mut killed, 0x33);
    killed.send(Command::Reload);
    killed.run(40);
    let mut rig = killed.run_again(TabKind::Sprites);
    rig.keys("enter ctrl+s");
    assert_eq!([rig.stored(CART)[0], rig.stored("game-conflict.p8")[0]], [0x37, 0x33]);
}

#[test]
fn word_of_a_save_is_not_hidden_by_the_reload_that_it_causes() {
    let mut rig = with_a_stroke();
    rig.keys("ctrl+s");
    rig.send(Command::Reload);
    rig.run(20);
    assert!(rig.notices().contains("patched") && rig.notices().ends_with("saved game.p8\n"), "{}", rig.notices());
}

#[test]
fn saved_work_that_a_stale_text_editor_overwrites_is_one_undo_away() {
    let mut rig = with_a_stroke();
    rig.keys("ctrl+s");
    change_outside(&mut rig, 0);
    rig.send(Command::Reload);
    rig.run(20);
    assert_eq!(rig.pixels(1, 1), "0");
    rig.keys("ctrl+z ctrl+s");
    assert_eq!(rig.stored(CART)[0], 7);
}

#[test]
fn a_failed_save_says_why_and_keeps_the_work_and_the_run() {
    let mut rig = with_a_stroke();
    rig.workspace.is_full.set(true);
    rig.keys("ctrl+q enter");
    assert!(rig.notices().contains("not saved: the disk is full") && !rig.session().is_over());
    rig.workspace.is_full.set(false);
    let file = rig.file(CART);
    rig.carts.insert(CART, "<<<<<<< HEAD");
    rig.keys("ctrl+s");
    assert_eq!(rig.file(CART), b"<<<<<<< HEAD");
    rig.carts.insert(CART, file);
    rig.keys("ctrl+s");
    assert_eq!(rig.stored(CART)[0], 7);
}

#[test]
fn quitting_asks_about_unsaved_work_even_with_the_editors_closed() {
    for (answer, is_over, stored) in [("enter", true, 7), ("d", true, 0), ("escape", false, 0)] {
        let mut rig = with_a_stroke();
        rig.run(60);
        rig.keys("f12");
        assert_eq!(rig.screen.request_quit(), Quit::Wait);
        rig.keys(answer);
        assert_eq!((rig.session().is_over(), rig.stored(CART)[0]), (is_over, stored));
        assert_eq!(rig.workspace.unsaved.borrow().is_none(), is_over);
    }
    let mut rig = with_a_stroke();
    rig.keys("ctrl+z ctrl+q");
    assert!(rig.session().is_over());
}

#[test]
fn unsaved_work_is_offered_back_after_a_kill_until_it_is_taken_or_refused() {
    let mut killed = with_a_stroke();
    killed.run(30);
    change_outside(&mut killed, 0x30);
    killed.run_again(TabKind::Sprites).run(60);

    let mut restored = killed.run_again(TabKind::Sprites);
    restored.keys("enter");
    assert_eq!(restored.pixels(2, 1), "73");

    let mut refused = killed.run_again(TabKind::Sprites);
    refused.keys("d");
    refused.run(30);
    assert_eq!(refused.pixels(2, 1), "03");
    assert!(killed.workspace.unsaved.borrow().is_none());
}

#[test]
fn version_1_of_unsaved_work_opens_and_what_cannot_is_set_aside() {
    let first = r#"{"version":1,"has_conflict":false,"changes":[{"address":1,"saved":"00","edited":"c8"}]}"#;
    for (record, said) in [
        (first, ""),
        (r#"{"version":2}"#, "version 2"),
        (&first.replace(":1,\"saved", ":17152,\"saved"), "outside the cart's data"),
        (&first[..30], "EOF"),
    ] {
        let earlier = Rig::new(TabKind::Sprites, DRAWS_MAP);
        earlier.workspace.unsaved.replace(Some(record.into()));
        let mut rig = earlier.run_again(TabKind::Sprites);
        rig.keys("enter");
        assert!(rig.notices().contains(said), "{}", rig.notices());
        if said.is_empty() {
            assert_eq!(rig.pixels(4, 1), "008c");
        } else {
            assert_eq!(rig.file("unreadable.json"), record.as_bytes());
        }
    }
}
