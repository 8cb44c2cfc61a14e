//! Keys and the pointer on their way down the screen's layers.

use kart8_player::input::{InputEvent, Key, MouseButton, Point};
use kart8_player::ui::HostRequest;

use crate::support::Player;

const SHOW_BUTTONS: &str = "function _update60() printh(btn()) end";

/// A game that has had its first frames, and whose output so far is forgotten.
fn playing(code: &str) -> Player {
    let mut player = Player::new(code);
    player.run(2);
    player.events.clear();
    player
}

#[test]
fn a_tap_within_a_frame_lasts_one_frame() {
    let mut player = playing(SHOW_BUTTONS);
    player.tap(&[Key::Z]);
    player.press(&[Key::E]);
    player.run(2);
    player.screen.handle(player.keys.release_all());
    player.run(1);
    // Bit 4 is player 0's 🅾️, and bit 10 is player 1's up.
    assert_eq!(player.printed(), "1040\n1024\n0\n");
}

#[test]
fn two_taps_within_a_frame_stay_two() {
    let mut player = playing(SHOW_BUTTONS);
    player.tap(&[Key::X]);
    player.tap(&[Key::X]);
    player.run(4);
    assert_eq!(player.printed(), "32\n0\n32\n0\n");
}

#[test]
fn a_hotkey_acts_once_and_is_hidden_from_the_cart() {
    let mut player = playing(SHOW_BUTTONS);
    player.press(&[Key::LeftCtrl, Key::M, Key::M]);
    player.release(&[Key::LeftCtrl]);
    player.press(&[Key::M]);
    player.run(1);
    assert_eq!(player.printed(), "0\n");
    assert_eq!(player.screen.take_requests(), [HostRequest::ToggleMute]);
}

#[test]
fn ctrl_with_a_letter_types_a_kana_and_pasting_presses_no_button() {
    let mut player = playing(
        "poke(0x5f2d,1) function _update60()
          while(stat(30)) printh(ord(stat(31)))
          printh(tostr(stat(28,25))..' '..tostr(btn(5))..' '..stat(4))
         end",
    );
    player.press(&[Key::LeftCtrl, Key::V, Key::A, Key::Digit1]);
    assert_eq!(player.screen.take_requests(), [HostRequest::Paste]);
    player.screen.handle(InputEvent::Paste("hi".into()));
    player.run(1);
    player.release(&[Key::V, Key::LeftCtrl]);
    player.run(1);
    player.press(&[Key::V]);
    player.run(1);
    assert_eq!(player.printed(), "213\n192\ntrue false hi\nfalse false hi\ntrue true hi\n");
}

#[test]
fn while_typing_enter_pauses_but_p_does_not() {
    let mut player = playing("poke(0x5f2d,1) function _update60() printh('update') end");
    player.tap(&[Key::P]);
    player.run(3);
    assert_eq!(player.printed().lines().count(), 3);
    player.tap(&[Key::Enter]);
    player.run(10);
    assert!(player.printed().lines().count() <= 4);
}

#[test]
fn a_click_within_a_frame_counts_and_the_borders_are_the_nearest_pixel() {
    let mut player = playing("poke(0x5f2d,1) function _update60() printh(stat(32)..','..stat(33)..' '..stat(34)) end");
    player.screen.handle(InputEvent::PointerMoved(Point { x: -5, y: 300 }));
    player.screen.handle(InputEvent::PointerDown(MouseButton::Right));
    player.screen.handle(InputEvent::PointerUp(MouseButton::Right));
    player.run(2);
    assert_eq!(player.printed(), "0,127 2\n0,127 0\n");
}

#[test]
fn the_game_waits_under_the_help_and_the_press_that_closes_it_goes_no_further() {
    let mut player = playing(SHOW_BUTTONS);
    let bare = player.screen.draw();
    player.tap(&[Key::F1]);
    player.run(5);
    assert!(player.screen.draw() != bare);
    player.tap(&[Key::Escape]);
    player.run(4);
    assert!(player.screen.draw() == bare);
    assert_eq!(player.printed(), "0\n0\n");
}

#[test]
fn a_notice_shows_for_two_and_a_half_seconds() {
    let mut player = playing("function _draw() cls(3) end");
    player.session().events().flash("hello");
    player.take_events();
    let corner = |player: &Player| player.screen.draw().to_picture().pixel(127, 127);
    player.run(149);
    assert_eq!(corner(&player), 1);
    player.run(1);
    assert_eq!(corner(&player), 3);
}

#[test]
fn a_carts_text_reaches_the_clipboard_only_on_the_players_key() {
    let mut player = playing("printh('level','@clip') function _update60() end");
    assert_eq!(player.screen.take_requests(), []);
    player.tap(&[Key::LeftCtrl, Key::C]);
    assert_eq!(player.screen.take_requests(), [HostRequest::Copy("level".into())]);
}
