//! What the tests of the sfx and music editors look at and listen to.

use kart8_console::SAMPLE_RATE;
use kart8_console::hardware::sound::score::ROWS;
use kart8_player::sound::Bank;

use super::rig::Rig;

/// As the game has it.
pub fn bank(rig: &Rig) -> Bank {
    Bank::read(&rig.ram())
}

/// The notes of an sfx up to its last, with a dot for a rest.
pub fn names(bank: &Bank, sfx: u8) -> String {
    let notes = (0..ROWS).map(|row| bank.note(sfx, row));
    let names: Vec<_> = notes.map(|note| if note.is_audible() { note.name() } else { ".".to_owned() }).collect();
    names.join(" ").trim_end_matches([' ', '.']).to_owned()
}

/// Runs on, and gives what the editors send to the speakers.
pub fn heard(rig: &mut Rig, ticks: u32) -> Vec<i16> {
    let mut all = Vec::new();
    for _ in 0..ticks {
        rig.run(1);
        let mut samples = Vec::new();
        rig.screen.mix_sound(&mut samples);
        all.extend(samples);
    }
    all
}

/// That of the next tenth of a second, by its rising zero crossings. Pitch 33 is 440 Hz.
pub fn pitch_heard(rig: &mut Rig) -> u8 {
    let samples = heard(rig, 7).split_off(368);
    let rises: Vec<usize> = (1..samples.len()).filter(|&at| samples[at - 1] < 0 && samples[at] >= 0).collect();
    let hertz = f64::from(SAMPLE_RATE) * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0]) as f64;
    (33.0 + 12.0 * (hertz / 440.0).log2()).round() as u8
}

/// An sfx in the list below the game.
pub fn slot(sfx: i32) -> (i32, i32) {
    (292 + sfx % 8 * 16, 175 + sfx / 8 * 7)
}
