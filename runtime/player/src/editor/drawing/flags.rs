//! The eight flags of a sprite.

use kart8_console::hardware::address::SPRITE_FLAGS;

use super::grid::sprite_at;
use crate::editor::document::Data;
use crate::editor::widget::{Button, Rect};
use crate::input::KeyPress;

pub const COUNT: u8 = 8;
const KEYS: [&str; COUNT as usize] =
    ["shift-0", "shift-1", "shift-2", "shift-3", "shift-4", "shift-5", "shift-6", "shift-7"];

pub fn of(data: &Data, sprite: u8) -> u8 {
    data[SPRITE_FLAGS + usize::from(sprite)]
}

pub fn set(data: &mut Data, sprite: u8, flags: u8) {
    data[SPRITE_FLAGS + usize::from(sprite)] = flags;
}

/// The colours that PICO-8 gives them.
pub fn colour(flag: u8) -> u8 {
    8 + flag
}

/// The flag that Shift with its digit turns over.
pub fn with_key(press: KeyPress) -> Option<u8> {
    let flag = press.key.name().parse().ok()?;
    (press.modifiers.shift && flag < COUNT).then_some(flag)
}

/// Turns `flag` over in the first of `sprites`, and has the others follow.
pub fn toggle(data: &mut Data, sprites: &[u8], flag: u8) {
    let Some(&first) = sprites.first() else { return };
    let bit = 1 << flag;
    let wanted = !of(data, first) & bit;
    for &sprite in sprites {
        set(data, sprite, of(data, sprite) & !bit | wanted);
    }
}

/// The sprites of a part of the sheet, row by row.
pub fn sprites_in(places: Rect) -> Vec<u8> {
    places.points().map(sprite_at).collect()
}

/// They share `row` evenly.
pub fn buttons<Action>(data: &Data, sprite: u8, row: Rect, action: fn(u8) -> Action) -> Vec<Button<Action>> {
    let pitch = (row.width + 2) / i32::from(COUNT);
    let button = |flag: u8| {
        let rect = Rect { x: row.x + i32::from(flag) * pitch, width: pitch - 1, ..row };
        Button::new(rect, flag.to_string(), action(flag))
            .hint(format!("flag {flag}, which the game reads with fget({sprite},{flag})"), KEYS[usize::from(flag)])
            .chosen_if(of(data, sprite) >> flag & 1 != 0)
            .accent(colour(flag))
    };
    (0..COUNT).map(button).collect()
}
