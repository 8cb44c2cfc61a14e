//! Names that lead nowhere, and are nearly names that do.

use super::Checker;
use super::similarity::is_slip;
use crate::analysis::diagnostic::Rule;
use crate::analysis::index::{Occurrence, Symbol, SymbolKind, Value};
use crate::analysis::library::{self, CALLBACKS};
use crate::cart::p8scii;

/// Each suspect is compared with every other name.
const MOST_SUSPECTS: usize = 300;

impl Checker<'_> {
    pub(super) fn misspelt_globals(&mut self) {
        let variables =
            self.index.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Global || symbol.kind.is_local());
        let live: Vec<_> = variables.filter(|symbol| symbol.is_read && symbol.is_written()).collect();
        let unread =
            self.index.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Global || symbol.is_top_level);
        let unread: Vec<_> = unread.filter(|symbol| self.is_never_read(symbol)).collect();
        for (position, symbol) in unread.into_iter().enumerate() {
            let first = &self.index.occurrences[symbol.occurrences[0]];
            if let Some(callback) = self.callback_meant_by(symbol) {
                let warning = self.warning_at_all(Rule::MisspeltCallback, symbol, "is never called");
                self.found.push(warning.suggesting(callback));
            } else if position < MOST_SUSPECTS
                && symbol.kind == SymbolKind::Global
                && !matches!(first.value, Value::Function(_))
                && let Some(meant) =
                    live.iter().find(|other| is_slip(&symbol.name, &other.name) && self.is_in_sight(other, first))
            {
                let warning = self.warning_at_all(Rule::MisspeltWrite, symbol, "is assigned but never read");
                self.found.push(warning.suggesting(&p8scii::as_typed(&meant.name)));
            }
        }
    }

    fn is_never_read(&self, symbol: &Symbol) -> bool {
        !symbol.is_read
            && !library::is_callback(&symbol.name)
            && !library::is_built_in(&symbol.name)
            && !self.has_hidden_uses(symbol)
    }

    fn is_in_sight(&self, symbol: &Symbol, from: &Occurrence) -> bool {
        symbol.kind == SymbolKind::Global || symbol.scope.contains(&(self.code.token(from.token).start as usize))
    }

    /// The callback that an unused function nearly is, if the cart lacks it.
    pub(super) fn callback_meant_by(&self, symbol: &Symbol) -> Option<&'static str> {
        const LONGEST: usize = 12;

        let holds_function = |write: &Occurrence| matches!(write.value, Value::Function(_) | Value::Stored(..));
        if symbol.name.len() > LONGEST || !self.index.writes(symbol).any(holds_function) {
            return None;
        }
        let name = p8scii::encode(&symbol.name).to_lowercase();
        let meant = match name.trim_matches('_') {
            "update30" | "update_30" => "_update",
            "draw60" | "draw30" => "_draw",
            bare => CALLBACKS
                .into_iter()
                .find(|callback| strsim::osa_distance(bare, &callback[1..]) <= usize::from(name.starts_with('_')))?,
        };
        let rivals = if meant.starts_with("_update") { &["_update", "_update60"][..] } else { &[meant] };
        let is_rival = |other: &Symbol| {
            (other.kind == SymbolKind::Global || other.is_top_level)
                && rivals.iter().any(|rival| rival.as_bytes() == other.name)
        };
        (!self.index.symbols.iter().any(is_rival)).then_some(meant)
    }

    pub(super) fn misspelt_fields(&mut self) {
        let written: Vec<_> = self.symbols(SymbolKind::Field).filter(|field| field.is_written()).collect();
        let is_suspect = |field: &&Symbol| {
            field.is_read != field.is_written() && !field.name.starts_with(b"_") && !self.has_hidden_uses(field)
        };
        let suspects: Vec<_> = self.symbols(SymbolKind::Field).filter(is_suspect).take(MOST_SUSPECTS).collect();
        for &field in &suspects {
            if field.is_read && self.is_from_data(field, &suspects, &written) {
                continue;
            }
            let is_meant = |other: &&&Symbol| is_slip(&field.name, &other.name) && (field.is_read || other.is_read);
            if let Some(meant) = written.iter().find(is_meant) {
                let complaint =
                    if field.is_read { "is a field that nothing assigns" } else { "is a field that nothing reads" };
                let warning = self.warning_at_all(Rule::MisspeltField, field, complaint);
                self.found.push(warning.suggesting(&p8scii::as_typed(&meant.name)));
            }
        }
    }

    /// Whether a field is read from a table that has another unassigned field, which is like no assigned one. Such a
    /// table is probably filled from data, as one that another cart hands over is.
    fn is_from_data(&self, field: &Symbol, suspects: &[&Symbol], written: &[&Symbol]) -> bool {
        let owner = |symbol: &Symbol| self.index.places[self.index.occurrences[symbol.occurrences[0]].place].within;
        let mut siblings =
            suspects.iter().filter(|other| other.is_read && other.name != field.name && owner(other) == owner(field));
        self.index.has_computed_keys
            && owner(field).is_some()
            && siblings.any(|sibling| !written.iter().any(|known| is_slip(&sibling.name, &known.name)))
    }
}
