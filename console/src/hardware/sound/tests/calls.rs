//! `sfx()`, `music()`, PCM and the pause switch.

use super::*;

#[test]
fn sixty_frames_are_exactly_a_second_and_join_up() {
    let mut console = playing(steady(16));
    let frames: Vec<_> = (0..60).map(|_| console.frame(false)).collect();
    assert_eq!([frames[0].len(), frames[1].len()], [367, 368]);
    assert_eq!(frames.concat(), playing(steady(16)).ticks(121)[..22_050]);
}

#[test]
fn the_menu_freezes_sound_unless_the_cart_says_otherwise() {
    for (register, menu_open, is_heard) in [(0, true, false), (1, false, false), (2, true, true), (0, false, true)] {
        let mut console = playing(steady(1));
        console.ram[AUDIO_PAUSE] = register;
        assert_eq!(peak(&console.frame(menu_open)) > 0, is_heard);
        assert_eq!(console.sound.channel_row(0) > Some(0), is_heard);
    }
}

#[test]
fn an_sfx_plays_on_one_channel_at_a_time() {
    let mut console = Console::new();
    assert_eq!(
        [console.sfx(5, 2), console.sfx(5, 3), console.sfx(6, 4), console.sfx(64, 0)],
        [Some(2), Some(3), None, None]
    );
    assert_eq!(console.playing(), [None, None, None, Some(5)]);
    console.sfx(5, -2);
    assert_eq!(console.playing(), [None; 4]);
}

#[test]
fn a_channel_is_chosen_idle_first_then_from_the_music_then_by_speed() {
    let mut console = Console::new();
    console.patterns(&[[1, 2, OFF, OFF]]);
    console.write(11, steady(9));
    console.music(0, 0, 0b0001);
    assert_eq!([10, 11, 12, 13, 11].map(|n| console.sfx(n, -1)), [2, 3, 1, 2, 3].map(Some));
    console.music(0, 0, 0b1111);
    assert_eq!(console.sfx(20, -1), None);
}

#[test]
fn offset_and_length_pick_rows_through_the_loop() {
    let mut console = Console::new();
    console.write(1, Draft { loop_start: 2, loop_end: 4, ..steady(1) });
    console.sound.sfx(&console.ram, 1, 0, 1, 4);
    assert_eq!(console.watch(5, |console| console.sound.channel_row(0)), [Some(1), Some(2), Some(3), Some(2), None]);
    console.sound.sfx(&console.ram, 1, 0, 99, 0);
    assert_eq!(console.sound.channel_row(0), Some(31));
}

#[test]
fn a_released_loop_runs_out_after_its_last_audible_row() {
    let mut console = playing(Draft { loop_end: 2, ..tune(1, &[[24, 0, 5, 0]; 3]) });
    console.ticks(100);
    console.sfx(-2, 0);
    assert_eq!(console.watch(4, |console| console.sound.channel_row(0)), [Some(0), Some(1), Some(2), None]);
}

#[test]
fn music_returns_in_its_place_after_an_sfx_but_not_after_a_stop() {
    let mut console = Console::new();
    console.patterns(&[[1, 2, OFF, OFF]]);
    console.music(0, 0, 0);
    console.sound.sfx(&console.ram, 9, 0, 0, 5);
    console.ticks(5);
    assert_eq!((console.sound.channel_sfx(0), console.sound.channel_row(0)), (Some(1), Some(5)));
    console.sfx(9, 0);
    console.sfx(-1, -1);
    assert_eq!((console.playing(), console.pattern()), ([None, Some(2), None, None], Some(0)));
}

#[test]
fn the_leftmost_part_without_a_loop_sets_the_length_of_a_pattern() {
    let mut console = Console::new();
    console.write(1, Draft { loop_end: 2, ..steady(2) });
    console.write(2, Draft { loop_start: 5, ..tune(3, &[]) });
    console.write(3, Draft { loop_end: 2, ..steady(4) });
    console.patterns(&[[1, 2, 4, OFF], [OFF; 4], [1, 3, OFF, OFF]]);
    let ticks = [0, 1, 2].map(|pattern| render_music(&console.ram, pattern).len() / TICK_SAMPLES);
    assert_eq!(ticks, [15, 0, 128]);
}

#[test]
fn patterns_loop_back_and_stop() {
    let mut console = Console::new();
    console.write(1, Draft { loop_start: 1, ..steady(1) });
    console.patterns(&[[1, OFF, OFF, OFF], [1 | FLAG, OFF, OFF, OFF], [1, OFF | FLAG, OFF, OFF]]);
    assert_eq!(render_music(&console.ram, 0).len(), 3 * TICK_SAMPLES);
    console.music(0, 0, 0);
    assert_eq!(console.watch(5, Console::pattern), [0, 1, 2, 1, 2].map(Some));
    assert_eq!(console.sound.music_position(), Some(MusicPosition { pattern: 1, patterns_played: 5, ticks: 0 }));
    console.ram[MUSIC + 2 * PATTERN_SIZE + 2] |= FLAG;
    assert_eq!(console.watch(3, Console::pattern), [Some(1), Some(2), None]);
}

#[test]
fn music_fades_in_and_then_out_to_a_stop() {
    let mut console = Console::new();
    console.write(1, steady(16));
    console.patterns(&[[1, OFF, OFF, OFF]]);
    console.music(0, 1000, 0);
    assert_eq!(peak(&console.ticks(61)), 8064 / 2);
    console.music(-1, 500, 0);
    assert!(peak(&console.ticks(59)[55 * TICK_SAMPLES..]) < 500);
    assert_eq!(console.watch(2, Console::pattern), [Some(0), None]);
}

#[test]
fn pcm_drains_at_a_byte_for_four_samples() {
    let mut console = Console::new();
    assert_eq!(console.sound.queue_pcm(&[192; 3000]), 2048);
    console.ram[FEATURES] = feature::UNFILTERED_PCM;
    assert_eq!(console.ticks(4)[..6], [0, 4096, 8192, 12288, 16384, 16384]);
    assert_eq!(console.sound.pcm_queued(), 2048 - TICK_SAMPLES);
    console.sound.stop_all();
    assert_eq!(peak(&console.ticks(1)[8..]), 0);
}

#[test]
fn control_codes_write_to_an_sfx_that_is_not_playing() {
    let mut console = Console::new();
    for code in ["c0", "d0", "12", "99c"] {
        console.sound.play_control_code(&mut console.ram, code.as_bytes());
    }
    assert_eq!(console.playing(), [Some(63), Some(62), Some(12), None]);
    assert_eq!([63, 62, 12, 35].map(|n| Sfx::new(&console.ram, n).row(0).pitch()), [0, 2, 33, 33]);
}

#[test]
fn the_recent_sfx_are_different_ones_with_the_latest_first() {
    let mut console = Console::new();
    for n in [1, 2, 3, 4, 5, 6, 7, 5, 64, -1] {
        console.sfx(n, -1);
    }
    console.ticks(100);
    assert_eq!(console.sound.recent_sfx().collect::<Vec<_>>(), [5, 7, 6, 4, 3, 2]);
}
