//! The steps of an import, in order.

use anyhow::{Result, ensure};
use kart8_console::hardware::sound::score::CHANNELS;

use super::grid::{Grid, MAX_ROWS, TICK_SECONDS};
use super::packing::{Packer, Room};
use super::report::{NoteCounts, Report};
use super::roles::{self, GridNote, Role};
use super::song::Song;
use super::voices::{Fate, Voices};
use crate::sound::note::Note;
use crate::sound::transfer::Transfer;

/// Adds as much of a MIDI file as there is room for, from its start.
pub fn import(file: &[u8], transfer: &mut Transfer) -> Result<Report> {
    let song = Song::read(file)?;
    let grid = Grid::find(&song);
    let notes = roles::assign(&song, &grid);
    ensure!(!notes.is_empty(), "its first bar is longer than all of a cart's patterns");
    let mut voices = Voices::arrange(&notes);
    let beat = grid.rows_in_beat as usize;
    voices.rows.resize(voices.rows.len().next_multiple_of(beat).min(MAX_ROWS), [Note::default(); CHANNELS]);

    let room = Room { sfx: transfer.usage().free_sfx().len(), patterns: transfer.usage().room_for_patterns() };
    ensure!(room.patterns > 0, "the cart has no free pattern");
    let packed = Packer { song: &song, grid: &grid, rows: &voices.rows, room }.pack();
    ensure!(packed.rows > notes[0].rows.start, "the cart has {} free sfx, too few for even the first bar", room.sfx);
    let start = transfer.add_tune(&packed.snippet)?;

    let since_start = |time: f64| song.seconds_at(time) - song.seconds_at(grid.time_of(0));
    let beats = packed.rows as f64 / beat as f64;
    let seconds = packed.ticks as f64 * TICK_SECONDS;
    let parts = packed.snippet.patterns.iter().flat_map(|pattern| pattern.parts()).count();
    Ok(Report {
        start,
        patterns: packed.snippet.patterns.len(),
        sfx: packed.snippet.sfx.len(),
        repeats: parts - packed.snippet.sfx.len(),
        rows_in_beat: grid.rows_in_beat,
        written_tempo: 60.0 * beats / since_start(grid.time_of(packed.rows)),
        tempo: 60.0 * beats / seconds,
        written_seconds: since_start(song.end() as f64),
        seconds,
        notes: count_notes(song.notes.len(), &grid, &notes, &voices.fates, packed.rows),
        pitch_bends: song.pitch_bends,
        shortage: packed.shortage,
    })
}

fn count_notes(total: usize, grid: &Grid, notes: &[GridNote], fates: &[Fate], rows: usize) -> NoteCounts {
    let mut counts = NoteCounts { total, past_the_end: total, ..NoteCounts::default() };
    for (note, fate) in notes.iter().zip(fates).take_while(|(note, _)| note.rows.start < rows) {
        counts.past_the_end -= 1;
        match fate {
            Fate::Doubled => counts.doubled += 1,
            Fate::Crowded => counts.crowded += 1,
            Fate::Kept => {
                counts.kept += 1;
                counts.moved += usize::from(note.is_moved);
                counts.nudged += usize::from(grid.is_between_rows(note.source.start as f64));
                counts.drums += usize::from(note.role == Role::Drum);
            }
        }
    }
    counts
}
