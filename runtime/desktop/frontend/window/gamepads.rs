//! Gamepads. Each takes the lowest free player when it is plugged in, and keeps it until unplugged.

use gilrs::{Axis, EventType, Gilrs};
use kart8_console::{Button, Buttons};
use kart8_player::Events;
use kart8_player::input::{PLAYERS, PadBindings, PadControl};

/// How far a stick must lean to press a direction, and how far back to release it.
const PRESS_LEAN: f32 = 0.45;
const RELEASE_LEAN: f32 = 0.35;

pub struct Gamepads {
    /// `None` where the platform offers no gamepads.
    gilrs: Option<Gilrs>,
    seats: Seats,
}

impl Gamepads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new().ok();
        let mut seats = Seats::default();
        for (id, _) in gilrs.iter().flat_map(Gilrs::gamepads) {
            seats.connect(id.into());
        }
        Self { gilrs, seats }
    }

    /// One frame of the pads' buttons.
    pub fn read(&mut self, bindings: &PadBindings, events: &mut Events) -> [Buttons; PLAYERS] {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let id = event.id.into();
            let news = match event.event {
                EventType::Connected => self.seats.connect(id).map(|seat| (seat, "plugged in")),
                EventType::Disconnected => self.seats.disconnect(id).map(|seat| (seat, "unplugged")),
                change => {
                    if let Some(pad) = self.seats.pad(id) {
                        pad.apply(change);
                    }
                    None
                }
            };
            if let Some((seat, what)) = news {
                events.flash(format!("gamepad {} {what}", seat + 1));
            }
        }
        self.seats.read(bindings)
    }
}

/// The pad of each player.
#[derive(Default)]
struct Seats([Option<Pad>; PLAYERS]);

impl Seats {
    fn connect(&mut self, id: usize) -> Option<usize> {
        let seat = self.seat_of(id).or_else(|| self.0.iter().position(Option::is_none))?;
        self.0[seat] = Some(Pad { id, held: Vec::new(), tapped: Vec::new() });
        Some(seat)
    }

    fn disconnect(&mut self, id: usize) -> Option<usize> {
        self.seat_of(id).inspect(|&seat| self.0[seat] = None)
    }

    fn pad(&mut self, id: usize) -> Option<&mut Pad> {
        self.0.iter_mut().flatten().find(|pad| pad.id == id)
    }

    fn seat_of(&self, id: usize) -> Option<usize> {
        self.0.iter().position(|pad| pad.as_ref().is_some_and(|pad| pad.id == id))
    }

    fn read(&mut self, bindings: &PadBindings) -> [Buttons; PLAYERS] {
        self.0.each_mut().map(|pad| {
            let Some(pad) = pad else { return Buttons::default() };
            let controls: Vec<_> = pad.tapped.drain(..).chain(pad.held.iter().copied()).collect();
            let is_pressed = |&button: &Button| controls.iter().any(|&control| bindings.presses(control, button));
            Button::ALL.into_iter().filter(is_pressed).collect()
        })
    }
}

struct Pad {
    id: usize,
    held: Vec<PadControl>,
    /// What went down since the last frame.
    tapped: Vec<PadControl>,
}

impl Pad {
    fn apply(&mut self, event: EventType) {
        match event {
            EventType::ButtonPressed(button, _) => self.set_button(button, true),
            EventType::ButtonReleased(button, _) => self.set_button(button, false),
            EventType::AxisChanged(axis, lean, _) => self.set_axis(axis, lean),
            _ => {}
        }
    }

    fn set_button(&mut self, button: gilrs::Button, down: bool) {
        use gilrs::Button::*;
        let control = match button {
            South => PadControl::South,
            East => PadControl::East,
            West => PadControl::West,
            North => PadControl::North,
            LeftTrigger => PadControl::LeftShoulder,
            RightTrigger => PadControl::RightShoulder,
            LeftTrigger2 => PadControl::LeftTrigger,
            RightTrigger2 => PadControl::RightTrigger,
            Select => PadControl::Select,
            Start => PadControl::Start,
            DPadLeft => PadControl::DpadLeft,
            DPadRight => PadControl::DpadRight,
            DPadUp => PadControl::DpadUp,
            DPadDown => PadControl::DpadDown,
            _ => return,
        };
        self.set(control, down);
    }

    fn set_axis(&mut self, axis: Axis, lean: f32) {
        let directions = match axis {
            Axis::LeftStickX => [(PadControl::StickLeft, -lean), (PadControl::StickRight, lean)],
            Axis::LeftStickY => [(PadControl::StickDown, -lean), (PadControl::StickUp, lean)],
            _ => return,
        };
        for (control, lean) in directions {
            self.set(control, lean > if self.held.contains(&control) { RELEASE_LEAN } else { PRESS_LEAN });
        }
    }

    fn set(&mut self, control: PadControl, down: bool) {
        if !down {
            self.held.retain(|held| *held != control);
        } else if !self.held.contains(&control) {
            self.held.push(control);
            self.tapped.push(control);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(seats: &mut Seats) -> [u8; 2] {
        let [first, second, ..] = seats.read(&PadBindings::default());
        [first.0, second.0]
    }

    #[test]
    fn unplugging_frees_one_seat_and_moves_nobody() {
        let mut seats = Seats::default();
        assert_eq!([seats.connect(5), seats.connect(9), seats.connect(5)], [Some(0), Some(1), Some(0)]);
        seats.pad(5).unwrap().set_button(gilrs::Button::South, true);
        seats.pad(9).unwrap().set_button(gilrs::Button::East, true);
        assert_eq!(frame(&mut seats), [Button::O.bit(), Button::X.bit()]);
        seats.disconnect(5);
        assert_eq!(frame(&mut seats), [0, Button::X.bit()]);
        assert_eq!(seats.connect(2), Some(0));
        assert_eq!((10..20).filter_map(|id| seats.connect(id)).count(), PLAYERS - 2);
    }

    #[test]
    fn a_tap_within_a_frame_lasts_one_frame() {
        let mut seats = Seats::default();
        seats.connect(0);
        for down in [true, false] {
            seats.pad(0).unwrap().set_button(gilrs::Button::Start, down);
        }
        assert_eq!([frame(&mut seats)[0], frame(&mut seats)[0]], [Button::Pause.bit(), 0]);
    }

    #[test]
    fn a_stick_does_not_flutter_at_its_threshold() {
        let mut seats = Seats::default();
        seats.connect(0);
        let held = [0.4, 0.5, 0.4, 0.3, -1.0].map(|lean| {
            seats.pad(0).unwrap().set_axis(Axis::LeftStickY, lean);
            frame(&mut seats)[0]
        });
        assert_eq!(held, [0, Button::Up.bit(), Button::Up.bit(), 0, Button::Down.bit()]);
    }
}
