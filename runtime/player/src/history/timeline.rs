//! The inputs and keyframes of a run, and moving the machine among them.

use kart8_console::{CartError, Input, Machine, StateError, Status};

use super::inputs::Inputs;
use super::keyframes::{Keyframe, Keyframes};

/// The bytes that the past may take. Rewinding and replaying each need as much again for a while.
const BUDGET: usize = 80 << 20;
/// An update and draw that last longer than this many frames count as a loop of the cart's own.
const LONGEST_PASS: usize = 16;

/// Frames are counted as the session counts them, and going back forgets the frames that are left.
#[derive(Default)]
pub struct History {
    /// The next frame to run.
    frame: u64,
    inputs: Inputs,
    keyframes: Keyframes,
    /// Since when the machine has shown an error. No history is kept of that time.
    failed_at: Option<u64>,
    /// Goes up whenever the files have been read again.
    latest_revision: u32,
    /// The one that the machine has seen.
    revision: u32,
    quick_save: Option<Moment>,
    /// What the last load, or the undoing of one, has left.
    before_load: Option<Moment>,
    moves: u64,
}

/// One that is kept wherever the run goes.
struct Moment {
    keyframe: Keyframe,
    inputs: Inputs,
    /// Whether the present still follows from it.
    is_in_the_past: bool,
}

impl History {
    /// For a run that has no frames before this one.
    pub fn beginning_at(frame: u64, machine: &Machine) -> Self {
        let mut history = Self { frame, ..Self::default() };
        history.note_change(machine);
        history.note_failure(machine);
        history
    }

    /// Notes a frame that has just run. There is no machine while the picker shows.
    pub fn record(&mut self, input: &Input, restarted: bool, machine: Option<&Machine>) {
        self.inputs.push(self.frame, input, restarted);
        self.frame += 1;
        let Some(machine) = machine else { return self.forget_game() };
        if restarted {
            self.revision = self.latest_revision;
            self.failed_at = None;
            self.keyframes.push_after_change(self.keyframe(machine), self.frame - 1);
            self.trim();
        } else if self.failed_at.is_none() && self.keyframes.is_due(self.frame) {
            self.keyframes.push(self.keyframe(machine));
            self.trim();
        }
        self.note_failure(machine);
    }

    /// Snapshots fit only the machine that they came from.
    pub fn forget_game(&mut self) {
        *self =
            Self { frame: self.frame, inputs: std::mem::take(&mut self.inputs), moves: self.moves, ..Self::default() };
    }

    /// Must follow whatever changes the machine between frames, such as a patch.
    pub fn note_change(&mut self, machine: &Machine) {
        if !has_failed(machine) {
            self.failed_at = None;
            self.keyframes.push_after_change(self.keyframe(machine), self.frame);
            self.trim();
        }
    }

    /// Notes that the files have changed.
    pub fn note_revision(&mut self) {
        self.latest_revision += 1;
    }

    /// Notes that the machine has been offered the latest files.
    pub fn note_offer(&mut self) {
        self.revision = self.latest_revision;
    }

    /// Whether the machine stands before an edit.
    pub fn is_out_of_date(&self) -> bool {
        self.revision != self.latest_revision
    }

    /// Stops the cart with an error of code that was only tried. Going back to this very frame undoes that.
    pub fn fail(&mut self, machine: &mut Machine, error: CartError) {
        machine.fail(error);
        self.note_failure(machine);
    }

    /// Goes back as far as it can towards `frames` ago, and tells whether it has moved.
    pub fn rewind(&mut self, machine: &mut Machine, frames: u64) -> bool {
        let from = self.failed_at.unwrap_or(self.frame);
        self.go_back_to(machine, from.saturating_sub(frames));
        self.frame < from
    }

    /// After an error, goes back to before the update that led to it. Tells whether the cart had ever got going.
    pub fn go_back_to_last_good_frame(&mut self, machine: &mut Machine) -> bool {
        let Some(failed_at) = self.failed_at else { return true };
        self.go_back_to(machine, failed_at);
        for _ in 0..LONGEST_PASS {
            if machine.is_at_rest() || machine.frame() <= 1 || !self.rewind(machine, 1) {
                break;
            }
        }
        machine.is_at_rest() || machine.frame() > 1
    }

    fn go_back_to(&mut self, machine: &mut Machine, frame: u64) {
        let Some((keyframe, target)) = self.keyframes.cut(frame) else { return };
        self.restore(machine, &keyframe);
        while self.frame < target {
            run_silently(machine, &self.inputs.on(self.frame));
            self.frame += 1;
            self.note_failure(machine);
            // Keyframes at halving distances make the next steps back cheap.
            if (target - self.frame).is_power_of_two() && self.frame + 1 < target && self.failed_at.is_none() {
                self.keyframes.push(self.keyframe(machine));
                self.thin(2 * BUDGET);
            }
        }
        self.inputs.cut(target);
        self.forget_moments_after(Some(target));
    }

    /// Notes that the present no longer follows from the kept moments after `frame`, or from any.
    fn forget_moments_after(&mut self, frame: Option<u64>) {
        for moment in [&mut self.quick_save, &mut self.before_load].into_iter().flatten() {
            moment.is_in_the_past &= Some(moment.keyframe.frame) <= frame;
        }
    }

    fn moment(&self, machine: &Machine) -> Moment {
        Moment { keyframe: self.keyframe(machine), inputs: self.inputs.clone(), is_in_the_past: true }
    }

    pub fn quick_save(&mut self, machine: &Machine) {
        self.quick_save = Some(self.moment(machine));
    }

    /// Tells whether there was a quick-save to go to.
    pub fn quick_load(&mut self, machine: &mut Machine) -> bool {
        let Some(save) = self.quick_save.take() else { return false };
        self.go_to(machine, &save);
        self.quick_save = Some(Moment { is_in_the_past: true, ..save });
        true
    }

    /// A state takes the machine's place as a patch would, so the frames before it can still be gone back to.
    pub fn load_state(&mut self, machine: &mut Machine, state: &[u8]) -> Result<(), StateError> {
        let left = self.moment(machine);
        machine.load_state(state)?;
        self.before_load = Some(left);
        self.note_change(machine);
        self.note_failure(machine);
        Ok(())
    }

    pub fn can_undo_load(&self) -> bool {
        self.before_load.is_some()
    }

    /// Tells whether there was one to undo.
    pub fn undo_load(&mut self, machine: &mut Machine) -> bool {
        self.before_load.take().map(|moment| self.go_to(machine, &moment)).is_some()
    }

    fn go_to(&mut self, machine: &mut Machine, Moment { keyframe, inputs, is_in_the_past }: &Moment) {
        self.before_load = Some(Moment { is_in_the_past: false, ..self.moment(machine) });
        self.inputs.clone_from(inputs);
        match self.keyframes.cut(keyframe.frame) {
            Some((before, reached)) if *is_in_the_past && before.frame <= keyframe.frame => {
                self.keyframes.push_after_change(keyframe.clone(), reached);
                self.forget_moments_after(Some(keyframe.frame));
            }
            _ => {
                self.keyframes = Keyframes::default();
                self.keyframes.push(keyframe.clone());
                self.forget_moments_after(None);
            }
        }
        self.restore(machine, keyframe);
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// How often it has jumped to another moment.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub(super) fn revision(&self) -> u32 {
        self.revision
    }

    /// The bytes that keyframes may take.
    pub(super) fn keyframe_budget(&self) -> usize {
        BUDGET.saturating_sub(self.size_without_keyframes())
    }

    /// After a replay, takes its keyframes for the past.
    pub(super) fn replace_past(&mut self, keyframes: Keyframes, machine: &Machine) {
        self.keyframes = keyframes;
        self.forget_moments_after(None);
        self.note_change(machine);
    }

    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// What the player is holding down, without what lasts for one frame only.
    pub fn held_input(&self) -> Input {
        let mut input = self.inputs.on(self.frame);
        input.keep_only_held();
        input
    }

    fn keyframe(&self, machine: &Machine) -> Keyframe {
        Keyframe::of(machine, self.frame, self.revision)
    }

    fn restore(&mut self, machine: &mut Machine, keyframe: &Keyframe) {
        machine.restore(&keyframe.snapshot);
        self.frame = keyframe.frame;
        self.revision = keyframe.revision;
        self.failed_at = None;
        self.moves += 1;
        self.note_failure(machine);
    }

    fn note_failure(&mut self, machine: &Machine) {
        self.failed_at = has_failed(machine).then(|| self.failed_at.unwrap_or(self.frame));
    }

    /// Gives back what rewinding has borrowed beyond the budget.
    pub fn trim(&mut self) {
        self.thin(BUDGET);
    }

    fn thin(&mut self, budget: usize) {
        self.keyframes.thin(budget.saturating_sub(self.size_without_keyframes()));
    }

    fn size_without_keyframes(&self) -> usize {
        let kept = self.quick_save.iter().chain(&self.before_load);
        self.inputs.size() + kept.map(|moment| moment.keyframe.snapshot.size() + moment.inputs.size()).sum::<usize>()
    }
}

/// Runs a frame that nobody is to see or hear of.
pub fn run_silently(machine: &mut Machine, input: &Input) {
    machine.step(input);
    machine.take_requests();
}

pub(super) fn has_failed(machine: &Machine) -> bool {
    matches!(machine.status(), Status::Failed(_))
}
