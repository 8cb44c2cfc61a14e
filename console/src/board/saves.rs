//! What outlives a run: `cartdata`'s numbers, and the bytes that `cstore` lays over carts.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::rc::Rc;

use super::{Board, Rom};
use crate::cart::Cart;
use crate::hardware::address::{CART_DATA, CART_DATA_SIZE, ROM_END};
use crate::{Files, Request};

/// PICO-8's own limits for one run.
const MOST_IDS: usize = 4;
const MOST_STORED_CARTS: usize = 64;

const OVERLAY_HEADER: &str = "kart8 cstore 1";

type Numbers = [u8; CART_DATA_SIZE];

#[derive(Clone, Default)]
pub struct Saves {
    /// Files of the data folder that have changed during this run; `None` for one that was set aside.
    written: BTreeMap<String, Option<Rc<[u8]>>>,
    /// Those of them that the host has yet to hear of.
    unsent: BTreeSet<String>,
    /// The save that `cartdata` has opened, and its numbers as they were last written.
    open: Option<(String, Numbers)>,
    ids: Vec<Vec<u8>>,
}

impl Saves {
    fn write(&mut self, path: String, contents: &str) {
        self.written.insert(path.clone(), Some(contents.as_bytes().into()));
        self.unsent.insert(path);
    }

    /// What the run has made of a file, if it has changed it.
    pub fn written(&self, path: &str) -> Option<Option<Rc<[u8]>>> {
        self.written.get(path).cloned()
    }

    /// What the next cart starts with.
    pub fn closed(&self) -> Self {
        Self { written: self.written.clone(), ..Self::default() }
    }
}

impl Board {
    /// `cartdata`. Tells whether there was a save.
    pub fn open_cart_data(&mut self, id: &[u8]) -> Result<bool, String> {
        let is_allowed = |byte: &u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
        if !(1..=64).contains(&id.len()) || !id.iter().all(is_allowed) {
            return Err("a cartdata id has 1 to 64 characters from a-z, 0-9, _ and -".into());
        }
        if !self.saves.ids.iter().any(|known| known == id) {
            if self.saves.ids.len() == MOST_IDS {
                return Err(format!("a cart may use at most {MOST_IDS} cartdata ids"));
            }
            self.saves.ids.push(id.to_vec());
        }
        let path = format!("cdata/{}.p8d.txt", String::from_utf8_lossy(id));
        if self.saves.open.as_ref().is_some_and(|(open, _)| *open != path) {
            self.flush_saves();
        }
        let saved = self.read_save(&path, parse_numbers);
        let numbers = saved.unwrap_or([0; _]);
        self.ram[CART_DATA..][..CART_DATA_SIZE].copy_from_slice(&numbers);
        self.saves.open = Some((path, numbers));
        Ok(saved.is_some())
    }

    /// Hands the host whatever has changed.
    pub fn flush_saves(&mut self) {
        let numbers = &self.ram[CART_DATA..][..CART_DATA_SIZE];
        if let Some((path, last)) = self.saves.open.as_mut().filter(|(_, last)| last != numbers) {
            last.copy_from_slice(numbers);
            let (path, contents) = (path.clone(), format_numbers(last));
            self.saves.write(path, &contents);
        }
        for path in std::mem::take(&mut self.saves.unsent) {
            let contents = self.saves.written.get(&path).and_then(Option::as_deref).map(<[u8]>::to_vec);
            self.requests.extend(contents.map(|contents| Request::Save { path, contents }));
        }
    }

    /// A cart's data with its stored bytes over it. `None` if there is neither the cart nor anything stored.
    pub fn stored_rom(&mut self, path: &str, cart: Option<&Cart>) -> Option<Rom> {
        let overlay = self.read_save(&self.overlay_path(path), parse_overlay);
        if cart.is_none() && overlay.is_none() {
            return None;
        }
        let mut rom = cart.map_or_else(|| *Cart::default().data, |cart| *cart.data);
        overlay.into_iter().flatten().for_each(|(address, byte)| rom[address] = byte);
        Some(rom)
    }

    /// `cstore`. Only bytes that differ from the cart's own are kept, so that its author's later edits show.
    pub fn store_in_cart(&mut self, path: &str, address: usize, bytes: &[u8]) -> Result<(), String> {
        let overlay_path = self.overlay_path(path);
        let overlays =
            self.saves.written.keys().filter(|written| written.starts_with("cstore/") && **written != overlay_path);
        if overlays.count() == MOST_STORED_CARTS {
            return Err(format!("cstore may write to at most {MOST_STORED_CARTS} carts in one run"));
        }
        let cart = self.library.cart(path).unwrap_or_default();
        let mut rom = self.stored_rom(path, Some(&cart)).unwrap_or(*cart.data);
        rom[address..][..bytes.len()].copy_from_slice(bytes);
        self.saves.write(overlay_path, &format_overlay(&rom, &cart.data));
        if path == self.cart.path {
            Rc::make_mut(&mut self.cart.rom)[address..][..bytes.len()].copy_from_slice(bytes);
        }
        Ok(())
    }

    fn overlay_path(&self, cart_path: &str) -> String {
        let hash = sha1_smol::Sha1::from(format!("{}\n{cart_path}", self.library.folder_identity())).digest();
        format!("cstore/{hash}.txt")
    }

    /// A damaged save counts as none, and is set aside rather than saved over.
    fn read_save<T>(&mut self, path: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
        let found =
            self.saves.written.get(path).map_or_else(|| self.library.save(path), |contents| Ok(contents.clone()));
        let parsed = match found {
            Ok(None) => return None,
            Ok(Some(contents)) => {
                str::from_utf8(&contents).ok().and_then(|text| parse(text.trim_start_matches('\u{feff}')))
            }
            Err(_) => None,
        };
        if parsed.is_none() {
            self.requests.push(Request::SetAside { path: path.to_owned() });
            self.saves.written.insert(path.to_owned(), None);
        }
        parsed
    }
}

fn parse_hex(digits: &str) -> Option<Vec<u8>> {
    let nibbles: Option<Vec<u32>> =
        digits.chars().filter(|digit| !digit.is_ascii_whitespace()).map(|digit| digit.to_digit(16)).collect();
    let nibbles = nibbles.filter(|nibbles| nibbles.len().is_multiple_of(2))?;
    Some(nibbles.chunks(2).map(|pair| (pair[0] << 4 | pair[1]) as u8).collect())
}

fn push_hex(text: &mut String, bytes: impl Iterator<Item = u8>) {
    text.extend(bytes.flat_map(|byte| [byte >> 4, byte & 15]).filter_map(|nibble| char::from_digit(nibble.into(), 16)));
}

/// PICO-8's format: eight lines of eight numbers, each with its most significant digit first.
fn format_numbers(numbers: &Numbers) -> String {
    let mut text = String::new();
    for line in numbers.chunks(32) {
        push_hex(&mut text, line.chunks(4).flat_map(|number| number.iter().rev().copied()));
        text.push('\n');
    }
    text
}

fn parse_numbers(text: &str) -> Option<Numbers> {
    let mut numbers: Numbers = parse_hex(text)?.try_into().ok()?;
    numbers.chunks_mut(4).for_each(<[u8]>::reverse);
    Some(numbers)
}

/// A header, a line for each run of bytes with its address, and `end`, which shows that the file is whole.
fn format_overlay(rom: &Rom, original: &Rom) -> String {
    let mut text = format!("{OVERLAY_HEADER}\n");
    let changed: Vec<usize> = (0..ROM_END).filter(|&address| rom[address] != original[address]).collect();
    for run in changed.chunk_by(|a, b| a + 1 == *b).flat_map(|run| run.chunks(64)) {
        let _ = write!(text, "{:04x} ", run[0]);
        push_hex(&mut text, run.iter().map(|&address| rom[address]));
        text.push('\n');
    }
    text + "end\n"
}

fn parse_overlay(text: &str) -> Option<Vec<(usize, u8)>> {
    let mut stored = Vec::new();
    for line in text
        .strip_prefix(OVERLAY_HEADER)?
        .trim_end()
        .strip_suffix("\nend")?
        .lines()
        .filter(|line| !line.trim().is_empty())
    {
        let (address, bytes) = line.split_once(' ')?;
        stored.extend((usize::from(u16::from_str_radix(address, 16).ok()?)..).zip(parse_hex(bytes)?));
    }
    stored.iter().all(|&(address, _)| address < ROM_END).then_some(stored)
}
