//! Edits in the running game.

use kart8_console::cart::Image;
use kart8_player::Command;
use kart8_player::editor::TabKind;
use kart8_player::input::{InputEvent, Key, MouseButton};

use super::rig::*;

const SHOWS_SPRITE: &str = "n=0 function _update60() n+=1 end function _draw() cls() spr(0) end";

#[test]
fn a_stroke_is_in_the_next_frame_before_the_button_is_let_go() {
    let mut rig = Rig::new(TabKind::Sprites, SHOWS_SPRITE);
    rig.point_at(pixel(2, 3));
    rig.screen.handle(InputEvent::PointerDown(MouseButton::Left));
    rig.run(1);
    assert_eq!(rig.colour_at(in_game(2, 3)), 7);
}

#[test]
fn a_paused_game_shows_a_stroke_and_stands_still() {
    for code in [SHOWS_SPRITE, &SHOWS_SPRITE.replace("60", "")] {
        let mut rig = Rig::new(TabKind::Sprites, code);
        rig.keys("f3");
        let count = rig.ask("n");
        rig.click(pixel(2, 3));
        assert_eq!(rig.colour_at(in_game(2, 3)), 7);
        assert_eq!(rig.ask("n"), count);
    }
}

#[test]
fn a_cart_without_a_main_loop_is_drawn_again() {
    let mut rig = Rig::new(TabKind::Sprites, "cls() spr(0)");
    rig.click(pixel(2, 3));
    rig.run(2);
    assert_eq!(rig.colour_at(in_game(2, 3)), 7);
}

#[test]
fn a_platform_painted_in_mid_fall_catches_the_hero() {
    let code = "y=0 function _update60() if(not fget(mget(0,y/8+1),0)) y+=1 end function _draw() cls() map() end";
    let mut rig = Rig::new(TabKind::Map, code);
    rig.run(10);
    rig.keys("f3 shift+0");
    rig.click(in_game(3, 44));
    rig.keys("f3");
    rig.run(100);
    assert_eq!(rig.ask("y"), "32");
}

#[test]
fn edits_outlast_rewinding_restarts_reloads_and_imports() {
    let picture = Image { width: 4, height: 1, pixels: vec![9; 4], off_palette: 0 }.to_png().unwrap();
    let code = |version| format!("import('a.png') v={version} at_start=sget(1,0)..mget(0,0) {DRAWS_MAP}");
    let mut rig = Rig::with_files(TabKind::Sprites, &[(CART, &cart_with(&code(1), |_| {})), ("a.png", &picture)]);
    rig.run(100);
    rig.keys("ctrl+k");
    rig.click(pixel(1, 0));
    rig.keys("alt+right");
    rig.click(cell(0, 0));
    let edited = rig.ram();
    assert_eq!(rig.pixels(5, 1), "97990");

    rig.carts.insert(CART, cart_with(&code(2), |_| {}));
    for command in [Command::Rewind(Some(50)), Command::QuickLoad, Command::Reload, Command::Replay, Command::Restart] {
        rig.send(command.clone());
        rig.send(Command::Resume);
        rig.run(20);
        assert!(rig.ram() == edited, "{command:?}");
    }
    assert_eq!(rig.ask("v,at_start"), "2 \"71\"");
    rig.ask("reload()");
    assert!(rig.ram() == edited);
}

#[test]
fn an_edit_shows_all_the_way_back() {
    let mut rig = Rig::new(TabKind::Sprites, SHOWS_SPRITE);
    rig.run(60);
    rig.click(pixel(2, 3));
    rig.press(&[Key::F2]);
    for _ in 0..20 {
        rig.run(1);
        assert_eq!(rig.colour_at(in_game(2, 3)), 7);
    }
    assert_eq!(rig.session().frame(), 23);
}

#[test]
fn going_back_to_when_an_undone_edit_stood_does_not_bring_it_back() {
    let mut rig = Rig::new(TabKind::Sprites, SHOWS_SPRITE);
    rig.click(pixel(0, 0));
    rig.run(30);
    rig.keys("ctrl+z");
    rig.send(Command::Rewind(Some(10)));
    rig.run(1);
    assert_eq!(rig.pixels(1, 1), "0");
}

#[test]
fn what_the_game_has_poked_stays_in_ram_and_out_of_the_file() {
    let mut rig = Rig::new(TabKind::Sprites, &format!("sset(1,0,8) fset(0,1,true) mset(0,0,5) {DRAWS_MAP}"));
    rig.click(pixel(0, 0));
    rig.keys("shift+0 ctrl+s");
    let picked = |data: [u8; 0x4300]| [data[0], data[0x2000], data[0x3000]];
    assert_eq!(picked(rig.ram()), [0x87, 5, 3]);
    assert_eq!(picked(rig.stored(CART)), [0x07, 0, 1]);
}

#[test]
fn the_keys_go_to_the_game_or_the_editor_and_never_to_both() {
    let mut rig = Rig::new(TabKind::Sprites, "n=0 function _update60() if(btnp(1)) n+=1 end");
    rig.click(pixel(0, 0));
    rig.keys("right");
    assert_eq!((rig.ask("n"), rig.pixels(3, 1)), ("0".into(), "070".into()));
    rig.keys("escape right");
    assert_eq!((rig.ask("n"), rig.pixels(3, 1)), ("1".into(), "070".into()));

    rig.press(&[Key::Right]);
    rig.click(pixel(7, 7));
    rig.release(&[Key::Right]);
    rig.run(2);
    assert_eq!(rig.ask("btn(1)"), "false");
}

#[test]
fn a_cart_that_reads_the_mouse_gets_it_in_its_own_pixels() {
    let mut rig =
        Rig::new(TabKind::Sprites, "poke(0x5f2d,1) function _update60() if(stat(34)>0) at=stat(32)+stat(33) end");
    rig.click(in_game(1, 1));
    assert_eq!(rig.ask("at"), "nil");
    rig.click(in_game(100, 20));
    assert_eq!(rig.ask("at"), "120");
}

#[test]
fn the_editors_follow_the_game_to_another_cart_once_the_first_is_saved() {
    let first = cart_with("function _update60() if(go) load('next.p8') end", |_| {});
    let next = cart_with(DRAWS_MAP, |_| {});
    let mut rig = Rig::with_files(TabKind::Sprites, &[(CART, &first), ("next.p8", &next)]);
    rig.click(pixel(0, 0));
    rig.ask("go=true");
    rig.run(5);
    assert_eq!(rig.pixels(2, 1), "00");
    rig.keys("ctrl+s");
    rig.click(pixel(1, 0));
    rig.keys("ctrl+s");
    assert_eq!([rig.stored(CART)[0], rig.stored("next.p8")[0], rig.ram()[0]], [0x07, 0x70, 0x70]);
}
