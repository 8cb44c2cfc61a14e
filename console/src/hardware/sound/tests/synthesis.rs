//! Effects, instruments, filters and registers.

use super::*;

fn steps(console: &mut Console, ticks: usize) -> Vec<u32> {
    console.watch(ticks, |console| console.tone().step)
}

fn amplitudes(console: &mut Console, ticks: usize) -> Vec<i32> {
    console.watch(ticks, |console| console.tone().amplitude)
}

#[test]
fn pitch_33_is_440_hertz() {
    assert_eq!(cycles(&playing(steady(16)).ticks(121)[..22_050]), 440);
}

#[test]
fn a_note_fades_in_and_out_over_64_samples() {
    let samples = playing(tune(1, &[[0, SQUARE, 7, 0]])).ticks(2);
    assert_eq!([0, 32, 64, 183, 215, 247].map(|i| samples[i]), [0, -4032, -8064, 8064, 4032, 0]);
}

#[test]
fn a_slide_comes_from_the_row_before_or_from_middle_c() {
    assert_eq!(steps(&mut playing(tune(2, &[[48, 0, 7, 1], [0, 0, 7, 1]])), 4), [777, 1554, 3108, 777]);
    assert_eq!(amplitudes(&mut playing(tune(2, &[[9, 0, 2, 0], [9, 0, 0, 1]])), 5), [4608, 4608, 4608, 2304, 0]);
}

#[test]
fn a_slide_on_row_0_comes_from_middle_c_on_every_turn_of_a_loop() {
    let looping = Draft { loop_end: 2, ..tune(2, &[[48, 0, 7, 1], [0, 0, 1, 0]]) };
    assert_eq!(steps(&mut playing(looping.clone()), 8), [777, 1554, 194, 194].repeat(2));
    assert_eq!(amplitudes(&mut playing(looping), 8), [16128, 16128, 2304, 2304].repeat(2));
}

#[test]
fn vibrato_drop_and_fades_move_once_a_tick() {
    assert_eq!(steps(&mut playing(tune(3, &[[24, 0, 7, 2]; 2])), 6), [777, 777, 783, 783, 789, 789]);
    assert_eq!(steps(&mut playing(tune(3, &[[24, 0, 7, 3]])), 3), [777, 518, 259]);
    assert_eq!(amplitudes(&mut playing(tune(2, &[[9, 0, 2, 4], [9, 0, 2, 5]])), 4), [0, 2304, 4608, 2304]);
}

#[test]
fn an_arpeggio_borrows_the_pitches_of_silent_rows() {
    let mut console = playing(tune(8, &[[0, 0, 7, 6], [24, 0, 0, 0], [33, 0, 0, 0], [48, 0, 0, 0]]));
    assert_eq!(steps(&mut console, 8), [194, 194, 777, 777, 1307, 1307, 3108, 3108]);
}

#[test]
fn an_instrument_restarts_on_a_new_pitch_and_a_drop_inverts_that() {
    let mut console = playing(tune(1, &[[24, 8, 7, 0], [24, 8, 7, 0], [24, 8, 7, 3], [36, 8, 7, 3], [12, 8, 7, 0]]));
    console.write(0, tune(1, &[[24, 0, 7, 0], [36, 0, 1, 0], [0, 0, 1, 0]]));
    let tones = console.watch(5, |console| (console.tone().step, console.tone().amplitude));
    assert_eq!(tones, [(777, 16128), (1554, 2304), (777, 16128), (3108, 2304), (388, 16128)]);
}

#[test]
fn a_drawn_bass_waveform_sounds_an_octave_down() {
    let mut console = playing(Draft { rows: vec![Row::new(33, 8, 7, 0); 32], ..steady(16) });
    console.write(0, Draft { loop_start: FLAG, ..tune(1, &[]) });
    console.ram[SFX..][..32].fill(-64i8 as u8);
    console.ram[SFX + 32..][..32].fill(64);
    let samples = console.ticks(121);
    assert_eq!((cycles(&samples[..22_050]), peak(&samples)), (220, 8064));
}

#[test]
fn reverb_echoes_at_half_level_until_nothing_is_left() {
    for (filters, delay) in [(24, 366), (48, 732)] {
        let mut console = playing(Draft { filters, ..tune(1, &[[0, SQUARE, 7, 0]]) });
        let samples = console.ticks(80);
        assert_eq!([0, 1, 2].map(|echo| samples[100 + echo * delay]), [-8064, -4032, -2016]);
        assert_eq!(peak(&console.ticks(4)), 0);
    }
}

#[test]
fn dampen_rounds_off_an_edge() {
    // At pitch 0 the square rises on sample 169.
    let edge = |filters| playing(Draft { filters, ..tune(1, &[[0, SQUARE, 7, 0]]) }).ticks(1)[169];
    assert_eq!([0, 72, 144].map(edge), [8064, 0, -4029]);
}

#[test]
fn noise_is_as_loud_as_in_recordings() {
    for (pitch, recorded) in [(0, 0.38), (24, 0.45), (48, 0.75)] {
        let samples = playing(tune(64, &[[pitch, 6, 2, 0]; 32])).ticks(2000);
        let power = samples.iter().map(|&sample| (f64::from(sample) / 4608.0).powi(2)).sum::<f64>();
        let loudness = (power / samples.len() as f64).sqrt();
        assert!((loudness - recorded).abs() < 0.04, "pitch {pitch} has an RMS of {loudness}");
    }
}

#[test]
fn noiz_holds_each_value_for_longer_at_lower_pitches() {
    let samples = playing(Draft { filters: 2, ..tune(9, &[[60, 6, 7, 0]]) }).ticks(2);
    assert!(samples[64..364].chunk_by(|a, b| a == b).all(|run| run.len() == 4));
}

#[test]
fn four_loud_channels_are_limited() {
    let mut console = Console::new();
    for n in 0..4 {
        console.sfx(n, n);
    }
    assert_eq!(peak(&console.ticks(2)), 24_576 + (4 * 8064 - 24_576) / 128);
}

#[test]
fn registers_slow_lower_and_distort_their_own_channel() {
    let played = |address: usize, bits| {
        let mut console = playing(steady(16));
        console.ram[address] = bits;
        let samples = console.ticks(121);
        (cycles(&samples[64..22_050]), console.sound.channel_row(0), peak(&samples))
    };
    assert_eq!(played(AUDIO_CLOCK, 0x01), (219, Some(3), 8064));
    assert_eq!(played(AUDIO_CLOCK, 0x10), (219, Some(7), 8064));
    assert_eq!(played(AUDIO_CLOCK, 0xee), played(AUDIO_CLOCK, 0));
    assert_eq!([0x01, 0x10].map(|bits| played(AUDIO_DISTORT, bits).2), [4681, 9362]);
}

#[test]
fn a_drop_within_an_instrument_moves_in_256ths() {
    let mut console = playing(tune(9, &[[24, 8, 7, 0]]));
    console.write(0, tune(9, &[[12, 0, 7, 3]]));
    assert_eq!(steps(&mut console, 7), [388, 344, 301, 257, 215, 171, 128], "as measured in a recording");
}

#[test]
fn a_silent_row_resets_the_phase_but_the_end_of_an_sfx_does_not() {
    let note = [0, SQUARE, 7, 0];
    let mut console = playing(tune(1, &[note, [0; 4], note]));
    let samples = console.ticks(9);
    assert_eq!(samples[..183], samples[366..549]);
    console.sfx(8, 0);
    // The note and its fade have taken 183 + 64 samples of a cycle of 338.
    assert_eq!(console.ticks(1)[90..92], [8064, -8064]);
}

#[test]
fn loud_noise_crackles_unless_it_buzzes() {
    let jumps = |filters| {
        let samples = playing(Draft { filters, ..tune(200, &[[0, 6, 7, 0]]) }).ticks(100);
        samples[64..].windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 2300).count()
    };
    assert!((200..500).contains(&jumps(0)) && jumps(4) == 0);
}
