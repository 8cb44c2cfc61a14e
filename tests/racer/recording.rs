//! A whole race from `three-laps.input`, which `kart8 racer --input` also plays.

use std::collections::BTreeMap;
use std::fs;

use kart8_console::Button;

use crate::game::{ARROWS, Game, RACER, THREE_LAPS, cart_files};

#[test]
fn a_recording_of_arrow_keys_finishes_three_laps_and_its_best_is_kept() {
    let mut game = Game::insert(cart_files(), RACER);
    let mut held = Vec::new();
    for (frame, buttons) in changes() {
        game.hold(&held, frame - game.machine.frame() as u32);
        held = buttons;
    }
    assert!(game.is("screen==results_screen"), "if the driving has changed, `cargo run --example record-three-laps`");
    assert!(game.number("player.place") <= 3.0);
    let laps = game.numbers("unpack(player.laps)");
    assert_eq!(laps.len(), 3);
    assert!((laps.iter().sum::<f64>() - game.number("player.time")).abs() < 0.001);

    let mut game = game.reopen(RACER);
    assert_eq!(game.number("best_lap"), laps.into_iter().fold(f64::MAX, f64::min));
    game.tap(&[Button::Up, Button::Right]);
    assert!(game.is("not best_lap"), "the next track has a record of its own");
}

fn changes() -> BTreeMap<u32, Vec<Button>> {
    let button = |word| ARROWS.iter().find(|(name, _)| *name == word).unwrap().1;
    let text = fs::read_to_string(THREE_LAPS).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#')).map(str::split_whitespace);
    lines.map(|mut words| (words.next().unwrap().parse().unwrap(), words.map(button).collect())).collect()
}
