//! Moving sprites to another place on the sheet, with their flags and the map cells that show them.

use super::block::{Blanks, Block};
use super::flags;
use super::grid::{Grid, SPRITES, TILE, sprite_at};
use crate::editor::document::Data;
use crate::editor::widget::Rect;
use crate::input::Point;

/// Moves the sprites `from` so that they begin at `to`. Those that were there take the places that fall free, so nothing
/// is lost. The map `cells` go on showing what they did, and the number of those that had to change is given.
pub fn move_sprites(data: &mut Data, from: Rect, to: Point, cells: Rect) -> Result<usize, String> {
    let target = Rect { x: to.x, y: to.y, ..from };
    if target.within(SPRITES) != target {
        return Err("the sprites do not fit there".to_owned());
    }
    if target == from {
        return Ok(0);
    }
    if !cells.is_empty() && (from.corner() == SPRITES.corner() || to == SPRITES.corner()) {
        return Err("the map cannot follow to or from sprite 0, which is its empty cell".to_owned());
    }
    let shares_memory = |sprites: Rect| sprites.bottom() * TILE > Grid::Sheet.upper_half().bottom();
    if cells.bottom() > Grid::Map.upper_half().bottom() && (shares_memory(from) || shares_memory(target)) {
        return Err("map rows 32 to 63 cannot follow sprites 128 to 255, which are the same bytes".to_owned());
    }

    let displaced = target.points().filter(|&place| !from.contains(place));
    let freed = from.points().filter(|&place| !target.contains(place));
    let before = *data;
    let mut new_numbers: Vec<u8> = (0..=u8::MAX).collect();
    for (old, new) in from.points().zip(target.points()).chain(displaced.zip(freed)) {
        let pixels = |place: Point| Rect::new(place.x, place.y, 1, 1).scaled(TILE);
        let picture = Block::copy(Grid::Sheet, &before, pixels(old));
        picture.paste(Grid::Sheet, data, pixels(new).corner(), pixels(new), Blanks::Erase);
        flags::set(data, sprite_at(new), flags::of(&before, sprite_at(old)));
        new_numbers[usize::from(sprite_at(old))] = sprite_at(new);
    }

    let mut changed = 0;
    for cell in cells.points() {
        let old = Grid::Map.get(data, cell);
        let new = new_numbers[usize::from(old)];
        Grid::Map.set(data, cell, new);
        changed += usize::from(new != old);
    }
    Ok(changed)
}

/// What to tell the author after a move.
pub fn report(to: Point, changed_cells: usize) -> String {
    let cells = if changed_cells == 1 { "cell" } else { "cells" };
    format!(
        "moved to sprite {}; {changed_cells} map {cells} followed. numbers in the code are yours to change",
        sprite_at(to)
    )
}
