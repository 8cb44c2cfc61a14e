//! A cart reads or replaces the host's clipboard only when the player presses the key for it.

use super::hotkeys::Action;
use super::layer::{Context, Handled, HostRequest, Layer};
use crate::event::Event;
use crate::input::InputEvent;

/// Many carts write their text in answer to the copy key, and so a few frames after it.
const ANSWER_TICKS: u32 = 30;
/// A cart that writes more often than this is announced only once.
const QUIET_TICKS: u32 = 120;

#[derive(Default)]
pub struct CartClipboard {
    /// What the cart last wrote to `@clip`.
    offered: Option<String>,
    answer_ticks_left: u32,
    quiet_ticks_left: u32,
}

impl Layer for CartClipboard {
    /// A cart that reads the keyboard sees these keys too.
    fn handle(&mut self, event: &mut InputEvent, context: &mut Context) -> Handled {
        match Action::pressed(event) {
            Some(Action::Copy) => {
                self.answer_ticks_left = ANSWER_TICKS;
                if let Some(text) = &self.offered {
                    context.requests.push(HostRequest::Copy(text.clone()));
                }
            }
            Some(Action::Paste) => context.requests.push(HostRequest::Paste),
            _ => {}
        }
        Handled::No
    }

    fn observe(&mut self, event: &Event, context: &mut Context) {
        let Event::ClipboardOffer(text) = event else { return };
        if self.answer_ticks_left > 0 {
            context.requests.push(HostRequest::Copy(text.clone()));
        } else if self.quiet_ticks_left == 0 {
            context.session.events().flash("ctrl-c copies the cart's text");
        }
        self.offered = Some(text.clone());
        self.quiet_ticks_left = QUIET_TICKS;
    }

    fn after_tick(&mut self, _: &mut Context) {
        self.answer_ticks_left = self.answer_ticks_left.saturating_sub(1);
        self.quiet_ticks_left = self.quiet_ticks_left.saturating_sub(1);
    }
}
