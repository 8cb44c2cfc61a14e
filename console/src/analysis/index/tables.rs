//! The index as data. Each `Id` is a position in one of its lists.

use std::collections::HashMap;
use std::ops::Range;

use crate::dialect::ENVIRONMENT;
use crate::dialect::mistake::SyntaxError;
use crate::dialect::token::TokenIndex;
use crate::hardware::fix::Fix;

pub type SymbolId = usize;
pub type OccurrenceId = usize;
pub type FunctionId = usize;
pub type PlaceId = usize;
pub type CallId = usize;

#[derive(Default)]
pub struct Index {
    /// In the order in which they are first met.
    pub symbols: Vec<Symbol>,
    /// In the order of the code.
    pub occurrences: Vec<Occurrence>,
    /// In the order in which they start.
    pub functions: Vec<FunctionLiteral>,
    /// Those of a variable or a named field.
    pub calls: Vec<Call>,
    pub places: Vec<Place>,
    pub globals: HashMap<Vec<u8>, SymbolId>,
    pub fields: HashMap<Vec<u8>, SymbolId>,
    /// The variables that `pairs` or `next` fills with a table's keys.
    pub key_variables: Vec<SymbolId>,
    /// Some index in brackets, or key in a constructor, is more than a literal.
    pub has_computed_keys: bool,
    /// Code is under a local `_ENV` somewhere.
    pub has_own_environments: bool,
    /// Mistakes that the grammar alone allows, such as a stray `break`.
    pub errors: Vec<SyntaxError>,
}

/// A variable, a label, or all fields of one name: which table a field belongs to is known only when the cart runs.
pub struct Symbol {
    pub name: Vec<u8>,
    pub kind: SymbolKind,
    pub occurrences: Vec<OccurrenceId>,
    pub first_write: Option<OccurrenceId>,
    /// A compound assignment counts.
    pub is_read: bool,
    /// The offsets at which a local or a label is in sight.
    pub scope: Range<usize>,
    /// It is a local of the cart's top level.
    pub is_top_level: bool,
    /// The place that a local starts as another name for.
    pub alias: Option<PlaceId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    Global,
    Field,
    Local,
    Parameter,
    LoopVariable,
    /// A method's `self`.
    Receiver,
    /// A local that the host gives to scripts.
    Provided,
    Label,
}

pub struct Occurrence {
    pub token: TokenIndex,
    pub symbol: SymbolId,
    pub role: Role,
    /// What a write stores.
    pub value: Value,
    /// What the name stands for here.
    pub place: PlaceId,
    /// The call of it, if it is called.
    pub call: Option<CallId>,
    /// A global there may be a field of any table.
    pub is_under_own_environment: bool,
    /// The innermost function around it.
    pub function: Option<FunctionId>,
    /// The first token of the block or table constructor that holds it directly.
    pub block: TokenIndex,
    /// The innermost statement that holds it.
    pub statement: Range<TokenIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Read,
    /// A declaration, an assignment or a constructor's key.
    Write,
    /// The target of a compound assignment, which needs a value already.
    Update,
}

/// As much as is certain of an expression's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Nil,
    Boolean(bool),
    Number(Fix),
    Text(TokenIndex),
    Table,
    Function(FunctionId),
    /// The result of arithmetic, a comparison or `..`.
    Computed,
    /// Whatever is at a place, which a name may spell.
    Stored(PlaceId, Option<OccurrenceId>),
    /// The first result of this call.
    Result(CallId),
    /// A later result of the last expression in a list.
    LaterResult,
    Unknown,
}

/// A way to reach a value, as `level.doors[i].x` is. Fields with the same `within` belong to the same tables.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    /// `None` for a variable, and for a field of an unknown table.
    pub within: Option<PlaceId>,
    /// `None` for the items of a list.
    pub name: Option<SymbolId>,
}

pub struct FunctionLiteral {
    /// From `function` to `end`.
    pub tokens: Range<TokenIndex>,
    /// Names, and perhaps `...`.
    pub parameters: Vec<TokenIndex>,
    /// It has a `self` before them.
    pub is_method: bool,
    /// What it is stored as.
    pub name: Option<OccurrenceId>,
    pub parent: Option<FunctionId>,
}

pub struct Call {
    pub callee: OccurrenceId,
    /// Each with its first token that is not a `(`.
    pub arguments: Vec<(Value, TokenIndex)>,
}

impl Index {
    pub fn occurrence_of(&self, token: TokenIndex) -> Option<OccurrenceId> {
        self.occurrences.binary_search_by_key(&token, |occurrence| occurrence.token).ok()
    }

    pub fn symbol_of(&self, occurrence: OccurrenceId) -> &Symbol {
        &self.symbols[self.occurrences[occurrence].symbol]
    }

    pub fn global(&self, name: &[u8]) -> Option<&Symbol> {
        self.globals.get(name).map(|&symbol| &self.symbols[symbol])
    }

    pub fn field(&self, name: &[u8]) -> Option<&Symbol> {
        self.fields.get(name).map(|&symbol| &self.symbols[symbol])
    }

    pub fn uses<'a>(&'a self, symbol: &'a Symbol) -> impl Iterator<Item = &'a Occurrence> {
        symbol.occurrences.iter().map(|&occurrence| &self.occurrences[occurrence])
    }

    pub fn writes<'a>(&'a self, symbol: &'a Symbol) -> impl Iterator<Item = &'a Occurrence> {
        self.uses(symbol).filter(|occurrence| occurrence.role == Role::Write)
    }

    /// Whether globals and fields may be the same thing.
    pub fn handles_environment(&self) -> bool {
        self.has_own_environments || self.globals.contains_key(ENVIRONMENT)
    }

    /// The name of the global that a call calls, unless the cart has given that a value of its own.
    pub fn untouched_callee(&self, call: &Call) -> Option<&[u8]> {
        let symbol = self.symbol_of(call.callee);
        (symbol.kind == SymbolKind::Global && !symbol.is_written()).then_some(&symbol.name)
    }
}

impl Occurrence {
    pub fn is_called(&self) -> bool {
        self.call.is_some()
    }
}

impl Symbol {
    pub fn is_written(&self) -> bool {
        self.first_write.is_some()
    }
}

impl SymbolKind {
    pub fn is_local(self) -> bool {
        !matches!(self, Self::Global | Self::Field | Self::Label)
    }
}
