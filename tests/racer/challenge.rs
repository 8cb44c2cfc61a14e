//! How hard the classes are, and how the rivals race.

use std::collections::HashSet;

use kart8_console::Button::{O, Right};

use crate::game::{CIRCUIT, Class, DESIGNED_TRACKS, Game, Mode, RACER};

/// Races the loaded track once more, and gives the driver's place.
fn place(game: &mut Game, driver: &str, class: Class, model: usize) -> f64 {
    game.hand_over_to(driver);
    game.run(&format!("srand({model}) class=classes[{}] game.entrants[6].model={model}", class as usize + 1));
    game.run("line_up() show(race_screen)");
    game.race_until("has_finished(player)");
    game.number("player.place")
}

/// From the first round's card to the podium. Gives the final place.
fn drive_cup(game: &mut Game, driver: &str) -> f64 {
    for round in 1..=4 {
        assert!(game.is(&format!("screen==round_screen and game.round=={round}")));
        game.tap(&[O]);
        game.skip_countdown();
        game.finish_with(driver);
        game.tap(&[O]);
        game.hold(&[], 10);
        game.run("total=0 for entrant in all(standings) do total+=entrant.points end");
        assert_eq!(game.number("total"), f64::from(round * (10 + 7 + 5 + 3 + 2 + 1)));
        game.tap(&[O]);
    }
    assert!(game.is("screen==podium_screen"));
    game.number("final_place")
}

fn sun_cup(class: Class) -> Game {
    let mut game = Game::in_mode(Mode::Cup);
    game.pick(class as usize);
    game.tap(&[O, O]);
    game
}

#[test]
fn steering_alone_wins_the_rookie_cup_which_opens_the_next() {
    let mut game = sun_cup(Class::Rookie);
    assert_eq!(drive_cup(&mut game, "steerer"), 1.0);
    assert!(game.is("#unlocked==1"));

    let mut game = game.reopen(RACER);
    game.open_mode(Mode::Cup);
    assert!(game.is("medal_in(1,1)==1 and not medal_in(1,2) and not is_champion()"));
    game.tap(&[O, O, Right, O]);
    assert_eq!(drive_cup(&mut game, "steerer"), 1.0);
    assert!(game.is("game.cup==2 and #unlocked==0"));
}

#[test]
fn steering_alone_wins_no_medal_in_the_ace_cup() {
    let mut game = sun_cup(Class::Ace);
    assert!(drive_cup(&mut game, "steerer") > 3.0);
    assert!(game.is("not has_sun_medal()"));
}

#[test]
fn braking_and_drifting_win_both_ace_cups_and_the_golden_car() {
    let mut game = sun_cup(Class::Ace);
    assert_eq!(drive_cup(&mut game, "expert"), 1.0);
    game.hold(&[], 60);
    game.tap(&[O, O, O]);
    assert!(game.is("star.paint==paints.champion"));
    game.tap(&[O, Right, O]);
    assert_eq!(drive_cup(&mut game, "expert"), 1.0);
}

#[test]
fn on_no_track_and_in_no_car_does_steering_alone_reach_the_ace_podium() {
    for track in (1..=DESIGNED_TRACKS).chain([CIRCUIT]) {
        let mut game = Game::on_the_grid(Mode::SingleRace, Class::Ace, track);
        let places = [1, 2, 3].map(|model| place(&mut game, "steerer", Class::Ace, model));
        println!("track {track}: steering alone comes {places:?}");
        assert!(places.iter().all(|&place| place > 3.0), "track {track}: {places:?}");
    }
}

#[test]
fn rivals_blunder_overtake_and_share_the_wins() {
    let mut game = Game::on_the_grid(Mode::SingleRace, Class::Pro, 3);
    game.hand_over_to("steerer");
    game.run(
        "passes,offs=0,0
        local step=step_race
        function step_race()
            local leader,was_off=cars[1],cars[2].on_grass
            step()
            if clock>10 and cars[1]~=leader then passes+=1 end
            if cars[2].on_grass and not was_off then offs+=1 end
        end",
    );
    let mut winners = HashSet::new();
    for seed in 0..14 {
        game.run(&format!("srand({seed}) line_up() del(cars,player) show(race_screen)"));
        game.race_until("has_finished(cars[1])");
        winners.insert(game.run("cars[1].name"));
    }
    assert!(winners.len() >= 3, "{winners:?}");
    let counts = game.numbers("passes,offs");
    assert!(counts.iter().all(|&count| count >= 14.0), "changes of lead, and trips off the road: {counts:?}");
}
