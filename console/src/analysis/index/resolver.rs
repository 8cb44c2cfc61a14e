//! Scopes, and the bookkeeping of a walk through the tree.

use std::collections::HashMap;
use std::ops::Range;

use super::tables::*;
use crate::dialect::ENVIRONMENT;
use crate::dialect::mistake::{MOST_ERRORS, SyntaxError};
use crate::dialect::token::{Token, TokenIndex};

pub struct Resolver<'a> {
    pub index: Index,
    pub(super) text: &'a [u8],
    pub(super) tokens: &'a [Token],
    pub(super) function: FunctionState<'a>,
    pub(super) block: TokenIndex,
    pub(super) statement: Range<TokenIndex>,
    /// For each name, the locals in scope, innermost last.
    locals: HashMap<&'a [u8], Vec<SymbolId>>,
    declared: Vec<&'a [u8]>,
    /// The offset at which the innermost scope ends.
    scope_end: usize,
    places: HashMap<Place, PlaceId>,
}

/// What starts afresh in each function.
#[derive(Default)]
pub(super) struct FunctionState<'a> {
    /// `None` at the top level.
    pub id: Option<FunctionId>,
    pub lacks_varargs: bool,
    pub open_loops: usize,
    /// For each name, the labels in sight, innermost last.
    pub labels: HashMap<&'a [u8], Vec<SymbolId>>,
}

impl<'a> Resolver<'a> {
    pub fn new(text: &'a [u8], tokens: &'a [Token]) -> Self {
        Self {
            index: Index::default(),
            text,
            tokens,
            function: FunctionState::default(),
            block: 0,
            statement: 0..0,
            locals: HashMap::new(),
            declared: Vec::new(),
            scope_end: usize::MAX,
            places: HashMap::new(),
        }
    }

    pub(super) fn token(&self, index: TokenIndex) -> &'a Token {
        &self.tokens[index as usize]
    }

    pub(super) fn spelling(&self, index: TokenIndex) -> &'a [u8] {
        self.token(index).spelling(self.text)
    }

    pub(super) fn error(&mut self, token: TokenIndex, message: String) {
        if self.index.errors.len() < MOST_ERRORS {
            self.index.errors.push(SyntaxError::new(self.token(token).start as usize, message));
        }
    }

    /// Walks a scope whose locals are in sight before the offset `end`.
    pub fn scope(&mut self, end: usize, inside: impl FnOnce(&mut Self)) {
        let outer_count = self.declared.len();
        let outer_end = self.scope_end;
        self.scope_end = end.min(outer_end);
        inside(self);
        self.scope_end = outer_end;
        for name in self.declared.split_off(outer_count) {
            self.locals.get_mut(name).and_then(Vec::pop);
        }
    }

    /// A symbol that nothing can see yet.
    pub(super) fn new_symbol(&mut self, name: &[u8], kind: SymbolKind) -> SymbolId {
        self.index.symbols.push(Symbol {
            name: name.to_vec(),
            kind,
            occurrences: Vec::new(),
            first_write: None,
            is_read: false,
            scope: 0..0,
            is_top_level: false,
            alias: None,
        });
        self.index.symbols.len() - 1
    }

    /// Notes the name of a new local, which comes into sight with [`reveal`](Self::reveal).
    pub(super) fn declare(&mut self, token: TokenIndex, kind: SymbolKind) -> OccurrenceId {
        let symbol = self.new_symbol(self.spelling(token), kind);
        self.note(token, symbol, None, Role::Write)
    }

    /// Brings a declared local into sight from the offset `start` on.
    pub(super) fn reveal(&mut self, declaration: OccurrenceId, start: usize) {
        let Occurrence { token, symbol, .. } = self.index.occurrences[declaration];
        self.bring_into_sight(self.spelling(token), symbol, start);
    }

    /// A local that no token declares.
    pub fn declare_implicit(&mut self, name: &'a [u8], kind: SymbolKind, start: usize) -> SymbolId {
        let symbol = self.new_symbol(name, kind);
        self.bring_into_sight(name, symbol, start);
        symbol
    }

    fn bring_into_sight(&mut self, name: &'a [u8], id: SymbolId, start: usize) {
        let symbol = &mut self.index.symbols[id];
        symbol.scope = start..self.scope_end;
        symbol.is_top_level = self.scope_end == usize::MAX;
        self.index.has_own_environments |= name == ENVIRONMENT;
        self.locals.entry(name).or_default().push(id);
        self.declared.push(name);
    }

    pub(super) fn scope_end(&self) -> usize {
        self.scope_end
    }

    fn local(&self, name: &[u8]) -> Option<SymbolId> {
        self.locals.get(name)?.last().copied()
    }

    pub(super) fn variable(&mut self, name: &[u8], token: TokenIndex, role: Role) -> OccurrenceId {
        let symbol = self.local(name).unwrap_or_else(|| self.shared_symbol(name, SymbolKind::Global));
        self.note(token, symbol, None, role)
    }

    /// A field of the table at `within`. One of the outermost `_ENV` is a global.
    pub(super) fn field(&mut self, token: TokenIndex, within: Option<PlaceId>, role: Role) -> OccurrenceId {
        if within.is_some_and(|place| self.is_environment(place)) {
            let symbol = self.shared_symbol(self.spelling(token), SymbolKind::Global);
            return self.note(token, symbol, None, role);
        }
        let symbol = self.shared_symbol(self.spelling(token), SymbolKind::Field);
        self.note(token, symbol, within, role)
    }

    /// Whether it is the outermost `_ENV`.
    pub(super) fn is_environment(&self, place: PlaceId) -> bool {
        let symbol = self.index.places[place].name.map(|symbol| &self.index.symbols[symbol]);
        symbol.is_some_and(|symbol| symbol.kind == SymbolKind::Global && symbol.name == ENVIRONMENT)
    }

    /// The global or the field of this name.
    fn shared_symbol(&mut self, name: &[u8], kind: SymbolKind) -> SymbolId {
        let known = if kind == SymbolKind::Global { &self.index.globals } else { &self.index.fields };
        if let Some(&symbol) = known.get(name) {
            return symbol;
        }
        let symbol = self.new_symbol(name, kind);
        let known = if kind == SymbolKind::Global { &mut self.index.globals } else { &mut self.index.fields };
        known.insert(name.to_vec(), symbol);
        symbol
    }

    pub(super) fn note(
        &mut self,
        token: TokenIndex,
        id: SymbolId,
        within: Option<PlaceId>,
        role: Role,
    ) -> OccurrenceId {
        let occurrence = self.index.occurrences.len();
        let symbol = &mut self.index.symbols[id];
        symbol.occurrences.push(occurrence);
        if role == Role::Write {
            symbol.first_write.get_or_insert(occurrence);
        } else {
            symbol.is_read = true;
        }
        let place = match symbol.alias {
            Some(alias) if role != Role::Write => alias,
            _ => self.place(Place { within, name: Some(id) }),
        };
        self.index.occurrences.push(Occurrence {
            token,
            symbol: id,
            role,
            value: Value::Unknown,
            place,
            call: None,
            is_under_own_environment: self.index.has_own_environments && self.local(ENVIRONMENT).is_some(),
            function: self.function.id,
            block: self.block,
            statement: self.statement.clone(),
        });
        occurrence
    }

    fn place(&mut self, place: Place) -> PlaceId {
        *self.places.entry(place).or_insert_with(|| {
            self.index.places.push(place);
            self.index.places.len() - 1
        })
    }

    /// The place of the items in the list at `list`.
    pub(super) fn items_of(&mut self, list: PlaceId) -> PlaceId {
        self.place(Place { within: Some(list), name: None })
    }

    /// The value that a name spells.
    pub(super) fn stored(&self, occurrence: OccurrenceId) -> Value {
        Value::Stored(self.index.occurrences[occurrence].place, Some(occurrence))
    }
}
