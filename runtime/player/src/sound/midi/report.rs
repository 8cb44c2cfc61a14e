//! What became of a MIDI file.

use std::fmt;

use super::packing::Shortage;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The pattern to give to `music()`.
    pub start: u8,
    pub patterns: usize,
    pub sfx: usize,
    /// How many times a pattern plays an sfx that an earlier one has.
    pub repeats: usize,
    pub rows_in_beat: u32,
    /// Beats a minute in the file and in the cart, on average over what was imported.
    pub written_tempo: f64,
    pub tempo: f64,
    pub written_seconds: f64,
    pub seconds: f64,
    pub notes: NoteCounts,
    pub pitch_bends: usize,
    pub shortage: Option<Shortage>,
}

/// The four fates of a note add up to `total`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NoteCounts {
    pub total: usize,
    pub kept: usize,
    pub doubled: usize,
    pub crowded: usize,
    pub past_the_end: usize,
    /// Among those kept.
    pub moved: usize,
    pub nudged: usize,
    pub drums: usize,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, sfx, tempo, written_tempo, .. } = self;
        let notes = &self.notes;
        writeln!(f, "The tune starts at pattern {start}: play it with music({start})")?;
        write!(f, "It lasts {} in {} and {sfx} sfx", clock(self.seconds), count(self.patterns, "pattern"))?;
        if self.repeats > 0 {
            write!(f, ", with {} shared", count(self.repeats, "repeat"))?;
        }
        let rows = count(self.rows_in_beat as usize, "row");
        writeln!(f, "\nTempo: {tempo:.1} beats a minute ({written_tempo:.1} in the file), at {rows} to a beat")?;
        writeln!(
            f,
            "Kept {} of {} ({}%)",
            notes.kept,
            count(notes.total, "note"),
            100 * notes.kept / notes.total.max(1)
        )?;
        let lacking = if self.shortage == Some(Shortage::Sfx) { "sfx" } else { "patterns" };
        let end = format!(
            "after {} of {}, where the free {lacking} ran out",
            clock(self.seconds),
            clock(self.written_seconds)
        );
        for (number, what, why) in [
            (notes.past_the_end, "note", end.as_str()),
            (notes.crowded, "note", "for which no channel was left"),
            (notes.doubled, "note", "that another part plays too"),
            (self.pitch_bends, "pitch bend", "which rows cannot hold"),
        ] {
            if number > 0 {
                writeln!(f, "Dropped {} {why}", count(number, what))?;
            }
        }
        if notes.moved > 0 {
            writeln!(f, "Moved {} by octaves, into the console's range", count(notes.moved, "note"))?;
        }
        if notes.nudged > 0 {
            writeln!(f, "Moved {} in time, to the nearest row", count(notes.nudged, "note"))?;
        }
        if notes.drums > 0 {
            writeln!(f, "Turned {} into noise", count(notes.drums, "drum beat"))?;
        }
        Ok(())
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn clock(seconds: f64) -> String {
    let seconds = seconds.round() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
