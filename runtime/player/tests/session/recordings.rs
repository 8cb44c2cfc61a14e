//! A session's recording, played by another session.

use kart8_console::{Buttons, Clock};
use kart8_player::input::Key;
use kart8_player::recording::{RecordedText, Recording, Start};
use kart8_player::{Command, Config, Event, NoDeadline};

use crate::support::Player;

const WALKER: &str = "x=0 function _update60() if (btn(1)) x+=1\n if (btn(0)) x-=1\n end";

fn recorded() -> Config {
    Config { keeps_history: true, is_recorded: true, ..Config::default() }
}

fn recording_of(player: &Player) -> String {
    let mut file = String::new();
    for event in &player.events {
        match event {
            Event::Recording(RecordedText::Whole(text)) => file.clone_from(text),
            Event::Recording(RecordedText::More(text)) => file += text,
            _ => {}
        }
    }
    file
}

fn cues(player: &Player) -> Vec<String> {
    recording_of(player).lines().filter(|line| line.starts_with(char::is_numeric)).map(str::to_owned).collect()
}

fn hold(player: &mut Player, key: Key, ticks: u32) {
    player.press(&[key]);
    player.run(ticks);
    player.release(&[key]);
}

#[test]
fn it_is_given_as_the_run_goes_and_holds_only_the_frames_that_stand() {
    let mut player = Player::with_config(WALKER, recorded());
    player.run(5);
    hold(&mut player, Key::Right, 20);
    hold(&mut player, Key::Left, 5);
    assert!(recording_of(&player).contains("\nversion 2\n"));
    assert_eq!(cues(&player), ["5 right key=right", "25 left key=left"]);
    player.send(Command::Rewind(Some(15)));
    player.send(Command::Resume);
    player.run(10);
    assert_eq!(cues(&player), ["5 right key=right", "15"]);

    let playback = Recording::parse(recording_of(&player).into(), "recording").unwrap();
    let mut replayed = Player::with_config(WALKER, Config { playback, ..recorded() });
    replayed.run(25);
    assert_eq!((&*player.ask("x"), &*replayed.ask("x")), ("10", "10"));
    assert!(player.notices().contains("may not repeat a run with REPL entries"));
}

#[test]
fn the_real_time_enters_it_only_when_the_carts_date_has_strayed() {
    let mut player = Player::with_config(WALKER, recorded());
    for frame in 0..300 {
        let lost = if frame < 150 { 0 } else { 100 };
        let now = Clock { unix_seconds: Start::FIXED_CLOCK.unix_seconds + frame / 60 + lost, utc_offset: 0 };
        player.screen.tick([Buttons::default(); 8], Some(now), &NoDeadline);
    }
    player.take_events();
    assert_eq!(cues(&player), ["180 clock=1735732903,0"]);
}
