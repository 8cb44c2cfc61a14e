//! Where the game has drawn its map, so that an editor can tell which cell lies under a pixel.

/// A cart may call `map` once for each cell.
const MOST_DRAWS: usize = 32;
/// In sixtieths of a second: time moves on before a slow cart has drawn again.
const LIFETIME: u32 = 8;

/// One call of `map`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapDraw {
    /// The x and y of its first cell.
    pub cell: (i32, i32),
    /// Where on the screen that cell begins, with the camera applied.
    pub corner: (i32, i32),
    /// Its width and height in cells.
    pub size: (i32, i32),
}

/// Those of the latest picture that had any.
#[derive(Clone, Default)]
pub struct MapDraws {
    draws: Vec<MapDraw>,
    /// The value of `Timing::sixtieths`.
    made_at: u32,
}

impl MapDraws {
    pub fn note(&mut self, draw: MapDraw, now: u32) {
        if self.made_at != now {
            self.made_at = now;
            self.draws.clear();
        }
        if self.draws.len() < MOST_DRAWS {
            self.draws.push(draw);
        }
    }

    pub fn recent(&self, now: u32) -> &[MapDraw] {
        if now.wrapping_sub(self.made_at) <= LIFETIME { &self.draws } else { &[] }
    }
}
