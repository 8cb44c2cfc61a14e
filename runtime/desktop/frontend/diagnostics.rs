//! Mistakes, shown on standard error with the line that holds them.

use std::io::{self, IsTerminal};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use kart8_console::{CartError, Location, Machine, StackFrame};

use crate::platform::terminal::{self, escape_controls};

/// Code copied from a web page often has it, and nothing shows the difference.
const NO_BREAK_SPACE: char = '\u{a0}';
const NO_BREAK_SPACE_ADVICE: &str = "PICO-8 reads a no-break space as the letters `るき`: type a plain space instead";

const MAX_CALLS_SHOWN: usize = 16;
const MAX_LOCALS_SHOWN: usize = 12;
const MAX_MESSAGE_LENGTH: usize = 2000;

/// Reports a cart's error. `folder` is the cart's folder as the user would write it, so that paths can be clicked.
pub fn report(error: &CartError, folder: &Path) {
    report_with_locals(error, None, folder);
}

/// `machine` is one that has stopped with this error.
pub fn report_with_locals(error: &CartError, machine: Option<&Machine>, folder: &Path) {
    let message: String = error.message.chars().take(MAX_MESSAGE_LENGTH).collect();
    let title = Level::ERROR.with_name(error.kind.to_string()).primary_title(escape_controls(&message));
    let mut group = Group::with_title(title);
    if let Some(location) = &error.location {
        let advice = location.source_line.contains(NO_BREAK_SPACE).then(|| Level::HELP.message(NO_BREAK_SPACE_ADVICE));
        group = group.element(snippet(location, folder)).elements(advice);
    }
    let calls =
        describe_stack(&error.stack, machine, folder).into_iter().map(|call| Level::NOTE.no_name().message(call));
    show(group.elements(calls));
}

/// Says where the debugger has stopped the cart.
pub fn report_stop(description: &str, call: Option<StackFrame>, folder: &Path) {
    terminal::say(description);
    if let Some(StackFrame { function, location }) = call {
        // A minified cart has lines of thousands of characters.
        let before = (location.column as usize).saturating_sub(60);
        let code: String = location.source_line.chars().skip(before).take(120).collect();
        let code = code.trim();
        terminal::say(&format!("  in {function} at {}:{}: {code}", path_of(&location, folder), location.line));
    }
}

/// Lists the calls under way, with their locals.
pub fn report_calls(machine: &Machine, folder: &Path) {
    let count = machine.call_count();
    for (index, StackFrame { function, location }) in machine.calls(0..2 * MAX_CALLS_SHOWN).iter().enumerate() {
        let locals = describe_locals(machine, index, usize::MAX);
        terminal::say(&format!("{index}: in {function} at {}:{}{locals}", path_of(location, folder), location.line));
    }
    if count == 0 {
        terminal::say("the cart is between two frames; :next stops it in the next one");
    } else if count > 2 * MAX_CALLS_SHOWN {
        terminal::say(&format!("and {} more calls", count - 2 * MAX_CALLS_SHOWN));
    }
}

/// Each on a line of its own, after a line break.
fn describe_locals(machine: &Machine, call: usize, most: usize) -> String {
    let locals = machine.locals(call);
    let mut text = String::new();
    for local in locals.iter().take(most) {
        text += &format!("\n    {} = {:.100}", local.name, local.value);
    }
    if locals.len() > most {
        text += &format!("\n    and {} more", locals.len() - most);
    }
    escape_controls(&text)
}

/// Writes a report to standard error, in colour on a terminal.
pub fn show(group: Group<'_>) {
    let coloured = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    terminal::say_styled(&renderer.render(&[group]));
}

/// The source line of `location`, with the word at its column marked.
pub fn snippet(location: &Location, folder: &Path) -> Snippet<'static, annotate_snippets::Annotation<'static>> {
    let line = escape_controls(&location.source_line);
    let start = line.char_indices().nth(location.column.saturating_sub(1) as usize).map_or(line.len(), |(at, _)| at);
    let word = line[start..].split(|character: char| !character.is_alphanumeric() && character != '_').next();
    let end = start + word.map_or(0, str::len);
    Snippet::source(line)
        .line_start(location.line as usize)
        .path(path_of(location, folder))
        .annotation(AnnotationKind::Primary.span(start..end))
}

fn describe_stack(stack: &[StackFrame], machine: Option<&Machine>, folder: &Path) -> Vec<String> {
    let mut passed = 0;
    let describe = |calls: &[StackFrame]| {
        let locals = machine.and_then(|machine| {
            let from_outermost = machine.call_count().checked_sub(stack.len() - passed);
            let is_this_call = |&call: &usize| machine.calls(call..call + 1).first() == calls.first();
            let call = [Some(passed), from_outermost].into_iter().flatten().find(is_this_call)?;
            Some(describe_locals(machine, call, MAX_LOCALS_SHOWN))
        });
        let locals = locals.unwrap_or_default();
        passed += calls.len();
        let StackFrame { function, location } = &calls[0];
        // The console keeps only the two ends of a deep stack, so a count would mislead.
        let times = if calls.len() > 1 { " (repeatedly)" } else { "" };
        format!("in {} at {}:{}{times}{locals}", escape_controls(function), path_of(location, folder), location.line)
    };
    let mut runs =
        stack.chunk_by(|one, other| (&one.function, one.location.line) == (&other.function, other.location.line));
    let mut lines: Vec<_> = runs.by_ref().take(MAX_CALLS_SHOWN).map(describe).collect();
    lines.extend(runs.next().map(|_| "and more calls".to_owned()));
    lines
}

fn path_of(location: &Location, folder: &Path) -> String {
    escape_controls(&folder.join(&location.file).to_string_lossy())
}
