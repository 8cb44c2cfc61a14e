//! Sizes, in columns.

use kart8_console::analysis::Size;

use super::report::Report;

const HEADINGS: [&str; 3] = ["tokens", "characters", "compressed"];

/// Each file, the total and the limits.
pub fn sizes(report: &Report) -> String {
    let Some(total) = report.size else { return String::new() };
    let figures = |size: Size| [size.tokens, size.characters, size.compressed];
    let cells = |size| figures(size).map(|figure| figure.to_string());
    let mut rows = vec![("", HEADINGS.map(str::to_owned))];
    let files = report.analysis.files();
    if files.len() > 1 {
        rows.extend(files.iter().zip(report.file_sizes()).map(|(file, size)| (file.path.as_str(), cells(size))));
    }
    // Rounded up, so that only a cart that fits shows 100% or less.
    let share = |column: usize| format!("{}%", (100 * figures(total)[column]).div_ceil(figures(Size::LIMITS)[column]));
    rows.extend([("total", cells(total)), ("limit", cells(Size::LIMITS)), ("used", [0, 1, 2].map(share))]);
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let line = |(name, [tokens, characters, compressed]): (&str, [String; 3])| {
        format!("{name:width$}  {tokens:>6}  {characters:>10}  {compressed:>10}\n")
    };
    rows.into_iter().map(line).collect()
}

pub fn functions(report: &Report) -> String {
    /// One long name does not widen every row.
    const WIDEST: usize = 40;

    let functions = report.functions();
    let width = functions.iter().map(|(function, ..)| function.name.chars().count()).max().unwrap_or(0).min(WIDEST);
    let mut table = "tokens  function\n".to_owned();
    for (function, tokens, line) in functions {
        table += &format!("{tokens:>6}  {:width$}  {}:{line}\n", function.name, report.path_of(function.span.file));
    }
    table + "\n"
}
