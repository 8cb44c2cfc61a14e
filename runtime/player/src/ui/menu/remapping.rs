//! Giving a button another key or control, without leaving any other button with none.

use kart8_console::Button;

use crate::input::{Binding, Key, KeyBindings, PLAYERS, PadAction, PadBindings, PadControl};
use crate::ui::layer::Context;
use crate::ui::preferences::Setting;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    /// Those of this player.
    Keys(usize),
    Pad,
}

impl Device {
    pub fn next(self) -> Self {
        match self {
            Self::Keys(0) => Self::Keys(1),
            Self::Keys(_) => Self::Pad,
            Self::Pad => Self::Keys(0),
        }
    }

    pub fn previous(self) -> Self {
        self.next().next()
    }
}

pub fn bind_key(player: usize, button: Button, place: Key, context: &mut Context) {
    const ESCAPE: Binding = Binding::Symbol(Key::Escape);
    let bindings = &context.preferences.keys;
    let lists = buttons_of(PLAYERS).map(|(player, button)| ((player, button), bindings.keys(player, button)));
    let changes = rebind(lists.collect(), (player, button), Binding::at(place), |key| bindings.is_at(key, place));
    // It cancels here, so it could not be given back.
    let keeps_escape = bindings.keys(player, button).contains(&ESCAPE);
    for (changed, mut keys) in changes {
        if changed == (player, button) && keeps_escape {
            keys.push(ESCAPE);
        }
        context.change(Setting::Keys { player: changed.0, button: changed.1, keys });
    }
}

pub fn bind_control(action: PadAction, control: PadControl, context: &mut Context) {
    let lists = PadAction::all().map(|action| (action, context.preferences.pad.controls(action)));
    for (action, controls) in rebind(lists.collect(), action, control, |other| other == control) {
        context.change(Setting::Pad { action, controls });
    }
}

/// The keyboard's players go together, as they may have swapped keys.
pub fn restore_defaults(device: Device, context: &mut Context) {
    if device == Device::Pad {
        for action in PadAction::all() {
            let controls = PadBindings::defaults(action);
            if context.preferences.pad.controls(action) != controls {
                context.change(Setting::Pad { action, controls });
            }
        }
        return;
    }
    for (player, button) in buttons_of(KeyBindings::PLAYERS) {
        let keys = KeyBindings::defaults(player, button);
        if context.preferences.keys.keys(player, button) != keys {
            context.change(Setting::Keys { player, button, keys });
        }
    }
}

fn buttons_of(players: usize) -> impl Iterator<Item = (usize, Button)> {
    (0..players).flat_map(|player| Button::ALL.map(|button| (player, button)))
}

/// The lists that change when `control` becomes the only one of `target`. Whatever it was the last of gets one of the
/// target's in exchange. Nothing changes if the target has it already.
fn rebind<B: Copy + PartialEq, C: Copy>(
    lists: Vec<(B, Vec<C>)>,
    target: B,
    control: C,
    is_same: impl Fn(C) -> bool,
) -> Vec<(B, Vec<C>)> {
    let old = lists.iter().find(|(button, _)| *button == target).map(|(_, old)| old.clone()).unwrap_or_default();
    if old.iter().copied().any(&is_same) {
        return Vec::new();
    }
    let mut changes = vec![(target, vec![control])];
    for (button, mut controls) in lists {
        if controls.iter().copied().any(&is_same) {
            controls.retain(|&other| !is_same(other));
            if controls.is_empty() {
                controls.extend(old.first());
            }
            changes.push((button, controls));
        }
    }
    changes
}
