//! Telling whether a state is of this game, although its first cart may have been renamed, converted or edited.

use super::StateError;
use crate::Machine;
use crate::archive::{Archive, Stored};

/// How many of a cart's lines stand for it.
const SAMPLED_LINES: usize = 32;

#[derive(Default)]
pub struct Game {
    /// Of the first cart's file, without its folder.
    name: String,
    /// That cart's code as it was launched, and as patches have made it. None if it does not compile.
    editions: Vec<Edition>,
    /// The checksum of its sprites, map and sounds.
    data: u32,
}

#[derive(PartialEq, Eq)]
pub enum Likeness {
    Same,
    OtherEdition,
}

#[derive(Default)]
struct Edition {
    checksum: u32,
    /// The lowest checksums of its lines, which are a fair sample of them.
    lines: Vec<u32>,
}

impl Game {
    pub fn of(machine: &Machine) -> Self {
        let edition = |code| {
            let mut lines = line_checksums(code);
            lines.truncate(SAMPLED_LINES);
            Edition { checksum: checksum(code), lines }
        };
        Self {
            name: name_of(machine).to_owned(),
            editions: codes_of(machine).into_iter().map(edition).collect(),
            data: data_checksum(machine),
        }
    }

    /// It is the same game if it has the same code, or the same name and most of the same lines.
    pub fn compare_with(&self, machine: &Machine) -> Result<Likeness, StateError> {
        let codes = codes_of(machine);
        let latest = self.editions.last().map(|edition| edition.checksum);
        if latest.is_some() && latest == codes.last().copied().map(checksum) {
            return Ok(if self.data == data_checksum(machine) { Likeness::Same } else { Likeness::OtherEdition });
        }
        let is_known = |code: &&[u8]| self.editions.iter().any(|edition| edition.checksum == checksum(code));
        let is_alike = |code: &&[u8]| {
            let lines = line_checksums(code);
            let is_shared = |line: &&u32| lines.binary_search(line).is_ok();
            self.editions.iter().any(|edition| 2 * edition.lines.iter().filter(is_shared).count() > edition.lines.len())
        };
        let cannot_compare = codes.is_empty() || self.editions.is_empty();
        let is_namesake = self.name == name_of(machine);
        if codes.iter().any(is_known) || is_namesake && (cannot_compare || codes.iter().any(is_alike)) {
            return Ok(Likeness::OtherEdition);
        }
        Err(StateError::OtherCart(self.name.chars().filter(|letter| !letter.is_control()).take(255).collect()))
    }
}

fn name_of(machine: &Machine) -> &str {
    machine.origin.cart_path.rsplit('/').next().unwrap_or_default()
}

fn codes_of(machine: &Machine) -> Vec<&[u8]> {
    let board = &machine.state.board;
    let running = board.chunks.get(board.chunks.cart).filter(|_| board.cart.path == machine.origin.cart_path);
    let sources = machine.first_code.iter().chain(running.map(|chunk| chunk.version.program.source()));
    let mut codes: Vec<_> = sources.map(|source| source.text()).collect();
    codes.dedup();
    codes
}

fn data_checksum(machine: &Machine) -> u32 {
    machine.state.board.library.cart(&machine.origin.cart_path).map_or(0, |cart| crc32fast::hash(&cart.data[..]))
}

fn checksum(code: &[u8]) -> u32 {
    crc32fast::hash(code.trim_ascii())
}

/// In rising order, each once.
fn line_checksums(code: &[u8]) -> Vec<u32> {
    let lines = code.split(|&byte| byte == b'\n').filter(|line| !matches!(line.trim_ascii(), b"" | b"end"));
    let mut checksums: Vec<_> = lines.map(checksum).collect();
    checksums.sort_unstable();
    checksums.dedup();
    checksums
}

impl Stored for Game {
    fn transfer(&mut self, archive: &mut Archive) {
        archive.begin("name");
        archive.each(&mut [&mut self.name, &mut self.editions, &mut self.data]);
        archive.require(self.editions.len() <= 2);
    }
}

impl Stored for Edition {
    fn transfer(&mut self, archive: &mut Archive) {
        archive.each(&mut [&mut self.checksum, &mut self.lines]);
    }
}
