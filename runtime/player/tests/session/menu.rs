//! The pause menu, by keys, by pad and by mouse.

use kart8_console::Button;
use kart8_player::input::{Binding, InputEvent, Key, MouseButton, PadAction, PadControl, Point};
use kart8_player::recording::{RecordedText, Recording};
use kart8_player::ui::{HostRequest, Question, Scaling, Setting};
use kart8_player::{Config, Event, MemorySaves};

use crate::support::Player;

/// Its menu is: continue, item, options, reset cart, quit.
const GAME: &str = "printh('start') n=0
    menuitem(1,'item',function(b) printh('item '..b) end)
    function _update60() n+=1 if (btn()&63>0) printh(btn()) end";
/// Of the controls page.
const O_ROW: usize = 5;

fn playing(config: Config) -> Player {
    let mut player = Player::with_config(GAME, config);
    player.run(2);
    player
}

fn with_history() -> Config {
    Config { keeps_history: true, ..Config::default() }
}

impl Player {
    /// Each is held for a while, as a hand would.
    fn type_keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.press(&[key]);
            self.run(8);
            self.release(&[key]);
            self.run(2);
        }
    }

    fn use_pad(&mut self, controls: &[PadControl]) {
        for &control in controls {
            self.screen.devices_mut().pads[0].set(control, true);
            self.run(8);
            self.screen.devices_mut().pads[0].set(control, false);
            self.run(2);
        }
    }

    fn click(&mut self, button: MouseButton, x: i32, y: i32) {
        for event in
            [InputEvent::PointerMoved(Point { x, y }), InputEvent::PointerDown(button), InputEvent::PointerUp(button)]
        {
            self.screen.handle(event);
        }
        self.run(12);
    }

    /// Rows are 8 pixels high, and centred.
    fn click_row(&mut self, row: i32, rows: i32, x: i32) {
        self.click(MouseButton::Left, x, 64 - 4 * rows + 8 * row + 4);
    }

    fn stored(&mut self) -> Vec<Setting> {
        let requests = self.screen.take_requests().into_iter();
        requests
            .filter_map(|request| if let HostRequest::Store(setting) = request { Some(setting) } else { None })
            .collect()
    }

    fn open_controls(&mut self) {
        self.type_keys(&[Key::Escape, Key::Down, Key::Down, Key::Enter, Key::Up, Key::Up, Key::Enter]);
    }

    fn pictures(&self) -> Vec<Vec<u8>> {
        let frames =
            self.events.iter().filter_map(|event| if let Event::Frame(frame) = event { Some(frame) } else { None });
        frames.map(|frame| frame.picture.to_indices().to_vec()).collect()
    }
}

#[test]
fn escape_goes_back_from_any_row_and_chooses_nothing() {
    for downs in 0..6 {
        let mut player = playing(with_history());
        player.type_keys(&[Key::Escape]);
        assert!(player.session().is_in_menu());
        player.type_keys(&vec![Key::Down; downs]);
        player.type_keys(&[Key::Escape]);
        assert!(!player.session().is_in_menu());
        assert_eq!((player.printed().as_str(), player.screen.take_requests()), ("start\n", vec![]));
    }
    let mut player = playing(with_history());
    player.type_keys(&[Key::Escape, Key::Down, Key::Down, Key::Enter, Key::Escape]);
    assert!(player.session().is_in_menu());
    assert_eq!((player.stored(), player.screen.preferences().volume), (vec![], 8));
}

#[test]
fn a_recording_repeats_the_menu_without_the_hosts_pages() {
    let mut player = playing(Config { is_recorded: true, ..with_history() });
    player.type_keys(&[
        Key::Enter,
        Key::Down,
        Key::Right,
        Key::Down,
        Key::Z,
        Key::Left,
        Key::Escape,
        Key::Down,
        Key::X,
    ]);
    player.click(MouseButton::Right, 0, 0);
    player.click_row(1, 5, 50);
    assert_eq!(player.printed(), "start\nitem 2\nstart\nitem 112\n");
    assert_eq!(player.stored(), [Setting::Volume(7)]);

    let mut text = String::new();
    for event in &player.events {
        if let Event::Recording(RecordedText::Whole(part) | RecordedText::More(part)) = event {
            text += part;
        }
    }
    assert!(!text.contains(" left"), "{text}");
    let mut replay = Player::with_config(
        GAME,
        Config { playback: Recording::parse(text.into(), "input").unwrap(), ..Config::default() },
    );
    replay.run(player.session().frame() as u32);
    assert_eq!((replay.printed(), replay.stored()), (player.printed(), vec![]));
    assert!(replay.pictures() == player.pictures());
}

#[test]
fn an_input_file_still_works_the_consoles_own_menu_and_its_volume_is_not_kept() {
    let script = "5 pause\n6\n8 up\n9\n10 up\n11\n12 o\n13\n14 left\n15\n20\n";
    let mut player =
        playing(Config { playback: Recording::parse(script.into(), "input").unwrap(), ..Config::default() });
    player.run(30);
    assert_eq!((player.stored(), player.screen.preferences().volume), (vec![], 7));
    player.type_keys(&[Key::Escape]);
    assert!(!player.session().is_in_menu());
}

#[test]
fn a_key_is_remapped_by_pressing_it_and_its_old_button_is_not_left_empty() {
    let mut player = playing(with_history());
    player.open_controls();
    player.type_keys(&[Key::Down; O_ROW]);
    player.type_keys(&[Key::Enter, Key::Up]);
    let keys = |button, key| Setting::Keys { player: 0, button, keys: vec![Binding::at(key)] };
    assert_eq!(player.stored(), [keys(Button::O, Key::Up), keys(Button::Up, Key::Z)]);
    // The arrows still work the menu.
    player.type_keys(&[Key::Up, Key::Enter, Key::J, Key::Escape, Key::Escape, Key::Escape]);
    assert_eq!(player.stored(), [keys(Button::Down, Key::J)]);
    for key in [Key::Up, Key::Z, Key::C, Key::J] {
        player.tap(&[key]);
        player.run(2);
    }
    assert_eq!(player.printed(), "start\n16\n4\n8\n");

    player.open_controls();
    player.type_keys(&[Key::Up, Key::Up, Key::Enter]);
    assert_eq!(player.screen.preferences().keys.symbols(0, Button::O), [Key::Z, Key::C, Key::N]);
}

#[test]
fn a_pad_alone_reaches_everything() {
    use PadControl::*;
    let mut player = playing(with_history());
    player.use_pad(&[Start, DpadDown, DpadDown, South, DpadDown, South]);
    assert_eq!(player.screen.take_requests(), [HostRequest::ToggleFillScreen]);
    player.use_pad(&[DpadDown, South, DpadDown, South]);
    player.use_pad(&[DpadDown; O_ROW]);
    player.use_pad(&[South, LeftShoulder]);
    let pad = |action, control| Setting::Pad { action, controls: vec![control] };
    let swapped = [pad(PadAction::Press(Button::O), LeftShoulder), pad(PadAction::Rewind, South)];
    assert_eq!(player.stored(), [&[Setting::Scaling(Scaling::Fit)], &swapped[..]].concat());
    player.use_pad(&[DpadUp; O_ROW + 1]);
    player.use_pad(&[East, DpadDown, East, DpadUp, DpadUp, DpadUp, East]);
    assert_eq!(player.screen.take_requests(), [HostRequest::Quit]);
    assert_eq!(player.printed(), "start\n");
}

#[test]
fn a_pad_rewinds_only_where_there_is_history() {
    for (keeps_history, frames) in [(true, 62 - 16 + 2), (false, 62 + 10)] {
        let mut player = playing(Config { keeps_history, ..Config::default() });
        player.run(60);
        player.use_pad(&[PadControl::LeftShoulder]);
        assert_eq!(player.session().frame(), frames);
    }
}

#[test]
fn the_mouse_alone_opens_it_remaps_a_button_and_leaves_for_the_picker() {
    let mut player = Player::with_carts(&[("a.lua", GAME), ("b.lua", "")], Config::default(), MemorySaves::default());
    player.run(2);
    player.type_keys(&[Key::Enter]);
    player.screen.devices_mut().offers_pause_button = true;
    player.click(MouseButton::Left, 122, 5);
    assert!(player.session().is_in_menu());
    player.click_row(2, 6, 50);
    player.click_row(0, 5, 98);
    player.click_row(3, 5, 50);
    player.click_row(O_ROW as i32, 10, 50);
    // The K of the keyboard on the screen.
    player.click(MouseButton::Left, 91, 66);
    let remapped = Setting::Keys { player: 0, button: Button::O, keys: vec![Binding::Place(Key::K)] };
    assert_eq!(player.stored(), [Setting::Volume(7), remapped]);
    player.click(MouseButton::Right, 0, 0);
    player.click(MouseButton::Right, 0, 0);
    player.click_row(4, 6, 50);
    assert!(player.session().machine().is_none());
}

#[test]
fn a_cart_that_reads_the_mouse_keeps_its_clicks_and_a_long_middle_click_opens_the_menu() {
    let mut player = Player::new("poke(0x5f2d,1) function _update60() poke(0x5f30,1) end");
    player.screen.devices_mut().offers_pause_button = true;
    player.run(2);
    for button in MouseButton::ALL {
        player.click(button, 122, 5);
    }
    player.run(60);
    assert!(!player.session().is_in_menu());
    player.screen.handle(InputEvent::PointerDown(MouseButton::Middle));
    player.run(70);
    assert!(player.session().is_in_menu());
}

#[test]
fn a_page_has_no_quit_and_a_failed_cart_has_a_menu() {
    let mut player = playing(Config { is_in_page: true, ..Config::default() });
    player.type_keys(&[Key::Enter, Key::Up, Key::Enter]);
    assert_eq!(player.printed(), "start\nstart\n");

    let mut player = Player::new("printh('start') oops()");
    player.run(2);
    player.use_pad(&[PadControl::Start, PadControl::DpadUp, PadControl::DpadUp, PadControl::South]);
    assert_eq!(player.printed(), "start\nstart\n");
}

#[test]
fn the_game_waits_for_an_answer_and_while_it_is_hidden() {
    let mut player = playing(with_history());
    for (keys, requests) in [(&[Key::Enter][..], vec![]), (&[Key::Down, Key::Z], vec![HostRequest::Proceed])] {
        player.screen.ask(Question { text: "sure?".to_owned(), consent: "yes" });
        player.run(2);
        let frame = player.session().frame();
        player.run(5);
        assert_eq!(player.session().frame(), frame);
        player.type_keys(keys);
        assert_eq!(player.screen.take_requests(), requests);
    }
    assert_eq!((player.printed().as_str(), player.session().is_in_menu()), ("start\n", false));
    let frame = player.session().frame();
    player.screen.devices_mut().is_hidden = true;
    player.run(5);
    assert_eq!(player.session().frame(), frame);
}

#[test]
fn a_locked_pointer_turns_without_end_and_is_rewound_like_other_input() {
    let mut player = Player::new("poke(0x5f2d,5) turned=0 function _update60() turned+=stat(38)/10 end");
    for _ in 0..101 {
        player.screen.devices_mut().locked_motion = Some((500, 0));
        player.run(1);
    }
    // The first frame ran before the cart had asked.
    assert_eq!(player.ask("turned, stat(32)"), "5000 127");
    player.tap(&[Key::F2]);
    player.run(1);
    player.screen.devices_mut().locked_motion = Some((-20, 0));
    player.run(1);
    assert_eq!(player.ask("turned, stat(32)"), "4898 107");
}
