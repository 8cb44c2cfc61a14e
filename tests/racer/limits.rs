//! Both carts would run on PICO-8.

use kart8_console::cart::{CODE_BLOCK_SIZE, Cart, Source, compressed_size};
use kart8_console::dialect::{CHARACTER_LIMIT, TOKEN_LIMIT, counted_tokens};
use kart8_console::{Area, Button, Files};

use crate::game::{EDITOR, Game, RACER, cart_files};

/// Short of 1, because the costs for which there is no reading from PICO-8 may count low.
const CPU_LIMIT: f64 = 0.9;

#[test]
fn the_code_fits_and_there_is_a_label() {
    let files = cart_files();
    for name in [RACER, EDITOR] {
        let cart = Cart::read(name, &files.read(Area::Cart, name).unwrap()).unwrap();
        let source = Source::expand(&cart, name, &files).unwrap();
        assert!(counted_tokens(&source).unwrap().len() <= TOKEN_LIMIT, "{name}");
        assert!(source.text().len() <= CHARACTER_LIMIT, "{name}");
        assert!(compressed_size(source.text()) <= CODE_BLOCK_SIZE, "{name}");
        assert!(cart.label.is_some(), "{name}");
    }
}

fn peak_cpu(game: &mut Game, buttons: &[Button], frames: u32) -> f64 {
    let readings = (0..frames).map(|_| {
        game.hold(buttons, 1);
        game.machine.usage().cpu
    });
    readings.fold(0.0, f64::max)
}

#[test]
fn a_lap_of_every_track_keeps_within_the_cpu_budget() {
    let designed = Game::start(cart_files(), RACER).number("#tracks") as usize;
    assert!(designed >= 3);
    // The last is a generated circuit.
    for track in 1..=designed + 1 {
        let mut game = Game::on_the_grid(track);
        game.hand_over_to_the_computer();
        let peak = peak_cpu(&mut game, &[], 40 * 60);
        println!("track {track}: stat(1) peaks at {peak:.2}");
        assert!(game.is("#player.laps>0"), "track {track}");
        assert!(peak < CPU_LIMIT, "track {track} peaks at {peak}");
        assert_eq!(game.machine.usage().frame_rate, 60);
    }
}

#[test]
fn the_editor_keeps_within_it_while_rebuilding_the_road() {
    let mut game = Game::start(cart_files(), EDITOR);
    game.tap(&[Button::Down]);
    let peak = peak_cpu(&mut game, &[Button::Right], 120);
    println!("editor: stat(1) peaks at {peak:.2}");
    assert!(game.is("road[1].ct>15"));
    assert!(peak < 1.0, "{peak}");
}
