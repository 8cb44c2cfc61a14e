//! Cuts four channels of rows into patterns and sfx, and uses each sfx wherever it recurs.

use std::cmp::Reverse;
use std::ops::Range;

use kart8_console::hardware::sound::score::{CHANNELS, Mark, Pattern, ROWS, SfxBytes};

use super::grid::{Grid, TICK_SECONDS};
use super::song::Song;
use crate::sound::note::Note;
use crate::sound::snippet::Snippet;

/// Tempos that differ by more than this share need patterns of their own.
const TEMPO_STEP: f64 = 0.04;

/// What the cart has free.
#[derive(Clone, Copy)]
pub struct Room {
    pub sfx: usize,
    pub patterns: usize,
}

/// What there was too little of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    Sfx,
    Patterns,
}

#[derive(Default)]
pub struct Packed {
    pub snippet: Snippet,
    /// How many of the rows it holds.
    pub rows: usize,
    pub ticks: usize,
    pub shortage: Option<Shortage>,
}

pub struct Packer<'a> {
    pub song: &'a Song,
    pub grid: &'a Grid,
    pub rows: &'a [[Note; CHANNELS]],
    pub room: Room,
}

impl Packer<'_> {
    /// Long patterns hold more, and short ones recur more often. Several lengths are tried for the one that goes furthest.
    pub fn pack(&self) -> Packed {
        let bars = self.bars();
        let mut tries = Vec::new();
        for bars_at_most in [usize::MAX, 4, 2, 1] {
            // A first pattern of one bar brings the phrases after an upbeat or an introduction into step.
            for first_bars in [bars_at_most, 1] {
                tries.push(self.fill(&self.join(&bars, first_bars, bars_at_most)));
            }
        }
        let cost = |packed: &Packed| (Reverse(packed.rows), packed.snippet.sfx.len(), packed.snippet.patterns.len());
        tries.into_iter().min_by_key(cost).unwrap_or_default()
    }

    /// The bars, cut where they are too long for an sfx or change tempo.
    fn bars(&self) -> Vec<Range<usize>> {
        let end = self.rows.len();
        let beat = self.grid.rows_in_beat as usize;
        let mut cuts = self.grid.bar_lines(self.song, end);
        for row in 1..end {
            let ticks = self.row_ticks(&(row..row + 1));
            let is_steady = !differ(ticks, self.row_ticks(&(row..row + beat)));
            if is_steady && differ(ticks, self.row_ticks(&(row - 1..row))) {
                cuts.push(row);
            }
        }
        cuts.extend([0, end]);
        cuts.sort_unstable();
        cuts.dedup();
        let mut bars = Vec::new();
        for &[start, end] in cuts.array_windows() {
            let length = (end - start).div_ceil((end - start).div_ceil(ROWS.into()));
            bars.extend((start..end).step_by(length).map(|from| from..end.min(from + length)));
        }
        bars
    }

    /// The rows of each pattern.
    fn join(&self, bars: &[Range<usize>], first_bars: usize, later_bars: usize) -> Vec<Range<usize>> {
        let mut spans: Vec<Range<usize>> = Vec::new();
        let mut bars_left = 0;
        for bar in bars {
            if let Some(span) = spans.last_mut()
                && bars_left > 0
                && bar.end - span.start <= ROWS.into()
                && !differ(self.row_ticks(span), self.row_ticks(bar))
            {
                span.end = bar.end;
            } else {
                bars_left = if spans.is_empty() { first_bars } else { later_bars };
                spans.push(bar.clone());
            }
            bars_left -= 1;
        }
        spans
    }

    fn fill(&self, spans: &[Range<usize>]) -> Packed {
        let mut packed = Packed::default();
        for span in spans {
            let speed = self.row_ticks(span).round().clamp(1.0, u8::MAX.into()) as u8;
            let snippet = &mut packed.snippet;
            let known = snippet.sfx.len();
            let mut pattern = Pattern::EMPTY;
            for (channel, sfx) in self.parts(span, speed) {
                let number = snippet.sfx.iter().position(|&(_, other)| other == sfx).unwrap_or_else(|| {
                    snippet.sfx.push((snippet.sfx.len() as u8, sfx));
                    snippet.sfx.len() - 1
                });
                pattern.set_sfx(channel, Some(number as u8));
            }
            if snippet.patterns.len() == self.room.patterns {
                packed.shortage = Some(Shortage::Patterns);
            } else if snippet.sfx.len() > self.room.sfx {
                packed.shortage = Some(Shortage::Sfx);
            }
            if packed.shortage.is_some() {
                snippet.sfx.truncate(known);
                break;
            }
            snippet.patterns.push(pattern);
            packed.rows = span.end;
            packed.ticks += span.len() * usize::from(speed);
        }
        if let Some(last) = packed.snippet.patterns.last_mut() {
            last.set_mark(Mark::Stop, true);
        }
        packed
    }

    /// The channels that have notes. A pattern of rests needs one all the same, or the music would end there.
    fn parts(&self, span: &Range<usize>, speed: u8) -> Vec<(usize, SfxBytes)> {
        let mut rest = SfxBytes::silent(speed);
        rest.set_prefers_tracker_view(true);
        if span.len() < ROWS.into() {
            rest.set_loop_points(span.len() as u8, 0);
        }
        let mut parts = Vec::new();
        for channel in 0..CHANNELS {
            let mut sfx = rest;
            for (index, row) in (0..).zip(&self.rows[span.clone()]) {
                sfx.set_row(index, row[channel].into());
            }
            if sfx != rest {
                parts.push((channel, sfx));
            }
        }
        if parts.is_empty() {
            parts.push((0, rest));
        }
        parts
    }

    /// How long these rows should each last, on average.
    fn row_ticks(&self, rows: &Range<usize>) -> f64 {
        let seconds = |row| self.song.seconds_at(self.grid.time_of(row));
        let ticks = (seconds(rows.end) - seconds(rows.start)) / rows.len() as f64 / TICK_SECONDS;
        // Rounding errors must not give equal bars different speeds.
        (ticks * 1000.0).round() / 1000.0
    }
}

fn differ(a: f64, b: f64) -> bool {
    (a - b).abs() > TEMPO_STEP * a.max(b)
}
