//! The options of `kart8 export` that choose a sound.

use clap::{Args, value_parser};
use kart8_console::hardware::sound::score::{PATTERN_COUNT, SFX_COUNT};

use crate::project::sound::SoundChoice;

#[derive(Debug, Args)]
pub struct SoundArgs {
    /// Sfx N; without N, the first that has notes, or each of them if the name has %d for the number
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..i64::from(SFX_COUNT)))]
    pub sfx: Option<Option<u8>>,
    /// The music from pattern N until it ends or loops; without N, the first tune, or each if the name has %d
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..i64::from(PATTERN_COUNT)))]
    #[arg(conflicts_with = "sfx")]
    pub music: Option<Option<u8>>,
}

impl SoundArgs {
    pub fn is_given(&self) -> bool {
        self.sfx.is_some() || self.music.is_some()
    }

    pub fn choice(&self) -> SoundChoice {
        SoundChoice { sfx: self.sfx, music: self.music }
    }
}
