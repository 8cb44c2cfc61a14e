//! Every cart would run on PICO-8.

use kart8_console::cart::{CODE_BLOCK_SIZE, Cart, Source, compressed_size};
use kart8_console::dialect::{CHARACTER_LIMIT, TOKEN_LIMIT, counted_tokens};
use kart8_console::{Area, Button, Files};

use crate::game::{CIRCUIT, Class, DESIGNED_TRACKS, EDITOR, Game, MENU, Mode, RACE, RACER, RESULTS, cart_files};

/// Short of 1, because the console's model of the CPU may count low.
const CPU_LIMIT: f64 = 0.8;
/// How much larger PICO-8's own compressor has been seen to make a cart.
const WORST_COMPRESSION: f64 = 1.043;

#[test]
fn the_code_fits_with_a_twentieth_to_spare() {
    let files = cart_files();
    for name in [RACER, MENU, RACE, RESULTS, EDITOR] {
        let cart = Cart::read(name, &files.read(Area::Cart, name).unwrap()).unwrap();
        let source = Source::expand(&cart, name, &files).unwrap();
        let shares = [
            counted_tokens(&source).unwrap().len() as f64 / TOKEN_LIMIT as f64,
            source.text().len() as f64 / CHARACTER_LIMIT as f64,
            compressed_size(source.text()) as f64 * WORST_COMPRESSION / CODE_BLOCK_SIZE as f64,
        ];
        assert!(shares.iter().all(|&share| share <= 0.95), "{name}: {shares:?}");
        assert_eq!(cart.label.is_some(), [RACER, EDITOR].contains(&name), "{name}");
    }
}

fn peak_cpu(game: &mut Game, buttons: &[Button], frames: u32) -> f64 {
    let readings = (0..frames).map(|_| {
        game.hold(buttons, 1);
        game.machine.usage().cpu
    });
    readings.fold(0.0, f64::max)
}

/// Draws a whole lap of each track from the back of the pack.
fn assert_frame_rate(mode: Mode, rate: u32) {
    for track in (1..=DESIGNED_TRACKS).chain([CIRCUIT]) {
        let mut game = Game::on_the_grid(mode, Class::Ace, track);
        game.hand_over_to("expert");
        game.hold(&[], 4);
        let mut peak = 0.0_f64;
        while game.is("#player.laps==0") {
            peak = peak.max(peak_cpu(&mut game, &[], 30));
            assert_eq!(u32::from(game.machine.usage().frame_rate), rate, "track {track}");
        }
        println!("track {track} at {rate} frames a second: stat(1) peaks at {peak:.2}");
        assert!(peak < CPU_LIMIT, "track {track} peaks at {peak}");
    }
}

#[test]
fn one_player_holds_60_frames_a_second_on_every_track() {
    assert_frame_rate(Mode::SingleRace, 60);
}

#[test]
fn two_players_hold_30() {
    assert_frame_rate(Mode::TwoPlayers, 30);
}

#[test]
fn so_does_one_player_deep_among_the_trees() {
    let mut game = Game::on_the_grid(Mode::SingleRace, Class::Ace, 1);
    game.run("hit_roadside=function() end player.x=-9");
    let peak = peak_cpu(&mut game, &[Button::O, Button::Left], 500);
    assert!(game.is("player.z>40"));
    assert!(peak < 1.0, "{peak}");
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
