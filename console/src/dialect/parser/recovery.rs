//! Reporting a mistake once, and finding where to go on after it.

use std::collections::BTreeSet;

use super::{Parser, Reach};
use crate::cart::p8scii;
use crate::dialect::mistake::{MOST_ERRORS, SyntaxError};
use crate::dialect::token::{Kind, Token, TokenIndex};

/// How many tokens are searched for a way out. Minified code is one long line.
const LOOKAHEAD: usize = 64;

pub struct Recovery {
    pub errors: Vec<SyntaxError>,
    /// A second error on one of these lines, or at `last_stop`, would most likely be an echo of the first.
    damaged_lines: BTreeSet<u32>,
    last_stop: Option<TokenIndex>,
    /// Blocks that were lost to a mistake. Each leaves an `end` behind, which is no mistake of its own.
    lost_blocks: usize,
    /// The opening brackets that nothing closes, found at the first need.
    unclosed: Option<BTreeSet<TokenIndex>>,
}

impl Recovery {
    pub fn new(damaged_lines: Vec<u32>) -> Self {
        let damaged_lines = damaged_lines.into_iter().collect();
        Self { errors: Vec::new(), damaged_lines, last_stop: None, lost_blocks: 0, unclosed: None }
    }

    fn note(&mut self, line: u32, error: SyntaxError) {
        if self.damaged_lines.insert(line) && self.errors.len() < MOST_ERRORS {
            self.errors.push(error);
        }
    }
}

impl Parser<'_> {
    /// Reports a mistake of the code on `line`, which may show only at the first token of the next.
    #[cold]
    pub(super) fn report(&mut self, line: u32, error: SyntaxError) {
        if self.recovery.last_stop.replace(self.at) == Some(self.at) {
            self.recovery.damaged_lines.insert(line);
        }
        self.recovery.note(line, error);
    }

    pub(super) fn error(&mut self, message: impl Into<String>) {
        self.report(self.previous().line, SyntaxError::new(self.token().start as usize, message));
    }

    /// What has been read needs something that is not there.
    pub(super) fn expected(&mut self, description: &str) {
        self.report(self.previous().line, self.mismatch(description));
    }

    /// What has been read is whole, and the next token is out of place.
    pub(super) fn unexpected(&mut self, description: &str) {
        self.report(self.token().line, self.mismatch(description));
    }

    fn mismatch(&self, description: &str) -> SyntaxError {
        let found = match self.peek() {
            Kind::EndOfCode => "the end of the code".to_owned(),
            Kind::Text => "a string".to_owned(),
            _ => format!("'{}'", p8scii::encode(self.token().spelling(self.text))),
        };
        let error = SyntaxError::new(self.token().start as usize, format!("expected {description}, found {found}"));
        SyntaxError { stops_short: self.peek() == Kind::EndOfCode, ..error }
    }

    /// Leaves the rest of the code unread.
    pub(super) fn give_up(&mut self, message: String) {
        self.error(message);
        self.at = self.tokens.len() as TokenIndex - 1;
        self.recovery.last_stop = Some(self.at);
        self.recovery.damaged_lines.insert(self.token().line);
    }

    /// Expects what closes `opener`.
    pub(super) fn close(&mut self, closer: Kind, opener: TokenIndex) {
        if !self.accept(closer) {
            self.report_unclosed(closer, opener);
            self.recovery.lost_blocks += usize::from(closer == Kind::End);
        }
    }

    /// At the end of the code, the opener is the more useful place to show.
    fn report_unclosed(&mut self, closer: Kind, opener: TokenIndex) {
        let opener = self.tokens[opener as usize];
        let name = p8scii::encode(opener.spelling(self.text));
        let spelling = match closer {
            Kind::CloseParen => ")",
            Kind::CloseBracket => "]",
            Kind::CloseBrace => "}",
            Kind::DoubleColon => "::",
            Kind::Until => "until",
            _ => "end",
        };
        if self.peek() != Kind::EndOfCode {
            self.expected(&format!("'{spelling}' to close '{name}'"));
        } else if !self.recovery.damaged_lines.contains(&self.token().line) {
            let message = format!("this '{name}' has no '{spelling}'");
            self.recovery.note(opener.line, SyntaxError::stopping_short(opener.start as usize, message));
        }
    }

    /// Call it after an item in brackets that no separator follows. Unless `closer` does, that is a mistake, and the
    /// result tells whether there is another item to read.
    pub(super) fn resume_list(&mut self, closer: Kind, opener: TokenIndex) -> bool {
        if self.peek() == closer {
            return false;
        }
        self.report_unclosed(closer, opener);
        let unclosed = self.recovery.unclosed.get_or_insert_with(|| unclosed_brackets(self.tokens, self.first));
        if unclosed.contains(&opener) {
            return false;
        }
        loop {
            let kind = self.peek();
            if kind.begins_expression() || (kind == Kind::OpenBracket && closer == Kind::CloseBrace) {
                return true;
            }
            if kind.is_closing_bracket() || kind.is_statement_word() || kind == Kind::EndOfCode {
                return false;
            }
            self.advance();
        }
    }

    /// Reports a missing `then` or `do`, and guesses from the rest of the line how far the body was meant to reach.
    pub(super) fn resume_at_body(&mut self, description: &str) -> Reach {
        self.expected(description);
        let ahead = self.tokens[self.at as usize..].iter().take(LOOKAHEAD);
        let line: Vec<_> = ahead.take_while(|token| !token.begins_line).map(|token| token.kind).collect();
        if let Some(index) = line.iter().position(|kind| kind.is_statement_word())
            && matches!(line[index], Kind::Then | Kind::Do)
        {
            self.at += index as TokenIndex + 1;
            return Reach::Unbounded;
        }
        if line.is_empty() || line.contains(&Kind::End) { Reach::Unbounded } else { Reach::Line(self.token().line) }
    }

    /// Steps over a token that can begin neither a statement nor an expression.
    pub(super) fn skip_junk(&mut self) {
        self.recovery.lost_blocks += usize::from(self.peek() == Kind::Then);
        self.advance();
    }

    /// Steps over an `end`, `else`, `elseif` or `until` at the top level.
    pub(super) fn skip_stray_closer(&mut self) {
        let Token { kind, start, line, .. } = *self.token();
        if kind != Kind::End {
            self.unexpected("the end of the code");
        } else if self.recovery.lost_blocks > 0 {
            self.recovery.lost_blocks -= 1;
        } else {
            let is_short = self.last_short_form == Some(line);
            let reason = if is_short { ": a one-line 'if' or 'while' takes no 'end'" } else { "" };
            self.report(line, SyntaxError::new(start as usize, format!("this 'end' closes nothing{reason}")));
        }
        self.advance();
    }
}

/// A closer pairs with the nearest opener of its kind, and leaves those in between unclosed.
fn unclosed_brackets(tokens: &[Token], first: TokenIndex) -> BTreeSet<TokenIndex> {
    let mut open: Vec<(TokenIndex, Kind)> = Vec::new();
    let mut unclosed = BTreeSet::new();
    for (index, token) in (first..).zip(&tokens[first as usize..]) {
        if let Some(closer) = token.kind.closer() {
            open.push((index, closer));
        } else if token.kind.is_closing_bracket()
            && let Some(above) = open.iter().rev().take(LOOKAHEAD).position(|&(_, closer)| closer == token.kind)
        {
            unclosed.extend(open.drain(open.len() - above..).map(|(index, _)| index));
            open.pop();
        }
    }
    unclosed.extend(open.into_iter().map(|(index, _)| index));
    unclosed
}
