//! Gamepads. Each takes the lowest free player when it is plugged in, and keeps it until unplugged.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, Event, EventType, Gamepad, Gilrs, GilrsBuilder};
use kart8_player::Events;
use kart8_player::input::{PLAYERS, PadControl, PadControls};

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
        // Its dead zone would drop the first press to the left of a d-pad that is an axis.
        let gilrs = GilrsBuilder::new().with_default_filters(false).set_update_state(false).build().ok();
        let mut seats = Seats::default();
        for (id, gamepad) in gilrs.iter().flat_map(Gilrs::gamepads) {
            seats.connect(id.into(), dpad_axes(&gamepad));
        }
        Self { gilrs, seats }
    }

    /// One frame of the pads' controls.
    pub fn read(&mut self, events: &mut Events) -> [PadControls; PLAYERS] {
        while let Some(gilrs) = &mut self.gilrs
            && let Some(event) = next_event(gilrs)
        {
            let id = event.id.into();
            let news = match event.event {
                EventType::Connected => {
                    self.seats.connect(id, dpad_axes(&gilrs.gamepad(event.id))).map(|seat| (seat, "plugged in"))
                }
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
        self.seats.read()
    }
}

fn next_event(gilrs: &mut Gilrs) -> Option<Event> {
    let event = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs)?;
    gilrs.update(&event);
    Some(event)
}

/// The d-pad's buttons that stand for a whole axis. Of `dpleft:-a0,dpright:+a0`, gilrs drops the signs and keeps the last.
fn dpad_axes(gamepad: &Gamepad) -> Vec<Button> {
    lone_directions(|button| gamepad.button_code(button).is_some())
}

fn lone_directions(is_mapped: impl Fn(Button) -> bool) -> Vec<Button> {
    let pairs = [[Button::DPadLeft, Button::DPadRight], [Button::DPadUp, Button::DPadDown]];
    let lone = pairs.into_iter().filter(|&[one, other]| is_mapped(one) != is_mapped(other));
    lone.flatten().filter(|&button| is_mapped(button)).collect()
}

/// The pad of each player.
#[derive(Default)]
struct Seats([Option<Pad>; PLAYERS]);

impl Seats {
    fn connect(&mut self, id: usize, dpad_axes: Vec<Button>) -> Option<usize> {
        let seat = self.seat_of(id).or_else(|| self.0.iter().position(Option::is_none))?;
        self.0[seat] = Some(Pad { id, dpad_axes, ..Pad::default() });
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

    fn read(&mut self) -> [PadControls; PLAYERS] {
        let controls = |pad: &mut Pad| pad.held.union(std::mem::take(&mut pad.tapped));
        self.0.each_mut().map(|pad| pad.as_mut().map(controls).unwrap_or_default())
    }
}

#[derive(Default)]
struct Pad {
    id: usize,
    dpad_axes: Vec<Button>,
    held: PadControls,
    /// What went down since the last frame.
    tapped: PadControls,
}

impl Pad {
    fn apply(&mut self, event: EventType) {
        match event {
            EventType::ButtonPressed(button, _) => self.set_button(button, true),
            EventType::ButtonReleased(button, _) => self.set_button(button, false),
            EventType::ButtonChanged(button, travel, _) => self.set_travel(button, travel),
            EventType::AxisChanged(axis, lean, _) => self.set_axis(axis, lean),
            _ => {}
        }
    }

    fn set_button(&mut self, button: Button, down: bool) {
        use gilrs::Button::*;
        let control = match button {
            _ if self.dpad_axes.contains(&button) => return,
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

    /// `travel` is from 0 to 1. In SDL's database, left and up are always an axis's lower half.
    fn set_travel(&mut self, button: Button, travel: f32) {
        match button {
            _ if !self.dpad_axes.contains(&button) => {}
            Button::DPadLeft | Button::DPadRight => {
                self.lean(PadControl::DpadLeft, PadControl::DpadRight, 2.0 * travel - 1.0)
            }
            _ => self.lean(PadControl::DpadUp, PadControl::DpadDown, 2.0 * travel - 1.0),
        }
    }

    fn set_axis(&mut self, axis: Axis, lean: f32) {
        match axis {
            Axis::LeftStickX => self.lean(PadControl::StickLeft, PadControl::StickRight, lean),
            Axis::LeftStickY => self.lean(PadControl::StickDown, PadControl::StickUp, lean),
            _ => {}
        }
    }

    fn lean(&mut self, negative: PadControl, positive: PadControl, lean: f32) {
        for (control, lean) in [(negative, -lean), (positive, lean)] {
            self.set(control, lean > if self.held.contains(control) { RELEASE_LEAN } else { PRESS_LEAN });
        }
    }

    fn set(&mut self, control: PadControl, down: bool) {
        if down && !self.held.contains(control) {
            self.tapped.set(control, true);
        }
        self.held.set(control, down);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of what the first two players hold.
    fn frame(seats: &mut Seats) -> [String; 2] {
        let [first, second, ..] = seats.read();
        [first, second].map(|held| {
            let down = PadControl::ALL.iter().filter(|&&control| held.contains(control));
            Vec::from_iter(down.map(|control| control.name())).join(" ")
        })
    }

    #[test]
    fn unplugging_frees_one_seat_and_moves_nobody() {
        let mut seats = Seats::default();
        assert_eq!([5, 9, 5].map(|id| seats.connect(id, vec![])), [Some(0), Some(1), Some(0)]);
        seats.pad(5).unwrap().set_button(Button::South, true);
        seats.pad(9).unwrap().set_button(Button::East, true);
        assert_eq!(frame(&mut seats), ["south", "east"]);
        seats.disconnect(5);
        assert_eq!(frame(&mut seats), ["", "east"]);
        assert_eq!(seats.connect(2, vec![]), Some(0));
        assert_eq!((10..20).filter_map(|id| seats.connect(id, vec![])).count(), PLAYERS - 2);
    }

    #[test]
    fn a_tap_within_a_frame_lasts_one_frame() {
        let mut seats = Seats::default();
        seats.connect(0, vec![]);
        for down in [true, false] {
            seats.pad(0).unwrap().set_button(Button::Start, down);
        }
        assert_eq!([frame(&mut seats), frame(&mut seats)], [["start", ""], ["", ""]]);
    }

    #[test]
    fn a_stick_does_not_flutter_at_its_threshold() {
        let mut seats = Seats::default();
        seats.connect(0, vec![]);
        let held = [0.4, 0.5, 0.4, 0.3, -1.0].map(|lean| {
            seats.pad(0).unwrap().set_axis(Axis::LeftStickY, lean);
            frame(&mut seats)[0].clone()
        });
        assert_eq!(held, ["", "stick-up", "stick-up", "", "stick-down"]);
    }

    #[test]
    fn a_dpad_on_half_axes_has_all_four_directions() {
        assert_eq!([lone_directions(|_| true), lone_directions(|_| false)], [[], []]);
        // What gilrs keeps of `dpdown:+a1,dpleft:-a0,dpright:+a0,dpup:-a1`.
        let (across, along) = (Button::DPadRight, Button::DPadUp);
        let mut seats = Seats::default();
        seats.connect(0, lone_directions(|button| button == across || button == along));
        let held = [(across, 0.0), (across, 1.0), (across, 0.5), (along, 0.0), (along, 1.0)].map(|(button, travel)| {
            let pad = seats.pad(0).unwrap();
            pad.set_button(button, travel > 0.75);
            pad.set_travel(button, travel);
            frame(&mut seats)[0].clone()
        });
        assert_eq!(held, ["dpad-left", "dpad-right", "", "dpad-up", "dpad-down"]);
    }
}
