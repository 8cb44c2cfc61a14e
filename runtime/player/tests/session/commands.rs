//! Commands in, events out.

use kart8_console::Capture;
use kart8_player::capture::{Content, Requester};
use kart8_player::{Activity, Command, Config, Deadline, Event, Pace, Position, SaveStore};

use crate::support::{CART, Player};

const COUNTER: &str = "n=0 function _update60() n+=1 end";

/// A host with no time to spare.
struct AlwaysLate;

impl Deadline for AlwaysLate {
    fn has_passed(&self) -> bool {
        true
    }
}

#[test]
fn each_tick_gives_a_numbered_frame_with_a_sixtieth_of_a_second_of_sound() {
    let mut player = Player::with_config(COUNTER, Config { frame_limit: Some(60), ..Config::default() });
    player.run(70);
    let frames =
        player.events.iter().filter_map(|event| if let Event::Frame(frame) = event { Some(frame) } else { None });
    let (numbers, lengths): (Vec<_>, Vec<_>) = frames.map(|frame| (frame.number, frame.samples.len())).unzip();
    assert_eq!(numbers, Vec::from_iter(0..60));
    assert_eq!(lengths.iter().sum::<usize>(), 22050);
    assert!(player.session().is_over());
}

#[test]
fn stepping_rewinding_and_quick_loading_keep_the_frame_and_the_game_together() {
    let mut player = Player::new(COUNTER);
    player.run(2);
    player.send(Command::Step(98));
    assert!(!player.session().is_ready_for_command());
    player.run(5);
    assert_eq!((player.session().frame(), &*player.ask("n")), (100, "100"));
    player.send(Command::QuickSave);
    player.send(Command::Rewind(Some(30)));
    assert!(matches!(player.events.last(), Some(Event::Position(Position::Paused, 70))));
    assert_eq!(player.ask("n"), "70");
    player.send(Command::QuickLoad);
    player.send(Command::Resume);
    player.run(1);
    assert_eq!((player.session().frame(), &*player.ask("n")), (101, "101"));
}

#[test]
fn an_error_is_reported_once_and_again_after_a_rewind() {
    let mut player = Player::new("n=0 function _update60() n+=1 assert(n<10) end");
    let failures = |player: &Player| player.events.iter().filter(|event| matches!(event, Event::Failure(_))).count();
    player.run(20);
    assert_eq!(failures(&player), 1);
    player.send(Command::Rewind(Some(5)));
    assert!(player.session().failure().is_none());
    player.send(Command::Resume);
    player.run(20);
    assert_eq!(failures(&player), 2);
}

#[test]
fn a_replay_is_spread_over_ticks_and_leaves_the_present_alone_until_it_arrives() {
    let mut player = Player::new(COUNTER);
    player.run(100);
    player.carts.insert(CART, COUNTER.replace("n+=1", "n+=2"));
    player.send(Command::Replay);
    for _ in 0..50 {
        player.session().tick(None, Pace::Still, &AlwaysLate);
    }
    assert_eq!(player.session().activity(), Activity::Replaying(Some(50)));
    assert_eq!(player.session().machine().unwrap().frame(), 100);
    while !player.session().is_ready_for_command() {
        player.session().tick(None, Pace::Still, &AlwaysLate);
    }
    assert_eq!((player.session().frame(), &*player.ask("n")), (100, "200"));
}

#[test]
fn finishing_stores_the_saves() {
    let mut player = Player::new("cartdata('t') dset(0,1.5)");
    player.run(1);
    player.finish();
    assert!(player.saves.read("cdata/t.p8d.txt").unwrap().starts_with(b"00018000"));
}

#[test]
fn a_gif_holds_the_frames_since_it_was_started() {
    let mut player = Player::new(COUNTER);
    player.run(10);
    player.send(Command::Capture(Capture::StartVideo));
    player.run(7);
    player.send(Command::Capture(Capture::SaveVideo { scale: None }));
    let Some(Event::Capture(captured)) = player.events.pop() else { panic!("no capture") };
    assert_eq!(captured.requester, Requester::Player);
    assert!(matches!(captured.content, Content::Video { pictures, scale: 3, .. } if pictures.len() == 7));
}
