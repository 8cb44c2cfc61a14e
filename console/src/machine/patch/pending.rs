//! An edit on its way into a run: read, and with the start-ups before and after it being run.

use std::cell::RefCell;
use std::rc::Rc;

use super::edit::Edit;
use super::report::PatchError;
use super::startup::{Baseline, Boot, Cache, Scratch};
use super::{memory, truncation};
use crate::board::Rom;
use crate::board::chunks::{Chunk, Version};
use crate::board::timing::Stage;
use crate::machine::boot::{self, outer_names};
use crate::machine::{Machine, Status};
use crate::{CartError, ErrorKind};

/// An edit that has been read, from [`Machine::begin_patch`].
///
/// To tell what it means, the cart's start-up is run in a scratch machine. That can take many frames, so a host calls
/// [`advance`](Self::advance) when it has time to spare and lets the game go on meanwhile.
pub struct PendingPatch {
    pub(super) chunk: Chunk,
    pub(super) data: Rc<Rom>,
    /// Of the run as it stood when the edit was read.
    cache: Option<Rc<RefCell<Cache>>>,
    old_chunk: Option<Rc<Chunk>>,
    baseline: Option<Rc<Baseline>>,
    pub(super) progress: Progress,
}

pub(super) enum Progress {
    /// Only comments or layout differ.
    NothingToMerge,
    BootingOld {
        old: Box<Scratch>,
        new: Box<Scratch>,
    },
    BootingNew {
        old: Rc<Boot>,
        edit: Box<Edit>,
        new: Box<Scratch>,
    },
    Ready {
        old: Rc<Boot>,
        edit: Box<Edit>,
        new: Rc<Boot>,
    },
    /// With the reason why only a replay will do.
    Refused(String),
}

impl PendingPatch {
    pub(super) fn read(machine: &Machine) -> Result<Self, PatchError> {
        let board = &machine.state.board;
        board.library.forget_carts();
        let cart = board.library.cart(&board.cart.path)?;
        let version = boot::parse_cart(board, &cart)?;
        let data = Rc::new(memory::authored_data(board, &cart));
        let old_chunk = board.chunks.get(board.chunks.cart).cloned();
        let cut = old_chunk.as_ref().and_then(|old| truncation::of_code(board, &machine.lua, &old.version, &version));
        if let Some(cause) = cut.or_else(|| truncation::of_data(board, &data)) {
            let message = format!("{cause}, so the save is ignored; a restart runs it as it is");
            return Err(CartError { kind: ErrorKind::Syntax, message, location: None, stack: Vec::new() }.into());
        }

        let startup = machine.state.startup.as_ref();
        let mut pending = Self {
            chunk: Chunk { emitted: version.program.emit(&outer_names()), version: version.clone() },
            data,
            cache: startup.map(|startup| startup.cache.clone()),
            old_chunk,
            baseline: startup.and_then(|startup| startup.baseline.clone()),
            progress: Progress::NothingToMerge,
        };
        let is_same_code = pending.old_chunk.as_ref().is_some_and(|old| old.emitted.text == pending.chunk.emitted.text);
        let is_same_data = pending.data == board.cart.authored;
        let obstacle = obstacle(machine, &version);
        // New sprites and sounds go straight into a cart that has a loop of its own.
        if is_same_code && (is_same_data || obstacle.is_some() && *machine.status() == Status::Running) {
            return Ok(pending);
        }
        let Some(startup) = startup else { return Ok(pending) };
        let new = Box::new(startup.scratch(machine, cart, version)?);
        let known = pending.baseline.as_ref().map(|baseline| baseline.boot.clone());
        let first = || startup.cache.borrow().first.clone();
        pending.progress = match (obstacle, known.or_else(first)) {
            (Some(reason), _) => Progress::Refused(reason.to_owned()),
            (None, Some(old)) => pending.boot_new(old, new),
            (None, None) => match startup.first_scratch(machine) {
                Some(old) => Progress::BootingOld { old: Box::new(old), new },
                None => Progress::Refused("the cart has stopped".to_owned()),
            },
        };
        Ok(pending)
    }

    /// Whether [`Machine::finish_patch`] would have nothing to wait for.
    pub fn is_ready(&self) -> bool {
        !matches!(self.progress, Progress::BootingOld { .. } | Progress::BootingNew { .. })
    }

    /// Does about as much work as one [`Machine::step`].
    pub fn advance(&mut self) {
        self.progress = match std::mem::replace(&mut self.progress, Progress::NothingToMerge) {
            Progress::BootingOld { mut old, new } => match old.advance() {
                Ok(None) => Progress::BootingOld { old, new },
                Ok(Some(boot)) => {
                    let boot = Rc::new(boot);
                    if let Some(cache) = &self.cache {
                        cache.borrow_mut().first = Some(boot.clone());
                    }
                    self.boot_new(boot, new)
                }
                Err(_) => Progress::Refused("the cart's first start-up cannot be repeated".to_owned()),
            },
            Progress::BootingNew { old, edit, mut new } => match new.advance() {
                Ok(None) => Progress::BootingNew { old, edit, new },
                Ok(Some(boot)) => {
                    let new = Rc::new(boot);
                    if let Some(cache) = &self.cache {
                        cache.borrow_mut().latest = Some(new.clone());
                    }
                    Progress::Ready { old, edit, new }
                }
                Err(reason) => Progress::Refused(reason),
            },
            finished => finished,
        };
    }

    /// Whether the machine still runs the code that the edit was compared with. Stepping does not change that, unless
    /// the cart is started again; restoring a snapshot from before another patch does.
    pub fn fits(&self, machine: &Machine) -> bool {
        fn is_same<T>(one: Option<&Rc<T>>, other: Option<&Rc<T>>) -> bool {
            one.map(Rc::as_ptr) == other.map(Rc::as_ptr)
        }
        let (chunks, startup) = (&machine.state.board.chunks, machine.state.startup.as_ref());
        is_same(self.old_chunk.as_ref(), chunks.get(chunks.cart))
            && is_same(self.cache.as_ref(), startup.map(|startup| &startup.cache))
            && is_same(self.baseline.as_ref(), startup.and_then(|startup| startup.baseline.as_ref()))
    }

    fn boot_new(&self, old: Rc<Boot>, mut new: Box<Scratch>) -> Progress {
        let version = &self.chunk.version;
        let edit = Box::new(Edit::between(&old.version, version));
        let is_this_edit = |boot: &Rc<Boot>| {
            boot.version.program.source().text() == version.program.source().text() && boot.data == self.data
        };
        if let Some(new) = self.cache.as_ref().and_then(|cache| cache.borrow().latest.clone()).filter(is_this_edit) {
            return Progress::Ready { old, edit, new };
        }
        new.repeat_draws(old.draws.moved(|token| edit.successor(token)));
        Progress::BootingNew { old, edit, new }
    }
}

/// Why new code cannot go into the machine as it stands.
pub fn obstacle(machine: &Machine, new: &Version) -> Option<&'static str> {
    let board = &machine.state.board;
    let Some(old) = board.chunks.get(board.chunks.cart).filter(|_| *machine.status() == Status::Running) else {
        return Some("the cart has stopped");
    };
    if board.timing.stage == Stage::OwnCode {
        Some("the cart is not in the main loop")
    } else if old.version.defines("_update60") != new.defines("_update60") {
        Some("the frame rate has changed")
    } else {
        None
    }
}
