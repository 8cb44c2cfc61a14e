//! What holds in every editor.

use kart8_player::editor::TabKind;
use kart8_player::editor::layout::{CANVAS, STATUS_BAR};
use kart8_player::input::{InputEvent, Key, MouseButton};
use kart8_player::ui::HostRequest;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::rig::*;
use crate::support::Player;

#[derive(Clone, Debug)]
enum Deed {
    Keys(&'static str),
    Drag(MouseButton, &'static str, Vec<(i32, i32)>),
    Wheel(i8),
}

fn deed() -> impl Strategy<Value = Deed> {
    let keys = "p g l b o i c s t m d e f v r q w 1 2 0 n x j tab left up right down delete enter comma period \
                right-bracket page-down shift+1 ctrl+a ctrl+c ctrl+x ctrl+v ctrl+z ctrl+y ctrl+g ctrl+h alt+right";
    let point = prop_oneof![8 => (0..CANVAS.width, 12..CANVAS.height), 1 => (-9999..9999, 12..9999)];
    let button = select(vec![MouseButton::Left, MouseButton::Left, MouseButton::Right, MouseButton::Middle]);
    let held = select(vec!["f10", "f10", "ctrl", "shift", "space"]);
    prop_oneof![
        4 => select(Vec::from_iter(keys.split(' '))).prop_map(Deed::Keys),
        4 => (button, held, prop::collection::vec(point, 1..4)).prop_map(|(button, held, path)| Deed::Drag(button, held, path)),
        1 => select(vec![-1, 1]).prop_map(Deed::Wheel),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_edits_undone_give_back_the_document_and_redone_give_back_the_edits(
        tab in select(vec![TabKind::Sprites, TabKind::Map]),
        deeds in prop::collection::vec(deed(), 1..60),
    ) {
        let cart = cart_with(DRAWS_MAP, |data| {
            for (address, byte) in data[..0x3100].iter_mut().enumerate() {
                *byte = (address * address / 7) as u8;
            }
        });
        let mut rig = Rig::with_files(tab, &[(CART, &cart)]);
        let original = rig.ram();
        for deed in &deeds {
            match deed {
                Deed::Keys(keys) => rig.keys(keys),
                Deed::Drag(button, held, path) => rig.holding(held, |rig| rig.drag_with(*button, path)),
                Deed::Wheel(turn) => rig.screen.handle(InputEvent::Wheel(*turn)),
            }
        }
        prop_assert_eq!(rig.screen.draw().width(), CANVAS.width);
        let repeat = |rig: &mut Rig, key| {
            for _ in 0..=deeds.len() {
                rig.tap(&[Key::LeftCtrl, key]);
            }
            rig.run(1);
            rig.ram()
        };
        // Escape answers a question that may be open.
        rig.keys("escape");
        let edited = repeat(&mut rig, Key::Y);
        prop_assert!(repeat(&mut rig, Key::Z) == original);
        rig.keys("ctrl+s");
        prop_assert_eq!(rig.file(CART), cart);
        prop_assert!(repeat(&mut rig, Key::Y) == edited);
    }
}

#[test]
fn one_key_opens_and_closes_them_where_the_screen_has_them() {
    let mut rig = Rig::new(TabKind::Sprites, DRAWS_MAP);
    for (key, width) in [("f12", 128), ("ctrl+e", CANVAS.width), ("ctrl+e", 128), ("f12", CANVAS.width)] {
        rig.keys(key);
        assert_eq!(rig.screen.draw().width(), width);
    }
    let mut player = Player::new(DRAWS_MAP);
    player.tap(&[Key::F12]);
    player.run(1);
    assert_eq!(player.screen.draw().width(), 128);
}

#[test]
fn the_players_hotkeys_still_work() {
    let mut rig = Rig::new(TabKind::Sprites, DRAWS_MAP);
    rig.tap(&[Key::LeftAlt, Key::Enter]);
    rig.tap(&[Key::LeftCtrl, Key::M]);
    assert_eq!(rig.screen.take_requests(), [HostRequest::ToggleFillScreen, HostRequest::ToggleMute]);
}

#[test]
fn undo_shows_the_editor_in_which_the_step_was_made() {
    let mut rig = Rig::new(TabKind::Map, DRAWS_MAP);
    rig.click(cell(0, 0));
    rig.keys("alt+left ctrl+z");
    rig.click(cell(1, 0));
    assert_eq!(rig.cells(2, 1), "01");
}

#[test]
fn the_status_line_names_each_tool_under_the_pointer() {
    let mut rig = Rig::new(TabKind::Sprites, DRAWS_MAP);
    let mut lines = Vec::new();
    for tool in 0..10 {
        rig.point_at((9 + 13 * tool, 20));
        let line = rig.screen.draw().pixels()[(STATUS_BAR.y * CANVAS.width) as usize..].to_vec();
        assert!(line.contains(&10) && !lines.contains(&line), "its key is in yellow");
        lines.push(line);
    }
}
