//! An exported game's files, as they are laid out in a page or after the end of a program.
//!
//! Each field is a length of four bytes and then its contents: the game's name, its first cart's path, a byte of
//! options, and a path and contents for each file. The trailer holds the length and CRC-32 of all that, and a signature
//! that ends in the version. Numbers are little-endian. Version 1 has no options, and offers rewinding.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};
use kart8_console::{Area, Files, MemoryFiles};

use crate::carts::{Carts, ChosenCart};

const SIGNATURE: [u8; 7] = *b"kart8\0g";
const FIRST_VERSION: u8 = b'1';
const VERSION: u8 = b'2';
const TRAILER_SIZE: u64 = 16;
const DAMAGED: &str = "it is damaged";

/// A game with all its files.
#[derive(Clone, Debug)]
pub struct Package {
    /// Keeps its saves apart from other games'.
    pub name: String,
    pub cart: String,
    pub rewinding: Rewinding,
    files: MemoryFiles,
}

/// Whether the player may rewind, quick-save and step. Its number is the byte of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewinding {
    Withheld = 0,
    Offered = 1,
}

impl Package {
    /// Reads no more than the trailer's few bytes of a file that has no game.
    pub fn at_end_of(file: &mut (impl Read + Seek)) -> Result<Option<Self>> {
        let Some(trailer_start) = file.seek(SeekFrom::End(0))?.checked_sub(TRAILER_SIZE) else { return Ok(None) };
        file.seek(SeekFrom::Start(trailer_start))?;
        let length = u32::from_le_bytes(read_array(file)?);
        let checksum = u32::from_le_bytes(read_array(file)?);
        let [signature @ .., version] = read_array::<8>(file)?;
        if signature != SIGNATURE {
            return Ok(None);
        }
        if !(FIRST_VERSION..=VERSION).contains(&version) {
            bail!("{DAMAGED}, or was exported by a later kart8");
        }
        file.seek(SeekFrom::Start(trailer_start.checked_sub(length.into()).context(DAMAGED)?))?;
        let mut fields = vec![0; length as usize];
        file.read_exact(&mut fields)?;
        ensure!(crc32fast::hash(&fields) == checksum, DAMAGED);
        Self::decode(&fields, version).context(DAMAGED).map(Some)
    }

    fn decode(mut rest: &[u8], version: u8) -> Option<Self> {
        let name = take_text(&mut rest)?;
        let cart = take_text(&mut rest)?;
        let is_withheld = version != FIRST_VERSION && take_field(&mut rest)? == [Rewinding::Withheld as u8];
        let rewinding = if is_withheld { Rewinding::Withheld } else { Rewinding::Offered };
        let mut files = MemoryFiles::default();
        while !rest.is_empty() {
            files.insert(Area::Cart, &take_text(&mut rest)?, take_field(&mut rest)?);
        }
        Some(Self { name, cart, rewinding, files })
    }

    /// What [`Self::at_end_of`] reads.
    pub fn encode(name: &str, cart: &str, rewinding: Rewinding, files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
        let options = [rewinding as u8];
        let mut fields = vec![name.as_bytes(), cart.as_bytes(), &options];
        for (path, contents) in files {
            fields.extend([path.as_bytes(), contents]);
        }
        let mut bytes = Vec::new();
        for field in fields {
            bytes.extend(length_of(field)?);
            bytes.extend(field);
        }
        let trailer = [&length_of(&bytes)?[..], &crc32fast::hash(&bytes).to_le_bytes(), &SIGNATURE, &[VERSION]];
        let trailer = trailer.concat();
        bytes.extend(trailer);
        Ok(bytes)
    }
}

fn read_array<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn length_of(bytes: &[u8]) -> Result<[u8; 4]> {
    u32::try_from(bytes.len()).map(u32::to_le_bytes).context("the game is over 4 GiB")
}

fn take_field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
    rest.split_off(..length as usize)
}

fn take_text(rest: &mut &[u8]) -> Option<String> {
    String::from_utf8(take_field(rest)?.to_vec()).ok()
}

impl Files for Package {
    fn read(&self, area: Area, path: &str) -> io::Result<Vec<u8>> {
        self.files.read(area, path)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }

    fn folder_identity(&self) -> String {
        format!("standalone {}", self.name)
    }
}

impl Carts for Package {
    fn choose(&self, _index: usize) -> io::Result<ChosenCart> {
        Ok(ChosenCart { path: self.cart.clone(), title: self.name.clone() })
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn open(bytes: &[u8]) -> Result<Option<Package>> {
        Package::at_end_of(&mut Cursor::new(bytes))
    }

    fn encoded(rewinding: Rewinding) -> Vec<u8> {
        Package::encode("name", "a.lua", rewinding, &BTreeMap::from([("a.lua".to_owned(), b"x=1".to_vec())])).unwrap()
    }

    #[test]
    fn a_game_comes_back_from_the_end_of_any_file() {
        for rewinding in [Rewinding::Withheld, Rewinding::Offered] {
            let game = open(&[b"a program", &encoded(rewinding)[..]].concat()).unwrap().unwrap();
            assert_eq!((&*game.name, &*game.cart, game.rewinding), ("name", "a.lua", rewinding));
            assert_eq!(game.read(Area::Cart, "a.lua").unwrap(), b"x=1");
        }
    }

    #[test]
    fn a_game_of_the_first_release_offers_rewinding() {
        let game = open(include_bytes!("../../../tests/fixtures/v1/exported.trailer")).unwrap().unwrap();
        assert_eq!((&*game.name, &*game.cart, game.rewinding), ("fixture", "game.p8", Rewinding::Offered));
        assert!(game.read(Area::Cart, "game.p8").unwrap().starts_with(b"pico-8 cartridge"));
    }

    #[test]
    fn no_changed_bit_or_lost_byte_gives_a_game() {
        let whole = encoded(Rewinding::Withheld);
        for place in 0..whole.len() {
            assert!(!matches!(open(&whole[..place]), Ok(Some(_))), "cut at {place}");
            for bit in 0..8 {
                let mut damaged = whole.clone();
                damaged[place] ^= 1 << bit;
                assert!(!matches!(open(&damaged), Ok(Some(_))), "bit {bit} of byte {place}");
            }
        }
    }
}
