//! Keeping the game in step with the editors, whichever moment it is at.

use std::rc::Rc;

use kart8_console::hardware::address::MUSIC;
use kart8_console::{Edits, Machine, MapDraw, Picture, Status};

use super::run::Run;
use crate::history::{History, run_silently};

/// A slow cart takes several frames over a picture.
const LONGEST_PICTURE: usize = 8;

#[derive(Default)]
pub struct Editing {
    edits: Option<Rc<Edits>>,
    /// How often the cart's files have been read again.
    pub file_reads: u32,
    /// The frame at which a preview was shown, and where the map lay in it.
    preview: Option<(u64, Vec<MapDraw>)>,
}

/// Whether the game is about to draw a picture of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Time {
    Passes,
    Stands,
}

impl Editing {
    pub fn set(&mut self, edits: Edits) {
        self.edits = Some(Rc::new(edits));
    }

    /// Gives the machine the edits that it lacks, because they are new or because it has gone back in time.
    pub fn catch_up(&mut self, run: &mut Run, time: Time) {
        let Some(edits) = &self.edits else { return };
        if !run.stage().machine().is_some_and(|machine| machine.lacks(edits)) {
            return;
        }
        let mut preview = None;
        let mut must_start_again = false;
        run.with_history(|history, machine| {
            let pictures = machine.ram()[..MUSIC].to_vec();
            machine.edit(edits);
            history.note_change(machine);
            // A cart without a main loop draws only as it starts, but its sound plays on.
            must_start_again = *machine.status() == Status::Ended && machine.ram()[..MUSIC] != pictures;
            if time == Time::Stands && *machine.status() == Status::Running {
                preview = next_picture(history, machine);
            }
        });
        if let Some((picture, map_draws)) = preview {
            run.show_preview(picture);
            self.preview = Some((run.frame(), map_draws));
        }
        if edits.bytes().next().is_some() {
            run.spoil_recording("edits");
        }
        if must_start_again {
            run.restart();
        }
    }

    pub fn map_draws<'a>(&'a self, run: &'a Run) -> &'a [MapDraw] {
        match &self.preview {
            Some((frame, map_draws)) if *frame == run.frame() => map_draws,
            _ => run.stage().machine().map_or(&[], Machine::map_draws),
        }
    }
}

/// Runs ahead and comes back. `None` if the cart is about to fail.
fn next_picture(history: &History, machine: &mut Machine) -> Option<(Picture, Vec<MapDraw>)> {
    let before = machine.snapshot();
    let input = history.held_input();
    // A cart at 30 frames a second may sit the first one out.
    let least_frames = 60 / usize::from(machine.usage().frame_rate);
    for frames in 1..=LONGEST_PICTURE {
        run_silently(machine, &input);
        if frames >= least_frames && machine.is_at_rest() {
            break;
        }
    }
    let has_failed = matches!(machine.status(), Status::Failed(_));
    let preview = (machine.picture().clone(), machine.map_draws().to_vec());
    machine.restore(&before);
    (!has_failed).then_some(preview)
}
