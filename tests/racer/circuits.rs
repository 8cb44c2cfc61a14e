//! Circuits grown from seeds.

use std::collections::HashSet;
use std::f64::consts::TAU;

use kart8_console::Button;

use crate::game::{CIRCUIT, Class, Game, Mode};

/// Where the built track ends, in laps from its start, and how many times it has turned.
/// This walks the slices that are driven, apart from the cart's own closing and its minimap.
fn walk(game: &mut Game, seed: u32) -> (f64, f64) {
    game.run(&format!("build_track(generate_circuit({seed}).road)"));
    game.run("curves={} for z=0,lap_length-1 do add(curves,slices[z].curve*1024) end");
    let curves = game.numbers("unpack(curves)");
    let (mut x, mut y, mut heading) = (0.0, 0.0, 0.0_f64);
    for curve in &curves {
        heading += curve / 1024.0;
        x += heading.cos();
        y += heading.sin();
    }
    (x.hypot(y) / curves.len() as f64, heading / TAU)
}

#[test]
fn two_hundred_circuits_close_into_loops_and_figures_of_eight() {
    let mut game = Game::in_mode(Mode::SingleRace);
    let (mut shapes, mut roads) = (HashSet::new(), HashSet::new());
    for seed in (0..200).map(|index| index * 2713 % 10_000) {
        let (gap, turns) = walk(&mut game, seed);
        assert!(gap < 0.01, "circuit {seed} misses its start by {gap} laps");
        assert!((turns - turns.round()).abs() < 0.01, "circuit {seed} turns {turns} times");
        shapes.insert(turns.round() as i32);
        roads.insert(game.run("curves[100],curves[300],curves[500]"));
    }
    assert_eq!(shapes, HashSet::from([-1, 0, 1]));
    assert_eq!(roads.len(), 200);
}

#[test]
fn the_computer_laps_a_sample_of_them() {
    let mut game = Game::on_the_grid(Mode::SingleRace, Class::Ace, CIRCUIT);
    for seed in (0..8).map(|index| index * 1249) {
        game.run(&format!("game.seed={seed} function _update60() go_to_menu'again' end"));
        game.hold_until(&[], "track_screen and screen==track_screen");
        game.tap(&[Button::O]);
        game.skip_countdown();
        game.hand_over_to("expert");
        game.race_until("#cars[6].laps>0");
        assert!(game.is(&format!("track.seed=={seed} and clock<50")), "a car took too long on circuit {seed}");
    }
}

#[test]
fn the_seed_is_chosen_with_the_arrows() {
    use Button::{Down, Left, Right, Up};
    let mut game = Game::in_mode(Mode::TimeTrial);
    game.run("game.seed=1290");
    game.tap(&[Up, Left, Down]);
    let first = game.number("checksum");
    game.tap(&[Down, Left, Up]);
    assert!(game.is("track.name=='circuit 1209'"));
    assert_ne!(game.number("checksum"), first);
    game.tap(&[Down, Right, Up, Right]);
    assert!(game.is("screen==track_screen"));
    assert_eq!(game.number("checksum"), first);
}
