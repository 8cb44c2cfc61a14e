//! Sound as a WAV file. hound takes ten instructions a sample, which is as much as making the sound.

use std::io::{self, ErrorKind, Seek, Write};

use kart8_console::hardware::sound::SAMPLE_RATE;

const SAMPLE_SIZE: u16 = 2;
/// The format counts its bytes in 32 bits.
const MAX_SIZE: usize = 27 * 3600 * SAMPLE_RATE as usize * SAMPLE_SIZE as usize;

pub struct Wav<W> {
    file: W,
    /// Of the samples so far, in bytes.
    size: usize,
    batch: Vec<[u8; SAMPLE_SIZE as usize]>,
}

impl<W: Write + Seek> Wav<W> {
    /// Until [`Self::finish`] the header claims the greatest length, so a pipe or a killed run's file still plays.
    pub fn new(mut file: W) -> io::Result<Self> {
        file.write_all(&header(MAX_SIZE as u32))?;
        Ok(Self { file, size: 0, batch: Vec::new() })
    }

    pub fn push(&mut self, samples: &[i16]) -> io::Result<()> {
        if size_of_val(samples) > MAX_SIZE - self.size {
            return Err(io::Error::new(ErrorKind::FileTooLarge, "a WAV file holds no more than 27 hours"));
        }
        self.size += size_of_val(samples);
        self.batch.clear();
        self.batch.extend(samples.iter().map(|sample| sample.to_le_bytes()));
        self.file.write_all(self.batch.as_flattened())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.file.flush()?;
        match self.file.rewind() {
            Err(error) if error.kind() == ErrorKind::NotSeekable => return Ok(()),
            rewound => rewound?,
        }
        self.file.write_all(&header(self.size as u32))?;
        self.file.flush()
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
