use super::*;

fn tap(machine: &mut Machine, button: Button) -> String {
    [hold(machine, &[button], 2), play(machine, 2)].join(" ").trim().to_owned()
}

#[test]
fn btnp_repeats_after_fifteen_updates_and_then_every_four() {
    let counting = |update| format!("n=0 function {update}() if (btn(5)) n+=1\nif (btnp(5)) printh(n)\nend");
    assert_eq!(hold(&mut boot(&counting("_update")), &[Button::X], 50), "1 16 20 24");
    assert_eq!(hold(&mut boot(&counting("_update60")), &[Button::X], 40), "1 31 39");
    assert_eq!(hold(&mut boot(&format!("poke(0x5f5c,255) {}", counting("_update"))), &[Button::X], 900), "1");
}

#[test]
fn a_tap_between_two_updates_is_not_lost() {
    let mut machine = boot("function _update() printh(btn()) end");
    play(&mut machine, 1);
    hold(&mut machine, &[Button::Up], 1);
    assert_eq!(play(&mut machine, 4), "4 0");
}

#[test]
fn the_mouse_and_keyboard_are_seen_only_in_devkit_mode() {
    let input = Input {
        mouse: Mouse { x: 5, y: 6, buttons: 1, wheel: 0 },
        keys: vec![4],
        typed: "aA".into(),
        ..Input::default()
    };
    for (flags, wanted) in [(0, "0 0 false \"\" \"\" false"), (3, "5 1 true \"a\" \"█\" true")] {
        let mut machine = boot(&format!("poke(0x5f2d,{flags}) function _update60() end"));
        play(&mut machine, 1);
        machine.step(&input);
        assert_eq!(ask(&mut machine, "stat(32),stat(34),stat(28,4),stat(31),stat(31),btn(5)"), wanted);
    }
}

#[test]
fn the_pause_menu_stops_time_and_leaves_the_screen_alone() {
    let mut machine = boot("cls(3) n=0 function _update60() n+=1 if (btn(4)) printh'o'\nend");
    tap(&mut machine, Button::Pause);
    play(&mut machine, 30);
    assert_eq!(machine.picture().pixel(64, 47), 0);
    assert_eq!(hold(&mut machine, &[Button::O], 4), "", "the press that closes the menu is not the cart's");
    assert_eq!((ask(&mut machine, "n,pget(64,47)").as_str(), machine.picture().pixel(64, 47)), ("4 3", 3));
}

#[test]
fn menu_items_get_their_buttons_and_may_keep_the_menu_open() {
    let mut machine = boot(
        "menuitem(1,'a',function(b) printh(b) flip() menuitem(nil,'again') return true end)
        menuitem(2|0x300,'b',function(b) printh('b'..b) end) function _update60() printh'running' _update60=nil end",
    );
    tap(&mut machine, Button::Pause);
    let presses =
        [Button::Down, Button::Left, Button::Right, Button::X, Button::X, Button::Down, Button::Left, Button::O];
    assert_eq!(presses.map(|button| tap(&mut machine, button)), ["", "1", "2", "112", "112", "", "", "b112"]);
    assert_eq!(*machine.picture(), Picture::default());
}

#[test]
fn a_cart_may_swallow_pause_but_not_a_long_hold() {
    let mut machine = boot("n=0 function _update60() n+=1 if (btn(6)) poke(0x5f30,1)\nend");
    hold(&mut machine, &[Button::Pause], 100);
    assert_eq!(ask(&mut machine, "n"), "31");
}

#[test]
fn the_menu_sets_the_volume() {
    let mut machine = boot("function _draw() end");
    for button in [Button::Pause, Button::Down, Button::X] {
        tap(&mut machine, button);
    }
    machine.step(&Input::holding(&[Button::Left]));
    assert_eq!(machine.take_requests(), [Request::Volume(7)]);
}

#[test]
fn the_clipboard_holds_what_was_last_pasted_or_written() {
    let mut machine = boot("function _update() end");
    assert_eq!(ask(&mut machine, "#stat(4)"), "0");
    machine.step(&Input { pasted: Some("a♥".into()), ..Input::default() });
    play(&mut machine, 3);
    assert_eq!(ask(&mut machine, "ord(stat(4),1,3)"), "97 135");
    assert_eq!(ask(&mut machine, "printh('b\\135','@clip') return stat(4)"), "\"b♥\"");
    assert_eq!(machine.take_requests(), [Request::Copy("b♥".into())]);
}
