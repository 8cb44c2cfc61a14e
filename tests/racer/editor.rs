//! The road editor, worked with its buttons.

use kart8_console::Button::{Down, Left, O, Right, Up, X};

use crate::game::{EDITOR, Game, MENU, Mode, RACE, RACER, cart_files};

const EDITED_CORNER: &str = " {ct=7,tu=-0.275,pi=0.05,tnl=true,bgl=bg_oak,bgr=bg_rock,bgc=bg_beams},";

enum Action {
    Race,
    Save,
    Print,
    Add,
    Delete,
    StartAfresh,
    Blank,
    CopyCode,
    PasteCode,
    Leave,
    Redo,
    Undo,
}

fn choose(game: &mut Game, action: Action) {
    game.tap(&[X]);
    game.run(&format!("menu_row={}", action as usize + 1));
    game.tap(&[O]);
    if game.is("menu_row") {
        game.tap(&[X]);
    }
}

fn next_slot(game: &mut Game) {
    game.run("cursor_row=#fields-1");
    game.tap(&[Right]);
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
    racer.open_mode(Mode::TimeTrial);
    racer.tap(&[O, O]);
    assert!(racer.is("countdown_screen and track.road[2].bgl.name=='oak' and slice_at(30).tunnel"));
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
    game.hold_until(&[], "countdown_screen and age");
    assert_eq!(game.machine.cart_path(), RACE);
    assert!(game.is("screen==countdown_screen and theme.name=='desert' and slice_at(30).tunnel"));
    game.skip_countdown();
    game.finish_with("expert");
    game.tap(&[O]);
    assert_eq!(game.machine.cart_path(), EDITOR);
    assert!(source(&mut game).contains(EDITED_CORNER));
}

#[test]
fn the_shortest_and_longest_roads_are_saved_and_raced() {
    let shortest = "for i=1,30 do delete_corner() end for c in all(road) do c.ct=2 end road_changed()";
    let longest = "for i=#road,most_corners-1 do add(road,copy_corner(road[7])) end for c in all(road) do c.ct=30 end road_changed()";
    for (edit, refused, corners) in [(shortest, Action::Delete, 3.0), (longest, Action::Add, 50.0)] {
        let mut game = Game::start(cart_files(), EDITOR);
        game.run(edit);
        choose(&mut game, refused);
        choose(&mut game, Action::Race);
        game.hold_until(&[], "countdown_screen and age");
        game.hold(&[Up], 400);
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

#[test]
fn three_slots_keep_three_roads_which_the_game_offers() {
    let mut game = Game::start(cart_files(), EDITOR);
    for _ in 0..3 {
        choose(&mut game, Action::Add);
        game.run("road[1].ct=slot*2 road_changed()");
        choose(&mut game, Action::Save);
        next_slot(&mut game);
    }
    let mut game = game.reopen(RACER);
    game.open_mode(Mode::YourRoads);
    for expected in [[20.0, 2.0], [5.0, 4.0], [5.0, 6.0]] {
        assert_eq!(game.numbers("#track.road,track.road[1].ct"), expected);
        game.tap(&[Right]);
    }
    game.tap(&[Left, O, O, O]);
    assert!(game.is("countdown_screen and track.name=='your road 3'"));
}

#[test]
fn the_carts_can_hand_over_three_of_the_longest_roads() {
    let mut game = Game::start(cart_files(), EDITOR);
    game.run(
        "for s=1,3 do open_slot(s) for i=1,50 do
        road[i]={ct=30,tu=(i-25)/40,pi=i%20/20,tnl=true,bgl=sceneries[i%15+1],bgr=bg_oak,bgc=bg_neon}
    end road_changed() save_road() end",
    );
    choose(&mut game, Action::Race);
    game.hold_until(&[], "countdown_screen and age");
    assert!(game.is("#track.road==50"));
    game.run("function has_finished() return clock>1 end lap_count=0");
    game.skip_countdown();
    game.hold_until(&[], "result_screen and age");
}

#[test]
fn the_menu_leads_into_the_editor_and_back() {
    let mut game = Game::in_mode(Mode::YourRoads);
    game.tap(&[Right, O]);
    assert_eq!(game.machine.cart_path(), EDITOR);
    assert!(game.is("slot==2 and #road==4"));
    choose(&mut game, Action::Save);
    choose(&mut game, Action::Leave);
    game.hold_until(&[], "track_screen and screen==track_screen");
    assert_eq!(game.machine.cart_path(), MENU);
    assert!(game.is("track.name=='your road 2'"));
}

#[test]
fn unsaved_work_outlasts_a_change_of_slot_and_a_first_try_at_leaving() {
    let mut game = edited();
    for _ in 0..3 {
        next_slot(&mut game);
    }
    assert!(source(&mut game).contains(EDITED_CORNER));
    next_slot(&mut game);
    choose(&mut game, Action::Leave);
    assert!(game.is("sub(news,1,14)=='slot 1 unsaved'"));
    choose(&mut game, Action::Leave);
    assert_ne!(game.machine.cart_path(), EDITOR);
}

#[test]
fn every_change_can_be_undone_and_redone() {
    let mut game = Game::start(cart_files(), EDITOR);
    let mut states = vec![game.run("road_bytes()")];
    game.tap(&[Down, Right]);
    states.push(game.run("road_bytes()"));
    for action in [Action::Delete, Action::Blank, Action::Add] {
        choose(&mut game, action);
        states.push(game.run("road_bytes()"));
    }
    assert!(game.is("#road==5"));
    for state in states.iter().rev().skip(1) {
        choose(&mut game, Action::Undo);
        assert_eq!(game.run("road_bytes()"), *state);
    }
    choose(&mut game, Action::Undo);
    assert!(game.is("news=='nothing to undo' and #road==19 and not is_unsaved(history)"));
    choose(&mut game, Action::Redo);
    assert_eq!(game.run("road_bytes()"), states[1]);
}

/// The edited road's table and its code.
fn shared() -> (String, String) {
    let mut game = edited();
    choose(&mut game, Action::CopyCode);
    let code = game.run("stat(4)")[0].trim_matches('"').to_owned();
    (source(&mut game), code)
}

#[test]
fn a_share_code_carries_a_road_even_through_mail() {
    let (table, code) = shared();
    let mailed = format!("Try my road:\r\n> {}\r\n> {} Have fun!", &code[..70], &code[70..]);
    for text in [code.clone(), code.to_uppercase(), mailed] {
        let mut game = Game::start(cart_files(), EDITOR);
        game.paste(&text);
        assert_eq!(source(&mut game), table, "{text}");
        assert!(game.is("theme==themes[2]"));
        next_slot(&mut game);
        choose(&mut game, Action::PasteCode);
        assert_eq!(source(&mut game), table);
    }
}

#[test]
fn a_bad_code_is_named_and_changes_nothing() {
    let (_, code) = shared();
    let mut game = Game::start(cart_files(), EDITOR);
    let cases = [
        (code[..100].to_owned(), "that code is cut or mistyped"),
        (code.replacen("0a", "0b", 1), "that code is cut or mistyped"),
        ("kart8road1-".to_owned(), "that code is cut or mistyped"),
        ("hello".to_owned(), "that is not a road code"),
        (code.replace("road1", "road2"), "that is not a road code"),
        ("x".repeat(100_000), "that is not a road code"),
    ];
    for (text, news) in cases {
        game.run("news=nil");
        game.paste(&text);
        assert!(game.is(&format!("news=='{news}' and #history==1")), "{:.40}", text);
    }
}
