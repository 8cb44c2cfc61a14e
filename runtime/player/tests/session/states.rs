//! Slots, undoing a load, and continuing a game in a later session.

use kart8_console::{Button, Buttons, Clock};
use kart8_player::input::{InputEvent, Key, MouseButton, Point};
use kart8_player::{Command, Config, Continuing, MemorySaves, NoDeadline, ReloadMethod, SaveStore, Slot};

use crate::support::{CART, Player};

const COUNTER: &str =
    "cartdata('c')\nn=0\nfunction _update60()\nn+=1\nif (btn(5)) presses=1\nend\nfunction _draw() cls(n) end";
const SAVE: &str = "cdata/c.p8d.txt";

fn start_with(carts: &[(&str, &str)], config: Config, store: &MemorySaves) -> Player {
    let mut player = Player::with_carts(carts, Config { keeps_history: true, ..config }, store.clone());
    player.session().states().keep_in(Box::new(store.clone()), Continuing::Offered);
    player
}

fn start(store: &MemorySaves) -> Player {
    start_with(&[(CART, COUNTER)], Config::default(), store)
}

/// With a pad, each for a tick and with a tick between.
fn push(player: &mut Player, buttons: &[Button]) {
    for &button in buttons {
        player.run(1);
        player.screen.tick([Buttons(button.bit()); 8], None, &NoDeadline);
        player.take_events();
    }
}

fn click(player: &mut Player, x: i32, y: i32) {
    player.screen.handle(InputEvent::PointerMoved(Point { x, y }));
    player.screen.handle(InputEvent::PointerDown(MouseButton::Left));
    player.screen.handle(InputEvent::PointerUp(MouseButton::Left));
    player.run(1);
}

fn frame_in(player: &mut Player, slot: Slot) -> Option<u64> {
    player.session().states().preview(slot).unwrap().map(|preview| preview.frame)
}

#[test]
fn a_quick_save_outlasts_the_session_and_its_load_can_be_undone_and_redone() {
    let store = MemorySaves::default();
    let mut player = start(&store);
    player.run(20);
    player.tap(&[Key::LeftCtrl, Key::K]);

    let mut player = start(&store);
    player.run(7);
    player.tap(&[Key::LeftCtrl, Key::L]);
    player.run(3);
    assert_eq!(player.ask("n"), "23");
    for expected in ["7", "23", "7"] {
        player.tap(&[Key::LeftCtrl, Key::U]);
        assert_eq!(player.ask("n"), expected);
    }
}

#[test]
fn rewinding_goes_back_across_a_load_but_a_replay_cannot() {
    let mut player = start(&MemorySaves::default());
    player.run(5);
    assert!(player.session().states().save_slot(Slot::Numbered(1)));
    player.run(95);
    assert!(player.session().states().load_slot(Slot::Numbered(1)));
    player.run(10);
    player.send(Command::Replay);
    player.run(1);
    assert!(player.notices().contains("comes from a save state cannot be replayed"), "{}", player.notices());
    player.send(Command::Rewind(Some(21)));
    assert_eq!(player.ask("n"), "90");
}

#[test]
fn a_pad_alone_saves_replaces_loads_and_undoes() {
    use Button::*;
    let mut player = start(&MemorySaves::default());
    let open = |player: &mut Player, after: u32| {
        player.run(after);
        player.send(Command::OpenStates);
        player.run(1);
    };
    open(&mut player, 10);
    push(&mut player, &[Down, X, X]);
    assert_eq!(frame_in(&mut player, Slot::Numbered(1)), Some(10));

    open(&mut player, 10);
    push(&mut player, &[Right, X, X]);
    assert_eq!(frame_in(&mut player, Slot::Numbered(1)), Some(10), "the first answer keeps the state");
    push(&mut player, &[Right, X, Right, X, X]);
    assert_eq!(frame_in(&mut player, Slot::Numbered(1)), Some(20));

    open(&mut player, 10);
    push(&mut player, &[X]);
    assert_eq!(player.ask("n"), "20");
    open(&mut player, 0);
    push(&mut player, &[Right, Right, X]);
    assert_eq!(player.ask("n,presses"), "30 nil");
}

#[test]
fn the_pause_menu_leads_to_the_slots_and_a_state_from_there_comes_back_paused() {
    use Button::*;
    let mut player = start(&MemorySaves::default());
    player.run(10);
    push(&mut player, &[Pause, Down, Down, Down, X, X]);
    let state = player.session().states().preview(Slot::Quick).unwrap().unwrap();
    assert_eq!(state.picture.pixel(64, 64), 12, "the picture is the game's, without the menu");
    push(&mut player, &[X, Up, Up, Up, X]);
    player.run(9);
    assert!(!player.session().is_in_menu());
    player.tap(&[Key::LeftCtrl, Key::L]);
    player.run(9);
    assert_eq!((player.ask("n"), player.session().is_in_menu()), ("12".into(), true));
}

#[test]
fn the_mouse_alone_saves_and_loads_with_a_date() {
    let mut player = start(&MemorySaves::default());
    let now = Clock { unix_seconds: 1_800_000_000, utc_offset: 3600 };
    player.run(10);
    player.send(Command::OpenStates);
    player.run(1);
    click(&mut player, 20, 57);
    player.screen.tick(Default::default(), Some(now), &NoDeadline);
    click(&mut player, 48, 107);
    assert_eq!(player.session().states().preview(Slot::Numbered(3)).unwrap().unwrap().note.date, Some(now));
    click(&mut player, 112, 107);
    player.run(5);
    player.send(Command::OpenStates);
    player.run(1);
    click(&mut player, 16, 107);
    assert_eq!(player.ask("n"), "10");
}

#[test]
fn a_game_that_was_left_offers_to_continue_unless_it_is_short_over_or_edited() {
    let store = MemorySaves::default();
    let mut player = start(&store);
    player.run(400);
    player.finish();

    let mut player = start(&store);
    player.run(30);
    assert_eq!(player.session().frame(), 0);
    push(&mut player, &[Button::Right, Button::X]);
    player.run(9);
    assert_eq!(player.ask("n"), "9");
    player.finish();

    let mut player = start_with(&[(CART, &COUNTER.replace("n=0", "n=1"))], Config::default(), &store);
    player.run(3);
    assert_eq!(player.ask("n"), "4");

    let mut player = start(&store);
    push(&mut player, &[Button::X]);
    assert_eq!(player.ask("n,presses"), "400 nil");
    player.ask("extcmd('shutdown')");
    player.finish();
    assert_eq!(frame_in(&mut start(&store), Slot::Auto), None);
}

#[test]
fn a_cart_that_is_left_for_the_picker_keeps_its_place_apart_from_the_others() {
    let store = MemorySaves::default();
    let carts = [(CART, COUNTER), ("other.lua", "n=-1 function _draw() end")];
    let mut player = start_with(&carts, Config::default(), &store);
    push(&mut player, &[Button::X]);
    player.run(400);
    player.finish();

    let mut player = start_with(&carts, Config::default(), &store);
    push(&mut player, &[Button::X, Button::X]);
    assert_eq!(player.ask("n"), "400");
    let mut player = start_with(&carts, Config::default(), &store);
    push(&mut player, &[Button::Right, Button::X]);
    player.run(2);
    assert_eq!(player.ask("n"), "-1");
}

#[test]
fn a_load_leaves_the_save_until_the_game_changes_it_and_then_backs_it_up() {
    let store = MemorySaves::default();
    let first_two = |path: &str| String::from_utf8(store.read(path).unwrap()[..16].to_vec()).unwrap();
    let mut player = start(&store);
    player.run(1);
    player.ask("dset(0,1)");
    player.session().states().save_slot(Slot::Numbered(1));
    player.ask("dset(0,9) dset(1,9)");
    player.finish();

    let mut player = start(&store);
    assert!(player.session().states().load_slot(Slot::Numbered(1)));
    player.run(130);
    player.send(Command::Rewind(Some(20)));
    assert_eq!((player.ask("dget(0)"), first_two(SAVE)), ("1".into(), "0009000000090000".into()));
    player.ask("dset(0,2)");
    player.finish();
    assert_eq!(first_two(SAVE), "0002000000000000");
    assert_eq!(first_two(&format!("{SAVE}.undone")), "0009000000090000");
}

#[test]
fn a_bad_slot_or_a_recording_refuses_a_load_and_the_game_goes_on() {
    let store = MemorySaves::default();
    let mut player = start_with(&[(CART, COUNTER)], Config { is_recorded: true, ..Config::default() }, &store);
    player.run(5);
    assert!(player.session().states().save_slot(Slot::Numbered(1)));
    assert!(!player.session().states().load_slot(Slot::Numbered(1)));
    player.take_events();
    assert!(player.notices().contains("cannot load slot 1: --record holds input alone"));

    let path = format!("{}/1.state", kart8_console::saves::states_folder("", CART));
    store.write(&path, &store.read(&path).unwrap()[..999]).unwrap();
    let mut player = start(&store);
    player.run(5);
    assert!(!player.session().states().load_slot(Slot::Numbered(1)));
    player.run(1);
    assert_eq!(player.ask("n"), "6");
    assert!(player.notices().contains("cannot load slot 1: the state is cut short"));
}

#[test]
fn a_watched_cart_gets_its_edits_again_after_a_load() {
    let config = Config { watch: Some(ReloadMethod::Patch), ..Config::default() };
    let mut player = start_with(&[(CART, COUNTER)], config, &MemorySaves::default());
    player.run(5);
    player.session().states().save_slot(Slot::Numbered(1));
    player.carts.insert(CART, COUNTER.replace("n+=1", "n+=100"));
    player.send(Command::Reload);
    player.run(5);
    player.session().states().load_slot(Slot::Numbered(1));
    player.run(2);
    assert_eq!(player.ask("n"), "205");
}

#[test]
fn the_date_of_a_loaded_game_catches_up_at_once() {
    let mut player = start(&MemorySaves::default());
    let in_2030 = Some(Clock { unix_seconds: 1_900_000_000, utc_offset: 0 });
    player.run(5);
    let state = player.session().states().save().unwrap();
    for _ in 0..70 {
        player.screen.tick(Default::default(), in_2030, &NoDeadline);
    }
    player.session().states().load(&state).unwrap();
    player.screen.tick(Default::default(), in_2030, &NoDeadline);
    assert_eq!(player.ask("stat(80),n"), "2030 6");
}
