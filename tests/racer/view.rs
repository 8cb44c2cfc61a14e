//! What the road hides and shows.

use kart8_console::Button;

use crate::game::{Class, Game, Mode, RACER, cart_files};

fn on_the_grid() -> Game {
    let mut game = Game::on_the_grid(Mode::SingleRace, Class::Pro, 1);
    game.run(
        "function count_pixels(colour,left,top,right,bottom)
            local count=0
            for y=top,bottom do for x=left,right do count+=tonum(pget(x,y)==colour) end end
            return count
        end",
    );
    game
}

#[test]
fn crests_and_tunnel_walls_hide_cars() {
    let mut game = on_the_grid();
    let mut shows = |road: &str, distance: u32| {
        game.run(&format!("build_track({road}) player.z,player.x=0,0 rival=cars[1] rival.z,rival.x={distance},0"));
        game.run("draw_traffic(player,{}) without=chr(peek(0x6000,0x2000)) draw_traffic(player,{rival})");
        game.is("without~=chr(peek(0x6000,0x2000))")
    };
    assert!(shows("{{ct=30,tu=0}}", 25));
    assert!(!shows("{{ct=6,tu=0},{ct=1,tu=0},{ct=20,tu=0,pi=1},{ct=9,tu=0,pi=1}}", 25));
    let bend = |tunnel| format!("{{{{ct=7,tu=0}},{{ct=20,tu=.5,tnl={tunnel}}},{{ct=9,tu=0}}}}");
    assert!(shows(&bend(false), 30));
    assert!(!shows(&bend(true), 30));
}

#[test]
fn no_tree_hides_a_car_that_has_left_the_road() {
    let mut game = on_the_grid();
    let mut least = f64::MAX;
    for _ in 0..200 {
        game.hold(&[Button::O, Button::Left], 3);
        least = least.min(game.number("count_pixels(8,0,90,90,118)"));
    }
    assert!(game.is("player.on_grass and player.z>10"));
    // The whole car has about 170 pixels of red.
    assert!(least > 70.0, "{least}");
}

#[test]
fn hills_fill_the_view_down_a_steep_descent() {
    let mut game = on_the_grid();
    game.run("build_track{{ct=40,tu=0,pi=1}} player.z,player.x=20,0 draw_traffic(player,{})");
    assert!(game.is("skyline-horizon>25"));
    game.run(
        "longest,run=0,0
        for y=max(horizon\\1),skyline do
            run=count_pixels(pget(0,y),0,y,127,y)==128 and run+1 or 0
            longest=max(longest,run)
        end",
    );
    assert!(game.number("longest") <= 4.0, "rows of one colour");
}

#[test]
fn both_tunnel_walls_have_stripes_and_lamps() {
    let mut game = on_the_grid();
    game.run("build_track{{ct=40,tu=0,tnl=true}} player.z,player.x=20,0 draw_traffic(player,{})");
    for left in [0, 98] {
        for colour in [7, 8, 10] {
            assert!(game.number(&format!("count_pixels({colour},{left},20,{left}+29,85)")) > 4.0, "{colour} at {left}");
        }
    }
}

#[test]
fn the_titles_hints_lie_above_the_consoles_notices() {
    let mut game = Game::start(cart_files(), RACER);
    game.run("inked=false for address=0x6000+118*64,0x7fff do inked=inked or @address>0 end");
    assert!(game.is("not inked"));
}
