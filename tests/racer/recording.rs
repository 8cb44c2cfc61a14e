//! A whole race from `three-laps.input`, which `kart8 racer --input` also plays.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use kart8_console::Button;

use crate::game::{Game, RACER, cart_files};

const RECORDING: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/racer/three-laps.input");
const ARROWS: [(&str, Button); 4] =
    [("left", Button::Left), ("right", Button::Right), ("up", Button::Up), ("down", Button::Down)];

#[test]
fn a_recording_of_arrow_keys_finishes_three_laps_and_its_best_is_kept() {
    let mut game = Game::insert(cart_files(), RACER);
    let mut held = Vec::new();
    for (frame, buttons) in changes() {
        game.hold(&held, frame - game.machine.frame() as u32);
        held = buttons;
    }
    assert!(game.is("screen==results_screen"), "if the driving has changed, run record_three_laps");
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
    let text = fs::read_to_string(RECORDING).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#')).map(str::split_whitespace);
    lines.map(|mut words| (words.next().unwrap().parse().unwrap(), words.map(button).collect())).collect()
}

/// Follows the computer's advice as a person might: with whole key presses, ten times a second.
#[test]
#[ignore = "rewrites three-laps.input"]
fn record_three_laps() {
    let mut game = Game::insert(cart_files(), RACER);
    let mut text = String::from("# Three laps of the first track, written by the test record_three_laps.\n");
    let mut held = Vec::new();
    while game.machine.frame() < 60 || !game.is("screen==results_screen") {
        let frame = game.machine.frame();
        let buttons = match frame {
            60 | 120 => vec![Button::Up],
            0..300 => Vec::new(),
            _ => advice(&mut game),
        };
        if buttons != held {
            let names = ARROWS.iter().filter(|(_, button)| buttons.contains(button));
            writeln!(text, "{}", names.fold(frame.to_string(), |line, (name, _)| line + " " + name)).unwrap();
        }
        game.hold(&buttons, 6);
        held = buttons;
    }
    writeln!(text, "{}", game.machine.frame()).unwrap();
    fs::write(RECORDING, text).unwrap();
}

fn advice(game: &mut Game) -> Vec<Button> {
    let [steer, pedal] = game.numbers("computer_controls(player)")[..] else { panic!("two controls") };
    let wishes = [steer < -0.45, steer > 0.45, pedal > 0.0, pedal < 0.0];
    ARROWS.iter().zip(wishes).filter(|(_, wish)| *wish).map(|((_, button), _)| *button).collect()
}
