//! Shares the four channels among a song's notes.
//!
//! The melody, the bass and the drums each keep to a channel, so that their repeated bars come out alike. The harmony
//! has what they leave.

use std::cmp::Reverse;

use kart8_console::hardware::sound::score::{CHANNELS, Effect};

use super::roles::{GridNote, PASSAGE_ROWS, Role};
use super::timbre;
use crate::sound::note::{Note, OCTAVE};

const MELODY_CHANNEL: usize = 0;
const BASS_CHANNEL: usize = 1;
const DRUM_CHANNEL: usize = 3;
const HARMONY_CHANNELS: [usize; CHANNELS] = [2, DRUM_CHANNEL, BASS_CHANNEL, MELODY_CHANNEL];

/// For each channel, the index of the note that it plays.
type Sounding = [Option<usize>; CHANNELS];

pub struct Voices {
    pub rows: Vec<[Note; CHANNELS]>,
    /// For each note.
    pub fates: Vec<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept,
    /// Another note of the same pitch begins with it.
    Doubled,
    /// No channel was left for it.
    Crowded,
}

impl Voices {
    pub fn arrange(notes: &[GridNote]) -> Self {
        let length = notes.iter().map(|note| note.rows.end).max().unwrap_or(0);
        let mut has_drums = vec![false; length.div_ceil(PASSAGE_ROWS)];
        for drum in notes.iter().filter(|note| note.role == Role::Drum) {
            has_drums[drum.rows.start / PASSAGE_ROWS] = true;
        }
        let mut arranger = Arranger { notes, sounding: [None; CHANNELS], fates: vec![Fate::Crowded; notes.len()] };
        let mut played = Vec::new();
        let mut next = 0;
        for row in 0..length {
            let end = notes.partition_point(|note| note.rows.start <= row);
            let mut open = HARMONY_CHANNELS.to_vec();
            if has_drums[row / PASSAGE_ROWS] {
                open.retain(|&channel| channel != DRUM_CHANNEL);
            }
            arranger.advance(row, (next..end).collect(), &open);
            played.push(arranger.sounding);
            next = end;
        }
        let rows = (0..length).map(|row| std::array::from_fn(|channel| sound(notes, &played, row, channel))).collect();
        Self { rows, fates: arranger.fates }
    }
}

/// Drums die away, and so does a note that would otherwise run into the next of its pitch.
fn sound(notes: &[GridNote], played: &[Sounding], row: usize, channel: usize) -> Note {
    let Some(index) = played[row][channel] else { return Note::default() };
    let note = &notes[index];
    let next = played.get(row + 1).and_then(|sounding| sounding[channel]);
    let is_struck_again = next.is_some_and(|next| next != index && notes[next].pitch == note.pitch);
    let effect = if is_struck_again || note.role == Role::Drum { Effect::FadeOut } else { Effect::Plain };
    Note { effect: effect as u8, ..note.sound() }
}

struct Arranger<'a> {
    notes: &'a [GridNote],
    sounding: Sounding,
    fates: Vec<Fate>,
}

impl Arranger<'_> {
    /// `open` are the channels that harmony may take, the best first.
    fn advance(&mut self, row: usize, mut beginning: Vec<usize>, open: &[usize]) {
        let notes = self.notes;
        for channel in &mut self.sounding {
            channel.take_if(|index| notes[*index].rows.end <= row);
        }
        beginning.sort_by_key(|&index| {
            let note = &notes[index];
            let rank = if note.role == Role::Drum { timbre::drum(note.source.key).rank } else { note.source.key };
            (note.role, Reverse(rank))
        });
        let (harmony, leading): (Vec<usize>, Vec<usize>) =
            beginning.iter().partition(|&&index| notes[index].role == Role::Harmony);

        let mut displaced = Vec::new();
        for index in leading {
            let channel = match notes[index].role {
                Role::Melody => MELODY_CHANNEL,
                Role::Bass => BASS_CHANNEL,
                Role::Drum | Role::Harmony => DRUM_CHANNEL,
            };
            if self.sounding[channel].is_none_or(|old| notes[old].rows.start < row) {
                displaced.extend(self.begin(channel, index));
            }
        }
        // A note that adds to the chord is worth more than one that repeats another in a different octave.
        for &index in &harmony {
            if !self.has(|note| note.pitch % OCTAVE == notes[index].pitch % OCTAVE) {
                self.add_harmony(row, index, open, Claim::Strong);
            }
        }
        for &index in &harmony {
            if self.fates[index] != Fate::Kept {
                self.add_harmony(row, index, open, Claim::Weak);
            }
        }
        for index in displaced {
            if let Some(channel) = self.idle(open)
                && !self.has(|note| note.pitch == notes[index].pitch)
            {
                self.sounding[channel] = Some(index);
            }
        }
    }

    fn add_harmony(&mut self, row: usize, index: usize, open: &[usize], claim: Claim) {
        let notes = self.notes;
        if self.has(|note| note.rows.start == row && note.pitch == notes[index].pitch) {
            self.fates[index] = Fate::Doubled;
        } else if let Some(channel) = self.idle(open) {
            self.begin(channel, index);
        } else if claim == Claim::Strong {
            let held = open.iter().filter_map(|&channel| Some((channel, &notes[self.sounding[channel]?])));
            let held = held.filter(|(_, note)| note.role == Role::Harmony && note.rows.start < row);
            if let Some((channel, _)) = held.min_by_key(|(_, note)| note.rows.start) {
                self.begin(channel, index);
            }
        }
    }

    /// Returns the note that had the channel.
    fn begin(&mut self, channel: usize, index: usize) -> Option<usize> {
        self.fates[index] = Fate::Kept;
        self.sounding[channel].replace(index)
    }

    fn idle(&self, open: &[usize]) -> Option<usize> {
        open.iter().copied().find(|&channel| self.sounding[channel].is_none())
    }

    /// Whether such a note, other than a drum, is sounding.
    fn has(&self, is_wanted: impl Fn(&GridNote) -> bool) -> bool {
        let mut notes = self.sounding.iter().flatten().map(|&index| &self.notes[index]);
        notes.any(|note| note.role != Role::Drum && is_wanted(note))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    /// It may cut short the oldest note of the harmony.
    Strong,
    /// It takes only an idle channel.
    Weak,
}
