//! Buttons, mouse and keyboard as a cart sees them: sampled every frame, but latched once for each update.

use std::collections::VecDeque;

use super::address::{BUTTONS, DEVKIT, REPEAT_DELAY, REPEAT_INTERVAL, devkit};
use super::input::{Button, Input, Mouse};
use super::ram::Ram;
use crate::archive::{Archive, Stored};
use crate::cart::p8scii;

pub const PLAYERS: usize = 8;
const TYPE_AHEAD: usize = 256;
/// In updates at 30 a second.
pub(super) const DEFAULT_REPEAT: (u8, u8) = (15, 4);
const NEVER_REPEAT: u8 = 255;

/// Each set of buttons is a byte for every player, as in RAM.
#[derive(Clone, Default)]
pub struct Controls {
    down: u64,
    /// Pressed since the last latch. A tap between two updates still counts.
    tapped: u64,
    /// Held since before a load or a menu, and so not the cart's until pressed again.
    ignored: u64,
    latched: u64,
    /// The latched buttons for which `btnp` is true.
    fired: u64,
    held_for: [[u32; 8]; PLAYERS],
    pointer: Mouse,
    clicks: u8,
    turns: i8,
    pub mouse: Mouse,
    /// Where the cart sees the mouse. While it is locked, that follows its motion but stops at the edges of the screen.
    pub cursor: (i16, i16),
    /// How far the mouse moved between the last two latches.
    pub mouse_motion: (i16, i16),
    /// How far a pointer that the host has locked has moved since the last latch.
    pub locked_motion: Option<(i16, i16)>,
    pub keys: Vec<u8>,
    pub typed: VecDeque<u8>,
}

impl Controls {
    pub fn sample(&mut self, input: &Input, ram: &Ram) {
        let mut buttons = input.buttons.map(|buttons| buttons.0 & 0x7f);
        let is_devkit = ram[DEVKIT] & devkit::ENABLED != 0;
        if is_devkit && ram[DEVKIT] & devkit::MOUSE_AS_BUTTONS != 0 {
            let pairs = [(1, Button::X), (2, Button::O), (4, Button::Pause)];
            buttons[0] |= pairs
                .iter()
                .filter(|(click, _)| input.mouse.buttons & click != 0)
                .map(|(_, button)| button.bit())
                .sum::<u8>();
        }
        let down = u64::from_le_bytes(buttons);
        self.tapped |= down & !self.down;
        self.ignored &= down;
        self.down = down;

        self.clicks |= input.mouse.buttons & !self.pointer.buttons;
        self.turns = self.turns.saturating_add(input.mouse.wheel);
        self.pointer = input.mouse;
        self.keys.clone_from(&input.keys);
        if is_devkit {
            let room = TYPE_AHEAD - self.typed.len();
            self.typed.extend(input.typed.chars().filter_map(key_code).take(room));
        }
    }

    /// Makes what has been sampled visible to the cart. At 60 updates a second the repeat delays double.
    pub fn latch(&mut self, ram: &mut Ram, is_60_fps: bool) {
        let (before, now) = (self.latched, (self.down | std::mem::take(&mut self.tapped)) & !self.ignored);
        let setting = |address, default| {
            u32::from(if ram[address] == 0 { default } else { ram[address] }) << u32::from(is_60_fps)
        };
        let (delay, interval) = (setting(REPEAT_DELAY, DEFAULT_REPEAT.0), setting(REPEAT_INTERVAL, DEFAULT_REPEAT.1));
        (self.latched, self.fired) = (now, 0);
        for bit in (0..64).take_while(|bit| now >> bit != 0).filter(|bit| now >> bit & 1 != 0) {
            let held_for = &mut self.held_for[bit / 8][bit % 8];
            *held_for = if before >> bit & 1 == 0 { 0 } else { held_for.saturating_add(1) };
            let repeats =
                ram[REPEAT_DELAY] != NEVER_REPEAT && *held_for >= delay && (*held_for - delay).is_multiple_of(interval);
            self.fired |= u64::from(*held_for == 0 || repeats) << bit;
        }
        ram[BUTTONS..][..PLAYERS].copy_from_slice(&(now & 0x3f3f_3f3f_3f3f_3f3f).to_le_bytes());

        let buttons = self.pointer.buttons | std::mem::take(&mut self.clicks);
        let on_screen = (self.pointer.x.wrapping_sub(self.mouse.x), self.pointer.y.wrapping_sub(self.mouse.y));
        self.mouse_motion = self.locked_motion.take().unwrap_or(on_screen);
        let locked = devkit::ENABLED | devkit::POINTER_LOCK;
        self.cursor = if ram[DEVKIT] & locked == locked {
            let follow = |place: i16, motion| place.saturating_add(motion).clamp(0, 127);
            (follow(self.cursor.0, on_screen.0), follow(self.cursor.1, on_screen.1))
        } else {
            (self.pointer.x, self.pointer.y)
        };
        self.mouse = Mouse { buttons, wheel: std::mem::take(&mut self.turns).signum(), ..self.pointer };
    }

    /// Where the last frame's input had the mouse.
    pub fn sampled_position(&self) -> (i16, i16) {
        (self.pointer.x, self.pointer.y)
    }

    /// Whatever is down now reads as up until it has been released.
    pub fn ignore_held(&mut self) {
        (self.ignored, self.tapped, self.latched, self.fired, self.clicks, self.turns) = (self.down, 0, 0, 0, 0, 0);
        self.locked_motion = None;
        self.typed.clear();
    }

    /// `btn`'s bits. All but pause come from RAM, where a cart may have poked them.
    #[inline]
    pub fn held(&self, ram: &Ram, player: usize) -> u8 {
        ram[BUTTONS + player] & 0x3f | (self.latched >> (8 * player)) as u8 & Button::Pause.bit()
    }

    /// `btnp`'s bits.
    #[inline]
    pub fn fired(&self, ram: &Ram, player: usize) -> u8 {
        self.held(ram, player) & (self.fired >> (8 * player)) as u8
    }

    /// The buttons that any player has down in this very frame, and did not have at the last [`ignore_held`](Self::ignore_held).
    pub fn anyone(&self) -> u8 {
        (self.down & !self.ignored).to_le_bytes().into_iter().fold(0, |all, buttons| all | buttons)
    }

    /// For how many latches before the last one pause has been held, if it is.
    pub fn pause_held_for(&self) -> Option<u32> {
        let pause = Button::Pause as usize;
        (0..PLAYERS)
            .filter(|player| self.latched >> (8 * player + pause) & 1 != 0)
            .map(|player| self.held_for[player][pause])
            .max()
    }
}

/// As in PICO-8's editor, shifted letters are the glyphs.
fn key_code(character: char) -> Option<u8> {
    match p8scii::decode(character.encode_utf8(&mut [0; 4]).as_bytes())[..] {
        [_] if character.is_ascii_uppercase() => Some(character as u8 - b'A' + 0x80),
        [code] => Some(code),
        _ => None,
    }
}

impl Stored for Controls {
    fn transfer(&mut self, archive: &mut Archive) {
        // The keys are sampled afresh before a cart can see them.
        let Self {
            down,
            tapped,
            ignored,
            latched,
            fired,
            held_for,
            pointer,
            clicks,
            turns,
            mouse,
            cursor,
            mouse_motion,
            locked_motion,
            keys: _,
            typed,
        } = self;
        archive.each(&mut [down, tapped, ignored, latched, fired, held_for]);
        archive.each(&mut [pointer, clicks, turns, mouse, cursor, mouse_motion, locked_motion, typed]);
        archive.require(typed.len() <= TYPE_AHEAD);
    }
}

impl Stored for Mouse {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { x, y, buttons, wheel } = self;
        archive.each(&mut [x, y, buttons, wheel]);
    }
}
