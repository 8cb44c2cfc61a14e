use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{HEADER, with_code};
use crate::MemoryFiles;
use crate::cart::compression::{legacy, pxa};
use crate::cart::{Cart, Format, Label, Source, VERSION, compressed_size, edit, p8scii, sheet};
use crate::hardware::address::ROM_END;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() }
}

/// Runs of arbitrary bytes, repeated near and far.
fn code() -> impl Strategy<Value = Vec<u8>> {
    (vec(vec(any::<u8>(), 0..60), 1..20), vec((any::<Index>(), 1..9_usize), 0..120))
        .prop_map(|(words, uses)| uses.iter().flat_map(|(word, times)| word.get(&words).repeat(*times)).collect())
}

fn cart() -> impl Strategy<Value = Cart> {
    let label = vec(1..32_u8, 1..200).prop_map(|colours| Label::from_fn(|x, y| colours[(x + 3 * y) % colours.len()]));
    let data = (vec(any::<u8>(), 1..300), 0..ROM_END, 0..ROM_END);
    (code(), data, proptest::option::of(label), 0..=VERSION).prop_map(
        |(code, (bytes, start, length), label, version)| {
            let mut cart = Cart { label, version, ..with_code(code) };
            for (old, new) in cart.data[start..].iter_mut().take(length).zip(bytes.iter().cycle()) {
                *old = *new;
            }
            cart
        },
    )
}

/// Scraps of the format's own syntax among arbitrary bytes.
fn scraps(words: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let scrap = prop_oneof![4 => select(words).prop_map(Vec::from), 1 => vec(any::<u8>(), 0..4)];
    vec(scrap, 0..40).prop_map(|scraps| scraps.concat())
}

const SECTIONS: &[&str] =
    &["\n", "\r", " ", "0f", "\n__lua__\n", "\n__gfx__\n", "\n__map__\n", "\n__sfx__\n", "\n__music__\n", "\n__x__\n"];
const DIRECTIVES: &[&str] = &["\n", "\n#include a\n", "\n#include b:1\n", "\n-->8\n", "[[", "]]", "--", "'", "\\", "é"];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_format_gives_back_what_it_can_hold(cart in cart()) {
        let reread = |name| Cart::read(name, &cart.write(Format::of(name).unwrap()).unwrap()).unwrap();
        prop_assert_eq!(reread("a.p8"), Cart { code_line: 4, ..cart.clone() });
        prop_assert_eq!(reread("a.p8.png"), cart.clone());
        prop_assert_eq!(reread("a.p8.rom"), Cart { label: None, version: VERSION, ..cart.clone() });
    }

    #[test]
    fn an_edit_is_read_back(before in cart(), after in cart()) {
        for name in ["a.p8", "a.p8.png"] {
            let file = before.write(Format::of(name).unwrap()).unwrap();
            let file = edit(name, &file, |cart| *cart = after.clone()).unwrap();
            let Cart { data, code, label, .. } = Cart::read(name, &file).unwrap();
            prop_assert_eq!((&data, &code, &label), (&after.data, &after.code, &after.label));
        }
    }

    #[test]
    fn a_sheet_survives_being_a_picture(cart in cart()) {
        let image = sheet::decode_png(&sheet::to_image(&cart.data[..]).to_png().unwrap()).unwrap();
        let mut pasted = [0x55; 0x2000];
        sheet::paste(&image, &mut pasted, 0, 0);
        prop_assert_eq!((image.off_palette, &pasted[..]), (0, &cart.data[..0x2000]));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn p8scii_survives_utf8(bytes in vec(any::<u8>(), 0..200)) {
        prop_assert_eq!(p8scii::decode(p8scii::encode(&bytes).as_bytes()), bytes);
    }

    #[test]
    fn code_survives_compression(code in code()) {
        let block = pxa::compress(&code).unwrap();
        prop_assert_eq!(block.len(), compressed_size(&code));
        prop_assert_eq!(pxa::decompress(&block).unwrap(), code);
    }

    #[test]
    fn any_stream_gives_an_error_or_no_more_than_its_length(length: u8, stream in vec(any::<u8>(), 0..300)) {
        let block = [&[0, 0, 0, 0, 0, length, 0, 0][..], &stream].concat();
        for code in [pxa::decompress(&block), legacy::decompress(&block)].into_iter().flatten() {
            prop_assert!(code.len() <= length.into());
        }
    }

    #[test]
    fn editing_any_text_changes_only_what_was_meant(sections in scraps(SECTIONS), address in 0..ROM_END) {
        let file = [HEADER.as_bytes(), &sections].concat();
        let mut expected = Cart::read("a.p8", &file).unwrap();
        expected.data[address] ^= 1;
        let edited = Cart::read("a.p8", &edit("a.p8", &file, |cart| cart.data[address] ^= 1).unwrap()).unwrap();
        prop_assert_eq!(Cart { code_line: expected.code_line, ..edited }, expected);
    }

    #[test]
    fn typed_code_is_the_same_code(code in scraps(DIRECTIVES), a in scraps(DIRECTIVES), b in scraps(DIRECTIVES)) {
        let file = [HEADER.as_bytes(), b"__lua__\n", &code].concat();
        let cart = Cart::read("game.p8", &file).unwrap();
        let files = MemoryFiles::default().with("game.p8", file).with("a", a).with("b", b);
        let source = Source::expand_readable(&cart, "game.p8", &files).unwrap();
        prop_assert_eq!(p8scii::decode(source.typed(0..source.text().len()).as_bytes()), source.text());
    }

    #[test]
    fn every_offset_has_a_place(code in scraps(DIRECTIVES), a in scraps(DIRECTIVES), b in scraps(DIRECTIVES)) {
        let files = MemoryFiles::default().with("a", a).with("b", b);
        let locations = match Source::expand(&with_code(code), "game.p8", &files) {
            Ok(source) => (0..source.text().len() + 2).map(|offset| source.locate(offset)).collect(),
            Err(error) => vec![error.location.unwrap()],
        };
        for location in locations {
            prop_assert!(location.column as usize <= location.source_line.chars().count() + 1);
        }
    }
}
