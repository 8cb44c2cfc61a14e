//! The mouse, gathered from several looks into one frame's worth.

use kart8_console::Mouse;

#[derive(Default)]
pub struct Pointer {
    latest: Mouse,
    clicked: u8,
    wheel: i8,
}

impl Pointer {
    pub fn note(&mut self, mouse: Mouse) {
        self.clicked |= mouse.buttons & !self.latest.buttons;
        self.wheel = self.wheel.saturating_add(mouse.wheel);
        self.latest = mouse;
    }

    pub fn take(&mut self) -> Mouse {
        let buttons = self.latest.buttons | std::mem::take(&mut self.clicked);
        Mouse { buttons, wheel: std::mem::take(&mut self.wheel).signum(), ..self.latest }
    }
}
