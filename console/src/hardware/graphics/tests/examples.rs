//! Values from the manual, or worked out by hand.

use crate::hardware::address::*;
use crate::hardware::fix::Fix;
use crate::hardware::graphics::*;
use crate::hardware::ram::Ram;

const WHITE: Option<Fix> = Some(Fix::from_int(7));

/// The top left of the screen, with `.` for black.
fn corner(ram: &Ram, width: i32, height: i32) -> Vec<String> {
    let digit = |colour: u8| char::from_digit(colour.into(), 16).filter(|_| colour != 0).unwrap_or('.');
    (0..height).map(|y| (0..width).map(|x| digit(pget(ram, (x, y)))).collect()).collect()
}

#[test]
fn a_circle_is_the_midpoint_circle() {
    let ram = &mut Ram::default();
    circ(ram, (3, 3), Fix::from_int(3), WHITE);
    assert_eq!(corner(ram, 7, 4), ["..777..", ".7...7.", "7.....7", "7.....7"]);
}

#[test]
fn a_corner_of_radius_two_loses_three_pixels() {
    let ram = &mut Ram::default();
    rrectfill(ram, (0, 0), (40, 30), 2, WHITE);
    assert_eq!(corner(ram, 3, 3), ["..7", ".77", "777"]);
}

#[test]
fn a_line_is_the_same_from_either_end_and_can_be_continued() {
    let ram = &mut Ram::default();
    forget_line_end(ram, WHITE);
    for point in [(4, 1), (0, 0), (0, 2)] {
        line_to(ram, point, None);
    }
    assert_eq!(corner(ram, 5, 3), ["77...", "7.777", "7...."]);
}

#[test]
fn a_colour_can_carry_a_pattern_and_an_inversion() {
    let ram = &mut Ram::default();
    ram[COLOUR_MODE] = 3;
    rectfill(ram, (1, 1), (2, 1), Some(Fix::from_raw(0x184e_8421)));
    assert_eq!(corner(ram, 5, 3), ["4eee4", "e..ee", "ee4ee"]);
    assert_eq!(fillp(ram, Fix::from_raw(0x8000)), Fix::from_int(0x8421));
    assert_eq!((ram[FILL_MODE], fillp(ram, Fix::ZERO)), (fill::TRANSPARENT, Fix::from_raw(0x8000)));
}

#[test]
fn transparency_and_colour_share_a_palette_entry_without_disturbing_each_other() {
    let ram = &mut Ram::default();
    assert_eq!(pal(ram, Palette::Draw, 17, 0x28), 1);
    assert_eq!(palt_all(ram, 0b0100_0000_0010_0001), DEFAULT_TRANSPARENCY);
    assert_eq!([0, 1, 10, 14, 15].map(|colour| ram[DRAW_PALETTE + colour]), [0, 0x18, 0x1a, 14, 0x1f]);
    assert!(palt(ram, 15, false));
    assert_eq!(palt_all(ram, 0), 0b0100_0000_0010_0000);
}

#[test]
fn clip_edges_are_found_before_they_are_limited() {
    let ram = &mut Ram::default();
    clip(ram, (-10, 100), (30, 50), false);
    assert_eq!(clip(ram, (5, 0), (100, 110), true), ((0, 100), (20, 28)));
    assert_eq!(ram[CLIP..][..4], [5, 100, 20, 110]);
}

#[test]
fn reads_out_of_range_give_the_chosen_values() {
    let ram = &mut Ram::default();
    ram[SGET_OUT_OF_RANGE..][..3].copy_from_slice(&[1, 2, 3]);
    let reads = |ram: &Ram| [sget(ram, (128, 0)), mget(ram, (0, 64)), pget(ram, (-1, 0))];
    assert_eq!(reads(ram), [0, 0, 0]);
    ram[FEATURES] = feature::CUSTOM_OUT_OF_RANGE;
    assert_eq!(reads(ram), [1, 2, 3]);
}

#[test]
fn the_screen_as_a_sprite_is_read_before_it_is_written() {
    for (width, expected) in
        [(128, ["7...", ".7..", "...."]), (256, ["7...", ".77.", "...."]), (1, ["7...", "....", "...."])]
    {
        let ram = &mut Ram::default();
        ram[SHEET_PAGE] = 0x60;
        pset(ram, (0, 0), WHITE);
        sspr(ram, (0, 0), (128, 128), (1, 1), (width, 128), Flip::default());
        assert_eq!(corner(ram, 4, 3), expected);
    }
}

#[test]
fn costs_count_only_visible_pixels() {
    let ram = &mut Ram::default();
    mset(ram, (1, 1), 1);
    assert_eq!([cls(ram, 0), rectfill(ram, (-999, -999), (999, 63), None)], [2048, 1024]);
    assert_eq!(spr(ram, 1, (-4, 0), (Fix::ONE, Fix::ONE), Flip::default()), 64);
    assert_eq!(map(ram, (0, 0), (0, 0), (None, None), 0), 128);
    assert_eq!([10, 500].map(|x| circ(ram, (x, 10), Fix::from_int(10), None)), [84, 0]);
    assert_eq!(circfill(ram, (64, 64), Fix::MAX, None), 2048);
}
