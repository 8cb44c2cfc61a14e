use super::*;

/// Each diagnostic as its rule and the text that it marks.
fn findings(analysis: &Analysis) -> Vec<String> {
    let describe = |it: Diagnostic| format!("{} {}", it.rule.map_or("error", Rule::name), text_of(analysis, it.span));
    analysis.diagnostics().into_iter().map(describe).collect()
}

/// Each line of the file is code, an arrow and what is found in it, and perhaps a second arrow and the mended code.
#[test]
fn cases_give_their_findings_and_fixes() {
    let mut wrong = Vec::new();
    for line in include_str!("warnings.txt").lines().filter(|line| line.contains(" -->")) {
        let line = line.replace('¶', "\n");
        let parts: Vec<_> = line.split(" -->").map(|part| part.strip_prefix(' ').unwrap_or(part)).collect();
        let (analysis, _) = analyse(parts[0]);
        let mut got = vec![parts[0].to_owned(), findings(&analysis).join("; ")];
        let fix = analysis.diagnostics().into_iter().find_map(|diagnostic| diagnostic.fix);
        got.extend(fix.map(|fix| apply(&analysis, 0, &fix.edits)));
        if got != parts {
            wrong.push(format!("wanted {parts:?}\ngot    {got:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_bad_include_is_an_error_and_the_rest_is_still_checked() {
    let cart = format!("{HEADER}#include gone.lua\n #include a.lua\n#include a.lua:3\nfrom_gone(100000)\n");
    let (analysis, _) = analyse_files(&[("game.p8", &cart), ("a.lua", "#include b.lua"), ("b.lua", "x=)")]);
    let expected = [
        "error #include gone.lua",
        "error #include a.lua:3",
        "number-range 100000",
        "not-pico-8 #include b.lua",
        "error )",
    ];
    assert_eq!(findings(&analysis), expected);
}

#[test]
fn a_comment_silences_only_its_own_file() {
    let library = "-- kart8: ignore-file number-range\na=100000";
    let (analysis, _) = analyse_files(&[("game.lua", "#include a.lua\nb=200000"), ("a.lua", library)]);
    assert_eq!(findings(&analysis), ["number-range 200000"]);
}

#[test]
fn the_offered_comments_silence_the_warning_and_keep_the_layout() {
    let (analysis, _) = analyse("do\r\n\tprint(level)\r\nend");
    let warning = &analysis.diagnostics()[0];
    let mended: Vec<_> =
        analysis.silencers(warning, warning.span).iter().map(|fix| apply(&analysis, 0, &fix.edits)).collect();
    assert_eq!(mended[0], "do\r\n\t-- kart8: global level\r\n\tprint(level)\r\nend");
    assert_eq!(mended[1], "do\r\n\t-- kart8: ignore undefined-global\r\n\tprint(level)\r\nend");
    assert!(mended.iter().all(|code| analyse(code).0.diagnostics().is_empty()));

    let (analysis, _) = analyse("print([[a\nb]],level)");
    let warning = &analysis.diagnostics()[0];
    assert_eq!(analysis.silencers(warning, warning.span), []);
}

#[test]
fn luas_own_limits_are_errors() {
    let locals: String = (0..201).map(|n| format!("local _{n} ")).collect();
    let errors = analyse(&locals).0.diagnostics();
    assert!(errors.len() == 1 && errors[0].message.contains("too many local variables"), "{errors:?}");
}

#[test]
fn places_are_in_the_authors_own_characters() {
    let cart = format!("\u{feff}{HEADER}-- é\n?\"⬅️é🐱♥\",café\n__gfx__\n00").replace('\n', "\r\n");
    let (analysis, _) = analyse_files(&[("game.p8", &cart)]);
    let warning = &analysis.diagnostics()[0];
    assert_eq!(warning.message, "`café` is read but never defined");
    assert_eq!(analysis.locate(warning.span).to_string(), "game.p8:5:10");
    assert!(analyse("x=1 café 2").0.diagnostics()[0].message.ends_with("found '2'"));
    assert!(analyse("x=(1 café)").0.diagnostics()[0].message.ends_with("found 'café'"));
}
