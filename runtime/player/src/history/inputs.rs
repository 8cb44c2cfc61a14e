//! The input of every frame so far.

use std::rc::Rc;

use kart8_console::{Buttons, Clock, Input, Mouse};

/// Only changes are kept, at 32 bytes each: 7 MB for an hour in which the mouse never rests.
#[derive(Clone, Default)]
pub struct Inputs {
    changes: Vec<Change>,
    /// The frames before which the cart was restarted.
    restarts: Vec<u64>,
    clocks: Vec<(u64, Clock)>,
}

#[derive(Clone)]
struct Change {
    frame: u64,
    controls: Controls,
}

#[derive(Clone, Default, PartialEq)]
struct Controls {
    buttons: [Buttons; 8],
    mouse: Mouse,
    /// `None` on most frames, which keeps a change small.
    keyboard: Option<Rc<Keyboard>>,
}

#[derive(Clone, Default, PartialEq)]
struct Keyboard {
    keys: Vec<u8>,
    typed: String,
    pasted: Option<String>,
}

impl Inputs {
    /// Frames must come in order.
    pub fn push(&mut self, frame: u64, input: &Input, restarted: bool) {
        let Input { buttons, mouse, keys, typed, pasted, clock } = input.clone();
        let keyboard = Some(Keyboard { keys, typed, pasted }).filter(|used| *used != Keyboard::default()).map(Rc::new);
        let mut controls = Controls { buttons, mouse, keyboard };
        let last = self.changes.last().map(|change| change.controls.clone()).unwrap_or_default();
        if controls != last {
            if controls.keyboard == last.keyboard {
                controls.keyboard = last.keyboard;
            }
            self.changes.push(Change { frame, controls });
        }
        if let Some(clock) = clock {
            self.clocks.push((frame, clock));
        }
        if restarted {
            self.restarts.push(frame);
        }
    }

    pub fn on(&self, frame: u64) -> Input {
        let so_far = &self.changes[..self.changes.partition_point(|change| change.frame <= frame)];
        let Controls { buttons, mouse, keyboard } =
            so_far.last().map(|change| change.controls.clone()).unwrap_or_default();
        let Keyboard { keys, typed, pasted } = keyboard.map(Rc::unwrap_or_clone).unwrap_or_default();
        let clock = self.clocks.binary_search_by_key(&frame, |&(frame, _)| frame).ok().map(|at| self.clocks[at].1);
        Input { buttons, mouse, keys, typed, pasted, clock }
    }

    pub fn restarts_on(&self, frame: u64) -> bool {
        self.restarts.binary_search(&frame).is_ok()
    }

    /// When the date was last set, and to what.
    pub fn last_clock(&self) -> Option<(u64, Clock)> {
        self.clocks.last().copied()
    }

    /// Forgets `frame` and all later ones.
    pub fn cut(&mut self, frame: u64) {
        self.changes.truncate(self.changes.partition_point(|change| change.frame < frame));
        self.restarts.truncate(self.restarts.partition_point(|&restart| restart < frame));
        self.clocks.truncate(self.clocks.partition_point(|&(set, _)| set < frame));
    }

    /// Roughly how many bytes it holds.
    pub fn size(&self) -> usize {
        size_of_val(&*self.changes)
    }
}

#[cfg(test)]
mod tests {
    use kart8_console::Button;

    use super::*;

    #[test]
    fn every_frame_comes_back_though_only_changes_are_kept() {
        let typing = Input {
            keys: vec![4],
            typed: "a".into(),
            pasted: Some("b".into()),
            clock: Some(Clock::default()),
            ..Input::default()
        };
        let held = Input::holding(&[Button::X]);
        let frames = [Input::default(), held.clone(), held.clone(), typing.clone(), typing, held];
        let mut inputs = Inputs::default();
        for (frame, input) in (0..).zip(&frames) {
            inputs.push(frame, input, frame == 4);
        }
        assert_eq!((0..6).map(|frame| inputs.on(frame)).collect::<Vec<_>>(), frames);
        assert_eq!((inputs.size(), inputs.restarts_on(4)), (3 * 32, true));

        inputs.cut(3);
        assert_eq!((&inputs.on(4), inputs.restarts_on(4), inputs.last_clock()), (&frames[2], false, None));
    }
}
