//! Steps through patterns, handing each channel its sfx.

use super::{
    channel::Channel,
    playback::Playback,
    score::{CHANNELS, PATTERN_COUNT, Pattern, SFX_COUNT, Sfx, pattern_after},
};
use crate::archive::{Archive, Stored};
use crate::hardware::ram::Ram;

pub const FULL_GAIN: i32 = 1 << 16;

/// Music that is playing.
#[derive(Clone, Default)]
pub struct Music {
    pub position: MusicPosition,
    /// A bit for each channel that `sfx()` must not choose by itself.
    pub reserved_channels: u8,
    leader: Leader,
    fade: Fade,
}

/// How far the music has come: `stat(54)`, `stat(55)` and `stat(56)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MusicPosition {
    pub pattern: u8,
    /// Patterns finished since `music()`.
    pub patterns_played: u32,
    /// Ticks into the pattern.
    pub ticks: u32,
}

impl Music {
    /// An empty pattern starts nothing.
    pub fn start(ram: &Ram, pattern: u8, fade_ticks: u32, mask: u8, channels: &mut [Channel]) -> Option<Self> {
        Some(Self {
            position: MusicPosition { pattern, patterns_played: 0, ticks: 0 },
            reserved_channels: mask,
            leader: begin_pattern(ram, pattern, channels)?,
            fade: Fade { from: 0, to: FULL_GAIN, elapsed: 0, ticks: fade_ticks },
        })
    }

    pub fn fade_out(&mut self, ticks: u32) {
        self.fade = Fade { from: self.gain(), to: 0, elapsed: 0, ticks };
    }

    pub fn gain(&self) -> i32 {
        let Fade { from, to, elapsed, ticks } = self.fade;
        if elapsed >= ticks { to } else { from + (i64::from(to - from) * i64::from(elapsed) / i64::from(ticks)) as i32 }
    }

    /// Moves on by a tick, which the channels not `clocked` sit out; false once the music is over.
    pub fn advance(&mut self, ram: &Ram, clocked: [bool; CHANNELS], channels: &mut [Channel]) -> bool {
        self.fade.elapsed = self.fade.elapsed.saturating_add(1);
        if self.fade.to == 0 && self.fade.elapsed >= self.fade.ticks {
            return false;
        }
        if !clocked[self.leader.channel] {
            return true;
        }
        self.position.ticks += 1;
        self.leader.advance(ram) || self.begin_next_pattern(ram, channels).is_some()
    }

    fn begin_next_pattern(&mut self, ram: &Ram, channels: &mut [Channel]) -> Option<()> {
        let pattern = pattern_after(self.position.pattern, |number| Pattern::new(ram, number))?;
        self.leader = begin_pattern(ram, pattern, channels)?;
        let patterns_played = self.position.patterns_played.wrapping_add(1);
        self.position = MusicPosition { pattern, patterns_played, ticks: 0 };
        Some(())
    }
}

fn begin_pattern(ram: &Ram, number: u8, channels: &mut [Channel]) -> Option<Leader> {
    let pattern = Pattern::new(ram, number);
    for (index, channel) in channels.iter_mut().enumerate() {
        channel.music = pattern.sfx(index).map(Playback::of_music);
    }
    let (channel, sfx) = pattern.leader(|number| Sfx::new(ram, number))?;
    Some(Leader { channel, sfx, row: 0, tick: 0 })
}

/// The part whose length is the pattern's. It keeps its own count, since its channel may loop or be stopped.
#[derive(Clone, Default)]
struct Leader {
    channel: usize,
    sfx: u8,
    row: u8,
    tick: u8,
}

impl Leader {
    /// Moves on by a tick; false once the pattern is over.
    fn advance(&mut self, ram: &Ram) -> bool {
        let sfx = Sfx::new(ram, self.sfx);
        self.tick += 1;
        if self.tick >= sfx.speed() {
            self.row += 1;
            self.tick = 0;
        }
        self.row < sfx.length()
    }
}

#[derive(Clone, Copy, Default)]
struct Fade {
    from: i32,
    to: i32,
    elapsed: u32,
    ticks: u32,
}

impl Stored for Music {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { position, reserved_channels, leader, fade } = self;
        let MusicPosition { pattern, patterns_played, ticks } = position;
        archive.within(pattern, 0..=PATTERN_COUNT - 1);
        archive.within(ticks, 0..=i32::MAX as u32);
        archive.each(&mut [patterns_played, reserved_channels, leader, fade]);
    }
}

impl Stored for Leader {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { channel, sfx, row, tick } = self;
        archive.within(channel, 0..=CHANNELS - 1);
        archive.within(sfx, 0..=SFX_COUNT - 1);
        archive.within(row, 0..=u8::MAX - 1);
        archive.within(tick, 0..=u8::MAX - 1);
    }
}

impl Stored for Fade {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { from, to, elapsed, ticks } = self;
        archive.within(from, 0..=FULL_GAIN);
        archive.within(to, 0..=FULL_GAIN);
        archive.each(&mut [elapsed, ticks]);
    }
}
