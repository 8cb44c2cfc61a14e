//! What PICO-8 refuses, or reads otherwise than it looks.

use super::Checker;
use crate::analysis::diagnostic::{Diagnostic, Edit, Rule, Severity};
use crate::analysis::file::Span;
use crate::dialect::mistake::Liberty;

const NO_BREAK_SPACE: &str = "\u{a0}";

impl Checker<'_> {
    pub(super) fn liberties(&mut self) {
        let analysis = self.analysis;
        for &liberty in &self.code.syntax.liberties {
            let warning = |span, message| Diagnostic::warning(Rule::NotPico8, span, message);
            self.found.push(match liberty {
                Liberty::CodeAfterPrint(token) => {
                    warning(analysis.span_of(token), "PICO-8 allows only a comment after the arguments of `?`")
                        .advising("begin a new line here, or write `print(...)`")
                }
                Liberty::PrintRunsOn(token) => {
                    warning(analysis.span_of(token), "PICO-8 ends the arguments of `?` with their line")
                        .advising("join the lines, or write `print(...)`")
                }
                Liberty::LooseCondition { first, last } => {
                    let edits =
                        vec![Edit::before(analysis.span_of(first), "("), Edit::after(analysis.span_of(last), ")")];
                    let message = "PICO-8 wants the whole condition of a one-line `if` or `while` in parentheses";
                    warning(analysis.span_of_all(first..last + 1), message).fixed_by("Add the parentheses", edits)
                }
            });
        }
    }

    pub(super) fn nested_includes(&mut self) {
        let cart_inclusions = self.analysis.inclusions().take(self.analysis.sources[0].inclusions().len());
        for (_, span) in cart_inclusions.filter(|(inclusion, _)| inclusion.is_nested) {
            let warning =
                Diagnostic::warning(Rule::NotPico8, span, "PICO-8 does not follow an `#include` in an included file");
            self.found.push(warning.advising("move it to the cart, or share a copy made by `kart8 convert`"));
        }
    }

    /// One warning for each file. Indenting with them silently renames the variable that a line assigns.
    pub(super) fn no_break_spaces(&mut self) {
        for (file, source) in self.analysis.files().iter().enumerate() {
            let spans = source.text.match_indices(NO_BREAK_SPACE).map(|(start, space)| Span {
                file,
                start,
                end: start + space.len(),
            });
            let spans: Vec<_> = spans.filter(|span| self.analysis.layout.offset(span.cursor()).is_some()).collect();
            let Some(&first) = spans.first() else { continue };
            let warning = Diagnostic {
                severity: Severity::Warning,
                ..Diagnostic::error(first, "this file holds a no-break space")
            };
            let edits = spans.into_iter().map(|span| Edit::new(span, " ")).collect();
            let advice = "PICO-8 reads a no-break space as the letters `るき`: type a plain space instead";
            self.found.push(warning.advising(advice).fixed_by("Change them all to plain spaces", edits));
        }
    }
}
