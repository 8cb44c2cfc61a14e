//! Sound from another cart or from a MIDI file.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use clap::Args;
use kart8_console::cart::Cart;
use kart8_console::hardware::sound::score::SFX_COUNT;
use kart8_player::sound::transfer::{Arrival, Move, Role, Transfer};
use kart8_player::sound::{Bank, Snippet, midi};

#[derive(Debug, Args)]
pub struct SoundChoice {
    /// Copy these sfx of a cart, such as 3,8-11; without a list, all that have notes
    #[arg(long, value_name = "LIST", num_args = 0.., value_delimiter = ',', value_parser = numbers)]
    sfx: Option<Vec<RangeInclusive<u8>>>,
    /// Copy the tunes of a cart that start at these patterns, or a range such as 8-11; without a list, every tune
    #[arg(long, value_name = "LIST", num_args = 0.., value_delimiter = ',', value_parser = numbers)]
    music: Option<Vec<RangeInclusive<u8>>>,
}

impl SoundChoice {
    pub fn is_given(&self) -> bool {
        self.sfx.is_some() || self.music.is_some()
    }
}

fn numbers(text: &str) -> Result<RangeInclusive<u8>> {
    let number = |text: &str| text.trim().parse().ok().filter(|&number| number < SFX_COUNT);
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = number(first).zip(number(last)).context("give numbers from 0 to 63, or ranges such as 8-11")?;
    ensure!(first <= last, "a range goes upwards, as in {last}-{first}");
    Ok(first..=last)
}

/// `code` is that of `cart`. Returns a report.
pub fn import_midi(file: &[u8], code: &[u8], cart: &mut Cart) -> Result<String> {
    let mut transfer = Transfer::to(Bank::read(&cart.data[..]));
    reserve_named_sfx(code, &mut transfer);
    let report = midi::import(file, &mut transfer)?;
    transfer.finish().write(&mut cart.data[..]);
    Ok(report.to_string())
}

/// `code` is that of `cart`. Returns a report.
pub fn import_from_cart(source: &Cart, choice: &SoundChoice, code: &[u8], cart: &mut Cart) -> Result<String> {
    let source = Bank::read(&source.data[..]);
    let mut transfer = Transfer::to(Bank::read(&cart.data[..]));
    let mut tunes = String::new();
    if let Some(ranges) = &choice.sfx {
        transfer.add_effects(&source, &chosen_sfx(&source, ranges)?)?;
    }
    if let Some(ranges) = &choice.music {
        reserve_named_sfx(code, &mut transfer);
        for (from, snippet) in chosen_tunes(&source, ranges)? {
            let to = transfer.add_tune(&snippet).with_context(|| format!("no room for the tune at pattern {from}"))?;
            let patterns = match snippet.patterns.len() {
                1 => format!("pattern {to}"),
                count => format!("patterns {to} to {}", usize::from(to) + count - 1),
            };
            tunes += &format!("The tune at pattern {from} is now in {patterns}: play it with music({to})\n");
        }
    }
    let moves: String = transfer.moves().iter().map(describe).collect();
    transfer.finish().write(&mut cart.data[..]);
    Ok(moves + &tunes)
}

fn chosen_sfx(source: &Bank, ranges: &[RangeInclusive<u8>]) -> Result<Vec<u8>> {
    let with_sound = |range: RangeInclusive<u8>| range.filter(|&number| source.has_sound(number));
    let mut chosen = BTreeSet::new();
    if ranges.is_empty() {
        chosen.extend(with_sound(0..=SFX_COUNT - 1));
        ensure!(!chosen.is_empty(), "it has no sfx with notes");
    }
    for range in ranges {
        ensure!(with_sound(range.clone()).next().is_some(), "it has no notes in sfx {}", spell(range));
        chosen.extend(with_sound(range.clone()));
    }
    Ok(chosen.into_iter().collect())
}

/// Each with its first pattern.
fn chosen_tunes(source: &Bank, ranges: &[RangeInclusive<u8>]) -> Result<Vec<(u8, Snippet)>> {
    let mut tunes = Vec::new();
    if ranges.is_empty() {
        tunes.extend(source.tune_starts().into_iter().map(|start| (start, Snippet::of_tune(source, start))));
        ensure!(!tunes.is_empty(), "it has no music");
    }
    for range in ranges {
        let start = *range.start();
        ensure!(!source.is_vacant(start), "its pattern {start} is empty");
        if range.len() == 1 {
            tunes.push((start, Snippet::of_tune(source, start)));
        } else {
            let mut excerpt = Snippet::of_patterns(source, range.clone());
            excerpt.close_tune();
            tunes.push((start, excerpt));
        }
    }
    Ok(tunes)
}

fn spell(range: &RangeInclusive<u8>) -> String {
    if range.len() == 1 { range.start().to_string() } else { format!("{} to {}", range.start(), range.end()) }
}

/// A game that calls `sfx(3)` before that is composed must not come to play a bar of music.
fn reserve_named_sfx(code: &[u8], transfer: &mut Transfer) {
    for call in String::from_utf8_lossy(code).split("sfx").skip(1) {
        let argument = call.trim_start_matches([' ', '(', '"', '\'']);
        let digits = argument.split(|character: char| !character.is_ascii_digit()).next().unwrap_or_default();
        if let Ok(number @ ..SFX_COUNT) = digits.parse()
            && argument.len() < call.len()
        {
            transfer.reserve(number);
        }
    }
}

fn describe(&Move { from, to, arrival, role }: &Move) -> String {
    let noun = if role == Role::Instrument { "Instrument" } else { "Sfx" };
    match arrival {
        Arrival::Copied => format!("{noun} {from} is now sfx {to}\n"),
        Arrival::AlreadyThere => format!("{noun} {from} was there already, as sfx {to}\n"),
    }
}
