//! The cart's mouse, which a real one, a touch screen and the first pad all move.

use std::ffi::CStr;

use kart8_console::Picture;
use kart8_player::Screen;
use kart8_player::input::{InputEvent, MouseButton, Point};
use libretro_sys::{self as retro, DEVICE_ANALOG, DEVICE_JOYPAD, DEVICE_MOUSE, DEVICE_POINTER};

use super::pads;
use crate::frontend::{ControlLabel, CoreOption, Frontend};

pub const MOUSE_MOVER: CoreOption =
    CoreOption { key: c"kart8_mouse", definition: c"Move the mouse with; right stick|left stick|d-pad" };
pub const MOUSE_SPEED: CoreOption =
    CoreOption { key: c"kart8_mouse_speed", definition: c"Mouse speed; normal|slow|fast" };

const SIDE: f32 = Picture::SIZE as f32;
/// A stick at rest leans this much at most.
const DEAD_ZONE: f32 = 0.15;
/// For a mouse that tells only how far it has moved: the host's pixels to one of the cart's.
const HOST_PIXELS: f32 = 4.0;

/// On the mouse, and on the pad.
const BUTTONS: [(MouseButton, u32, u32, &CStr); 3] = [
    (MouseButton::Left, retro::DEVICE_ID_MOUSE_LEFT, retro::DEVICE_ID_JOYPAD_L, c"Left click"),
    (MouseButton::Right, retro::DEVICE_ID_MOUSE_RIGHT, retro::DEVICE_ID_JOYPAD_R, c"Right click"),
    (MouseButton::Middle, retro::DEVICE_ID_MOUSE_MIDDLE, retro::DEVICE_ID_JOYPAD_R3, c"Middle click"),
];
const WHEEL: [(i8, u32, u32, &CStr); 2] = [
    (1, retro::DEVICE_ID_MOUSE_WHEELUP, retro::DEVICE_ID_JOYPAD_L2, c"Wheel up"),
    (-1, retro::DEVICE_ID_MOUSE_WHEELDOWN, retro::DEVICE_ID_JOYPAD_R2, c"Wheel down"),
];

pub struct Mouse {
    steering: Steering,
    position: [f32; 2],
    last_pointer: Option<[f32; 2]>,
    /// As in [`BUTTONS`].
    held: [bool; 3],
    /// The pad's buttons for the wheel, as in [`WHEEL`]. Each press is one notch.
    wheel_held: [bool; 2],
}

/// How the pad moves the mouse.
struct Steering {
    /// `None` for the d-pad.
    stick: Option<u32>,
    /// Pixels a frame, at full lean.
    speed: f32,
}

impl Mouse {
    pub fn new(frontend: &Frontend) -> Self {
        let steering = Steering::chosen(frontend);
        Self { steering, position: [SIDE / 2.0; 2], last_pointer: None, held: [false; 3], wheel_held: [false; 2] }
    }

    pub fn read(&mut self, frontend: &Frontend, screen: &mut Screen) {
        if frontend.have_options_changed() {
            self.steering = Steering::chosen(frontend);
        }
        self.follow_motion(frontend, screen);
        let is_touched = frontend.input(0, DEVICE_POINTER, 0, retro::DEVICE_ID_POINTER_PRESSED) != 0;
        for ((button, on_mouse, on_pad, _), held) in BUTTONS.into_iter().zip(&mut self.held) {
            let is_down = mouse(frontend, on_mouse) != 0
                || pads::is_down(frontend, 0, on_pad)
                || (button == MouseButton::Left && is_touched);
            if std::mem::replace(held, is_down) != is_down {
                screen.handle(if is_down { InputEvent::PointerDown(button) } else { InputEvent::PointerUp(button) });
            }
        }
        for ((turn, on_mouse, on_pad, _), held) in WHEEL.into_iter().zip(&mut self.wheel_held) {
            let was_held = std::mem::replace(held, pads::is_down(frontend, 0, on_pad));
            if mouse(frontend, on_mouse) != 0 || (*held && !was_held) {
                screen.handle(InputEvent::Wheel(turn));
            }
        }
    }

    fn follow_motion(&mut self, frontend: &Frontend, screen: &mut Screen) {
        let moved = [retro::DEVICE_ID_MOUSE_X, retro::DEVICE_ID_MOUSE_Y].map(|axis| f32::from(mouse(frontend, axis)));
        let steered = self.steering.motion(frontend);
        let motion = [0, 1].map(|axis| moved[axis] / HOST_PIXELS + steered[axis]);
        let pointer = pointer(frontend);
        self.position = match pointer {
            Some(place) if pointer != self.last_pointer => place,
            _ => [0, 1].map(|axis| (self.position[axis] + motion[axis]).clamp(0.0, SIDE - 1.0)),
        };
        self.last_pointer = pointer;
        let [x, y] = self.position.map(|coordinate| coordinate as i32);
        screen.handle(InputEvent::PointerMoved(Point { x, y }));
        let [right, down] = motion.map(|distance| (distance * HOST_PIXELS).round() as i16);
        screen.devices_mut().locked_motion = Some((right, down));
    }
}

impl Steering {
    fn chosen(frontend: &Frontend) -> Self {
        let stick = match frontend.option(&MOUSE_MOVER).as_deref() {
            Some("d-pad") => None,
            Some("left stick") => Some(retro::DEVICE_INDEX_ANALOG_LEFT),
            _ => Some(retro::DEVICE_INDEX_ANALOG_RIGHT),
        };
        let speed = match frontend.option(&MOUSE_SPEED).as_deref() {
            Some("slow") => 1.0,
            Some("fast") => 4.0,
            _ => 2.0,
        };
        Self { stick, speed }
    }

    fn motion(&self, frontend: &Frontend) -> [f32; 2] {
        let Some(stick) = self.stick else {
            let held = |id| f32::from(pads::is_down(frontend, 0, id));
            let right = held(retro::DEVICE_ID_JOYPAD_RIGHT) - held(retro::DEVICE_ID_JOYPAD_LEFT);
            let down = held(retro::DEVICE_ID_JOYPAD_DOWN) - held(retro::DEVICE_ID_JOYPAD_UP);
            // It cannot lean gently, and must still be able to reach single pixels.
            return [right, down].map(|direction| direction * self.speed / 2.0);
        };
        pads::stick(frontend, 0, stick).map(|lean| if lean.abs() > DEAD_ZONE { lean * self.speed } else { 0.0 })
    }
}

fn mouse(frontend: &Frontend, id: u32) -> i16 {
    frontend.input(0, DEVICE_MOUSE, 0, id)
}

/// Where a finger or the host's own pointer is on the picture.
fn pointer(frontend: &Frontend) -> Option<[f32; 2]> {
    let axes = [retro::DEVICE_ID_POINTER_X, retro::DEVICE_ID_POINTER_Y];
    let place = axes.map(|axis| frontend.input(0, DEVICE_POINTER, 0, axis));
    // Front ends give zeros or the least number when there is none.
    let is_there = place != [0, 0] && !place.contains(&i16::MIN);
    is_there.then(|| place.map(|coordinate| (f32::from(coordinate) / 65536.0 + 0.5) * SIDE))
}

pub fn labels() -> impl Iterator<Item = ControlLabel> {
    let buttons = BUTTONS.into_iter().map(|(_, _, id, text)| (id, text));
    let wheel = WHEEL.into_iter().map(|(_, _, id, text)| (id, text));
    let stick = [(retro::DEVICE_ID_ANALOG_X, c"Mouse X"), (retro::DEVICE_ID_ANALOG_Y, c"Mouse Y")];
    let label = |device, index| move |(id, text)| ControlLabel { port: 0, device, index, id, text };
    let axes = stick.map(label(DEVICE_ANALOG, retro::DEVICE_INDEX_ANALOG_RIGHT));
    buttons.chain(wheel).map(label(DEVICE_JOYPAD, 0)).chain(axes)
}
