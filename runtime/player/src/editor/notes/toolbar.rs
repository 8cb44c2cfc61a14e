//! Lays buttons out in a line.

use crate::editor::widget::{Button, Face, Icon, Rect, text_width};

pub const STOP: Icon = Icon("##### ##### ##### ##### #####");
const HEIGHT: i32 = 9;

/// Where the next button goes.
pub struct Toolbar {
    x: i32,
    y: i32,
}

impl Toolbar {
    pub fn at(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn gap(&mut self, width: i32) -> &mut Self {
        self.x += width;
        self
    }

    pub fn sized<Action>(&mut self, width: i32, face: impl Into<Face>, action: Action) -> Button<Action> {
        let rect = Rect::new(self.x, self.y, width, HEIGHT);
        self.x += width + 1;
        Button::new(rect, face, action)
    }

    pub fn text<Action>(&mut self, text: impl Into<String>, action: Action) -> Button<Action> {
        let text = text.into();
        self.sized(text_width(&text) + 6, text, action)
    }
}
