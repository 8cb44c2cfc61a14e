//! Running new code a little way ahead before it is let into the run. The machine always comes back as it was.

use kart8_console::{CartError, Input, Machine, PatchReport, Picture, Status};

use crate::history::run_silently;

/// New code that fails within this many frames is not let in.
const TRIAL_FRAMES: u64 = 12;
/// A call that outlasts this many frames is taken for a loop of the cart's own, and not for a fade.
const LONGEST_CALL: u64 = 120;

/// Gives the first picture that the new code draws, or the error that it meets.
pub fn try_out(machine: &mut Machine, input: &Input) -> Result<Picture, CartError> {
    look_ahead(machine, |machine| {
        let frames_per_picture = 60 / u64::from(machine.usage().frame_rate);
        run(machine, input, frames_per_picture);
        let preview = machine.picture().clone();
        run(machine, input, TRIAL_FRAMES - frames_per_picture);
        match machine.status() {
            Status::Failed(error) => Err(error.clone()),
            _ => Ok(preview),
        }
    })
}

/// Why old code would go on running after a patch, if it would.
pub fn lasting_old_code(machine: &mut Machine, input: &Input, report: &PatchReport) -> Option<String> {
    if report.patch.is_under_way && !comes_to_rest(machine, input) {
        return Some("an edited function is in a loop of its own".to_owned());
    }
    // Every call in old code is among the misses.
    if report.misses.is_empty() || machine.looping_old_call().is_none() {
        return None;
    }
    let function = look_ahead(machine, |machine| {
        run(machine, input, LONGEST_CALL);
        machine.looping_old_call()
    })?;
    Some(format!("a coroutine would loop on in the old code of {function}"))
}

/// Whether the present update and draw will soon be over.
fn comes_to_rest(machine: &mut Machine, input: &Input) -> bool {
    look_ahead(machine, |machine| {
        (0..LONGEST_CALL).any(|_| {
            run_silently(machine, input);
            machine.is_at_rest()
        })
    })
}

fn look_ahead<T>(machine: &mut Machine, look: impl FnOnce(&mut Machine) -> T) -> T {
    let before = machine.snapshot();
    let seen = look(machine);
    machine.restore(&before);
    seen
}

fn run(machine: &mut Machine, input: &Input, frames: u64) {
    for _ in 0..frames {
        run_silently(machine, input);
    }
}
