//! Pads, the mouse and the keyboard.

use libretro_sys::{self as retro, DEVICE_ANALOG, DEVICE_JOYPAD, DEVICE_MOUSE, DEVICE_POINTER, Key};

use super::frontend::{Frontend, HOST};

const SHOWS_BUTTONS: &str = "poke(0x5f30,1) function _update60() for player=0,7 do
    local bits=0 for button=0,5 do if (btn(button,player)) bits|=1<<button
    end poke(0x4300+player,bits) end end";
const SHOWS_MOUSE: &str =
    "poke(0x5f2d,1) turns=0 function _update60() turns+=stat(36) poke(0x4300,stat(32),stat(33),stat(34),turns) end";

#[test]
fn eight_players_have_pads() {
    let frontend = Frontend::playing(SHOWS_BUTTONS);
    frontend.run(2);
    let ids = [
        retro::DEVICE_ID_JOYPAD_LEFT,
        retro::DEVICE_ID_JOYPAD_RIGHT,
        retro::DEVICE_ID_JOYPAD_UP,
        retro::DEVICE_ID_JOYPAD_DOWN,
        retro::DEVICE_ID_JOYPAD_B,
        retro::DEVICE_ID_JOYPAD_A,
        retro::DEVICE_ID_JOYPAD_X,
        retro::DEVICE_ID_JOYPAD_Y,
    ];
    for (port, id) in (0..).zip(ids) {
        frontend.set_input([port, DEVICE_JOYPAD, 0, id], 1);
    }
    frontend.set_input([7, DEVICE_ANALOG, retro::DEVICE_INDEX_ANALOG_LEFT, retro::DEVICE_ID_ANALOG_Y], i16::MIN);
    frontend.set_input([6, DEVICE_ANALOG, retro::DEVICE_INDEX_ANALOG_LEFT, retro::DEVICE_ID_ANALOG_X], 5000);
    frontend.run(2);
    assert_eq!(frontend.peek(0x4300), [1, 2, 4, 8, 16, 32, 16, 32 + 4]);
}

#[test]
fn start_opens_the_pause_menu() {
    let frontend = Frontend::playing("function _update60() poke(0x4300,@0x4300+1) end");
    frontend.run(3);
    frontend.set_input([0, DEVICE_JOYPAD, 0, retro::DEVICE_ID_JOYPAD_START], 1);
    frontend.run(3);
    let count = frontend.peek::<1>(0x4300);
    frontend.run(3);
    assert_eq!(frontend.peek(0x4300), count);
}

#[test]
fn the_pad_works_the_mouse() {
    let frontend = Frontend::playing(SHOWS_MOUSE);
    frontend.run(2);
    frontend.set_input([0, DEVICE_ANALOG, retro::DEVICE_INDEX_ANALOG_RIGHT, retro::DEVICE_ID_ANALOG_X], i16::MAX);
    frontend.set_input([0, DEVICE_ANALOG, retro::DEVICE_INDEX_ANALOG_RIGHT, retro::DEVICE_ID_ANALOG_Y], -3000);
    frontend.set_input([0, DEVICE_JOYPAD, 0, retro::DEVICE_ID_JOYPAD_R], 1);
    frontend.set_input([0, DEVICE_JOYPAD, 0, retro::DEVICE_ID_JOYPAD_L2], 1);
    frontend.run(10);
    assert_eq!(frontend.peek(0x4300), [64 + 20, 64, 2, 1]);
    HOST.with_borrow_mut(|host| host.options.insert(c"kart8_mouse".into(), c"d-pad".into()));
    frontend.set_input([0, DEVICE_JOYPAD, 0, retro::DEVICE_ID_JOYPAD_UP], 1);
    frontend.run(10);
    assert_eq!(frontend.peek(0x4300), [84, 54]);
    frontend.run(60);
    assert_eq!(frontend.peek(0x4300), [84, 0]);
}

#[test]
fn a_touch_places_the_mouse_and_a_real_one_moves_it_on() {
    let frontend = Frontend::playing(SHOWS_MOUSE);
    frontend.set_input([0, DEVICE_POINTER, 0, retro::DEVICE_ID_POINTER_X], -0x4000);
    frontend.set_input([0, DEVICE_POINTER, 0, retro::DEVICE_ID_POINTER_Y], i16::MAX);
    frontend.set_input([0, DEVICE_POINTER, 0, retro::DEVICE_ID_POINTER_PRESSED], 1);
    frontend.run(3);
    assert_eq!(frontend.peek(0x4300), [32, 127, 1]);
    HOST.with_borrow_mut(|host| host.inputs.clear());
    frontend.set_input([0, DEVICE_MOUSE, 0, retro::DEVICE_ID_MOUSE_X], 8);
    frontend.set_input([0, DEVICE_MOUSE, 0, retro::DEVICE_ID_MOUSE_MIDDLE], 1);
    frontend.run(3);
    assert_eq!(frontend.peek(0x4300), [38, 127, 4]);
}

#[test]
fn a_locked_pointer_reports_its_motion() {
    let frontend =
        Frontend::playing("poke(0x5f2d,5) function _update60() poke(0x4300,sgn(stat(38)),sgn(stat(39))) end");
    frontend.set_input([0, DEVICE_MOUSE, 0, retro::DEVICE_ID_MOUSE_Y], -8);
    frontend.run(4);
    assert_eq!(frontend.peek(0x4300), [1, 255]);
}

#[test]
fn a_cart_that_asks_for_the_keyboard_gets_keys_and_text() {
    let frontend = Frontend::playing(
        "poke(0x5f2d,1) at=0x4301 function _update60() poke(0x4300,tonum(stat(28,5)))
        while stat(30) do poke(at,ord((stat(31)))) at+=1 end end",
    );
    frontend.run(2);
    let (b, enter) = (Key::B.to_uint(), Key::Return.to_uint());
    HOST.with_borrow_mut(|host| host.keys = vec![(true, b, 'b'), (true, Key::Number_1.to_uint(), '!')]);
    frontend.run(2);
    assert_eq!(frontend.peek(0x4300), *b"\x01b!");
    HOST.with_borrow_mut(|host| host.keys = vec![(false, b, 'b'), (false, enter, '\0')]);
    frontend.run(2);
    assert_eq!(frontend.peek(0x4300), *b"\0b!\0");
}

#[test]
fn other_carts_leave_the_keyboard_to_the_front_end() {
    let frontend = Frontend::playing(SHOWS_BUTTONS);
    frontend.run(2);
    HOST.with_borrow_mut(|host| host.keys = vec![(true, Key::S.to_uint(), 's'), (true, Key::Z.to_uint(), 'z')]);
    frontend.run(2);
    assert_eq!(frontend.peek(0x4300), [0; 8]);
}
