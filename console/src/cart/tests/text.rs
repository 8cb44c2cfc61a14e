use super::{HEADER, p8, read_p8, savings, with_code};
use crate::cart::{Cart, Format, FormatError, MAX_FILE_SIZE, p8scii};
use crate::hardware::address::{MAP, MUSIC, SFX, SFX_SIZE, SHARED_MAP, SPRITE_FLAGS};

const SAMPLE: &str = "__lua__\nprint(\"♥\")\n__gfx__\n12ab\n__label__\n8v\n__map__\n12ab\n__meta:x__\nhello\n";

#[test]
fn formats_are_named_in_any_case() {
    let names = ["a.P8", "é b.p8.PNG", "a.rom", "a.Lua", "sheet.png", "p8"];
    let expected = [Some(Format::Text), Some(Format::Png), Some(Format::Rom), Some(Format::Lua), None, None];
    assert_eq!(names.map(Format::of), expected);
}

#[test]
fn glyphs_decode_to_one_byte_and_the_rest_passes_through() {
    assert_eq!(p8scii::decode("¹▮○█⬅️あ◝A\u{1d623}".as_bytes()), b"\x01\x10\x7f\x80\x8b\x9a\xffAB");
    assert_eq!(p8scii::decode("é⬅".as_bytes()), "é⬅".as_bytes());
    assert_eq!(p8scii::decode("❎\u{fe0f}".as_bytes()), b"\x97\xef\xb8\x8f");
    assert_eq!(p8scii::decode(b"\x8b\xe2\x99"), b"\x8b\xe2\x99");
}

#[test]
fn sections_fill_their_memory() {
    let sound = "__sfx__\n0102030418d53\n__music__\n05 01024344\n__gff__\n\n80\n7f\n";
    let cart = read_p8(&format!("{SAMPLE}{sound}"));
    assert_eq!((&cart.code[..], cart.code_line), (&b"print(\"\x87\")"[..], 4));
    assert_eq!(cart.data[..3], [0x21, 0xba, 0]);
    assert_eq!(cart.data[MAP..][..2], [0x12, 0xab]);
    assert_eq!([cart.data[SPRITE_FLAGS], cart.data[SPRITE_FLAGS + 128]], [0x80, 0x7f]);
    // Pitch 24, instrument 5, volume 5 and effect 3 make 0x18 + 0x8140 + 0x0a00 + 0x3000.
    assert_eq!(cart.data[SFX..][..2], [0x58, 0xbb]);
    assert_eq!(cart.data[SFX + 64..][..4], [1, 2, 3, 4]);
    assert_eq!(cart.data[SFX + SFX_SIZE + 65], 16);
    assert_eq!(cart.data[MUSIC..][..8], [0x81, 0x02, 0xc3, 0x44, 0x41, 0x42, 0x43, 0x44]);
    assert_eq!(cart.label.unwrap().pixels()[..3], [8, 31, 0]);
    assert_eq!((&cart.meta[0].name[..], &cart.meta[0].text[..]), ("meta:x", &b"hello\n"[..]));
}

#[test]
fn a_repeated_section_continues_and_excess_is_ignored() {
    let cart = read_p8(&format!("__gfx__\n{}\n__lua__\nx=1\n__gfx__ \n2\n", "1".repeat(200)));
    assert_eq!(cart.data[63..66], [0x11, 0x02, 0]);
    assert_eq!(cart.code_line, 6);
    assert_eq!(read_p8(&format!("__map__\n{}", "01\n".repeat(40))).data[SHARED_MAP], 0);
}

#[test]
fn the_earliest_layout_is_understood() {
    let map = "00\n".repeat(32);
    let file = p8(&format!("__gff__\n12f\n__music__\n01020304\n__map__\n{map}2a\n")).replace("43", "2");
    let cart = Cart::read("old.p8", file.as_bytes()).unwrap();
    assert_eq!(cart.data[SPRITE_FLAGS..][..3], [1, 2, 15]);
    assert_eq!(cart.data[MUSIC..][..4], [1, 2, 3, 4]);
    assert_eq!(cart.data[SHARED_MAP], 0x2a);
    assert_eq!(Cart::read("old.p8", &cart.write(Format::Text).unwrap()).unwrap().data, cart.data);
}

#[test]
fn it_makes_no_difference_how_a_file_was_saved() {
    for (name, text) in [("GAME.P8", p8(SAMPLE)), ("game.lua", "a=1\nb=\"★\"\n".to_owned())] {
        let expected = Cart::read(name, text.as_bytes()).unwrap();
        for file in savings(&text) {
            assert_eq!(Cart::read(name, &file).as_ref(), Ok(&expected), "{}", file.escape_ascii());
        }
    }
    let padded = Cart::read("game.p8", p8(SAMPLE).replace('\n', " \t\n").as_bytes()).unwrap();
    assert_eq!((padded.data, padded.label), (read_p8(SAMPLE).data, read_p8(SAMPLE).label));
}

#[test]
fn only_what_differs_from_a_blank_cart_is_written() {
    let mut cart = with_code("cls()");
    cart.data[MUSIC + 4] = 0x80;
    let expected = p8("__lua__\ncls()\n__music__\n00 41424344\n01 00424344\n");
    assert_eq!(cart.write(Format::Text).unwrap(), expected.as_bytes());
}

#[test]
fn code_that_resembles_the_format_is_kept_or_refused() {
    let cart = with_code("--[[\n________\n]]s=[[\r\n]]");
    assert_eq!(Cart::read("a.p8", &cart.write(Format::Text).unwrap()).unwrap().code, cart.code);
    let refusal = with_code("s=[[\n__gfx__\n]]").write(Format::Text);
    assert_eq!(refusal, Err(FormatError::CodeLooksLikeSection { line: 2 }));
}

#[test]
fn the_title_comes_from_the_opening_comments() {
    assert_eq!(with_code("-- race\n--by me\n-- more").title(), [&b"race"[..], b"by me"]);
    assert_eq!(with_code("x=1\n-- note").title().len(), 0);
    assert_eq!(read_p8("__lua__\n-- a\n__meta:title__\nb\n").title(), [b"b"]);
}

#[test]
fn each_bad_file_has_its_own_error() {
    let cases: [(&str, Vec<u8>, FormatError); 11] = [
        ("a.p8", vec![], FormatError::Empty),
        ("a.p8", " \n".into(), FormatError::Empty),
        ("a.p8", HEADER[..9].into(), FormatError::Truncated),
        ("a.p8", HEADER[..46].into(), FormatError::Truncated),
        ("a.p8", "<html>".into(), FormatError::NoHeader),
        ("a.txt", "hello".into(), FormatError::UnknownFormat),
        ("a.p8", HEADER.replace("43", "44").into(), FormatError::FutureVersion(44)),
        ("a.p8", HEADER.replace("43", "99999999999").into(), FormatError::FutureVersion(u32::MAX)),
        ("a.lua", b"\x1bLua\x52\0\x93".into(), FormatError::NotText),
        ("a.lua", b"\xff\xfea\0b".into(), FormatError::Truncated),
        ("a.lua", vec![b' '; MAX_FILE_SIZE + 1], FormatError::TooLarge),
    ];
    for (name, file, error) in cases {
        assert_eq!(Cart::read(name, &file).err(), Some(error));
    }
}
