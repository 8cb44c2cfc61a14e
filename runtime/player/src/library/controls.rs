//! Keys, the mouse and gamepads in the library. Each moves about in the browser, or gives an action.

use kart8_console::hardware::input::MenuPresses;
use kart8_console::{Button as PadButton, Buttons};

use super::browser::{Action, Browser, Direction, Focus};
use super::layout::{self, COLUMNS, GRID, LETTERS, PREVIEW, ROWS, SCROLL_BAR};
use super::listing::{Item, View};
use crate::editor::widget::{Button, action_at};
use crate::input::{InputEvent, Key, KeyPress, MouseButton, Point};

#[derive(Default)]
pub struct Controls {
    pub pointer: Point,
    /// Whether the last press came from a gamepad, so that its buttons are the ones to name.
    pub is_on_pad: bool,
    is_dragging_scroll_bar: bool,
    /// The last key to go down here. One that is still held from the game must not type.
    pressed: Option<Key>,
    is_key_left_over: bool,
    pad: MenuPresses,
}

impl Controls {
    /// Whatever is held belongs to the game.
    pub fn let_go(&mut self) {
        self.pad.ignore_held();
        self.pressed = None;
        self.is_dragging_scroll_bar = false;
    }

    pub fn handle(&mut self, event: &InputEvent, browser: &mut Browser) -> Option<Action> {
        match *event {
            InputEvent::KeyDown(ref press) => {
                self.is_on_pad = false;
                self.is_key_left_over = press.is_repeat && self.pressed != Some(press.key);
                if !self.is_key_left_over {
                    self.pressed = Some(press.key);
                    return press_key(press, browser);
                }
            }
            InputEvent::Character(character) if !self.is_key_left_over => {
                browser.point_at(browser.selected);
                return Some(Action::Type(character));
            }
            InputEvent::PointerMoved(point) => {
                self.pointer = point;
                self.drag(browser);
            }
            InputEvent::PointerDown(button) => return self.click(button, browser),
            InputEvent::PointerUp(_) | InputEvent::FocusLost => self.is_dragging_scroll_bar = false,
            InputEvent::Wheel(turn) => browser.scroll_to(browser.top_row.saturating_add_signed(-isize::from(turn))),
            _ => {}
        }
        None
    }

    /// Takes a tick's buttons.
    pub fn press_pad(&mut self, held: Buttons, browser: &mut Browser) -> Option<Action> {
        let pressed = self.pad.step(held);
        let button = PadButton::ALL.into_iter().find(|&button| pressed.contains(button))?;
        self.is_on_pad = true;
        match button {
            PadButton::Left => browser.go(Direction::Left),
            PadButton::Right => browser.go(Direction::Right),
            PadButton::Up => browser.go(Direction::Up),
            PadButton::Down => browser.go(Direction::Down),
            PadButton::O => return Some(browser.focused_action()),
            PadButton::X if browser.focus == Focus::Grid => return Some(Action::ToggleFavourite),
            PadButton::X => return Some(Action::Back),
            // The top bar may be thousands of rows away.
            PadButton::Pause if browser.focus == Focus::Grid => browser.focus = Focus::TopBar(browser.view as usize),
            PadButton::Pause => browser.select(browser.selected),
        }
        None
    }

    fn click(&mut self, button: MouseButton, browser: &mut Browser) -> Option<Action> {
        self.is_on_pad = false;
        if let Some(place) = tile_at(self.pointer, browser) {
            let opens = place == browser.selected || !matches!(browser.items[place], Item::Cart(_));
            browser.point_at(place);
            return match button {
                MouseButton::Left if opens => Some(Action::Open),
                MouseButton::Right => Some(Action::ToggleFavourite),
                _ => None,
            };
        }
        if button != MouseButton::Left {
            return None;
        }
        self.is_dragging_scroll_bar = SCROLL_BAR.contains(self.pointer);
        self.drag(browser);
        if PREVIEW.contains(self.pointer) && !browser.shows_letters {
            return Some(Action::Open);
        }
        action_at(&buttons(browser), self.pointer)
    }

    fn drag(&self, browser: &mut Browser) {
        if self.is_dragging_scroll_bar {
            let along = (SCROLL_BAR.nearest(self.pointer).y - SCROLL_BAR.y) as usize;
            let length = SCROLL_BAR.height as usize - 1;
            browser.scroll_to((along * browser.last_top_row() + length / 2) / length);
        }
    }
}

fn press_key(press: &KeyPress, browser: &mut Browser) -> Option<Action> {
    match press.key {
        Key::Left => browser.go(Direction::Left),
        Key::Right => browser.go(Direction::Right),
        Key::Up => browser.go(Direction::Up),
        Key::Down => browser.go(Direction::Down),
        Key::PageUp => browser.turn_page(-1),
        Key::PageDown => browser.turn_page(1),
        Key::Home => browser.select(0),
        Key::End => browser.select(usize::MAX),
        Key::Backspace if !browser.query.is_empty() => return Some(Action::Type('\x08')),
        _ if press.is_repeat => {}
        Key::Backspace | Key::Escape => return Some(Action::Back),
        Key::Enter | Key::KeypadEnter => return Some(browser.focused_action()),
        Key::F if press.modifiers.ctrl => return Some(Action::ToggleFavourite),
        Key::Tab if !press.modifiers.alt => {
            let step = if press.modifiers.shift { View::ALL.len() - 1 } else { 1 };
            return Some(Action::Show(View::ALL[(browser.view as usize + step) % View::ALL.len()]));
        }
        _ => {}
    }
    None
}

/// The place of the item under `point`.
pub fn tile_at(point: Point, browser: &Browser) -> Option<usize> {
    let mut slots = 0..browser.items_in_view(ROWS + 1).len();
    let slot = slots.find(|&slot| layout::tile(slot).within(GRID).contains(point))?;
    Some(browser.top_row * COLUMNS + slot)
}

pub fn buttons(browser: &Browser) -> Vec<Button<Action>> {
    let tab =
        |view: View| Button::new(layout::tab(view), view.name(), Action::Show(view)).chosen_if(view == browser.view);
    let mut buttons = Vec::from(View::ALL.map(tab));
    buttons.push(Button::new(layout::SEARCH, "", Action::ToggleLetters));
    buttons.push(Button::new(layout::QUIT, "quit", Action::Quit));

    let cart = browser.selected_cart();
    let verb = if cart.is_some() || browser.items.is_empty() { "play" } else { "open" };
    buttons.push(Button::new(layout::PLAY, verb, Action::Open).enabled_if(!browser.items.is_empty()));
    let favourite = Button::new(layout::FAVOURITE, "♥ favourite", Action::ToggleFavourite).enabled_if(cart.is_some());
    buttons.push(favourite.chosen_if(cart.is_some_and(|cart| browser.listing.is_favourite(cart))));

    if browser.shows_letters {
        for (index, letter) in LETTERS.chars().enumerate() {
            let face = match letter {
                ' ' => "space".to_owned(),
                '\x08' => "delete".to_owned(),
                _ => letter.to_string(),
            };
            buttons.push(Button::new(layout::letter(index), face, Action::Type(letter)));
        }
    }
    buttons
}
