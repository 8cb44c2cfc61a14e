//! The ways from screen to screen, and from cart to cart.

use kart8_console::Button::{Down, Left, O, Right, Up, X};

use crate::game::{Class, Game, MENU, Mode, RACE, RACER, RESULTS, cart_files};
use crate::support::Sandbox;

#[test]
fn x_goes_back_from_every_screen() {
    for (mode, screens) in [(Mode::Cup, 4), (Mode::SingleRace, 3), (Mode::TimeTrial, 2), (Mode::TwoPlayers, 3)] {
        let mut game = Game::in_mode(mode);
        game.tap(&vec![O; screens - 1]);
        for step in (0..screens).rev() {
            game.tap(&[X]);
            assert_eq!(game.number("step"), step as f64);
        }
        game.tap(&[X, X]);
        assert_eq!(game.machine.cart_path(), RACER);
    }
}

#[test]
fn the_arrows_alone_reach_a_race() {
    let mut game = Game::start(cart_files(), RACER);
    game.tap(&[Up, Right, Right, Up, Up, Up]);
    assert_eq!(game.machine.cart_path(), RACE);
}

#[test]
fn the_second_cup_and_its_secret_tracks_start_locked() {
    let mut game = Game::in_mode(Mode::Cup);
    game.tap(&[O, O, Right, O]);
    assert!(game.is("screen==cup_screen"));

    let mut game = Game::in_mode(Mode::TimeTrial);
    game.tap(&[O]);
    let mut open = 0;
    while game.is("not is_locked()") {
        open += 1;
        game.tap(&[Right]);
    }
    assert_eq!(open, 6);
    game.tap(&[O]);
    assert_eq!(game.machine.cart_path(), MENU);
}

#[test]
fn the_results_lead_to_a_retry_or_to_the_tracks_with_the_choices_kept() {
    let mut game = Game::on_the_grid(Mode::SingleRace, Class::Pro, 2);
    game.finish_with("expert");
    game.run("sorted=true for i=2,6 do sorted=sorted and game.results[i].time>=game.results[i-1].time end");
    assert!(game.is("sorted"));
    game.tap(&[Down]);
    game.skip_countdown();
    game.finish_with("expert");
    game.tap(&[O, Left]);
    assert!(game.is("screen==track_screen and game.class==2 and game.choice==1"));
}

#[test]
fn a_cart_that_is_started_alone_goes_to_the_title() {
    for cart in [MENU, RACE, RESULTS] {
        assert_eq!(Game::start(cart_files(), cart).machine.cart_path(), RACER);
    }
}

#[test]
fn a_pasted_road_is_raced_as_it_stands() {
    let road = "road={
 {ct=10,tu=0,bgl=bg_tree,bgr=bg_tree},
 {ct=7,tu=-.25,pi=-.75,bgl=bg_house,bgr=bg_sign},

 {ct=8,tu=.5,pi=.75,tnl=true}, 
 {ct=15,tu=0.05,bgc=bg_beams},
}";
    let mut game = Game::start(cart_files().with("road/first_road.lua", road), RACER);
    game.open_mode(Mode::TimeTrial);
    game.tap(&[O, O]);
    game.skip_countdown();
    assert_eq!(game.number("lap_length/slices_per_ct"), 40.0);
    assert!(game.is("slice_at(60).tunnel and slice_at(84).props[1].kind.name=='beams'"));
    game.finish_with("expert");
}

#[test]
fn the_first_track_is_the_tutorials() {
    let mut game = Game::start(cart_files(), RACER);
    assert_eq!(game.numbers("#track.road,lap_length/slices_per_ct"), [19.0, 142.0]);
}

#[test]
fn an_export_packs_every_cart_without_a_warning() {
    let sandbox = Sandbox::default();
    let cart = concat!(env!("CARGO_MANIFEST_DIR"), "/carts/racer.p8");
    let output = sandbox.command(crate::support::PROGRAM).args(["export", cart, "game", "--exe"]).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && !said.contains("warning"), "{said}");
    for name in [MENU, RACE, RESULTS, "road-editor.p8"] {
        assert!(said.contains(name), "{said}");
    }
}
