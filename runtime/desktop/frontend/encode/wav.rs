//! Sound as a WAV file. hound takes ten instructions a sample, which is as much as making the sound.

use std::io::{self, ErrorKind};

use kart8_console::hardware::sound::SAMPLE_RATE;

const SAMPLE_SIZE: u16 = 2;
/// The format counts its bytes in 32 bits.
const MAX_SIZE: usize = 27 * 3600 * SAMPLE_RATE as usize * SAMPLE_SIZE as usize;

#[derive(Default)]
pub struct Wav {
    /// Of the samples so far, in bytes.
    size: usize,
}

impl Wav {
    pub fn encode(samples: &[i16]) -> io::Result<Vec<u8>> {
        let mut wav = Self::default();
        let mut data = Vec::new();
        wav.push(samples, &mut data)?;
        Ok([wav.header(), data].concat())
    }

    /// It claims the greatest length, so that a pipe plays to its end.
    pub fn endless_header() -> Vec<u8> {
        header(MAX_SIZE as u32)
    }

    /// For the samples so far.
    pub fn header(&self) -> Vec<u8> {
        header(self.size as u32)
    }

    pub fn push(&mut self, samples: &[i16], out: &mut Vec<u8>) -> io::Result<()> {
        if size_of_val(samples) > MAX_SIZE - self.size {
            return Err(io::Error::new(ErrorKind::FileTooLarge, "a WAV file holds no more than 27 hours"));
        }
        self.size += size_of_val(samples);
        out.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
        Ok(())
    }
}

fn header(size: u32) -> Vec<u8> {
    const PCM: u16 = 1;
    const CHANNELS: u16 = 1;
    let format = [
        &PCM.to_le_bytes()[..],
        &CHANNELS.to_le_bytes(),
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * u32::from(SAMPLE_SIZE)).to_le_bytes(),
        &SAMPLE_SIZE.to_le_bytes(),
        &(SAMPLE_SIZE * 8).to_le_bytes(),
    ]
    .concat();
    let chunks =
        [b"WAVEfmt ", &(format.len() as u32).to_le_bytes()[..], &format, b"data", &size.to_le_bytes()].concat();
    [b"RIFF", &(chunks.len() as u32 + size).to_le_bytes()[..], &chunks].concat()
}
