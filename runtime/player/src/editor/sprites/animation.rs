//! Blocks of sprites that follow each other on the sheet, shown in turn.

use std::iter::successors;

use crate::editor::drawing::navigator::next_block;
use crate::editor::widget::Rect;

pub const MOST_FRAMES: usize = 13;
/// Frames a second. Each lasts a whole number of ticks.
const RATES: [u32; 9] = [1, 2, 3, 4, 6, 10, 15, 30, 60];

pub struct Animation {
    /// In sprites.
    first: Rect,
    frame_count: usize,
    /// An index of [`RATES`].
    speed: usize,
    pub is_playing: bool,
    pub shows_onion_skin: bool,
}

impl Animation {
    pub fn new(first: Rect) -> Self {
        Self { first, frame_count: 1, speed: 4, is_playing: true, shows_onion_skin: false }
    }

    /// Once it has several frames it stays where it is, so that they can be edited in turn.
    pub fn follow(&mut self, chosen: Rect) {
        if self.frame_count == 1 {
            self.start_at(chosen);
        }
    }

    pub fn start_at(&mut self, first: Rect) {
        self.first = first;
    }

    pub fn change_length(&mut self, by: isize) {
        self.frame_count = self.frame_count.saturating_add_signed(by).clamp(1, MOST_FRAMES);
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(RATES.len() - 1);
    }

    pub fn rate(&self) -> u32 {
        RATES[self.speed]
    }

    pub fn frames(&self) -> Vec<Rect> {
        successors(Some(self.first), |&frame| Some(next_block(frame, 1))).take(self.frame_count).collect()
    }

    /// While it is stopped, that is the frame being edited.
    pub fn shown(&self, chosen: Rect, ticks: u32) -> Rect {
        if self.is_playing { self.frames()[(ticks / (60 / self.rate())) as usize % self.frame_count] } else { chosen }
    }

    /// The frame before `chosen`, if that is to show through.
    pub fn onion_skin(&self, chosen: Rect) -> Option<Rect> {
        let goes_round = chosen == self.first && self.frame_count > 1;
        let previous = if goes_round { self.frames()[self.frame_count - 1] } else { next_block(chosen, -1) };
        self.shows_onion_skin.then_some(previous)
    }
}
