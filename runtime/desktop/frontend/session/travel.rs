//! What live coding needs of a session: its machine, and a way to follow that through time.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kart8_console::{CartError, Machine, Picture, Request};

use super::Session;
use super::game::Game;
use crate::frontend::diagnostics;
use crate::frontend::live::timeline::Timeline;

impl Session {
    /// Must come before the first frame. Without it, a run keeps no history.
    pub fn keep_timeline(&mut self) {
        self.timeline = Some(Timeline::default());
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.timeline.as_ref()
    }

    pub fn machine(&self) -> Option<&Machine> {
        self.game.as_ref().map(|game| &game.machine)
    }

    /// Lends the machine and its past. If the machine is changed, [`Self::arrive`] must come before the next frame.
    pub fn travel(&mut self) -> Option<(&mut Timeline, &mut Machine)> {
        let machine = &mut self.game.as_mut()?.machine;
        // Frames that are tried or run again are no part of the profile. The next real one starts it again.
        machine.stop_profile();
        Some((self.timeline.as_mut()?, machine))
    }

    /// Brings everything else to the moment that the machine is now at, and carries out what it asked for there.
    pub fn arrive(&mut self, requests: Vec<Request>) {
        let (Some(timeline), Some(game)) = (&self.timeline, &mut self.game) else { return };
        self.leaving &= self.frame == timeline.frame();
        self.frame = timeline.frame();
        self.playback.seek(self.frame);
        let (set_on_frame, clock) = timeline.inputs().last_clock().unwrap_or((0, self.start.clock));
        self.calendar.set(set_on_frame, clock);
        self.start.volume = game.machine.volume();
        let save_files = game.machine.save_files();
        self.serve_all(requests);
        self.saves.borrow_mut().agree_with(save_files, &mut self.notices);
        self.game.iter_mut().for_each(Game::report_failure);
        self.update_picture();
    }

    /// Shows a picture in place of the machine's, until the next frame.
    pub fn show_preview(&mut self, picture: Picture) {
        self.picture = Arc::new(picture);
    }

    /// Where the files are that the cart has read or looked for. A bundled cart has none.
    pub fn dependencies(&self) -> Vec<PathBuf> {
        let Some(Game { machine, source, .. }) = &self.game else { return Vec::new() };
        let Some(disk) = source.disk() else { return Vec::new() };
        machine.dependencies().iter().map(|path| disk.folder().root().join(path)).collect()
    }

    pub fn trust_includes(&self) {
        self.game.iter().for_each(|game| game.source.trust_includes());
    }

    /// Shows a mistake in the cart's files on standard error.
    pub fn report(&self, error: &CartError) {
        diagnostics::report(error, self.game.as_ref().map_or(Path::new(""), |game| &game.source.shown_folder));
    }

    /// Like [`Self::arrive`], and reports the cart's error even if it had failed already.
    pub fn arrive_at_new_failure(&mut self) {
        self.game.iter_mut().for_each(Game::expect_new_failure);
        self.arrive(Vec::new());
    }

    /// Writes to standard output, in turn with the cart.
    pub fn print(&mut self, text: String) {
        self.serve_all(vec![Request::Print(text)]);
    }

    pub fn data_folder(&self) -> &Path {
        self.data.root()
    }

    pub fn is_restarting(&self) -> bool {
        self.restarting
    }

    pub fn stop(&mut self) {
        self.stopped = true;
    }

    /// A run that can be rewound is recorded at its end, when it is known which frames stand.
    pub(super) fn record_timeline(&mut self) {
        let Some(inputs) = self.timeline.as_ref().map(Timeline::inputs) else { return };
        (0..self.frame)
            .for_each(|frame| self.outputs.record_input(frame, &inputs.on(frame), inputs.restarts_on(frame)));
    }
}
