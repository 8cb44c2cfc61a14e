//! The window's keystrokes and the state of its mouse, as the player's input events.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use kart8_player::input::{InputEvent, KeyState, Layout, MouseButton, Point};

use super::display::Display;
use super::keys::{Keystroke, Listener};

/// A mouse that has lain still for so long is not in use.
const IDLE_TIME: Duration = Duration::from_secs(2);

pub struct WindowInput {
    keystrokes: Receiver<Keystroke>,
    keys: KeyState,
    has_focus: bool,
    pointer: Option<Point>,
    last_move: Instant,
    /// In the order of [`MouseButton::ALL`].
    buttons: [bool; 3],
}

impl WindowInput {
    pub fn new() -> (Self, Listener) {
        let (sender, keystrokes) = mpsc::channel();
        let (keys, last_move) = (KeyState::default(), Instant::now());
        (Self { keystrokes, keys, has_focus: false, pointer: None, last_move, buttons: [false; 3] }, Listener(sender))
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self, display: &mut Display) -> Vec<InputEvent> {
        let mut events = Vec::new();
        for keystroke in display.keystrokes(self.keystrokes.try_iter().collect()) {
            match keystroke {
                Keystroke::Down(key) => events.push(self.keys.press(key)),
                Keystroke::Up(key) => events.push(self.keys.release(key)),
                Keystroke::Character(character) => events.extend(self.keys.type_character(character)),
                Keystroke::Layout(layout) => {
                    events.push(self.release_all());
                    self.keys.layout = layout;
                }
            }
        }
        match display.take_pointer_events() {
            Some(reported) => self.add_reported_events(reported, display, &mut events),
            None => self.add_polled_events(display, &mut events),
        }
        if std::mem::replace(&mut self.has_focus, display.has_focus()) && !self.has_focus {
            events.push(self.release_all());
        }
        events
    }

    pub fn layout(&self) -> &Layout {
        &self.keys.layout
    }

    pub fn is_pointer_idle(&self) -> bool {
        self.last_move.elapsed() > IDLE_TIME
    }

    pub fn release_all(&mut self) -> InputEvent {
        self.buttons = [false; 3];
        self.keys.release_all()
    }

    fn add_move(&mut self, pointer: Point, events: &mut Vec<InputEvent>) {
        if self.pointer.replace(pointer) != Some(pointer) {
            self.last_move = Instant::now();
            events.push(InputEvent::PointerMoved(pointer));
        }
    }

    fn add_reported_events(
        &mut self,
        reported: Vec<(Point, Option<InputEvent>)>,
        display: &Display,
        events: &mut Vec<InputEvent>,
    ) {
        for (pointer, event) in reported {
            self.add_move(pointer, events);
            if let Some(InputEvent::PointerDown(button) | InputEvent::PointerUp(button)) = event {
                self.buttons[button as usize] = event == Some(InputEvent::PointerDown(button));
            }
            events.extend(event);
        }
        // Where it is now may lie ahead of a drag's reports.
        if !self.buttons.contains(&true) {
            self.add_move(display.pointer(), events);
        }
    }

    fn add_polled_events(&mut self, display: &Display, events: &mut Vec<InputEvent>) {
        self.add_move(display.pointer(), events);
        for (button, was_down) in MouseButton::ALL.into_iter().zip(&mut self.buttons) {
            let is_down = display.is_down(button);
            if is_down != *was_down {
                events.push(if is_down { InputEvent::PointerDown(button) } else { InputEvent::PointerUp(button) });
            }
            *was_down = is_down;
        }
        if let Some(turn) = display.wheel() {
            events.push(InputEvent::Wheel(turn));
        }
    }
}
