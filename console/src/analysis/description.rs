//! What a name or a numeral is.

use super::Analysis;
use super::file::{Cursor, Span};
use super::index::{FunctionId, Occurrence, OccurrenceId, Role, SymbolId, SymbolKind, Value};
use super::library;
use crate::cart::p8scii;
use crate::dialect::token::{Binary, Kind, TokenIndex};
use crate::hardware::fix::{Fix, Operator};

/// A longer line is cut where it is quoted, since minified code is one line.
const LONGEST_QUOTE: usize = 120;

/// What stands at a cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// The name or the numeral.
    pub span: Span,
    /// What it is.
    pub subject: Subject,
    /// The sprite that it numbers, if the code uses it so.
    pub sprite: Option<u8>,
}

/// What a name or a numeral stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A numeral's value, with its sign.
    Number(Fix),
    /// One of the console's globals.
    BuiltIn(String),
    /// One of the names that scripts are given.
    Provided(String),
    /// Something of the author's.
    Defined(Definition),
}

/// How the author defines a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Definition {
    /// As it is defined, such as `ship:fly`.
    pub name: String,
    /// What kind of name it is.
    pub kind: NameKind,
    /// The line that defines it, if one does.
    pub line: Option<String>,
    /// The comment above that line, or else beside it.
    pub comment: String,
    /// Those of a function.
    pub parameters: Option<Vec<String>>,
    /// How many tokens a function takes.
    pub tokens: Option<usize>,
    /// The constant that it is given, if it is given nothing else.
    pub value: Option<Fix>,
}

/// What a name is to the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameKind {
    /// A global variable.
    Global,
    /// A local variable.
    Local,
    /// A function's parameter.
    Parameter,
    /// A key of a table.
    Field,
    /// A variable or a field that holds a function.
    Function,
    /// What `goto` goes to.
    Label,
    /// One of the console's globals, or a name that scripts are given.
    BuiltIn,
    /// A function that the console calls, and that the cart does not have yet.
    Callback,
    /// One of the pictures among the characters.
    Glyph,
    /// A word of the language.
    Keyword,
}

impl Analysis {
    /// Tells what the name or numeral at a cursor is.
    pub fn describe(&self, cursor: Cursor) -> Option<Description> {
        let token = self.code.word_at(self.offset_in_code(cursor)?)?;
        if let Kind::Number(number) = self.code.token(token).kind {
            return Some(self.describe_numeral(token, number));
        }
        let occurrence = self.code.index.occurrence_of(token)?;
        let subject = self.subject(occurrence);
        let sprite = match subject {
            Subject::Defined(Definition { value: Some(number), .. }) if self.is_sprite_name(occurrence) => {
                sprite(number)
            }
            _ => None,
        };
        Some(Description { span: self.span_of(token), subject, sprite })
    }

    fn describe_numeral(&self, token: TokenIndex, number: Fix) -> Description {
        let is_negated = self.code.kind_near(token, -1) == Kind::Binary(Binary::Numeric(Operator::Subtract))
            && self.count_tokens(token - 1..token) == 0;
        if is_negated {
            return Description {
                span: self.span_of_all(token - 1..token + 1),
                subject: Subject::Number(-number),
                sprite: None,
            };
        }
        let is_argument = self.sprite_arguments().any(|(_, first)| first == token);
        let name = token.checked_sub(2).and_then(|name| self.code.index.occurrence_of(name));
        let is_stored = name.is_some_and(|name| {
            self.code.index.occurrences[name].value == Value::Number(number) && self.is_sprite_name(name)
        });
        let sprite = if is_argument || is_stored { sprite(number) } else { None };
        Description { span: self.span_of(token), subject: Subject::Number(number), sprite }
    }

    /// What the code gives to built-ins as a sprite's number.
    fn sprite_arguments(&self) -> impl Iterator<Item = (Value, TokenIndex)> {
        self.code.index.calls.iter().filter_map(|call| {
            let position = match self.code.index.untouched_callee(call)? {
                b"spr" | b"fget" | b"fset" => 0,
                b"mset" => 2,
                _ => return None,
            };
            call.arguments.get(position).copied()
        })
    }

    fn is_sprite_name(&self, occurrence: OccurrenceId) -> bool {
        let occurrences = &self.code.index.occurrences;
        let is_same = |name: OccurrenceId| occurrences[name].symbol == occurrences[occurrence].symbol;
        let is_passed =
            self.sprite_arguments().any(|(value, _)| matches!(value, Value::Stored(_, Some(name)) if is_same(name)));
        // As in `sprites={hero=1}`.
        let owner = self.code.index.places[occurrences[occurrence].place].within;
        let owner = owner.and_then(|owner| self.code.index.places[owner].name);
        is_passed
            || owner.into_iter().chain([occurrences[occurrence].symbol]).any(|symbol| self.is_named_for_sprites(symbol))
    }

    fn is_named_for_sprites(&self, symbol: SymbolId) -> bool {
        let last_word = self.code.name(symbol).rsplit(|&byte| byte == b'_').next();
        matches!(last_word, Some(b"sprite" | b"sprites" | b"spr"))
    }

    pub(super) fn subject(&self, id: OccurrenceId) -> Subject {
        let index = &self.code.index;
        let (occurrence, symbol) = (&index.occurrences[id], index.symbol_of(id));
        let definitions = self.defining_occurrences(id);
        let function = self.function_defined_by(&definitions);
        let is_built_in = symbol.kind == SymbolKind::Global && library::is_built_in(&symbol.name);
        if is_built_in && (definitions.is_empty() || (occurrence.is_called() && function.is_none())) {
            return Subject::BuiltIn(p8scii::encode(&symbol.name));
        }
        if symbol.kind == SymbolKind::Provided {
            return Subject::Provided(p8scii::encode(&symbol.name));
        }
        let defining = definitions.first().map(|&first| &index.occurrences[first]);
        let literal = function.map(|function| &index.functions[function]);
        let has_comment = matches!(symbol.kind, SymbolKind::Global | SymbolKind::Local | SymbolKind::Field);
        Subject::Defined(Definition {
            name: defining.map_or_else(|| self.typed(occurrence.token).to_owned(), |name| self.full_name(name)),
            kind: if function.is_some() { NameKind::Function } else { NameKind::of(symbol.kind) },
            line: defining.map(|name| self.quote(name.token)),
            comment: defining.filter(|_| has_comment).map(|name| self.documentation(name.token)).unwrap_or_default(),
            parameters: literal
                .map(|literal| literal.parameters.iter().map(|&name| self.typed(name).to_owned()).collect()),
            tokens: literal.map(|literal| self.count_tokens(literal.tokens.clone())),
            value: defining.and_then(|name| self.only_value(name)),
        })
    }

    pub(super) fn function_defined_by(&self, definitions: &[OccurrenceId]) -> Option<FunctionId> {
        match self.code.index.occurrences[*definitions.first()?].value {
            Value::Function(function) => Some(function),
            _ => None,
        }
    }

    fn only_value(&self, write: &Occurrence) -> Option<Fix> {
        let Value::Number(number) = write.value else { return None };
        let index = &self.code.index;
        let mut changes = index.uses(&index.symbols[write.symbol]).filter(|other| other.role != Role::Read);
        let is_apart =
            |other: &Occurrence| other.place != write.place && self.code.token(other.block).kind == Kind::OpenBrace;
        changes.all(|other| other.value == write.value || is_apart(other)).then_some(number)
    }

    /// A name with the path that leads to it, as in `ship.engine:start`.
    pub(super) fn full_name(&self, name: &Occurrence) -> String {
        let mut first = name.token;
        while matches!(self.code.kind_near(first, -1), Kind::Dot | Kind::Colon)
            && self.code.kind_near(first, -2) == Kind::Name
        {
            first -= 2;
        }
        (first..=name.token).map(|token| self.typed(token)).collect()
    }

    /// The code of a token's line, or as much as follows the token.
    fn quote(&self, token: TokenIndex) -> String {
        let span = self.span_of(token);
        let (file, line) = self.layout.line_of(span);
        let mut line = self.layout.line_span(file, line);
        if span.end - line.start > LONGEST_QUOTE {
            line.start = span.start;
        }
        let comments = &self.code.syntax.comments;
        let comment =
            comments.get(comments.partition_point(|comment| comment.start < self.code.token(token).start as usize));
        if let Some(comment) = comment.map(|comment| self.layout.span(comment.clone()))
            && line.holds(comment.cursor())
        {
            line.end = comment.start;
        }
        self.layout.text(line).trim_end().chars().take(LONGEST_QUOTE).collect()
    }
}

impl NameKind {
    pub(super) fn of(kind: SymbolKind) -> Self {
        match kind {
            SymbolKind::Global => Self::Global,
            SymbolKind::Field => Self::Field,
            SymbolKind::Local | SymbolKind::LoopVariable => Self::Local,
            SymbolKind::Parameter | SymbolKind::Receiver => Self::Parameter,
            SymbolKind::Provided => Self::BuiltIn,
            SymbolKind::Label => Self::Label,
        }
    }
}

fn sprite(number: Fix) -> Option<u8> {
    u8::try_from(number.to_int()).ok()
}
