//! The sprite editor's tools.

use kart8_console::cart::sheet;
use kart8_player::editor::TabKind;
use kart8_player::input::{InputEvent, MouseButton};

use super::rig::*;

fn rig() -> Rig {
    Rig::new(TabKind::Sprites, DRAWS_MAP)
}

fn with_picture(digits: &str) -> Rig {
    let mut rig = rig();
    rig.clipboard = format!("[gfx]{digits}[/gfx]");
    rig.keys("ctrl+v enter p");
    rig
}

#[test]
fn a_quick_stroke_has_no_gaps_stays_in_its_sprite_and_is_one_step() {
    let mut rig = rig();
    rig.drag(&[pixel(0, 0), pixel(3, 0), pixel(3, 2), pixel(12, 2)]);
    assert_eq!(rig.pixels(10, 3), "7777000000 0007000000 0007777700");
    rig.keys("ctrl+z");
    assert_eq!(rig.pixels(4, 1), "0000");
    rig.keys("ctrl+y 2 right-bracket right-bracket");
    rig.click(pixel(1, 1));
    assert_eq!(rig.pixels(5, 4), "88870 88870 88877 00000");
}

#[test]
fn shapes_follow_the_pointer_and_its_modifiers() {
    let drawn = |tool, modifier, to| {
        let mut rig = rig();
        rig.keys(tool);
        rig.holding(modifier, |rig| rig.drag(&[pixel(0, 0), pixel(7, 7), to]));
        rig.pixels(6, 5)
    };
    assert_eq!(drawn("b", "f10", pixel(3, 2)), "777700 700700 777700 000000 000000");
    assert_eq!(drawn("b", "ctrl", pixel(3, 2)), "777700 777700 777700 000000 000000");
    assert_eq!(drawn("o", "shift", pixel(4, 1)), "077700 700070 700070 700070 077700");
    assert_eq!(drawn("o", "ctrl", pixel(2, 2)), "070000 777000 070000 000000 000000");
    assert_eq!(drawn("l", "f10", pixel(5, 2)), "770000 007700 000077 000000 000000");
    assert_eq!(drawn("l", "shift", pixel(5, 1)), "777777 000000 000000 000000 000000");
}

#[test]
fn fill_stops_at_other_colours_and_replace_does_not() {
    let mut rig = with_picture("0302131131");
    rig.keys("g");
    rig.click(pixel(0, 0));
    assert_eq!(rig.pixels(3, 2), "731 731");
    rig.drag_with(MouseButton::Right, &[pixel(2, 0)]);
    rig.click(pixel(0, 0));
    rig.keys("2 p");
    rig.holding("ctrl", |rig| rig.click(pixel(0, 0)));
    assert_eq!(rig.pixels(4, 2), "2320 2320");
}

#[test]
fn keys_flip_rotate_shift_and_clear() {
    let mut rig = with_picture("02021234");
    for (keys, expected) in
        [("left", "20000001 40000003"), ("right f", "00000021 00000043"), ("f v r", "13000000 24000000")]
    {
        rig.keys(keys);
        assert_eq!(rig.pixels(8, 2), expected, "{keys}");
    }
    rig.keys("delete");
    assert_eq!(rig.ram()[..0x2000], [0; 0x2000]);
}

#[test]
fn a_selection_passes_over_pixels_without_spoiling_them() {
    let mut rig = rig();
    rig.clipboard = "[gfx]050112090[/gfx]".into();
    rig.keys("ctrl+v enter");
    rig.holding("shift", |rig| rig.drag(&[pixel(0, 0), pixel(1, 0)]));
    rig.drag(&[pixel(0, 0), pixel(2, 0)]);
    assert_eq!(rig.pixels(7, 1), "0012000");
    rig.keys("right right");
    assert_eq!(rig.pixels(7, 1), "0009120");
    rig.keys("g");
    rig.click(pixel(4, 0));
    assert_eq!(rig.pixels(7, 2), "0009720 0000000");
}

#[test]
fn the_stamp_leaves_out_blanks_with_ctrl() {
    let mut rig = with_picture("020110");
    rig.keys("g");
    rig.click(pixel(7, 7));
    rig.keys("t");
    rig.click(pixel(2, 0));
    rig.holding("ctrl", |rig| rig.click(pixel(5, 0)));
    assert_eq!(rig.pixels(8, 1), "17107177");
}

#[test]
fn a_block_is_copied_as_gfx_text_and_flagged_as_one() {
    let mut rig = with_picture("0101c");
    rig.holding("shift", |rig| rig.drag(&[sprite(0), sprite(1)]));
    rig.keys("ctrl+c shift+3");
    assert_eq!(rig.clipboard, format!("[gfx]1008c{}[/gfx]", "0".repeat(127)));
    assert_eq!(rig.ram()[0x3000..0x3003], [8, 8, 0]);
    rig.keys("w ctrl+v");
    assert_eq!(sheet::pixel(&rig.ram(), 16, 0), 12);
}

#[test]
fn pasting_takes_text_from_a_post_and_names_what_is_wrong() {
    let mut rig = rig();
    for (text, cause) in [
        ("hello", "holds no [gfx] text"),
        ("[gfx]01011", "ends before its [/gfx]"),
        ("[gfx]0201z1[/gfx]", "'z' is not a hex digit"),
        ("[gfx]02021[/gfx]", "needs 4 digits, and it has 1"),
        ("[gfx]8101[/gfx]", "129x1"),
        ("[gfx][/gfx]", "no width and height"),
    ] {
        rig.clipboard = text.into();
        rig.keys("ctrl+v");
        assert!(rig.notices().lines().last().unwrap().contains(cause), "{}", rig.notices());
    }
    assert_eq!(rig.pixels(2, 1), "00");
    rig.clipboard = "\u{feff}my hero: [GFX]0202\r\n A1\r\n2b[/GFX] enjoy".into();
    rig.keys("ctrl+v");
    assert_eq!(rig.pixels(2, 2), "a1 2b");
}

#[test]
fn moved_sprites_take_their_flags_and_cells_along_and_destroy_none() {
    let cart = cart_with(DRAWS_MAP, |data| {
        for number in 1..=3 {
            sheet::set_pixel(data, 8 * number, 0, number as u8);
            data[0x3000 + number] = 0x10 * number as u8;
        }
        data[0x2000..0x2005].copy_from_slice(&[1, 2, 3, 0, 4]);
    });
    let mut rig = Rig::with_files(TabKind::Sprites, &[(CART, &cart)]);
    let picture = rig.session().picture().clone();
    rig.holding("shift", |rig| rig.drag(&[sprite(1), sprite(2)]));
    rig.holding("ctrl", |rig| rig.drag(&[sprite(1), sprite(2)]));
    assert_eq!(rig.cells(5, 1), "23104");
    assert_eq!(rig.ram()[0x3001..0x3004], [0x30, 0x10, 0x20]);
    assert!(*rig.session().picture() == picture);
    rig.holding("ctrl", |rig| rig.drag(&[sprite(2), sprite(0)]));
    assert!(rig.notices().contains("not moved"));
}

#[test]
fn the_wheel_zooms_in_on_the_sprite_under_the_pointer() {
    let mut rig = rig();
    rig.keys("comma");
    rig.point_at(pixel(6, 6));
    rig.screen.handle(InputEvent::Wheel(1));
    rig.click(pixel(0, 0));
    assert_eq!(sheet::pixel(&rig.ram(), 8, 8), 7);
}

#[test]
fn the_animation_plays_and_the_frame_before_shows_through() {
    let mut rig = with_picture("090180000000b");
    rig.keys("0");
    let mut seen = Vec::new();
    for _ in 0..30 {
        rig.run(1);
        seen.push(rig.colour_at((286, 166)));
    }
    seen.dedup();
    assert!(seen.starts_with(&[8, 11, 8]) || seen.starts_with(&[11, 8, 11]), "{seen:?}");

    rig.keys("w delete");
    assert_eq!(rig.colour_at(pixel(0, 0)), 0);
    rig.keys("n");
    assert_eq!(rig.colour_at(pixel(0, 0)), 18, "the dark red of the extended colours");
}
