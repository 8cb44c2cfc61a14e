//! What new notes are given, and the names, icons and colours of those things.

use kart8_console::hardware::sound::score::INSTRUMENT_COUNT;

use crate::editor::widget::Icon;
use crate::sound::Note;

pub const WAVEFORMS: [(&str, Icon); 8] = [
    ("triangle", Icon("....#.... ...#.#... ..#...#.. .#.....#. #.......#")),
    ("tilted saw", Icon("......##. ....##.#. ..##....# ##......# ........#")),
    ("saw", Icon("....#...# ...##..## ..#.#.#.# .#..##..# #...#...#")),
    ("square", Icon("#####.... #...#.... #...#.... #...#.... #...#####")),
    ("pulse", Icon("###...... #.#...... #.#...... #.#...... #.#######")),
    ("organ", Icon("..#...... .#.#..... .#.#..#.. #...##.#. #...#...#")),
    ("noise", Icon(".#...#... .#.#.#..# ##.#.##.# #.##..##. ..#...#..")),
    ("phaser", Icon("..#.#.... .#.#.#... #.#.#.#.# .#...#.#. #.....#..")),
];

pub const EFFECTS: [(&str, Icon); 8] = [
    ("no effect", Icon("....... ....... ####### ....... .......")),
    ("slide from the note before", Icon("....### ...#... ...#... ..#.... ##.....")),
    ("vibrato", Icon("....... .#...#. #.#.#.# ...#... .......")),
    ("drop", Icon("###.... ...##.. .....#. ......# ......#")),
    ("fade in", Icon("......# ....### ..##### ####### #######")),
    ("fade out", Icon("#...... ###.... #####.. ####### #######")),
    ("fast arpeggio of four notes", Icon("..#...# ....... .#...#. ....... #...#..")),
    ("slow arpeggio of four notes", Icon(".....## ....... ..###.. ....... ##.....")),
];

pub const CUSTOM_INSTRUMENT_COLOUR: u8 = 27;
pub const VOLUME_COLOUR: u8 = 12;
pub const EFFECT_COLOUR: u8 = 15;
const WAVEFORM_COLOURS: [u8; 8] = [8, 9, 10, 26, 12, 13, 14, 15];

#[derive(Clone, Copy)]
pub struct Brush {
    pub instrument: u8,
    pub volume: u8,
    pub effect: u8,
    /// That of the piano's upper row of keys.
    pub octave: u8,
}

impl Brush {
    pub fn note(self, pitch: u8) -> Note {
        Note { pitch, instrument: self.instrument, volume: self.volume, effect: self.effect }
    }

    pub fn shift_octave(&mut self, octaves: i32) {
        self.octave = (i32::from(self.octave) + octaves).clamp(1, 4) as u8;
    }

    /// C in its octave.
    pub fn sample(self) -> Note {
        self.note(12 * self.octave)
    }
}

impl Default for Brush {
    fn default() -> Self {
        Self { instrument: Note::TRIANGLE, volume: 5, effect: 0, octave: 2 }
    }
}

pub fn instrument_colour(instrument: u8) -> u8 {
    WAVEFORM_COLOURS.get(usize::from(instrument)).copied().unwrap_or(CUSTOM_INSTRUMENT_COLOUR)
}

pub fn instrument_name(instrument: u8) -> String {
    match WAVEFORMS.get(usize::from(instrument)) {
        Some((name, _)) => (*name).to_owned(),
        None => format!("instrument in sfx {}", instrument - INSTRUMENT_COUNT),
    }
}

pub fn describe(row: u8, note: Note) -> String {
    if !note.is_audible() {
        return format!("note {row}: silent");
    }
    let (effect, _) = EFFECTS[usize::from(note.effect)];
    format!("note {row}: {}, {}, volume {}, {effect}", note.name(), instrument_name(note.instrument), note.volume)
}
