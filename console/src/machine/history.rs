//! What a host needs besides snapshots to take a run back and forth in time.

use std::rc::Rc;

use super::{Machine, Status};
use crate::CartError;
use crate::board::Board;
use crate::board::timing::Stage;

/// A file of the data folder, as it stands at one moment of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveFile {
    /// Relative to the data folder.
    pub path: String,
    /// `None` if there is no such file.
    pub contents: Option<Rc<[u8]>>,
    /// Whether the run has written it by now, rather than found it so.
    pub is_written: bool,
}

impl Machine {
    /// Whether the cart is running, has finished a picture and has yet to begin the next update.
    pub fn is_at_rest(&self) -> bool {
        let timing = &self.state.board.timing;
        self.state.status == Status::Running
            && timing.has_flipped
            && !matches!(timing.stage, Stage::Update | Stage::Draw)
    }

    /// How many updates the running cart has finished and drawn. `None` while it makes none: in the pause menu,
    /// once it has stopped, if it has a loop of its own that never flips, or after several seconds in one update.
    pub fn update_count(&self) -> Option<u64> {
        const LONGEST_UPDATE_TICKS: u32 = 240;
        let Board { timing, chunks, .. } = &self.state.board;
        let has_main_loop = || {
            let is_callback = |name| matches!(name, "_update" | "_update60" | "_draw");
            chunks.get(chunks.cart).is_some_and(|chunk| chunk.version.definitions().any(is_callback))
        };
        let is_updating = self.state.status == Status::Running
            && self.state.menu.is_none()
            && (timing.update_count > 0 || has_main_loop())
            && (timing.has_flipped || timing.pass.ticks <= LONGEST_UPDATE_TICKS);
        is_updating.then_some(timing.update_count)
    }

    /// The frames of 1/60 s that an update stands for: 1 or 2. A slow cart draws less often, but updates as often.
    pub fn frames_per_update(&self) -> u64 {
        self.state.board.timing.frames_per_tick().into()
    }

    /// Stops the cart as if it had made this mistake.
    pub fn fail(&mut self, error: CartError) {
        self.state.board.sound.stop_all();
        self.state.status = Status::Failed(error);
        self.state.menu = None;
    }

    /// Every save that has been opened at any moment, so that a host can undo the writes of a future that was left.
    pub fn save_files(&self) -> Vec<SaveFile> {
        let board = &self.state.board;
        let as_it_stands = |(path, found): (String, Option<Rc<[u8]>>)| match board.written_save(&path) {
            Some(contents) => SaveFile { path, contents, is_written: true },
            None => SaveFile { path, contents: found, is_written: false },
        };
        board.library.saves_found().into_iter().map(as_it_stands).collect()
    }

    /// What the pause menu shows.
    pub fn volume(&self) -> u8 {
        self.volume
    }
}
