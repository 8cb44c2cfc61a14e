//! A cart's data as it is being edited, with every step that led to it.

use kart8_console::hardware::address::ROM_END;

use super::kind::TabKind;

/// Sprites, map, flags, music and sfx, at their addresses in RAM.
pub type Data = [u8; ROM_END];

/// Whatever is changed between two calls of [`commit`](Self::commit) is one step to undo.
pub struct Document {
    data: Box<Data>,
    /// As the last step left it.
    committed: Box<Data>,
    done: Vec<Step>,
    undone: Vec<Step>,
}

struct Step {
    /// Where it was made, or `None` if it came from outside.
    tab: Option<TabKind>,
    edits: Vec<Edit>,
}

struct Edit {
    address: u16,
    old: u8,
    new: u8,
}

/// What became of an undo or a redo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undone {
    Nothing,
    StepIn(TabKind),
    OutsideChange,
}

impl Document {
    pub fn new(data: &Data) -> Self {
        Self { data: Box::new(*data), committed: Box::new(*data), done: Vec::new(), undone: Vec::new() }
    }

    pub fn data(&self) -> &Data {
        &self.data
    }

    pub fn data_mut(&mut self) -> &mut Data {
        &mut self.data
    }

    /// The data without the step that is under way.
    pub fn committed(&self) -> &Data {
        &self.committed
    }

    /// Drops the step that is under way, as a shape does each time that it is dragged further.
    pub fn revert(&mut self) {
        *self.data = *self.committed;
    }

    /// Ends the step that is under way, if it has changed anything.
    pub fn commit(&mut self, tab: Option<TabKind>) {
        if self.data == self.committed {
            return;
        }
        let mut edits = Vec::new();
        for (address, (&old, &new)) in (0..).zip(self.committed.iter().zip(self.data.iter())) {
            if old != new {
                edits.push(Edit { address, old, new });
            }
        }
        *self.committed = *self.data;
        self.done.push(Step { tab, edits });
        self.undone.clear();
    }

    pub fn undo(&mut self) -> Undone {
        let Some(step) = self.done.pop() else { return Undone::Nothing };
        let outcome = self.apply(&step, |edit| edit.old);
        self.undone.push(step);
        outcome
    }

    pub fn redo(&mut self) -> Undone {
        let Some(step) = self.undone.pop() else { return Undone::Nothing };
        let outcome = self.apply(&step, |edit| edit.new);
        self.done.push(step);
        outcome
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    fn apply(&mut self, step: &Step, byte: fn(&Edit) -> u8) -> Undone {
        for edit in &step.edits {
            self.committed[usize::from(edit.address)] = byte(edit);
        }
        self.revert();
        step.tab.map_or(Undone::OutsideChange, Undone::StepIn)
    }
}
