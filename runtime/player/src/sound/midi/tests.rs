//! Whole imports of small MIDI files, which are written here byte by byte.

use std::collections::BTreeSet;

use kart8_console::hardware::sound::score::{Effect, SfxBytes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::grid::TICK_SECONDS;
use super::import::import;
use super::packing::Shortage;
use super::report::Report;
use crate::sound::bank::Bank;
use crate::sound::note::Note;
use crate::sound::transfer::Transfer;

const BEAT: u32 = 480;
const DRUMS: u8 = 9;
const SCALE: [u8; 8] = [60, 62, 64, 65, 67, 69, 71, 72];

#[derive(Clone, Default)]
struct Track(Vec<(u32, Vec<u8>)>);

impl Track {
    fn tempo(mut self, time: u32, beats_a_minute: u32) -> Self {
        let [_, high, middle, low] = (60_000_000 / beats_a_minute).to_be_bytes();
        self.0.push((time, vec![0xff, 0x51, 3, high, middle, low]));
        self
    }

    fn note(mut self, channel: u8, key: u8, start: u32, length: u32) -> Self {
        self.0.push((start, vec![0x90 | channel, key, 100]));
        self.0.push((start + length, vec![0x80 | channel, key, 0]));
        self
    }

    /// One note after another, from time 0.
    fn line(self, channel: u8, keys: &[u8], length: u32) -> Self {
        (0..).zip(keys).fold(self, |track, (index, &key)| track.note(channel, key, index * length, length))
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut events = self.0.clone();
        events.sort_by_key(|(time, _)| *time);
        let mut bytes = Vec::new();
        let mut now = 0;
        for (time, event) in events {
            let delta = time - now;
            bytes.extend([21, 14, 7].map(|shift| (delta >> shift) as u8 | 0x80));
            bytes.push(delta as u8 & 0x7f);
            bytes.extend(event);
            now = time;
        }
        bytes.extend([0, 0xff, 0x2f, 0]);
        [b"MTrk", &(bytes.len() as u32).to_be_bytes(), &bytes[..]].concat()
    }
}

fn file(tracks: &[Track]) -> Vec<u8> {
    let mut bytes = b"MThd\0\0\0\x06".to_vec();
    for field in [u16::from(tracks.len() > 1), tracks.len() as u16, BEAT as u16] {
        bytes.extend(field.to_be_bytes());
    }
    bytes.extend(tracks.iter().flat_map(Track::to_bytes));
    bytes
}

fn import_into(bank: Bank, file: &[u8]) -> anyhow::Result<(Bank, Report)> {
    let mut transfer = Transfer::to(bank);
    let report = import(file, &mut transfer)?;
    Ok((transfer.finish(), report))
}

fn imported(tracks: &[Track]) -> (Bank, Report) {
    import_into(Bank::default(), &file(tracks)).unwrap()
}

/// The MIDI key and the second of each note that a channel begins, from `music(0)`.
fn heard(bank: &Bank, channel: usize) -> Vec<(u8, f64)> {
    let mut notes = Vec::new();
    let mut last = Note::default();
    let mut ticks = 0;
    for pattern in bank.tune(0) {
        let leader = bank.sfx(bank.leader(pattern).unwrap());
        for row in 0..leader.length() {
            let note = bank.pattern(pattern).sfx(channel).map_or(Note::default(), |sfx| bank.note(sfx, row));
            if note.is_audible()
                && (note.pitch != last.pitch || !last.is_audible() || last.effect == Effect::FadeOut as u8)
            {
                notes.push((note.pitch + 36, f64::from(ticks) * TICK_SECONDS));
            }
            last = note;
            ticks += u32::from(leader.speed());
        }
    }
    notes
}

fn keys(bank: &Bank, channel: usize) -> Vec<u8> {
    heard(bank, channel).into_iter().map(|(key, _)| key).collect()
}

fn assert_times(bank: &Bank, wanted: impl IntoIterator<Item = f64>) {
    let wanted: Vec<f64> = wanted.into_iter().collect();
    let heard = heard(bank, 0);
    assert_eq!(heard.len(), wanted.len());
    for (&(_, time), wanted) in heard.iter().zip(wanted) {
        assert!((time - wanted).abs() <= 0.02 * wanted, "{time} is not {wanted}");
    }
}

#[test]
fn quarter_and_eighth_notes_keep_their_pitches_and_any_tempo_within_two_percent() {
    for tempo in (30..=140).step_by(5) {
        for parts in [1, 2] {
            let (bank, report) = imported(&[Track::default().tempo(0, tempo).line(0, &SCALE, BEAT / parts)]);
            assert_eq!((keys(&bank, 0), report.start, report.notes.kept), (SCALE.to_vec(), 0, 8));
            assert_times(&bank, (0..8).map(|note| f64::from(note) * 60.0 / f64::from(tempo * parts)));
            assert_eq!(bank.pattern_after(report.patterns as u8 - 1), None);
        }
    }
}

#[test]
fn repeated_notes_triplets_and_rests_are_heard_as_written() {
    let starts = [0, BEAT, 4 * BEAT / 3, 5 * BEAT / 3, 2 * BEAT, 40 * BEAT];
    let track = starts.iter().fold(Track::default(), |track, &start| track.note(0, 60, start, BEAT / 3));
    assert_times(&imported(&[track]).0, starts.map(|start| f64::from(start) / f64::from(2 * BEAT)));
}

#[test]
fn a_change_of_tempo_in_the_middle_of_a_bar_is_followed() {
    let (bank, _) =
        imported(&[Track::default().tempo(0, 120).tempo(2 * BEAT, 60), Track::default().line(0, &SCALE, BEAT)]);
    assert_times(&bank, [0.0, 0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
}

#[test]
fn the_beat_of_a_player_who_ignored_the_metronome_is_found() {
    // 97 beats a minute in a file that says 120, a little unevenly.
    let start = |index: u32| 77 + index * 594 + [0, 9, 3, 14, 6][index as usize % 5];
    let track =
        (0..32).fold(Track::default(), |track, index| track.note(0, SCALE[index as usize % 8], start(index), 500));
    let (bank, report) = imported(&[track]);
    assert_times(&bank, (0..32).map(|index| f64::from(index) * 594.0 / 960.0));
    assert!((report.tempo - 97.0).abs() < 2.0, "{report}");
}

#[test]
fn the_melody_and_the_bass_outlast_the_inner_voices() {
    let melody = SCALE.map(|key| key + 12);
    let bass = [36, 43, 41, 38];
    let inner = [(1, 52), (2, 55), (3, 58), (4, 62)];
    let mut tracks = inner.map(|(channel, key)| Track::default().line(channel, &[key; 2], 4 * BEAT)).to_vec();
    tracks.extend([Track::default().line(5, &bass, 2 * BEAT), Track::default().line(6, &melody, BEAT)]);
    let events = tracks.iter().flat_map(|track| track.0.clone());
    let piano = Track(events.map(|(time, bytes)| (time, vec![bytes[0] & 0xf0, bytes[1], bytes[2]])).collect());
    for tracks in [tracks, vec![piano]] {
        let (bank, report) = imported(&tracks);
        assert_eq!((keys(&bank, 0), keys(&bank, 1)), (melody.to_vec(), bass.to_vec()));
        assert_eq!((report.notes.kept, report.notes.crowded), (16, 4));
        assert!(report.to_string().contains("Dropped 4 notes for which no channel was left"));
    }
}

#[test]
fn drums_become_noise_and_octaves_move_into_range() {
    let drums = Track::default().line(DRUMS, &[36, 38, 36, 38], BEAT);
    let (bank, report) = imported(&[
        Track::default().line(0, &[60, 108, 62, 64], BEAT),
        Track::default().line(1, &[28, 40], 2 * BEAT),
        drums,
    ]);
    assert_eq!((keys(&bank, 0), keys(&bank, 1)), (vec![60, 96, 62, 64], vec![40, 52]));
    assert_eq!(bank.note(bank.pattern(0).sfx(3).unwrap(), 0).instrument, Note::NOISE);
    assert_eq!((report.notes.moved, report.notes.drums), (3, 4));
}

#[test]
fn repeated_bars_share_their_sfx() {
    let (bank, report) = imported(&[Track::default().line(0, &SCALE.repeat(40), BEAT / 4)]);
    assert_eq!((report.sfx, report.patterns, keys(&bank, 0).len()), (1, 10, 320));
}

#[test]
fn a_long_tune_is_cut_where_the_room_ends_and_spares_what_is_in_use() {
    let mut before = Bank::default();
    for sfx in 2..64 {
        before.set_note(sfx, 31, Note { pitch: sfx, volume: 1, ..Note::default() });
    }
    let tune: Vec<u8> = (0..200).map(|index| 40 + index % 37).collect();
    let file = file(&[Track::default().line(0, &tune, BEAT / 4)]);
    let (after, report) = import_into(before.clone(), &file).unwrap();
    assert_eq!(
        (keys(&after, 0), report.notes.past_the_end, report.shortage),
        (tune[..64].to_vec(), 136, Some(Shortage::Sfx))
    );
    let spared = |bank: &Bank| (2..64).map(|sfx| bank.sfx_bytes(sfx)).collect::<Vec<SfxBytes>>();
    assert_eq!(spared(&after), spared(&before));
    assert!(import_into(after, &file).unwrap_err().to_string().contains("0 free sfx"));
}

#[test]
fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
    let good = file(&[Track::default().line(0, &SCALE, BEAT), Track::default()]);
    for (bytes, cause) in [
        (b"<html>".to_vec(), "not a MIDI file"),
        (good[..10].to_vec(), "its header is damaged"),
        (good[..50].to_vec(), "track 1 of 2 is damaged or cut short"),
        (good[..good.len() - 12].to_vec(), "track 2 of 2 is missing"),
        (file(&[Track::default()]), "no notes"),
        ([&good[..], &vec![0; 5 << 20]].concat(), "larger than the 4 MiB"),
    ] {
        let message = import_into(Bank::default(), &bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(import_into(Bank::default(), &[&good[..], b"\x1a\x1a\x1a"].concat()).is_ok());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn four_voices_lose_no_note(lines in prop::collection::vec(prop::collection::vec((0..12_u8, 1..6_u32, 0..3_u32), 1..12), 4)) {
        let mut tracks = Vec::new();
        let mut written = BTreeSet::new();
        for (channel, line) in (0..).zip(&lines) {
            let mut track = Track::default();
            let mut time = 0;
            for &(semitone, length, rest) in line {
                let key = 40 + 12 * channel + semitone;
                track = track.note(channel, key, time * BEAT / 2, length * BEAT / 2);
                written.insert(key);
                time += length + rest;
            }
            tracks.push(track);
        }
        let (bank, report) = imported(&tracks);
        prop_assert_eq!(report.notes.kept, report.notes.total);
        prop_assert_eq!((0..4).flat_map(|channel| keys(&bank, channel)).collect::<BTreeSet<_>>(), written);
    }

    #[test]
    fn a_damaged_file_is_refused_or_accounted_for(damage in prop::collection::vec((8..200_usize, any::<u8>()), 1..4)) {
        let mut bytes = file(&[Track::default().tempo(0, 100).line(0, &SCALE, BEAT).line(DRUMS, &SCALE, 100)]);
        for (at, byte) in damage {
            bytes[at] = byte;
        }
        if let Ok((_, Report { notes, .. })) = import_into(Bank::default(), &bytes) {
            prop_assert_eq!(notes.kept + notes.doubled + notes.crowded + notes.past_the_end, notes.total);
        }
    }
}
