//! Finds the rows that a song's notes fall on, and its bars.

use std::f64::consts::TAU;

use kart8_console::hardware::sound::score::{PATTERN_COUNT, ROWS};
use kart8_console::hardware::sound::{SAMPLE_RATE, TICK_SAMPLES};

use super::song::Song;

pub const TICK_SECONDS: f64 = TICK_SAMPLES as f64 / SAMPLE_RATE as f64;
/// All that a cart could hold.
pub const MAX_ROWS: usize = PATTERN_COUNT as usize * ROWS as usize;

/// Rows in a beat, from the cheapest.
const DIVISIONS: [u32; 7] = [1, 2, 3, 4, 6, 8, 12];
/// The share of notes that must lie on a grid. The rest are moved to the nearest row.
const GOOD_FIT: f64 = 0.9;
/// On a coarse grid, the rest would be moved a long way.
const GOOD_COARSE_FIT: f64 = 0.98;
/// A song of no more rows than this has room for a grid that fits every note.
const SHORT_SONG_ROWS: f64 = 512.0;
/// Only the first notes are studied, since no more could be kept.
const STUDIED_NOTES: usize = 3000;
/// In seconds.
const SHORTEST_ROW: f64 = 0.03;
const LONGEST_PLEASANT_ROW: f64 = 0.27;
const FALLBACK_ROW: f64 = 0.1;
/// How far a player may be off the beat, in seconds and in rows.
const SLACK_SECONDS: f64 = 0.035;
const SLACK_ROWS: f64 = 0.2;
/// How far the tempo may stray for the sake of shorter rows.
const TEMPO_SLACK: f64 = 0.015;

/// Times are in the song's pulses.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The time of row 0.
    origin: f64,
    /// The length of a row.
    step: f64,
    pub rows_in_beat: u32,
    beat: Beat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Beat {
    /// The file's own, with its bars.
    Written,
    /// Found in the notes, which were played without regard to the file's.
    Heard,
}

impl Grid {
    pub fn find(song: &Song) -> Self {
        let onsets = Onsets::of(song);
        let mut grid =
            onsets.written_grid(song).or_else(|| onsets.heard_grid()).unwrap_or_else(|| onsets.any_grid(song));
        // Shorter rows tell long notes from short ones, but a whole number of ticks fits them less well.
        loop {
            let seconds = grid.step * onsets.pulse_seconds;
            let is_too_long = seconds / TICK_SECONDS > f64::from(u8::MAX);
            if !is_too_long && (seconds <= LONGEST_PLEASANT_ROW || tempo_error(seconds / 2.0) > TEMPO_SLACK) {
                break;
            }
            grid.step /= 2.0;
            grid.rows_in_beat *= 2;
        }
        grid.skip_opening_silence(song);
        grid
    }

    /// The nearest row.
    pub fn row_at(&self, time: f64) -> usize {
        ((time - self.origin) / self.step).round().max(0.0) as usize
    }

    /// Whether a note at `time` has to move by more than a player might be off.
    pub fn is_between_rows(&self, time: f64) -> bool {
        (time - self.time_of(self.row_at(time))).abs() > SLACK_ROWS * self.step
    }

    pub fn time_of(&self, row: usize) -> f64 {
        self.origin + row as f64 * self.step
    }

    /// The rows after the first and before `end` on which bars begin.
    pub fn bar_lines(&self, song: &Song, end: usize) -> Vec<usize> {
        (1..end).filter(|&row| self.row_at(self.bar_start(song, self.time_of(row)).0) == row).collect()
    }

    /// The start and the length of the bar that holds the row nearest to `time`.
    fn bar_start(&self, song: &Song, time: f64) -> (f64, f64) {
        let time = time + self.step / 2.0;
        let (first, length) = match self.beat {
            Beat::Written => {
                let metre = song.metres[song.metres.partition_point(|metre| metre.time as f64 <= time).max(1) - 1];
                (metre.time as f64, metre.beats * song.beat)
            }
            Beat::Heard => (self.origin, 4.0 * f64::from(self.rows_in_beat) * self.step),
        };
        (first + ((time - first) / length).floor() * length, length)
    }

    /// Begins with the first note's bar, or with the note itself if it is an upbeat.
    fn skip_opening_silence(&mut self, song: &Song) {
        let first_note = song.notes[0].start as f64;
        let (bar, length) = self.bar_start(song, first_note);
        let start = if first_note - bar >= length / 2.0 { first_note } else { bar };
        self.origin += ((start - self.origin) / self.step).round() * self.step;
    }
}

/// By what share the tempo strays if rows of this length last a whole number of ticks.
fn tempo_error(row_seconds: f64) -> f64 {
    let ticks = row_seconds / TICK_SECONDS;
    (ticks.round() / ticks - 1.0).abs()
}

/// When a song's first notes begin.
struct Onsets {
    times: Vec<f64>,
    /// The length of a pulse at the tempo that most of them have.
    pulse_seconds: f64,
}

impl Onsets {
    fn of(song: &Song) -> Self {
        let mut times: Vec<f64> = song.notes.iter().take(STUDIED_NOTES).map(|note| note.start as f64).collect();
        // A chord says no more about the rhythm than one note does.
        times.dedup();
        let mut tempos: Vec<f64> = times.iter().map(|&time| song.tempo_at(time).beat_seconds).collect();
        tempos.sort_by(f64::total_cmp);
        Self { times, pulse_seconds: tempos[tempos.len() / 2] / song.beat }
    }

    /// The share of the notes that lie on a grid.
    fn fit(&self, grid: &Grid) -> f64 {
        let slack = SLACK_ROWS.min(SLACK_SECONDS / (grid.step * self.pulse_seconds));
        let rows = self.times.iter().map(|time| (time - grid.origin) / grid.step);
        rows.filter(|row| (row - row.round()).abs() <= slack).count() as f64 / self.times.len() as f64
    }

    fn divisions(&self, song: &Song) -> impl Iterator<Item = Grid> {
        let divide = |rows: u32| Grid {
            origin: 0.0,
            step: song.beat / f64::from(rows),
            rows_in_beat: rows,
            beat: Beat::Written,
        };
        let grids = DIVISIONS.into_iter().map(divide);
        grids.filter(|grid| grid.rows_in_beat == 1 || grid.step * self.pulse_seconds >= SHORTEST_ROW)
    }

    fn written_grid(&self, song: &Song) -> Option<Grid> {
        let length = song.end() as f64 - self.times[0];
        let exact = self.divisions(song).find(|grid| length / grid.step <= SHORT_SONG_ROWS && self.fit(grid) == 1.0);
        let is_good = |grid: &Grid| {
            let needed = if grid.rows_in_beat < 4 { GOOD_COARSE_FIT } else { GOOD_FIT };
            // Very short rows are not worth a tempo that is plainly wrong.
            self.fit(grid) >= needed
                && (grid.rows_in_beat < 8 || tempo_error(grid.step * self.pulse_seconds) <= 2.0 * TEMPO_SLACK)
        };
        exact.or_else(|| self.divisions(song).find(is_good))
    }

    /// Tries every rate from 1 to 14 rows a second on the first minute, for the one that the notes are most in phase with.
    fn heard_grid(&self) -> Option<Grid> {
        const RATES: (f64, f64) = (1.0, 14.0);
        const STUDIED_SECONDS: f64 = 60.0;
        let first = self.times[0];
        let mut seconds: Vec<f64> = self.times.iter().map(|time| (time - first) * self.pulse_seconds).collect();
        seconds.retain(|&time| time <= STUDIED_SECONDS);
        seconds.truncate(400);
        let mean_phase = |rate: f64| {
            let (mut x, mut y) = (0.0, 0.0);
            for time in &seconds {
                let (sine, cosine) = (TAU * rate * time).sin_cos();
                x += cosine;
                y += sine;
            }
            (x.hypot(y) / seconds.len() as f64, y.atan2(x) / TAU)
        };
        let rate_step = 1.0 / (16.0 * seconds[seconds.len() - 1].max(2.0));
        let rates = (0..).map(|index| RATES.0 + f64::from(index) * rate_step).take_while(|&rate| rate <= RATES.1);
        // Every multiple of the true rate fits exact notes as well, so the slower is favoured.
        let scores = rates.map(|rate| (rate, mean_phase(rate).0 - rate / 100.0));
        let (rate, _) = scores.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let step = 1.0 / rate / self.pulse_seconds;
        let rows_in_beat = [1, 2, 4].into_iter().find(|&rows| f64::from(rows) / rate >= 0.35).unwrap_or(8);
        let grid = Grid { origin: first + mean_phase(rate).1 * step, step, rows_in_beat, beat: Beat::Heard };
        (self.fit(&grid) >= GOOD_FIT).then_some(grid)
    }

    /// For a song in free time, or in several rhythms at once: rows of a moderate length that fit as well as any.
    fn any_grid(&self, song: &Song) -> Grid {
        let score = |grid: &Grid| self.fit(grid) - (grid.step * self.pulse_seconds / FALLBACK_ROW).ln().abs() / 2.0;
        let best = self.divisions(song).max_by(|a, b| score(a).total_cmp(&score(b)));
        best.expect("one row to a beat is always among the divisions")
    }
}
