//! `kart8 import` of sound from another cart and from MIDI files.

#[allow(dead_code)]
mod support;

use support::Sandbox;

/// Sfx 1 is played on sfx 0, and pattern 1 loops it.
const OTHER: &str = "__sfx__\n0004000018250\n0008000024850\n__music__\n00 41424344\n03 01424344";
const KEYS: [u8; 8] = [60, 62, 64, 65, 67, 69, 71, 72];

/// Eight quarter notes at 120 a minute, with 96 pulses to each.
fn scale() -> Vec<u8> {
    let mut track: Vec<u8> = KEYS.into_iter().flat_map(|key| [0, 0x90, key, 100, 96, 0x80, key, 0]).collect();
    track.extend([0, 0xff, 0x2f, 0]);
    [b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk", &(track.len() as u32).to_be_bytes()[..], &track].concat()
}

fn exported(sandbox: &Sandbox, cart: &str, choice: &str) -> Vec<i16> {
    sandbox.run(&format!("export {cart} out.wav {choice}")).expect(0, &[]);
    hound::WavReader::open(sandbox.path("out.wav")).unwrap().samples().map(Result::unwrap).collect()
}

#[test]
fn a_midi_scale_plays_from_pattern_0_at_its_pitches_and_tempo() {
    let sandbox = Sandbox::with_cart("music(0)");
    sandbox.write("Tune.MID", scale());
    let report = sandbox.run("import game.p8 Tune.MID").printed();
    assert!(report.contains("music(0)") && report.contains("Kept 8 of 8 notes"), "{report}");
    let samples = exported(&sandbox, "game.p8", "--music 0");
    assert!((samples.len() as f64 / (4.0 * 22_050.0) - 1.0).abs() < 0.02);
    for (note, key) in samples.chunks(samples.len() / 8).zip(KEYS) {
        let cycles = note.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count();
        let hertz = cycles as f64 * 22_050.0 / note.len() as f64;
        assert!((69.0 + 12.0 * (hertz / 440.0).log2() - f64::from(key)).abs() < 0.25, "{hertz} Hz for key {key}");
    }
}

#[test]
fn music_leaves_alone_the_blank_sfx_that_the_code_plays() {
    let sandbox = Sandbox::with_cart("sfx(8) sfx 'x' sfx( 9,2) sfx10=1");
    sandbox.write("tune.mid", scale());
    sandbox.run("import game.p8 tune.mid").printed();
    assert!(sandbox.read("game.p8").contains("__music__\n04 0a424344\n"));
}

#[test]
fn sfx_and_music_of_another_cart_sound_the_same_in_free_slots() {
    let sandbox = Sandbox::with_cart("__sfx__\n0001000030050");
    sandbox.cart("other.p8", OTHER);
    let own = exported(&sandbox, "game.p8", "--sfx 0");
    assert_eq!(
        sandbox.run("import game.p8 other.p8 --sfx 1").printed(),
        "Instrument 0 is now sfx 1\nSfx 1 is now sfx 8\n"
    );
    assert_eq!(exported(&sandbox, "game.p8", "--sfx 8"), exported(&sandbox, "other.p8", "--sfx 1"));
    let report = sandbox.run("import game.p8 other.p8 --music").printed();
    assert!(report.contains("Sfx 1 was there already, as sfx 8") && report.contains("music(0)"), "{report}");
    assert_eq!(exported(&sandbox, "game.p8", "--music 0"), exported(&sandbox, "other.p8", "--music 1"));
    assert_eq!(exported(&sandbox, "game.p8", "--sfx 0"), own);
}

#[test]
fn a_refused_import_names_its_cause_and_changes_nothing() {
    let sandbox = Sandbox::with_cart("");
    sandbox.cart("other.p8", OTHER);
    sandbox.write("tune.mid", scale());
    sandbox.write("cut.mid", &scale()[..40]);
    sandbox.write("huge.mid", [scale(), vec![0; 5 << 20]].concat());
    let before = sandbox.read("game.p8");
    for (arguments, cause) in [
        ("cut.mid", "damaged or cut short"),
        ("huge.mid", "4 MiB"),
        ("tune.mid --sfx 1", "imported whole"),
        ("tune.mid -x 3", "do not apply"),
        ("other.p8", "--sfx or --music"),
        ("other.p8 --sfx 1,5", "no notes in sfx 5"),
        ("other.p8 --sfx 64", "from 0 to 63"),
        ("other.p8 --sfx 1 --music 0", "pattern 0 is empty"),
    ] {
        sandbox.run(&format!("import game.p8 {arguments}")).expect(2, &[cause]);
        assert_eq!(sandbox.read("game.p8"), before);
    }
}
