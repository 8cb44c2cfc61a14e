//! Built-ins that a variable of the author's has replaced.

use super::Checker;
use crate::analysis::diagnostic::Rule;
use crate::analysis::index::{Occurrence, Role, Symbol, SymbolKind, Value};
use crate::analysis::library;

/// Built-ins whose results are never functions, which authors are apt to store under a built-in's name.
const GIVING_DATA: [&[u8]; 16] = [
    b"time", b"t", b"flr", b"ceil", b"abs", b"min", b"max", b"mid", b"sin", b"cos", b"sqrt", b"count", b"sub", b"stat",
    b"split", b"mget",
];

impl<'a> Checker<'a> {
    /// A global or a local with a built-in's name, which only ever gets data and is called all the same.
    pub(super) fn overwritten_built_ins(&mut self) {
        for symbol in &self.index.symbols {
            let is_variable = symbol.kind == SymbolKind::Global || symbol.kind.is_local();
            let is_called = self.index.uses(symbol).any(Occurrence::is_called);
            if !is_variable || !symbol.is_written() || !is_called || !library::is_built_in(&symbol.name) {
                continue;
            }
            let is_replacement = |it: &&Occurrence| it.role == Role::Write && it.value != Value::Nil;
            let writes: Vec<_> = self.uses_as_variable(symbol).filter(is_replacement).collect();
            if writes.is_empty() || !writes.iter().all(|write| self.is_data(write.value)) {
                continue;
            }
            let is_broken =
                |it: &&Occurrence| it.is_called() && (symbol.kind.is_local() || !self.comes_first(it, &writes));
            let calls: Vec<_> = self.uses_as_variable(symbol).filter(is_broken).collect();
            if let [call, later @ ..] = &calls[..] {
                let line = self.line_seen_from(writes[0], call);
                let complaint = format!("is called, but {line} has replaced the built-in function");
                let mut warning = self.warning(Rule::OverwrittenBuiltIn, call, &complaint);
                warning.repeats = later.iter().map(|call| self.analysis.span_of(call.token)).collect();
                self.found.push(warning.advising("give the variable another name"));
            }
        }
    }

    /// Leaves out those that may be fields of an `_ENV`.
    fn uses_as_variable(&self, symbol: &'a Symbol) -> impl Iterator<Item = &'a Occurrence> + use<'a> {
        let is_always_variable = symbol.kind.is_local() || library::is_predeclared(&symbol.name);
        self.index.uses(symbol).filter(move |it| is_always_variable || !it.is_under_own_environment)
    }

    /// Whether a call is made before all of `writes`. The top level runs once from top to bottom, and then `_init` does.
    fn comes_first(&self, call: &Occurrence, writes: &[&Occurrence]) -> bool {
        let name = call.function.and_then(|function| self.index.functions[function].name);
        let is_in_init = name.is_some_and(|name| self.index.symbol_of(name).name == b"_init");
        let is_later = |write: &&Occurrence| {
            if write.function == call.function { call.token < write.statement.end } else { write.function.is_some() }
        };
        (call.function.is_none() || is_in_init) && writes.iter().all(is_later)
    }

    fn is_data(&self, value: Value) -> bool {
        match value {
            Value::Boolean(_) | Value::Number(_) | Value::Text(_) | Value::Table | Value::Computed => true,
            Value::Result(call) => {
                let callee = self.index.symbol_of(self.index.calls[call].callee);
                callee.kind == SymbolKind::Global && GIVING_DATA.contains(&&callee.name[..])
            }
            _ => false,
        }
    }
}
