//! A mark inside the program that says whether a game follows it. A download that is cut short loses the game's
//! trailer first, and without the mark would pass for a plain kart8.

use std::hint::black_box;

use memchr::memmem;

/// It also shows that a program reads this version of packages. Exporting changes its last byte.
static MARK: [u8; 32] = *b"kart8 reads package 2; carries:0";
const CARRIES_GAME: u8 = b'1';
const FLAG: usize = MARK.len() - 1;

/// As it is in the program's file, which the compiler cannot know.
fn own_mark() -> &'static [u8; 32] {
    black_box(&MARK)
}

/// Whether the running program was exported with a game.
pub fn is_set() -> bool {
    own_mark()[FLAG] == CARRIES_GAME
}

/// The marks in another kart8. One built for several processors has several.
pub struct Marks(Vec<usize>);

impl Marks {
    /// `None` if `program` is not a kart8 that can play our packages.
    pub fn find(program: &[u8]) -> Option<Self> {
        let starts = memmem::find_iter(program, &own_mark()[..FLAG]);
        let flags: Vec<_> = starts.map(|start| start + FLAG).filter(|&flag| flag < program.len()).collect();
        if flags.is_empty() { None } else { Some(Self(flags)) }
    }

    pub fn are_set(&self, program: &[u8]) -> bool {
        self.0.iter().any(|&flag| program[flag] == CARRIES_GAME)
    }

    pub fn set(&self, program: &mut [u8]) {
        for &flag in &self.0 {
            program[flag] = CARRIES_GAME;
        }
    }
}
