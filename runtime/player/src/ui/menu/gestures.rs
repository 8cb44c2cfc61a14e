//! What the player does in a menu, whatever the device, and keeping that from the cart.

use std::mem::{replace, take};

use kart8_console::hardware::input::MenuPresses;
use kart8_console::{Button, Buttons, Input, Mouse};

use crate::input::{InputEvent, Key, MouseButton, PadControl, PadControls, Point, anyones};
use crate::ui::layer::Context;

/// These work a menu whatever they are bound to, so that no choice of keys can lock a player out.
const MENU_KEYS: [(Key, Option<Button>); 6] = [
    (Key::Left, Some(Button::Left)),
    (Key::Right, Some(Button::Right)),
    (Key::Up, Some(Button::Up)),
    (Key::Down, Some(Button::Down)),
    (Key::Enter, Some(Button::Pause)),
    (Key::Escape, None),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    Press(Button),
    /// Escape, or the right mouse button.
    Back,
    Point(Point),
    Click(Point),
    Wheel(i8),
    /// A control has gone down on a pad, whether or not it is bound.
    Pad(PadControl),
}

#[derive(Default)]
pub struct Gestures {
    /// The pointer's, since the last tick.
    waiting: Vec<Gesture>,
    pointer: Option<Point>,
    /// Whether the pointer has been used since the last button was.
    is_pointing: bool,
    presses: MenuPresses,
    /// Down since before the menu had the screen, and so not meant for it.
    stale: Buttons,
    escape_held: bool,
    pad_held: PadControls,
    /// Down since the menu had the screen, and so not meant for the cart.
    hidden: Input,
}

impl Gestures {
    pub fn note(&mut self, event: &InputEvent) {
        let gesture = match *event {
            // The first report tells only where the pointer happens to lie.
            InputEvent::PointerMoved(point) => self.pointer.replace(point).map(|_| Gesture::Point(point)),
            InputEvent::PointerDown(MouseButton::Left) => self.pointer.map(Gesture::Click),
            InputEvent::PointerDown(MouseButton::Right) => Some(Gesture::Back),
            InputEvent::Wheel(turn) => Some(Gesture::Wheel(turn)),
            _ => None,
        };
        self.is_pointing |= gesture.is_some();
        self.waiting.extend(gesture);
    }

    pub fn pointer_in_use(&self) -> Option<Point> {
        self.pointer.filter(|_| self.is_pointing)
    }

    /// For a tick whose input is the menu's. All that is left of it is where the mouse is, and the time.
    pub fn take(&mut self, input: &mut Input, context: &Context) -> Vec<Gesture> {
        let mut gestures = take(&mut self.waiting);
        let pad = context.devices.on_any_pad();
        let before = replace(&mut self.pad_held, pad);
        let fresh = PadControl::ALL.iter().find(|&&control| pad.contains(control) && !before.contains(control));
        gestures.extend(fresh.map(|&control| Gesture::Pad(control)));

        let down = menu_buttons(input, context);
        self.stale.0 &= down.0;
        gestures.extend(self.pressed(Buttons(down.0 & !self.stale.0)));
        if self.escape_is_fresh(input) {
            gestures.push(Gesture::Back);
        }

        let bare =
            Input { mouse: Mouse { buttons: 0, wheel: 0, ..input.mouse }, clock: input.clock, ..Input::default() };
        self.hidden = replace(input, bare);
        gestures
    }

    /// For a tick whose input is not the menu's. It loses only what has been held since it was.
    pub fn stand_by(&mut self, input: &mut Input) -> Vec<Gesture> {
        self.escape_is_fresh(input);
        self.ignore_held();
        let hidden = &mut self.hidden;
        for (hidden, held) in hidden.buttons.iter_mut().zip(&mut input.buttons) {
            hidden.0 &= held.0;
            held.0 &= !hidden.0;
        }
        hidden.mouse.buttons &= input.mouse.buttons;
        input.mouse.buttons &= !hidden.mouse.buttons;
        hidden.keys.retain(|key| input.keys.contains(key));
        input.keys.retain(|key| !hidden.keys.contains(key));

        let mut gestures = take(&mut self.waiting);
        gestures.extend(self.pressed(anyones(input)));
        gestures
    }

    /// Whatever is down in the next tick does not count until it is pressed anew.
    pub fn ignore_held(&mut self) {
        self.stale = Buttons(u8::MAX);
    }

    fn pressed(&mut self, down: Buttons) -> impl Iterator<Item = Gesture> + use<> {
        let pressed = self.presses.step(down);
        self.is_pointing &= pressed.0 == 0;
        Button::ALL.into_iter().filter(move |&button| pressed.contains(button)).map(Gesture::Press)
    }

    fn escape_is_fresh(&mut self, input: &Input) -> bool {
        let was_held = replace(&mut self.escape_held, input.keys.contains(&Key::Escape.scancode()));
        self.escape_held && !was_held
    }
}

fn menu_buttons(input: &Input, context: &Context) -> Buttons {
    let (mut bound, mut fixed) = (anyones(input), Buttons::default());
    for (key, button) in MENU_KEYS.into_iter().filter(|(key, _)| input.keys.contains(&key.scancode())) {
        for (_, meaning) in context.preferences.keys.meanings(key) {
            bound.0 &= !meaning.bit();
        }
        fixed.0 |= button.map_or(0, Button::bit);
    }
    Buttons(bound.0 | fixed.0)
}
