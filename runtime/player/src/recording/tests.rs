use std::collections::BTreeMap;
use std::fmt::Write;

use kart8_console::{Buttons, Clock, Input, Mouse};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn parse(text: &str) -> anyhow::Result<Recording> {
    Recording::parse(text.into(), "f")
}

fn any_clock() -> impl Strategy<Value = Clock> {
    any::<(i64, i32)>().prop_map(|(unix_seconds, utc_offset)| Clock { unix_seconds, utc_offset })
}

fn any_input() -> impl Strategy<Value = Input> {
    let mouse = (any::<i16>(), 0..2i16, 0..8u8, -1..=1i8);
    let texts = ("(?s).{0,4}", prop::option::of("(?s).{0,4}"));
    let parts = (any::<[u8; 8]>(), mouse, vec(any::<u8>(), 0..3), texts, prop::option::of(any_clock()));
    let busy = parts.prop_map(|(bits, (x, y, buttons, wheel), keys, (typed, pasted), clock)| Input {
        buttons: bits.map(|bits| Buttons(bits & 0x7f)),
        mouse: Mouse { x, y, buttons, wheel },
        keys,
        typed,
        pasted,
        clock,
    });
    prop_oneof![Just(Input::default()), busy]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(8), ..ProptestConfig::default() })]

    #[test]
    fn what_is_recorded_plays_back(
        spans in vec((any_input(), any::<bool>(), 1..4usize), 0..12),
        (seed, clock, parameter) in (any::<u32>(), any_clock(), "(?s).{0,8}"),
        (save_path, save) in ("(?s).{1,8}", vec(any::<u8>(), 0..8)),
    ) {
        let frames: Vec<_> = spans.iter().flat_map(|span| std::iter::repeat_n(span, span.2)).collect();
        let mut recorder = Recorder::new(&Start { seed, clock, parameter: parameter.clone(), volume: 3, has_library: false });
        for (frame, (input, restart, _)) in (0..).zip(&frames) {
            recorder.frame(frame, input, *restart);
        }
        recorder.save(&save_path, &save);
        let Some(RecordedText::Whole(text)) = recorder.take_text() else { panic!("the first text is whole") };

        let recording = parse(&(text + &last_line(frames.len() as u64))).unwrap();
        let header = &recording.header;
        prop_assert_eq!((header.seed, header.clock, header.volume), (Some(seed), Some(clock), Some(3)));
        prop_assert_eq!(header.parameter.clone().unwrap_or_default(), parameter);
        prop_assert_eq!(&header.saves, &Some(BTreeMap::from([(save_path, save)])));
        let mut playback = Playback::new(recording);
        for (frame, (input, restart, _)) in (0..).zip(&frames) {
            let cue = playback.advance(frame);
            prop_assert_eq!((&cue.input, &cue.restart), (input, restart));
        }
        prop_assert!(playback.ends_at(frames.len() as u64));
    }

    #[test]
    fn any_text_is_a_recording_or_an_error(text in "([0-9] |seed |save |param |type=|key=|mouse=|x:|[\"\\\\,#é\n0-9a])*") {
        if let Err(error) = parse(&text) {
            prop_assert!(error.to_string().starts_with("f, line "));
        }
    }
}

#[test]
fn a_long_file_stays_text_and_a_seek_agrees_with_playing_through() {
    let mut text = String::new();
    for line in 0..9000 {
        let words = if line % 1000 == 0 { format!("mouse={line},1") } else { format!("x:{}", line % 8) };
        // Each frame has two lines, and every other frame none.
        writeln!(text, "{} {words}", line / 2 * 2).unwrap();
    }
    let recording = parse(&text).unwrap();
    assert!((3..10).contains(&recording.bookmarks.len()));
    let bookmarked: Vec<_> = recording.bookmarks.iter().map(|bookmark| bookmark.frame).collect();
    let mut playback = Playback::new(recording);
    let played: Vec<_> = (0..9002).map(|frame| playback.advance(frame).input.clone()).collect();
    assert_eq!((played[8003].mouse.x, played[8003].buttons[3].0, played[8003].buttons[2].0), (8000, 32, 0));
    for frame in bookmarked.into_iter().flat_map(|frame| frame..frame + 3).chain([9001, 0]) {
        playback.seek(frame);
        assert_eq!(playback.advance(frame).input, played[frame as usize], "frame {frame}");
    }
}

#[test]
fn only_a_later_version_is_refused() {
    for text in ["5 x", "version 1\n5 x", "version 2\n5 x", "version 3\n5 x"] {
        assert_eq!(Playback::new(parse(text).unwrap()).advance(5).input.buttons[0].0, 32);
    }
    let error = format!("{:#}", parse("version 4\n5 warp").unwrap_err());
    assert_eq!(error, "f, line 1: version 4 needs a newer kart8; this one reads up to 3");
}

#[test]
fn any_line_ending_will_do() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = ["# mine", "5 x", "oops"].join(ending);
        assert!(parse(&text).unwrap_err().to_string().ends_with("line 3"), "{ending:?}");
        let mut playback = Playback::new(parse(text.trim_end_matches("oops")).unwrap());
        assert_eq!(playback.advance(5).input.buttons[0].0, 32);
    }
}

#[test]
fn an_endless_line_or_list_of_saves_is_refused() {
    let saves: String = (0..10_001).map(|number| format!("save \"{number}\"\n")).collect();
    for text in ["0".to_owned() + &" x".repeat(5 << 20), saves] {
        assert!(format!("{:#}", parse(&text).unwrap_err()).contains("limit"));
    }
}
