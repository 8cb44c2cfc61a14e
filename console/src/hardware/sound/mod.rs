//! The synthesiser: four channels and a PCM stream, driven by the sfx and patterns in RAM.
//!
//! Sound is made one tick (183 samples) at a time. On each tick a `playback` reads the `score` and names a tone, an
//! `oscillator` turns the tone into samples, the `filters` colour them, and the `mixer` adds the channels together.

mod channel;
mod control_code;
mod export;
mod filters;
mod mixer;
mod music;
mod noise;
mod oscillator;
mod pcm;
mod playback;
pub mod score;
#[cfg(test)]
mod tests;
mod tone;
mod waveform;

pub use control_code::control_code_length;
pub use export::{render_music, render_sfx};
pub use music::MusicPosition;

use super::{address::AUDIO_PAUSE, ram::Ram};
use crate::archive::{Archive, Stored};
use channel::Channel;
use mixer::Mixer;
use music::Music;
use pcm::Pcm;
use playback::Playback;
use score::{CHANNELS, ROWS, SFX_COUNT, Sfx};

/// Samples a second. Sound is mono.
pub const SAMPLE_RATE: u32 = 22_050;
/// How many bytes of PCM a cart should keep queued: `stat(109)`. PICO-8's own figure is unknown.
pub const PCM_TARGET: usize = 512;

/// The unit of an sfx's speed.
pub const TICK_SAMPLES: usize = 183;
/// One tick of sound.
type Block = [i16; TICK_SAMPLES];

/// How many sfx [`Sound::recent_sfx`] remembers.
const RECENT_SFX: usize = 6;

/// Values of [`AUDIO_PAUSE`].
const FROZEN: u8 = 1;
const PLAY_IN_MENU: u8 = 2;

/// Everything about sound that is not in RAM.
#[derive(Clone, Default)]
pub struct Sound {
    channels: [Channel; CHANNELS],
    music: Option<Music>,
    pcm: Pcm,
    /// The samples of the last tick that did not fit in the last frame.
    surplus: Vec<i16>,
    odd_frame: bool,
    odd_tick: bool,
    /// For the editor. No cart can see it, and no sample depends on it.
    recent: [Option<u8>; RECENT_SFX],
}

impl Sound {
    /// A cart's `sfx()`; returns the channel on which a sound began.
    ///
    /// `n` of -1 stops and -2 releases from its loop whatever `channel` plays, or every channel if that is negative.
    /// Otherwise `channel` of -1 chooses one, and -2 stops sfx `n`. A `length` of 0 sets no limit.
    pub fn sfx(&mut self, ram: &Ram, n: i32, channel: i32, offset: i32, length: i32) -> Option<u8> {
        let named = (0..).zip(&mut self.channels).filter(|(index, _)| channel < 0 || channel == *index);
        match n {
            -1 => {
                for (_, channel) in named {
                    channel.stop_sfx();
                }
            }
            -2 => {
                for (_, channel) in named {
                    if let Some(playback) = &mut channel.sfx {
                        playback.release();
                    }
                }
            }
            _ => {
                let n = u8::try_from(n).ok().filter(|&n| n < SFX_COUNT)?;
                if channel != -2 {
                    return self.start_sfx(ram, n, channel, offset, length);
                }
                for channel in self.channels.iter_mut().filter(|channel| channel.plays_sfx(n)) {
                    channel.stop_sfx();
                }
            }
        }
        None
    }

    fn start_sfx(&mut self, ram: &Ram, n: u8, channel: i32, offset: i32, length: i32) -> Option<u8> {
        let index = match usize::try_from(channel) {
            Ok(index) => (index < CHANNELS).then_some(index)?,
            Err(_) => self.choose_channel(ram, n)?,
        };
        for channel in self.channels.iter_mut().filter(|channel| channel.plays_sfx(n)) {
            channel.sfx = None;
        }
        let first_row = offset.clamp(0, i32::from(ROWS) - 1) as u8;
        let row_limit = u32::try_from(length).ok().filter(|&rows| rows > 0);
        self.channels[index].sfx = Some(Playback::of_sfx(n, first_row, row_limit));
        self.remember(n);
        Some(index as u8)
    }

    fn remember(&mut self, n: u8) {
        let old_place = self.recent.iter().position(|&sfx| sfx == Some(n)).unwrap_or(RECENT_SFX - 1);
        self.recent[..=old_place].rotate_right(1);
        self.recent[0] = Some(n);
    }

    /// The last few different sfx that `sfx()` or `\a` began, the latest first, however short they were.
    pub fn recent_sfx(&self) -> impl Iterator<Item = u8> {
        self.recent.into_iter().flatten()
    }

    /// The order of preference is the one that other emulators agree on; no recording shows it.
    fn choose_channel(&self, ram: &Ram, n: u8) -> Option<usize> {
        let reserved = self.music.as_ref().map_or(0, |music| music.reserved_channels);
        let open = || self.channels.iter().enumerate().filter(|(index, _)| reserved >> index & 1 == 0);
        let speed = |channel: &Channel| channel.heard().map(|playback| Sfx::new(ram, playback.number()).speed());
        open()
            .find(|(_, channel)| channel.heard().is_none() || channel.plays_sfx(n))
            .or_else(|| open().find(|(_, channel)| channel.sfx.is_none()))
            .or_else(|| open().rev().min_by_key(|(_, channel)| speed(channel)))
            .map(|(index, _)| index)
    }

    /// A cart's `music()`. A `pattern` of -1 stops the music; `mask` keeps channels from `sfx()`'s own choice.
    pub fn music(&mut self, ram: &Ram, pattern: i32, fade_ms: i32, mask: u8) {
        let fade_ticks = (fade_ms.max(0) as u64 * u64::from(SAMPLE_RATE) / (1000 * TICK_SAMPLES as u64)) as u32;
        match (pattern, &mut self.music) {
            (0..64, _) => {
                self.stop_music();
                self.music = Music::start(ram, pattern as u8, fade_ticks, mask, &mut self.channels);
            }
            (-1, Some(music)) if fade_ticks > 0 => music.fade_out(fade_ticks),
            (-1, _) => self.stop_music(),
            _ => {}
        }
    }

    fn stop_music(&mut self) {
        self.music = None;
        for channel in &mut self.channels {
            channel.music = None;
        }
    }

    /// Stops the music, every sfx and the PCM stream, without a click.
    pub fn stop_all(&mut self) {
        self.stop_music();
        for channel in &mut self.channels {
            channel.stop_sfx();
        }
        self.pcm.clear();
    }

    /// The sfx that a channel is playing, for the music or for `sfx()`.
    pub fn channel_sfx(&self, channel: usize) -> Option<u8> {
        self.channels.get(channel)?.heard().map(Playback::number)
    }

    /// The row that a channel has reached.
    pub fn channel_row(&self, channel: usize) -> Option<u8> {
        self.channels.get(channel)?.heard().map(Playback::row)
    }

    pub fn music_position(&self) -> Option<MusicPosition> {
        self.music.as_ref().map(|music| music.position)
    }

    /// Appends unsigned samples to the 5512.5 Hz stream, and returns how many there was room for.
    pub fn queue_pcm(&mut self, bytes: &[u8]) -> usize {
        self.pcm.push(bytes)
    }

    pub fn pcm_queued(&self) -> usize {
        self.pcm.queued()
    }

    /// Plays the text that follows a `\a`, first writing any notes in it to an sfx.
    pub fn play_control_code(&mut self, ram: &mut Ram, code: &[u8]) {
        const SCRATCH_SFX: [u8; 4] = [63, 62, 61, 60];
        let code = control_code::parse(code);
        let is_idle = |&n: &u8| (0..CHANNELS).all(|channel| self.channel_sfx(channel) != Some(n));
        let n = code.number.or_else(|| SCRATCH_SFX.into_iter().find(is_idle)).unwrap_or(SCRATCH_SFX[0]);
        if let Some(draft) = code.draft
            && n < SFX_COUNT
        {
            draft.write(ram, n);
        }
        self.sfx(ram, n.into(), -1, 0, 0);
    }

    /// Replaces `out` with the next 1/60 s of sound: 367 and 368 samples in turn.
    pub fn render_frame(&mut self, ram: &Ram, menu_open: bool, out: &mut Vec<i16>) {
        let length = SAMPLE_RATE as usize / 60 + usize::from(self.odd_frame);
        self.odd_frame = !self.odd_frame;
        out.clear();
        if ram[AUDIO_PAUSE] == FROZEN || (menu_open && ram[AUDIO_PAUSE] != PLAY_IN_MENU) {
            return out.resize(length, 0);
        }
        out.append(&mut self.surplus);
        while out.len() < length {
            self.render_tick(ram, out);
        }
        self.surplus.extend_from_slice(&out[length..]);
        out.truncate(length);
    }

    /// Appends one tick to `out`.
    fn render_tick(&mut self, ram: &Ram, out: &mut Vec<i16>) {
        self.render_tick_without(ram, [false; CHANNELS], out);
    }

    /// Appends one tick to `out`. The `muted` channels keep their places, unheard.
    pub fn render_tick_without(&mut self, ram: &Ram, muted: [bool; CHANNELS], out: &mut Vec<i16>) {
        let music_gain = self.music.as_ref().map_or(0, Music::gain);
        let mut mixer = Mixer::default();
        let mut clocked = [false; CHANNELS];
        for (index, channel) in self.channels.iter_mut().enumerate() {
            let switches = channel::Switches::read(ram, index);
            if !muted[index] {
                channel.render(ram, switches, music_gain, &mut mixer);
            }
            clocked[index] = self.odd_tick || !switches.half_clock;
            if clocked[index] {
                channel.advance(ram);
            }
        }
        self.pcm.render(ram, &mut mixer);
        mixer.finish(out);

        self.odd_tick = !self.odd_tick;
        if self.music.as_mut().is_some_and(|music| !music.advance(ram, clocked, &mut self.channels)) {
            self.stop_music();
        }
    }
}

impl Stored for Sound {
    fn transfer(&mut self, archive: &mut Archive) {
        let Self { channels, music, pcm, surplus, odd_frame, odd_tick, recent: _ } = self;
        archive.each(&mut [channels, music, pcm, surplus, odd_frame, odd_tick]);
        archive.require(surplus.len() < TICK_SAMPLES);
    }
}
