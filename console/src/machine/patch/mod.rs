//! Hot reload: bringing an edited cart into the run as it stands.
//!
//! Functions get their new code in place (`matching`, `closures`). Data is merged three ways: the old code and the new
//! are each run through start-up in a scratch machine (`startup`), their objects are paired (`pairing`), the old ones
//! are found in the game (`bonds`), and what differs is written there (`merge`).

mod alignment;
mod apply;
mod bonds;
mod calls;
mod closures;
mod copy;
mod diff;
mod edit;
mod graph;
mod heap_walk;
mod list;
mod live;
mod matching;
mod memory;
mod merge;
mod methods;
mod misses;
mod new_code;
mod pairing;
mod pending;
mod renames;
mod report;
mod retired;
mod scope;
mod startup;
mod truncation;

pub(super) use diff::hunks;
pub use pending::PendingPatch;
pub use report::{Patch, PatchError, PatchReport};
pub(super) use startup::Startup;

use super::Machine;
use crate::LoadError;
use apply::Prepared;
use pending::Progress;
use report::Findings;

impl Machine {
    /// Reads the running cart and its includes again, and applies what has changed without losing the cart's state.
    ///
    /// This takes as long as the cart's start-up. [`begin_patch`](Self::begin_patch) spreads the work out.
    pub fn patch(&mut self) -> Result<Patch, PatchError> {
        let pending = self.begin_patch()?;
        self.finish_patch(pending).map(|report| report.patch)
    }

    /// Reads the running cart and its includes again, and changes nothing yet. It never asks for a replay.
    pub fn begin_patch(&self) -> Result<PendingPatch, PatchError> {
        PendingPatch::read(self)
    }

    /// Applies an edit, after doing whatever work it has left. One that no longer [fits](PendingPatch::fits) is read
    /// again first.
    pub fn finish_patch(&mut self, mut pending: PendingPatch) -> Result<PatchReport, PatchError> {
        if !pending.fits(self) {
            pending = self.begin_patch()?;
        }
        while !pending.is_ready() {
            pending.advance();
        }
        self.settle_profile();
        let obstacle = pending::obstacle(self, &pending.chunk.version);
        let PendingPatch { chunk, data, progress, .. } = pending;
        let board = &mut self.state.board;
        let running = board.chunks.get(board.chunks.cart).map(|chunk| chunk.version.clone());
        match (progress, running, obstacle) {
            (Progress::NothingToMerge, Some(running), _) => {
                // The Lua heap is left untouched, so the run goes on exactly as it would have.
                let functions = 0..running.symbols().functions.len();
                chunk.version.identities.get_or_init(|| functions.map(|index| running.identity(index)).collect());
                board.chunks.insert(board.chunks.cart, chunk);
                let bytes = memory::patch_data(board, &data);
                Ok(Findings::default().into_report(Patch { bytes, ..Patch::default() }, &[]))
            }
            (Progress::Ready { old, edit, new }, Some(running), None) => {
                let before = self.snapshot();
                self.apply_patch(Prepared { chunk, data, edit, old, new }, running)
                    .inspect_err(|_| self.restore(&before))
            }
            (Progress::Refused(reason), ..) => Err(PatchError::NeedsReplay(reason)),
            (.., obstacle) => Err(PatchError::NeedsReplay(obstacle.unwrap_or("the cart has stopped").to_owned())),
        }
    }

    /// A function that has been edited while a call of it is in a loop that may never end, such as a coroutine's
    /// `while true`. If that lasts, only a [replay](Self::replay) gets the call into the new code.
    pub fn looping_old_call(&mut self) -> Option<String> {
        // Even a collection must not disturb the run.
        let before = self.lua.image();
        self.lua.collect();
        let calls = calls::old_calls(&self.lua, &self.state.board.chunks);
        let title = calls.iter().find(|call| call.may_loop).map(|call| call.title());
        self.lua.restore(&before);
        title
    }

    /// Goes back to frame 0 with the files as they are now, and the seed and saves as they were then. The same input
    /// then leads to the same place. If the cart cannot be read, the old run goes on.
    pub fn replay(&mut self) -> Result<(), LoadError> {
        self.begin(&self.origin.clone())
    }

    /// The files that the run has read or looked for, relative to the cart's folder: what a host should watch.
    pub fn dependencies(&self) -> Vec<String> {
        self.state.board.library.dependencies()
    }
}
