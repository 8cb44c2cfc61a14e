//! Giving something another name, where that is sure to change nothing else.

use std::collections::HashSet;

use super::Analysis;
use super::code::Code;
use super::diagnostic::Edit;
use super::file::{Cursor, Span};
use super::index::{Occurrence, Role, Symbol, SymbolKind, Value};
use super::library;
use crate::cart::p8scii;
use crate::dialect::ENVIRONMENT;
use crate::dialect::lexer::{self, Names};
use crate::dialect::token::{Binary, Kind, TokenIndex};

/// Why a rename is not made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenameRefusal {
    /// The cursor is not on a name.
    #[error("there is no name here")]
    NoName,
    /// The code cannot all be understood. This is the place of the first error.
    #[error("mend the error at {0} first: a use of the name may be hidden in it")]
    Broken(String),
    /// The new name is malformed, or a keyword.
    #[error("`{0}` cannot be a name")]
    NotAName(String),
    /// The old or the new name means something to the console.
    #[error("`{0}` means something to the console")]
    Reserved(String),
    /// The new name is taken, or would run into the code beside it.
    #[error("`{0}` would change what the code means: the name is in use, or would run into its neighbours")]
    Clash(String),
    /// The cart may spell the name as it runs.
    #[error("the cart may reach `{name}` in a way that cannot be followed: {reason}")]
    Dynamic {
        /// The old or the new name.
        name: String,
        /// How it may.
        reason: String,
    },
    /// The cart reads how much memory it uses at this place, and might show another figure.
    #[error("{0} reads the memory in use, which a global's name is part of: comment that out, and rename again")]
    ReadsMemory(String),
    /// The name stands in this file, which is not plain text.
    #[error("the name is used in {0}, which cannot be edited as text")]
    NotEditable(String),
}

impl Analysis {
    /// The name at a cursor, if it can be renamed to anything at all.
    pub fn renamable(&self, cursor: Cursor) -> Result<Span, RenameRefusal> {
        let occurrence = self.occurrence_at(cursor).ok_or(RenameRefusal::NoName)?;
        let mistakes = self.code.syntax.errors.iter().map(|error| self.layout.span(error.offset..error.offset));
        if let Some(span) = self.load_errors.iter().map(|error| error.span).chain(mistakes).next() {
            return Err(RenameRefusal::Broken(self.locate(span).to_string()));
        }
        let symbol = self.code.index.symbol_of(occurrence);
        let is_implicit = matches!(symbol.kind, SymbolKind::Receiver | SymbolKind::Provided)
            || self.code.index.uses(symbol).any(|it| self.code.token(it.token).kind == Kind::Question);
        if is_implicit || (is_reserved(symbol, &symbol.name) && !self.is_plain_variable(symbol)) {
            return Err(RenameRefusal::Reserved(p8scii::encode(&symbol.name)));
        }
        self.check_static(symbol, &symbol.name)?;
        if symbol.kind == SymbolKind::Global
            && let Some(token) = self.memory_reading()
        {
            return Err(RenameRefusal::ReadsMemory(self.place(token)));
        }
        for span in self.code.index.uses(symbol).map(|it| self.span_of(it.token)) {
            let file = &self.files()[span.file];
            if !file.is_editable || p8scii::decode(self.layout.text(span).as_bytes()) != symbol.name {
                return Err(RenameRefusal::NotEditable(file.path.clone()));
            }
        }
        Ok(self.span_of(self.code.index.occurrences[occurrence].token))
    }

    /// The edits that rename what is at a cursor. A field is renamed in every table.
    pub fn rename(&self, cursor: Cursor, new_name: &str) -> Result<Vec<Edit>, RenameRefusal> {
        self.renamable(cursor)?;
        let symbol = self.code.index.symbol_of(self.occurrence_at(cursor).ok_or(RenameRefusal::NoName)?);
        let name = p8scii::decode(new_name.as_bytes());
        if name == symbol.name {
            return Ok(Vec::new());
        }
        let is_word = !new_name.contains(char::is_whitespace) && name.iter().all(|&byte| lexer::is_in_name(byte));
        if !is_word || lexer::lex(&name, 0, Names::Authors).tokens[0].kind != Kind::Name {
            return Err(RenameRefusal::NotAName(new_name.to_owned()));
        }
        if is_reserved(symbol, &name) {
            return Err(RenameRefusal::Reserved(new_name.to_owned()));
        }
        if !self.means_the_same(&self.renamed(symbol, &name)) || self.is_shared_differently(symbol) {
            return Err(RenameRefusal::Clash(new_name.to_owned()));
        }
        self.check_static(symbol, &name)?;
        let mut edits: Vec<_> =
            self.code.index.uses(symbol).map(|it| Edit::new(self.span_of(it.token), new_name)).collect();
        edits.sort_unstable();
        edits.dedup();
        Ok(edits)
    }

    /// Whether a global with a built-in's name, such as `t=0`, gets its value at the start and is never a function.
    fn is_plain_variable(&self, symbol: &Symbol) -> bool {
        let index = &self.code.index;
        let is_at_start = |write: &Occurrence| {
            let body = write.function.map(|function| &index.functions[function]);
            let is_in_init = |name| index.symbol_of(name).name == b"_init";
            match body {
                Some(body) => {
                    body.name.is_some_and(is_in_init) && self.code.kind_near(write.block, -2) == Kind::OpenParen
                }
                None => write.block == 0,
            }
        };
        let is_data = |value| matches!(value, Value::Number(_) | Value::Text(_) | Value::Table | Value::Boolean(_));
        let first = &index.occurrences[symbol.occurrences[0]];
        symbol.kind == SymbolKind::Global
            && library::is_built_in(&symbol.name)
            && !library::is_predeclared(&symbol.name)
            && symbol.name.is_ascii()
            && !index.handles_environment()
            && first.role == Role::Write
            && is_data(first.value)
            && is_at_start(first)
            && index.uses(symbol).all(|it| !it.is_called() && !matches!(it.value, Value::Function(_)))
    }

    /// A call of `stat(0)` or `stat(99)`.
    fn memory_reading(&self) -> Option<TokenIndex> {
        let index = &self.code.index;
        let mut stats = index.calls.iter().filter(|call| index.untouched_callee(call) == Some(b"stat"));
        stats.find_map(|call| match *call.arguments.first()? {
            (Value::Number(code), token) if matches!(code.to_int(), 0 | 99) => Some(token),
            _ => None,
        })
    }

    /// The code with the new name in place, read again.
    fn renamed(&self, symbol: &Symbol, name: &[u8]) -> Code {
        let mut ranges = self.code.index.uses(symbol).map(|it| self.code.token(it.token).range()).peekable();
        let mut text = Vec::new();
        let mut units = Vec::new();
        for unit in &self.code.units {
            let start = text.len();
            let mut copied = unit.start;
            while let Some(range) = ranges.next_if(|range| range.start < unit.end) {
                text.extend(&self.code.text[copied..range.start]);
                text.extend(name);
                copied = range.end;
            }
            text.extend(&self.code.text[copied..unit.end]);
            units.push(start..text.len());
            text.push(b'\n');
        }
        Code::read(text, units, self.code.provided.clone())
    }

    /// Symbols are numbered as they are met, so the same numbers mean the same meanings.
    fn means_the_same(&self, other: &Code) -> bool {
        let shape = |code: &Code| {
            let kinds: Vec<_> = code.syntax.tokens.iter().map(|token| token.kind).collect();
            let meanings: Vec<_> = code.index.occurrences.iter().map(|it| (it.token, it.symbol)).collect();
            (kinds, meanings, code.syntax.errors.len())
        };
        let has_twin_labels = |code: &Code| {
            code.index.symbols.iter().any(|symbol| symbol.kind == SymbolKind::Label && !symbol.is_written())
        };
        shape(&self.code) == shape(other) && !has_twin_labels(other)
    }

    /// Whether a file that is included twice has the name stand for something else the other time.
    fn is_shared_differently(&self, symbol: &Symbol) -> bool {
        let index = &self.code.index;
        let spans: HashSet<_> = index.uses(symbol).map(|it| self.span_of(it.token)).collect();
        let others =
            index.symbols.iter().filter(|other| other.name == symbol.name && other.occurrences != symbol.occurrences);
        others.flat_map(|other| index.uses(other)).any(|it| spans.contains(&self.span_of(it.token)))
    }

    /// Refuses if the cart might reach a global or a field called `name` other than by writing that name.
    fn check_static(&self, symbol: &Symbol, name: &[u8]) -> Result<(), RenameRefusal> {
        let reason = match symbol.kind {
            SymbolKind::Global => self.dynamic_global(symbol, name),
            SymbolKind::Field => self.dynamic_field(name),
            _ => None,
        };
        reason.map_or(Ok(()), |reason| Err(RenameRefusal::Dynamic { name: p8scii::as_typed(name), reason }))
    }

    fn dynamic_global(&self, symbol: &Symbol, name: &[u8]) -> Option<String> {
        let index = &self.code.index;
        if self.declared_globals().any(|declared| p8scii::decode(declared.as_bytes()) == name) {
            return Some("a comment says that it is defined elsewhere".to_owned());
        }
        let mut is_inherited = false;
        for environment in index.global(ENVIRONMENT).into_iter().flat_map(|environment| index.uses(environment)) {
            let token = environment.token;
            let is_fallback = token >= 2
                && self.code.spelling(token - 2) == b"__index"
                && self.code.kind_near(token, -1) == Kind::Assign;
            if !is_fallback && self.code.kind_near(token, 1) != Kind::Dot {
                return Some(format!("{} uses the table of globals", self.place(token)));
            }
            is_inherited |= is_fallback;
        }
        let mut shadowed = index.uses(symbol).filter(|it| it.is_under_own_environment).peekable();
        if !is_inherited && shadowed.peek().is_none() {
            return None;
        }
        if let Some(it) = shadowed.find(|it| it.role != Role::Read || !symbol.is_written()) {
            return Some(format!("at {} it is a field of whatever `_ENV` is there", self.place(it.token)));
        }
        if let Some(field) = index.field(name) {
            return Some(format!("the cart sets `_ENV`, and {} has a field of that name", self.first_place(field)));
        }
        self.spelling_string(name)
    }

    fn dynamic_field(&self, name: &[u8]) -> Option<String> {
        let index = &self.code.index;
        if let Some(global) = index.global(name).filter(|_| index.handles_environment()) {
            return Some(format!("the cart uses `_ENV`, and {} has a global of that name", self.first_place(global)));
        }
        // A key that only indexes another table is copied with its name, whatever that is.
        let is_copied = |key: &Occurrence| {
            [-1, 1].map(|side| self.code.kind_near(key.token, side)) == [Kind::OpenBracket, Kind::CloseBracket]
        };
        let keys = index.key_variables.iter().flat_map(|&key| index.uses(&index.symbols[key]));
        let steps = index.global(b"next").into_iter().flat_map(|next| index.uses(next)).filter(|next| next.is_called());
        if let Some(key) = keys.filter(|key| key.role != Role::Write && !is_copied(key)).chain(steps).next() {
            return Some(format!("{} looks at a table's keys", self.place(key.token)));
        }
        let maker = [&b"chr"[..], b"stat"].into_iter().find_map(|maker| index.global(maker));
        if let Some(maker) = maker.filter(|_| name.len() == 1 && index.has_computed_keys) {
            return Some(format!("{} can make any letter into a key", self.first_place(maker)));
        }
        self.spelling_string(name)
    }

    /// A string that holds the name, or a part that `..` could make it from. What is only printed does no harm.
    fn spelling_string(&self, name: &[u8]) -> Option<String> {
        let index = &self.code.index;
        let printing =
            index.calls.iter().filter(|call| matches!(index.untouched_callee(call), Some(b"print" | b"printh")));
        let printed: HashSet<_> = printing.filter_map(|call| call.arguments.first()).map(|&(_, token)| token).collect();
        let is_joined = |token| {
            [-1, 1].iter().any(|&side| {
                matches!(self.code.kind_near(token, side), Kind::Binary(Binary::Concat) | Kind::Update(Binary::Concat))
            })
        };
        let may_spell = |token, text: &[u8]| {
            let is_part = !text.is_empty() && is_joined(token) && (name.starts_with(text) || name.ends_with(text));
            let is_within = text.windows(name.len()).any(|window| window == name);
            text == name || (index.has_computed_keys && (is_within || is_part))
        };
        let (token, _) =
            self.code.strings().find(|(token, text)| !printed.contains(token) && may_spell(*token, text))?;
        Some(format!("the string at {} may spell it", self.place(token)))
    }

    fn place(&self, token: TokenIndex) -> String {
        let (file, line) = self.layout.line_of(self.span_of(token));
        format!("{}:{}", self.files()[file].path, line + 1)
    }

    fn first_place(&self, symbol: &Symbol) -> String {
        self.place(self.code.index.occurrences[symbol.occurrences[0]].token)
    }
}

/// Whether the console gives a meaning to a symbol of this kind that is called `name`.
fn is_reserved(symbol: &Symbol, name: &[u8]) -> bool {
    match symbol.kind {
        SymbolKind::Label => false,
        // `pack` counts its arguments in `n`.
        SymbolKind::Field => name.starts_with(b"__") || name == b"n",
        _ if name == ENVIRONMENT => true,
        SymbolKind::Global => library::is_built_in(name) || library::is_callback(name),
        _ => symbol.is_top_level && library::is_callback(name),
    }
}
