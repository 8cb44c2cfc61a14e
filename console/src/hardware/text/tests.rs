//! Expected values follow from the manual's description of each code and the shapes in `font.txt`.

use proptest::prelude::*;

use super::*;
use crate::hardware::graphics::tests::scene;
use crate::hardware::graphics::{pget, pset};

/// Runs a whole call, and returns every step of it.
fn print(ram: &mut Ram, text: &[u8], position: Option<Point>) -> Vec<Step> {
    let (mut printer, mut steps) = (Printer::new(ram, position), Vec::new());
    while !matches!(steps.last(), Some(Step::Done { .. })) {
        steps.push(printer.run(ram, text).0);
    }
    steps
}

fn steps(text: &[u8]) -> Vec<Step> {
    print(&mut Ram::default(), text, Some((0, 0)))
}

/// The top left of the screen, with `.` for black, after printing at (1, 1).
fn picture_on(ram: &mut Ram, text: &[u8], width: i32, height: i32) -> Vec<String> {
    print(ram, text, Some((1, 1)));
    let digit = |colour: u8| char::from_digit(colour.into(), 16).filter(|_| colour != 0).unwrap_or('.');
    (0..height).map(|y| (0..width).map(|x| digit(pget(ram, (x, y)))).collect()).collect()
}

fn picture(text: &[u8], width: i32, height: i32) -> Vec<String> {
    picture_on(&mut Ram::default(), text, width, height)
}

fn done(right: i32, bottom: i32) -> Step {
    Step::Done { right, bottom }
}

#[test]
fn codes_move_the_cursor() {
    let cases: [(&[u8], _); 10] = [
        (b"", done(0, 6)),
        (b"hello\nb\x80", done(20, 12)),
        (b"a\x013bc\x010d", done(20, 6)),
        (b"a\x012\nb", done(4, 18)),
        (b"a\tb", done(20, 6)),
        (b"ab\x08\x05ikc", done(10, 10)),
        (b"\x06w\x06ta\x06-tb", done(16, 12)),
        (b"\x06x6\x06y9ab", done(12, 9)),
        (b"\x06r2abcde", done(8, 18)),
        (b"\x06j23a\0b", done(12, 18)),
    ];
    for (text, expected) in cases {
        assert_eq!(steps(text), [expected], "{}", text.escape_ascii());
    }
}

#[test]
fn a_call_pauses_for_delays_and_sounds() {
    assert_eq!(steps(b"a\x063\x06d2bc"), [Step::Wait(4), Step::Wait(2), Step::Wait(2), done(12, 6)]);
    assert_eq!(steps(b"a\x0712 b"), [Step::Sound(2..5), done(8, 6)]);
    assert_eq!(steps(b"\x07cx"), [Step::Sound(1..3), done(0, 0)]);
}

#[test]
fn an_endless_text_lets_frames_pass() {
    assert!(steps(&b"\x01zw".repeat(2000)).contains(&Step::Wait(1)));
}

#[test]
fn backgrounds_and_inversion_are_padded() {
    assert_eq!(picture(b"\x021\x0c8l", 6, 3), ["11111.", "18111.", "18111."]);
    assert_eq!(picture(b"\x06il", 6, 2), ["66666.", "6.666."]);
    assert_eq!(picture(b"\x06i\x06-b\x021l", 6, 2), ["......", ".1666."]);
}

#[test]
fn doubling_can_leave_gaps() {
    assert_eq!(picture(b"\x06w\x06tl", 4, 3), ["....", ".66.", ".66."]);
    assert_eq!(picture(b"\x06w\x06t\x06=l", 4, 3), ["....", ".66.", "...."]);
    assert_eq!(picture(b"\x06w\x06=l", 4, 3), ["....", ".6..", ".6.."]);
    assert_eq!(picture(b"\x06pl", 4, 3), ["....", "..6.", "...."]);
}

#[test]
fn outlines_and_underlines_reach_outside_the_cell() {
    assert_eq!(picture(b"\x06o85a\x06:0100000000000000", 3, 3), [".8.", "868", ".8."]);
    assert_eq!(picture(b"\x06o!81\x06:0100000000000000", 3, 3), ["6..", "...", "..6"]);
    assert_eq!(picture(b"\x06u ", 6, 8)[7], "66666.");
}

#[test]
fn a_custom_font_can_adjust_each_glyph() {
    let ram = &mut Ram::default();
    ram[CUSTOM_FONT..][..6].copy_from_slice(&[3, 8, 2, 0, 0, 1]);
    ram[CUSTOM_FONT + 8 * 97..][..16].fill(0xff);
    ram[CUSTOM_FONT + 97 / 2] = 0xf0;
    assert_eq!(picture_on(ram, b"\x0eab", 7, 4), [".66....", ".66666.", "...666.", "......."]);
}

#[test]
fn pokes_take_raw_bytes_but_not_the_implied_newline() {
    let ram = &mut Ram::default();
    assert_eq!(print(ram, b"\x06@43000002\0ab\x06!4302\0c", None), [done(4, 6)]);
    assert_eq!(ram[0x4300..0x4305], *b"\0a\0c\0");
}

#[test]
fn only_printing_at_the_cursor_scrolls() {
    let ram = &mut Ram::default();
    pset(ram, (100, 20), None);
    print(ram, b"a", Some((0, 119)));
    assert_eq!((ram[CURSOR_Y], pget(ram, (100, 20))), (125, 6));
    print(ram, b"a", None);
    assert_eq!((ram[CURSOR_Y], pget(ram, (100, 11))), (122, 6));
}

proptest! {
    #![proptest_config(scene::config(500))]

    #[test]
    fn the_short_ways_draw_what_the_general_way_does(
        seed: u64,
        text in proptest::collection::vec(prop_oneof![9 => 16u8.., 1 => Just(b'\n')], 0..40),
        position in proptest::option::of(scene::point()),
    ) {
        let mut tuned = scene::ram(seed);
        let (mut one_by_one, mut general) = (tuned.clone(), tuned.clone());
        let steps = print(&mut tuned, &text, position);
        // Repeating each character once rules out runs, and an outline in no direction rules out bare glyphs.
        let repeated: Vec<u8> = text.iter().flat_map(|&code| [1, b'1', code]).collect();
        prop_assert_eq!(&print(&mut one_by_one, &repeated, position), &steps);
        let mut printer = Printer::new(&mut general, position);
        printer.style.outline = Some(style::Outline { colour: None, directions: 0, hollow: false });
        prop_assert_eq!(&[printer.run(&mut general, &text).0][..], &steps);
        prop_assert_eq!(scene::difference(&tuned, &general), None);
        prop_assert_eq!(scene::difference(&one_by_one, &general), None);
    }

    #[test]
    fn any_text_ends(
        seed: u64,
        text in proptest::collection::vec(
            prop_oneof![any::<u8>(), 1..16u8, Just(6), proptest::sample::select(b"wtpi#uoxyrj@:.$-0f".as_slice())],
            0..80,
        ),
        position in proptest::option::of(any::<Point>()),
    ) {
        let steps = print(&mut scene::ram(seed), &text, position);
        prop_assert!(steps.iter().all(|step| !matches!(step, Step::Sound(range) if text.get(range.clone()).is_none())));
    }
}
