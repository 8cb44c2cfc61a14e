//! Buttons as values. A tab lists them once, and that list is drawn, clicked and named in the status line.

use kart8_console::Overlay;

use super::icon::Icon;
use super::paint::Paint;
use super::rect::Rect;
use super::theme;
use crate::input::Point;

/// What the status line says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    pub text: String,
    /// Empty if there is none.
    pub key: &'static str,
}

impl Hint {
    pub fn new(text: impl Into<String>, key: &'static str) -> Self {
        Self { text: text.into(), key }
    }
}

pub enum Face {
    Text(String),
    Icon(Icon),
}

impl From<&str> for Face {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Face {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Icon> for Face {
    fn from(icon: Icon) -> Self {
        Self::Icon(icon)
    }
}

/// A height of 9 suits text, and 11 an icon of 7x7.
pub struct Button<Action> {
    pub rect: Rect,
    pub face: Face,
    pub action: Action,
    pub hint: Hint,
    pub is_chosen: bool,
    pub is_enabled: bool,
    /// What it is filled with while it is chosen.
    pub accent: u8,
}

impl<Action> Button<Action> {
    pub fn new(rect: Rect, face: impl Into<Face>, action: Action) -> Self {
        let face = face.into();
        Self { rect, face, action, hint: Hint::default(), is_chosen: false, is_enabled: true, accent: theme::ACCENT }
    }

    pub fn hint(self, text: impl Into<String>, key: &'static str) -> Self {
        Self { hint: Hint::new(text, key), ..self }
    }

    pub fn chosen_if(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }

    pub fn enabled_if(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn accent(self, accent: u8) -> Self {
        Self { accent, ..self }
    }

    fn draw(&self, canvas: &mut Overlay, pointer: Point) {
        let (ground, ink) = if self.is_chosen {
            (self.accent, theme::WELL)
        } else if !self.is_enabled {
            (theme::PANEL, theme::FAINT_TEXT)
        } else if self.rect.contains(pointer) {
            (theme::HOVER, theme::BRIGHT_TEXT)
        } else {
            (theme::PANEL, theme::TEXT)
        };
        canvas.rounded(self.rect, ground);
        match &self.face {
            Face::Text(text) => canvas.label_centred(self.rect, text, ink),
            Face::Icon(icon) => canvas.icon_centred(self.rect, *icon, ink),
        }
    }
}

pub fn draw_buttons<Action>(canvas: &mut Overlay, buttons: &[Button<Action>], pointer: Point) {
    for button in buttons {
        button.draw(canvas, pointer);
    }
}

pub fn action_at<Action: Copy>(buttons: &[Button<Action>], point: Point) -> Option<Action> {
    buttons.iter().find(|button| button.is_enabled && button.rect.contains(point)).map(|button| button.action)
}

pub fn hint_at<Action>(buttons: &[Button<Action>], point: Point) -> Option<Hint> {
    buttons.iter().find(|button| button.rect.contains(point)).map(|button| button.hint.clone())
}
