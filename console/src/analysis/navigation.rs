//! Where names are defined and used.

use super::Analysis;
use super::description::NameKind;
use super::file::{Cursor, Span};
use super::index::{OccurrenceId, Role, SymbolKind, Value};

/// A place where a name stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Reference {
    /// The name.
    pub span: Span,
    /// It is given a value there.
    pub is_write: bool,
}

/// A named function, a global or a top-level local.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlineItem {
    /// As it is defined, such as `ship:fly`.
    pub name: String,
    /// What kind of name it is.
    pub kind: NameKind,
    /// The last word of the name.
    pub name_span: Span,
    /// The whole definition, which holds the name.
    pub span: Span,
    /// How many tokens a function takes, those inside it included.
    pub tokens: Option<usize>,
}

impl Analysis {
    /// Where the name at a cursor is defined, or the start of the file that an `#include` line there names.
    pub fn definitions(&self, cursor: Cursor) -> Vec<Span> {
        if let Some((inclusion, _)) = self.inclusions().find(|(_, span)| span.holds(cursor)) {
            let file = inclusion.outcome.as_ref().ok().and_then(|path| self.layout.find(path));
            return Vec::from_iter(file.map(|file| Span { file, start: 0, end: 0 }));
        }
        let Some(occurrence) = self.occurrence_at(cursor) else { return Vec::new() };
        let definitions = self.defining_occurrences(occurrence).into_iter();
        let mut spans: Vec<_> = definitions.map(|id| self.span_of(self.code.index.occurrences[id].token)).collect();
        spans.sort_unstable();
        spans.dedup();
        spans
    }

    /// Every place where the name at a cursor stands for the same thing. For a field, that is each field of its name.
    pub fn references(&self, cursor: Cursor) -> Vec<Reference> {
        let Some(occurrence) = self.occurrence_at(cursor) else { return Vec::new() };
        let uses = self.code.index.uses(self.code.index.symbol_of(occurrence));
        let mut references: Vec<_> =
            uses.map(|it| Reference { span: self.span_of(it.token), is_write: it.role != Role::Read }).collect();
        references.sort_unstable();
        references.dedup();
        references
    }

    /// The named functions, and the first definition of each other global and top-level local, in the order of the code.
    pub fn outline(&self) -> Vec<OutlineItem> {
        let index = &self.code.index;
        let mut items = Vec::new();
        for (id, occurrence) in index.occurrences.iter().enumerate() {
            let symbol = &index.symbols[occurrence.symbol];
            let is_global = symbol.kind == SymbolKind::Global && !occurrence.is_under_own_environment;
            let function = if let Value::Function(function) = occurrence.value {
                Some(&index.functions[function].tokens)
            } else {
                None
            };
            if function.is_none() && !(symbol.first_write == Some(id) && (is_global || symbol.is_top_level)) {
                continue;
            }
            let name_span = self.span_of(occurrence.token);
            let whole =
                function.map_or(name_span, |tokens| self.span_of_all(tokens.start.min(occurrence.token)..tokens.end));
            items.push(OutlineItem {
                name: self.full_name(occurrence),
                kind: if function.is_some() { NameKind::Function } else { NameKind::of(symbol.kind) },
                name_span,
                span: if whole.holds(name_span.cursor()) && name_span.end <= whole.end { whole } else { name_span },
                tokens: function.map(|tokens| self.count_tokens(tokens.clone())),
            });
        }
        items
    }

    pub(super) fn occurrence_at(&self, cursor: Cursor) -> Option<OccurrenceId> {
        self.code.occurrence_at(self.offset_in_code(cursor)?)
    }

    /// The writes that a reader would call the definition: the functions if there are any, and else the first.
    pub(super) fn defining_occurrences(&self, id: OccurrenceId) -> Vec<OccurrenceId> {
        let index = &self.code.index;
        let occurrence = &index.occurrences[id];
        if matches!(occurrence.value, Value::Function(_)) {
            return vec![id];
        }
        let mut symbol = index.symbol_of(id);
        if !symbol.is_written() && index.handles_environment() {
            let twin = match symbol.kind {
                SymbolKind::Global if occurrence.is_under_own_environment => index.field(&symbol.name),
                SymbolKind::Field => index.global(&symbol.name),
                _ => None,
            };
            symbol = twin.unwrap_or(symbol);
        }
        let mut writes = symbol.occurrences.clone();
        writes.retain(|&other| index.occurrences[other].role == Role::Write);
        let is_own = |other: &OccurrenceId| index.occurrences[*other].place == occurrence.place;
        let is_function = |other: &OccurrenceId| matches!(index.occurrences[*other].value, Value::Function(_));
        let is_field = symbol.kind == SymbolKind::Field;
        let is_one_table = is_field && index.places[occurrence.place].within.is_some() && writes.iter().any(is_own);
        if is_one_table {
            writes.retain(is_own);
        }
        if symbol.kind != SymbolKind::Parameter && writes.iter().any(is_function) {
            writes.retain(is_function);
        } else if !is_field || is_one_table {
            let at_top_level = writes.iter().copied().find(|&other| index.occurrences[other].function.is_none());
            writes = Vec::from_iter(at_top_level.or(writes.first().copied()));
        }
        writes
    }
}
