//! Puts a song's notes on rows and in the console's range, and tells the melody and the bass from the rest.

use std::collections::BTreeMap;
use std::ops::Range;

use kart8_console::hardware::sound::score::{MAX_PITCH, ROWS};

use super::grid::{Grid, MAX_ROWS};
use super::song::{Part, Song, SongNote};
use super::timbre;
use crate::sound::note::{Note, OCTAVE};

/// The MIDI key of pitch 0.
const LOWEST_KEY: i32 = 36;
/// The melody and the bass may pass to another part after this many rows.
pub const PASSAGE_ROWS: usize = 2 * ROWS as usize;
/// A note below this share of its part's usual loudness is played softer.
const SOFT: f64 = 0.6;

/// In the order of their claims to a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Melody,
    Bass,
    Drum,
    Harmony,
}

#[derive(Clone, Debug)]
pub struct GridNote {
    /// Never empty.
    pub rows: Range<usize>,
    pub role: Role,
    pub pitch: u8,
    pub instrument: u8,
    pub source: SongNote,
    pub is_soft: bool,
    /// Whether its octave is not the song's.
    pub is_moved: bool,
}

impl GridNote {
    /// Four channels at these volumes seldom clip.
    pub fn sound(&self) -> Note {
        let volume = match self.role {
            Role::Melody => 5,
            Role::Bass => 4,
            Role::Drum => timbre::drum(self.source.key).volume,
            Role::Harmony => 3,
        };
        let volume = if self.is_soft { (volume - 1).max(1) } else { volume };
        Note { pitch: self.pitch, instrument: self.instrument, volume, effect: 0 }
    }
}

/// The notes that begin within what a cart could hold, in order.
pub fn assign(song: &Song, grid: &Grid) -> Vec<GridNote> {
    let within = song.notes.partition_point(|note| grid.row_at(note.start as f64) < MAX_ROWS);
    let mut notes: Vec<_> = song.notes[..within].iter().map(|note| place(note, grid)).collect();
    for members in by_part(&notes, 0..within).into_values() {
        mark_soft_notes(&mut notes, &members);
        move_into_range(&mut notes, &members);
    }
    let mut start = 0;
    while start < notes.len() {
        let passage = notes[start].rows.start / PASSAGE_ROWS;
        let end = notes.partition_point(|note| note.rows.start / PASSAGE_ROWS <= passage);
        find_outer_voices(song, &mut notes, start..end);
        start = end;
    }
    notes
}

fn place(source: &SongNote, grid: &Grid) -> GridNote {
    let start = grid.row_at(source.start as f64);
    let end = grid.row_at(source.end as f64).clamp(start + 1, MAX_ROWS);
    let (rows, role, pitch, instrument) = if source.part.is_drums() {
        (start..start + 1, Role::Drum, timbre::drum(source.key).pitch, Note::NOISE)
    } else {
        (start..end, Role::Harmony, 0, timbre::waveform(source.program))
    };
    GridNote { rows, role, pitch, instrument, source: *source, is_soft: false, is_moved: false }
}

fn by_part(notes: &[GridNote], indices: Range<usize>) -> BTreeMap<Part, Vec<usize>> {
    let mut parts = BTreeMap::<Part, Vec<usize>>::new();
    for index in indices {
        parts.entry(notes[index].source.part).or_default().push(index);
    }
    parts
}

/// Two levels are enough for accents, and let bars that are played a little differently share an sfx.
fn mark_soft_notes(notes: &mut [GridNote], part: &[usize]) {
    let usual = mean(part.iter().map(|&index| notes[index].source.loudness));
    for &index in part {
        notes[index].is_soft = notes[index].source.loudness < SOFT * usual;
    }
}

/// A part that lies too low or too high moves as a whole, which keeps its shape. Stray notes move alone.
fn move_into_range(notes: &mut [GridNote], part: &[usize]) {
    if notes[part[0]].role == Role::Drum {
        return;
    }
    let octave = i32::from(OCTAVE);
    let pitches: Vec<i32> = part.iter().map(|&index| i32::from(notes[index].source.key) - LOWEST_KEY).collect();
    let strays =
        |shift: i32| pitches.iter().filter(|&pitch| !(0..=i32::from(MAX_PITCH)).contains(&(pitch + shift))).count();
    let mut shift = 0;
    if strays(0) * 4 > pitches.len() {
        shift =
            [1, -1, 2, -2, 3, -3].map(|octaves| octaves * octave).into_iter().find(|&by| strays(by) == 0).unwrap_or(0);
    }
    for (&index, &written) in part.iter().zip(&pitches) {
        let mut pitch = written + shift;
        while pitch < 0 {
            pitch += octave;
        }
        while pitch > MAX_PITCH.into() {
            pitch -= octave;
        }
        notes[index].pitch = pitch as u8;
        notes[index].is_moved = pitch != written;
    }
}

fn find_outer_voices(song: &Song, notes: &mut [GridNote], passage: Range<usize>) {
    let parts = by_part(notes, passage);
    let tops = parts.values().map(|part| (outline(notes, part, Edge::Top), part.len()));
    let tops: Vec<_> = tops.filter(|(line, _)| !line.is_empty()).collect();
    let scored = tops.into_iter().map(|(line, size)| (melody_score(song, notes, &line, size), line));
    for index in scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, line)| line).unwrap_or_default() {
        notes[index].role = Role::Melody;
    }
    let bottoms = parts.values().map(|part| outline(notes, part, Edge::Bottom)).filter(|line| !line.is_empty());
    let scored = bottoms.map(|line| (mean_key(notes, &line) - 6.0 * coverage(notes, &line), line));
    for index in scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, line)| line).unwrap_or_default() {
        notes[index].role = Role::Bass;
    }
}

#[derive(Clone, Copy)]
enum Edge {
    Top,
    Bottom,
}

/// Of the notes in a part that have no role yet, those with no other beyond them as they begin.
fn outline(notes: &[GridNote], part: &[usize], edge: Edge) -> Vec<usize> {
    let height = |index: usize| match edge {
        Edge::Top => i32::from(notes[index].source.key),
        Edge::Bottom => -i32::from(notes[index].source.key),
    };
    let open: Vec<usize> = part.iter().copied().filter(|&index| notes[index].role == Role::Harmony).collect();
    let mut line: Vec<usize> = Vec::new();
    for chord in open.chunk_by(|&a, &b| notes[a].rows.start == notes[b].rows.start) {
        let Some(outermost) = chord.iter().copied().max_by_key(|&index| height(index)) else { continue };
        let is_covered =
            |&held: &usize| notes[held].rows.end > notes[outermost].rows.start && height(held) > height(outermost);
        if !line.last().is_some_and(is_covered) {
            line.push(outermost);
        }
    }
    line
}

/// In semitones. A melody is high, loud and present throughout, moves among several keys and plays few chords.
fn melody_score(song: &Song, notes: &[GridNote], line: &[usize], part_size: usize) -> f64 {
    let mut keys: Vec<u8> = line.iter().map(|&index| notes[index].source.key).collect();
    keys.sort_unstable();
    keys.dedup();
    let loudness = mean(line.iter().map(|&index| notes[index].source.loudness));
    let is_named = song.lead_tracks.contains(&notes[line[0]].source.part.track);
    mean_key(notes, line)
        + 12.0 * loudness
        + 8.0 * coverage(notes, line)
        + 1.5 * keys.len().min(6) as f64
        + 6.0 * line.len() as f64 / part_size as f64
        + if is_named { 24.0 } else { 0.0 }
}

fn mean_key(notes: &[GridNote], line: &[usize]) -> f64 {
    mean(line.iter().map(|&index| f64::from(notes[index].source.key)))
}

/// 1 for a line that sounds through half of a passage or more.
fn coverage(notes: &[GridNote], line: &[usize]) -> f64 {
    let rows: usize = line.iter().map(|&index| notes[index].rows.len()).sum();
    (2.0 * rows as f64 / PASSAGE_ROWS as f64).min(1.0)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
