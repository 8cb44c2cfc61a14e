//! A patch's report, for the log and for the few lines over the picture.

use kart8_console::PatchReport;

pub const REPLAY_KEY: &str = "ctrl-b";

/// Of the changes, and of the first miss, so that the key still fits in the four lines of a notice.
const BRIEF_LENGTH: usize = 48;

pub fn full_notice(report: &PatchReport, frame: u64) -> String {
    let mut notice = format!("patched at frame {frame}: {}", changes(report));
    for miss in &report.misses {
        notice += &format!("; {miss:.200}");
    }
    if !report.misses.is_empty() {
        notice += &format!(" ({REPLAY_KEY} or :replay runs the edit from the start)");
    }
    notice
}

pub fn brief_notice(report: &PatchReport) -> String {
    match report.misses.first() {
        None => format!("patched: {}", shortened(&changes(report), 2 * BRIEF_LENGTH)),
        Some(miss) => {
            let changes = shortened(&changes(report), BRIEF_LENGTH - "patched: ".len() - 8);
            format!("patched: {changes}; {}; {REPLAY_KEY} replays", shortened(miss, BRIEF_LENGTH))
        }
    }
}

fn changes(report: &PatchReport) -> String {
    match (report.changes.is_empty(), report.misses.is_empty()) {
        (false, _) => format!("{:.1000}", report.changes.join(", ")),
        (true, false) => "no value changed".to_owned(),
        (true, true) => "nothing to change".to_owned(),
    }
}

/// Cuts between words, since part of a number would be another number.
fn shortened(text: &str, length: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(length) else { return text.to_owned() };
    let kept = &text[..end];
    let end = kept.rfind(", ").or_else(|| kept.rfind(' ')).unwrap_or(end);
    format!("{}...", &text[..end])
}
