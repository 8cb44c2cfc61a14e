//! Sound as a WAV file.

use std::io::{self, ErrorKind, Seek, Write};

use hound::{SampleFormat, WavSpec, WavWriter};
use kart8_console::hardware::sound::SAMPLE_RATE;

/// The format counts its bytes in 32 bits.
const MAX_SAMPLES: u32 = 27 * 3600 * SAMPLE_RATE;

pub struct Wav<W: Write + Seek>(WavWriter<W>);

impl<W: Write + Seek> Wav<W> {
    pub fn new(file: W) -> io::Result<Self> {
        let spec =
            WavSpec { channels: 1, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        WavWriter::new(file, spec).map(Self).map_err(io::Error::other)
    }

    pub fn push(&mut self, samples: &[i16]) -> io::Result<()> {
        if self.0.len() >= MAX_SAMPLES {
            return Err(io::Error::new(ErrorKind::FileTooLarge, "a WAV file holds no more than 27 hours"));
        }
        let mut batch = self.0.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|&sample| batch.write_sample(sample));
        batch.flush().map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finalize().map_err(io::Error::other)
    }
}
