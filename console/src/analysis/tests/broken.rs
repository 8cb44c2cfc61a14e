//! Any text gets answers, and they agree with the console.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Status;

#[rustfmt::skip]
const PARTS: &[&str] = &[
    "a", "b", "t", "spr", "self", "_ENV", "math", "a=1", "a.b", "f()", "1", "0x", "1..", "99999", "⬅️", "⬅", "é", "\u{a0}",
    "function", "function f(a)", "end", "if", "if (a)", "then", "else", "elseif", "for", "for a in", "do", "while",
    "repeat", "until", "local", "return", "goto", "break", "::", "(", ")", "{", "}", "[", "]", ",", ";", ".", ":", "=",
    "+=", "-", "...", "?", "'", "'s'", "\\", "[[", "]]", "--", "--[[", "--[=[", "-- kart8: ignore", "`", " ", " ", " ",
    "\n", "\n", "\r\n", "\r", "\n#include lib.lua\n", "\n-->8\n", "\n__gfx__\n", "\n__lua__\n",
];

fn code() -> impl Strategy<Value = String> {
    prop::collection::vec((select(PARTS), select(&["", " "][..])), 0..14)
        .prop_map(|parts| parts.into_iter().flat_map(|(part, gap)| [part, gap]).collect())
}

fn ask_everything(analysis: &Analysis) {
    for diagnostic in analysis.diagnostics() {
        analysis.locate(diagnostic.span);
        for fix in analysis.silencers(&diagnostic, diagnostic.span).iter().chain(&diagnostic.fix) {
            apply(analysis, diagnostic.span.file, &fix.edits);
        }
    }
    for item in analysis.outline() {
        assert!(text_of(analysis, item.span).contains(text_of(analysis, item.name_span)));
    }
    analysis.file_sizes();
    for (file, source) in analysis.files().iter().enumerate() {
        for offset in (0..=source.text.len()).filter(|&offset| source.text.is_char_boundary(offset)) {
            let cursor = Cursor { file, offset };
            if let Some(Completions::Words { typed, .. }) = analysis.completions(cursor) {
                text_of(analysis, typed);
            }
            analysis.describe(cursor);
            analysis.call_at(cursor);
            analysis.definitions(cursor);
            analysis.references(cursor);
            let _ = analysis.rename(cursor, "z");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_question_has_an_answer(cart in code(), library in code(), script in code()) {
        let cart = format!("{HEADER}{cart}");
        ask_everything(&analyse_files(&[("game.p8", &cart), ("lib.lua", &library), ("tests/a.lua", &script)]).0);
    }

    #[test]
    fn there_is_an_error_exactly_when_the_cart_cannot_start(code in code()) {
        let files = MemoryFiles::default().with("game.lua", code + "\n").with("lib.lua", "a=1");
        let has_error = Analysis::of(&files, "game.lua").diagnostics().iter().any(|it| it.severity == Severity::Error);
        let machine = Machine::new(files, "game.lua", Options::default()).unwrap();
        prop_assert_eq!(has_error, matches!(machine.status(), Status::Failed(_)));
    }
}
