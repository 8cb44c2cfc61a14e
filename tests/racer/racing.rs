//! The rules of the road.

use kart8_console::Button;

use crate::game::{Game, RACER, cart_files};

/// Where things are on the first track, in slices past the start line.
const FIRST_STRAIGHT: u32 = 4;
const TUNNEL_MOUTH: u32 = 76;

/// The player alone at full speed.
fn flying(z: u32, x: f64) -> Game {
    let mut game = Game::on_the_grid(1);
    game.run(&format!("cars={{player}} player.z,player.x,player.speed={z},{x},full_speed"));
    game
}

#[test]
fn the_throttle_alone_leaves_the_road_and_loses() {
    let mut game = Game::on_the_grid(1);
    game.hold_until(&[Button::O], "player.on_grass");
    assert!(game.is("#player.laps==0"));
    game.hold_until(&[Button::O], "screen==results_screen");
    assert!(game.is("#cars==6 and player.place==6 and has_finished(cars[5])"));
}

#[test]
fn the_title_runs_a_demo_that_sets_no_record() {
    let mut game = Game::start(cart_files(), RACER);
    game.hold_until(&[], "#player.laps==1");
    assert!(game.is("screen==title_screen and not best_lap"));
}

#[test]
fn grass_and_brakes_are_slow() {
    let speed_after = |x, button| {
        let mut game = flying(FIRST_STRAIGHT, x);
        game.hold(&[button], 30);
        game.number("player.speed/full_speed")
    };
    assert!(speed_after(0.0, Button::Up) >= 1.0);
    assert!(speed_after(3.6, Button::Up) < 0.6);
    assert!(speed_after(0.0, Button::Down) < 0.75);
    assert_eq!(speed_after(0.0, Button::X), speed_after(0.0, Button::Down));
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
    assert!(game.is("player.x+car_width/2<=tunnel_width and player.speed<full_speed*.75"));
}

#[test]
fn running_into_a_rival_costs_speed() {
    let mut game = Game::on_the_grid(1);
    game.run("rival=cars[1] cars={rival,player} rival.z,rival.x,rival.speed=6,rival.lane,.1");
    game.run("player.z,player.x,player.speed=4,rival.x,full_speed");
    game.hold(&[Button::Up], 8);
    assert!(game.is("player.z<rival.z and player.speed<rival.speed"));
}

#[test]
fn faster_rivals_overtake_slower_ones() {
    let mut game = Game::on_the_grid(1);
    game.run("fast,slow=cars[1],cars[5] cars={slow,fast} player=fast fast.z,slow.z,fast.x=-8,0,slow.x");
    game.run("for i=1,1500 do step_race(computer_controls) end");
    assert!(game.is("fast.place==1 and slow.place==2"));
}

#[test]
fn crests_and_tunnel_walls_hide_cars() {
    let shows = |road: &str, distance: u32| {
        let mut game = Game::on_the_grid(1);
        game.run(&format!("build_track({road}) follow(0,0) rival=cars[1] rival.z,rival.x={distance},0"));
        game.run("draw_world{} memcpy(0xe000,0x6000,0x2000) draw_world{rival}");
        game.run("differs=false for i=0,0x1fff do differs=differs or @(0x6000+i)~=@(0xe000+i) end");
        game.is("differs")
    };
    assert!(shows("{{ct=30,tu=0}}", 25));
    assert!(!shows("{{ct=6,tu=0},{ct=1,tu=0},{ct=20,tu=0,pi=1},{ct=9,tu=0,pi=1}}", 25));
    let bend = |tunnel| format!("{{{{ct=7,tu=0}},{{ct=20,tu=.5,tnl={tunnel}}},{{ct=9,tu=0}}}}");
    assert!(shows(&bend(false), 30));
    assert!(!shows(&bend(true), 30));
}

#[test]
fn the_engine_note_rises_with_speed() {
    let mut game = Game::on_the_grid(1);
    let pitch = "@(0x3200+engine_sfx*68)%64";
    let idling = game.number(pitch);
    game.hold(&[Button::Up], 150);
    assert!(game.is("stat(46+engine_channel)==engine_sfx and stat(57)"));
    assert!(game.number(pitch) > idling + 6.0);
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
    assert_eq!(game.number("lap_length/slices_per_ct"), 40.0);
    assert!(game.is("slice_at(60).tunnel and slice_at(84).props[1].kind==bg_beams"));
    game.hold_until(&[], "#player.laps==1");
}

#[test]
fn the_first_track_is_the_tutorials() {
    let mut game = Game::start(cart_files(), RACER);
    assert_eq!(game.numbers("#track.road,lap_length/slices_per_ct"), [19.0, 142.0]);
}
