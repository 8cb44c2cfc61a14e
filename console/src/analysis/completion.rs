//! What could be typed at a cursor.

use std::collections::HashSet;

use super::Analysis;
use super::description::NameKind;
use super::file::{Cursor, Span};
use super::index::{Occurrence, PlaceId, Role, Symbol, SymbolKind, Value};
use super::library::{self, CALLBACKS, GLYPH_NAMES, GLYPHS};
use crate::cart::p8scii;
use crate::dialect::lexer;
use crate::dialect::token::{Kind, TokenIndex};

#[rustfmt::skip]
const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

/// What may stand in place of the word that is being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Completions {
    /// Any of these, the likeliest first. They are not filtered by the word.
    Words {
        /// The word so far.
        typed: Span,
        /// Each name once.
        choices: Vec<Completion>,
    },
    /// The path of a file to include.
    IncludePath {
        /// The path so far.
        typed: Span,
    },
}

/// One thing that could be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// What goes into the code.
    pub text: String,
    /// What kind of name it is.
    pub kind: NameKind,
    /// The word that a glyph is found by.
    pub glyph_name: Option<&'static str>,
    /// Where [`Analysis::describe`] can say more about a name of the author's.
    pub defined_at: Option<Cursor>,
}

impl Completion {
    fn new(text: &str, kind: NameKind) -> Self {
        Self { text: text.to_owned(), kind, glyph_name: None, defined_at: None }
    }
}

impl Analysis {
    /// `None` where nothing can be offered, as in a comment or among a cart's sprites.
    pub fn completions(&self, cursor: Cursor) -> Option<Completions> {
        let before = self.files().get(cursor.file)?.line_before(cursor.offset);
        let ending_with =
            |typed: &str| Span { file: cursor.file, start: cursor.offset - typed.len(), end: cursor.offset };
        if let Some((keyword, path)) = before.trim_start().split_once([' ', '\t'])
            && keyword.eq_ignore_ascii_case("#include")
        {
            return Some(Completions::IncludePath { typed: ending_with(path.trim_start()) });
        }
        let offset = self.offset_in_code(cursor).filter(|&offset| self.comment_at(offset).is_none())?;
        let last = self.code.token_before(offset);
        let touched = last.filter(|&last| offset <= self.code.token(last).end as usize);
        let word = touched.filter(|&token| self.code.spelling(token).iter().all(|&byte| lexer::is_in_name(byte)));
        match touched.map(|token| self.code.token(token)) {
            Some(token) if matches!(token.kind, Kind::Number(_)) => return None,
            Some(token) if token.kind == Kind::Text => {
                let letters = before.len()
                    - before.trim_end_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '_').len();
                return Some(Completions::Words {
                    typed: ending_with(&before[before.len() - letters..]),
                    choices: glyphs().collect(),
                });
            }
            _ => {}
        }
        let typed = Span {
            start: word.map_or(cursor.offset, |word| self.span_of(word).start.min(cursor.offset)),
            ..ending_with("")
        };
        let previous = word.map_or(last, |word| word.checked_sub(1));
        let mut choices = match previous.map(|token| (token, self.code.token(token).kind)) {
            Some((sign, Kind::Dot)) => self.fields(sign, word),
            Some((sign, Kind::Colon)) => self.methods(sign, word),
            Some((_, Kind::Goto)) => self.in_sight(offset, |kind| kind == SymbolKind::Label),
            Some((_, Kind::Local)) => vec![Completion::new("function", NameKind::Keyword)],
            _ => self.variables(offset, word),
        };
        let mut seen = HashSet::new();
        choices.retain(|choice| seen.insert(choice.text.clone()));
        Some(Completions::Words { typed, choices })
    }

    /// `word` is the token that is being typed, which is no reason to offer itself.
    fn variables(&self, offset: usize, word: Option<TokenIndex>) -> Vec<Completion> {
        let index = &self.code.index;
        let mut choices = self.in_sight(offset, SymbolKind::is_local);
        let has_own_environment = choices.iter().any(|local| local.text == "_ENV");
        let is_offered = |symbol: &&Symbol| {
            symbol.kind == SymbolKind::Global || (has_own_environment && symbol.kind == SymbolKind::Field)
        };
        for symbol in index.symbols.iter().filter(is_offered) {
            choices.extend(self.choice(index.writes(symbol).filter(|write| Some(write.token) != word)));
        }
        choices.extend(self.declared_globals().map(|name| Completion::new(name, NameKind::Global)));
        let public = library::built_in_names().filter(|name| !name.starts_with('_'));
        choices.extend(public.map(|name| Completion::new(name, NameKind::BuiltIn)));
        choices.extend(CALLBACKS.map(|name| Completion::new(name, NameKind::Callback)));
        choices.extend(KEYWORDS.map(|word| Completion::new(word, NameKind::Keyword)));
        choices.extend(glyphs());
        choices
    }

    /// The innermost first.
    fn in_sight(&self, offset: usize, is_wanted: impl Fn(SymbolKind) -> bool) -> Vec<Completion> {
        let index = &self.code.index;
        let symbols =
            index.symbols.iter().rev().filter(|symbol| is_wanted(symbol.kind) && symbol.scope.contains(&offset));
        let implicit = |symbol: &Symbol| Completion::new(&p8scii::encode(&symbol.name), NameKind::of(symbol.kind));
        symbols.map(|symbol| self.choice(index.writes(symbol).take(1)).unwrap_or_else(|| implicit(symbol))).collect()
    }

    /// The fields of the table before `sign` first, as far as they are known, and then those that it may have.
    fn fields(&self, sign: TokenIndex, word: Option<TokenIndex>) -> Vec<Completion> {
        let index = &self.code.index;
        let table = self.table_before(sign);
        let built: HashSet<_> =
            index.occurrences.iter().filter(|it| it.value == Value::Table).map(|it| it.place).collect();
        let mut stores = index.occurrences.iter().filter(|it| it.role == Role::Write && Some(it.place) == table);
        let is_built_here = table.is_some_and(|table| built.contains(&table))
            && stores.all(|it| matches!(it.value, Value::Table | Value::Nil));
        let (mut own, mut others) = (Vec::new(), Vec::new());
        for field in index.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Field) {
            let uses = || index.uses(field).filter(|it| Some(it.token) != word && it.role == Role::Write);
            let owner = |write: &Occurrence| index.places[write.place].within;
            // A table that a constructor makes lacks the keys of other constructors.
            let is_foreign = |write: &Occurrence| {
                self.code.token(write.block).kind == Kind::OpenBrace
                    || owner(write).is_some_and(|owner| built.contains(&owner))
            };
            own.extend(self.choice(uses().filter(|write| table.is_some() && owner(write) == table)));
            others.extend(self.choice(uses().filter(|write| !is_built_here || !is_foreign(write))));
        }
        own.extend(others);
        own
    }

    fn methods(&self, sign: TokenIndex, word: Option<TokenIndex>) -> Vec<Completion> {
        let mut fields = self.fields(sign, word);
        fields.retain(|field| field.kind == NameKind::Function);
        fields
    }

    fn table_before(&self, sign: TokenIndex) -> Option<PlaceId> {
        let name = self.code.index.occurrence_of(sign.checked_sub(1)?)?;
        Some(self.code.index.occurrences[name].place)
    }

    /// The choice that some writes of one name make, if there are any.
    fn choice<'a>(&self, writes: impl Iterator<Item = &'a Occurrence>) -> Option<Completion> {
        let is_function = |write: &Occurrence| matches!(write.value, Value::Function(_));
        let write = writes.min_by_key(|write| !is_function(write))?;
        let kind = if is_function(write) {
            NameKind::Function
        } else {
            NameKind::of(self.code.index.symbols[write.symbol].kind)
        };
        Some(Completion {
            defined_at: Some(self.span_of(write.token).cursor()),
            ..Completion::new(self.typed(write.token), kind)
        })
    }
}

fn glyphs() -> impl Iterator<Item = Completion> {
    let glyph = |(byte, name)| Completion {
        glyph_name: Some(name),
        ..Completion::new(&p8scii::encode(&[byte]), NameKind::Glyph)
    };
    GLYPHS.zip(GLYPH_NAMES).map(glyph)
}
