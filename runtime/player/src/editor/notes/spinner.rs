//! A number on a button: a click raises it, a right click lowers it, and a drag or the wheel does either.

use crate::editor::input_state::InputState;
use crate::editor::tab::PointerEvent;
use crate::input::{MouseButton, Point};

pub const KEYS: &str = "click, right-click, drag or wheel";
const PIXELS_A_STEP: i32 = 3;
const SHIFTED_STEP: i32 = 4;

pub struct Spinner<Number> {
    held: Option<Held<Number>>,
}

struct Held<Number> {
    number: Number,
    start: Point,
    /// How far the drag has changed it, once the pointer has moved.
    steps: Option<i32>,
}

impl<Number> Default for Spinner<Number> {
    fn default() -> Self {
        Self { held: None }
    }
}

impl<Number: Copy> Spinner<Number> {
    /// What to add to which number. `hovered` is the one under the pointer.
    pub fn follow(
        &mut self,
        event: PointerEvent,
        hovered: Option<Number>,
        input: &InputState,
    ) -> Option<(Number, i32)> {
        let step = if input.modifiers().shift { SHIFTED_STEP } else { 1 };
        match event {
            PointerEvent::Wheel(turn) => Some((hovered?, step * i32::from(turn))),
            PointerEvent::Down(_) => {
                self.held = hovered.map(|number| Held { number, start: input.pointer, steps: None });
                None
            }
            PointerEvent::Drag(_) => {
                let held = self.held.as_mut()?;
                let steps = (input.pointer.x - held.start.x + held.start.y - input.pointer.y) / PIXELS_A_STEP;
                let change = steps - held.steps.unwrap_or(0);
                if change == 0 {
                    return None;
                }
                held.steps = Some(steps);
                Some((held.number, change))
            }
            PointerEvent::Up(button) => {
                let held = self.held.take()?;
                held.steps.is_none().then_some((held.number, if button == MouseButton::Right { -step } else { step }))
            }
        }
    }
}

/// `value` plus `change`, kept from `least` to `most`.
pub fn stepped(value: u8, change: i32, least: u8, most: u8) -> u8 {
    (i32::from(value) + change).clamp(least.into(), most.into()) as u8
}
