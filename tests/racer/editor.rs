//! The road editor, worked with its buttons.

use kart8_console::Button::{Down, Left, O, Right, Up, X};

use crate::game::{EDITOR, Game, RACER, cart_files};

const EDITED_CORNER: &str = " {ct=7,tu=-0.275,pi=0.05,tnl=true,bgl=bg_oak,bgr=bg_rock,bgc=bg_beams},";

enum Action {
    Race,
    Save,
    Print,
    Add,
    Delete,
    StartAfresh,
}

fn choose(game: &mut Game, action: Action) {
    game.tap(&[X]);
    game.tap(&vec![Down; action as usize]);
    game.tap(&[O]);
}

fn source(game: &mut Game) -> String {
    choose(game, Action::Print);
    game.printed()
}

/// Every field of the second corner changed by one step, and the look.
fn edited() -> Game {
    let mut game = Game::start(cart_files(), EDITOR);
    for step in [Right, Right, Left, Right, Right, Right, Left, Right, Right] {
        game.tap(&[step, Down]);
    }
    game
}

#[test]
fn it_prints_a_table_that_the_racer_accepts() {
    let table = source(&mut edited());
    let lines: Vec<_> = table.lines().collect();
    assert_eq!(lines[..3], ["road={", " {ct=10,tu=0,bgl=bg_tree,bgr=bg_tree},", EDITED_CORNER]);
    let mut racer = Game::start(cart_files().with("road/first_road.lua", table), RACER);
    assert!(racer.is("#track.road==19 and track.road[2].bgl==bg_oak and slice_at(30).tunnel"));
}

#[test]
fn a_saved_road_comes_back_unchanged() {
    let mut game = edited();
    let table = source(&mut game);
    choose(&mut game, Action::Save);
    let mut game = game.reopen(EDITOR);
    assert_eq!(source(&mut game), table);
    assert!(game.is("theme==themes[2]"));
    choose(&mut game, Action::StartAfresh);
    assert!(!source(&mut game).contains(EDITED_CORNER));
}

#[test]
fn it_races_its_road_and_gets_it_back() {
    let mut game = edited();
    choose(&mut game, Action::Race);
    assert_eq!(game.machine.cart_path(), RACER);
    assert!(game.is("screen==countdown_screen and theme==themes[2] and slice_at(30).tunnel"));
    game.hold_until(&[], "screen==race_screen");
    game.hand_over_to_the_computer();
    game.run("player.laps={30,30} player.z=lap_length-5");
    game.hold_until(&[], "screen==results_screen and age>90");
    game.tap(&[O]);
    assert_eq!(game.machine.cart_path(), EDITOR);
    assert!(source(&mut game).contains(EDITED_CORNER));
}

#[test]
fn the_shortest_and_longest_roads_are_saved_and_raced() {
    let shortest = "for i=1,30 do delete_corner() end for c in all(road) do c.ct=2 end";
    let longest = "for i=#road,most_corners-1 do add(road,copy_corner(road[7])) end for c in all(road) do c.ct=30 end";
    for (edit, refused, corners) in [(shortest, Action::Delete, 3.0), (longest, Action::Add, 50.0)] {
        let mut game = Game::start(cart_files(), EDITOR);
        game.run(edit);
        choose(&mut game, refused);
        choose(&mut game, Action::Race);
        game.hold(&[Up], 600);
        assert_eq!(game.number("#track.road"), corners);
        assert!(game.is("clock>1"));
    }
}

#[test]
fn driving_the_preview_selects_each_corner_in_turn() {
    let mut game = Game::start(cart_files(), EDITOR);
    game.hold_until(&[O], "selected==19");
    game.hold_until(&[O], "selected==1");
    game.tap(&[Up, Right]);
    assert!(game.is("menu_row==1"), "the arrows alone reach the menu");
}
