//! What differs in an exported game or a page.

use kart8_console::cart::Image;
use kart8_player::input::{InputEvent, Key};
use kart8_player::{Command, Config, Event, ui};

use crate::support::Player;

const COUNTER: &str = "n=0 function _update60() n+=1 printh(n) end";

#[test]
fn without_history_no_key_tampers_with_time() {
    let mut player = Player::with_config(COUNTER, Config::default());
    let chords: [&[Key]; 7] = [
        &[Key::LeftCtrl, Key::K],
        &[Key::F2],
        &[Key::F3],
        &[Key::F4],
        &[Key::F5],
        &[Key::LeftCtrl, Key::L],
        &[Key::LeftCtrl, Key::B],
    ];
    for chord in chords {
        player.tap(chord);
        player.run(1);
    }
    assert_eq!((&*player.printed(), &*player.notices()), ("1\n2\n3\n4\n5\n6\n7\n", ""));
}

#[test]
fn without_history_a_page_has_one_page_of_help() {
    for (keeps_history, printed) in [(true, ""), (false, "1\n")] {
        let mut player = Player::with_config(COUNTER, Config { keeps_history, is_in_page: true, ..Config::default() });
        player.tap(&[Key::F1]);
        player.tap(&[Key::F1]);
        player.run(1);
        assert_eq!(player.printed(), printed);
    }
}

#[test]
fn a_page_leaves_the_keys_that_it_lacks_to_the_browser() {
    let mut player = Player::with_config(COUNTER, Config { is_in_page: true, ..Config::default() });
    for (key, is_hotkey) in [(Key::F1, true), (Key::F5, false), (Key::F6, false), (Key::Z, false)] {
        let InputEvent::KeyDown(press) = player.keys.press(key) else { unreachable!() };
        assert_eq!(ui::is_hotkey(&press, player.session()), is_hotkey, "{key:?}");
    }
    player.tap(&[Key::F6]);
    player.tap(&[Key::LeftCtrl, Key::Q]);
    player.run(1);
    assert!(!player.session().is_over() && !player.events.iter().any(|event| matches!(event, Event::Capture(_))));
}

#[test]
fn dropped_files_and_a_locked_pointer_reach_a_running_cart() {
    let code = "poke(0x5f2d,5) function _update60()
        printh(serial(0x800,0,9)..' '..serial(0x802,0,9)..' '..stat(38)..' '..stat(39)) end";
    let mut player = Player::with_config(code, Config::default());
    player.run(1);
    player.session().change_machine(|machine| {
        assert!(machine.wants_pointer_lock());
        machine.drop_file(b"abc");
        machine.drop_image(&Image { width: 2, height: 1, pixels: vec![8, 9], off_palette: 0 });
        machine.move_locked_pointer(300, -2);
        machine.move_locked_pointer(300, -2);
    });
    player.run(2);
    assert_eq!(player.printed(), "0 0 0 0\n3 6 600 -4\n0 0 0 0\n");
}

#[test]
fn rewinding_undoes_a_change_only_by_going_past_it() {
    let mut player = Player::new(COUNTER);
    player.run(10);
    player.session().change_machine(|machine| machine.ram_mut()[0x5f80] = 7);
    player.run(10);
    player.send(Command::Rewind(Some(5)));
    assert_eq!(player.ask("@0x5f80"), "7");
    player.send(Command::Rewind(Some(8)));
    assert_eq!(player.ask("@0x5f80"), "0");
}
