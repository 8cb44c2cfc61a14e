//! Which call a cursor is in.

use super::Analysis;
use super::description::Subject;
use super::file::Cursor;
use super::index::OccurrenceId;
use crate::dialect::token::{Kind, TokenIndex};

/// A call that is being written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallSite {
    /// What is called. The parameters of an author's function are those that this call must spell out, so `self` is
    /// among them unless the call has a colon.
    pub callee: Subject,
    /// Which argument the cursor is in, from 0.
    pub argument: usize,
}

impl Analysis {
    /// The innermost call whose arguments hold the cursor, whether or not it is closed yet.
    pub fn call_at(&self, cursor: Cursor) -> Option<CallSite> {
        let offset = self.offset_in_code(cursor).filter(|&offset| self.comment_at(offset).is_none())?;
        let (name, argument) = self.open_call(offset)?;
        let mut callee = self.subject(name);
        if let Subject::Defined(definition) = &mut callee {
            let function = &self.code.index.functions[self.function_defined_by(&self.defining_occurrences(name))?];
            let parameters = definition.parameters.as_mut()?;
            let has_colon = self.code.kind_near(self.code.index.occurrences[name].token, -1) == Kind::Colon;
            if function.is_method && !has_colon {
                parameters.insert(0, "self".to_owned());
            } else if has_colon && !function.is_method && parameters.first().is_some_and(|first| first != "...") {
                parameters.remove(0);
            }
        }
        Some(CallSite { callee, argument })
    }

    /// Goes back through the tokens to a `(` or `?` that is still open, counting the commas on the way.
    fn open_call(&self, offset: usize) -> Option<(OccurrenceId, usize)> {
        let index = &self.code.index;
        let last = self.code.token_before(offset)?;
        let mut is_on_cursors_line =
            !self.code.text.get(self.code.token(last).end as usize..offset).is_some_and(|gap| gap.contains(&b'\n'));
        let mut commas = 0;
        let mut closed_brackets = 0_usize;
        let mut token = last;
        loop {
            match self.code.token(token).kind {
                Kind::End => token = self.function_ending_at(token)?,
                Kind::Comma if closed_brackets == 0 => commas += 1,
                Kind::Question if closed_brackets == 0 && is_on_cursors_line => {
                    return Some((index.occurrence_of(token)?, commas));
                }
                kind if kind.is_closing_bracket() => closed_brackets += 1,
                kind if kind.closer().is_some() && closed_brackets > 0 => closed_brackets -= 1,
                kind if kind.closer().is_some() => {
                    let name = token.checked_sub(1).and_then(|name| index.occurrence_of(name));
                    if let Some(name) =
                        name.filter(|&name| kind == Kind::OpenParen && index.occurrences[name].is_called())
                    {
                        return Some((name, commas));
                    }
                    commas = 0;
                }
                kind if kind.is_statement_word() || matches!(kind, Kind::Function | Kind::EndOfCode) => return None,
                _ => {}
            }
            is_on_cursors_line &= !self.code.token(token).begins_line;
            token = token.checked_sub(1)?;
        }
    }

    /// The first token of the function that this `end` closes.
    fn function_ending_at(&self, end: TokenIndex) -> Option<TokenIndex> {
        let function = self.code.function_at(self.code.token(end).start as usize)?;
        let tokens = &self.code.index.functions[function].tokens;
        (tokens.end == end + 1).then_some(tokens.start)
    }
}
