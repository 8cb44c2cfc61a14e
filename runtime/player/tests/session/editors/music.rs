//! The music editor.

use kart8_console::hardware::sound::score::Pattern;
use kart8_player::editor::TabKind;
use kart8_player::input::MouseButton;
use kart8_player::sound::Bank;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::listening::{bank, heard, names, pitch_heard, slot};
use super::rig::{CART, DRAWS_MAP, Rig, cart_with};

fn rig() -> Rig {
    Rig::new(TabKind::Music, DRAWS_MAP)
}

fn pattern(number: i32) -> (i32, i32) {
    (13 + number % 16 * 17, 20 + number / 16 * 10)
}

fn note(channel: i32, row: i32) -> (i32, i32) {
    (19 + 33 * channel, 112 + 7 * row)
}

fn roll(row: i32, pitch: i32) -> (i32, i32) {
    (150 + 2 * pitch, 112 + 7 * row)
}

/// Two patterns that loop, of which the first has two channels.
fn tune() -> Rig {
    let mut rig = rig();
    rig.keys("q q q ctrl+right home z z z ctrl+left-bracket equals home t t t ctrl+right-bracket minus home");
    rig
}

#[test]
fn typing_in_a_channel_that_is_off_gives_it_a_free_sfx_at_the_tunes_speed() {
    let mut rig = rig();
    rig.keys("q w comma comma equals e");
    rig.click(note(2, 3));
    rig.keys("r");
    let bank = bank(&rig);
    assert_eq!(
        [0, 1].map(|number| bank.pattern(number)),
        [Pattern([8, 0x42, 0x43, 0x44]), Pattern([9, 0x42, 10, 0x44])]
    );
    assert_eq!([8, 9, 10].map(|sfx| names(&bank, sfx)), ["c2 d2", "e2", ". . . f2"]);
    assert_eq!([8, 9, 10].map(|sfx| bank.sfx(sfx).speed()), [14; 3]);
}

#[test]
fn a_saved_tune_loops_between_its_marks() {
    let mut rig = tune();
    rig.keys("ctrl+s");
    let stored = Bank::read(&rig.stored(CART));
    assert_eq!((stored.tune(0), stored.pattern_after(1)), (vec![0, 1], Some(0)));
    rig.keys("equals ctrl+period");
    assert_eq!(bank(&rig).pattern_after(1), None);
}

#[test]
fn mute_and_solo_change_what_is_heard_and_not_the_cart() {
    let mut rig = tune();
    heard(&mut rig, 20);
    let before = bank(&rig);
    rig.keys("ctrl+left alt+m space");
    assert_eq!(pitch_heard(&mut rig), 12);
    rig.keys("alt+s");
    assert_eq!(pitch_heard(&mut rig), 24);
    assert_eq!(bank(&rig), before);
}

#[test]
fn the_cursor_follows_the_music_until_it_is_moved_and_notes_are_entered_as_it_plays() {
    let mut rig = tune();
    rig.keys("space");
    // A row lasts 16 * 183 / 367.5 frames, so this is row 2 of the next pattern.
    heard(&mut rig, 275);
    rig.keys("i end");
    heard(&mut rig, 30);
    rig.keys("up p");
    assert_eq!(names(&bank(&rig), 10), format!("g2 g2 c3 {}e3", ". ".repeat(27)));
}

#[test]
fn the_roll_is_drawn_in_and_cleared() {
    let mut rig = rig();
    rig.drag(&[roll(0, 24), roll(3, 30)]);
    rig.drag_with(MouseButton::Right, &[roll(1, 50)]);
    assert_eq!(names(&bank(&rig), 8), "c2 . e2 f#2");
}

#[test]
fn patterns_pasted_in_another_cart_bring_their_sfx_into_free_slots() {
    let mut source = tune();
    source.holding("shift", |rig| rig.click(pattern(1)));
    source.keys("ctrl+c");
    let mut rig = rig();
    rig.keys("m");
    rig.click(pattern(20));
    rig.clipboard = source.clipboard;
    rig.keys("ctrl+v");
    let bank = bank(&rig);
    assert_eq!((bank.tune(20), bank.pattern_after(21)), (vec![20, 21], Some(20)));
    assert_eq!([bank.pattern(20).sfx(1), bank.pattern(21).sfx(1)], [Some(10), Some(11)]);
    assert_eq!([8, 9, 10, 11].map(|sfx| names(&bank, sfx)), ["b1", "c2 c2 c2", "c1 c1 c1", "g2 g2 g2"]);
}

#[test]
fn a_channel_is_given_an_sfx_a_copy_of_it_and_switched_off_and_on() {
    let mut rig = tune();
    rig.click(slot(8));
    rig.keys("ctrl+d w ctrl+t");
    assert_eq!(bank(&rig).pattern(0).sfx(1), None);
    rig.keys("ctrl+t");
    assert_eq!(bank(&rig).pattern(0).sfx(1), Some(11));
    assert_eq!([8, 11].map(|sfx| names(&bank(&rig), sfx)), ["c2 c2 c2", "d2 c2 c2"]);
}

#[test]
fn music_plays_on_in_the_sfx_editor_and_stops_when_the_editors_close() {
    let mut rig = tune();
    heard(&mut rig, 20);
    rig.keys("alt+s space ctrl+enter");
    assert_eq!(pitch_heard(&mut rig), 12);
    rig.keys("f12 f12");
    heard(&mut rig, 2);
    assert!(heard(&mut rig, 2).iter().all(|&sample| sample == 0));
}

#[test]
fn looking_at_every_sfx_and_pattern_changes_no_byte() {
    let cart = cart_with(DRAWS_MAP, |data| {
        for address in Bank::ADDRESSES {
            data[address] = (address * address / 7) as u8;
        }
    });
    let mut rig = Rig::with_files(TabKind::Music, &[(CART, &cart)]);
    for keys in ["space equals", "equals tab space"] {
        for _ in 0..64 {
            rig.keys(keys);
            heard(&mut rig, 1);
            rig.screen.draw();
        }
        rig.keys("ctrl+s alt+left");
    }
    assert!(rig.file(CART) == cart);
}

const KEYS: &str = "q shift+z 5 p backspace delete enter shift+delete up down left right shift+down shift+right ctrl+right \
    end ctrl+a tab space shift+space minus equals comma right-bracket shift+left-bracket ctrl+c ctrl+x ctrl+v ctrl+t \
    ctrl+d ctrl+enter ctrl+shift+g alt+2 alt+6 alt+m apostrophe";

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_done_to_whatever_sound_can_be_drawn_and_undone(
        sound in prop::collection::vec(any::<u8>(), Bank::ADDRESSES.len()),
        tab in prop::sample::select(vec![TabKind::Sfx, TabKind::Music]),
        steps in prop::collection::vec((prop::sample::select(Vec::from_iter(KEYS.split(' '))), (0..280, 12..230), (-20..440, -20..260)), 30),
    ) {
        let cart = cart_with("music(9) function _draw() end", |data| data[Bank::ADDRESSES].copy_from_slice(&sound));
        let mut rig = Rig::with_files(tab, &[(CART, &cart)]);
        let before = rig.ram();
        for &(keys, from, to) in &steps {
            rig.keys(keys);
            rig.drag(&[from, to]);
            heard(&mut rig, 1);
            rig.screen.draw();
        }
        for _ in 0..2 * steps.len() {
            rig.keys("ctrl+z");
        }
        prop_assert!(rig.ram() == before);
    }
}
