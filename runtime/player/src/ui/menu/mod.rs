//! The pause menu as a player sees it: the console's entries among the host's own, and the pages behind them.
//!
//! The console's menu is part of the game, and input files work it with buttons. So it stays as it is, hidden under this
//! one, and a [`Pilot`] presses those buttons. Nothing else that is done here reaches the cart or a recording.

pub mod gestures;
mod keyboard;
mod opener;
mod pages;
mod panel;
mod pilot;
mod remapping;

use kart8_console::{Button, Machine, Overlay};

use super::hotkeys::Action;
use super::layer::{Context, Handled, HostRequest, Layer, Tick};
use super::preferences::{Scaling, Setting};
use crate::input::{InputEvent, Key, PadAction};
use crate::session::{Command, Pace, Session};
use gestures::{Gesture, Gestures};
use opener::Opener;
use pages::{Choice, HAS_WINDOW, Page};
use panel::Panel;
use pilot::Pilot;
use remapping::Device;

const LARGEST_SCALE: u8 = 32;

#[derive(Default)]
pub struct Menu {
    /// The page that shows is the last. Each has its selected row.
    pages: Vec<(Page, usize)>,
    panel: Option<Panel<Choice>>,
    gestures: Gestures,
    opener: Opener,
    pilot: Pilot,
}

impl Layer for Menu {
    fn handle(&mut self, event: &mut InputEvent, context: &mut Context) -> Handled {
        if HAS_WINDOW
            && let InputEvent::KeyDown(press) = event
            && let Some((Page::Listening(Device::Keys(_), _), _)) = self.pages.last()
            && !press.is_repeat
            && press.key != Key::Escape
            && Action::of(press).is_none()
        {
            self.bind_key(press.place, context);
            return Handled::Yes;
        }
        self.gestures.note(event);
        Handled::No
    }

    fn amend_tick(&mut self, tick: &mut Tick, context: &mut Context) {
        // Another layer has the screen.
        if tick.pace == Pace::Still {
            self.gestures.stand_by(&mut tick.input);
            return self.opener.forget();
        }
        if self.pages.is_empty() {
            return self.wait_to_open(tick, context);
        }
        self.opener.forget();
        // A pad's control for rewinding may be pressed only to be bound.
        match self.pages.last() {
            Some((Page::Question(_), _)) => tick.pace = Pace::Still,
            Some((Page::Controls(_) | Page::Listening(..), _)) => tick.pace = Pace::Normal,
            _ => {}
        }
        for gesture in self.gestures.take(&mut tick.input, context) {
            // The control that is being bound has its old meaning too, which must not follow.
            if let (Gesture::Pad(control), Some(&(Page::Listening(device, action), _))) = (gesture, self.pages.last()) {
                if HAS_WINDOW && device == Device::Pad {
                    remapping::bind_control(action, control, context);
                }
                self.stop_listening();
                break;
            }
            self.act(gesture, context);
        }
        let wanted = self.selected_console_entry(context);
        if let Some(menu) = context.session.machine().and_then(Machine::pause_menu)
            && let Some(button) = self.pilot.steer(&menu, wanted, context.session.frame())
        {
            tick.input.buttons[0].insert(button);
        }
    }

    fn after_tick(&mut self, context: &mut Context) {
        self.follow_game(context);
        self.panel = self.pages.last().map(|(page, selected)| page.panel(*selected, context));
    }

    fn draw(&self, canvas: &mut Overlay, session: &Session) {
        let Some(panel) = &self.panel else { return self.opener.draw(canvas) };
        if let Some(menu) = session.machine().and_then(Machine::pause_menu) {
            *canvas = Overlay::over(menu.backdrop);
        }
        let pointer = self.gestures.pointer_in_use();
        panel.draw(canvas, pointer);
        if HAS_WINDOW && let Some(keyboard) = &panel.keyboard {
            keyboard.draw(canvas, panel.keyboard_top(), pointer);
        }
    }
}

impl Menu {
    /// The console opens its own menu, at its pause button. A cart that has failed has none.
    fn wait_to_open(&mut self, tick: &mut Tick, context: &Context) {
        let gestures = self.gestures.stand_by(&mut tick.input);
        let is_asked_for = self.opener.step(&gestures, tick.input.mouse, context);
        let session = &context.session;
        if session.failure().is_some() && !session.has_picker() && !session.is_stopped() {
            if is_asked_for || gestures.contains(&Gesture::Press(Button::Pause)) {
                self.pages.push((Page::AfterError, 0));
            }
        } else if is_asked_for {
            tick.input.buttons[0].insert(Button::Pause);
        }
    }

    /// Opens and closes with the console's menu, which shows as it is while an input file plays.
    fn follow_game(&mut self, context: &mut Context) {
        let session = &context.session;
        let menu = session.machine().and_then(Machine::pause_menu).filter(|_| !session.is_playing_back());
        let is_out_of_date = match self.pages.first() {
            Some((Page::Main, _)) => menu.is_none(),
            Some((Page::AfterError, _)) => session.failure().is_none(),
            _ => false,
        };
        if is_out_of_date {
            self.pages.retain(|(page, _)| matches!(page, Page::Question(_)));
        }
        match menu {
            Some(menu) if self.pages.is_empty() => {
                let panel = Page::Main.panel(0, context);
                let selected = panel.rows.iter().position(|row| row.choice == Choice::Console(menu.selected));
                self.pages.push((Page::Main, selected.unwrap_or(0)));
            }
            Some(_) => {}
            None => self.pilot = Pilot::default(),
        }
        if HAS_WINDOW && let Some(question) = context.question.take() {
            self.pages.retain(|(page, _)| !matches!(page, Page::Question(_)));
            self.pages.push((Page::Question(question), 0));
        }
    }

    fn selected_console_entry(&self, context: &Context) -> Option<usize> {
        let (page, selected) = self.pages.first()?;
        match page.panel(*selected, context).choice() {
            Choice::Console(index) => Some(index),
            _ => None,
        }
    }

    fn act(&mut self, gesture: Gesture, context: &mut Context) {
        let Some((page, selected)) = self.pages.last_mut() else { return };
        let panel = page.panel(*selected, context);
        let rows = panel.rows.len();
        match gesture {
            Gesture::Back => self.go_back(),
            Gesture::Press(Button::Up) => *selected = (panel.selected + rows - 1) % rows,
            Gesture::Press(Button::Down) => *selected = (panel.selected + 1) % rows,
            Gesture::Press(button) => self.choose(panel.choice(), button, context),
            Gesture::Wheel(turn) => *selected = panel.selected.saturating_add_signed(-isize::from(turn)).min(rows - 1),
            Gesture::Point(point) => *selected = panel.row_at(point).unwrap_or(panel.selected),
            Gesture::Click(point) => {
                if let Some(row) = panel.row_at(point) {
                    *selected = row;
                    self.choose(panel.rows[row].choice, panel.button_at(row, point), context);
                } else if HAS_WINDOW
                    && let Some(keyboard) = &panel.keyboard
                    && let Some(place) = keyboard.key_at(point, panel.keyboard_top())
                {
                    self.bind_key(place, context);
                }
            }
            Gesture::Pad(_) => {}
        }
    }

    fn go_back(&mut self) {
        if let Some((Page::Main, selected)) = self.pages.last_mut() {
            *selected = 0;
            self.pilot.choose(0, Button::X);
        } else {
            self.pages.pop();
        }
    }

    /// `button` is left, right or one that confirms.
    fn choose(&mut self, choice: Choice, button: Button, context: &mut Context) {
        let step: i8 = match button {
            Button::Left => -1,
            Button::Right => 1,
            _ => 0,
        };
        match choice {
            Choice::Console(index) => self.pilot.choose(index, button),
            Choice::Volume => {
                let volume = context.preferences.volume.saturating_add_signed(step).min(Machine::FULL_VOLUME);
                if volume != context.preferences.volume {
                    context.change(Setting::Volume(volume));
                }
            }
            Choice::Scaling if HAS_WINDOW => {
                let is_whole = context.preferences.scaling == Scaling::Whole;
                context.change(Setting::Scaling(if is_whole { Scaling::Fit } else { Scaling::Whole }));
            }
            Choice::WindowScale(scale) if HAS_WINDOW && step != 0 => {
                let scale = scale.saturating_add_signed(step).clamp(1, LARGEST_SCALE);
                context.requests.push(HostRequest::ScaleWindow(scale));
            }
            Choice::Device(device) if HAS_WINDOW => {
                self.pages.pop();
                self.pages.push((Page::Controls(if step < 0 { device.previous() } else { device.next() }), 0));
            }
            _ if step != 0 => {}
            Choice::Options => self.pages.push((Page::Options, 0)),
            Choice::FillScreen => context.requests.push(HostRequest::ToggleFillScreen),
            Choice::Controls if HAS_WINDOW => {
                let device = if context.devices.on_any_pad().is_empty() { Device::Keys(0) } else { Device::Pad };
                self.pages.push((Page::Controls(device), 0));
            }
            Choice::Rebind(device, action) if HAS_WINDOW => self.pages.push((Page::Listening(device, action), 0)),
            Choice::Defaults(device) if HAS_WINDOW => {
                remapping::restore_defaults(device, context);
                self.gestures.ignore_held();
            }
            Choice::Restart => {
                self.pages.clear();
                context.session.send(Command::Restart);
            }
            Choice::States => context.session.send(Command::OpenStates),
            Choice::Quit => context.requests.push(HostRequest::Quit),
            Choice::Proceed => {
                self.pages.pop();
                context.requests.push(HostRequest::Proceed);
            }
            Choice::Back => self.go_back(),
            _ => {}
        }
    }

    fn bind_key(&mut self, place: Key, context: &mut Context) {
        if let Some(&(Page::Listening(Device::Keys(player), PadAction::Press(button)), _)) = self.pages.last() {
            remapping::bind_key(player, button, place, context);
            self.stop_listening();
        }
    }

    fn stop_listening(&mut self) {
        self.pages.pop();
        self.gestures.ignore_held();
    }
}
