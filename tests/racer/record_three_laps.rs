//! Writes `three-laps.input` anew. It follows the computer's advice as a person might: with whole key presses, ten times
//! a second.

pub mod game;

use std::fmt::Write;
use std::fs;

use game::{ARROWS, Game, RACER, THREE_LAPS, cart_files};
use kart8_console::Button;

fn main() {
    let mut game = Game::insert(cart_files(), RACER);
    let mut text =
        String::from("# Three laps of the first track, written by `cargo run --example record-three-laps`.\n");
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
    fs::write(THREE_LAPS, text).unwrap();
}

fn advice(game: &mut Game) -> Vec<Button> {
    let [steer, pedal] = game.numbers("computer_controls(player)")[..] else { panic!("two controls") };
    let advised = [steer < -0.45, steer > 0.45, pedal > 0.0, pedal < 0.0];
    ARROWS.iter().zip(advised).filter(|(_, is_advised)| *is_advised).map(|((_, button), _)| *button).collect()
}
