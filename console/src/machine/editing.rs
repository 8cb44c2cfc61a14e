//! What an editor needs to work on the running game.

use std::rc::Rc;

use super::Machine;
use crate::board::edits::Edits;
use crate::board::map_draws::MapDraw;
use crate::hardware::address::{MAP, MUSIC, SHARED_MAP, SHEET, SPRITE_FLAGS};

impl Machine {
    /// Lays `edits` over their cart in place of any earlier ones, and writes those that are new into RAM. Whatever else
    /// the game has changed there stays changed.
    ///
    /// From now on the cart is read with them, by a restart, a patch, `load`, `reload` or `import`. Restoring a snapshot
    /// takes RAM back, so call this again whenever the machine [lacks](Self::lacks) them.
    ///
    /// ```
    /// use std::rc::Rc;
    /// use kart8_console::{Edits, Machine, Options};
    ///
    /// let mut machine = Machine::from_bytes("game.lua", "cls()", Options::default())?;
    /// let mut edits = Edits::new("game.lua".to_owned(), Vec::new());
    /// edits.set(0x2000, 7);
    /// machine.edit(&Rc::new(edits));
    /// assert_eq!(machine.ram()[0x2000], 7);
    /// machine.restart()?;
    /// assert_eq!(machine.ram()[0x2000], 7);
    /// # Ok::<(), kart8_console::LoadError>(())
    /// ```
    pub fn edit(&mut self, edits: &Rc<Edits>) {
        let missing: Vec<_> = self.missing_bytes(edits).collect();
        let board = &mut self.state.board;
        board.library.set_edits(Rc::clone(edits));
        for (address, byte) in missing {
            let old = std::mem::replace(&mut Rc::make_mut(&mut board.cart.authored)[address], byte);
            let mask = Edits::changed_part(address, old, byte);
            for target in [&mut board.ram[address], &mut Rc::make_mut(&mut board.cart.rom)[address]] {
                *target = *target & !mask | byte & mask;
            }
        }
    }

    /// Whether [`edit`](Self::edit) has anything to do.
    pub fn lacks(&self, edits: &Rc<Edits>) -> bool {
        let is_known = self.state.board.library.edits().is_some_and(|known| Rc::ptr_eq(&known, edits));
        !is_known || self.missing_bytes(edits).next().is_some()
    }

    /// The calls of `map` that went into the latest picture, or the first 32 of them.
    pub fn map_draws(&self) -> &[MapDraw] {
        let board = &self.state.board;
        board.cart.map_draws.recent(board.timing.sixtieths)
    }

    fn missing_bytes(&self, edits: &Edits) -> impl Iterator<Item = (usize, u8)> {
        let cart = &self.state.board.cart;
        let is_their_cart = cart.path == edits.path;
        let mut imports = cart.imports.iter().enumerate();
        let is_their_sheet = imports.all(|(index, import)| edits.pictures.get(index) == Some(&import.path));
        edits.bytes().filter(move |&(address, byte)| {
            is_their_cart && (is_their_sheet || address >= MAP) && cart.authored[address] != byte
        })
    }
}

impl Edits {
    /// The bits of a byte that count as changed when it goes from `old` to `new`: whole pixels, single flags, and
    /// otherwise all eight. The half of the sheet that is also map goes by cells.
    pub fn changed_part(address: usize, old: u8, new: u8) -> u8 {
        let difference = old ^ new;
        let whole = |part: u8| if difference & part == 0 { 0 } else { part };
        match address {
            SHEET..SHARED_MAP => whole(0x0f) | whole(0xf0),
            SPRITE_FLAGS..MUSIC => difference,
            _ => whole(0xff),
        }
    }
}
