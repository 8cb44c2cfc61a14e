//! What each page of the menu offers.

use kart8_console::{Button, Machine, MenuEntry};

use super::keyboard::{Keyboard, legend};
use super::panel::{Arrows, NARROW, PADDING, Panel, Row, WIDE};
use super::remapping::Device;
use crate::input::{PadAction, PadControl};
use crate::text::{glyphs, wrap_to};
use crate::ui::layer::{Context, Question};

/// A page has no window of its own, nor settings. Saying so leaves their code out of the module that each one carries.
pub const HAS_WINDOW: bool = !cfg!(target_family = "wasm");
const FULL_STEP: u8 = 0x10;
const QUESTION_LINES: usize = 8;

pub enum Page {
    Main,
    /// In place of the main page, for a cart that has failed.
    AfterError,
    Options,
    Controls(Device),
    /// Waits for the key or control to bind.
    Listening(Device, PadAction),
    Question(Question),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// This entry of the console's menu.
    Console(usize),
    Options,
    Restart,
    States,
    Quit,
    Volume,
    FillScreen,
    Scaling,
    WindowScale(u8),
    Controls,
    Device(Device),
    Rebind(Device, PadAction),
    Defaults(Device),
    Proceed,
    Back,
}

impl Page {
    pub fn panel(&self, selected: usize, context: &Context) -> Panel<Choice> {
        let mut panel = Panel { width: NARROW, heading: Vec::new(), rows: Vec::new(), selected, keyboard: None };
        match self {
            Self::Main => panel.rows = main_rows(context),
            Self::AfterError => {
                panel.rows = vec![
                    row(Choice::Back, "back"),
                    row(Choice::Options, "options"),
                    row(Choice::Restart, "reset cart"),
                ];
                panel.rows.extend(states_row(context));
                panel.rows.extend(quit_row(context));
            }
            Self::Options => panel.rows = option_rows(context),
            &Self::Controls(device) if HAS_WINDOW => {
                panel.width = WIDE;
                panel.rows = control_rows(device, context);
            }
            &Self::Listening(device, action) if HAS_WINDOW => {
                let kind = if device == Device::Pad { "pad button" } else { "key" };
                panel.width = WIDE;
                panel.heading = vec![glyphs(&format!("press a {kind} for {}", action_label(action)))];
                panel.rows = vec![setting(Choice::Back, "cancel", "escape")];
                panel.keyboard = (device != Device::Pad).then(|| Keyboard(context.preferences.keys.layout.clone()));
            }
            Self::Question(question) if HAS_WINDOW => {
                panel.width = WIDE;
                panel.heading = wrap_to(&question.text, WIDE - 2 * PADDING, QUESTION_LINES);
                panel.rows = vec![row(Choice::Back, "cancel"), row(Choice::Proceed, question.consent)];
            }
            _ => {}
        }
        if panel.rows.is_empty() {
            panel.rows.push(row(Choice::Back, "back"));
        }
        panel.selected = selected.min(panel.rows.len() - 1);
        panel
    }
}

fn main_rows(context: &Context) -> Vec<Row<Choice>> {
    let entries = context.session.machine().and_then(Machine::pause_menu).map(|menu| menu.entries);
    let mut rows = Vec::new();
    for (index, (entry, label)) in entries.unwrap_or_default().into_iter().enumerate() {
        let choice = if entry == MenuEntry::Options { Choice::Options } else { Choice::Console(index) };
        let arrows = if matches!(entry, MenuEntry::Item(_)) { Arrows::ForThePointer } else { Arrows::Never };
        rows.push(Row { choice, label, value: Vec::new(), arrows });
        if entry == MenuEntry::Reset {
            rows.extend(states_row(context));
        }
    }
    rows.extend(quit_row(context));
    rows
}

fn states_row(context: &Context) -> Option<Row<Choice>> {
    context.session.offers_states().then(|| row(Choice::States, "save states"))
}

fn quit_row(context: &Context) -> Option<Row<Choice>> {
    has_window(context).then(|| row(Choice::Quit, "quit"))
}

fn option_rows(context: &Context) -> Vec<Row<Choice>> {
    let Context { preferences, devices, .. } = context;
    let steps = (0..Machine::FULL_VOLUME).map(|step| if step < preferences.volume { FULL_STEP } else { b'-' });
    let mut rows = vec![Row { value: steps.collect(), ..adjustable(Choice::Volume, "volume", "") }];
    if has_window(context) {
        rows.push(setting(Choice::FillScreen, "full screen", if devices.fills_screen { "on" } else { "off" }));
        rows.push(setting(Choice::Scaling, "scaling", preferences.scaling.name()));
        if let Some(scale) = devices.window_scale {
            rows.push(adjustable(Choice::WindowScale(scale), "window", &format!("{scale}x")));
        }
        rows.push(row(Choice::Controls, "controls"));
    } else {
        rows.push(row(Choice::FillScreen, "full screen"));
    }
    rows.push(row(Choice::Back, "back"));
    rows
}

fn control_rows(device: Device, Context { preferences, session, .. }: &Context) -> Vec<Row<Choice>> {
    let name = match device {
        Device::Keys(0) => "keyboard",
        Device::Keys(_) => "second player",
        Device::Pad => "gamepads",
    };
    let mut rows = vec![adjustable(Choice::Device(device), "controls", name)];
    for action in PadAction::all() {
        let names: Vec<_> = match (device, action) {
            (Device::Keys(player), PadAction::Press(button)) => {
                preferences.keys.symbols(player, button).into_iter().map(legend).collect()
            }
            (Device::Keys(_), PadAction::Rewind) => continue,
            (Device::Pad, PadAction::Rewind) if !session.keeps_history() => continue,
            (Device::Pad, _) => {
                preferences.pad.controls(action).into_iter().map(|control| control_label(control, action)).collect()
            }
        };
        rows.push(setting(Choice::Rebind(device, action), action_label(action), &names.join(" ")));
    }
    rows.push(row(Choice::Defaults(device), "restore defaults"));
    rows.push(row(Choice::Back, "back"));
    rows
}

fn has_window(context: &Context) -> bool {
    HAS_WINDOW && !context.session.is_in_page()
}

fn action_label(action: PadAction) -> &'static str {
    match action {
        PadAction::Press(Button::O) => "🅾️",
        PadAction::Press(Button::X) => "❎",
        _ => action.name(),
    }
}

/// The row says the direction already.
fn control_label(control: PadControl, action: PadAction) -> &'static str {
    match control.name().split_once('-') {
        Some((part, direction)) if direction == action.name() => part,
        _ => control.name(),
    }
}

fn row(choice: Choice, label: &str) -> Row<Choice> {
    setting(choice, label, "")
}

fn setting(choice: Choice, label: &str, value: &str) -> Row<Choice> {
    Row { choice, label: glyphs(label), value: glyphs(value), arrows: Arrows::Never }
}

fn adjustable(choice: Choice, label: &str, value: &str) -> Row<Choice> {
    Row { arrows: Arrows::Always, ..setting(choice, label, value) }
}
