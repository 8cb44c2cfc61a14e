//! Reads the tune that follows `\a` in printed text.

use super::score::{Draft, MAX_PITCH, MAX_VOLUME, Row};

/// Semitones above C, for the notes `a` to `g`.
const SCALE: [i32; 7] = [9, 11, 0, 2, 4, 5, 7];
/// The manual gives the instrument and the volume; the other defaults are guesses.
const DEFAULT_STYLE: Style = Style { instrument: 5, volume: 5, effect: 0, octave: 3 };
const DEFAULT_SPEED: u8 = 4;

/// How many of the bytes after a `\a` belong to it.
///
/// A closing space does. A newline ends the code and stays outside it, unless a command takes it as a parameter.
pub fn control_code_length(after_bell: &[u8]) -> usize {
    parse(after_bell).length
}

pub struct ControlCode {
    pub number: Option<u8>,
    /// Absent when the code only names an sfx to play as it is.
    pub draft: Option<Draft>,
    length: usize,
}

pub fn parse(text: &[u8]) -> ControlCode {
    let mut reader = Reader(text);
    let number = reader.digit().map(|first| reader.digit().map_or(first, |second| first * 10 + second));
    let draft = if reader.is_finished() { number.is_none().then(beep) } else { Some(reader.draft()) };
    reader.take(b" ");
    ControlCode { number, draft, length: text.len() - reader.0.len() }
}

fn beep() -> Draft {
    Draft { rows: vec![Row::new(46, 0, 5, 0)], speed: 16, ..Draft::default() }
}

/// What carries over from note to note.
struct Style {
    instrument: u8,
    volume: u8,
    effect: u8,
    octave: u8,
}

/// The bytes still to read.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn draft(&mut self) -> Draft {
        let mut draft = Draft { speed: DEFAULT_SPEED, ..Draft::default() };
        while let Some(command) = self.take(b"szl") {
            match command {
                b's' => draft.speed = self.parameter(),
                b'z' => draft.filters = self.parameter(),
                _ => {
                    draft.loop_start = self.parameter();
                    draft.loop_end = self.parameter();
                }
            }
        }
        let mut style = DEFAULT_STYLE;
        while !self.is_finished() {
            match self.byte() {
                b'i' => style.instrument = self.parameter(),
                b'v' => style.volume = self.parameter().min(MAX_VOLUME),
                b'x' => style.effect = self.parameter(),
                b'<' => style.volume = style.volume.saturating_sub(1),
                b'>' => style.volume = (style.volume + 1).min(MAX_VOLUME),
                b'.' => draft.rows.push(Row::default()),
                letter @ b'a'..=b'g' => draft.rows.push(self.note(letter, &mut style)),
                _ => {}
            }
        }
        draft
    }

    fn note(&mut self, letter: u8, style: &mut Style) -> Row {
        let accidental = self.take(b"#-").map_or(0, |sign| if sign == b'#' { 1 } else { -1 });
        style.octave = self.digit().unwrap_or(style.octave);
        let pitch = 12 * i32::from(style.octave) + SCALE[usize::from(letter - b'a')] + accidental;
        Row::new(pitch.clamp(0, MAX_PITCH.into()) as u8, style.instrument, style.volume, style.effect)
    }

    fn is_finished(&self) -> bool {
        matches!(self.0, [] | [b' ' | b'\n' | 0, ..])
    }

    /// Any one byte: `0` to `9`, then from `a` upwards for 10 and more.
    fn parameter(&mut self) -> u8 {
        self.digit().unwrap_or_else(|| self.byte().saturating_sub(b'a' - 10))
    }

    fn digit(&mut self) -> Option<u8> {
        self.take(b"0123456789").map(|digit| digit - b'0')
    }

    /// The next byte, if it is one of `wanted`.
    fn take(&mut self, wanted: &[u8]) -> Option<u8> {
        wanted.contains(self.0.first()?).then(|| self.byte())
    }

    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_ends_at_a_space_or_before_a_newline() {
        let codes = ["", "\n", "12 hi", "ceg hi", "cc\n", "c1x\n", "s c", "cs c", "l"];
        assert_eq!(codes.map(|code| control_code_length(code.as_bytes())), [0, 0, 3, 4, 2, 4, 3, 3, 1]);
    }

    #[test]
    fn notes_keep_the_octave_and_style_before_them() {
        let code = parse(b"7sgl02x5c1e-.i9v7>g#2<b9");
        let rows = [(12, 5, 5, 5), (15, 5, 5, 5), (0, 0, 0, 0), (32, 9, 7, 5), (63, 9, 6, 5)];
        let rows = rows.map(|(pitch, instrument, volume, effect)| Row::new(pitch, instrument, volume, effect)).into();
        assert_eq!(code.number, Some(7));
        assert_eq!(code.draft, Some(Draft { rows, filters: 0, speed: 16, loop_start: 0, loop_end: 2 }));
    }

    #[test]
    fn a_number_alone_writes_nothing_and_nothing_at_all_beeps() {
        assert_eq!([parse(b"12 a").draft, parse(b" a").draft], [None, Some(beep())]);
    }
}
