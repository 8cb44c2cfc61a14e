//! The notes, tempos and bars of a standard MIDI file.

use std::collections::{BTreeSet, HashMap, VecDeque};

use anyhow::{Result, anyhow, bail, ensure};
use kart8_console::cart::MAX_FILE_SIZE;
use midly::{Format, MetaMessage, MidiMessage, Timing, TrackEventKind};

/// Channel 10, counting from 1.
const DRUM_CHANNEL: u8 = 9;
const CHANNEL_VOLUME: u8 = 7;
const DEFAULT_CHANNEL_VOLUME: u8 = 100;
const DEFAULT_BEAT_SECONDS: f64 = 0.5;

/// Times are in the file's own pulses.
pub struct Song {
    /// In the order of their starts, and never empty.
    pub notes: Vec<SongNote>,
    /// Pulses in a quarter note.
    pub beat: f64,
    /// In order, from time 0.
    pub tempos: Vec<Tempo>,
    /// In order, from time 0.
    pub metres: Vec<Metre>,
    /// The tracks whose names call them the melody.
    pub lead_tracks: BTreeSet<usize>,
    pub pitch_bends: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct SongNote {
    pub start: u64,
    pub end: u64,
    pub key: u8,
    /// The velocity times the channel's volume, where the loudest is 1.
    pub loudness: f64,
    pub part: Part,
    /// The General MIDI instrument, from 0.
    pub program: u8,
}

/// One player of the band.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part {
    pub track: usize,
    pub channel: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct Tempo {
    pub time: u64,
    pub beat_seconds: f64,
    /// From the start of the file to `time`.
    seconds: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Metre {
    pub time: u64,
    /// Quarter notes in a bar.
    pub beats: f64,
}

impl Part {
    pub fn is_drums(self) -> bool {
        self.channel == DRUM_CHANNEL
    }
}

impl Song {
    pub fn read(file: &[u8]) -> Result<Self> {
        ensure!(
            file.len() <= MAX_FILE_SIZE,
            "it is larger than the {} MiB that a MIDI file may be",
            MAX_FILE_SIZE >> 20
        );
        ensure!(file.starts_with(b"MThd") || file.starts_with(b"RIFF"), "it is not a MIDI file");
        let (header, mut tracks) = midly::parse(file).map_err(|error| damaged("its header", &error))?;
        let beat = match header.timing {
            Timing::Metrical(pulses) => f64::from(pulses.as_int()),
            Timing::Timecode(rate, parts) => f64::from(rate.as_f32()) * f64::from(parts) * DEFAULT_BEAT_SECONDS,
        };
        ensure!(beat > 0.0, "its header is damaged: a beat has no length");

        // Only as many tracks as the header counts are read, since many files end in padding.
        let count = tracks.size_hint().0;
        let mut events = Vec::new();
        let mut time = 0;
        for track in 0..count {
            let name = format!("track {} of {count}", track + 1);
            let Some(contents) = tracks.next() else { bail!("it is cut short: {name} is missing") };
            if header.format != Format::Sequential {
                time = 0;
            }
            for event in contents.map_err(|error| damaged(&name, &error))? {
                let event = event.map_err(|error| damaged(&name, &error))?;
                time += u64::from(event.delta.as_int());
                events.push((time, track, event.kind));
            }
        }
        events.sort_by_key(|&(time, ..)| time);

        let mut reader = Reader::new(beat);
        for &(time, track, kind) in &events {
            match kind {
                TrackEventKind::Midi { channel, message } => {
                    reader.play(time, Part { track, channel: channel.as_int() }, message);
                }
                // A file that counts in frames and seconds has no use for tempos.
                TrackEventKind::Meta(MetaMessage::Tempo(_)) if matches!(header.timing, Timing::Timecode(..)) => {}
                TrackEventKind::Meta(message) => reader.annotate(time, track, message),
                _ => {}
            }
        }
        reader.finish(events.last().map_or(0, |&(time, ..)| time))
    }

    /// From the start of the file.
    pub fn seconds_at(&self, time: f64) -> f64 {
        let tempo = self.tempo_at(time);
        tempo.seconds + (time - tempo.time as f64) / self.beat * tempo.beat_seconds
    }

    pub fn tempo_at(&self, time: f64) -> Tempo {
        self.tempos[self.tempos.partition_point(|tempo| tempo.time as f64 <= time).saturating_sub(1)]
    }

    pub fn end(&self) -> u64 {
        self.notes.iter().map(|note| note.end).max().unwrap_or(0)
    }
}

fn damaged(place: &str, error: &midly::Error) -> anyhow::Error {
    anyhow!("{place} is damaged or cut short ({})", error.kind().message())
}

struct Reader {
    song: Song,
    programs: [u8; 16],
    volumes: [u8; 16],
    /// The notes of each part and key that wait for their ends, the oldest first.
    held: HashMap<(Part, u8), VecDeque<usize>>,
}

impl Reader {
    fn new(beat: f64) -> Self {
        let song = Song {
            notes: Vec::new(),
            beat,
            tempos: vec![Tempo { time: 0, beat_seconds: DEFAULT_BEAT_SECONDS, seconds: 0.0 }],
            metres: vec![Metre { time: 0, beats: 4.0 }],
            lead_tracks: BTreeSet::new(),
            pitch_bends: 0,
        };
        Self { song, programs: [0; 16], volumes: [DEFAULT_CHANNEL_VOLUME; 16], held: HashMap::new() }
    }

    fn play(&mut self, time: u64, part: Part, message: MidiMessage) {
        let channel = usize::from(part.channel);
        let notes = &mut self.song.notes;
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                let key = key.as_int();
                let held = self.held.entry((part, key)).or_default();
                if let Some(&struck_again) = held.back() {
                    notes[struck_again].end = time;
                }
                held.push_back(notes.len());
                let loudness = f64::from(vel.as_int()) * f64::from(self.volumes[channel]) / (127.0 * 127.0);
                notes.push(SongNote {
                    start: time,
                    end: u64::MAX,
                    key,
                    loudness,
                    part,
                    program: self.programs[channel],
                });
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                if let Some(oldest) = self.held.get_mut(&(part, key.as_int())).and_then(VecDeque::pop_front) {
                    notes[oldest].end = notes[oldest].end.min(time);
                }
            }
            MidiMessage::ProgramChange { program } => self.programs[channel] = program.as_int(),
            MidiMessage::Controller { controller, value } if controller == CHANNEL_VOLUME => {
                self.volumes[channel] = value.as_int();
            }
            MidiMessage::PitchBend { bend } if bend.as_int() != 0 => self.song.pitch_bends += 1,
            _ => {}
        }
    }

    fn annotate(&mut self, time: u64, track: usize, message: MetaMessage) {
        match message {
            MetaMessage::Tempo(microseconds) if microseconds > 0 => {
                let seconds = self.song.seconds_at(time as f64);
                self.song.tempos.push(Tempo { time, beat_seconds: f64::from(microseconds.as_int()) / 1e6, seconds });
            }
            MetaMessage::TimeSignature(count @ 1.., halvings @ ..=6, ..) => {
                self.song.metres.push(Metre { time, beats: 4.0 * f64::from(count) / f64::from(1 << halvings) });
            }
            MetaMessage::TrackName(name) => {
                let name = String::from_utf8_lossy(name).to_lowercase();
                if ["melod", "lead", "vocal"].iter().any(|word| name.contains(word)) {
                    self.song.lead_tracks.insert(track);
                }
            }
            _ => {}
        }
    }

    fn finish(mut self, end: u64) -> Result<Song> {
        ensure!(!self.song.notes.is_empty(), "it has no notes");
        for note in &mut self.song.notes {
            note.end = note.end.min(end);
        }
        Ok(self.song)
    }
}
