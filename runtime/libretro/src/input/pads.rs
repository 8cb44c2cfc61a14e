//! A RetroPad's buttons, which mean what they do on the desktop's gamepads.

use std::ffi::CStr;

use kart8_console::{Button, Buttons};
use libretro_sys::{self as retro, DEVICE_ANALOG, DEVICE_JOYPAD};

use crate::frontend::{ControlLabel, Frontend};

/// How far the left stick must lean to press a direction.
const PRESS_LEAN: f32 = 0.45;

const LAYOUT: [(u32, Button, &CStr); 9] = [
    (retro::DEVICE_ID_JOYPAD_LEFT, Button::Left, c"Left"),
    (retro::DEVICE_ID_JOYPAD_RIGHT, Button::Right, c"Right"),
    (retro::DEVICE_ID_JOYPAD_UP, Button::Up, c"Up"),
    (retro::DEVICE_ID_JOYPAD_DOWN, Button::Down, c"Down"),
    (retro::DEVICE_ID_JOYPAD_B, Button::O, c"O"),
    (retro::DEVICE_ID_JOYPAD_X, Button::O, c"O"),
    (retro::DEVICE_ID_JOYPAD_A, Button::X, c"X"),
    (retro::DEVICE_ID_JOYPAD_Y, Button::X, c"X"),
    (retro::DEVICE_ID_JOYPAD_START, Button::Pause, c"Pause"),
];

pub fn buttons(frontend: &Frontend, port: u32) -> Buttons {
    let pressed = LAYOUT.into_iter().filter(|&(id, ..)| is_down(frontend, port, id)).map(|(_, button, _)| button);
    let [x, y] = stick(frontend, port, retro::DEVICE_INDEX_ANALOG_LEFT);
    let leans = [(-x, Button::Left), (x, Button::Right), (-y, Button::Up), (y, Button::Down)];
    pressed.chain(leans.into_iter().filter(|&(lean, _)| lean > PRESS_LEAN).map(|(_, button)| button)).collect()
}

pub fn is_down(frontend: &Frontend, port: u32, id: u32) -> bool {
    frontend.input(port, DEVICE_JOYPAD, 0, id) != 0
}

/// Right and down, each from -1 to 1.
pub fn stick(frontend: &Frontend, port: u32, index: u32) -> [f32; 2] {
    [retro::DEVICE_ID_ANALOG_X, retro::DEVICE_ID_ANALOG_Y]
        .map(|axis| f32::from(frontend.input(port, DEVICE_ANALOG, index, axis)) / f32::from(i16::MAX))
}

pub fn labels(port: u32) -> impl Iterator<Item = ControlLabel> {
    LAYOUT.into_iter().map(move |(id, _, text)| ControlLabel { port, device: DEVICE_JOYPAD, index: 0, id, text })
}
