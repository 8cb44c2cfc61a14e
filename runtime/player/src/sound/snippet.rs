//! Sfx and patterns apart from any cart, and PICO-8's `[sfx]` text for them.
//!
//! The text is hexadecimal: a byte that counts the sfx and one that counts the patterns; each sfx as its number and its
//! 68 bytes of RAM; and each pattern as its four bytes without their top bits, then one digit that holds those.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use kart8_console::hardware::address::{PATTERN_SIZE, SFX_SIZE};
use kart8_console::hardware::sound::score::{Mark, PATTERN_COUNT, Pattern, SFX_COUNT, SfxBytes};

use super::bank::Bank;

const OPENING: &str = "[sfx]";
const CLOSING: &str = "[/sfx]";
const HEADER_DIGITS: usize = 4;
const SFX_DIGITS: usize = 2 + 2 * SFX_SIZE;
const PATTERN_DIGITS: usize = 2 * PATTERN_SIZE + 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snippet {
    /// Each with the number by which the patterns and the other sfx know it.
    pub sfx: Vec<(u8, SfxBytes)>,
    pub patterns: Vec<Pattern>,
}

impl Snippet {
    /// These sfx alone. PICO-8 would paste any instruments beside them over the sfx that follow.
    pub fn of_sfx(bank: &Bank, numbers: impl IntoIterator<Item = u8>) -> Self {
        Self { sfx: numbers.into_iter().map(|number| (number, bank.sfx_bytes(number))).collect(), patterns: Vec::new() }
    }

    /// These patterns, with their sfx and the instruments of those.
    pub fn of_patterns(bank: &Bank, numbers: impl IntoIterator<Item = u8>) -> Self {
        let patterns: Vec<_> = numbers.into_iter().map(|number| bank.pattern(number)).collect();
        let mut sfx = BTreeSet::new();
        for (_, number) in patterns.iter().flat_map(|pattern| pattern.parts()) {
            sfx.insert(number);
            sfx.extend(bank.instruments_of(number));
        }
        Self { patterns, ..Self::of_sfx(bank, sfx) }
    }

    /// What `music(start)` plays, marked so that it loops or stops alike wherever it is put.
    pub fn of_tune(bank: &Bank, start: u8) -> Self {
        let played = bank.tune(start);
        let repeated = played.last().and_then(|&last| bank.pattern_after(last));
        let loop_start = played.iter().position(|&pattern| Some(pattern) == repeated);
        let mut snippet = Self::of_patterns(bank, played.iter().copied());
        for (index, pattern) in snippet.patterns.iter_mut().enumerate() {
            let is_last = index + 1 == played.len();
            pattern.set_mark(Mark::LoopStart, loop_start == Some(index));
            pattern.set_mark(Mark::LoopBack, is_last && loop_start.is_some());
            pattern.set_mark(Mark::Stop, is_last && loop_start.is_none());
        }
        snippet
    }

    /// Adds any marks that the patterns lack to end or loop among themselves.
    pub fn close_tune(&mut self) {
        if let Some(jump) = self.patterns.iter().position(|pattern| pattern.loops_back())
            && !self.patterns[..=jump].iter().any(|pattern| pattern.starts_loop())
        {
            self.patterns[0].set_mark(Mark::LoopStart, true);
        }
        if let Some(last) = self.patterns.last_mut()
            && !last.loops_back()
        {
            last.set_mark(Mark::Stop, true);
        }
    }

    /// Reads the first snippet in `text`, which may be part of a post, and broken into lines.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.to_ascii_lowercase();
        let (_, rest) = text.split_once(OPENING).context("there is no [sfx] text on the clipboard")?;
        let (body, _) = rest.split_once(CLOSING).context("the [sfx] text is cut short: it has no [/sfx]")?;
        // A post that mentions the tag may do so before the snippet itself.
        let body = body.rsplit(OPENING).next().unwrap_or(body);
        let digits: String = body.split_whitespace().collect();
        if let Some(stray) = digits.chars().find(|digit| !digit.is_ascii_hexdigit()) {
            bail!("the [sfx] text holds {stray:?}, which is no hexadecimal digit");
        }
        ensure!(digits.len() >= HEADER_DIGITS, "the [sfx] text is empty");
        let (header, rest) = digits.as_bytes().split_at(HEADER_DIGITS);
        let [sfx_count, pattern_count] = bytes(header)?;
        ensure!(
            sfx_count <= SFX_COUNT && pattern_count <= PATTERN_COUNT,
            "the [sfx] text claims {sfx_count} sfx and {pattern_count} patterns, and a cart has 64 of each"
        );
        ensure!(sfx_count > 0 || pattern_count > 0, "the [sfx] text is empty");
        let sfx_digits = usize::from(sfx_count) * SFX_DIGITS;
        let wanted = HEADER_DIGITS + sfx_digits + usize::from(pattern_count) * PATTERN_DIGITS;
        ensure!(digits.len() == wanted, "the [sfx] text has {} digits, and should have {wanted}", digits.len());
        let (sfx, patterns) = rest.split_at(sfx_digits);
        Ok(Self {
            sfx: sfx.chunks(SFX_DIGITS).map(parse_sfx).collect::<Result<_>>()?,
            patterns: patterns.chunks(PATTERN_DIGITS).map(parse_pattern).collect::<Result<_>>()?,
        })
    }
}

fn parse_sfx(digits: &[u8]) -> Result<(u8, SfxBytes)> {
    let [number] = bytes(&digits[..2])?;
    ensure!(number < SFX_COUNT, "the [sfx] text names sfx {number}, and the last is 63");
    Ok((number, SfxBytes(bytes(&digits[2..])?)))
}

fn parse_pattern(digits: &[u8]) -> Result<Pattern> {
    let mut channels: [u8; PATTERN_SIZE] = bytes(&digits[..2 * PATTERN_SIZE])?;
    let [marks] = bytes(&[b'0', digits[2 * PATTERN_SIZE]])?;
    for (channel, byte) in channels.iter_mut().enumerate() {
        *byte |= (marks >> channel & 1) << 7;
    }
    Ok(Pattern(channels))
}

fn bytes<const N: usize>(digits: &[u8]) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    hex::decode_to_slice(digits, &mut bytes)?;
    Ok(bytes)
}

impl fmt::Display for Snippet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{OPENING}{:02x}{:02x}", self.sfx.len(), self.patterns.len())?;
        for (number, sfx) in &self.sfx {
            write!(f, "{number:02x}{}", hex::encode(sfx.0))?;
        }
        for pattern in &self.patterns {
            let marks: u8 = (0..).zip(pattern.0).map(|(channel, byte)| byte >> 7 << channel).sum();
            write!(f, "{}{marks:x}", hex::encode(pattern.0.map(|byte| byte & 0x7f)))?;
        }
        f.write_str(CLOSING)
    }
}
