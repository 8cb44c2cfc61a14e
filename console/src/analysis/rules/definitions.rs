//! Definitions that are lost or unused.

use std::collections::HashMap;

use super::Checker;
use crate::analysis::diagnostic::{Edit, Rule};
use crate::analysis::file::Span;
use crate::analysis::index::{Occurrence, PlaceId, Role, Symbol, SymbolKind, Value};
use crate::dialect::token::Kind;

impl Checker<'_> {
    /// Two functions stored in one place by one block, with nothing between that could have used the first.
    pub(super) fn duplicate_functions(&mut self) {
        let mut unused: HashMap<_, &Occurrence> = HashMap::new();
        let mut last_reads = HashMap::new();
        let mut last_writes: HashMap<PlaceId, _> = HashMap::new();
        let mut last_calls = HashMap::new();
        for occurrence in &self.index.occurrences {
            if occurrence.role != Role::Write {
                last_reads.insert((occurrence.symbol, occurrence.function), occurrence.token);
                // A call at the top level seldom uses a function that is defined twice; within a function, that is the point.
                if occurrence.is_called() && occurrence.function.is_some() {
                    last_calls.insert(occurrence.function, occurrence.token);
                }
                continue;
            }
            last_writes.insert(occurrence.place, occurrence.token);
            if !matches!(occurrence.value, Value::Function(_)) || !self.is_one_place(occurrence) {
                continue;
            }
            let Some(first) = unused.insert((occurrence.block, occurrence.place), occurrence) else { continue };
            let owners = std::iter::successors(self.index.places[occurrence.place].within, |&place| {
                self.index.places[place].within
            });
            let events =
                [last_reads.get(&(occurrence.symbol, occurrence.function)), last_calls.get(&occurrence.function)];
            if events
                .into_iter()
                .chain(owners.map(|owner| last_writes.get(&owner)))
                .flatten()
                .all(|&token| token < first.token)
            {
                let advice =
                    format!("this replaces the one on {}, which never runs", self.line_seen_from(first, occurrence));
                self.found.push(self.warning(Rule::DuplicateFunction, occurrence, "is defined twice").advising(advice));
            }
        }
    }

    /// Whether the same words in the same block always mean the same variable or field.
    fn is_one_place(&self, write: &Occurrence) -> bool {
        const DEEPEST: usize = 8;

        if self.code.token(write.block).kind == Kind::OpenBrace {
            return true;
        }
        let path =
            std::iter::successors(Some(self.index.places[write.place]), |place| Some(self.index.places[place.within?]));
        let mut kinds = path.take(DEEPEST).map(|place| place.name.map(|name| self.index.symbols[name].kind));
        let root = kinds.find(|&kind| kind != Some(SymbolKind::Field)).flatten();
        root.is_some_and(|root| root != SymbolKind::Global || !write.is_under_own_environment)
    }

    pub(super) fn unused_locals(&mut self) {
        for local in self.symbols(SymbolKind::Local).filter(|local| !local.is_read) {
            let declaration = &self.index.occurrences[local.occurrences[0]];
            if self.is_unread_on_purpose(local, declaration) {
                continue;
            }
            let complaint = if local.occurrences.len() > 1 { "is assigned but never read" } else { "is never used" };
            let mut warning = self.warning(Rule::UnusedLocal, declaration, complaint);
            warning = match self.removal(local, declaration) {
                Some(span) => warning.fixed_by("Remove the local", vec![Edit::new(span, "")]),
                None => warning,
            };
            self.found.push(warning.advising("remove it, or begin its name with `_`"));
        }
    }

    fn is_unread_on_purpose(&self, local: &Symbol, declaration: &Occurrence) -> bool {
        // In `local a,b=f()`, `b` cannot be had without `a`.
        let later_names = self.index.occurrences[local.occurrences[0] + 1..].iter().zip(1..);
        let mut later_names = later_names
            .take_while(|(other, count)| other.token == declaration.token + 2 * count && other.role == Role::Write);
        let is_placeholder = later_names.next().is_some_and(|(next, _)| next.value == Value::LaterResult);
        // These have a warning of their own.
        let is_reported = local.is_top_level
            && (self.index.global(&local.name).is_some_and(|global| self.is_undefined(global))
                || self.callback_meant_by(local).is_some());
        let is_marked = local.name.starts_with(b"_");
        is_marked || is_placeholder || is_reported || self.has_hidden_uses(local)
    }

    /// The statement that declares a local, if that is all it does and nothing else names the local.
    fn removal(&self, local: &Symbol, declaration: &Occurrence) -> Option<Span> {
        let tokens = declaration.statement.clone();
        let is_alone = self.code.kind_near(declaration.token, -1) != Kind::Comma
            && self.code.kind_near(declaration.token, 1) != Kind::Comma;
        if local.occurrences.len() > 1 || !is_alone {
            return None;
        }
        let begins_call = |token| {
            matches!(self.code.kind_near(token, 0), Kind::OpenParen | Kind::OpenBrace | Kind::Text)
                && matches!(self.code.kind_near(token, -1), Kind::Name | Kind::CloseParen | Kind::CloseBracket)
        };
        let has_call = !matches!(declaration.value, Value::Function(_))
            && tokens.clone().any(|token| begins_call(token) || self.code.token(token).kind == Kind::Question);
        let span = self.analysis.span_of_all(tokens.clone());
        let has_own_lines = self.analysis.begins_line(span) && self.code.token(tokens.end).begins_line;
        if has_call || !has_own_lines {
            return None;
        }
        let file = &self.analysis.files()[span.file];
        let last_line = file.line_at(span.end);
        if !file.text[span.end..file.line(last_line).end].trim().is_empty() {
            return Some(span);
        }
        Some(Span { start: file.line(file.line_at(span.start)).start, end: file.line(last_line + 1).start, ..span })
    }
}
