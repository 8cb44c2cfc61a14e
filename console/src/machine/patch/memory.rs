//! The part of a patch that goes into RAM.

use std::ops::Range;
use std::rc::Rc;

use super::report::{Findings, counted};
use super::startup::Boot;
use crate::board::{Board, Rom};
use crate::cart::Cart;
use crate::hardware::address::*;

/// All but the save, the cursor and the line's end, the random numbers, the buttons and the screen.
const MERGED: [Range<usize>; 6] = [
    SHEET..CART_DATA,
    REGISTERS..MARGIN,
    CAMERA_X..NO_LINE_END,
    FEATURES..LINE_END_X,
    AUDIO_CLOCK..RANDOM_STATE,
    SHEET_PAGE..GPIO,
];

/// A cart's data as its author now has it, with the pictures that the run has imported.
pub fn authored_data(board: &Board, cart: &Cart) -> Rom {
    let mut authored: Rom = *cart.data;
    let mut is_whole = true;
    for import in &board.cart.imports {
        is_whole &= import.paste(&board.library, [&mut authored]).is_ok();
    }
    if !is_whole {
        // A picture that is half saved must not wipe the sprites that came from it.
        authored[..MAP].copy_from_slice(&board.cart.authored[..MAP]);
    }
    authored
}

/// Writes the bytes that the author has changed, and no others, so that what the game has altered stays altered.
/// Gives their number.
pub fn patch_data(board: &mut Board, authored: &Rc<Rom>) -> usize {
    let mut count = 0;
    for (address, &byte) in authored.iter().enumerate() {
        if byte != board.cart.authored[address] {
            board.ram[address] = byte;
            Rc::make_mut(&mut board.cart.rom)[address] = byte;
            count += 1;
        }
    }
    board.cart.authored = authored.clone();
    count
}

/// Writes the bytes that start-up now leaves otherwise, where the game has not changed them since.
pub fn merge_memory(board: &mut Board, old: &Boot, new: &Boot, findings: &mut Findings) {
    let mut written_count = 0;
    let mut kept_count = 0;
    for address in MERGED.into_iter().flatten().chain(UPPER_MEMORY..RAM_SIZE) {
        let (was, is, found) = (old.ram[address], new.ram[address], board.ram[address]);
        if was == is || found == is {
            continue;
        }
        if found == was {
            board.ram[address] = is;
            written_count += 1;
        } else if !(REGISTERS..GPIO).contains(&address) {
            kept_count += 1;
        }
    }
    if written_count > 0 {
        findings.derived_change(|| format!("{} of memory", counted(written_count, "byte")));
    }
    if kept_count > 0 {
        findings
            .miss(|| format!("the game has changed {} that start-up now sets otherwise", counted(kept_count, "byte")));
    }
}

/// The labels of the pause menu. Their callbacks are merged as values.
pub fn merge_menu(board: &mut Board, old: &Boot, new: &Boot, findings: &mut Findings) {
    for (slot, found) in board.cart.menu_items.iter_mut().enumerate() {
        if old.menu_items[slot] != new.menu_items[slot] && *found == old.menu_items[slot] {
            found.clone_from(&new.menu_items[slot]);
            findings.derived_change(|| format!("the label of menuitem {}", slot + 1));
        }
    }
}
