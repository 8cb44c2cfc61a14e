//! The random numbers of a start-up, kept by the place that drew them.
//!
//! Hot reload compares the start-ups of a cart before and after an edit. Each place in the new code draws what it drew
//! in the old, so that ten more stars do not move every random thing that is made after them.

use std::collections::HashMap;

use super::Board;
use crate::hardware::address::RANDOM_STATE;
use crate::lua::Site;

/// How many of the innermost calls tell one place from another.
const DEEPEST: usize = 8;
/// Later draws are neither kept nor repeated.
const MOST_DRAWS: usize = 1 << 18;

type GeneratorState = [u8; 8];

/// For each place, the state of the generator before each of its draws.
#[derive(Clone, Default)]
pub struct DrawLog(HashMap<Place, Vec<GeneratorState>>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Place {
    /// As the last `srand` left the generator, so that another seed gives other numbers.
    seed: GeneratorState,
    /// A token for each call under way.
    calls: Vec<u32>,
}

#[derive(Clone, Default)]
pub struct Draws {
    earlier: DrawLog,
    pub made: DrawLog,
    count: usize,
    seed: GeneratorState,
    after_last_draw: Option<GeneratorState>,
}

impl Draws {
    pub fn repeating(earlier: DrawLog) -> Self {
        Self { earlier, ..Self::default() }
    }
}

impl DrawLog {
    /// Roughly, in bytes.
    pub fn size(&self) -> usize {
        self.0.values().map(|states| 2 * size_of::<Place>() + size_of_val(states.as_slice())).sum()
    }

    /// The log for an edited program, without the places whose tokens are gone.
    pub fn moved(&self, new_token: impl Fn(u32) -> Option<u32>) -> Self {
        let mut moved = HashMap::new();
        for (place, states) in &self.0 {
            if let Some(calls) = place.calls.iter().map(|&token| new_token(token)).collect() {
                moved.insert(Place { seed: place.seed, calls }, states.clone());
            }
        }
        Self(moved)
    }
}

impl Board {
    /// Notes a draw that is about to be made, and sets the generator as it stood for the same draw before the edit.
    pub fn before_draw(&mut self, sites: &[Site]) {
        let mut state = self.generator_state();
        let Some(draws) = self.draws.as_mut().filter(|draws| draws.count < MOST_DRAWS) else { return };
        draws.count += 1;
        if draws.after_last_draw != Some(state) {
            draws.seed = state;
        }
        let token = |site: &Site| Some(self.chunks.get(site.chunk)?.emitted.token_on(site.line));
        let place = Place { seed: draws.seed, calls: sites.iter().take(DEEPEST).filter_map(token).collect() };
        let earlier = draws.earlier.0.get(&place);
        let made = draws.made.0.entry(place).or_default();
        if let Some(&repeated) = earlier.and_then(|earlier| earlier.get(made.len())) {
            state = repeated;
        }
        made.push(state);
        self.ram[RANDOM_STATE..][..state.len()].copy_from_slice(&state);
    }

    pub fn after_draw(&mut self) {
        let state = self.generator_state();
        if let Some(draws) = &mut self.draws {
            draws.after_last_draw = Some(state);
        }
    }

    fn generator_state(&self) -> GeneratorState {
        self.ram.peek_bytes(RANDOM_STATE as u16)
    }
}
