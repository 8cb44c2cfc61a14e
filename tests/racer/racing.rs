//! The rules of the road.

use kart8_console::{Button, Input};

use crate::game::{Class, Game, Mode};

/// Where things are on the first track, in slices past the start line.
const FIRST_STRAIGHT: u32 = 4;
const TUNNEL_MOUTH: u32 = 76;

fn on_the_grid() -> Game {
    Game::on_the_grid(Mode::SingleRace, Class::Pro, 1)
}

/// The player alone at full speed.
fn flying(z: u32, x: f64) -> Game {
    let mut game = on_the_grid();
    game.run(&format!("cars={{player}} player.z,player.x,player.speed={z},{x},player.top_speed"));
    game
}

#[test]
fn the_throttle_alone_leaves_the_road_and_loses() {
    let mut game = on_the_grid();
    game.hold_until(&[Button::O], "player.on_grass");
    assert!(game.is("#player.laps==0"));
    game.hand_over_to("function() return 0,1 end");
    game.race_until("screen==finish_screen");
    assert!(game.is("#cars==6 and player.place==6 and has_finished(cars[5])"));
}

#[test]
fn grass_and_brakes_are_slow() {
    let speed_after = |x, button| {
        let mut game = flying(FIRST_STRAIGHT, x);
        game.hold(&[button], 30);
        game.number("player.speed/player.top_speed")
    };
    assert!(speed_after(0.0, Button::Up) > 0.99);
    assert!(speed_after(3.6, Button::Up) < 0.6);
    assert!(speed_after(0.0, Button::Down) < 0.75);
}

#[test]
fn scenery_and_hillsides_stop_a_car_but_never_trap_it() {
    for (z, x) in [(20, 5.0), (TUNNEL_MOUTH - 1, 4.2)] {
        let mut game = flying(z, x);
        game.hold(&[Button::Up], 12);
        assert!(game.is("player.speed<0"), "no crash at {z}");
        game.hold_until(&[Button::Up], &format!("player.z>{z}+10"));
    }
}

#[test]
fn tunnel_walls_hold_a_car_in_and_slow_it() {
    let mut game = flying(TUNNEL_MOUTH + 2, 2.0);
    game.hold(&[Button::Up, Button::Right], 60);
    assert!(game.is("player.x+car_width/2<=tunnel_width and player.speed<class.speed*.75"));
}

#[test]
fn running_into_a_rival_costs_speed() {
    let mut game = on_the_grid();
    game.run("rival=cars[1] cars={rival,player} rival.z,rival.x,rival.speed=6,rival.lane,.1");
    game.run("player.z,player.x,player.speed=4,rival.x,class.speed");
    game.hold(&[Button::Up], 8);
    assert!(game.is("player.z<rival.z and player.speed<rival.speed"));
}

/// The player alone, at speed, on an endless bend to the right.
fn in_a_bend(turn: f64) -> Game {
    let mut game = flying(100, -1.0);
    game.run(&format!("build_track{{{{ct=200,tu={turn}}}}}"));
    game
}

#[test]
fn a_drift_holds_a_bend_that_steering_cannot() {
    let leaves_the_road = |buttons: &[Button]| {
        let mut game = in_a_bend(0.55);
        game.run("player.x=2");
        game.hold(buttons, 80);
        game.is("player.x<-road_width")
    };
    assert!(leaves_the_road(&[Button::O, Button::Right]));
    assert!(!leaves_the_road(&[Button::O, Button::Right, Button::X]));
}

#[test]
fn a_longer_drift_is_heard_and_seen_and_gives_a_longer_boost() {
    let mut boosts = Vec::new();
    for (level, spark_colour) in [(1, 12), (2, 10), (3, 8)] {
        let mut game = in_a_bend(0.3);
        game.hold(&[Button::O, Button::Right, Button::X], 4);
        assert!(game.is("player.air>0 and stat(46+effect_channel)==hop_sfx"));
        while !game.is(&format!("charge_level(player)=={level}")) {
            game.hold(&[Button::O, Button::X], 2);
        }
        assert!(game.is("stat(46+effect_channel)==charge_sfx"));
        game.run("cls() draw_racer(player,64,100,25,0)");
        assert!(game.is(&format!("pget(64+15,101)=={spark_colour} or pget(64+14,101)=={spark_colour}")));
        game.hold(&[Button::O], 2);
        assert!(game.is("stat(46+effect_channel)==boost_sfx"));
        boosts.push(game.number("player.boost"));
        game.hold(&[Button::O, Button::Right], 15);
        assert!(game.is("player.speed>player.top_speed*1.1"));
    }
    assert!(boosts[0] < boosts[1] && boosts[1] < boosts[2], "{boosts:?}");
}

#[test]
fn a_drift_earns_nothing_on_a_straight_or_once_on_the_grass() {
    let mut game = in_a_bend(0.0);
    game.hold(&[Button::O, Button::Right, Button::X], 3);
    game.hold(&[Button::O, Button::Left, Button::X], 90);
    assert!(game.is("player.drift==1 and player.charge==0"));

    let mut game = in_a_bend(0.3);
    game.hold_until(&[Button::O, Button::Right, Button::X], "player.on_grass");
    game.hold(&[Button::O], 2);
    assert!(game.is("player.boost==0 and player.charge==0"));
}

#[test]
fn each_car_is_best_at_something() {
    let measure = |setup: &str, buttons: &[Button], frames, result: &str| {
        [1, 2, 3].map(|model| {
            let mut game = in_a_bend(0.0);
            game.run(&format!("player.model={model} set_pace(player) {setup}"));
            game.hold(buttons, frames);
            game.number(result)
        })
    };
    let [coupe, buggy, arrow] = measure("player.speed=0", &[Button::O], 60, "player.speed");
    assert!(buggy > coupe && coupe > arrow, "from a standstill");
    let [coupe, buggy, arrow] = measure("", &[Button::O], 120, "player.speed");
    assert!(arrow > coupe && coupe > buggy, "flat out");
    let [coupe, buggy, arrow] = measure("", &[Button::O, Button::Right], 20, "player.x");
    assert!(buggy > coupe && coupe > arrow, "steering");
}

#[test]
fn only_a_throttle_pressed_on_the_last_lamp_gives_a_flying_start() {
    for (wait, is_boosted) in [(100, false), (170, true)] {
        let mut game = on_the_grid();
        game.run("show(countdown_screen)");
        game.hold(&[], wait);
        game.hold_until(&[Button::O], "screen==race_screen");
        assert_eq!(game.is("player.boost>0"), is_boosted);
    }
}

#[test]
fn the_second_player_has_their_own_buttons_and_view() {
    let mut game = Game::on_the_grid(Mode::TwoPlayers, Class::Pro, 1);
    let mut input = Input::default();
    input.buttons[1] = [Button::Up].into_iter().collect();
    for _ in 0..120 {
        game.machine.step(&input);
    }
    assert!(game.is("#cars==6 and players[1].speed==0 and players[2].speed>.2"));
    // Each sees their own paint where their car is drawn.
    game.run("cars=players players[1].x,players[2].x=0,0 _draw()");
    game.run("function shows(colour,top) for y=top,top+12 do if pget(64,y)==colour then return true end end end");
    assert!(game.is("shows(8,46) and shows(12,111) and not shows(8,111)"));

    game.hand_over_to("function(car) if car.player==1 then return expert(car) end return 0,0 end");
    game.race_until("has_finished(players[1])");
    assert!(game.is("screen==race_screen"), "the race waits for both");
    game.finish_with("expert");
    assert!(game.is("game.results[1].entrant.name=='player 1'"));
}

#[test]
fn the_engine_note_rises_with_speed() {
    let mut game = on_the_grid();
    let pitch = "@(0x3200+engine_sfx*68)%64";
    let idling = game.number(pitch);
    game.hold(&[Button::Up], 150);
    assert!(game.is("stat(46+engine_channel)==engine_sfx and stat(57)"));
    assert!(game.number(pitch) > idling + 6.0);
}
