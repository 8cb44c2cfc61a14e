//! The map editor's tools.

use kart8_player::editor::TabKind;
use kart8_player::input::MouseButton;

use super::rig::*;

fn rig() -> Rig {
    Rig::new(TabKind::Map, DRAWS_MAP)
}

#[test]
fn a_brush_of_several_tiles_is_laid_side_by_side_by_every_tool() {
    let mut rig = rig();
    rig.drag(&[tile(2), tile(3)]);
    rig.drag(&[cell(1, 0), cell(4, 0)]);
    rig.keys("b d");
    rig.drag(&[cell(0, 1), cell(4, 2)]);
    assert_eq!(rig.cells(6, 3), "023230 232320 232320");
    rig.keys("p");
    rig.drag_with(MouseButton::Right, &[cell(0, 0), cell(0, 1)]);
    rig.click(cell(5, 1));
    assert_eq!(rig.cells(6, 3), "023230 232320 232322");
}

#[test]
fn a_fill_reaches_what_shows_which_may_be_the_whole_map() {
    let mut rig = rig();
    rig.keys("g");
    rig.click(cell(0, 0));
    assert_eq!(rig.ram().iter().filter(|&&byte| byte == 1).count(), 35 * 23 + 1, "and the speed of sfx 0");
    rig.keys("ctrl+z tab");
    rig.click(cell(10, 10));
    assert_eq!(rig.ram()[0x1000..0x3000], [1; 0x2000]);
}

#[test]
fn cells_are_cut_pasted_under_the_pointer_and_moved() {
    let mut rig = rig();
    rig.drag(&[tile(1), tile(2)]);
    rig.click(cell(0, 0));
    rig.holding("shift", |rig| rig.drag(&[cell(0, 0), cell(1, 0)]));
    rig.keys("ctrl+x");
    assert_eq!(rig.clipboard, "[map]02010102[/map]");
    rig.point_at(cell(2, 1));
    rig.keys("ctrl+v");
    assert_eq!(rig.cells(4, 2), "0000 0012");
    rig.drag(&[cell(3, 1), cell(2, 0)]);
    assert_eq!(rig.cells(4, 2), "0120 0000");
}

#[test]
fn sprites_that_are_cut_and_pasted_keep_their_cells() {
    let mut rig = rig();
    rig.click(cell(0, 0));
    rig.keys("shift+0 ctrl+x w w ctrl+v");
    assert_eq!(rig.cells(2, 1), "30");
    assert_eq!(rig.ram()[0x3001..0x3004], [0, 0, 1]);
}

#[test]
fn painting_on_the_game_finds_the_cell_however_the_game_draws_its_map() {
    for (draw, x, y) in [
        ("camera(20,8) map() camera()", 3, 1),
        ("map(16,16,0,0,16,16)", 16, 16),
        ("map(100,0,0,0,16,16) camera(-4,0) map(8,2,-8,0,17,16) camera() map(120,30,0,0,2,1)", 9, 2),
        ("camera(80,16) spr(mget(0,0))", 10, 2),
    ] {
        let mut rig = Rig::new(TabKind::Map, &format!("function _draw() cls() {draw} end"));
        rig.click(in_game(5, 5));
        assert_eq!(rig.ram()[0x2000..0x3000].iter().position(|&tile| tile == 1), Some(128 * y + x), "{draw}");
    }
    let mut rig = Rig::new(TabKind::Map, "poke(0x5f57,64) function _draw() map() end");
    rig.click(in_game(5, 5));
    assert!(rig.notices().contains("no cell of the map"));
}

#[test]
fn the_view_jumps_to_the_camera_which_is_framed() {
    let mut rig = Rig::new(TabKind::Map, "function _draw() map(64,16) end");
    rig.keys("j");
    assert_eq!(rig.colour_at((141 - 65, 122)), 11);
    rig.click((141 - 64, 122 - 64));
    assert_eq!(rig.ram()[0x2000 + 128 * 16 + 64], 1);
}

#[test]
fn the_overlay_frames_flagged_tiles() {
    let mut rig = rig();
    rig.click(cell(20, 1));
    rig.point_at((0, 0));
    rig.keys("shift+2 x");
    assert_eq!(rig.colour_at((4 + 160, 30 + 8)), 10);
}

#[test]
fn shared_memory_is_not_overwritten_without_a_question() {
    let mut rig = Rig::new(TabKind::Sprites, DRAWS_MAP);
    rig.click(sprite(128));
    rig.click(pixel(0, 0));
    rig.click(pixel(1, 0));
    assert_eq!(rig.ram()[0x1000], 0x77);

    let row_32 = (13, 58 + 64);
    rig.keys("alt+right tab");
    rig.click(row_32);
    assert_eq!(rig.ram()[0x1000], 0x77);
    rig.keys("escape");
    assert_eq!(rig.ram()[0x1000], 0x77);
    rig.click(row_32);
    rig.keys("enter");
    rig.click((row_32.0 + 2, row_32.1));
    assert_eq!(rig.ram()[0x1000..0x1002], [1, 1]);

    rig.keys("alt+left");
    rig.click(pixel(0, 0));
    assert_eq!(rig.ram()[0x1000], 1);
}
