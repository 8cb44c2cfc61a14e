//! Copies and pastes notes and whole sfx as `[sfx]` text.

use anyhow::{Result, ensure};
use kart8_console::hardware::sound::score::{INSTRUMENT_COUNT, ROWS, SFX_COUNT};

use super::cursor::{Cursor, Selection};
use super::studio::Editing;
use crate::sound::{Note, Snippet};

/// To any other program, some notes are an sfx that begins with them.
pub fn copy_notes(editing: &mut Editing, sfx: u8, selection: Selection) -> String {
    let mut excerpt = editing.bank.sfx_bytes(sfx);
    excerpt.set_loop_points(0, 0);
    let mut rows = selection.rows.clone();
    editing.say(format!("copied {}", count(rows.len(), "note")));
    for row in 0..ROWS {
        excerpt.set_row(row, rows.next().map_or(Note::default(), |from| editing.bank.note(sfx, from)).into());
    }
    let text = Snippet { sfx: vec![(sfx, excerpt)], patterns: Vec::new() }.to_string();
    editing.studio.copied_notes = Some((text.clone(), selection));
    text
}

pub fn copy_sfx(editing: &mut Editing, first: u8, last: u8) -> String {
    let range = first..=last;
    let mut message =
        if first == last { format!("copied sfx {first}") } else { format!("copied sfx {first} to {last}") };
    if range.clone().flat_map(|sfx| editing.bank.instruments_of(sfx)).any(|instrument| !range.contains(&instrument)) {
        message += "; custom instruments come along only with patterns";
    }
    editing.say(message);
    editing.studio.copied_notes = None;
    Snippet::of_sfx(editing.bank, range).to_string()
}

/// Pastes notes that were copied here at the cursor, and anything else over `sfx` and those after it.
pub fn paste(editing: &mut Editing, text: &str, snippet: &Snippet, cursor: &Cursor, sfx: u8) -> Result<()> {
    if let Some((copied, selection)) = editing.studio.copied_notes.clone()
        && copied == text.trim()
    {
        ensure!(!editing.bank.is_drawn(sfx), "sfx {sfx} is a drawn waveform, and has no notes");
        let start = *cursor.selection_or_note().rows.start();
        let rows = (start..ROWS).take(selection.rows.len());
        editing.say(format!("pasted {}", count(rows.len(), "note")));
        for row in rows {
            let note = snippet.sfx[0].1.view().row(row - start).into();
            editing.bank.set_note(sfx, row, selection.merge(note, editing.bank.note(sfx, row)));
        }
        return Ok(());
    }
    let last = usize::from(sfx) + snippet.sfx.len() - 1;
    ensure!(last < SFX_COUNT.into(), "{} sfx do not fit from sfx {sfx} on: the last is 63", snippet.sfx.len());
    for (to, &(from, bytes)) in (sfx..).zip(&snippet.sfx) {
        let is_drawn = from < INSTRUMENT_COUNT && bytes.view().is_drawn_waveform();
        ensure!(!is_drawn || to < INSTRUMENT_COUNT, "a drawn waveform can go only in sfx 0 to 7");
        *editing.bank.sfx_mut(to) = bytes;
    }
    editing.say(if snippet.sfx.len() == 1 {
        format!("pasted sfx {sfx}")
    } else {
        format!("pasted sfx {sfx} to {last}")
    });
    Ok(())
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
