//! The warnings. Each rule says only what is nearly always a mistake, and keeps quiet where the code is too dynamic to
//! tell.

mod arguments;
mod definitions;
mod numbers;
mod overwritten;
mod portability;
mod similarity;
mod spelling;
mod standard_lua;
mod undefined;

use std::collections::HashSet;

use super::Analysis;
use super::code::{self, Code};
use super::diagnostic::{Diagnostic, Rule};
use super::index::{Index, Occurrence, Symbol, SymbolKind};
use crate::cart::p8scii;

pub fn warnings(analysis: &Analysis) -> Vec<Diagnostic> {
    let strings: Vec<_> = analysis.code.strings().map(|(_, value)| value).collect();
    let declared: Vec<_> = analysis.declared_globals().map(|name| p8scii::decode(name.as_bytes())).collect();
    let mut checker = Checker {
        analysis,
        code: &analysis.code,
        index: &analysis.code.index,
        in_strings: strings.iter().flat_map(|string| code::words(string)).collect(),
        skipped: analysis.code.skipped_names(),
        declared: declared.iter().map(Vec::as_slice).collect(),
        found: Vec::new(),
    };
    checker.no_break_spaces();
    checker.liberties();
    checker.nested_includes();
    checker.numerals();
    checker.duplicate_functions();
    checker.overwritten_built_ins();
    checker.arguments();
    // A file that is missing may hold whatever these find lacking.
    if analysis.load_errors.is_empty() {
        checker.undefined_globals();
        checker.string_methods();
        checker.misspelt_globals();
        checker.misspelt_fields();
        checker.unused_locals();
        checker.saves_without_cartdata();
    }
    checker.found
}

struct Checker<'a> {
    analysis: &'a Analysis,
    code: &'a Code,
    index: &'a Index,
    /// The words of the cart's strings, any of which it may use as a key.
    in_strings: HashSet<&'a [u8]>,
    skipped: HashSet<&'a [u8]>,
    /// The globals that a comment declares.
    declared: HashSet<&'a [u8]>,
    found: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    /// A warning about the name at `occurrence`. `complaint` follows that name.
    fn warning(&self, rule: Rule, occurrence: &Occurrence, complaint: &str) -> Diagnostic {
        let name = self.analysis.typed(occurrence.token);
        Diagnostic::warning(rule, self.analysis.span_of(occurrence.token), format!("`{name}` {complaint}")).about(name)
    }

    /// The same, at every occurrence of a symbol.
    fn warning_at_all(&self, rule: Rule, symbol: &Symbol, complaint: &str) -> Diagnostic {
        let warning = self.warning(rule, &self.index.occurrences[symbol.occurrences[0]], complaint);
        let repeats = self.index.uses(symbol).skip(1).map(|occurrence| self.analysis.span_of(occurrence.token));
        Diagnostic { repeats: repeats.collect(), ..warning }
    }

    fn symbols(&self, kind: SymbolKind) -> impl Iterator<Item = &'a Symbol> + use<'a> {
        self.index.symbols.iter().filter(move |symbol| symbol.kind == kind)
    }

    /// Whether a global or a field may be read or written in a way that the index does not show.
    fn has_hidden_uses(&self, symbol: &Symbol) -> bool {
        let name = &symbol.name[..];
        let is_dynamic = self.index.handles_environment();
        self.skipped.contains(name)
            || match symbol.kind {
                SymbolKind::Global if self.declared.contains(name) => true,
                SymbolKind::Global => {
                    is_dynamic && (self.in_strings.contains(name) || self.index.field(name).is_some())
                }
                SymbolKind::Field => {
                    self.in_strings.contains(name) || (is_dynamic && self.index.global(name).is_some())
                }
                _ => false,
            }
    }

    /// The line of `occurrence`, as seen from the file of `other`.
    fn line_seen_from(&self, occurrence: &Occurrence, other: &Occurrence) -> String {
        let (file, line) = self.analysis.layout.line_of(self.analysis.span_of(occurrence.token));
        if file == self.analysis.span_of(other.token).file {
            format!("line {}", line + 1)
        } else {
            format!("line {} of {}", line + 1, self.analysis.files()[file].path)
        }
    }
}
