//! A game's files, and how they are laid out after the end of a program.
//!
//! Each field is a length of four bytes and then its contents: the game's name, its first cart's path, and a path and
//! contents for each file. The trailer holds the length and CRC-32 of all that, and a signature. Numbers are
//! little-endian.

use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};

use anyhow::{Context, Result, ensure};
use kart8_console::{Area, Files, MemoryFiles};

const SIGNATURE: [u8; 8] = *b"kart8\0g1";
const TRAILER_SIZE: u64 = 16;
const DAMAGED: &str = "it is damaged";

pub struct Package {
    /// Keeps its saves apart from other games'.
    pub name: String,
    pub cart: String,
    files: MemoryFiles,
}

impl Package {
    /// Reads no more than the trailer's few bytes of a program that has no game.
    pub fn at_end_of(program: &mut (impl Read + Seek)) -> Result<Option<Self>> {
        let (mut length, mut checksum, mut signature) = ([0; 4], [0; 4], [0; 8]);
        let trailer_start = program.seek(SeekFrom::End(0))?.saturating_sub(TRAILER_SIZE);
        program.seek(SeekFrom::Start(trailer_start))?;
        for field in [&mut length[..], &mut checksum, &mut signature] {
            program.read_exact(field)?;
        }
        if signature != SIGNATURE {
            return Ok(None);
        }
        let length = u32::from_le_bytes(length);
        program.seek(SeekFrom::Start(trailer_start.checked_sub(length.into()).context(DAMAGED)?))?;
        let mut fields = vec![0; length as usize];
        program.read_exact(&mut fields)?;
        ensure!(crc32fast::hash(&fields) == u32::from_le_bytes(checksum), DAMAGED);
        Self::decode(&fields).context(DAMAGED).map(Some)
    }

    fn decode(mut rest: &[u8]) -> Option<Self> {
        let text = |rest: &mut &[u8]| String::from_utf8(take_field(rest)?.to_vec()).ok();
        let mut package = Self { name: text(&mut rest)?, cart: text(&mut rest)?, files: MemoryFiles::default() };
        while !rest.is_empty() {
            package.files.insert(Area::Cart, &text(&mut rest)?, take_field(&mut rest)?);
        }
        Some(package)
    }

    /// What to append to a program.
    pub fn encode(name: &str, cart: &str, files: &BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
        let length = |bytes: &[u8]| u32::try_from(bytes.len()).map(u32::to_le_bytes).context("the game is over 4 GiB");
        let files = files.iter().flat_map(|(path, contents)| [path.as_bytes(), contents]);
        let mut bytes = Vec::new();
        for field in [name.as_bytes(), cart.as_bytes()].into_iter().chain(files) {
            bytes.extend(length(field)?);
            bytes.extend(field);
        }
        let trailer = [&length(&bytes)?[..], &crc32fast::hash(&bytes).to_le_bytes(), &SIGNATURE].concat();
        bytes.extend(trailer);
        Ok(bytes)
    }
}

fn take_field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
    rest.split_off(..length as usize)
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
