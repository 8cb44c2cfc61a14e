//! The P8SCII control codes.

use super::glyph::Glyph;
use super::style::{DOTTED, Outline, UNDERLINE};
use super::{Printer, Step};
use crate::hardware::address::{PEN, attribute, feature};
use crate::hardware::graphics::cls;
use crate::hardware::ram::Ram;
use crate::hardware::sound::control_code_length;

const END: u8 = 0;
const REPEAT: u8 = 1;
const BACKGROUND: u8 = 2;
const MOVE_X: u8 = 3;
const MOVE_Y: u8 = 4;
const MOVE: u8 = 5;
const COMMAND: u8 = 6;
const AUDIO: u8 = 7;
const BACKSPACE: u8 = 8;
const DECORATE: u8 = 11;
const FOREGROUND: u8 = 12;
const CUSTOM_FONT: u8 = 14;
const BUILT_IN_FONT: u8 = 15;

/// A guess, as only printed characters have been measured.
const CYCLES_PER_CODE: u32 = 4;
/// On top of the glyph's own; fitted to a reading from PICO-8 0.2.6.
const CYCLES_PER_ONE_OFF: u32 = 70;

impl Printer {
    /// Handles the next character or control code, and says so if printing must stop or pause.
    #[inline(never)]
    pub(super) fn interpret(&mut self, ram: &mut Ram, text: &[u8]) -> Option<Step> {
        let mut parameters = Parameters { text, next: self.next, newline: !ram.has_feature(feature::NO_FINAL_NEWLINE) };
        let Some(code) = parameters.byte() else { return Some(self.done()) };
        let repeats = std::mem::take(&mut self.repeats);
        let step = self.execute(ram, code, &mut parameters);
        if repeats > 0 && code != REPEAT {
            self.repeats = repeats - 1;
        } else {
            self.next = parameters.next;
        }
        step
    }

    fn execute(&mut self, ram: &mut Ram, code: u8, parameters: &mut Parameters) -> Option<Step> {
        match code {
            END => return Some(self.done()),
            REPEAT => match parameters.parameter() {
                0 => parameters.next += 1,
                times => self.repeats = times - 1,
            },
            BACKGROUND => {
                self.style.background = parameters.parameter();
                self.style.set(attribute::BACKGROUND, true);
            }
            MOVE_X => self.move_to(self.x + parameters.shift(), self.y),
            MOVE_Y => self.move_to(self.x, self.y + parameters.shift()),
            MOVE => self.move_to(self.x + parameters.shift(), self.y + parameters.shift()),
            COMMAND => {
                self.cycles += CYCLES_PER_CODE;
                return self.command(ram, parameters);
            }
            AUDIO => return Some(parameters.sound()),
            BACKSPACE => self.move_to(self.x - self.style.character_size().0, self.y),
            b'\t' => self.move_to(self.style.tab_stop(ram, self.x, self.home.0), self.y),
            b'\n' => self.newline(ram),
            DECORATE => self.decorate(ram, parameters),
            FOREGROUND => ram[PEN] = parameters.parameter(),
            b'\r' => self.move_to(self.home.0, self.y),
            CUSTOM_FONT | BUILT_IN_FONT => self.style.choose_font(ram, code == CUSTOM_FONT),
            _ => return self.print(ram, &Glyph::of(ram, &self.style, code)),
        }
        self.cycles += CYCLES_PER_CODE;
        None
    }

    /// What follows `\^`.
    fn command(&mut self, ram: &mut Ram, parameters: &mut Parameters) -> Option<Step> {
        match parameters.byte()? {
            digit @ b'1'..=b'9' => return Some(Step::Wait(1 << (digit - b'1'))),
            b'c' => {
                self.cycles += cls(ram, parameters.parameter().into());
                self.home.0 = 0;
                self.line_height = None;
                self.move_to(0, 0);
            }
            b'd' => self.style.delay = parameters.parameter(),
            b'g' => self.move_to(self.home.0, self.home.1),
            b'h' => self.home = (self.x, self.y),
            b'j' => self.move_to(4 * i32::from(parameters.parameter()), 4 * i32::from(parameters.parameter())),
            b'r' => (self.style.wraps, self.style.wrap_limit) = (true, 4 * i32::from(parameters.parameter())),
            b's' => self.style.tab_width = Some(parameters.parameter()),
            b'x' => {
                let extra = if self.style.has(attribute::CUSTOM_FONT) { 0 } else { 4 };
                let (metrics, width) = (&mut self.style.metrics, parameters.parameter());
                metrics.narrow_width = width;
                metrics.wide_width = width + extra;
            }
            b'y' => self.style.metrics.height = parameters.parameter(),
            b'o' => self.style.outline = parameters.outline(),
            kind @ (b'.' | b',') => {
                let rows = [(); 8].map(|()| parameters.byte().unwrap_or(0));
                self.cycles += CYCLES_PER_ONE_OFF;
                return self.print(ram, &Glyph::one_off(rows, kind == b','));
            }
            kind @ (b':' | b';') => {
                let rows = [(); 8].map(|()| parameters.hex(2) as u8);
                self.cycles += CYCLES_PER_ONE_OFF;
                return self.print(ram, &Glyph::one_off(rows, kind == b';'));
            }
            b'@' => {
                let (address, length) = (parameters.hex(4), parameters.hex(4));
                self.poke(ram, address, parameters.bytes(length.into()));
            }
            b'!' => {
                let address = parameters.hex(4);
                self.poke(ram, address, parameters.bytes(usize::MAX));
                return Some(self.done());
            }
            b'-' => self.switch(parameters.byte()?, false),
            mode => self.switch(mode, true),
        }
        None
    }

    fn switch(&mut self, mode: u8, on: bool) {
        match mode {
            b'w' => self.style.set(attribute::WIDE, on),
            b't' => self.style.set(attribute::TALL, on),
            b'=' => self.style.set(attribute::STRIPEY, on),
            b'p' => self.style.set(u16::from(attribute::WIDE | attribute::TALL) | DOTTED, on),
            b'i' => self.style.set(attribute::INVERT, on),
            b'b' => self.style.set(attribute::PADDING, on),
            b'#' => self.style.set(attribute::BACKGROUND, on),
            b'u' => self.style.set(UNDERLINE, on),
            b'$' => self.style.wraps = on,
            b'o' => self.style.outline = None,
            _ => {}
        }
    }

    /// Draws a character near the last one. A recording shows that a second in a row is placed from the cursor.
    fn decorate(&mut self, ram: &mut Ram, parameters: &mut Parameters) {
        let (place, code) = (i32::from(parameters.parameter()), parameters.byte().unwrap_or(0));
        let x = self.x - std::mem::take(&mut self.last_advance);
        self.draw(ram, &Glyph::of(ram, &self.style, code), (x + place % 4 - 2, self.y + place / 4 - 8));
    }

    fn poke(&mut self, ram: &mut Ram, address: u16, bytes: &[u8]) {
        ram.write(address, bytes);
        self.cycles += bytes.len().min(ram.len()) as u32;
    }
}

/// The text from some point on. A newline is implied at its end, and a code that lacks a parameter swallows it.
struct Parameters<'a> {
    text: &'a [u8],
    next: usize,
    newline: bool,
}

impl<'a> Parameters<'a> {
    fn byte(&mut self) -> Option<u8> {
        let implied = (self.newline && self.next == self.text.len()).then_some(b'\n');
        let byte = self.text.get(self.next).copied().or(implied)?;
        self.next += 1;
        Some(byte)
    }

    /// Up to `count` raw bytes, never the implied newline.
    fn bytes(&mut self, count: usize) -> &'a [u8] {
        let rest = self.text.get(self.next..).unwrap_or_default();
        let bytes = &rest[..count.min(rest.len())];
        self.next += bytes.len();
        bytes
    }

    fn parameter(&mut self) -> u8 {
        self.byte().map_or(0, parameter_value)
    }

    /// A parameter that moves the cursor either way.
    fn shift(&mut self) -> i32 {
        i32::from(self.parameter()) - 16
    }

    fn hex(&mut self, digits: usize) -> u16 {
        let mut digit = || self.byte().and_then(|byte| char::from(byte).to_digit(16)).unwrap_or(0);
        (0..digits).fold(0, |value, _| value << 4 | digit() as u16)
    }

    fn outline(&mut self) -> Option<Outline> {
        let (kind, directions) = (self.byte()?, self.hex(2) as u8);
        let colour = (!matches!(kind, b'$' | b'!')).then(|| parameter_value(kind));
        (directions != 0).then_some(Outline { colour, directions, hollow: kind == b'!' })
    }

    fn sound(&mut self) -> Step {
        let start = self.next.min(self.text.len());
        let rest = &self.text[start..];
        let mut length = control_code_length(rest);
        if length >= rest.len() && self.newline {
            length = control_code_length(&[rest, b"\n"].concat());
        }
        self.next += length;
        Step::Sound(start..self.next.min(self.text.len()))
    }
}

/// Hexadecimal, continued past `f`. That any other byte is 0 follows other emulators.
fn parameter_value(byte: u8) -> u8 {
    match byte {
        b'0'..=b'9' => byte - b'0',
        b'a'.. => byte - b'a' + 10,
        _ => 0,
    }
}
