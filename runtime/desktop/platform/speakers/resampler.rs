//! Brings the console's 22050 Hz to the device's rate, at the speed that the queue asks for.

use kart8_console::hardware::sound::SAMPLE_RATE;

use super::queue::Queue;

pub struct Resampler {
    /// Console samples for each of the device's.
    ratio: f32,
    window: [f32; 4],
    /// How far the output lies between the middle two samples of the window.
    between: f32,
}

impl Resampler {
    pub fn new(device_rate: u32) -> Self {
        Self { ratio: SAMPLE_RATE as f32 / device_rate as f32, window: [0.0; 4], between: 0.0 }
    }

    pub fn fill(&mut self, queue: &mut Queue, out: &mut [f32]) {
        let stride = self.ratio * queue.speed();
        for sample in out {
            self.between += stride;
            while self.between >= 1.0 {
                self.between -= 1.0;
                let [_, b, c, d] = self.window;
                self.window = [b, c, d, queue.pop()];
            }
            *sample = catmull_rom(self.window, self.between);
        }
    }
}

fn catmull_rom([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_passes_through_its_samples_and_follows_a_parabola() {
        assert_eq!([0.0, 0.5, 1.0].map(|t| catmull_rom([1.0, 0.0, 1.0, 4.0], t)), [0.0, 0.25, 1.0]);
    }
}
