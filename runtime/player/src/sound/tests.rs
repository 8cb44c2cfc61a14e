//! Banks, snippets, transfers and previews together.

use kart8_console::hardware::address::ROM_END;
use kart8_console::hardware::ram::Ram;
use kart8_console::hardware::sound::score::{Mark, Pattern, SfxBytes};
use kart8_console::hardware::sound::{render_music, render_sfx};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::transfer::Transfer;
use super::*;

const FIRST_INSTRUMENT: u8 = 8;

fn beep(pitch: u8, instrument: u8) -> SfxBytes {
    let mut sfx = SfxBytes::silent(2);
    sfx.set_row(0, Note { pitch, instrument, volume: 5, effect: 0 }.into());
    sfx
}

fn pattern(parts: &[u8], marks: &[Mark]) -> Pattern {
    let mut pattern = Pattern::EMPTY;
    for (channel, &sfx) in parts.iter().enumerate() {
        pattern.set_sfx(channel, Some(sfx));
    }
    for &mark in marks {
        pattern.set_mark(mark, true);
    }
    pattern
}

fn bank(sfx: &[(u8, SfxBytes)], patterns: &[(u8, Pattern)]) -> Bank {
    let mut bank = Bank::default();
    for &(number, sfx) in sfx {
        *bank.sfx_mut(number) = sfx;
    }
    for &(number, pattern) in patterns {
        *bank.pattern_mut(number) = pattern;
    }
    bank
}

fn ram(bank: &Bank) -> Ram {
    let mut ram = Ram::default();
    bank.write(&mut ram[..]);
    ram
}

/// Patterns 4 and 5 loop, and one of their parts is played on sfx 0.
fn song() -> Bank {
    bank(
        &[(0, beep(30, Note::SAW)), (10, beep(24, FIRST_INSTRUMENT)), (11, beep(12, Note::SQUARE))],
        &[(4, pattern(&[10, 11], &[Mark::LoopStart])), (5, pattern(&[11], &[Mark::LoopBack]))],
    )
}

#[test]
fn a_snippet_is_counts_then_numbered_sfx_then_patterns_with_a_digit_of_marks() {
    // Pitch 12, waveform 3 and volume 5 are 0x0acc, low byte first.
    let sfx = format!("0bcc0a{}00020000", "0000".repeat(31));
    assert_eq!(Snippet::of_sfx(&song(), [11]).to_string(), format!("[sfx]0100{sfx}[/sfx]"));
    assert_eq!(Snippet::of_patterns(&song(), [5]).to_string(), format!("[sfx]0101{sfx}0b4243442[/sfx]"));
}

#[test]
fn a_snippet_is_found_in_a_post_and_across_lines() {
    let snippet = Snippet::of_patterns(&song(), 4..6);
    let mut text = snippet.to_string().to_uppercase();
    text.insert_str(40, "\r\n\u{a0} ");
    assert_eq!(Snippet::parse(&format!("\u{feff}Try this [sfx] tag, café:\n{text} bye")).unwrap(), snippet);
}

#[test]
fn a_damaged_snippet_is_refused_with_the_cause() {
    let good = Snippet::of_sfx(&song(), [11]).to_string();
    for (text, cause) in [
        ("hello".to_owned(), "no [sfx] text"),
        (good[..50].to_owned(), "cut short"),
        (good.replace("cc0a", "cc"), "has 140 digits, and should have 142"),
        (good.replace("cc0a", "cc0é"), "'é'"),
        (good.replace("01000b", "010040"), "names sfx 64"),
        ("[sfx]ff00[/sfx]".to_owned(), "claims 255 sfx"),
        ("[sfx]0000[/sfx]".to_owned(), "empty"),
    ] {
        let message = Snippet::parse(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_rest_an_instrument_and_the_pattern_that_ends_a_tune_are_in_use() {
    let bank = bank(&[(9, beep(24, FIRST_INSTRUMENT + 2))], &[(1, pattern(&[20], &[]))]);
    let usage = Usage::of(&bank);
    let uses = [2, 3, 9, 20].map(|number| usage.sfx(number));
    assert_eq!(uses, [SfxUse::Instrument, SfxUse::Free, SfxUse::Effect, SfxUse::Music]);
    assert_eq!(usage.free_patterns(), [0..1, 3..64]);
}

#[test]
fn patterns_of_zeros_are_padding_unless_one_stands_alone() {
    let zeros = pattern(&[0; 4], &[]);
    let bank = bank(&[(0, beep(24, 0))], &[(0, zeros), (10, zeros), (11, zeros)]);
    assert_eq!([0, 10, 11].map(|number| bank.is_vacant(number)), [false, true, true]);
}

#[test]
fn a_copied_tune_sounds_the_same_and_spares_what_was_there() {
    let before = bank(&[(0, beep(1, 0)), (8, beep(2, 0)), (10, beep(3, 0))], &[(0, pattern(&[8], &[]))]);
    let mut transfer = Transfer::to(before.clone());
    assert_eq!(transfer.add_tune(&Snippet::of_tune(&song(), 4)).unwrap(), 2);
    let after = transfer.finish();
    assert_eq!(render_music(&ram(&after), 2), render_music(&ram(&song()), 4));
    assert_eq!(after.pattern_after(3), Some(2));
    assert_eq!(render_music(&ram(&after), 0), render_music(&ram(&before), 0));
    assert_eq!([0, 8, 10].map(|sfx| after.sfx_bytes(sfx)), [0, 8, 10].map(|sfx| before.sfx_bytes(sfx)));
}

#[test]
fn patterns_pasted_in_their_own_cart_share_its_sfx() {
    let mut transfer = Transfer::to(song());
    transfer.paste_patterns(&Snippet::of_patterns(&song(), 4..6), 20).unwrap();
    let mut expected = song();
    *expected.pattern_mut(20) = song().pattern(4);
    *expected.pattern_mut(21) = song().pattern(5);
    assert_eq!(transfer.finish(), expected);
}

#[test]
fn a_new_loop_start_stays_out_of_another_tunes_loop() {
    let target = bank(&[(8, beep(1, 0))], &[(0, pattern(&[8], &[Mark::Stop])), (9, pattern(&[8], &[Mark::LoopBack]))]);
    assert_eq!(Transfer::to(target).add_tune(&Snippet::of_tune(&song(), 4)).unwrap(), 10);
}

#[test]
fn an_effect_keeps_its_number_if_it_can_and_brings_its_instrument() {
    let mut transfer = Transfer::to(bank(&[(0, beep(1, 0)), (10, beep(2, 0))], &[]));
    transfer.add_effects(&song(), &[10, 11]).unwrap();
    let moves: Vec<_> = transfer.moves().iter().map(|moved| (moved.from, moved.to)).collect();
    assert_eq!(moves, [(0, 1), (11, 11), (10, 8)]);
    assert_eq!(render_sfx(&ram(&transfer.finish()), 8), render_sfx(&ram(&song()), 10));
}

#[test]
fn an_instrument_with_no_place_is_an_error() {
    let full: Vec<_> = (0..8).map(|number| (number, beep(number, 0))).collect();
    let error = Transfer::to(bank(&full, &[])).add_effects(&song(), &[10]).unwrap_err();
    assert_eq!(error.to_string(), "instrument 0 needs one of sfx 0 to 7, and all are in use");
}

#[test]
fn a_preview_gives_the_consoles_own_samples_less_the_muted_channels() {
    let hear = |bank: &Bank, muted| {
        let mut preview = Preview::default();
        preview.muted = muted;
        preview.play_music(bank, 4, 0);
        let mut frames = vec![Vec::new(); 10];
        for frame in &mut frames {
            preview.mix(bank, frame);
        }
        frames.concat()
    };
    assert_eq!(hear(&song(), [false; 4]), render_music(&ram(&song()), 4)[..3675]);
    let mut alone = song();
    alone.pattern_mut(4).set_sfx(0, None);
    assert_eq!(hear(&song(), [true, false, false, false]), hear(&alone, [false; 4]));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_survive_a_bank_and_a_snippet(sound in prop::collection::vec(any::<u8>(), Bank::ADDRESSES.len())) {
        let mut data = vec![0; ROM_END];
        data[Bank::ADDRESSES].copy_from_slice(&sound);
        let bank = Bank::read(&data);
        prop_assert_eq!(bank.to_bytes(), sound);
        let snippet = Snippet::of_patterns(&bank, 0..64);
        prop_assert_eq!(Snippet::parse(&snippet.to_string()).unwrap(), snippet);
    }
}
