//! The library, over a collection in memory.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use kart8_console::cart::Label;
use kart8_console::{Button, Buttons};
use kart8_player::input::{InputEvent, Key, MouseButton, Point};
use kart8_player::library::{Catalogue, Description, Library, Mark, Marks, News};
use kart8_player::recording::{RecordedText, Recording};
use kart8_player::{Command, Config, Event, Events, MemorySaves, NoDeadline};

use crate::support::Player;

const CARTS: usize = 100;
const LABEL_COLOUR: u8 = 27;

/// What the host knows, and what it has been asked.
#[derive(Default)]
struct Host {
    news: VecDeque<News>,
    labels_asked_for: Vec<usize>,
    marks: Marks,
}

struct Shared(Rc<RefCell<Host>>);

impl Catalogue for Shared {
    fn name(&self) -> String {
        "carts".to_owned()
    }

    fn next_news(&mut self) -> Option<News> {
        self.0.borrow_mut().news.pop_front()
    }

    fn ask_for_labels(&mut self, carts: Vec<usize>) {
        let host = &mut *self.0.borrow_mut();
        host.news.extend(carts.iter().map(|&cart| News::Label(cart, Some(label()))));
        host.labels_asked_for.extend(carts);
    }

    fn marks(&self, _: &mut Events) -> Marks {
        self.0.borrow().marks.clone()
    }

    fn mark(&self, path: &str, mark: Mark, events: &mut Events) -> Marks {
        let mut marks = self.marks(events);
        let list = if mark == Mark::Played { &mut marks.recents } else { &mut marks.favourites };
        list.retain(|other| other != path);
        if mark != Mark::NotFavourite {
            list.insert(0, path.to_owned());
        }
        self.0.borrow_mut().marks = marks.clone();
        marks
    }
}

/// Its one lighter pixel is lost in a thumbnail.
fn label() -> Label {
    Label::from_fn(|x, y| if x + y == 0 { 11 } else { LABEL_COLOUR })
}

/// Ten to a folder.
fn path(cart: usize) -> String {
    format!("{}/{cart}.lua", cart / 10)
}

/// Each cart prints its number, shows a random colour, and leaves on ❎.
fn player_with(mut config: Config) -> Player {
    let code = |cart| format!("printh({cart}) r=rnd() function _update60() cls(r*16) if(btn(5)) extcmd'shutdown'\nend");
    let carts: Vec<_> = (0..CARTS).map(|cart| (path(cart), code(cart))).collect();
    let carts: Vec<_> = carts.iter().map(|(path, code)| (path.as_str(), code.as_str())).collect();
    config.start.has_library = true;
    Player::with_carts(&carts, config, MemorySaves::default())
}

fn open() -> (Player, Rc<RefCell<Host>>) {
    let mut player = player_with(Config { keeps_history: true, is_recorded: true, ..Config::default() });
    let mut host = Host::default();
    host.news.extend((0..CARTS).map(|cart| News::Found(path(cart))));
    host.news.push_back(News::Described(77, Description::Playable(vec![b"zax".to_vec(), b"by pam".to_vec()])));
    let host = Rc::new(RefCell::new(host));
    player.screen.add_library(Library::new(Box::new(Shared(Rc::clone(&host)))));
    player.run(2);
    (player, host)
}

fn tap_each(player: &mut Player, keys: &[Key]) {
    for &key in keys {
        player.tap(&[key]);
        player.run(3);
    }
}

fn click(player: &mut Player, x: i32, y: i32) {
    player.screen.handle(InputEvent::PointerMoved(Point { x, y }));
    player.screen.handle(InputEvent::PointerDown(MouseButton::Left));
    player.screen.handle(InputEvent::PointerUp(MouseButton::Left));
    player.run(3);
}

fn press_pad(player: &mut Player, buttons: &[Button]) {
    for &button in buttons {
        player.screen.tick([Buttons::from_iter([button]); 8], None, &NoDeadline);
        player.run(3);
    }
}

#[test]
fn arrows_and_page_keys_move_in_rows_of_four_and_enter_plays() {
    for (keys, printed) in [
        (&[Key::Right, Key::Down][..], "5\n"),
        (&[Key::PageDown, Key::PageDown, Key::Left], "15\n"),
        (&[Key::End, Key::Down, Key::PageUp], "91\n"),
        (&[Key::End, Key::Home], "0\n"),
        // The folders' view, into the second and out again, and into the third.
        (&[Key::Tab, Key::Right, Key::Enter, Key::Escape, Key::Right, Key::Enter], "20\n"),
    ] {
        let (mut player, _) = open();
        tap_each(&mut player, keys);
        tap_each(&mut player, &[Key::Enter]);
        assert_eq!(player.printed(), printed, "{keys:?}");
    }
}

#[test]
fn letters_search_even_where_they_are_buttons_and_the_cart_is_then_a_recent_one() {
    let (mut player, host) = open();
    for (key, letter) in [(Key::Z, 'z'), (Key::A, 'a'), (Key::X, 'x')] {
        player.tap(&[key]);
        player.screen.handle(InputEvent::Character(letter));
        player.run(3);
    }
    player.tap(&[Key::LeftCtrl, Key::F]);
    tap_each(&mut player, &[Key::Enter, Key::X]);
    assert!(player.session().is_in_library());
    assert_eq!(host.borrow().marks, Marks { favourites: vec![path(77)], recents: vec![path(77)] });

    player.tap(&[Key::LeftShift, Key::Tab]);
    tap_each(&mut player, &[Key::Enter]);
    assert_eq!(player.printed(), "77\n77\n");
}

#[test]
fn the_mouse_alone_scrolls_searches_and_plays() {
    let (mut player, _) = open();
    player.screen.handle(InputEvent::Wheel(-1));
    click(&mut player, 100, 40);
    assert!(player.session().is_in_library());
    click(&mut player, 100, 40);
    tap_each(&mut player, &[Key::X]);
    // The search box, the letter z, and the button that plays.
    for (x, y) in [(300, 5), (315, 95), (300, 222)] {
        click(&mut player, x, y);
    }
    assert_eq!(player.printed(), "5\n77\n");
}

#[test]
fn a_pad_alone_marks_a_favourite_and_finds_it_again() {
    use Button::{Down, O, Pause, Right, X};
    let (mut player, _) = open();
    press_pad(&mut player, &[Down, Down, X, Down, Pause, Right, Right, O, O]);
    assert_eq!(player.printed(), "8\n");
}

#[test]
fn only_the_labels_near_the_view_are_read() {
    let (mut player, host) = open();
    tap_each(&mut player, &[Key::End]);
    let mut asked_for = host.borrow().labels_asked_for.clone();
    asked_for.sort();
    asked_for.dedup();
    assert_eq!(asked_for, Vec::from_iter((0..20).chain(92..100)));
    let shown = player.screen.draw().pixels().iter().filter(|&&colour| colour == LABEL_COLOUR).count();
    assert_eq!(shown, 128 * 128 - 1 + 8 * 64 * 64);
}

#[test]
fn a_cart_that_cannot_start_leaves_the_library_showing_and_is_no_recent_one() {
    let (mut player, host) = open();
    host.borrow_mut().news.push_back(News::Found("gone.p8".to_owned()));
    player.run(10);
    tap_each(&mut player, &[Key::End, Key::Enter]);
    assert!(player.session().is_in_library() && player.notices().contains("gone.p8"));
    assert_eq!(host.borrow().marks, Marks::default());
}

#[test]
fn a_recording_holds_the_choices_alone_and_replays_without_the_library() {
    let (mut player, _) = open();
    tap_each(&mut player, &[Key::Down, Key::Enter, Key::X, Key::Right, Key::Enter]);
    player.run(30);
    // Going back has the whole recording written again.
    player.send(Command::Rewind(Some(5)));
    player.finish();
    let mut text = String::new();
    for event in &player.events {
        match event {
            Event::Recording(RecordedText::Whole(whole)) => text.clone_from(whole),
            Event::Recording(RecordedText::More(more)) => text += more,
            _ => {}
        }
    }
    assert!(
        text.contains("version 3\n") && text.contains("\n5 cart=\"0/4.lua\"\n") && !text.contains("down"),
        "{text}"
    );

    let mut replay = player_with(Config { playback: Recording::parse(text.into(), "f").unwrap(), ..Config::default() });
    replay.run(player.session().frame() as u32);
    assert_eq!(replay.printed(), "4\n5\n");
    assert!(replay.session().picture() == player.session().picture());
}
