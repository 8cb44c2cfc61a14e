//! What a host needs that has only a cart's bytes, reads the RAM or handles several machines.

use std::rc::Rc;

use super::{Machine, Options, Snapshot};
use crate::hardware::address::RAM_SIZE;
use crate::hardware::sound::Sound;
use crate::{LoadError, MemoryFiles};

/// A snapshot was given to a machine other than the one that it was taken of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the snapshot is of another machine")]
#[non_exhaustive]
pub struct ForeignSnapshot;

impl Machine {
    /// Loads a cart that has no other files and no saves. `name` appears in error messages, and its extension tells
    /// the format of a `.p8.rom` or `.lua` file; the other formats are known by their contents.
    ///
    /// ```
    /// use kart8_console::{Input, Machine, Options};
    ///
    /// let mut machine = Machine::from_bytes("count.lua", "poke(0x4301,@0x4300+1)", Options::default())?;
    /// machine.ram_mut()[0x4300] = 6;
    /// machine.step(&Input::default());
    /// assert_eq!(machine.ram()[0x4301], 7);
    /// # Ok::<(), kart8_console::LoadError>(())
    /// ```
    pub fn from_bytes(name: &str, file: impl Into<Vec<u8>>, options: Options) -> Result<Self, LoadError> {
        Self::new(MemoryFiles::default().with(name, file), name, options)
    }

    /// The RAM by its physical addresses: unlike `peek`, it does not follow a sheet or screen that a cart has moved.
    pub fn ram(&self) -> &[u8; RAM_SIZE] {
        &self.state.board.ram
    }

    /// The RAM, to change between frames. A snapshot holds the changes, but a run that is repeated needs them again.
    pub fn ram_mut(&mut self) -> &mut [u8; RAM_SIZE] {
        &mut self.state.board.ram
    }

    /// The synthesiser, for kart8's own editors.
    #[doc(hidden)]
    pub fn sound(&self) -> &Sound {
        &self.state.board.sound
    }

    /// Like [`Self::restore`], but a snapshot of another machine is an error and changes nothing.
    pub fn try_restore(&mut self, snapshot: &Snapshot) -> Result<(), ForeignSnapshot> {
        if !self.owns(snapshot) {
            return Err(ForeignSnapshot);
        }
        self.restore(snapshot);
        Ok(())
    }

    pub(super) fn owns(&self, snapshot: &Snapshot) -> bool {
        Rc::ptr_eq(&snapshot.state.board.library, &self.state.board.library)
    }
}
