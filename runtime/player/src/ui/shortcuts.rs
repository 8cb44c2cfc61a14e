//! The hotkeys that have no panel of their own, turned into commands for the session and requests to the host.

use std::collections::BTreeMap;

use kart8_console::Capture;

use super::hotkeys::Action;
use super::layer::{Context, Handled, HostRequest, Layer, Tick};
use crate::input::{InputEvent, Key, KeyPress, PadAction};
use crate::session::{Command, Pace};

#[derive(Default)]
pub struct Shortcuts {
    /// The hotkeys that are still down.
    held: BTreeMap<Key, Action>,
    /// So that a tap shorter than a frame still counts.
    tapped_pace: Option<Pace>,
}

impl Layer for Shortcuts {
    fn handle(&mut self, event: &mut InputEvent, context: &mut Context) -> Handled {
        match event {
            InputEvent::KeyDown(press) => return self.press(press, context),
            InputEvent::KeyUp(key) => {
                self.held.remove(key);
            }
            InputEvent::FocusLost => self.held.clear(),
            _ => {}
        }
        Handled::No
    }

    fn before_tick(&mut self, tick: &mut Tick, context: &mut Context) {
        let tapped = self.tapped_pace.take();
        let pad_rewinds = context.preferences.pad.asks_for(PadAction::Rewind, context.devices.on_any_pad())
            && Action::Rewind.is_offered(&context.session);
        if self.holds(Action::Rewind) || pad_rewinds {
            tick.pace = Pace::Rewind;
        } else if self.holds(Action::FastForward) {
            tick.pace = Pace::FastForward;
        } else if let Some(pace) = tapped {
            tick.pace = pace;
        }
    }
}

impl Shortcuts {
    fn holds(&self, action: Action) -> bool {
        self.held.values().any(|&held| held == action)
    }

    fn press(&mut self, press: &KeyPress, context: &mut Context) -> Handled {
        // Only stepping repeats.
        if press.is_repeat && self.held.get(&press.key) != Some(&Action::Step) {
            return Handled::No;
        }
        let Some(action) = Action::of(press) else { return Handled::No };
        if !action.is_offered(&context.session) {
            return Handled::No;
        }
        let handled = self.perform(action, context);
        if handled == Handled::Yes {
            self.held.insert(press.key, action);
        }
        handled
    }

    fn perform(&mut self, action: Action, Context { session, requests, .. }: &mut Context) -> Handled {
        match action {
            Action::Restart => session.send(Command::Restart),
            Action::Quit => session.send(Command::Quit),
            Action::Pause => session.send(Command::TogglePause),
            Action::Step => session.send(Command::Step(1)),
            Action::QuickSave => session.send(Command::QuickSave),
            Action::QuickLoad => session.send(Command::QuickLoad),
            Action::UndoLoad => session.send(Command::UndoLoad),
            Action::States => session.send(Command::OpenStates),
            Action::Replay => session.send(Command::Replay),
            Action::Screenshot => session.send(Command::Capture(Capture::Screenshot { scale: None })),
            Action::Label => session.send(Command::Capture(Capture::Label)),
            Action::SaveVideo => session.send(Command::Capture(Capture::SaveVideo { scale: None })),
            Action::StartVideo => {
                session.send(Command::Capture(Capture::StartVideo));
                session.events().flash("the gif starts here");
            }
            Action::Rewind => self.tapped_pace = Some(Pace::Rewind),
            Action::FastForward => self.tapped_pace = Some(Pace::FastForward),
            Action::Mute => requests.push(HostRequest::ToggleMute),
            Action::FillScreen => requests.push(HostRequest::ToggleFillScreen),
            Action::Help | Action::Meter | Action::Copy | Action::Paste => return Handled::No,
        }
        Handled::Yes
    }
}
