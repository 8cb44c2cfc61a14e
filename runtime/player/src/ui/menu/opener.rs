//! Opening the menu with the mouse.

use kart8_console::{Mouse, Overlay};

use super::gestures::Gesture;
use crate::input::{MouseButton, Point};
use crate::text::{SIDE, colour};
use crate::ui::layer::Context;

const BUTTON_SIDE: i32 = 11;
const BUTTON_LEFT: i32 = SIDE - BUTTON_SIDE;
/// The button shows for so long after the mouse has moved.
const SHOWN_TICKS: u32 = 90;
/// A cart can swallow a press of pause, but not one that is held for half a second.
const INSISTING_TICKS: u32 = 45;
/// A cart that reads the mouse has every click, so there the middle button is held for so long.
const HOLD_TICKS: u32 = 30;

#[derive(Default)]
pub struct Opener {
    shown_ticks_left: u32,
    is_pointed_at: bool,
    insisting_ticks_left: u32,
    middle_held_for: u32,
}

impl Opener {
    /// Tells whether the mouse is asking for the menu.
    pub fn step(&mut self, gestures: &[Gesture], mouse: Mouse, Context { session, devices, .. }: &Context) -> bool {
        if session.machine().is_none() || session.is_playing_back() {
            self.forget();
            return false;
        }
        self.insisting_ticks_left = self.insisting_ticks_left.saturating_sub(1);
        self.shown_ticks_left = self.shown_ticks_left.saturating_sub(u32::from(!self.is_pointed_at));
        let holds_middle = mouse.buttons & MouseButton::Middle.bit() != 0;
        self.middle_held_for = if holds_middle { self.middle_held_for.saturating_add(1) } else { 0 };
        if self.middle_held_for == HOLD_TICKS {
            self.insisting_ticks_left = INSISTING_TICKS;
        }
        if session.wants_keyboard() && session.failure().is_none() {
            self.shown_ticks_left = 0;
        } else {
            for &gesture in gestures {
                self.follow(gesture, devices.offers_pause_button);
            }
        }
        self.insisting_ticks_left > 0
    }

    fn follow(&mut self, gesture: Gesture, offers_button: bool) {
        let is_on_button = |point: Point| (BUTTON_LEFT..SIDE).contains(&point.x) && (0..BUTTON_SIDE).contains(&point.y);
        match gesture {
            Gesture::Back => self.insisting_ticks_left = INSISTING_TICKS,
            Gesture::Click(point) if offers_button && is_on_button(point) => {
                self.insisting_ticks_left = INSISTING_TICKS
            }
            Gesture::Point(point) => {
                self.is_pointed_at = offers_button && is_on_button(point);
                if offers_button && (0..SIDE).contains(&point.x) && (0..SIDE).contains(&point.y) {
                    self.shown_ticks_left = SHOWN_TICKS;
                }
            }
            _ => {}
        }
    }

    pub fn forget(&mut self) {
        *self = Self::default();
    }

    pub fn draw(&self, canvas: &mut Overlay) {
        if self.shown_ticks_left == 0 {
            return;
        }
        let ink = if self.is_pointed_at { colour::YELLOW } else { colour::WHITE };
        canvas.fill_rect(BUTTON_LEFT, 0, BUTTON_SIDE, BUTTON_SIDE, colour::NAVY);
        for bar in [3, 6] {
            canvas.fill_rect(BUTTON_LEFT + bar, 3, 2, 5, ink);
        }
    }
}
