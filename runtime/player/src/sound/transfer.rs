//! Brings sfx and patterns into a bank, with their instruments, and overwrites no sfx that is in use.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use kart8_console::hardware::sound::score::{INSTRUMENT_COUNT, PATTERN_COUNT, Pattern, ROWS, SfxBytes};

use super::bank::Bank;
use super::note::Note;
use super::snippet::Snippet;
use super::usage::{SfxUse, Usage};

/// Where one sfx went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: u8,
    pub to: u8,
    pub arrival: Arrival,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Copied,
    /// The bank had the very same sfx.
    AlreadyThere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Instrument,
    /// The game's code plays it by its number, which it keeps if it can.
    Effect,
    /// Patterns play it.
    Part,
}

/// A bank that is being added to. After an error it is half done, and should be dropped.
pub struct Transfer {
    bank: Bank,
    usage: Usage,
    moves: Vec<Move>,
}

impl Transfer {
    pub fn to(bank: Bank) -> Self {
        Self { usage: Usage::of(&bank), bank, moves: Vec::new() }
    }

    /// Keeps an sfx from being taken, even if it is blank.
    pub fn reserve(&mut self, sfx: u8) {
        self.usage.reserve(sfx);
    }

    pub fn usage(&self) -> &Usage {
        &self.usage
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn finish(self) -> Bank {
        self.bank
    }

    pub fn add_effects(&mut self, source: &Bank, numbers: &[u8]) -> Result<()> {
        let mut instruments = BTreeSet::new();
        for &number in numbers {
            instruments.extend(source.instruments_of(number));
            instruments.extend(source.is_drawn(number).then_some(number));
        }
        let renumbered = self.add_instruments(source, &instruments)?;
        let mut effects: Vec<_> = numbers.iter().copied().filter(|&number| !source.is_drawn(number)).collect();
        // None may take the number that a later one could keep.
        effects.sort_by_key(|&number| self.usage.sfx(number) != SfxUse::Free);
        for number in effects {
            self.place(number, on_instruments(source, number, &renumbered), Role::Effect)?;
        }
        Ok(())
    }

    /// Puts a tune that ends or loops by its own marks into free patterns, and returns the first of them.
    pub fn add_tune(&mut self, snippet: &Snippet) -> Result<u8> {
        let Some(start) = self.find_room(&snippet.patterns) else {
            let (needed, room) = (snippet.patterns.len(), self.usage.room_for_patterns());
            ensure!(room < needed, "its loop would catch another tune, which loops back with no loop start of its own");
            bail!("the tune needs {needed} free patterns in a row, and the cart has {room}");
        };
        self.paste_patterns(snippet, start)?;
        Ok(start)
    }

    /// Replaces the patterns from `start` on.
    pub fn paste_patterns(&mut self, snippet: &Snippet, start: u8) -> Result<()> {
        let count = snippet.patterns.len();
        let room = usize::from(PATTERN_COUNT - start);
        ensure!(count <= room, "{count} patterns do not fit from pattern {start} on: the last is 63");
        let mut source = Bank::default();
        for &(number, sfx) in &snippet.sfx {
            *source.sfx_mut(number) = sfx;
        }
        let included: BTreeSet<u8> = snippet.sfx.iter().map(|&(number, _)| number).collect();
        let parts: BTreeSet<u8> = snippet.patterns.iter().flat_map(|p| p.parts()).map(|(_, sfx)| sfx).collect();
        let instruments: BTreeSet<u8> = parts.iter().flat_map(|&part| source.instruments_of(part)).collect();
        // What the snippet names but lacks keeps its number, which nothing else may then take.
        for &missing in parts.union(&instruments).filter(|number| !included.contains(number)) {
            self.reserve(missing);
        }

        let renumbered = self.add_instruments(&source, &(&instruments & &included))?;
        let mut places = BTreeMap::new();
        for &part in parts.intersection(&included) {
            places.insert(part, self.place(part, on_instruments(&source, part, &renumbered), Role::Part)?);
        }
        for (number, &original) in (start..).zip(&snippet.patterns) {
            let pattern = self.bank.pattern_mut(number);
            *pattern = original;
            for (channel, sfx) in original.parts() {
                pattern.set_sfx(channel, Some(places.get(&sfx).copied().unwrap_or(sfx)));
            }
        }
        self.usage.refresh_patterns(&self.bank);
        Ok(())
    }

    /// A new loop start must not come between another tune's loop back and the pattern that it goes to.
    fn find_room(&self, patterns: &[Pattern]) -> Option<u8> {
        let stretches = self.usage.free_patterns().into_iter().filter(|stretch| stretch.len() >= patterns.len());
        stretches.map(|stretch| stretch.start).find(|&start| {
            let mut tried = self.bank.clone();
            for (number, &pattern) in (start..).zip(patterns) {
                *tried.pattern_mut(number) = pattern;
            }
            let mut old = (0..PATTERN_COUNT).filter(|&pattern| !self.bank.is_vacant(pattern));
            old.all(|pattern| tried.pattern_after(pattern) == self.bank.pattern_after(pattern))
        })
    }

    /// Instruments do not nest, so each is copied as it is.
    fn add_instruments(&mut self, source: &Bank, numbers: &BTreeSet<u8>) -> Result<BTreeMap<u8, u8>> {
        let mut numbers = Vec::from_iter(numbers.iter().copied());
        numbers.sort_by_key(|&number| self.usage.sfx(number) != SfxUse::Free);
        let mut renumbered = BTreeMap::new();
        for number in numbers {
            renumbered.insert(number, self.place(number, source.sfx_bytes(number), Role::Instrument)?);
        }
        Ok(renumbered)
    }

    fn place(&mut self, from: u8, sfx: SfxBytes, role: Role) -> Result<u8> {
        let fits = |number: u8| role != Role::Instrument || number < INSTRUMENT_COUNT;
        let twin = self.bank.find(&sfx).filter(|&number| fits(number)).min_by_key(|&number| number != from);
        let to = match twin {
            Some(twin) => twin,
            None => {
                let mut free = self.usage.free_sfx();
                free.retain(|&number| fits(number));
                if role != Role::Part {
                    free.sort_by_key(|&number| number != from);
                }
                *free.first().with_context(|| match role {
                    Role::Instrument => format!("instrument {from} needs one of sfx 0 to 7, and all are in use"),
                    Role::Effect | Role::Part => "the cart has too few free sfx".to_owned(),
                })?
            }
        };
        *self.bank.sfx_mut(to) = sfx;
        self.usage.reserve(to);
        if !self.moves.iter().any(|earlier| (earlier.from, earlier.to) == (from, to)) {
            let arrival = if twin.is_some() { Arrival::AlreadyThere } else { Arrival::Copied };
            self.moves.push(Move { from, to, arrival, role });
        }
        Ok(to)
    }
}

/// An sfx whose notes follow their instruments to new numbers.
fn on_instruments(source: &Bank, number: u8, renumbered: &BTreeMap<u8, u8>) -> SfxBytes {
    let mut sfx = source.sfx_bytes(number);
    if source.is_drawn(number) {
        return sfx;
    }
    for row in 0..ROWS {
        let note = source.note(number, row);
        if let Some(new) = note.custom_instrument().and_then(|old| renumbered.get(&old)) {
            sfx.set_row(row, Note { instrument: INSTRUMENT_COUNT + new, ..note }.into());
        }
    }
    sfx
}
