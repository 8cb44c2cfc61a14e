//! Writes `three-laps.input` anew. It follows the computer's advice as a person might: with whole key presses, fifteen
//! times a second.

pub mod game;

use std::fmt::Write;
use std::fs;

use game::{Game, RACER, THREE_LAPS, cart_files};
use kart8_console::Button::{self, Down, Left, O, Right, X};

const HEADER: &str = "\
# Three laps of the first track, written by `cargo run --example record-three-laps`.
# `isolated` keeps it away from your own records.
version 2
seed 0
isolated
";
const NAMES: [(&str, Button); 5] = [("left", Left), ("right", Right), ("down", Down), ("o", O), ("x", X)];
/// A single race, in the pro class, with the first car on the first track.
const MENU_TAPS: [Button; 7] = [O, Down, O, Down, O, O, O];
const REACTION_FRAMES: u32 = 4;

struct Recorder {
    game: Game,
    held: Vec<Button>,
    text: String,
}

fn main() {
    let game = Game::insert(cart_files(), RACER);
    let mut recorder = Recorder { game, held: Vec::new(), text: HEADER.to_owned() };
    recorder.hold(&[], 60);
    for button in MENU_TAPS {
        recorder.hold(&[button], REACTION_FRAMES);
        recorder.hold(&[], 26);
    }
    while recorder.game.is("age<170") {
        recorder.hold(&[], REACTION_FRAMES);
    }
    while recorder.game.is("screen~=finish_screen") {
        let buttons = advice(&mut recorder.game);
        recorder.hold(&buttons, REACTION_FRAMES);
    }
    recorder.hold(&[], 300);
    writeln!(recorder.text, "{} end", recorder.game.machine.frame()).unwrap();
    fs::write(THREE_LAPS, recorder.text).unwrap();
}

impl Recorder {
    fn hold(&mut self, buttons: &[Button], frames: u32) {
        if buttons != self.held {
            write!(self.text, "{}", self.game.machine.frame()).unwrap();
            for (name, button) in NAMES {
                if buttons.contains(&button) {
                    write!(self.text, " {name}").unwrap();
                }
            }
            self.text.push('\n');
            self.held = buttons.to_vec();
        }
        self.game.hold(buttons, frames);
    }
}

/// Asking draws random numbers, so the machine is put back afterwards.
fn advice(game: &mut Game) -> Vec<Button> {
    let before = game.machine.snapshot();
    game.run("player.flair=99 steer,pedal,hopping=computer_controls(player)");
    let [steer, pedal, hopping] = game.numbers("steer,pedal,tonum(hopping==true)")[..] else {
        panic!("three controls")
    };
    game.machine.restore(&before);
    let advised = [steer < -0.4, steer > 0.4, pedal < 0.0, pedal > 0.0, hopping > 0.0];
    NAMES.iter().zip(advised).filter(|(_, is_advised)| *is_advised).map(|((_, button), _)| *button).collect()
}
