//! Globals that are read but never given a value.

use std::collections::{BTreeSet, HashMap};

use super::Checker;
use super::similarity::Dictionary;
use crate::analysis::diagnostic::Rule;
use crate::analysis::index::{Symbol, SymbolKind};
use crate::analysis::{code, library};
use crate::cart::p8scii;
use crate::dialect::ENVIRONMENT;

/// Finding a suggestion takes a look at every name in the cart.
const MOST_SUGGESTIONS: usize = 100;

impl Checker<'_> {
    pub(super) fn undefined_globals(&mut self) {
        let mut undefined: Vec<_> =
            self.symbols(SymbolKind::Global).filter(|symbol| self.is_undefined(symbol)).collect();
        if undefined.is_empty() {
            return;
        }
        // A cart that handles `_ENV` can define a global as a field, or from a string.
        if self.index.handles_environment() {
            let mut mentions = HashMap::<&[u8], usize>::new();
            for word in code::words(&self.code.text) {
                *mentions.entry(word).or_default() += 1;
            }
            undefined
                .retain(|symbol| mentions.get(&symbol.name[..]).is_none_or(|&count| count <= symbol.occurrences.len()));
        }
        let dictionary = self.dictionary();
        let late_locals: HashMap<_, _> = self
            .symbols(SymbolKind::Local)
            .filter(|local| local.is_top_level)
            .map(|local| (&local.name, local))
            .collect();
        for (position, symbol) in undefined.into_iter().enumerate() {
            if self.standard_library(symbol) {
                continue;
            }
            let first = &self.index.occurrences[symbol.occurrences[0]];
            let mut warning = self.warning_at_all(Rule::UndefinedGlobal, symbol, "is read but never defined");
            if let Some(local) = late_locals.get(&symbol.name) {
                let line = self.line_seen_from(&self.index.occurrences[local.occurrences[0]], first);
                warning =
                    warning.advising(format!("the local of that name on {line} is in sight only below that line"));
            } else if position < MOST_SUGGESTIONS
                && let Some(name) = dictionary.closest(self.analysis.typed(first.token))
            {
                warning = warning.suggesting(name);
            }
            self.found.push(warning);
        }
    }

    pub(super) fn is_undefined(&self, symbol: &Symbol) -> bool {
        // `_` is the customary short way to write `nil`.
        let is_deliberate_nil = symbol.name.iter().all(|&byte| byte == b'_');
        !symbol.is_written()
            && !is_deliberate_nil
            && symbol.name != ENVIRONMENT
            && !library::is_built_in(&symbol.name)
            && !self.has_hidden_uses(symbol)
    }

    /// The names that an undefined one might be meant for.
    fn dictionary(&self) -> Dictionary {
        let may_be_variable = |symbol: &&Symbol| match symbol.kind {
            SymbolKind::Label => false,
            SymbolKind::Field => self.index.handles_environment(),
            SymbolKind::Global => symbol.is_written(),
            _ => self.index.global(&symbol.name).is_none_or(|global| !self.is_undefined(global)),
        };
        let own = self.index.symbols.iter().filter(may_be_variable).map(|symbol| p8scii::as_typed(&symbol.name));
        let names: BTreeSet<_> = own.chain(library::built_in_names().map(str::to_owned)).collect();
        Dictionary::new(names.into_iter())
    }
}
